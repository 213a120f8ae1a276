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
    """A channel where a scene has been shown, and when.

    The two times are interaction ids, which rise with time.
    """

    place: Place
    shown_at: int  # when its latest card was posted there, or 0 for the card that it was made with
    played_at: int  # when a player last acted on it there, or 0 for never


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
    """Note that a scene's card has been posted again, and make it that channel's current scene.

    Its first card needs no showing, since that channel is in the scene's own row.
    """
    row = (scene.game, scene.number, place.channel, place.home, interaction, interaction if by_player else 0)
    tx.upsert(showings, row, "home", "shown_at", *(["played_at"] if by_player else []))
    make_current(tx, scene, place)


def of_scene(tx: Tx, scene: SceneRow) -> list[Showing]:
    """List a scene's showings, beginning with the channel where it was made."""
    rows = tx.all(_OF_SCENE, game=scene.game, scene=scene.number)
    later = [
        Showing(Place(channel, home), shown_at, played_at) for channel, home, shown_at, played_at in rows
    ]
    return [Showing(Place(scene.channel, scene.home), 0, 0), *later]


def current(tx: Tx, game: int, home: int, kind: str) -> dict[int, int]:
    """Fetch the number of the current scene of this kind in a channel and its threads, by channel."""
    return {row[0]: row[1] for row in tx.all(_CURRENT, game=game, home=home, kind=kind)}


def has_players(tx: Tx, game: int, channel: int) -> bool:
    """Say whether anyone but a referee has logged something in a channel lately."""
    return tx.first(_A_PLAYER, game=game, channel=channel) is not None
