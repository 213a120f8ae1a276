"""Short private cards: help, refusals and apologies."""

from bot.cards.card import BLUE, GOLD, ORANGE, RED, Button, Card, press
from bot.cards.text import clip, prose

_PAGES = {
    "Playing": [
        ("Roll", "`/roll 2d6+1`, `/check` and `/save`. Add `secret` to a roll to seal it."),
        (
            "Traps",
            "`/disarm thief_level:3`, or `/disarm dex:12` for anyone else. On a trap's card, press "
            "Search, Disarm or Trigger.",
        ),
        (
            "Creatures",
            "`/reaction creature:Goblins` rolls a mood. Press Befriend or Provoke, or use "
            "`/influence`. You get one try.",
        ),
        ("Type less", "`/character set` saves your numbers, and every command and button then uses them."),
        (
            "Look first",
            "`/odds` gives exact chances. `/log show` has every roll, and `/log stats` says whether "
            "the dice are cursed.",
        ),
    ],
    "Refereeing": [
        (
            "Begin",
            "`/game start` makes you the referee. `/game set` gives the dungeon level and the "
            "reaction table.",
        ),
        (
            "Traps",
            "`/trap set` posts a card and keeps its level, damage and notes private. A `decoy` looks "
            "just the same.",
        ),
        ("Creatures", "`/reaction` takes `hd`, `morale`, `place` for surprise and distance, and `secret`."),
        (
            "Rulings",
            "The Referee button on a card opens your panel. `/trap show` and `/encounter show` bring "
            "a card back.",
        ),
        (
            "Your rules",
            "`/rules set` changes one. `/rules import` takes your own tables, and `/table roll` rolls them.",
        ),
    ],
    "Dice": [
        ("Sums", "`2d6+1`, `(1d8+4)*2`, `1d6 x 1,000 gp`, `1d8[fire]+2d6[cold]`"),
        ("Old dice", "`d%`, `d66`, `2-in-6`, `4dF`, `d{2,3,3,4,4,5}`"),
        ("Keep and drop", "`4d6k3`, `2d20kl1`, `4d6dl1`, `d20+2 adv`, `d20 dis`"),
        (
            "More",
            "`3d6!` explodes, `4d6ro1` rerolls once, `4d6mi2` is 2 at least, `6d6cs>=5` counts, "
            "`6#3d6` repeats.",
        ),
        ("Tests and labels", "`d20+5 >= 15 pull the lever`. After `#`, anything is a label."),
    ],
    "Privacy": [
        (
            "What is kept",
            "Your Discord id and name, your characters, and what you roll and type in commands. No "
            "messages are read.",
        ),
        ("It is yours", "`/privacy export` gives you a copy, and `/privacy delete` erases it."),
        ("Problems", "Tell whoever hosts this bot. Its profile links to them, and to the privacy policy."),
    ],
}


def help_page(topic: str = "Playing") -> Card:
    others = [Button(name, press("topic", name)) for name in _PAGES if name != topic]
    return Card(f"🕯️ Tenfoot: {topic.lower()}", GOLD, fields=list(_PAGES.get(topic, ())), rows=[others])


def refusal(message: str) -> Card:
    return Card("✋ Nothing was rolled or changed", ORANGE, text=clip(prose(message), 4_000))


def trouble(text: str) -> Card:
    return Card("🛠️ That didn't go through", RED, text=text)


def done(title: str, text: str = "") -> Card:
    return Card(title, BLUE, text=text)
