"""Checking a creature's morale or a retainer's loyalty, from a panel or with `/morale`."""

from dataclasses import replace

from bot.cogs.characters import Character, find_actor
from bot.cogs.encounters.events import LoyaltyChecked, MoraleChecked, MoraleSummary, ScoreChecked
from bot.cogs.encounters.options import MoraleOptions, ReactionOptions
from bot.cogs.encounters.scene import Encounter
from bot.engine.context import GameContext
from bot.engine.events import NamedText
from bot.engine.find_scene import SceneFinder
from bot.engine.forms import Missing, question
from bot.engine.loaded_scene import LoadedScene
from bot.engine.questions import Answer
from rules import morale
from rules.book import Rulebook, row_for
from rules.dice import Dice
from rules.errors import Refusal, quoted
from rules.morale import Morale


def check(scene: LoadedScene[Encounter], typed: int | None, modifier: int = 0) -> None:
    """Check an encounter's morale.

    A typed score is kept for next time. If it changes the morale score, earlier passes no longer count. In a
    system that goes by Wisdom, they still do.
    """
    scene.require_active()
    book, dice, state = scene.book, scene.context.dice, scene.state
    if book.system.morale_by_wisdom and typed is None:
        result = morale.morale_by_wisdom(book, dice, state.wisdom, state.passes, modifier)
    elif book.system.morale_by_wisdom and typed:
        result = _roll_against_score(book, dice, typed, state.passes, modifier)
        state = replace(state, wisdom=result.wisdom or 0)
    elif score := typed or state.morale:
        state = replace(state, morale=score, passes=state.passes if score == state.morale else 0)
        result = _roll_against_score(book, dice, score, state.passes, modifier)
    else:
        raise Missing(
            f"It has no morale score yet. Give one: `/morale encounter:#{scene.row.number} score:7`.",
            question(ReactionOptions, "morale"),
        )
    scene.change(replace(state, passes=state.passes + 1) if result.result == "holds" else state)
    event = MoraleChecked(scene.context.by_caller, result, book.wording[f"morale_{result.result}"])
    scene.announce(event, MoraleSummary(event.user_text) if state.secret else None)


def _roll_against_score(book: Rulebook, dice: Dice, score: int, passes: int, modifier: int) -> Morale:
    """Roll morale against a score. In a system where morale is a Wisdom check, that is a Wisdom score."""
    if book.system.morale_by_wisdom:
        return morale.morale_by_wisdom(
            book, dice, row_for(book.system.ability_bonus, score), passes, modifier
        )
    if score > 12:
        raise Refusal(f"In {book.system.name}, a morale `score` is from 2 to 12.")
    return morale.morale(book, dice, score, passes, modifier)


def check_typed(context: GameContext, options: MoraleOptions) -> None:
    """Check the morale or the loyalty that `/morale` asks for.

    A `score` alone is for creatures that have no card. With no options, it checks the encounter here.
    """
    if options.retainer:
        _check_loyalty(context, options.retainer, options)
    elif options.encounter or options.score is None:
        _check_encounter(context, options.encounter, options.score, options.modifier or 0)
    else:
        _check_score(context, options.score, options)


def check_loyalties(context: GameContext, retainers: list[Character]) -> None:
    """Check the loyalty of several retainers, and post the results on one card."""
    first, *others = retainers
    recorded = context.record(_roll_loyalty(context, first, 0), subject=first.user)
    for each in others:
        context.record_follower(recorded, _roll_loyalty(context, each, 0), each.user)


def _check_score(context: GameContext, score: int, options: MoraleOptions) -> None:
    context.require_referee_if_started("check a creature's morale")
    if not options.another:
        _ask_if_secret_one_is_meant(context, Answer("Something else, in the open", "another", "yes"))
    book = context.book
    result = _roll_against_score(book, context.dice, score, 0, options.modifier or 0)
    event = ScoreChecked(context.by_caller, result, book.wording[f"morale_{result.result}"])
    context.record(event, options=options)


def _check_encounter(context: GameContext, named: str | None, score: int | None, modifier: int) -> None:
    scene = SceneFinder(context, Encounter, "encounter").required(named)
    scene.require_active()
    scene.require_referee("check its morale")
    check(scene, score, modifier)


def _ask_if_secret_one_is_meant(context: GameContext, otherwise: Answer) -> None:
    """Ask whether a typed score is meant for a secret encounter here, if there is one.

    A score with no encounter is checked in the open, which would give a secret creature's morale away.
    """
    finder = SceneFinder(context, Encounter, "encounter", otherwise)
    if secret := [each for each in finder.active_here() if each.state.secret and each.caller_is_referee]:
        raise finder.which("There is a secret encounter here.", secret)


def _check_loyalty(context: GameContext, named: str, options: MoraleOptions) -> None:
    if options.encounter or options.score:
        raise Refusal("A retainer checks their own loyalty, so leave out `score` and `encounter`.")
    if options.modifier is not None:
        context.require_referee_if_started("give a `modifier`")
    actor = find_actor(context, named, as_referee=context.is_referee, option="retainer")
    if not (actor.character and actor.character.loyalty):
        raise Refusal(f"{quoted(actor.name)} is no retainer. `/hire` takes one on.")
    context.record(
        _roll_loyalty(context, actor.character, options.modifier or 0), options=options, subject=actor.user
    )


def _roll_loyalty(context: GameContext, retainer: Character, modifier: int) -> LoyaltyChecked:
    assert retainer.loyalty
    result = morale.loyalty(context.book, context.dice, retainer.loyalty, modifier)
    text = NamedText(who=context.caller.name, name=retainer.name)
    return LoyaltyChecked(text, result, context.book.wording[f"loyalty_{result.result}"])
