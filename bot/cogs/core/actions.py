"""Rulings that apply to any scene, and reading, revealing or posting any entry."""

from typing import Any

from bot.cogs.core.events import RollRevealed, TryGranted
from bot.engine import tries
from bot.engine.context import WRONG_GAME, GameContext
from bot.engine.events import NamedText, UserText
from bot.engine.features import feature_of
from bot.engine.loaded_scene import LoadedScene
from bot.engine.panels import NothingChanged, ruling
from bot.engine.scenes import SceneState
from bot.engine.views import EntryView, Secret
from bot.store import entries
from rules.errors import Refusal

_ANY_SCENE: type[Any] = SceneState


@ruling(_ANY_SCENE)
def grant_try(scene: LoadedScene[Any], entry: int | None) -> None:
    """Give back the try that one entry used, or everybody's tries if `entry` is None."""
    scene.require_active()
    used = [each for each in tries.used(scene) if entry in (None, each.entry)]
    if not used:
        raise NothingChanged("That try has been given back already.")
    by = scene.context.caller.name
    if entry is None:
        tries.give_all_back(scene)
        scene.announce(TryGranted(NamedText(who=by), None))
    else:
        given = tries.described(scene, used[0])
        tries.give_back(scene, entry)
        if scene.who_gets_a_try == "party":
            scene.announce(TryGranted(NamedText(who=by), entry, given.action, to_party=True))
        else:
            text = NamedText(who=by, name=given.who)
            scene.announce(TryGranted(text, entry, given.action), subject=given.user)


@ruling(_ANY_SCENE)
def reveal_scene(scene: LoadedScene[Any]) -> None:
    if (reveal := feature_of(scene).reveal) is None:
        raise Refusal(WRONG_GAME)
    reveal(scene)


def read_secret(context: GameContext, game: int, number: int) -> EntryView | Secret:
    return context.loader().for_reader(_readable(context, game, number), context.reader)


def reveal_roll(context: GameContext, game: int, number: int) -> None:
    entry = _readable(context, game, number)
    if entry.scene:
        raise Refusal("A scene's secrets are revealed from its Referee panel.")
    if not entry.sealed:
        raise Refusal(f"#{number} has been revealed already.")
    context.record(RollRevealed(UserText(who=context.caller.name), number))


def post(context: GameContext, game: int, number: int) -> None:
    """Post an entry of the caller's, and any others of the same interaction that have not been posted."""
    entry = context.entry(game, number)
    if entry.user != context.caller.user:
        raise Refusal("Only the person who made that can post it.")
    waiting = entries.unposted(context.tx, context.caller.channel, context.caller.user)
    others = [each for each in waiting if each.interaction == entry.interaction and each != entry]
    context.outbox += map(context.as_post, [entry, *others])


def _readable(context: GameContext, game: int, number: int) -> entries.Entry:
    entry = context.entry(game, number)
    if not context.reader.may_read(entry):
        readers = "its roller and the referees" if entry.secret_owner or entry.scene else "the referees"
        readers = readers if entry.referees_may_read else "its roller"
        raise Refusal(f"#{number} is a secret. Only {readers} may read or reveal it.")
    return entry
