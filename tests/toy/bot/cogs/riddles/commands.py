from bot.cogs.riddles import actions
from bot.cogs.riddles.options import SetRiddleOptions, ShowRiddleOptions
from bot.cogs.riddles.scene import Riddle
from discord.ext.commands import GroupCog

from bot.discord_io import Reply, Request, button, command
from bot.engine import find_scene, panels
from bot.engine.cards.entries import scene_card
from bot.engine.cards.panels import list_card
from bot.engine.features import PLAYING, Help


class Riddles(GroupCog, group_name="riddle", group_description="Riddles on doors"):
    help_text = (Help(PLAYING, "Riddles", "Press Ponder on a riddle's card."),)

    @command("Referee: set a riddle", private=True)
    async def set(self, request: Request, options: SetRiddleOptions) -> Reply:
        await request.write(actions.set_riddle, options)
        return Reply(shows_secret=True)

    @command("List the riddles here", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=list_card(await request.read(panels.listed, Riddle)))

    @command("Bring a riddle's card back")
    async def show(self, request: Request, options: ShowRiddleOptions) -> Reply:
        return Reply(scene_card(await request.write(find_scene.show, Riddle, "name", options.name)))

    @button("riddles:ponder")
    async def ponder(self, request: Request, game: int, number: int) -> None:
        await request.write(actions.ponder, game, number)
