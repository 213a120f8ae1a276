from discord.ext.commands import Cog

from bot.cogs.help.cards import help_page
from bot.discord_io import Reply, Request, button, command


class HelpPages(Cog):
    @command("What Tenfoot does, and what to type", private=True)
    async def help(self, request: Request) -> Reply:
        return Reply(private=help_page(request.services.registry))

    @button("topic")
    async def turn_page(self, request: Request, page: str) -> Reply:
        return Reply(update=help_page(request.services.registry, page))
