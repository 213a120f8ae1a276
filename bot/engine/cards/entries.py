"""Drawing any log entry as a card, or as a line in a list."""

from typing import Any

from bot.engine.cards.card import PURPLE, SECRET, Button, Card, custom_id, in_rows
from bot.engine.cards.text import clip, dotted, escape, lines_within, stacked
from bot.engine.events import Event, PublicSummary, SceneOpened
from bot.engine.scenes import PublicScene
from bot.engine.views import EntryView, Secret, event_card, opened


def public_card(entry: EntryView) -> Card:
    """Draw an entry's card for the channel, with its buttons and any entries that it unsealed."""
    if entry.unsealed and entry.scene is None:
        return _revealed(entry.unsealed[0], by=entry)
    card = _framed(entry)
    if entry.scene:
        card.rows += _scene_buttons(entry.scene)
    elif isinstance(entry.event, PublicSummary):
        card.rows.append([Button("Read", custom_id("read", entry.game, entry.number)), _reveal_button(entry)])
    if entry.extra_buttons:
        card.rows.append(list(entry.extra_buttons))
    if entry.unsealed:
        card.fields.append(
            ("Now unsealed", lines_within([entry_line(each) for each in entry.unsealed], 1_024))
        )
    card.ping, card.elsewhere, card.footer = entry.ping, entry.elsewhere, dotted(card.footer, entry.note)
    return card


def private_card(view: EntryView | Secret) -> Card:
    """Draw an entry's card for one reader. A `Secret`'s is marked so that it can't be posted."""
    if isinstance(view, EntryView):
        return _framed(view)
    entry = view.opened
    card = _framed(entry, sealed=True)
    card.secret = True
    card.author = dotted(SECRET, card.author)
    card.rows = [
        *in_rows(
            [
                *card.buttons,
                *card.while_sealed,
                referee_button(entry.scene) if entry.scene else _reveal_button(entry),
            ]
        )
    ]
    return card


def news_card(news: Secret, channel: int) -> Card:
    """Draw an entry for a referee's DM, without the buttons, which would not work there."""
    card = private_card(news if news.opened.seal else news.opened)
    card.text, card.rows = stacked(card.text, f"In <#{channel}>. `/catchup` there has the rest."), []
    return card


def full_card(view: EntryView | Secret) -> Card:
    """Draw an entry's private card with its whole seal and its salt, so that the seal can be checked."""
    card, entry = private_card(view), opened(view)
    card.fields += [(name, digits) for name, digits in (("Seal", entry.seal), ("Salt", entry.salt)) if digits]
    return card


def scene_card(scene: PublicScene[Any]) -> Card:
    """Draw a scene as it stands now, with its buttons."""
    card = scene.kind.card(scene)
    card.rows, card.footer = [*_scene_buttons(scene)], f"#{scene.number}"
    return card


@event_card(SceneOpened)
def card_of_its_scene(what: SceneOpened | Event, entry: EntryView) -> Card:
    """Draw an entry whose card is just its scene's."""
    assert entry.scene
    return entry.scene.kind.card(entry.scene)


def ruling_card(title: str, entry: EntryView, emoji: str = "⚖️") -> Card:
    return Card(
        f"{emoji} {title}", PURPLE, author=f"A ruling by {entry.event.user_text.who or 'the referee'}"
    )


def scene_name(entry: EntryView) -> str:
    """Return the name of an entry's scene, escaped for Markdown."""
    assert entry.scene
    return escape(entry.scene.name)


def entry_line(view: EntryView | Secret, room: int = 200, *, with_scene: bool = False) -> str:
    """Draw an entry for a list: its title, and under that its working and its gist.

    The working is left out if it is longer than `room`.
    """
    entry = opened(view)
    card = entry.draw()
    working = card.working.replace("\n", ". ")
    lock = " 🔒" if isinstance(view, Secret) else ""
    who = escape(entry.event.user_text.who)
    where = escape(entry.scene.name) if entry.scene and with_scene else ""
    head = dotted(
        f"`#{entry.number}`{lock} {card.title}", *(part for part in (who, where) if part not in card.title)
    )
    detail = " → ".join(filter(None, (working if len(working) <= room else "", card.gist)))
    return stacked(head, detail and f"↳ {detail}")


def _framed(entry: EntryView, *, sealed: bool = False) -> Card:
    """Draw the feature's card, and add what every entry shows: who, which scene, the number and the seal."""
    card, text, scene = entry.draw(), entry.event.user_text, entry.scene
    if not card.author:
        card.author = dotted(
            text.byline, scene.name if scene and escape(scene.name) not in card.title else None
        )
    card.fields += text.card_fields()
    if entry.followers:
        card.text = stacked(card.text, *(each.draw().brief for each in entry.followers))
    seal = (
        entry.seal
        and f"{'🔒' if sealed or isinstance(entry.event, PublicSummary) else '🔓'} {entry.seal[:16]}"
    )
    card.entry = entry.number, entry.event.total if isinstance(entry.event, Event) else None, seal
    card.footer = dotted(f"#{entry.number}", card.footer, seal)
    return card


def _revealed(entry: EntryView, by: EntryView) -> Card:
    """Draw the card of a secret roll that the entry `by` has revealed."""
    card = _framed(entry)
    card.author = dotted(
        card.author, f"revealed by {clip(by.event.user_text.who or 'somebody', 80)} in #{by.number}"
    )
    return card


def _scene_buttons(scene: PublicScene[Any]) -> list[list[Button]]:
    if not scene.active:
        return [[referee_button(scene)]]
    more = scene.kind.more_buttons(scene) if scene.kind.more_buttons else []
    return [[*scene.kind.buttons(scene), referee_button(scene)], *in_rows(more)]


def referee_button(scene: PublicScene[Any]) -> Button:
    return Button("Referee", custom_id("panel", scene.game, scene.number))


def _reveal_button(entry: EntryView) -> Button:
    return Button("Reveal", custom_id("reveal", entry.game, entry.number), "danger")
