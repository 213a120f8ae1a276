"""The three forms on an encounter's panel: its creature, its terms and its meeting.

Each form opens with the current values filled in, so emptying a box clears its value.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from bot.cogs import factions
from bot.cogs.encounters import creatures, events
from bot.cogs.encounters.options import BEST, MINDLESS, NOTES, STATS, ReactionOptions
from bot.cogs.encounters.scene import Encounter
from bot.engine.cards.text import stacked
from bot.engine.edits import Edit, edited
from bot.engine.loaded_scene import LoadedScene
from bot.engine.options import Choice, Number, Options, Text
from bot.engine.panels import ruling
from bot.engine.questions import Ambiguous
from rules import parley, reactions
from rules.errors import Refusal, either, quoted
from rules.parley import NO_TERMS
from rules.spoilers import spoilers_in
from rules.stat_lines import MAX_COUNT, read_stat_line

_SURPRISED = {
    "neither side": (False, False),
    "the party": (True, False),
    "the other side": (False, True),
    "both sides": (True, True),
}
_HINTS = {
    "stats": "A new one gives the save, the morale and any terms",
    "wants": "Any of coin, food, goods, help and news",
    "best": "The name of a mood, or its number",
}


@dataclass(kw_only=True)
class CreatureForm(Options):
    creature: Annotated[str | None, Text("Its name", 80, label="Name")] = None
    count: Annotated[int | None, Number("How many", 1, MAX_COUNT, label="How many")] = None
    stats: Annotated[str | None, STATS] = None
    save: Annotated[int | None, Number("Its save", 1, 30, label="Save against influence")] = None
    morale: Annotated[int | None, Number("Its morale", 2, 12, label="Morale score")] = None
    wisdom: Annotated[int | None, Number("Its Wisdom", -10, 10, label="Wisdom bonus")] = None


@dataclass(kw_only=True)
class TermsForm(Options):
    wants: Annotated[str | None, factions.WANTS] = None
    scorns: Annotated[str | None, factions.SCORNS] = None
    best: Annotated[str | None, BEST] = None
    mindless: Annotated[bool | None, MINDLESS] = None
    notes: Annotated[str | None, NOTES] = None


@dataclass(kw_only=True)
class MeetingForm(Options):
    faction: Annotated[str | None, factions.FACTION] = None
    table: Annotated[str | None, Text("Its reaction table", 100, label="Reaction table")] = None
    surprised: Annotated[
        str | None, Choice("Who is surprised", tuple(_SURPRISED), label="Who is surprised")
    ] = None
    distance: Annotated[int | None, Number("How far away", 0, 100_000, label="Distance")] = None


@ruling(Encounter)
def correct_creature(scene: LoadedScene[Encounter], edit: Edit[CreatureForm] | None) -> None:
    """Change the creature's name, number, stat line, save and morale.

    A new stat line supplies any terms that it has. It supplies the save and the morale too, unless their own
    boxes were changed.
    """
    state, book, text = scene.state, scene.book, scene.state.user_text
    now = CreatureForm(
        creature=text.name,
        count=state.count,
        stats=text.stats,
        save=state.save.number,
        morale=state.morale,
        wisdom=state.wisdom,
    )
    typed, doubts = edited(now, edit, _HINTS, without="morale" if book.system.morale_by_wisdom else "wisdom")
    numbers, terms = creatures.CreatureNumbers(state.save, state.morale, state.wisdom), state.terms
    if typed.stats and typed.stats != text.stats:
        line = read_stat_line(typed.stats)
        doubts += line.doubts
        numbers = creatures.numbers_for(book, ReactionOptions(), line, doubts)
        terms = creatures.terms_for(book, book.reactions[state.table], ReactionOptions(), line, terms, doubts)
        doubts.append("The line's name, number, faction and mood are not applied.")
    save, wisdom = numbers.save, numbers.wisdom
    if book.system.morale_by_wisdom and (typed.wisdom or 0) != state.wisdom:
        wisdom = typed.wisdom or 0
        save = replace(
            creatures.numbers_for(book, ReactionOptions(wisdom=wisdom), None, []).save, number=save.number
        )
    if typed.save not in (None, state.save.number):
        save = replace(save, number=typed.save, source="")
    morale = numbers.morale if typed.morale == state.morale else typed.morale
    scene.notice = " ".join(doubts)
    corrected = replace(
        state,
        user_text=replace(
            text,
            name=text.name if typed.creature == text.name else creatures.typed_name(typed.creature),
            stats=typed.stats or "",
            notes=stacked(text.notes, *spoilers_in(typed.creature)),
            doubts=(),
        ),
        count=typed.count,
        terms=terms,
        save=save,
        private_save=state.private_save or save != state.save,
        morale=morale,
        wisdom=wisdom,
        passes=state.passes if morale == state.morale else 0,
    )
    _apply_correction(scene, corrected, "creature")


@ruling(Encounter)
def correct_terms(scene: LoadedScene[Encounter], edit: Edit[TermsForm] | None) -> None:
    """Change the creature's terms and the referee's notes. Offers that are waiting go on waiting."""
    state, table = scene.state, scene.book.reactions[scene.state.table]
    terms, text = state.terms, state.user_text
    band = None if terms.best is None else table.band(terms.best).id
    best = band if band and parley.read_mood(table, band) == terms.best else terms.best
    now = TermsForm(
        wants=", ".join(terms.wants),
        scorns=", ".join(terms.scorns),
        best=None if best is None else str(best),
        mindless=terms.mindless,
        notes=text.notes,
    )
    typed, replaced = edited(now, edit, _HINTS)
    terms = replace(
        NO_TERMS.overruled(parley.read_offers(typed.wants), parley.read_offers(typed.scorns)),
        best=creatures.mood_named(scene.book, table, typed.best, replaced) if typed.best else None,
        mindless=bool(typed.mindless),
    )
    scene.notice = " ".join(replaced)
    _apply_correction(
        scene, replace(state, terms=terms, user_text=replace(text, notes=typed.notes or "")), "terms"
    )


@ruling(Encounter)
def correct_meeting(scene: LoadedScene[Encounter], edit: Edit[MeetingForm] | None) -> None:
    """Change the encounter's faction, reaction table, surprise and distance.

    On a new table, the mood becomes the one nearest in tone. A new faction does not change the mood.
    """
    state = scene.state
    rolled, old = state.meeting, scene.book.reactions[state.table]
    as_rolled = (
        ((rolled.party.passed, rolled.creature.passed), rolled.distance.total) if rolled else (None, None)
    )
    now = MeetingForm(
        faction=state.user_text.faction,
        table=old.id,
        surprised=next(
            (name for name, sides in _SURPRISED.items() if sides == (state.surprised or as_rolled[0])), None
        ),
        distance=as_rolled[1] if state.distance is None else state.distance,
    )
    typed, replaced = edited(now, edit, _HINTS)
    if (new := scene.book.reaction_table(typed.table or old.id)).id != old.id:
        if (best := state.terms.best) is not None:
            best = parley.read_mood(new, new.band(reactions.carried_over(old, new, best)).id)
        mood = reactions.carried_over(old, new, state.mood)
        state = replace(state, table=new.id, mood=mood, undo=None, terms=replace(state.terms, best=best))
    if (typed.faction or "") != state.user_text.faction:
        state = _with_faction(scene, state, typed.faction)
    scene.notice = " ".join((*replaced, scene.notice)).strip()
    sides = _SURPRISED.get(typed.surprised or "")
    state = replace(
        state,
        surprised=None if sides == as_rolled[0] else sides,
        distance=None if typed.distance == as_rolled[1] else typed.distance,
    )
    _apply_correction(scene, state, "meeting")


def _with_faction(scene: LoadedScene[Encounter], state: Encounter, typed: str | None) -> Encounter:
    """Move the encounter to the typed faction, and return its new state.

    The new faction's wants and scorns replace the old one's, unless the encounter has its own.
    """
    context, number = scene.context, scene.row.number
    context.require_referee("keep factions")
    old, new = factions.faction_of_scene(context, number), None
    if typed and not factions.means_none(typed):
        try:
            new, is_new = factions.find_or_make(context, typed, "faction")
        except Ambiguous as question:
            near = either(quoted(answer.label) for answer in question.answers[1:])
            raise Refusal(f"{question} Type {near}, or make it with `/faction set`.") from None
        scene.notice = f"{quoted(new.name)} is a new faction." if is_new else ""
    factions.note_meeting(context, number, new, witnessed=not state.secret)
    (was, now), terms = (each.terms if each else NO_TERMS for each in (old, new)), state.terms
    if (terms.wants, terms.scorns) == (was.wants, was.scorns):
        terms = replace(terms, wants=now.wants, scorns=now.scorns)
    return replace(state, terms=terms, user_text=replace(state.user_text, faction=new.name if new else ""))


def _apply_correction(
    scene: LoadedScene[Encounter], state: Encounter, what: Literal["creature", "terms", "meeting"]
) -> None:
    """Change the encounter and log one entry. If the players' card has changed, post it again."""
    before, old, new = scene.public, scene.state.user_text, state.user_text
    typed = tuple(field for field in ("name", "stats", "notes") if getattr(old, field) != getattr(new, field))
    event = events.EncounterCorrected(scene.context.by_caller, what, typed)
    scene.change(state)
    after = scene.public
    if (after.name, after.details) != (before.name, before.details):
        scene.announce(event)
    else:
        scene.record_quietly(event, events.SecretRuling(event.user_text))
