"""Befriending, provoking and making offers, and the referee's ruling on an offer that waits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.cogs.characters import KEEP_BOX, Actor, Sheet, find_actor, keep_answers
from bot.cogs.encounters import events, queries
from bot.cogs.encounters.events import InfluenceRolled, InfluenceText
from bot.cogs.encounters.options import InfluenceOddsOptions, InfluenceOptions
from bot.cogs.encounters.scene import Encounter, Offered
from bot.engine import find_scene
from bot.engine.cards.card import Button
from bot.engine.cards.entries import entry_line, referee_button
from bot.engine.cards.text import clip, signed
from bot.engine.context import GameContext
from bot.engine.features import Awaiting
from bot.engine.forms import Missing, Question, question
from bot.engine.loaded_scene import LoadedScene
from bot.engine.views import EntryView, Secret
from rules import checks, parley
from rules.book import Rulebook
from rules.checks import Check
from rules.errors import Refusal
from rules.influence import Aim
from rules.parley import Offer, Verdict

_MAX_OFFERS_LISTED = 8


class RuledOffer(NamedTuple):
    shown: EntryView | Secret  # the offer's entry as it now stands or, in a secret encounter, the ruling
    version: int


def charisma_of(actor: Actor, options: InfluenceOddsOptions) -> int:
    if (charisma := actor.stat("charisma", options.charisma)) is None:
        raise Missing(
            f"I need a Charisma: `/influence aim:{options.aim} charisma:12`. "
            "Or save it once with `/character set charisma:12`.",
            question(InfluenceOptions, "charisma"),
            question(InfluenceOptions, "says", required=False),
            KEEP_BOX,
        )
    return charisma


def influence(context: GameContext, options: InfluenceOptions) -> None:
    _influence(find_scene.SceneFinder(context, Encounter, "encounter").required(options.encounter), options)


def influence_pressed(
    context: GameContext,
    game: int,
    number: int,
    options: InfluenceOptions,
    keep: bool,
    *,
    offering: bool = False,
) -> None:
    _influence(find_scene.load_by_number(context, Encounter, game, number), options, keep, offering)


def rule_on_offer(context: GameContext, game: int, number: int, entry: int, verdict: Verdict) -> RuledOffer:
    """Give the referee's verdict on a waiting offer, and roll whatever that calls for.

    In a secret encounter nothing is posted, since the players never saw the offer wait.
    """
    scene = find_scene.load_by_number(context, Encounter, game, number)
    scene.require_referee("rule on an offer")
    scene.require_active()
    if (offered := next((each for each in scene.state.waiting if each.entry == entry), None)) is None:
        raise Refusal(f"The offer in #{entry} has been ruled on already.")
    made = scene.entry(entry)
    tried = offered.check
    if tried is None and verdict not in ("accepted", "refused"):
        tried = checks.check(scene.book, context.dice, offered.charisma, offered.modifier)
    offers = tuple(replace(each, verdict=verdict) if each is offered else each for each in scene.state.offers)
    scene.change(replace(scene.state, offers=offers))
    queries.stop_waiting(context.tx, game, entry)
    text = InfluenceText(who=context.loader().event(made).user_text.who)
    event = _respond(scene, text, "befriend", tried, offered.offer, verdict, entry)
    player = made.subject or made.user
    if not scene.state.secret:
        scene.announce(replace(event, is_a_ruling=True), subject=player)
        scene.redraw(entry)
        return RuledOffer(context.loader().public(made), context.last_number)
    by_referee = events.RuledOfferText(who=context.caller.name, speaker=text.who)
    secret = replace(events.OfferRuledInSecret(**vars(event)), user_text=by_referee)
    ruled = scene.record_quietly(secret, events.SecretRuling(context.by_caller), player)
    return RuledOffer(ruled.secret or ruled.entry, context.last_number)


def waiting_offers(context: GameContext) -> Iterator[Awaiting]:
    """List, for `/catchup`, the offers that wait for the caller's ruling."""
    for number, scene_number in queries.waiting(context.tx, context.game.id, _MAX_OFFERS_LISTED):
        scene = find_scene.load_any(context, context.game.id, scene_number)
        if scene.caller_is_referee:
            offer = context.loader().for_reader(scene.entry(number), context.reader)
            name, line = clip(scene.public.name, 30), clip(entry_line(offer, 0), 190)
            yield Awaiting(line, Button(f"Rule on {name}", referee_button(scene.public).id, "primary"))


def _influence(
    scene: LoadedScene[Encounter], options: InfluenceOptions, keep: bool = False, offering: bool = False
) -> None:
    context, book = scene.context, scene.book
    actor = _actor_who_may_try(scene, options, keep, offering)
    charisma, modifier = charisma_of(actor, options), options.modifier or 0
    offer, secret = options.offer, scene.state.secret
    text = InfluenceText(who=actor.name, typed_over=tuple(actor.typed_over), says=options.says or "")
    is_repeat = any(each.offer == offer for each in scene.state.offers)
    verdict = parley.verdict_on(scene.state.terms, offer, offered_before=is_repeat) if offer else None
    waits = offer is not None and verdict is None
    tried = checks.check(book, context.dice, charisma, modifier) if secret or not waits else None
    if offer and not is_repeat:
        offered = Offered(offer, context.next_number, verdict, charisma, modifier, tried if waits else None)
        scene.change(replace(scene.state, offers=(*scene.state.offers, offered)))
    event: events.OfferWaits | InfluenceRolled
    if offer and waits:
        queries.start_waiting(context.tx, scene.row.game, context.next_number, scene.row.number)
        scene.change(replace(scene.state, undo=(context.next_number, scene.state.mood)))
        event = events.OfferWaits(text, offer, tried, book.house.offer_bonus)
    else:
        event = _respond(scene, text, options.aim, tried, offer, verdict, context.next_number)
    summary = None
    if secret and tried:
        summary = events.InfluenceSummary(text, book.wording["influence_unknown"], options.aim, tried, offer)
    actor.record(context, event, options, scene=scene, summary=summary)


def _actor_who_may_try(
    scene: LoadedScene[Encounter], options: InfluenceOptions, keep: bool, offering: bool
) -> Actor:
    """Find the character who is trying, and refuse if they may not.

    If Offer has just been pressed, ask in one form for all that the offer needs.
    """
    scene.require_active()
    if options.modifier is not None:
        scene.require_referee("give a `modifier`")
    if options.offer and options.aim != "befriend":
        raise Refusal("An `offer` is a way to befriend. Use `aim:befriend`, or leave the offer out.")
    actor = find_actor(scene.context, options.character, as_referee=scene.caller_is_referee)
    if keep:
        actor = keep_answers(scene.context, actor, Sheet(charisma=options.charisma))
    actor.require_try(scene, InfluenceRolled.kind, "encounters:offer" if offering else options.aim)
    if offering and options.offer is None:
        lacking: list[Question] = (
            [] if actor.sheet.charisma else [question(InfluenceOptions, "charisma"), KEEP_BOX]
        )
        kind = question(InfluenceOptions, "offer")._replace(hint=_offered_so_far(scene))
        raise Missing(
            "Say what is offered.", kind, question(InfluenceOptions, "says", required=False), *lacking
        )
    return actor


def _offered_so_far(scene: LoadedScene[Encounter]) -> str:
    """Write the form's hint, listing earlier offers. The players saw those, even in a secret encounter."""
    kinds = ", ".join(each.offer for each in scene.state.offers)
    return f"Each kind counts once. Offered so far: {kinds}" if kinds else "It uses your try."


def _respond(
    scene: LoadedScene[Encounter],
    text: InfluenceText,
    aim: Aim,
    tried: Check | None,
    offer: Offer | None,
    verdict: Verdict | None,
    entry: int,
) -> InfluenceRolled:
    """Roll the creature's save, move its mood, and return the event to log.

    `entry` is the number of the entry that used the try.
    """
    book, before = scene.book, scene.state
    rolled = parley.respond(
        book, scene.context.dice, aim, tried, before.save, before.save_bonus, before.terms, verdict
    )
    after = before.shifted(book, rolled.steps, before.terms.best)
    save_shown = rolled.save is not None and not before.secret
    scene.change(
        replace(after, private_save=before.private_save and not save_shown, undo=(entry, before.mood))
    )
    return InfluenceRolled(
        text,
        aim,
        rolled,
        before.mood_in(book),
        after.mood_in(book),
        book.wording[f"influence_{rolled.result}"],
        offer,
        verdict,
        "" if rolled.result == "mindless" else _verdict_words(book, offer, verdict),
        at_best=after.mood != before.shifted(book, rolled.steps).mood,
    )


def _verdict_words(book: Rulebook, offer: Offer | None, verdict: Verdict | None) -> str:
    """Say what the creature thought of an offer, and how that changed its save."""
    if verdict in (None, "accepted", "refused"):
        return ""
    why, bonus = (
        book.wording[f"offer_wanted_{offer}" if verdict == "wanted" else f"offer_{verdict}"],
        parley.offer_bonus(book.house, verdict),
    )
    return f"{why.rstrip('.')}: {f'{signed(bonus)} to their save' if bonus else 'their save is unchanged'}"
