from dataclasses import dataclass
from typing import Annotated

from bot.cogs.riddles.scene import Riddle

from bot.engine.find_scene import scene_names
from bot.engine.options import Number, Options, Text


@dataclass(kw_only=True)
class SetRiddleOptions(Options):
    name: Annotated[str, Text("The riddle", 80)]
    answer: Annotated[str, Text("Private. Its answer", 80)]
    difficulty: Annotated[int | None, Number("Private. Added to the number to reach", 0, 9)] = None


@dataclass(kw_only=True)
class ShowRiddleOptions(Options):
    name: Annotated[str | None, Text("Which riddle", 80, scene_names(Riddle))] = None
