"""The party: the characters in use and their retainers, in marching order."""

from dataclasses import dataclass
from itertools import groupby

from bot.cogs.characters import queries
from bot.cogs.characters.queries import Character
from bot.engine.context import GameContext
from rules.errors import Refusal

MAX_PARTY = 30
_ABREAST = 2

Rank = list[Character]

_CLOSED = "The party is closed. A referee can let you in with `/party open`."
_FULL = f"A party has {MAX_PARTY} at most, retainers included. A referee can make room from `/party show`."


@dataclass(frozen=True, slots=True)
class Party:
    ranks: list[Rank]  # the front rank comes first
    left_out: int  # how many in use do not fit, which can happen in a game with no referee to make room

    @property
    def members(self) -> list[Character]:
        return [member for rank in self.ranks for member in rank]

    def part(self, which: str) -> list[Character]:
        """List the members in the `front` rank, the `back` rank, or `all` ranks."""
        ranks = {"front": self.ranks[:1], "back": self.ranks[-1:], "all": self.ranks}[which]
        return [member for rank in ranks for member in rank]


def party_of(context: GameContext) -> Party:
    """Load the party in marching order.

    Those who have no place yet follow the rest, with the retainers last.
    """
    places, everyone = queries.places(context.tx, context.game.id), _all_in_use(context)
    placed = sorted(
        (each for each in everyone if each.place_key in places), key=lambda each: places[each.place_key]
    )
    placed = placed[:MAX_PARTY]
    others = [each for each in everyone if each.place_key not in places][: MAX_PARTY - len(placed)]
    ranks = [list(rank) for _, rank in groupby(placed, lambda each: places[each.place_key][0])]
    return Party([*ranks, *in_ranks(others)], max(len(everyone) - MAX_PARTY, 0))


def required_party(context: GameContext) -> Party:
    """Load the party, refusing if nobody is in it."""
    if not (party := party_of(context)).ranks:
        raise Refusal(
            "Nobody is in the party yet. Each player joins by making a character with `/character set`."
        )
    return party


def in_ranks[T](characters: list[T]) -> list[list[T]]:
    return [characters[start : start + _ABREAST] for start in range(0, len(characters), _ABREAST)]


def set_marching_order(context: GameContext, ranks: list[Rank]) -> None:
    """Save the marching order.

    In a closed party, a player who is between characters keeps a place behind the rest.
    """
    if not is_party_closed(context):
        queries.clear_places(context.tx, context.game.id)
    keys = [[each.place_key for each in rank] for rank in ranks]
    absent = queries.places(context.tx, context.game.id).keys() - {key for rank in keys for key in rank}
    queries.set_places(context.tx, context.ensure_game(), keys + in_ranks(sorted(absent)))


def is_party_closed(context: GameContext) -> bool:
    return queries.is_closed(context.tx, context.game.id)


def set_party_closed(context: GameContext, closed: bool) -> None:
    if closed:  # give everyone a place, since a closed party admits only those who have one
        set_marching_order(context, party_of(context).ranks)
    queries.set_closed(context.tx, context.game.id, closed)


def leave_party(context: GameContext, character: Character) -> None:
    queries.stop_using(context.tx, context.game.id, character, keeps_place=is_party_closed(context))


def put_in_use(context: GameContext, character: Character) -> str:
    """Put a character in use in this game. Return why the party can't take them, or "" if it did.

    A closed party still lets a member swap one character for another.
    """
    if context.game.started:
        everyone = _all_in_use(context)
        others = [each for each in everyone if each.user != character.user]
        if _is_closed_to_caller(context) and not queries.has_a_place(context.tx, context.game.id, character):
            return _CLOSED
        size = len(others) + 1 + len(retainers_of(context, character))
        if size > max(MAX_PARTY, len(everyone)):
            return _FULL
    queries.use(context.tx, context.ensure_game(), character)
    return ""


def require_room_in_party(context: GameContext) -> None:
    if len(_all_in_use(context)) >= MAX_PARTY:
        raise Refusal(_FULL)


def may_act(context: GameContext, character: int | None) -> bool:
    """Tell whether the caller may act for a character. A closed party limits players to its members."""
    return not _is_closed_to_caller(context) or any(each.id == character for each in _all_in_use(context))


def require_in_party(context: GameContext, character: Character | None) -> None:
    if may_act(context, character.id if character else None):
        return
    if any(each.user == context.caller.user for each in _all_in_use(context)):
        raise Refusal("The party is closed, and that character is not in it. See `/party show`.")
    raise Refusal(_CLOSED)


def retainers_of(context: GameContext, employer: Character) -> list[Character]:
    return [each for each in queries.retainers(context.tx, context.game.id) if each.employer == employer.id]


def _is_closed_to_caller(context: GameContext) -> bool:
    """Tell whether the party is closed and the caller is bound by that, as all but a referee are."""
    return context.game.started and not context.is_referee and is_party_closed(context)


def _all_in_use(context: GameContext) -> list[Character]:
    """List the characters in use and their retainers, even if that is more than a party holds."""
    playing = queries.playing(context.tx, context.game.id)
    employers = {each.id for each in playing}
    return playing + [
        each for each in queries.retainers(context.tx, context.game.id) if each.employer in employers
    ]
