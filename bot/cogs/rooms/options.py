from dataclasses import dataclass, replace
from typing import Annotated

from bot.cogs.keys import KEY, ROOM
from bot.engine.options import Flag, Options, WhereOption


@dataclass(kw_only=True)
class RoomOptions(Options):
    room: Annotated[
        str | None,
        replace(ROOM, help="Referee: where to bring the party. Leave it out to see where they are"),
    ] = None
    key: Annotated[str | None, KEY] = None
    meet: Annotated[bool | None, Flag("False leaves its creatures for you to meet from the panel")] = None
    where: WhereOption = None
