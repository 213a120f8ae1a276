"""Meeting a creature."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.cogs import factions, tables
from bot.cogs.characters import Actor, find_actor
from bot.cogs.encounters import creatures, queries
from bot.cogs.encounters.events import LightMatters, ReactionRolled, ReactionText
from bot.cogs.encounters.options import ReactionOddsOptions, ReactionOptions
from bot.cogs.encounters.scene import Encounter, EncounterText
from bot.cogs.factions import Dealing, Faction
from bot.cogs.tables import usual_reaction_table
from bot.engine.cards.text import stacked
from bot.engine.context import GameContext
from bot.engine.events import SceneOpened
from bot.engine.loaded_scene import make_scene
from bot.engine.scenes import SecretScene
from bot.engine.views import Recorded
from bot.store import showings
from rules import meetings, parley, reactions
from rules.book import Place
from rules.dice import Roll, parse
from rules.errors import Refusal, quoted
from rules.meetings import Giveaway
from rules.spoilers import spoilers_in
from rules.stat_lines import StatLine, has_a_note, read_stat_line
from rules.tables import Table


class Briefing(NamedTuple):
    """What only the referee is told of a new encounter."""

    secrets: SecretScene[Encounter]
    line: StatLine | None
    doubts: list[str]
    standing: int | None  # the party's standing with the creature's faction, if it has one
    last_dealings: list[Dealing]


@dataclass(frozen=True, slots=True)
class Met:
    """An encounter that has just begun."""

    recorded: Recorded
    briefing: Briefing | None  # None if there is nothing private to tell


def table_for(context: GameContext, options: ReactionOddsOptions, factions_own: str | None = None) -> Table:
    """Find the reaction table that the options mean, and refuse options that contradict each other."""
    named = options.table or factions_own
    table = context.book.reaction_table(named) if named else usual_reaction_table(context)
    if options.mood is not None:
        if options.adds_to_roll:
            raise Refusal(
                "`mood` sets the mood with no roll, so there is nothing to add to. "
                f"Use `/reaction mood:{options.mood}` alone, or leave `mood` out."
            )
        reactions.checked_mood(table, options.mood)
    return table


def speaker_for(context: GameContext, options: ReactionOddsOptions) -> tuple[Actor | None, int | None]:
    """Return the character who speaks for the party, if one was named, and the Charisma to use."""
    if options.speaker is None:
        return None, options.charisma
    speaker = find_actor(context, options.speaker, as_referee=context.is_referee, option="speaker")
    if (charisma := speaker.stat("charisma", options.charisma)) is None:
        raise Refusal(
            f"{quoted(speaker.name)}'s sheet has no Charisma. Give it here too, as in `charisma:12`."
        )
    return speaker, charisma


def react(context: GameContext, options: ReactionOptions, *, was_typed: bool = True) -> Met:
    context.require_referee_if_started("start an encounter")
    is_lit = options.place == "dungeon" and any(context.publish(LightMatters()))
    return meet(context, options, "light" if is_lit else "", was_typed=was_typed)


def meet(
    context: GameContext,
    options: ReactionOptions,
    giveaway: Giveaway,
    prepared_for: showings.Place | None = None,
    *,
    was_typed: bool = False,
    author: int | None = None,
) -> Met:
    """Start an encounter, rolling the creatures' number, then their reaction, then surprise and distance.

    `was_typed` means that a referee has just typed the options, and so can be asked about the faction. For a
    wandering monster, `author` is whoever supplied its row, and the encounter's text counts as theirs.
    """
    book, line = context.book, read_stat_line(options.stats) if options.stats else None
    doubts = list(line.doubts) if line else []
    faction, is_new = _faction(context, options, line, doubts, was_typed=was_typed)
    name = creatures.public_name(options, line)
    table = table_for(context, options, faction.reaction_table if faction else None)
    numbers = creatures.numbers_for(book, options, line, doubts)
    terms = creatures.terms_for(
        book, table, options, line, faction.terms if faction else parley.NO_TERMS, doubts
    )
    if faction and is_new:
        doubts.append(factions.found_with_terms(context, faction, terms))
    speaker, charisma = speaker_for(context, options)

    counted = _roll_count(context, line, options.place) if line else None
    rolled, mood = None, creatures.stated_mood(book, table, options, line, doubts)
    if mood is None:
        standing = ("standing", parley.standing_bonus(table, faction.standing) if faction else 0)
        rolled = reactions.roll_table(table, context.dice, charisma, options.modifier or 0, standing)
        mood = rolled.number
    meeting = meetings.meet(book, context.dice, options.place, giveaway) if options.place else None

    if line and not (options.creature or line.name or line.doubts):
        doubts.append("It has no name. Edit creature, on its panel, gives it one.")
    text = EncounterText(
        name=name,
        stats=options.stats or "",
        notes=stacked(options.notes, *spoilers_in(options.creature)),
        doubts=tuple(doubts) if prepared_for else (),
        faction=faction.name if faction else "",
    )
    state = Encounter(
        text,
        table.id,
        mood,
        bool(options.secret),
        numbers.save,
        options.save_bonus or 0,
        numbers.morale,
        meeting=meeting,
        wisdom=numbers.wisdom,
        private_save=options.gives_save,
        count=max(counted.total, 1) if counted and line and line.count else None,
        terms=terms,
    )
    scene = make_scene(context, state, secret=state.secret, prepared_for=prepared_for, author=author)
    by = ReactionText(who=context.caller.name, speaker=speaker.name if speaker else "")
    event = ReactionRolled(
        by,
        scene.public.details.mood or state.mood_in(book),  # a secret one's public side has none
        table.name,
        rolled,
        meeting,
        state.save,
        state.save_bonus,
        state.morale,
        counted,
        state.wisdom,
        terms,
        prepared_for is not None,
    )
    summary = SceneOpened(context.by_caller) if state.secret else None
    last_dealings = factions.last_dealings(context, faction) if faction else []
    recorded = context.record(
        event,
        options=options,
        scene=scene,
        subject=speaker.user if speaker else None,
        summary=summary,
        place=prepared_for,
    )
    if faction:
        factions.note_meeting(context, scene.row.number, faction, witnessed=not state.secret)
    if not options.is_private:
        return Met(recorded, None)
    return Met(
        recorded, Briefing(scene.secrets, line, doubts, faction.standing if faction else None, last_dealings)
    )


def meet_row(context: GameContext, game: int, number: int, answers: ReactionOptions) -> Met:
    """Meet the creatures that a roll on a table gave, in the number that was rolled there.

    If that roll was made with `secret`, their mood is secret.
    """
    context.require_game(game)
    context.require_referee_if_started("start an encounter")
    stats, secret = tables.stat_line_of(context, game, number)
    if scene := queries.met_as(context.tx, game, number):
        raise Refusal(f"They have been met already, as #{scene}. `/encounter show` brings that card back.")
    met = react(context, replace(answers, stats=stats, secret=secret or None), was_typed=False)
    queries.note_met(context.tx, game, number, met.recorded.entry.number)
    return met


def _faction(
    context: GameContext,
    options: ReactionOptions,
    line: StatLine | None,
    doubts: list[str],
    *,
    was_typed: bool,
) -> tuple[Faction | None, bool]:
    """Find or make the creature's faction, and return it with whether it is new.

    A name that is close to another faction's never makes a new one unless the referee confirms it.
    """
    if not (name := options.faction or (line and line.faction)) or factions.means_none(name):
        return None, False
    if not (options.faction or context.game.started):
        doubts.append("Its faction is left out, since it takes `/game start` to keep factions.")
        return None, False
    if not options.faction and has_a_note(name) and not factions.exists(context, name):
        doubts.append(
            f"Its faction {quoted(name)} is left out, since a note may run on from that name. "
            "Edit meeting can give it one."
        )
        return None, False
    if was_typed:
        context.require_referee("keep factions")
    elif why_not := factions.why_not_made_unasked(context, name):
        doubts.append(
            f"Its faction {quoted(name)} is left out, since {why_not}. Edit meeting can give it one."
        )
        return None, False
    faction, is_new = factions.find_or_make(
        context, name, "faction" if was_typed and not options.new else None
    )
    if faction.reaction_table and faction.reaction_table not in context.book.reactions:
        doubts.append(f"Its faction's table {quoted(faction.reaction_table)} is gone, so I used the game's.")
        return faction._replace(reaction_table=None), is_new
    return faction, is_new


def _roll_count(context: GameContext, line: StatLine, place: Place | None) -> Roll:
    dice = (line.count_outdoors if place == "outdoors" else None) or line.count or "1"
    return context.dice.roll(parse(dice))
