"""How often each person may try an action on a scene."""

from typing import Any, NamedTuple

from bot.engine.loaded_scene import LoadedScene
from bot.engine.views import ActionResult, EntryView
from bot.store import entries, tries
from bot.store.tries import Try
from rules.errors import Refusal


class Player(NamedTuple):
    """Whose try it is."""

    user: int
    character: int | None = None


class UsedTry(NamedTuple):
    entry: int
    action: str
    user: int | None
    who: str  # empty once they have been erased


class AlreadyTried(Refusal):
    """It carries the recorded try, in case that card never reached them."""

    def __init__(self, message: str, entry: EntryView | None) -> None:
        super().__init__(message)
        self.entry = entry


def require(scene: LoadedScene[Any], action: str, player: Player) -> None:
    """Refuse if the house rules leave this player no try. The scene's referee always has one."""
    context, rule = scene.context, scene.book.house.tries
    if scene.caller_is_referee or rule == "unlimited":
        return
    for used in tries.used_on(context.tx, scene.row):
        theirs = used.user == player.user and (rule == "player" or used.character == player.character)
        if used.action == action and (theirs or rule == "party"):
            entry = entries.one(context.tx, used.game, used.entry)
            view = context.loader().public(entry) if entry and context.reader.may_see(entry) else None
            who = "The party has had its" if rule == "party" else "You have had your"
            raise AlreadyTried(f"{who} one try, as #{used.entry}. The referee can grant another.", view)


def spend(scene: LoadedScene[Any], action: str, player: Player, result: ActionResult) -> None:
    """A referee's own tries are not counted, but those that they make for a player are."""
    if not (scene.caller_is_referee and player.user == scene.context.caller.user):
        tries.add(
            scene.context.tx, Try(scene.row.game, scene.row.number, result.entry.number, action, *player)
        )


def give_back(scene: LoadedScene[Any], entry: int | None = None) -> None:
    """The try that one entry used, or everybody's."""
    tries.remove(scene.context.tx, scene.row, entry)


def used(scene: LoadedScene[Any]) -> list[Try]:
    return tries.used_on(scene.context.tx, scene.row)


def described(scene: LoadedScene[Any], used: Try) -> UsedTry:
    entry = entries.one(scene.context.tx, used.game, used.entry)
    who = scene.context.loader().event(entry).user_text.who if entry else ""
    return UsedTry(used.entry, used.action, used.user, who)
