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
    ranks: list[Rank]  # from the front
    left_out: int  # a game with no referee to make room may have more in use than a party holds

    @property
    def members(self) -> list[Character]:
        return [member for rank in self.ranks for member in rank]

    def part(self, which: str) -> list[Character]:
        """`front`, `back` or `all`."""
        ranks = {"front": self.ranks[:1], "back": self.ranks[-1:], "all": self.ranks}[which]
        return [member for rank in ranks for member in rank]


def party_of(context: GameContext) -> Party:
    """Those who have no place yet follow the rest, with the retainers last."""
    places, everyone = queries.places(context.tx, context.game.id), _everyone(context)
    placed = sorted(
        (each for each in everyone if each.place_key in places), key=lambda each: places[each.place_key]
    )
    placed = placed[:MAX_PARTY]
    others = [each for each in everyone if each.place_key not in places][: MAX_PARTY - len(placed)]
    ranks = [list(rank) for _, rank in groupby(placed, lambda each: places[each.place_key][0])]
    return Party([*ranks, *in_ranks(others)], max(len(everyone) - MAX_PARTY, 0))


def required_party(context: GameContext) -> Party:
    if not (party := party_of(context)).ranks:
        raise Refusal(
            "Nobody is in the party yet. Each player joins by making a character with `/character set`."
        )
    return party


def in_ranks[T](characters: list[T]) -> list[list[T]]:
    return [characters[start : start + _ABREAST] for start in range(0, len(characters), _ABREAST)]


def set_marching_order(context: GameContext, ranks: list[Rank]) -> None:
    """In a closed party, a player who is between characters keeps a place, behind the rest."""
    if not is_party_closed(context):
        queries.clear_places(context.tx, context.game.id)
    keys = [[each.place_key for each in rank] for rank in ranks]
    absent = queries.places(context.tx, context.game.id).keys() - {key for rank in keys for key in rank}
    queries.set_places(context.tx, context.ensure_game(), keys + in_ranks(sorted(absent)))


def is_party_closed(context: GameContext) -> bool:
    return queries.is_closed(context.tx, context.game.id)


def set_party_closed(context: GameContext, closed: bool) -> None:
    if closed:  # from now on, those who have a place are its members
        set_marching_order(context, party_of(context).ranks)
    queries.set_closed(context.tx, context.game.id, closed)


def leave_party(context: GameContext, character: Character) -> None:
    queries.stop_using(context.tx, context.game.id, character, keeps_place=is_party_closed(context))


def put_in_use(context: GameContext, character: Character) -> str:
    """If the party can't take them, it returns why. A member may always swap one character for another."""
    if context.game.started:
        everyone = _everyone(context)
        others = [each for each in everyone if each.user != character.user]
        if _is_shut(context) and not queries.has_a_place(context.tx, context.game.id, character):
            return _CLOSED
        size = len(others) + 1 + len(retainers_of(context, character))
        if size > max(MAX_PARTY, len(everyone)):
            return _FULL
    queries.use(context.tx, context.ensure_game(), character)
    return ""


def require_room_in_party(context: GameContext) -> None:
    if len(_everyone(context)) >= MAX_PARTY:
        raise Refusal(_FULL)


def may_act(context: GameContext, character: int | None) -> bool:
    """In a closed party, a player acts only for a character who is in it."""
    return not _is_shut(context) or any(each.id == character for each in _everyone(context))


def require_in_party(context: GameContext, character: Character | None) -> None:
    if may_act(context, character.id if character else None):
        return
    if any(each.user == context.caller.user for each in _everyone(context)):
        raise Refusal("The party is closed, and that character is not in it. See `/party show`.")
    raise Refusal(_CLOSED)


def retainers_of(context: GameContext, employer: Character) -> list[Character]:
    return [each for each in queries.retainers(context.tx, context.game.id) if each.employer == employer.id]


def _is_shut(context: GameContext) -> bool:
    """To the caller, unless they are a member."""
    return context.game.started and not context.is_referee and is_party_closed(context)


def _everyone(context: GameContext) -> list[Character]:
    playing = queries.playing(context.tx, context.game.id)
    employers = {each.id for each in playing}
    return playing + [
        each for each in queries.retainers(context.tx, context.game.id) if each.employer in employers
    ]
