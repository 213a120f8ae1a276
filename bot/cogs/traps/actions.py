"""Setting, searching for, disarming and tripping traps."""

from dataclasses import replace

from bot.cogs.characters import KEEP_BOX, Actor, Sheet, find_actor, keep_answers
from bot.cogs.traps import events
from bot.cogs.traps.approach import approach, trap_numbers
from bot.cogs.traps.options import DisarmOptions, SetTrapOptions
from bot.cogs.traps.scene import Trap, TrapText
from bot.engine import find_scene, tries
from bot.engine.context import GameContext
from bot.engine.events import SceneOpened, UserText
from bot.engine.forms import Missing, question
from bot.engine.loaded_scene import LoadedScene, make_scene, require_scene_maker
from bot.engine.views import ActionResult
from rules import saves, traps
from rules.book import Rulebook
from rules.dice import parse
from rules.errors import Refusal
from rules.saves import Target

# The kinds of entry that are unsealed when a trap is removed or sprung. Searches wait for a reveal.
UNSEALED_AT_THE_END = (events.DisarmRolled.kind, events.TriggerRolled.kind)
_NO_PRECAUTION = ("no", "none", "nothing", "false", "n/a", "-", "0")


def set_trap(context: GameContext, options: SetTrapOptions) -> ActionResult:
    require_scene_maker(context, "set a trap")
    if options.decoy and options.open:
        raise Refusal("Open dice would give a decoy away. Choose `decoy` or `open`, not both.")
    numbers = trap_numbers(context, options.trap_level, None, options.damage)
    numbers = replace(numbers, fires=options.chance or numbers.fires, decoy=bool(options.decoy))
    text = TrapText(
        name=options.name,
        description=options.description or "",
        notes=options.notes or "",
        damage=options.damage or "",
        harm=_label_of(options.damage),
    )
    scene = make_scene(context, Trap(text, numbers, public_dice=bool(options.open)), secret=True)
    by = UserText(who=context.caller.name)
    return context.record(events.TrapSet(by, numbers), options=options, scene=scene, summary=SceneOpened(by))


def disarm(
    context: GameContext, options: DisarmOptions, scene: LoadedScene[Trap] | None = None
) -> ActionResult:
    at = approach(context, options, scene, needs_try=True)
    book, actor, trap, scene = at.book, at.actor, at.trap, at.scene
    attempt = traps.disarm(book, context.dice, at.disarmer, trap.level.number, options.modifier or 0)
    if trap.decoy:
        attempt = replace(attempt, outcome="armed", fumbled=False, cap_decided=False, low_level=None)
    precaution = _precaution(options)
    target = _save_target(book, actor, options) if traps.may_save(book, prepared=bool(precaution)) else None
    harm = (
        traps.spring(book, context.dice, parse(trap.damage), target)
        if attempt.outcome == "triggered"
        else None
    )

    text = _disarm_text(actor, options, trap_was_set=scene is not None)
    wording = book.wording["trap_nothing" if trap.decoy else f"trap_{attempt.outcome}"]
    event = events.DisarmRolled(
        text, at.disarmer, attempt, None if at.hidden else trap.level, harm, wording, trap.decoy
    )
    if scene is None:
        return actor.record(context, event, options)
    options = replace(options, trap_level=None, dungeon_level=None)
    if attempt.outcome == "armed":
        summary = events.DisarmSummary(text, book.wording["trap_nothing"], at.disarmer) if at.hidden else None
        return actor.record(context, event, options, scene=scene, summary=summary)
    scene.save(replace(scene.state, status="sprung" if harm else "removed"), active=False)
    return scene.unseal(actor.record(context, event, options, scene=scene), *UNSEALED_AT_THE_END)


def disarm_pressed(context: GameContext, game: int, number: int, options: DisarmOptions) -> ActionResult:
    return disarm(context, options, find_scene.pressed(context, Trap, game, number))


def search(context: GameContext, game: int, number: int, typed: Sheet, keep: bool) -> ActionResult:
    if keep:
        keep_answers(context, typed)
    scene, actor = _begin_try(context, game, number, events.SearchRolled.kind)
    if scene.state.status == "found":
        raise Refusal("That trap has been found already.")
    class_, level = actor.stat("class_", typed.class_), actor.stat("level", typed.level)
    if class_ is None or (class_ == "thief" and level is None):
        questions = [] if class_ else [question(Sheet, "class_")]
        if level is None:
            questions.append(question(Sheet, "level", required=class_ is not None))
        raise Missing("A search needs your class, and a thief's level too.", *questions, KEEP_BOX)
    chance = traps.search(scene.book, context.dice, class_, level or 1)
    found = chance.hit and not scene.state.numbers.decoy
    if found:
        scene.save(replace(scene.state, status="found"))
    wording = scene.book.wording["search_found" if found else "search_nothing"]
    searched_as = f"thief {level}" if class_ == "thief" else class_
    text = events.SearchText(who=actor.name, typed_over=tuple(actor.typed_over), searched_as=searched_as)
    event = events.SearchRolled(text, chance, found, wording)
    return actor.record(
        context, event, typed, scene=scene, summary=events.SearchSummary(text, wording, found)
    )


def trigger(context: GameContext, game: int, number: int) -> ActionResult:
    """Open the chest or step on the flagstone, and find out."""
    scene, actor = _begin_try(context, game, number, events.TriggerRolled.kind)
    book, trap = scene.book, scene.state
    chance = traps.chance(context.dice, trap.numbers.fires)
    fires = None if trap.public_dice else chance.within
    if not chance.hit or trap.numbers.decoy:
        event = events.TriggerRolled(actor.text, chance.roll, fires, None, book.wording["trap_nothing"])
        summary = None if trap.public_dice else events.TriggerSummary(actor.text, event.text)
        return actor.record(context, event, scene=scene, summary=summary)
    target = _save_target(book, actor, DisarmOptions()) if traps.may_save(book, prepared=False) else None
    harm = traps.spring(book, context.dice, parse(trap.numbers.damage), target)
    scene.save(replace(trap, status="sprung"), active=False)
    event = events.TriggerRolled(actor.text, chance.roll, fires, harm, book.wording["trap_triggered"])
    return scene.unseal(actor.record(context, event, scene=scene), *UNSEALED_AT_THE_END)


def _begin_try(context: GameContext, game: int, number: int, action: str) -> tuple[LoadedScene[Trap], Actor]:
    scene = find_scene.pressed(context, Trap, game, number)
    actor = find_actor(context, None, as_referee=scene.caller_is_referee)
    tries.require(scene, action, actor.player)
    scene.require_active()
    return scene, actor


def _precaution(options: DisarmOptions) -> str:
    typed = options.precaution or ""
    return "" if typed.casefold().rstrip(".") in _NO_PRECAUTION else typed


def _disarm_text(actor: Actor, options: DisarmOptions, *, trap_was_set: bool) -> events.DisarmText:
    precaution = _precaution(options)
    described = bool(options.trap_level or options.dungeon_level or options.damage)
    return events.DisarmText(
        who=actor.name,
        typed_over=tuple(actor.typed_over),
        precaution=precaution,
        expected_save=bool(precaution or options.save),
        ignored=trap_was_set and described,
        trap="" if trap_was_set else options.trap or "",
        damage="" if trap_was_set else options.damage or "",
        harm="" if trap_was_set else _label_of(options.damage),
    )


def _label_of(damage: str | None) -> str:
    """What kind of harm it is, as in `2d6 fire` or `2d6[fire]`."""
    return ", ".join(filter(None, (*parse(damage).notes, parse(damage).label))) if damage else ""


def _save_target(book: Rulebook, actor: Actor, options: DisarmOptions) -> Target:
    """The typed save, else the sheet's own, else by `thief_level` or class, else a first-level one."""
    column = book.house.trap_save_column
    known = actor.save_target(book, column, options.save)
    if options.thief_level and not (options.save or actor.sheet.own_save(column)):
        return saves.class_target(book, "thief", options.thief_level, column)
    return known or saves.class_target(book, actor.sheet.class_ or "fighter", 1, column)
