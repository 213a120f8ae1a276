"""Cards for what happens to a trap."""

from typing import Literal

from bot.cogs.traps import events
from bot.cogs.traps.scene import Hits, PublicTrap
from bot.cogs.traps.scene_cards import WHOM, harm_words, level_words, numbers_words
from bot.engine.cards.card import GREEN, GREY, ORANGE, PURPLE, RED, Card
from bot.engine.cards.entries import ruling_card, scene_name
from bot.engine.cards.text import dotted, escape, figure, plural, stacked
from bot.engine.cards.working import (
    added,
    brief_name,
    brief_roll,
    chance_line,
    damage_line,
    dice,
    save_line,
    summed,
)
from bot.engine.views import EntryView, event_card
from rules.book import Outcome
from rules.dice import Roll
from rules.traps import Attempt, Disarmer, Harm

OUTCOMES: dict[Outcome, tuple[str, str, int]] = {
    "removed": ("✅", "Trap removed", GREEN),
    "armed": ("⚠️", "Still armed", ORANGE),
    "triggered": ("💥", "Trap triggered", RED),
}


@event_card
def trap_set(event: events.TrapSet, entry: EntryView) -> Card:
    return Card(
        f"🪤 {scene_name(entry)} is set",
        PURPLE,
        numbers_words(event.numbers, event.user_text.harm, event.user_text.effect),
    )


@event_card
def disarm_rolled(event: events.DisarmRolled, entry: EntryView) -> Card:
    attempt, typed = event.attempt, event.user_text
    emoji, title, colour = ("🎭", "Nothing happens", GREY) if event.decoy else OUTCOMES[attempt.outcome]
    working = summed(attempt.roll, attempt.modifiers, attempt.uncapped)
    if attempt.within is not None:
        skill = attempt.within - sum(value for _, value in attempt.modifiers)
        working = (
            f"{summed(attempt.roll, (), attempt.total)}, needing {skill}{added(attempt.modifiers)} or less"
        )
    elif attempt.total != attempt.uncapped:
        working = f"{working.replace('**', '')}, capped at **{attempt.total}** (Dexterity)"
    card = Card(f"{emoji} {title}", colour, dotted(working, escape(attempt.grade)))
    ignored = "*A set trap's own level, damage and save hold.*" if typed.ignored else None
    card.text = stacked(
        f"{escape(event.text)} {_explain_outcome(attempt, event.disarmer, typed.who)}".strip(), ignored
    )
    card.footer = f"Trap {level_words(event.level)}" if event.level and attempt.within is None else ""
    if event.described and not event.harm:
        card.fields.append(
            (
                "If it goes off" if attempt.outcome == "armed" else "It would have done",
                harm_words(event.described, typed.harm, typed.effect),
            )
        )
    _add_disarmer(card, typed, event.disarmer, entry)
    if attempt.outcome == "removed":
        card.text = stacked(card.text, _referees_words(entry, "when_safe"))
    if event.harm and event.hits != "one":
        _add_area_harm(card, event.harm, event.hits, entry)
    elif event.harm:
        if typed.expected_save and not event.harm.save:
            why = "in this game" if typed.precaution else "without a precaution"
            if event.harm.save_kind and event.harm.save_kind.denied:
                why = "against this trap"
            card.text = stacked(card.text, f"*There is no saving throw {why}.*")
        label, effect = _seen_harm(entry) if entry.scene else (typed.harm, typed.effect)
        card.fields += _harm_fields(event.harm, label, effect, prepared=bool(typed.precaution))
    card.fields += _contents(entry) if event.harm else []
    card.footer = dotted(card.footer, event.harm and _reset_footer(entry))
    return card


@event_card
def disarm_summary(summary: events.DisarmSummary, entry: EntryView) -> Card:
    card = _nothing_happens(summary.user_text.who, "works at it", summary.text)
    if summary.known:
        card.title, card.colour = "⚠️ Still armed", ORANGE
    _add_disarmer(card, summary.user_text, summary.disarmer, entry)
    return card


@event_card
def search_rolled(event: events.SearchRolled, entry: EntryView) -> Card:
    card = _search_card(event.found, event.text, entry)
    card.working = chance_line(event.chance, event.ability)
    return card


@event_card
def search_summary(summary: events.SearchSummary, entry: EntryView) -> Card:
    return _search_card(summary.found, summary.text, entry)


@event_card
def trigger_rolled(event: events.TriggerRolled, entry: EntryView) -> Card:
    emoji, title, colour = OUTCOMES["triggered"] if event.harm else ("😶", "Nothing happens", GREY)
    card = Card(f"{emoji} {title}", colour, _firing_line(event.roll, event.fires), escape(event.text))
    if event.harm and event.hits != "one":
        _add_area_harm(card, event.harm, event.hits, entry)
    elif event.harm:
        card.fields += _harm_fields(event.harm, *_seen_harm(entry), prepared=False)
    card.fields += _contents(entry)
    card.footer = _reset_footer(entry) if event.harm else ""
    return card


@event_card
def trap_hit(event: events.TrapHit, entry: EntryView) -> Card:
    harm, who, (label, effect) = event.harm, event.user_text.who, _seen_harm(entry)
    saved = harm.save is not None and harm.save.made
    card = Card(f"💥 {escape(who or 'Somebody')} is caught", ORANGE if saved else RED)
    card.fields += _harm_fields(harm, label, effect, prepared=False)
    results = (
        (harm.full or harm.damage.pools) and f"{figure(harm.taken)} damage",
        effect and not saved and "affected",
        harm.save and harm.save.target.assumed and "assumed",
    )
    card.brief = (
        brief_roll(who, harm.save, *results) if harm.save else dotted(f"💥 {brief_name(who)}", *results)
    )
    card.gist = card.brief
    return card


@event_card
def trigger_summary(summary: events.TriggerSummary, entry: EntryView) -> Card:
    card = _nothing_happens(summary.user_text.who, "goes ahead", summary.text)
    card.fields += _contents(entry)
    return card


@event_card
def trap_ruled(event: events.TrapRuled, entry: EntryView) -> Card:
    if event.what == "remove":
        card = ruling_card(f"{scene_name(entry)} is made safe", entry)
        card.text = _referees_words(entry, "when_safe")
        return card
    card = ruling_card(f"{scene_name(entry)} is reset", entry)
    card.text = "Every try is given back."
    return card


@event_card
def trap_revealed(event: events.TrapRevealed, entry: EntryView) -> Card:
    card = ruling_card(f"{scene_name(entry)} is revealed", entry, "🔓")
    card.working, card.text = numbers_words(event.trap, *_seen_harm(entry)), _referees_words(entry, "clue")
    return card


def disarmer_words(disarmer: Disarmer) -> str:
    if disarmer.thief:
        return f"thief {disarmer.level}"
    training = f"{plural(disarmer.level, 'year')} of training" if disarmer.level else "untrained"
    return f"{training}, Dexterity {disarmer.dexterity}"


def _explain_outcome(attempt: Attempt, disarmer: Disarmer, who: str) -> str:
    """Explain an outcome that the total alone does not account for, or return an empty string."""
    if attempt.fumbled:
        return f"A natural {attempt.roll.total} springs it, whatever is added."
    if attempt.cap_decided:
        return f"The Dexterity cap decided this: {attempt.uncapped} would have done better."
    if attempt.low_level is None:
        return ""
    roll = f"{'An' if attempt.grade[:1].upper() in 'AEIOU' else 'A'} {escape(attempt.grade)} roll"
    theirs = f"{escape(who)}'s" if who else "the character's"
    skill = theirs if disarmer.thief else f"{theirs} years of training"
    if attempt.low_level:
        return f"{roll} is enough, because the trap's level is below {skill}."
    return f"{roll} is not enough, because the trap's level is not below {skill}."


def _nothing_happens(who: str, did: str, wording: str) -> Card:
    return Card("😶 Nothing happens", GREY, text=f"{escape(who or 'Somebody')} {did}. {escape(wording)}")


def _firing_line(roll: Roll, within: int | None) -> str:
    if within is None:
        return dice(roll)
    if not within:
        return f"{dice(roll)}, but a second crossing is safe, since it does not reset"
    return f"{dice(roll)}, firing on {within}{' or less' if within > 1 else ''}"


def _search_card(found: bool, wording: str, entry: EntryView) -> Card:
    if found:
        return Card("🔍 Found a trap", ORANGE, text=stacked(escape(wording), _referees_words(entry, "clue")))
    return Card("🔍 Found nothing", GREY, text=escape(wording))


def _referees_words(entry: EntryView, which: Literal["clue", "when_safe"]) -> str:
    """Quote the referee's clue or `when_safe` text, if the players have earned it."""
    text = getattr(entry.scene.details, which) if entry.scene else ""
    return f"> {escape(text)}" if text else ""


def _contents(entry: EntryView) -> list[tuple[str, str]]:
    """Make the "You find" field for a trapped thing from a key, such as a chest, once it is opened."""
    trap = entry.scene.details if entry.scene else None
    return [("You find", escape(trap.when_safe))] if trap and trap.is_thing and trap.when_safe else []


def _reset_footer(entry: EntryView) -> str:
    return (
        "It resets, and is still armed"
        if entry.scene and entry.scene.active and entry.scene.details.resets
        else ""
    )


def _add_area_harm(card: Card, harm: Harm, hits: Hits, entry: EntryView) -> None:
    """Describe a trap's harm to several characters. The engine lists each one's result under this."""
    (label, effect), kind = _seen_harm(entry), harm.save_kind
    card.text = stacked(
        card.text,
        f"It hits **{WHOM[hits]}**.",
        damage_line(harm.damage, harm.full, label) if harm.full or harm.damage.pools else None,
        effect and f"Effect: {escape(effect)}",
        f"Each saves against {kind.column}:" if kind and any(map(_has_save, entry.followers)) else None,
    )


def _has_save(entry: EntryView) -> bool:
    return isinstance(entry.event, events.TrapSaveRolled)


def _add_disarmer(card: Card, typed: events.DisarmText, disarmer: Disarmer, entry: EntryView) -> None:
    trap = entry.scene.name if entry.scene else typed.trap
    card.author = dotted(f"{typed.who or 'Somebody'} ({disarmer_words(disarmer)})", trap)
    if typed.precaution:
        card.fields.append(("Precaution", escape(typed.precaution)))


def _seen_harm(entry: EntryView) -> tuple[str, str]:
    """Return the label of a set trap's damage, and its effect, as far as the players know them."""
    trap = entry.scene.details if entry.scene else None
    return (trap.harm, trap.effect) if isinstance(trap, PublicTrap) else ("", "")


def _harm_fields(harm: Harm, label: str, effect: str, *, prepared: bool) -> list[tuple[str, str]]:
    fields, kind, saved = [], harm.save_kind, harm.save is not None and harm.save.made
    if harm.save:
        assumed = (
            "The sheet does not give this save, so that is assumed." if harm.save.target.assumed else None
        )
        fields.append(
            (
                f"Save against {kind.column}" if kind else "Saving throw",
                stacked(save_line(harm.save, "the trap's"), assumed),
            )
        )
    only_by_precaution = prepared and not (kind and kind.for_everyone)
    unless = "if the referee disallows the precaution" if only_by_precaution else "without the save"
    if harm.full or harm.damage.pools:
        damage = summed(harm.damage, (), harm.full) if harm.damage.pools else "As stated"
        if saved and harm.taken < harm.full:
            damage += f"\nThe save leaves {figure(harm.taken)}. It is the full {figure(harm.full)} {unless}."
        fields.append((dotted(f"{figure(harm.taken)} damage", escape(label)), damage))
    if effect and saved:
        fields.append(
            (
                "Effect avoided",
                stacked(f"~~{escape(effect)}~~", f"It applies {unless}." if only_by_precaution else None),
            )
        )
    elif effect:
        fields.append(("Effect", escape(effect)))
    return fields
