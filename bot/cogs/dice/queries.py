"""What a person has rolled lately."""

import orjson
from sqlalchemy import select

from bot.cogs.dice.events import DiceRolled
from bot.engine.secrecy import Reader
from bot.store.entries import readable
from bot.store.schema import entries
from bot.store.sql import Tx, given, of_game

_ENTRIES_SEARCHED = 200
_c = entries.c
_latest = (
    select(_c.number, _c.kind, _c.user_text, _c.sealed, _c.secret_owner, _c.referees_may_read)
    .where(of_game(entries), _c.user == given("reader"))
    .order_by(_c.number.desc())
    .limit(_ENTRIES_SEARCHED)
    .subquery()
)
_RECENT = (
    select(_latest.c.user_text)
    .where(_latest.c.kind == DiceRolled.kind, readable(_latest.c))
    .order_by(_latest.c.number.desc())
)


def recent_dice(tx: Tx, game: int, reader: Reader) -> list[str]:
    """As they were typed, leaving out macros."""
    rows = tx.all(_RECENT, game=game, reader=reader.user, is_referee=reader.is_referee)
    texts = (orjson.loads(row[0]) for row in rows)
    return [text["dice"] for text in texts if "dice" in text and "macro" not in text]
