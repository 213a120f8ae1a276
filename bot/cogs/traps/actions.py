"""Searching for, disarming and tripping traps."""

from dataclasses import replace

from bot.cogs.characters import KEEP_BOX, Actor, Sheet, class_and_level_questions, find_actor, keep_answers
from bot.cogs.traps import events
from bot.cogs.traps.odds import Risk, risk_of
from bot.cogs.traps.options import DisarmOptions
from bot.cogs.traps.pending_disarm import PendingDisarm, pending_from_button, pending_from_command
from bot.cogs.traps.scene import PublicTrap, Trap
from bot.cogs.traps.springing import hit_the_party, spring, trip
from bot.engine import find_scene, tries
from bot.engine.cards.card import Button, custom_id
from bot.engine.context import GameContext
from bot.engine.forms import Missing, question
from bot.engine.loaded_scene import LoadedScene
from bot.engine.scenes import PublicScene
from rules import characters, exploring, traps
from rules.book import Rulebook
from rules.errors import Refusal


def disarm(context: GameContext, options: DisarmOptions) -> None:
    _roll_to_disarm(context, pending_from_command(context, options, needs_try=True), options)


def disarm_pressed(
    context: GameContext, game: int, number: int, options: DisarmOptions, shown: str
) -> Risk | None:
    """Roll to disarm, for the Roll button of a risk card.

    `shown` is the fingerprint of the risk on that card. If the sheet has changed since, roll nothing and
    return the new risk.
    """
    pending = pending_from_button(context, game, number, options)
    new_character = options.character is None and pending.actor.character is not None
    if shown != pending.fingerprint or new_character:
        return risk_of(pending, options)
    _roll_to_disarm(context, pending, options)
    return None


def search(
    context: GameContext, game: int, number: int, character: str | None, typed: Sheet, keep: bool
) -> None:
    scene = _active_trap(context, game, number)
    if scene.state.known:
        raise Refusal("That trap has been found already, and it is armed.")
    actor = find_actor(context, character, as_referee=scene.caller_is_referee)
    if keep:
        actor = keep_answers(context, actor, typed)
    actor.require_try(scene, events.SearchRolled.kind, "search")
    book, searcher = scene.book, _searcher(scene.book, actor, typed)
    chance = exploring.attempt(book, context.dice, "find_trap", searcher)
    if chance is None:
        raise Refusal(f"In {book.system.name}, that character has no chance of finding a trap.")
    found = chance.passed and not scene.state.numbers.decoy
    if found:
        scene.change(replace(scene.state, status="found"))
    wording = scene.book.wording["search_found" if found else "search_nothing"]
    is_thief = characters.thief_level(book, searcher) is not None
    searched_as = (searcher if is_thief else replace(searcher, level=None)).calling
    text = events.SearchText(who=actor.name, typed_over=tuple(actor.typed_over), searched_as=searched_as)
    event = events.SearchRolled(text, chance, found, wording, book.system.tasks["find_trap"].ability or "")
    actor.record(context, event, typed, scene=scene, summary=events.SearchSummary(text, wording, found))
    if found:  # nobody can search now, so the panel must not offer to give a search back
        tries.give_all_back(scene, event.kind)


def trigger(
    context: GameContext, game: int, number: int, character: str | None, *, again: bool = False
) -> None:
    """Go ahead (open the chest, step on the flagstone), and roll for whether the trap goes off.

    Anyone may cross `again`, so that being offered that gives nothing away. Only a trap that resets can go
    off on a second crossing.
    """
    scene = _active_trap(context, game, number)
    actor = find_actor(context, character, as_referee=scene.caller_is_referee)
    book, trap = scene.book, scene.state
    has_crossed = _require_crossing(scene, actor, again or scene.public.details.resets)
    chance = exploring.chance(
        context.dice, 0 if has_crossed and not trap.numbers.resets else trap.numbers.fires
    )
    if chance.passed and not trap.numbers.decoy:
        trip(scene, actor, chance, repeats=has_crossed)
        return
    if trap.is_thing:
        scene.change(replace(trap, opened=True))
    wording = book.wording["trap_holds" if trap.known else "trap_nothing"]
    fires = None if trap.public_dice else chance.within
    event = events.TriggerRolled(actor.text, chance.roll, fires, None, wording)
    summary = None if trap.public_dice else events.TriggerSummary(actor.text, wording)
    actor.record(context, event, scene=scene, summary=summary, repeats=has_crossed)


def show_for(
    context: GameContext, typed: str | None, character: str
) -> tuple[PublicScene[PublicTrap], Actor]:
    """Find a trap, and the character whom a private copy of its card is to act for."""
    scene = find_scene.SceneFinder(context, Trap, "name").required(typed)
    scene.require_active()
    return scene.public, find_actor(context, character, as_referee=scene.caller_is_referee)


def _require_crossing(scene: LoadedScene[Trap], actor: Actor, may_repeat: bool) -> bool:
    """Return whether the actor has crossed before. If they have, refuse unless they `may_repeat`."""
    try:
        actor.require_try(scene, events.TriggerRolled.kind, "trigger")
    except tries.AlreadyTried as refusal:
        if may_repeat:
            return True
        again = custom_id("traps:again", scene.row.game, scene.row.number, actor.player.character)
        refusal.buttons.append(Button("Cross it again", again, "danger"))
        raise
    return False


def _searcher(book: Rulebook, actor: Actor, typed: Sheet) -> Sheet:
    """Return the actor's sheet with any answers from a form, asking for any stat that a search needs."""
    task, typed = book.system.tasks["find_trap"], typed.checked(book)
    if task.is_check and task.ability:
        if actor.stat(task.ability, typed.score(task.ability)) is None:
            message = f"A search needs your {task.ability.capitalize()}."
            raise Missing(message, question(Sheet, task.ability), KEEP_BOX)
        return actor.sheet.updated(typed)
    sheet = replace(
        actor.sheet, class_=actor.stat("class_", typed.class_), level=actor.stat("level", typed.level)
    )
    class_ = characters.class_of(book, sheet)
    if sheet.class_ is None or (class_ and class_.thief and sheet.level is None):
        questions = class_and_level_questions(book, sheet, needs_level=sheet.class_ is not None)
        raise Missing("A search needs your class, and a thief's level too.", *questions, KEEP_BOX)
    return sheet


def _active_trap(context: GameContext, game: int, number: int) -> LoadedScene[Trap]:
    scene = find_scene.load_by_number(context, Trap, game, number)
    scene.require_active()
    return scene


def _roll_to_disarm(context: GameContext, pending: PendingDisarm, options: DisarmOptions) -> None:
    book, actor, trap, scene = pending.book, pending.actor, pending.trap, pending.scene
    attempt = traps.disarm(book, context.dice, pending.disarmer, trap.level.number, options.modifier or 0)
    if trap.decoy:
        attempt = replace(attempt, outcome="armed", fumbled=False, cap_decided=False, low_level=None)
    harm = spring(context, actor, trap, scene, options) if attempt.outcome == "triggered" else None

    text = _disarm_text(pending, options)
    wording = book.wording["trap_nothing" if trap.decoy else f"trap_{attempt.outcome}"]
    event = events.DisarmRolled(
        text,
        pending.disarmer,
        attempt,
        None if pending.hidden else trap.level,
        harm,
        wording,
        trap.decoy,
        trap.hits if harm else "one",
        was_set=scene is not None,
        described=trap if scene is None and options.describes_harm else None,
    )
    if scene is None:
        actor.record(context, event, options)
        return
    summary = None
    if attempt.outcome == "removed":
        scene.change(replace(scene.state, status="removed"), active=False)
    elif attempt.outcome == "armed" and pending.hidden:
        known = scene.state.known
        summary = events.DisarmSummary(
            text, book.wording["trap_armed" if known else "trap_nothing"], pending.disarmer, known
        )
    used = replace(
        options, trap_level=None, dungeon_level=None, save_against=None, save_bonus=None, on_save=None
    )
    recorded = actor.record(context, event, used, scene=scene, summary=summary)
    if harm and trap.hits != "one":
        hit_the_party(scene, recorded, harm, actor, options)


def _disarm_text(pending: PendingDisarm, options: DisarmOptions) -> events.DisarmText:
    precaution = options.real_precaution
    actor, harm, trap_was_set = pending.actor, pending.typed_harm, pending.scene is not None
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
