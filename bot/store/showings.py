"""The channels where each scene's cards have been posted, and which scene each channel saw last."""

from typing import NamedTuple

from sqlalchemy import Text, exists, select

from bot.store.scenes import SceneRow
from bot.store.schema import current_scenes, entries, referees, showings
from bot.store.sql import Tx, given, of_game

_ENTRIES_SEARCHED = 200


class Place(NamedTuple):
    channel: int
    home: int  # the channel, or the parent of a public thread


class Showing(NamedTuple):
    """The two times are interaction ids, which rise with time. 0 is for never, or for when it was made."""

    place: Place
    shown_at: int
    played_at: int


_OF_SCENE = select(showings.c.channel, showings.c.home, showings.c.shown_at, showings.c.played_at).where(
    of_game(showings), showings.c.scene == given("scene")
)
_CURRENT = select(current_scenes.c.channel, current_scenes.c.scene).where(
    of_game(current_scenes),
    current_scenes.c.home == given("home"),
    current_scenes.c.kind == given("kind", Text),
)
_latest = (
    select(entries.c.user)
    .where(of_game(entries), entries.c.channel == given("channel"))
    .order_by(entries.c.number.desc())
    .limit(_ENTRIES_SEARCHED)
    .subquery()
)
_A_PLAYER = (
    select(_latest.c.user)
    .where(_latest.c.user.is_not(None), ~exists().where(of_game(referees), referees.c.user == _latest.c.user))
    .limit(1)
)


def make_current(tx: Tx, scene: SceneRow, place: Place) -> None:
    tx.upsert(current_scenes, (scene.game, place.home, scene.kind, place.channel, scene.number), "scene")


def add(tx: Tx, scene: SceneRow, place: Place, interaction: int, *, by_player: bool = False) -> None:
    """Note another card of a scene. Its first is in the scene's own row."""
    row = (scene.game, scene.number, place.channel, place.home, interaction, interaction if by_player else 0)
    tx.upsert(showings, row, "home", "shown_at", *(["played_at"] if by_player else []))
    make_current(tx, scene, place)


def of_scene(tx: Tx, scene: SceneRow) -> list[Showing]:
    rows = tx.all(_OF_SCENE, game=scene.game, scene=scene.number)
    later = [
        Showing(Place(channel, home), shown_at, played_at) for channel, home, shown_at, played_at in rows
    ]
    return [Showing(Place(scene.channel, scene.home), 0, 0), *later]


def current(tx: Tx, game: int, home: int, kind: str) -> dict[int, int]:
    """The number of the latest scene of this kind, for a channel and each of its threads that has one."""
    return {row[0]: row[1] for row in tx.all(_CURRENT, game=game, home=home, kind=kind)}


def has_players(tx: Tx, game: int, channel: int) -> bool:
    """Whether anyone but a referee has logged something there lately."""
    return tx.first(_A_PLAYER, game=game, channel=channel) is not None
