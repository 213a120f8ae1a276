"""Erasing a person, a little at a time, so that nobody else waits."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cogs.privacy import queries
from bot.engine.context import GameContext
from bot.engine.events import EDIT, UserText
from bot.engine.loader import EntryLoader
from bot.engine.names import name_key
from bot.engine.registry import Registry
from bot.engine.scenes import SceneText
from bot.engine.stored import text_to_json
from bot.store import quotations, scenes, tries
from bot.store.scenes import SceneRow
from bot.store.sql import Tx

_ROWS_AT_ONCE = 20
_ENTRIES_AT_ONCE = 50


def games_left_without_referee(context: GameContext) -> list[int]:
    """List the first channel of each game that the caller referees alone."""
    return queries.refereed_alone(context.tx, context.caller.user)


def erase_some(registry: Registry, user: int, tx: Tx) -> bool:
    """Take a person and their words out of a few rows. Return False once there is nothing left to erase."""
    loader = EntryLoader(tx, registry)
    if (
        tries.hash_some(tx, user, _ROWS_AT_ONCE)
        or _erase_as_scene_maker(loader, user)
        or _erase_as_entry_maker(loader, user)
        or _erase_as_subject(loader, user)
        or quotations.erase_some(tx, user, _ROWS_AT_ONCE)
        or registry.catalog.erase_some(tx, user)
    ):
        return True
    tries.drop_hashes(tx)  # the scenes that only this person could run have just closed
    return False


def _erase_as_scene_maker(loader: EntryLoader, user: int) -> bool:
    found = queries.scenes_made_by(loader.tx, user, _ROWS_AT_ONCE)
    for row in found:
        _erase_from_scene(loader, row, user)
        queries.remove_scene_maker(loader.tx, row)
    return bool(found)


def _erase_as_entry_maker(loader: EntryLoader, user: int) -> bool:
    """Erase a person from some entries that they made, and return whether there were any.

    In an entry about somebody else, that other person's name and words stay.
    """
    found, kept = queries.entries_by(loader.tx, user, _ENTRIES_AT_ONCE), []
    for game, number in {(entry.game, entry.scene or 0) for entry in found if entry.kind == EDIT}:
        if row := scenes.one(loader.tx, game, number):
            _erase_from_scene(loader, row, user)
    for entry in found:
        text = loader.event(entry).user_text if entry.subject else UserText()
        kept.append((entry, text_to_json(_without(text, vars(text).keys() - text.subject_fields))))
    queries.remove_makers(loader.tx, kept)
    return bool(found)


def _erase_as_subject(loader: EntryLoader, user: int) -> bool:
    """Erase a person from some entries that others made about them, and return whether there were any.

    Only this person's name and words go.
    """
    found = queries.entries_about(loader.tx, user, _ROWS_AT_ONCE)
    for entry in found:
        text = loader.event(entry).user_text
        queries.remove_subject(loader.tx, entry, text_to_json(_without(text, text.subject_fields)))
    return bool(found)


def _erase_from_scene(loader: EntryLoader, row: SceneRow, user: int) -> None:
    """Clear the fields of a scene's text that this person was the last to write."""
    text, authors = loader.scene_text(row), loader.authors(row)
    theirs = [each for each in vars(text) if authors[each] == user and each not in text.game_fields]
    rest = _without(text, theirs)
    scenes.save_text(loader.tx, row.game, row.number, name_key(rest.name), text_to_json(rest))


def _without[Text: UserText | SceneText](text: Text, fields: Iterable[str]) -> Text:
    blank = type(text)()
    return replace(text, **{field: getattr(blank, field) for field in fields})
