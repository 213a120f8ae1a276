"""Calling for a save or a check from several characters, and rolling their answers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, get_args

from bot.cogs.characters import (
    KEEP_BOX,
    MAX_PARTY,
    Actor,
    Character,
    Sheet,
    actor_for,
    find_actor,
    how_to_save,
    keep_answers,
    party_of,
    read_ranks,
    require_in_party,
    required_party,
    retainers_of,
)
from bot.cogs.checks import needs, queries
from bot.cogs.checks.actions import roll_check, roll_save
from bot.cogs.checks.events import CallText, CheckRolled, RollCalled, SaveRolled
from bot.cogs.checks.options import PARTS, CallOptions, CheckOptions, SaveOptions
from bot.cogs.checks.queries import Called
from bot.cogs.traps import settled
from bot.engine.cards.card import Button, custom_id
from bot.engine.context import WRONG_GAME, GameContext
from bot.engine.features import Awaiting
from bot.engine.forms import Question
from bot.engine.names import name_key
from bot.engine.questions import Ambiguous, Answer
from bot.engine.views import EntryView, Recorded
from bot.store.entries import Entry
from rules import saves
from rules.errors import Refusal, either, quoted
from rules.harm import read_harm
from rules.spoilers import spoilers_in
from rules.systems import Ability

_ENTRIES_SEARCHED = 500  # how far back `/catchup` looks for open calls
_MAX_CALLS_LISTED = 3
_PART_SYNONYMS = {"everyone": "all", "everybody": "all", "party": "all", "rear": "back"}


class Waiting(NamedTuple):
    """A character who has not yet rolled for a call."""

    name: str
    needs: str  # what their sheet lacks for the roll, if anything


@dataclass(frozen=True, slots=True)
class CallView:
    entry: EntryView
    # Each character's roll, or that they have yet to make it, in marching order.
    lines: list[EntryView | Waiting]
    version: int
    unposted: tuple[int, ...]  # the interactions whose rolls are not yet marked as posted


class NeedsForm(NamedTuple):
    """A character who can roll once a form has been filled in."""

    character: Character
    questions: tuple[Question, ...]


class FormAnswers(NamedTuple):
    """What was typed in the form for a `NeedsForm` character. If there was no form, `character` is None."""

    character: int | None
    typed: Sheet
    keep: bool


def call(context: GameContext, options: CallOptions) -> CallView:
    context.require_referee_if_started("call for a roll")
    if spoilers := spoilers_in(options.damage, options.effect):
        raise Refusal(f"A call is public, so it can't hide {quoted(spoilers[0])}. Leave the spoiler out.")
    harm = settled(
        read_harm(
            options.damage,
            options.effect,
            options.save,
            options.save_bonus,
            options.on_save,
            is_called_for=True,
        )
    )
    if harm.column and options.check:
        raise Refusal(f"That calls for both a check and a save against {harm.column}. Give one at a time.")
    part, members = _read_who(context, options.who or "all")
    if not (harm.column or options.check):
        answers = [Answer(f"Save: {column}", "save", column) for column in saves.COLUMNS]
        answers += [Answer(ability.capitalize(), "check", ability) for ability in get_args(Ability)]
        raise Ambiguous("Which roll?", "Pick a save, or an ability to check.", answers)
    place = context.place_for_players(options.where)
    text = CallText(who=context.caller.name, damage=options.damage or "", harm=harm.label, effect=harm.effect)
    event = RollCalled(
        text,
        harm.column,
        options.check,
        part,
        options.modifier,
        options.target,
        context.dice.roll(harm.damage) if harm.damage and harm.damage.high else None,
        on_save=harm.on_save,
        save_bonus=harm.bonus,
    )
    logged = context.record(event, options=options, place=place).entry
    queries.add(context.tx, logged.game, logged.number, members)
    return _view(context, logged)


def roll_mine(context: GameContext, game: int, number: int, answers: FormAnswers) -> CallView | NeedsForm:
    """Answer a call for the caller's character and their retainers."""
    entry, event = _load_call(context, game, number)
    everyone = queries.everyone(context.tx, game, number)
    mine = [each for each in everyone if each.user == context.caller.user] or _join(
        context, entry, event, everyone
    )
    if not _yet_to_roll(mine):
        numbers = either((f"#{each.entry.number}" for each in mine if each.entry), "and")
        raise Refusal(f"You have rolled for this already, as {numbers}.")
    return _roll_or_ask(context, entry, event, _yet_to_roll(mine), answers)


def roll_the_rest(context: GameContext, game: int, number: int, answers: FormAnswers) -> CallView | NeedsForm:
    entry, event = _load_call(context, game, number)
    if context.game.started:
        context.require_referee("roll for everybody")
    elif entry.user != context.caller.user:
        raise Refusal("Only whoever called for this can roll for everybody.")
    waiting = _yet_to_roll(queries.everyone(context.tx, game, number))
    return _roll_or_ask(context, entry, event, waiting, answers)


def show(context: GameContext, game: int, number: int) -> CallView:
    """Load a call so that its card can be posted again, in the channel where it was made."""
    entry, _ = _load_call(context, game, number)
    view = context.loader().public(entry)
    view.elsewhere = None if entry.channel == context.caller.channel else entry.channel
    return _view(context, view)


def open_calls(context: GameContext) -> Iterator[Awaiting]:
    """List, for `/catchup`, the latest calls that still wait for a roll.

    A referee is told of any call, and a player only of those in this channel that wait for them.
    """
    game, caller = context.game.id, context.caller
    waiting = queries.waiting(context.tx, game, context.last_number - _ENTRIES_SEARCHED)
    theirs = (
        each
        for each in waiting
        if context.is_referee or (each.user, each.channel) == (caller.user, caller.channel)
    )
    for number in list(dict.fromkeys(each.call for each in theirs))[:_MAX_CALLS_LISTED]:
        title = context.loader().public(context.entry(game, number)).draw().title
        yield Awaiting(
            f"`#{number}` {title}",
            Button(f"Post call #{number} again", custom_id("calls:show", game, number)),
        )


def _yet_to_roll(called: list[Called]) -> dict[int, Character]:
    """Return the characters who have yet to roll, by their place in the call."""
    return {each.place: each.character for each in called if each.character and not each.entry}


def _roll_or_ask(
    context: GameContext, entry: Entry, call: RollCalled, waiting: dict[int, Character], answers: FormAnswers
) -> CallView | NeedsForm:
    """Roll for everybody whose sheet allows it. If nobody's does, return the questions for one of them."""
    actors = {
        place: _with_answers(context, actor_for(each), answers)
        if each.id == answers.character
        else actor_for(each)
        for place, each in waiting.items()
    }
    if _roll_for_those_ready(context, entry.number, call, actors) or not actors:
        return _view(context, context.loader().public(entry))
    for place, actor in actors.items():
        if questions := needs.questions(context.book, call, actor.sheet):
            may_keep = actor.user == context.caller.user or waiting[place].is_retainer
            return NeedsForm(waiting[place], (*questions, *([KEEP_BOX] if may_keep else [])))
    raise Refusal(how_to_save(context.book, next(iter(actors.values())), call.save or "death"))


def _read_who(context: GameContext, typed: str) -> tuple[str, list[Character]]:
    """Read the option `who`. Return the part of the party that it names, if any, and the characters."""
    whole = required_party(context)
    word = name_key(typed).removeprefix("the ").removesuffix(" rank")
    if (part := _PART_SYNONYMS.get(word, word)) in PARTS:
        return part, whole.part(part)
    named = [member for rank in read_ranks(whole.members, typed) for member in rank]
    return "", [member for member in whole.members if member in named]


def _load_call(context: GameContext, game: int, number: int) -> tuple[Entry, RollCalled]:
    entry = context.entry(game, number)
    if entry.sealed or not isinstance(event := context.loader().event(entry), RollCalled):
        raise Refusal(WRONG_GAME)
    return entry, event


def _join(context: GameContext, entry: Entry, event: RollCalled, everyone: list[Called]) -> list[Called]:
    """Add a latecomer's character and retainers to a call for everybody. Refuse for any other call."""
    actor = None
    if event.part == "all" and len(everyone) < MAX_PARTY:
        actor = find_actor(context, None, as_referee=False, needs_sheet=False)
        require_in_party(context, actor.character)
        actor.join_party(context)
    if not (actor and actor.character and actor.character in party_of(context).members):
        hint = " Put one in use with `/character set` or `/character use`." if actor else ""
        raise Refusal(
            f"This call is for no character of yours.{' Try Roll the rest.' if context.is_referee else hint}"
        )
    first, joining = everyone[-1].place + 1, [actor.character, *retainers_of(context, actor.character)]
    queries.add(context.tx, entry.game, entry.number, joining, first)
    return [Called(place, each, None) for place, each in enumerate(joining, first)]


def _with_answers(context: GameContext, actor: Actor, answers: FormAnswers) -> Actor:
    """Fill the gaps in an actor's sheet from a form, overwriting nothing."""
    gaps = answers.typed.without(actor.sheet).checked(context.book)
    actor = keep_answers(context, actor, gaps) if answers.keep else actor
    return replace(actor, sheet=actor.sheet.updated(gaps))


def _roll_for_those_ready(
    context: GameContext, number: int, call: RollCalled, actors: dict[int, Actor]
) -> bool:
    """Roll and log for each actor whose sheet has what the call needs. Return whether anybody rolled."""
    first: Recorded | None = None
    for place, actor in actors.items():
        if needs.lacking(context.book, call, actor.sheet):
            continue
        event = _roll_one(context, call, actor)
        taken = (
            None
            if call.total is None
            else saves.after_save(
                context.book, call.total, made=event.outcome != "failed", on_save=call.on_save
            )
        )
        event = replace(event, call=number, damage=call.total, taken=taken)
        if first is None:
            first = context.record(event, subject=actor.user)
        else:
            context.record_follower(first, event, actor.user)
        queries.note_roll(context.tx, context.game.id, number, place, context.last_number)
    return first is not None


def _roll_one(context: GameContext, call: RollCalled, actor: Actor) -> CheckRolled | SaveRolled:
    if call.check:
        options = CheckOptions(ability=call.check, modifier=call.whole_modifier, target=call.target)
        return roll_check(context, actor, options)
    event = roll_save(
        context,
        actor,
        SaveOptions(against=call.save, modifier=call.whole_modifier, target=call.target),
    )
    # The referee gave the target, so the player has typed over nothing.
    return replace(event, user_text=replace(event.user_text, typed_over=()))


def _view(context: GameContext, call: EntryView) -> CallView:
    event = call.event
    assert isinstance(event, RollCalled)
    loader, book = context.loader(), context.book
    lines: list[EntryView | Waiting] = []
    everyone = queries.everyone(context.tx, call.game, call.number)
    for _, character, entry in everyone:
        if entry:
            lines.append(loader.public(entry))
        elif character:
            lines.append(Waiting(character.name, needs.lacking(book, event, character.sheet)))
    unposted = {entry.interaction for _, _, entry in everyone if entry and not entry.posted}
    return CallView(call, lines, context.last_number, tuple(unposted))
