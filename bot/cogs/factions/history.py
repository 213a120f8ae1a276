"""What somebody may know of a faction. A player knows only the meetings that their channel has seen."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.cogs.factions import queries
from bot.cogs.factions.queries import Faction
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.names import name_key, short_id
from bot.engine.scenes import PublicScene, SecretScene
from bot.engine.views import EntryView, Secret
from bot.store import entries
from bot.store.showings import Place
from rules.errors import Refusal, nearest, quoted
from rules.parley import Terms

_PAGE_SIZE = 10
_LAST_DEALINGS = 3


class Dealing(NamedTuple):
    """One item in a faction's history: a meeting, or a change that the referee made."""

    at: int
    scene: PublicScene[Any] | None = None
    secrets: SecretScene[Any] | None = None
    change: EntryView | Secret | None = None


@dataclass(frozen=True, slots=True)
class FactionSecrets:
    standing: int
    table: str | None
    terms: Terms
    rival: str
    notes: str


@dataclass(frozen=True, slots=True)
class FactionView:
    game: int
    name: str
    short_key: str  # the faction's short id, for a button
    secrets: FactionSecrets | None  # None for a player
    dealings: list[Dealing]
    older_than: int | None = None  # where the next page begins, if there is one


def known_factions(context: GameContext) -> list[Faction]:
    return queries.every(context.tx, context.game.id, _seen_from(context))


def named(context: GameContext, typed: str) -> Faction:
    """Find a faction by name. One that the caller has not met is refused as if it did not exist."""
    known = known_factions(context)
    if found := next((each for each in known if each.key == name_key(typed)), None):
        return found
    missing = "This game has no faction" if context.is_referee else "The party has met no faction"
    raise Refusal(
        f"{missing} called {quoted(typed)}. {nearest(typed, (each.name for each in known))}".strip()
    )


def by_short_id(context: GameContext, game: int, short_key: str) -> Faction:
    context.require_game(game)
    if found := next((each for each in known_factions(context) if short_id(each.key) == short_key), None):
        return found
    raise Refusal("There is no such faction here. See `/faction list`.")


def rival_of(context: GameContext, faction: Faction) -> Faction | None:
    return queries.one(context.tx, faction.game, faction.rival) if faction.rival else None


def show(context: GameContext, name: str) -> FactionView:
    return view(context, named(context, name))


def older(context: GameContext, game: int, short_key: str, before: int | None) -> FactionView:
    return view(context, by_short_id(context, game, short_key), before)


def listed(context: GameContext) -> list[FactionView]:
    known = known_factions(context)
    names = {each.key: each.name for each in known}
    return [_view(context, each, names.get(each.rival or "", ""), [], None) for each in known]


def view(context: GameContext, faction: Faction, before: int | None = None) -> FactionView:
    numbers = queries.history(
        context.tx, faction, before or context.next_number, _PAGE_SIZE + 1, _seen_from(context)
    )
    page, rival = numbers[:_PAGE_SIZE], rival_of(context, faction)
    return _view(context, faction, rival.name if rival else "", page, page[-1] if numbers != page else None)


def last_dealings(context: GameContext, faction: Faction) -> list[Dealing]:
    """List a faction's latest dealings, witnessed or not. Show them only to a referee."""
    return [
        _dealing(context, each)
        for each in queries.history(context.tx, faction, context.next_number, _LAST_DEALINGS)
    ]


def _seen_from(context: GameContext) -> Place | None:
    """Return the place whose meetings the caller may know of, or None for a referee, who knows of all."""
    return None if context.is_referee else context.caller.place


def _view(
    context: GameContext, faction: Faction, rival: str, page: list[int], older_than: int | None
) -> FactionView:
    secrets = FactionSecrets(faction.standing, faction.reaction_table, faction.terms, rival, faction.notes)
    dealings = [_dealing(context, number) for number in page]
    return FactionView(
        faction.game,
        faction.name,
        short_id(faction.key),
        secrets if context.is_referee else None,
        dealings,
        older_than,
    )


def _dealing(context: GameContext, number: int) -> Dealing:
    entry = entries.one(context.tx, context.game.id, number)
    assert entry
    if entry.scene != number:
        return Dealing(entry.at, change=context.loader().for_reader(entry, context.reader))
    scene = find_scene.load_any(context, entry.game, number)
    return Dealing(entry.at, scene.public, scene.secrets if scene.caller_is_referee else None)
