"""Characters, and which one each player is using in each game."""

from typing import NamedTuple

import orjson
from sqlalchemy import BigInteger, Column, ForeignKey, MetaData, Table, Text, and_, delete, select, update

from bot.cogs.characters.sheet import Sheet
from bot.store.columns import game_column, key, owner_column, required, server_column
from bot.store.sql import Tx, given, of_game, to_json

MAX_GAMES_PER_CHARACTER = 100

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
)
in_use = Table("in_use", metadata, game_column(), owner_column(primary_key=True), required("character"))
c = characters.c


def character_column() -> Column[int]:
    """For another feature's table. The row is deleted with this character, if it has one."""
    return Column("character", BigInteger, ForeignKey(c.id, ondelete="CASCADE"))


class Character(NamedTuple):
    id: int
    server: int
    user: int
    name: str
    sheet_json: str = "{}"

    @property
    def sheet(self) -> Sheet:
        return Sheet(**orjson.loads(self.sheet_json))

    @property
    def described(self) -> str:
        sheet = self.sheet
        class_and_level = f"{sheet.class_ or ''} {sheet.level or ''}".strip()
        return f"{self.name} · {class_and_level}" if class_and_level else self.name

    def with_sheet(self, sheet: Sheet) -> "Character":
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
    update(characters).where(c.id == given("id")).values(name=given("name", Text), sheet=given("sheet", Text))
)
_USES = (in_use.c.user == given("user"), in_use.c.character == given("id"))
_GAMES = select(in_use.c.game).where(*_USES)
_STOP_USING_HERE = delete(in_use).where(of_game(in_use), in_use.c.user == given("user"))
_STOP_USING = delete(in_use).where(*_USES)
_REMOVE = delete(characters).where(c.id == given("id"))


def owned(tx: Tx, server: int, user: int, game: int) -> tuple[list[Character], Character | None]:
    """A person's characters on a server, and the one that they use in this game."""
    rows = tx.all(_OWNED, server=server, user=user, game=game)
    used = next((Character(*row[:-1]) for row in rows if row[-1] is not None), None)
    return sorted(Character(*row[:-1]) for row in rows), used


def owned_on_any_server(tx: Tx, user: int) -> list[Character]:
    return [Character(*row) for row in tx.all(_EVERYWHERE, user=user)]


def playing(tx: Tx, game: int) -> list[Character]:
    return sorted(Character(*row) for row in tx.all(_PLAYING, game=game))


def games_using(tx: Tx, character: Character) -> list[int]:
    return [row[0] for row in tx.all(_GAMES, id=character.id, user=character.user)]


def add(tx: Tx, character: Character) -> None:
    tx.insert(characters, character)


def save(tx: Tx, character: Character) -> None:
    tx.change(_SAVE, id=character.id, name=character.name, sheet=character.sheet_json)


def use(tx: Tx, game: int, character: Character) -> None:
    tx.change(_STOP_USING_HERE, game=game, user=character.user)
    tx.insert(in_use, (game, character.user, character.id))
    # A change to a sheet is logged in each of its games at once, so the oldest give way.
    for old in sorted(set(games_using(tx, character)) - {game}, reverse=True)[MAX_GAMES_PER_CHARACTER - 1 :]:
        tx.change(_STOP_USING_HERE, game=old, user=character.user)


def remove(tx: Tx, character: Character) -> None:
    tx.change(_STOP_USING, id=character.id, user=character.user)
    tx.change(_REMOVE, id=character.id)
