from dataclasses import replace

from bot.cogs.riddles.events import Pondered, RiddleSet
from bot.cogs.riddles.options import SetRiddleOptions
from bot.cogs.riddles.scene import Riddle, RiddleText

from bot.cogs.characters import find_actor
from bot.engine import find_scene, tries
from bot.engine.context import GameContext
from bot.engine.events import SceneOpened, UserText
from bot.engine.loaded_scene import make_scene
from rules import riddles


def set_riddle(context: GameContext, options: SetRiddleOptions) -> None:
    context.require_referee_if_started("set a riddle")
    riddle = Riddle(RiddleText(name=options.name, answer=options.answer), options.difficulty or 0)
    scene, by = make_scene(context, riddle, secret=True), context.by_caller
    context.record(RiddleSet(by, riddle.difficulty), options=options, scene=scene, summary=SceneOpened(by))


def ponder(context: GameContext, game: int, number: int) -> None:
    scene = find_scene.load_by_number(context, Riddle, game, number)
    scene.require_active()
    actor = find_actor(context, None, as_referee=scene.caller_is_referee)
    tries.require(scene, Pondered.kind, actor.player)
    roll, solved = riddles.ponder(scene.book, context.dice, scene.state.difficulty)
    if solved:
        scene.change(replace(scene.state, solved=True), active=False)
    actor.record(context, Pondered(UserText(who=actor.name), roll, solved), scene=scene)
