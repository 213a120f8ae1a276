"""Each game's dungeon level, which is the default level of its traps."""

from sqlalchemy import Integer, MetaData, Table, delete, select

from bot.store.columns import game_column, required
from bot.store.sql import Tx, of_game

metadata = MetaData()
dungeon_levels = Table("dungeon_levels", metadata, game_column(), required("level", Integer))

_LEVEL = select(dungeon_levels.c.level).where(of_game(dungeon_levels))
_CLEAR = delete(dungeon_levels).where(of_game(dungeon_levels))


def dungeon_level(tx: Tx, game: int) -> int | None:
    row = tx.first(_LEVEL, game=game)
    return row[0] if row else None


def set_dungeon_level(tx: Tx, game: int, level: int | None) -> None:
    if level:
        tx.upsert(dungeon_levels, (game, level), "level")
    else:
        tx.change(_CLEAR, game=game)
