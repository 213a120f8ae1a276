"""Cards for traps."""

from bot.cards.card import GREEN, GREY, ORANGE, PURPLE, RED, Button, Card, Menu, press
from bot.cards.text import dice, dotted, escape, figure, save_line, stacked, summed
from bot.play.facts import Disarmed, Searched, TrapSet, Tripped, Veiled
from bot.play.notices import Notice
from bot.play.scenes import Sight
from rules.book import Outcome
from rules.dice import Roll
from rules.traps import Disarmer, Harm, Level

OUTCOMES: dict[Outcome, tuple[str, str, int]] = {
    "removed": ("✅", "Trap removed", GREEN),
    "armed": ("⚠️", "Still armed", ORANGE),
    "triggered": ("💥", "Trap triggered", RED),
}
STATUS = {
    "unknown": ("❔", "It may be trapped.", GREY),
    "found": ("⚠️", "It is trapped, and the trap is armed.", ORANGE),
    "removed": ("✅", "The trap has been removed.", GREEN),
    "sprung": ("💥", "The trap has gone off.", RED),
    "decoy": ("🎭", "There never was a trap.", GREY),
}
_SOURCES = {
    "stated": "",
    "dungeon": " (the dungeon's)",
    "damage": " (from its damage)",
    "assumed": " (assumed)",
}


def buttons(sight: Sight) -> list[list[Button] | Menu]:
    ids = sight.game, sight.number
    row = [
        Button("Search", press("search", *ids), "primary"),
        Button("Disarm", press("disarm", *ids), "success"),
        Button("Trigger", press("trigger", *ids), "danger"),
    ]
    return [[*(row if sight.open else ()), Button("Referee", press("panel", *ids))]]


def known(sight: Sight) -> tuple[str, str, int]:
    """What the players know of it: an emoji, a sentence and a colour."""
    if sight.level and sight.open:
        return "⚠️", f"A level {sight.level} trap, armed. Its dice are rolled in the open.", ORANGE
    return STATUS[sight.status]


def scene(sight: Sight) -> Card:
    emoji, state, colour = known(sight)
    return Card(
        f"{emoji} {escape(sight.name)}", colour, text=stacked(escape(sight.description), f"*{state}*")
    )


def level_words(level: Level) -> str:
    return f"level {level.number}{_SOURCES[level.source]}"


def hands_words(hands: Disarmer) -> str:
    if hands.thief:
        return f"thief {hands.level}"
    years = f"{hands.level} year{'s' * (hands.level > 1)} of training" if hands.level else "untrained"
    return f"{years}, Dexterity {hands.dexterity}"


def numbers_words(trap: TrapSet, typed_damage: str = "") -> str:
    if trap.decoy:
        return "A decoy: there is no trap."
    damage = escape(typed_damage) or trap.damage
    return dotted(level_words(trap.level).capitalize(), f"{damage} damage", f"fires {trap.fires} in 6")


def was_set(notice: Notice, facts: TrapSet) -> Card:
    return Card(f"🪤 {escape(_name(notice))} is set", PURPLE, numbers_words(facts))


def disarmed(notice: Notice, facts: Disarmed) -> Card:
    attempt, words = facts.attempt, notice.words
    emoji, title, colour = ("🎭", "Nothing happens", GREY) if facts.decoy else OUTCOMES[attempt.outcome]
    working = summed(attempt.roll, attempt.modifiers, attempt.uncapped)
    if attempt.total != attempt.uncapped:
        working = f"{working.replace('**', '')}, capped at **{attempt.total}** (Dexterity)"
    why = None
    if attempt.fumbled:
        why = f"A natural {attempt.roll.total} springs it, whatever is added."
    elif attempt.cap_decided:
        why = f"The Dexterity cap decided this: {attempt.uncapped} would have done better."
    elif attempt.low_level is not None:
        why = (
            "Enough, for a low-level trap."
            if attempt.low_level
            else "That would do only for a low-level trap."
        )
    ignored = "*A set trap's own level and damage hold.*" if words.get("ignored") else None
    card = Card(f"{emoji} {title}", colour, dotted(working, escape(attempt.grade)))
    card.text = stacked(" ".join(filter(None, (escape(facts.text), why))), ignored)
    card.author = _author(notice, facts.hands)
    card.footer = f"Trap {level_words(facts.level)}" if facts.level else ""
    _add_harm(card, facts.harm, notice)
    return card


def searched(notice: Notice, facts: Searched) -> Card:
    card = _search(facts.found, facts.text)
    card.working = _chance(facts.chance.roll, "needing", facts.chance.within)
    return card


def tripped(notice: Notice, facts: Tripped) -> Card:
    emoji, title, colour = OUTCOMES["triggered"] if facts.harm else ("😶", "Nothing happens", GREY)
    card = Card(f"{emoji} {title}", colour, _chance(facts.roll, "firing on", facts.fires), escape(facts.text))
    _add_harm(card, facts.harm, notice)
    return card


def veiled(notice: Notice, veil: Veiled) -> Card:
    if veil.act == "search":
        return _search(veil.found, veil.text)
    did = "works at it" if veil.act == "disarm" else "takes the chance"
    text = f"{escape(notice.words.get('who', 'Somebody'))} {did}. {escape(veil.text)}"
    card = Card(
        "😶 Nothing happens", GREY, text=text, author=_author(notice, veil.hands) if veil.hands else ""
    )
    _add_harm(card, None, notice)
    return card


def _chance(roll: Roll, verb: str, within: int | None) -> str:
    return dice(roll) + (f", {verb} {within}{' or less' * (within > 1)}" if within else "")


def _search(found: bool, text: str) -> Card:
    return Card(
        "🔍 Found a trap" if found else "🔍 Found nothing", ORANGE if found else GREY, text=escape(text)
    )


def _author(notice: Notice, hands: Disarmer) -> str:
    return dotted(f"{notice.words.get('who', 'Somebody')} ({hands_words(hands)})", _name(notice))


def _name(notice: Notice) -> str:
    return notice.scene.name if notice.scene else str(notice.words.get("trap", ""))


def _add_harm(card: Card, harm: Harm | None, notice: Notice) -> None:
    precaution = notice.words.get("precaution")
    if precaution:
        card.fields.append(("Precaution", escape(precaution)))
    if harm is None:
        return
    label = escape(notice.scene.harm if notice.scene else notice.words.get("harm", ""))
    if harm.save:
        card.fields.append(("Saving throw", save_line(harm.save, "modifier")))
    elif notice.words.get("expected_save"):
        why = "in this game" if precaution else "without a precaution"
        card.text = stacked(card.text, f"*There is no saving throw {why}.*")
    if label and not (harm.full or harm.damage.pools):
        card.fields.append(("Effect", label))
        return
    damage = summed(harm.damage, (), harm.full) if harm.damage.pools else "As stated"
    if harm.save and harm.save.made:
        unless = "if the referee disallows the precaution" if precaution else "without the save"
        damage += f"\nThe save leaves {figure(harm.taken)}. It is the full {figure(harm.full)} {unless}."
    card.fields.append((dotted(f"{figure(harm.taken)} damage", label), damage))
