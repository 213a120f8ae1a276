"""Springing a trap: whom it hits, and what each of them takes."""

from dataclasses import replace

from bot.cogs.characters import Actor, actor_for, party_of
from bot.cogs.traps.events import TrapHit, TrapSaveRolled, TriggerRolled
from bot.cogs.traps.options import DisarmOptions
from bot.cogs.traps.scene import Status, Trap, TrapNumbers
from bot.engine import tries
from bot.engine.context import GameContext
from bot.engine.events import UserText
from bot.engine.loaded_scene import LoadedScene
from bot.engine.views import Recorded
from rules import characters, saves, traps
from rules.book import Rulebook
from rules.dice import parse
from rules.exploring import Chance
from rules.saves import Target
from rules.traps import Harm


def spring(
    context: GameContext,
    actor: Actor,
    trap: TrapNumbers,
    scene: LoadedScene[Trap] | None,
    options: DisarmOptions,
) -> Harm:
    """Set a trap off, and roll its harm to the actor.

    If it hits several characters, only the damage is rolled. Record that, and then call `hit_the_party`.
    """
    book, save = scene.book if scene else context.book, trap.save
    allowed = trap.hits == "one" and save.is_allowed(book, prepared=bool(options.real_precaution))
    target = _save_target(book, actor, save, options) if allowed else None
    if scene:
        status: Status = "found" if trap.resets else "sprung"
        sprung = replace(scene.state, status=status, went_off=True, times_sprung=scene.state.times_sprung + 1)
        scene.change(sprung, active=trap.resets)
    if scene and trap.resets:  # nobody can search now, so the panel must not offer to give a search back
        tries.give_all_back(scene, "search")
    return traps.spring(book, context.dice, parse(trap.damage), target, save, actor.sheet.wisdom)


def trip(scene: LoadedScene[Trap], actor: Actor, chance: Chance, *, repeats: bool) -> None:
    """Set a trap off as somebody goes ahead, and log it. That uses their try, unless it `repeats`."""
    context, trap = scene.context, scene.state
    harm, hits = spring(context, actor, trap.numbers, scene, DisarmOptions()), trap.numbers.hits
    fires = None if trap.public_dice else chance.within
    event = TriggerRolled(actor.text, chance.roll, fires, harm, scene.book.wording["trap_triggered"], hits)
    recorded = actor.record(context, event, scene=scene, repeats=repeats)
    if hits != "one":
        hit_the_party(scene, recorded, harm, actor, None)


def hit_the_party(
    scene: LoadedScene[Trap], sprung: Recorded, harm: Harm, actor: Actor, disarming: DisarmOptions | None
) -> None:
    """Log an entry for each character caught, with any save of their own against the one roll of damage."""
    context, book, kind, place = scene.context, scene.book, harm.save_kind, scene.place_for_roll()
    assert kind
    allowed = kind.is_allowed(book, prepared=True)
    for each in _caught(scene, actor, hands_on=disarming is not None):
        typed = disarming if disarming and each is actor else DisarmOptions()
        target = _save_target(book, each, kind, typed) if allowed else None
        theirs = traps.suffer(book, context.dice, harm.damage, target, kind, each.sheet.wisdom)
        event = (TrapSaveRolled if theirs.save else TrapHit)(UserText(who=each.name), theirs)
        context.record_follower(sprung, event, each.user, scene, place=place)


def _caught(scene: LoadedScene[Trap], actor: Actor, *, hands_on: bool) -> list[Actor]:
    """List the characters whom the trap hits.

    The front rank leads the way, whoever says to go ahead. Anyone with their hands on the trap is caught too.
    """
    hits = scene.state.numbers.hits
    if hits == "front" and not hands_on and actor.player.is_retainer:  # a retainer is sent on ahead alone
        return [actor]
    members = party_of(scene.context).part(hits)
    caught = [actor if each == actor.character else actor_for(each) for each in members]
    is_there = actor.character is not None or not scene.caller_is_referee
    if not caught or (actor.character not in members and (hands_on or (hits == "all" and is_there))):
        caught.append(actor)
    return caught


def _save_target(book: Rulebook, actor: Actor, save: saves.TrapSave, options: DisarmOptions) -> Target:
    """Find the number that the actor needs to save.

    A typed save comes first. Next is that of a typed `thief_level` that is not the sheet's, then the sheet's
    own, and last an assumed one.
    """
    known, sheet = actor.save_target(book, save.column, options.save, trap=save), actor.sheet
    if options.thief_level not in (None, characters.thief_level(book, sheet)) and not options.save:
        known = replace(sheet, class_="thief", level=options.thief_level).save_target(
            book, save.column, trap=save
        )
    return known or saves.assumed_target(book, sheet, save)
