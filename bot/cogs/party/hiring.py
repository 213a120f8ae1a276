"""Making an offer of work, improving it, and clearing ill will."""

from dataclasses import replace

from bot.cogs.characters import (
    Actor,
    Character,
    Sheet,
    actor_for,
    add_retainer,
    find_actor,
    require_free_name,
    require_in_party,
    require_room_in_party,
    retainers_of,
)
from bot.cogs.party import queries
from bot.cogs.party.events import HireText, IllWillCleared, OfferMade
from bot.cogs.party.options import BetterOffer, HireOptions
from bot.engine.cards.text import plural
from bot.engine.context import GameContext
from bot.engine.events import NamedText
from bot.engine.forms import Missing, question
from bot.engine.names import same_name
from bot.store.entries import Entry
from bot.store.showings import Place
from rules import characters, hiring
from rules.book import Rulebook
from rules.errors import Refusal, quoted


def hire(context: GameContext, options: HireOptions) -> None:
    if options.modifier is not None or options.agreed:
        context.require_referee_if_started("give a `modifier`, or say that it is `agreed`")
    actor = find_actor(context, options.character, as_referee=context.is_referee)
    _make_offer(context, actor, options, None)


def improve(context: GameContext, game: int, number: int, better: BetterOffer) -> None:
    """Roll once more on a better offer, keeping the referee's modifier unless they give another."""
    entry = context.entry(game, number)
    if (employer := queries.employer_of_open_offer(context.tx, game, number)) is None:
        raise Refusal("That offer is no longer open. Make a new one with `/hire`.")
    if not (context.is_referee or employer.user == context.caller.user):
        raise Refusal(f"Only {quoted(employer.name)}'s player, or the referee, can improve that offer.")
    last = context.loader().event(entry)
    assert isinstance(last, OfferMade)
    if not last.user_text.name:
        raise Refusal("That offer has been erased. Make a new one with `/hire`.")
    if better.modifier is not None:
        context.require_referee_if_started("give a `modifier`")
    if better.offer is None:
        modifier = [question(BetterOffer, "modifier", required=False)] if context.is_referee else []
        raise Missing("Say what you offer now.", question(BetterOffer, "offer"), *modifier)
    options = HireOptions(
        name=last.user_text.name,
        class_=last.user_text.class_ or None,
        ancestry=last.user_text.ancestry or None,
        level=last.level,
        offer=better.offer,
        modifier=last.modifier if better.modifier is None else better.modifier,
    )
    _make_offer(context, actor_for(employer), options, entry)


def clear_ill_will(context: GameContext, game: int, number: int) -> None:
    context.require_game(game)
    context.require_referee_if_started("clear ill will")
    if (employer := queries.employer_with_ill_will(context.tx, game, number)) is None:
        raise Refusal("That ill will has been cleared, or there has been more since. See `/party show`.")
    queries.clear_ill_will(context.tx, game, employer)
    text = NamedText(who=context.caller.name, name=employer.name)
    place = None if context.has_players(context.caller.place) else _place_of(context.entry(game, number))
    context.record(IllWillCleared(text, number), subject=employer.user, place=place)


def _make_offer(context: GameContext, actor: Actor, options: HireOptions, improving: Entry | None) -> None:
    book, stats = context.book, _retainer_sheet(context.book, options)
    employer, charisma = _require_able_to_hire(context, actor, options.name)
    place = _place_of(improving) if improving else context.place_for_players(options.where)
    text = HireText(
        who=actor.name,
        name=options.name,
        class_=stats.class_ or "",
        ancestry=stats.ancestry or "",
        offer=options.offer or "",
    )
    if options.agreed:
        event = OfferMade(text, stats.level, None, None, None, hiring.usual_loyalty(book, charisma))
    else:
        ill_will = employer.id in queries.ill_will_entries(context.tx, context.game.id)
        rolled = hiring.hire(book, context.dice, charisma, options.modifier or 0, ill_will=ill_will)
        event = OfferMade(
            text, stats.level, options.modifier, rolled.roll, rolled.answer, rolled.loyalty, bool(improving)
        )
    recorded = actor.record(context, event, replace(options, class_=None, ancestry=None), place=place)
    game, number = recorded.entry.game, recorded.entry.number
    _close_offers(context, employer, None if event.outcome == hiring.ILL_WILL else options.name)
    if event.loyalty:
        add_retainer(context, employer, options.name, stats, event.loyalty)
    elif event.outcome == hiring.UNDECIDED and not improving:
        queries.open_offer(context.tx, game, number, employer)
    elif event.outcome == hiring.ILL_WILL:
        queries.add_ill_will(context.tx, game, employer, number)


def _place_of(entry: Entry) -> Place:
    return Place(entry.channel, entry.channel)


def _close_offers(context: GameContext, employer: Character, to: str | None) -> None:
    """Close the employer's open offers to the person named, or all of them if `to` is None."""
    for entry in queries.open_offers_by(context.tx, context.game.id, employer):
        offer = context.loader().event(entry)
        if to is None or (isinstance(offer, OfferMade) and same_name(offer.user_text.name, to)):
            queries.close_offer(context.tx, entry.game, entry.number)


def _retainer_sheet(book: Rulebook, options: HireOptions) -> Sheet:
    """Build the retainer's sheet from the options.

    With no class given, use the game's first class that has levels if a level was given, and otherwise its
    first that has none, such as normal human.
    """
    if options.class_:
        name = characters.checked_class(book, options.class_)
    else:
        fitting = (name for name, each in book.classes.items() if each.has_levels == bool(options.level))
        name = next(fitting, next(iter(book.classes)))
    level = options.level or (1 if book.classes[name].has_levels else None)
    return Sheet(class_=name, ancestry=options.ancestry, level=level).checked(book)


def _require_able_to_hire(context: GameContext, actor: Actor, name: str) -> tuple[Character, int]:
    """Refuse unless the actor can take on this retainer, and return the employer and their Charisma.

    Call it before rolling, so that no refusal comes after the dice.
    """
    employer, charisma = actor.character, actor.sheet.charisma
    require_in_party(context, employer)
    if employer is None and context.is_referee:
        raise Refusal("Say who is hiring, with `character`.")
    if employer and employer.is_retainer:
        raise Refusal("A retainer can't hire retainers of their own.")
    if employer is None or charisma is None:
        raise Refusal(
            "Hiring takes the Charisma on a sheet. Its player can give it: `/character set charisma:12`."
        )
    require_free_name(context, employer.user, name)
    if len(retainers_of(context, employer)) >= (most := hiring.most_retainers(context.book, charisma)):
        raise Refusal(
            f"Charisma {charisma} allows {plural(most, 'retainer')} at most. "
            "Dismiss one with `/character delete`."
        )
    actor.join_party(context)
    require_room_in_party(context)
    return employer, charisma
