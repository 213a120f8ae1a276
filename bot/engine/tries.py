"""How often each person may try an action on a scene."""

from typing import Any, NamedTuple

from bot.engine.cards.card import Button
from bot.engine.loaded_scene import LoadedScene
from bot.engine.scenes import PublicScene
from bot.engine.views import Recorded
from bot.store import tries
from bot.store.tries import Try
from rules.errors import Refusal


class Player(NamedTuple):
    """The person who makes a try, and the character that they make it with."""

    user: int
    character: int | None = None
    is_retainer: bool = False  # a retainer's tries are counted apart from their player's


class UsedTry(NamedTuple):
    """A try that has been used, in words for a card."""

    entry: int
    action: str  # the action's name, as its button has it
    user: int | None
    who: str  # the name of whoever tried, or "" once they have been erased


class AlreadyTried(Refusal):
    """A refusal for somebody who has no try left.

    Its card also shows the scene as it is now, and has any `buttons` for what can be done instead.
    """

    def __init__(self, message: str, scene: PublicScene[Any]) -> None:
        super().__init__(message)
        self.scene = scene
        self.buttons: list[Button] = []


def require(scene: LoadedScene[Any], action: str, player: Player) -> None:
    """Refuse if the scene is over, or this player has no try left. Its referee always has one.

    An `action` may say after a colon what it is tried on. The players never see that part.
    """
    scene.require_active()
    if scene.caller_is_referee:
        return
    if blocking := spent_by(scene, action, player):
        who = "That retainer has had their" if player.is_retainer else "You have had your"
        if scene.who_gets_a_try == "character" and player.character and not player.is_retainer:
            who = "That character has had their"
        who = "The party has had its" if scene.who_gets_a_try == "party" else who
        raise AlreadyTried(
            f"{who} one try, as #{blocking[-1].entry}. The referee can grant another.", scene.public
        )


def spent_by(scene: LoadedScene[Any], action: str, player: Player) -> list[Try]:
    """List the used tries that stop this player from trying this action again."""
    wanted = _try(scene, 0, action, player)
    return [each for each in used(scene) if _same_try(scene, each, wanted)]


def spend(scene: LoadedScene[Any], action: str, player: Player, result: Recorded) -> None:
    """Use up a player's try. A referee's own tries are not counted, but those made for a player are."""
    is_referees_own = scene.caller_is_referee and player.user == scene.context.caller.user
    if not is_referees_own and scene.who_gets_a_try != "unlimited":
        tries.add(scene.context.tx, _try(scene, result.entry.number, action, player))


def give_back(scene: LoadedScene[Any], entry: int) -> None:
    """Give back the try that an entry used, with any others that count as the same person's.

    There can be several, since a referee may roll for a player any number of times.
    """
    all_used = used(scene)
    for given in (each for each in all_used if each.entry == entry):
        tries.remove(scene.context.tx, [each for each in all_used if _same_try(scene, each, given)])


def give_all_back(scene: LoadedScene[Any], action: str | None = None) -> None:
    tries.remove(scene.context.tx, [each for each in used(scene) if action in (None, each.action)])


def used(scene: LoadedScene[Any]) -> list[Try]:
    return tries.used_on(scene.context.tx, scene.row)


def grantable(scene: LoadedScene[Any], limit: int) -> list[UsedTry]:
    """List the latest tries that a referee could give back, with one for each player and action."""
    found: list[Try] = []
    for each in reversed(used(scene)):
        if len(found) < limit and not any(_same_try(scene, each, later) for later in found):
            found.append(each)
    return [described(scene, each) for each in reversed(found)]


def described(scene: LoadedScene[Any], used: Try) -> UsedTry:
    event = scene.context.loader().event(scene.entry(used.entry))
    return UsedTry(
        used.entry,
        event.try_name or used.action.partition(":")[0].capitalize(),
        used.user,
        event.user_text.who,
    )


def _try(scene: LoadedScene[Any], entry: int, action: str, player: Player) -> Try:
    user, character, is_retainer = player
    return Try(scene.row.game, scene.row.number, entry, action, user, character, by_retainer=is_retainer)


def _same_try(scene: LoadedScene[Any], one: Try, other: Try) -> bool:
    """Say whether the house rules count two tries as the same person's, so that either blocks the other."""
    rule = scene.who_gets_a_try
    if rule == "unlimited" or one.action != other.action:
        return False
    if rule == "party" or one.entry == other.entry:
        return True
    if one.by_retainer or other.by_retainer:
        return one.character is not None and one.character == other.character
    if one.user_hash or other.user_hash:  # an erased person's tries name no character, so go by the person
        return _hash_of(one) == _hash_of(other)
    return (
        one.user is not None
        and one.user == other.user
        and (rule == "player" or one.character == other.character)
    )


def _hash_of(used: Try) -> str | None:
    return tries.user_hash(used.game, used.scene, used.user) if used.user else used.user_hash
