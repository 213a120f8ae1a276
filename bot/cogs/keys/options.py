from dataclasses import dataclass, replace
from typing import Annotated

from bot.cogs.keys.finding import KEY, ROOM
from bot.engine.options import FileOption, Lines, Options, Text, Upload
from readers.keys.limits import MAX_KEY_NAME_LENGTH, check_key_size

BOX_LENGTH = 4_000  # Discord's limit on the text in one box of a form
BOXES = ("text", "text_2", "text_3", "text_4", "text_5")
_MORE = Lines("More of it", BOX_LENGTH, label="It goes on")


@dataclass(kw_only=True)
class ImportKeyOptions(Options):
    file: Annotated[
        Upload, FileOption("Your notes in Markdown, or text copied from a module", check_key_size)
    ]
    key: Annotated[
        str | None,
        Text("Its name; by default its first heading. A key of that name is updated", MAX_KEY_NAME_LENGTH),
    ] = None


@dataclass(kw_only=True)
class KeyOptions(Options):
    key: Annotated[str | None, replace(KEY, help="Which key")] = None


@dataclass(kw_only=True)
class EditKeyOptions(Options):
    room: Annotated[
        str | None, replace(ROOM, help="Which room; leave it out for what comes before the first")
    ] = None
    key: Annotated[str | None, KEY] = None


@dataclass(kw_only=True)
class RoomForm(Options):
    text: Annotated[str | None, Lines("Its text", BOX_LENGTH, label="As it is in the key")] = None
    text_2: Annotated[str | None, _MORE] = None
    text_3: Annotated[str | None, _MORE] = None
    text_4: Annotated[str | None, _MORE] = None
    text_5: Annotated[str | None, _MORE] = None

    @property
    def whole(self) -> str:
        return "\n".join(self.given().values())
