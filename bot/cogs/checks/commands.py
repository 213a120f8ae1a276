from discord.ext.commands import Cog

from bot.cogs.checks import actions
from bot.cogs.checks.options import CheckOptions, SaveOptions
from bot.discord_io import Reply, Request, command, reply_for


class Checks(Cog):
    @command("Make an ability check, by the game's method")
    async def check(self, request: Request, options: CheckOptions) -> Reply:
        return reply_for(await request.write(actions.check, options))

    @command("Make a saving throw")
    async def save(self, request: Request, options: SaveOptions) -> Reply:
        return reply_for(await request.write(actions.save, options))
