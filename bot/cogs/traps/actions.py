"""Setting, searching for, disarming and tripping traps."""

from dataclasses import replace

from bot.cogs.characters import KEEP_BOX, Actor, Sheet, find_actor, keep_answers
from bot.cogs.traps import events
from bot.cogs.traps.approach import Approach, approach, approach_pressed, trap_numbers
from bot.cogs.traps.harm import TypedHarm, read_harm
from bot.cogs.traps.odds import Risk, risk_of
from bot.cogs.traps.options import DisarmOptions, SetTrapOptions
from bot.cogs.traps.scene import Trap, TrapNumbers, TrapText
from bot.engine import find_scene, tries
from bot.engine.context import GameContext
from bot.engine.events import SceneOpened, UserText
from bot.engine.forms import Missing, question
from bot.engine.loaded_scene import LoadedScene, make_scene, require_scene_maker
from bot.engine.views import ActionResult
from rules import saves, trap_saves, traps
from rules.book import Rulebook
from rules.dice import parse
from rules.errors import Refusal
from rules.house import Column
from rules.saves import Target
from rules.traps import Harm

_NO_PRECAUTION = ("no", "none", "nothing", "false", "n/a", "-", "0")


def set_trap(context: GameContext, options: SetTrapOptions) -> ActionResult:
    require_scene_maker(context, "set a trap")
    if options.decoy and options.open:
        raise Refusal("Open dice would give a decoy away. Choose `decoy` or `open`, not both.")
    harm, who = read_harm(options.damage, options.effect), context.caller.name
    numbers = trap_numbers(context, options.trap_level, None, harm, options.save_against)
    numbers = replace(numbers, fires=options.chance or numbers.fires, decoy=bool(options.decoy))
    text = TrapText(
        name=options.name,
        description=options.description or "",
        notes=options.notes or "",
        damage=options.damage or "",
        harm=harm.label,
        effect=harm.effect,
    )
    scene = make_scene(context, Trap(text, numbers, public_dice=bool(options.open)), secret=True)
    event = events.TrapSet(events.HarmText(who=who, harm=harm.label, effect=harm.effect), numbers)
    return context.record(event, options=options, scene=scene, summary=SceneOpened(UserText(who=who)))


def disarm(context: GameContext, options: DisarmOptions) -> ActionResult:
    return _roll_to_disarm(context, approach(context, options, needs_try=True), options)


def disarm_pressed(
    context: GameContext, game: int, number: int, options: DisarmOptions, shown: str | None
) -> ActionResult | Risk:
    """Roll on a risk card. If the sheet has changed since that was `shown`, give the new risk instead."""
    at = approach_pressed(context, game, number, options)
    new_character = options.character is None and at.actor.character is not None
    if shown is not None and (shown != at.fingerprint or new_character):
        return risk_of(at, options)
    return _roll_to_disarm(context, at, options)


def search(
    context: GameContext, game: int, number: int, character: str | None, typed: Sheet, keep: bool
) -> ActionResult:
    scene = _active_trap(context, game, number)
    if scene.state.known:
        raise Refusal("That trap has been found already, and it is armed.")
    actor = find_actor(context, character, as_referee=scene.caller_is_referee)
    if keep:
        actor = keep_answers(context, actor, typed)
    tries.require(scene, events.SearchRolled.kind, actor.player)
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
    result = actor.record(
        context, event, typed, scene=scene, summary=events.SearchSummary(text, wording, found)
    )
    if found:  # so that the panel offers no try that can't be used
        tries.give_all_back(scene, event.kind)
    return result


def trigger(context: GameContext, game: int, number: int, character: str | None) -> ActionResult:
    """Open the chest or step on the flagstone, and find out."""
    scene = _active_trap(context, game, number)
    actor = find_actor(context, character, as_referee=scene.caller_is_referee)
    tries.require(scene, events.TriggerRolled.kind, actor.player)
    book, trap = scene.book, scene.state
    chance = traps.chance(context.dice, trap.numbers.fires)
    fires = None if trap.public_dice else chance.within
    if not chance.hit or trap.numbers.decoy:
        wording = book.wording["trap_holds" if trap.known else "trap_nothing"]
        event = events.TriggerRolled(actor.text, chance.roll, fires, None, wording)
        summary = None if trap.public_dice else events.TriggerSummary(actor.text, wording)
        return actor.record(context, event, scene=scene, summary=summary)
    harm = _spring(context, actor, trap.numbers, scene, DisarmOptions())
    event = events.TriggerRolled(actor.text, chance.roll, fires, harm, book.wording["trap_triggered"])
    return actor.record(context, event, scene=scene)


def _active_trap(context: GameContext, game: int, number: int) -> LoadedScene[Trap]:
    scene = find_scene.pressed(context, Trap, game, number)
    scene.require_active()
    return scene


def _roll_to_disarm(context: GameContext, at: Approach, options: DisarmOptions) -> ActionResult:
    book, actor, trap, scene = at.book, at.actor, at.trap, at.scene
    attempt = traps.disarm(book, context.dice, at.disarmer, trap.level.number, options.modifier or 0)
    if trap.decoy:
        attempt = replace(attempt, outcome="armed", fumbled=False, cap_decided=False, low_level=None)
    harm = _spring(context, actor, trap, scene, options) if attempt.outcome == "triggered" else None

    text = _disarm_text(actor, options, trap_was_set=scene is not None)
    wording = book.wording["trap_nothing" if trap.decoy else f"trap_{attempt.outcome}"]
    event = events.DisarmRolled(
        text, at.disarmer, attempt, None if at.hidden else trap.level, harm, wording, trap.decoy
    )
    if scene is None:
        return actor.record(context, event, options)
    summary = None
    if attempt.outcome == "removed":
        scene.save(replace(scene.state, status="removed"), active=False)
    elif attempt.outcome == "armed" and at.hidden:
        known = scene.state.known
        summary = events.DisarmSummary(
            text, book.wording["trap_armed" if known else "trap_nothing"], at.disarmer, known
        )
    used = replace(options, trap_level=None, dungeon_level=None, save_against=None)
    return actor.record(context, event, used, scene=scene, summary=summary)


def _spring(
    context: GameContext,
    actor: Actor,
    trap: TrapNumbers,
    scene: LoadedScene[Trap] | None,
    options: DisarmOptions,
) -> Harm:
    book = scene.book if scene else context.book
    save = scene.state.saving_throw(book) if scene else trap.save
    assert save
    allowed = trap_saves.may_save(book, save, prepared=bool(_precaution(options)))
    target = _save_target(book, actor, save.column, options) if allowed else None
    if scene:
        scene.save(replace(scene.state, status="sprung", went_off=True), active=False)
    return traps.spring(book, context.dice, parse(trap.damage), target, save, actor.sheet.wisdom)


def _precaution(options: DisarmOptions) -> str:
    typed = options.precaution or ""
    return "" if typed.casefold().rstrip(".") in _NO_PRECAUTION else typed


def _disarm_text(actor: Actor, options: DisarmOptions, *, trap_was_set: bool) -> events.DisarmText:
    precaution = _precaution(options)
    harm = TypedHarm() if trap_was_set else read_harm(options.damage, options.effect)
    return events.DisarmText(
        who=actor.name,
        typed_over=tuple(actor.typed_over),
        precaution=precaution,
        expected_save=bool(precaution or options.save),
        ignored=trap_was_set and options.describes_trap,
        trap="" if trap_was_set else options.trap or "",
        damage="" if trap_was_set else options.damage or "",
        harm=harm.label,
        effect=harm.effect,
    )


def _save_target(book: Rulebook, actor: Actor, column: Column, options: DisarmOptions) -> Target:
    """The typed save, else the sheet's own, else by `thief_level` or class, else a first-level one."""
    known = actor.save_target(book, column, options.save)
    if options.thief_level and not (options.save or actor.sheet.own_save(column)):
        return saves.class_target(book, "thief", options.thief_level, column)
    return known or replace(
        saves.class_target(book, actor.sheet.class_ or "fighter", 1, column), assumed=True
    )
