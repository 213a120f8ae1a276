"""Any entry of the log as a card, or as one line."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from bot.cards import encounters, rolls, rulings, traps
from bot.cards.card import PURPLE, Button, Card, Menu, press
from bot.cards.text import clip, dotted, escape, lines_within, stacked
from bot.play import facts as f
from bot.play.notices import Notice, Secret
from bot.play.scenes import Sight


def announce(notice: Notice) -> Card:
    """The card for the channel."""
    if notice.unsealed and notice.scene is None:
        return _revealed_roll(notice)
    card = _plain(notice)
    if notice.scene:
        card.rows = scene_buttons(notice.scene)
    elif isinstance(notice.facts, f.Veiled):
        card.rows = [_seal_buttons(notice)]
    if notice.keep:
        character, stats = notice.keep
        card.rows.append([Button("Keep on my sheet", press("keep", character, urlencode(stats)))])
    if notice.unsealed:
        lines = [f"{brief(each)}\nSalt {each.salt}" for each in notice.unsealed]
        card.fields.append(("Now unsealed", lines_within(lines, 1_024)))
    card.ping = notice.ping
    return card


def confide(told: Notice | Secret) -> Card:
    """The card for one reader's eyes."""
    if isinstance(told, Notice):
        return _plain(told)
    notice = told.opened
    card = _plain(notice, sealed=True)
    card.secret = True
    card.author = dotted("Secret", card.author)
    if notice.scene:
        card.rows = [[Button("Referee", press("panel", notice.game, notice.scene.number))]]
    else:
        again = [button for row in card.rows if isinstance(row, list) for button in row]
        card.rows = [[*again, _seal_buttons(notice)[-1]]]
    return card


def scene(sight: Sight) -> Card:
    """A scene as it stands now."""
    card = _scene(sight)
    card.rows, card.footer = scene_buttons(sight), f"#{sight.number}"
    return card


def scene_buttons(sight: Sight) -> list[list[Button] | Menu]:
    return traps.buttons(sight) if sight.kind == "trap" else encounters.buttons(sight)


def brief(told: Notice | Secret, room: int = 200, *, with_scene: bool = False) -> str:
    notice = told.opened if isinstance(told, Secret) else told
    card = _CARDS[type(notice.facts)](notice, notice.facts)
    working = card.working.replace("\n", ". ")
    who = escape(notice.words.get("who", ""))
    where = escape(notice.scene.name) if notice.scene and with_scene else ""
    head = dotted(
        f"`#{notice.number}`{' 🔒' * (notice is not told)} {card.title}",
        *(x for x in (who, where) if x not in card.title),
    )
    return stacked(head, f"↳ {working}" if 0 < len(working) <= room else None)


def _plain(notice: Notice, *, sealed: bool = False) -> Card:
    card = _CARDS[type(notice.facts)](notice, notice.facts)
    words, sight = notice.words, notice.scene
    if not card.author:
        card.author = dotted(
            f"{words['who']} ({words['as']})" if "as" in words else words.get("who"),
            sight.name if sight and escape(sight.name) not in card.title else None,
        )
    if over := words.get("typed_over"):
        card.fields.append(("✏️ Not from the sheet", "; ".join(over).capitalize()))
    if notice.seal and not sealed:
        card.fields += [(name, hex_) for name, hex_ in (("Seal", notice.seal), ("Salt", notice.salt)) if hex_]
    card.footer = dotted(f"#{notice.number}", card.footer)
    return card


def _scene(sight: Sight) -> Card:
    return traps.scene(sight) if sight.kind == "trap" else encounters.scene(sight)


def _veiled(notice: Notice, veil: f.Veiled) -> Card:
    if veil.act in ("search", "disarm", "trigger"):
        return traps.veiled(notice, veil)
    if veil.act in ("influence", "morale"):
        return encounters.veiled(notice, veil)
    if notice.scene is None:
        return Card(
            "🔒 A secret roll", PURPLE, text="The result is sealed, so nobody can change it before a reveal."
        )
    if veil.act in ("trap", "reaction"):
        return _scene(notice.scene)
    did = "the last try is undone and given back" if veil.act == "undo" else "a secret ruling"
    return Card(f"⚖️ {escape(notice.scene.name)}: {did}", PURPLE)


def _seal_buttons(notice: Notice) -> list[Button]:
    ids = notice.game, notice.number
    return [Button("Read", press("read", *ids)), Button("Reveal", press("reveal", *ids), "danger")]


def _revealed_roll(notice: Notice) -> Card:
    card = _plain(notice.unsealed[0])
    revealer = clip(notice.words.get("who", "somebody"), 80)
    card.author = dotted(card.author, f"revealed by {revealer} in #{notice.number}")
    return card


_CARDS: dict[type, Callable[[Notice, Any], Card]] = {
    f.Rolled: rolls.rolled,
    f.Checked: rolls.checked,
    f.Saved: rolls.saved,
    f.Drawn: rolls.drawn,
    f.TrapSet: traps.was_set,
    f.Disarmed: traps.disarmed,
    f.Searched: traps.searched,
    f.Tripped: traps.tripped,
    f.Met: encounters.met,
    f.Parleyed: encounters.parleyed,
    f.Rallied: encounters.rallied,
    f.Ruled: rulings.ruled,
    f.Changed: rulings.changed,
    f.Veiled: _veiled,
}
