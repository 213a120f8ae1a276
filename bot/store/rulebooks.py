"""Rules as JSON: each game's overrides, and each version's defaults. Each is named by its digest."""

from sqlalchemy import Text, delete, exists, select

from bot.store.games import Game
from bot.store.schema import defaults, rulebooks, scenes
from bot.store.sql import Tx, given, of_game

_OVERRIDES = select(rulebooks.c.body).where(of_game(rulebooks), rulebooks.c.digest == given("digest", Text))
_PRUNE = delete(rulebooks).where(
    of_game(rulebooks),
    rulebooks.c.digest != given("current", Text),
    ~exists().where(scenes.c.game == rulebooks.c.game, scenes.c.rulebook == rulebooks.c.digest),
)
_DEFAULTS = select(defaults.c.body).where(defaults.c.digest == given("digest", Text))


def overrides(tx: Tx, game: int, digest: str) -> str | None:
    row = tx.first(_OVERRIDES, game=game, digest=digest)
    return row[0] if row else None


def add_overrides(tx: Tx, game: int, digest: str, body: str, by: int) -> None:
    tx.insert_if_new(rulebooks, (game, digest, body, by, len(body.encode())))


def drop_unused_overrides(tx: Tx, game: Game) -> None:
    """Delete the stored overrides that neither the game nor any of its scenes uses."""
    tx.change(_PRUNE, game=game.id, current=game.rulebook or "")


def saved_defaults(tx: Tx, digest: str) -> str:
    return str(tx.all(_DEFAULTS, digest=digest)[0][0])


def add_defaults(tx: Tx, digest: str, body: str) -> None:
    tx.insert_if_new(defaults, (digest, body))
