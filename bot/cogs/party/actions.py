"""Showing, ordering, closing and leaving the party."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.cogs.characters import (
    in_ranks,
    is_party_closed,
    lacks,
    leave_party,
    party_of,
    read_ranks,
    required_party,
    set_marching_order,
    set_party_closed,
)
from bot.cogs.party.events import PartyChanged
from bot.cogs.party.queries import ill_will_entries
from bot.engine.context import GameContext
from bot.engine.events import NamedText
from bot.engine.views import Recorded
from rules.errors import Refusal


class Member(NamedTuple):
    id: int
    name: str
    calling: str
    employer: str  # empty unless they are a retainer
    loyalty: int | None
    fits: bool  # whether their sheet has all that the system needs
    ill_will: int | None  # the entry of the offer that earned them ill will, if they have any
    may_take_out: bool  # whether the caller may take them out of the party


@dataclass(frozen=True, slots=True)
class PartyView:
    game: int
    ranks: list[list[Member]]
    closed: bool
    left_out: int
    may_rule: bool  # whether the caller is a referee, or the game has not been started


def show(context: GameContext) -> PartyView:
    party, book = party_of(context), context.book
    ill_will = ill_will_entries(context.tx, context.game.id)
    names = {each.id: each.name for each in party.members}
    ranks = [
        [
            Member(
                each.id,
                each.name,
                each.sheet.calling,
                names.get(each.employer, "Somebody") if each.employer else "",
                each.loyalty,
                not lacks(book, each.sheet),
                ill_will.get(each.id),
                not each.is_retainer and (context.is_referee or each.user == context.caller.user),
            )
            for each in rank
        ]
        for rank in party.ranks
    ]
    may_rule = context.is_referee or not context.game.started
    return PartyView(context.game.id, ranks, is_party_closed(context), party.left_out, may_rule)


def order(context: GameContext, names: str) -> tuple[Recorded, PartyView]:
    """Set the marching order. Those who are not named follow, in the order that they had."""
    members = required_party(context).members
    if not (context.is_referee or any(each.user == context.caller.user for each in members)):
        raise Refusal("Only the referee, or a player with a character in the party, can set its order.")
    ranks = read_ranks(members, names)
    rest = [each for each in members if not any(each in rank for rank in ranks)]
    is_one_list = len(ranks) == 1 and not names.rstrip().endswith(";")
    set_marching_order(context, in_ranks(ranks[0] + rest) if is_one_list else ranks + in_ranks(rest))
    return context.record(PartyChanged(NamedText(who=context.caller.name), "order")), show(context)


def set_closed(context: GameContext, closed: bool) -> tuple[Recorded, PartyView]:
    context.require_referee(f"{'close' if closed else 'open'} the party")
    if is_party_closed(context) == closed:
        raise Refusal(f"The party is {'closed' if closed else 'open'} already.")
    if closed:
        required_party(context)
    set_party_closed(context, closed)
    event = PartyChanged(NamedText(who=context.caller.name), "close" if closed else "open")
    return context.record(event), show(context)


def take_out(context: GameContext, game: int, id_: int) -> PartyView:
    """Take a character and their retainers out of the party, changing no sheet."""
    context.require_game(game)
    member = next((each for each in party_of(context).members if each.id == id_), None)
    if member is None or member.is_retainer:
        raise Refusal("That character is no longer in the party.")
    if member.user != context.caller.user:
        context.require_referee("take somebody else out of the party")
    leave_party(context, member)
    event = PartyChanged(NamedText(who=context.caller.name, name=member.name), "leave")
    context.record(event, subject=member.user)
    return show(context)
