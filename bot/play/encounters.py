"""Meeting a creature, and trying to sway it."""

from dataclasses import replace

from bot.play import options as o
from bot.play import stages
from bot.play.actors import Actor, Missing, actor
from bot.play.facts import Met, Parleyed, Veiled
from bot.play.notices import Told
from bot.play.scenes import Encounter
from bot.play.stages import Stage
from bot.play.visit import Visit
from rules import meetings, reactions, saves
from rules.errors import Refusal
from rules.influence import influence as sway
from rules.saves import Target
from rules.tables import Table


def table_for(visit: Visit, options: o.Reaction) -> Table:
    """The table that these options mean, once they are known to agree."""
    book = visit.book
    table = book.reaction_table(options.table or visit.game.reaction_table or book.numbers.default_table)
    if options.mood is not None:
        if options.modifier is not None or options.charisma is not None:
            raise Refusal(
                "`mood` sets the mood with no roll, so there is nothing to add to. "
                f"Use `/reaction mood:{options.mood}` alone, or leave `mood` out."
            )
        reactions.checked_mood(table, options.mood)
    return table


def react(visit: Visit, options: o.Reaction) -> Told:
    stages.need_scene_maker(visit, "start an encounter")
    book, table = visit.book, table_for(visit, options)
    target = saves.creature_target(book, saves.read_hit_dice(options.hd) if options.hd else 1)
    if options.save is not None:
        target = Target(options.save)
    rolled, number = None, options.mood
    if number is None:
        rolled = reactions.roll_table(table, visit.dice, options.charisma, options.modifier or 0)
        number = rolled.number
    meeting = meetings.meet(book, visit.dice, options.place) if options.place else None
    state = Encounter(table.id, number, bool(options.secret), target, options.save_bonus or 0, options.morale)
    stage = stages.make(visit, state, {"name": options.creature}, secret=state.secret)
    mood = state.mood_by(book)
    return stage.record(
        "reaction",
        Met(table.name, rolled, mood, meeting, target, state.save_bonus, state.morale),
        {"who": visit.caller.name},
        options=options,
        total=number,
        outcome=mood.band.id,
        veil=Veiled("reaction") if state.secret else None,
    )


def charisma_of(who: Actor, options: o.Influence) -> int:
    charisma: int | None = who.stat("charisma", options.charisma)
    if charisma is None:
        raise Missing(
            f"I need a Charisma: `/influence aim:{options.aim} charisma:12`. "
            "Or save it once with `/character set charisma:12`."
        )
    return charisma


def influence(visit: Visit, options: o.Influence, stage: Stage[Encounter] | None = None) -> Told:
    stage = stage or stages.chosen(visit, Encounter, options.encounter)
    stage.need_open()
    if options.modifier is not None:
        stage.need_referee("give a `modifier`")
    who = actor(visit, options.character, referee=stage.referee)
    stage.need_try("influence", who)
    book, state = stage.book, stage.state
    charisma = charisma_of(who, options)
    result = sway(
        book, visit.dice, options.aim, charisma, state.save, options.modifier or 0, state.save_bonus
    )
    stage.save(replace(state.shifted(book, result.steps), undo=(visit.last + 1, state.mood)))
    after = stage.state.mood_by(book)
    veil = Veiled("influence", book.wording["influence_unknown"], aim=options.aim, check=result.check)
    told = stage.record(
        "influence",
        Parleyed(options.aim, result, state.mood_by(book), after, book.wording[f"influence_{result.result}"]),
        {**who.words, "says": options.says},
        options=options,
        total=after.number,
        outcome=after.band.id,
        subject=who.user,
        veil=veil if state.secret else None,
    )
    return stage.spend_try("influence", who, told)


def influence_pressed(visit: Visit, game: int, number: int, options: o.Influence) -> Told:
    return influence(visit, options, stages.pressed(visit, game, number, Encounter))
