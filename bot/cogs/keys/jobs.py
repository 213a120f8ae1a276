"""Reading and exporting keys in a worker process, since that may take seconds.

The reader is slow to import, so each function imports it only when called.
"""

from bot.cogs.factions import check_faction
from bot.cogs.keys.values import ParsedKey, RoomRow
from bot.cogs.traps import check_trap
from bot.engine.names import name_key
from bot.store.sql import to_json
from config.defaults import digest_of
from readers.keys.model import Key, Validators
from readers.keys.preview import preview_of

CHECKS = Validators(check_trap, check_faction)


def read_file(validators: Validators, file_name: str, data: bytes) -> ParsedKey:
    from readers.keys.reading import read_key_file

    return _for_storing(read_key_file(file_name, data, validators))


def read_text(validators: Validators, name: str, source: str) -> ParsedKey:
    from readers.keys.reading import read_key

    return _for_storing(read_key(source, name, validators))._replace(name=name)


def read_sample() -> ParsedKey:
    from readers.keys.reading import sample_text

    return read_file(CHECKS, "", sample_text().encode())


def export(name: str, source: str) -> str:
    from readers.keys.reading import exported

    return exported(name, source)


def prepare() -> None:
    """Load the reader now, so that the first upload's time limit does not pay for it."""
    read_sample()


def _for_storing(key: Key) -> ParsedKey:
    rooms = [
        RoomRow(
            room.id,
            place,
            lines[0],
            lines[-1],
            len(room.creatures),
            room.heading,
            name_key(room.heading),
            to_json(room),
            f"{notes}\n\nAfter this room, the key has:\n{after}".strip() if after else notes,
        )
        for place, (room, notes, lines, after) in enumerate(key.rooms)
    ]
    tables = {id_: (tree["name"], to_json(tree)) for id_, tree in key.tables.items()}
    return ParsedKey(
        key.name, key.source, digest_of(key.source), preview_of(key), rooms, tables, [*key.factions.values()]
    )
