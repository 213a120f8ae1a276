"""The roll for a task, by the system's chances."""

from dataclasses import replace

from bot.cogs.characters import Actor, Sheet
from bot.cogs.exploring.events import TaskRoll
from bot.cogs.exploring.options import ExploreOptions
from bot.engine.context import GameContext
from rules import characters, exploring
from rules.book import Rulebook
from rules.errors import Refusal
from rules.systems import Ability, TaskName


def require_a_chance_to_pick(context: GameContext, actor: Actor, options: ExploreOptions) -> None:
    book, task = context.book, context.book.system.tasks["pick"]
    sheet = _sheet_with_typed_stats(book, replace(actor, typed_over=[]), task.ability, options)
    if not (task.is_check or exploring.skill_at(book, "pick", sheet)):
        raise Refusal(_why_no_chance(book, sheet, options))


def roll_task(context: GameContext, actor: Actor, options: ExploreOptions) -> tuple[TaskRoll, ...]:
    book, task = context.book, _task(context.book, options)
    sheet = _sheet_with_typed_stats(book, actor, book.system.tasks[task].ability, options)
    if options.action == "search":
        results = exploring.search(book, context.dice, sheet)
    else:
        results = {task: result} if (result := exploring.attempt(book, context.dice, task, sheet)) else {}
    if not results:
        raise Refusal(_why_no_chance(book, sheet, options))
    rolls = []
    for name, each in results.items():
        ability = book.system.tasks[name].ability
        rolls.append(
            TaskRoll(name, each, ability or "", assumed=bool(ability and sheet.score(ability) is None))
        )
    return tuple(rolls)


def _task(book: Rulebook, options: ExploreOptions) -> TaskName:
    if options.locked and options.action not in ("force", "pick"):
        raise Refusal("`locked` is for forcing a door.")
    if options.locked and options.action == "force" and "force_locked" in book.system.tasks:
        return "force_locked"
    return "find_door" if options.action == "search" else options.action


def _sheet_with_typed_stats(
    book: Rulebook, actor: Actor, ability: Ability | None, options: ExploreOptions
) -> Sheet:
    sheet = actor.sheet
    if options.score and not ability:
        raise Refusal(f"In {book.system.name}, that does not depend on an ability, so leave out `score`.")
    if options.score and ability:
        sheet = sheet.updated(Sheet.read({ability: actor.stat(ability, options.score)}))
    if options.thief_level not in (None, characters.thief_level(book, sheet)):
        ancestry = characters.ancestry_of(book, sheet)
        class_, level = actor.stat("class_", "thief"), actor.stat("level", options.thief_level)
        sheet = replace(sheet, class_=class_, level=level, ancestry=ancestry)
    return sheet


def _why_no_chance(book: Rulebook, sheet: Sheet, options: ExploreOptions) -> str:
    if options.action != "pick":
        return f"In {book.system.name}, that character has no chance at that."
    class_ = characters.class_of(book, sheet)
    if sheet.class_ is None or (class_ and class_.thief and sheet.level is None):
        return "Picking a lock takes a thief, and their level: `/explore action:pick thief_level:3`."
    if class_ and class_.thief:
        return f"That class has a thief's skills from level {class_.levels_lower + 1}."
    return "Only a thief can pick a lock. Anyone can press Force, or use `/explore action:force locked:True`."
