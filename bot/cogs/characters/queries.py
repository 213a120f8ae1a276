"""Characters, which one each player is using in each game, and the party that they make."""

from functools import cache
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    Select,
    Table,
    Text,
    and_,
    delete,
    select,
    update,
)

from bot.cogs.characters.sheet import Sheet
from bot.store.catalog import Catalog
from bot.store.columns import game_column, key, optional_game_column, owner_column, required, server_column
from bot.store.sql import Tx, given, of_game, to_json

MAX_GAMES_PER_CHARACTER = 100

_NOUN = "noun"  # where a column's `info` holds the `noun` given to `character_column`

metadata = MetaData()
# A character's id is that of the interaction that made it.
characters = Table(
    "characters",
    metadata,
    key("id"),
    server_column(),
    owner_column(),
    required("name", Text),
    required("sheet", Text),
    # These three are for a retainer, who belongs to one game and to their employer's player.
    optional_game_column(),
    Column("employer", BigInteger),
    Column("loyalty", Integer),
)
in_use = Table("in_use", metadata, game_column(), owner_column(primary_key=True), required("character"))
closed_parties = Table("closed_parties", metadata, game_column())
# A place in the marching order belongs to a player, so that their next character takes it over.
# `retainer` is a retainer's id, or 0 for the place of the player's own character.
marching = Table(
    "marching",
    metadata,
    game_column(),
    owner_column(primary_key=True),
    key("retainer"),
    required("rank"),
    required("place"),
    Column("taken_out", BigInteger),  # the character who held the place until taken out of a closed party
)
c = characters.c


def character_column(*, primary_key: bool = False, outlives: bool = False, noun: str = "") -> Column[int]:
    """Make a column that ties a row of another feature's table to a character.

    The row is deleted with the character, unless it `outlives` them. With a `noun`, the row's `name` is
    listed when somebody is asked whether to delete the character.
    """
    return Column(
        "character",
        BigInteger,
        ForeignKey(c.id, ondelete="SET NULL" if outlives else "CASCADE"),
        primary_key=primary_key,
        autoincrement=False,
        info={_NOUN: noun},
    )


class Character(NamedTuple):
    id: int
    server: int
    user: int
    name: str
    sheet_json: str = "{}"
    game: int | None = None
    employer: int | None = None
    loyalty: int | None = None

    @property
    def is_retainer(self) -> bool:
        return self.employer is not None

    @property
    def place_key(self) -> tuple[int, int]:
        """The `user` and `retainer` of this character's row in `marching`."""
        return self.user, self.id if self.is_retainer else 0

    @property
    def sheet(self) -> Sheet:
        return Sheet(**orjson.loads(self.sheet_json))

    @property
    def described(self) -> str:
        calling = ", ".join(filter(None, (self.sheet.calling, "retainer" if self.is_retainer else "")))
        return f"{self.name} · {calling}" if calling else self.name

    def with_sheet(self, sheet: Sheet) -> Character:
        return self._replace(sheet_json=to_json(sheet.given()))


_USED_HERE = and_(of_game(in_use), in_use.c.user == c.user, in_use.c.character == c.id)
_OWNED = (
    select(characters, in_use.c.game)
    .outerjoin(in_use, _USED_HERE)
    .where(c.user == given("user"), c.server == given("server"))
)
_EVERYWHERE = select(characters).where(c.user == given("user")).order_by(c.id)
_PLAYING = select(characters).join(in_use, _USED_HERE)
_SAVE = (
    update(characters)
    .where(c.id == given("id"))
    .values(name=given("name", Text), sheet=given("sheet", Text), loyalty=given("loyalty", Integer))
)
_USES = (in_use.c.user == given("user"), in_use.c.character == given("id"))
_GAMES = select(in_use.c.game).where(*_USES)
_STOP_USING_HERE = delete(in_use).where(of_game(in_use), in_use.c.user == given("user"))
_STOP_USING = delete(in_use).where(*_USES)
_REMOVE = delete(characters).where((c.id == given("id")) | (c.employer == given("id")))
_RETAINERS = select(characters).where(of_game(characters))
_NAME = select(c.name).where(c.id == given("id"))
_IS_CLOSED = select(closed_parties).where(of_game(closed_parties))
_OPEN = delete(closed_parties).where(of_game(closed_parties))
_PLACES = select(marching).where(of_game(marching))
_CLEAR_PLACES = delete(marching).where(of_game(marching))
_GIVE_UP_PLACES = _CLEAR_PLACES.where(marching.c.user == given("user"))
_OWN_PLACE = (of_game(marching), marching.c.user == given("user"), marching.c.retainer == 0)
_TAKEN_OUT = select(marching.c.taken_out).where(*_OWN_PLACE)
_SET_TAKEN_OUT = update(marching).where(*_OWN_PLACE).values(taken_out=given("id"))
_PLACES_OF = select(marching).where(marching.c.user == given("user"))


def owned(tx: Tx, server: int, user: int, game: int) -> tuple[list[Character], Character | None]:
    """Return a person's characters and retainers on a server, and the one that they use in this game."""
    rows = tx.all(_OWNED, server=server, user=user, game=game)
    used = next((Character(*row[:-1]) for row in rows if row[-1] is not None), None)
    return sorted(Character(*row[:-1]) for row in rows), used


def owned_on_any_server(tx: Tx, user: int) -> list[Character]:
    return [Character(*row) for row in tx.all(_EVERYWHERE, user=user)]


def playing(tx: Tx, game: int) -> list[Character]:
    return sorted(Character(*row) for row in tx.all(_PLAYING, game=game))


def retainers(tx: Tx, game: int) -> list[Character]:
    return sorted(Character(*row) for row in tx.all(_RETAINERS, game=game))


def employer_name(tx: Tx, character: Character) -> str:
    row = tx.first(_NAME, id=character.employer) if character.employer else None
    return row[0] if row else ""


def names_deleted_with(tx: Tx, catalog: Catalog, character: Character) -> dict[str, list[str]]:
    """List the names of what other features would delete with a character, under the noun for each kind."""
    return {
        noun: [row[0] for row in tx.all(names, id=character.id)]
        for noun, names in _name_queries(catalog).items()
    }


@cache
def _name_queries(catalog: Catalog) -> dict[str, Select[Any]]:
    columns = (column for table in catalog.tables for column in table.c if column.info.get(_NOUN))
    return {
        each.info[_NOUN]: select(each.table.c.name).where(each == given("id")).order_by(each.table.c.name)
        for each in columns
    }


def games_using(tx: Tx, character: Character) -> list[int]:
    if character.game:
        return [character.game]
    return [row[0] for row in tx.all(_GAMES, id=character.id, user=character.user)]


def add(tx: Tx, character: Character) -> None:
    tx.insert(characters, character)


def save(tx: Tx, character: Character) -> None:
    tx.change(
        _SAVE, id=character.id, name=character.name, sheet=character.sheet_json, loyalty=character.loyalty
    )


def use(tx: Tx, game: int, character: Character) -> None:
    tx.change(_STOP_USING_HERE, game=game, user=character.user)
    tx.insert(in_use, (game, character.user, character.id))
    # A change to a sheet is logged in all its games at once, so past the limit the oldest games drop it.
    for old in sorted(set(games_using(tx, character)) - {game}, reverse=True)[MAX_GAMES_PER_CHARACTER - 1 :]:
        tx.change(_STOP_USING_HERE, game=old, user=character.user)


def stop_using(tx: Tx, game: int, character: Character, *, keeps_place: bool) -> None:
    """Take a character out of use in a game. With `keeps_place`, the player's next one gets their place."""
    if keeps_place:
        tx.change(_SET_TAKEN_OUT, game=game, user=character.user, id=character.id)
    else:
        tx.change(_GIVE_UP_PLACES, game=game, user=character.user)
    tx.change(_STOP_USING_HERE, game=game, user=character.user)


def has_a_place(tx: Tx, game: int, character: Character) -> bool:
    """Tell whether the player has a place in the marching order that this character was not taken out of."""
    row = tx.first(_TAKEN_OUT, game=game, user=character.user)
    return row is not None and row[0] != character.id


def remove(tx: Tx, character: Character) -> None:
    """Delete a character and their retainers."""
    tx.change(_STOP_USING, id=character.id, user=character.user)
    tx.change(_REMOVE, id=character.id)


def is_closed(tx: Tx, game: int) -> bool:
    return tx.first(_IS_CLOSED, game=game) is not None


def set_closed(tx: Tx, game: int, closed: bool) -> None:
    if closed:
        tx.insert_if_new(closed_parties, (game,))
    else:
        tx.change(_OPEN, game=game)


def places(tx: Tx, game: int) -> dict[tuple[int, int], tuple[int, int]]:
    """Map each `place_key` in the marching order to its rank and its place in that rank."""
    return {(row[1], row[2]): (row[3], row[4]) for row in tx.all(_PLACES, game=game)}


def clear_places(tx: Tx, game: int) -> None:
    tx.change(_CLEAR_PLACES, game=game)


def set_places(tx: Tx, game: int, ranks: list[list[tuple[int, int]]]) -> None:
    """Save the rank and the place of each member, who is given by their `place_key`."""
    for number, rank in enumerate(ranks, 1):
        for place, member in enumerate(rank):
            tx.upsert(marching, (game, *member, number, place, None), "rank", "place")


def own_ranks(tx: Tx, user: int) -> dict[str, int]:
    """Map each game's id to the rank in which this person's own character marches."""
    return {str(row[0]): row[3] for row in tx.all(_PLACES_OF, user=user) if not row[2]}
