from bot.cogs.riddles.events import Pondered, RiddleSet
from bot.cogs.riddles.scene import PublicRiddle, Riddle

from bot.engine.cards.card import GREEN, GREY, PURPLE, Button, Card, custom_id
from bot.engine.cards.entries import scene_name
from bot.engine.cards.text import escape
from bot.engine.cards.working import dice
from bot.engine.scenes import PublicScene, SceneKind, SecretScene
from bot.engine.views import EntryView, event_card


def scene(riddle: PublicScene[PublicRiddle]) -> Card:
    return Card(f"🧩 {escape(riddle.name)}", PURPLE, text=escape(riddle.details.answer or "Unsolved."))


def buttons(riddle: PublicScene[PublicRiddle]) -> list[Button]:
    return [Button("Ponder", custom_id("riddles:ponder", riddle.game, riddle.number), "primary")]


def panel(riddle: PublicScene[PublicRiddle], secrets: SecretScene[Riddle], card: Card) -> None:
    card.text = f"The answer is {escape(secrets.state.user_text.answer)}."


def list_line(riddle: PublicScene[PublicRiddle], secrets: SecretScene[Riddle] | None) -> tuple[str, str]:
    return "🧩", f"difficulty {secrets.state.difficulty}" if secrets else ""


@event_card
def riddle_set(event: RiddleSet, entry: EntryView) -> Card:
    return Card(f"🧩 {scene_name(entry)} is set", PURPLE, f"Difficulty {event.difficulty}")


@event_card
def pondered(event: Pondered, entry: EntryView) -> Card:
    return Card("Solved" if event.solved else "Stumped", GREEN if event.solved else GREY, dice(event.roll))


RIDDLE = SceneKind(
    state=Riddle, card=scene, buttons=buttons, panel=panel, list_title="🧩 Riddles", list_line=list_line
)
