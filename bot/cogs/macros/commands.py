from discord.ext.commands import GroupCog

from bot.cogs.macros import actions, cards
from bot.cogs.macros.options import DeleteMacroOptions, SetMacroOptions
from bot.discord_io import Reply, Request, command


class Macros(GroupCog, group_name="macro", group_description="Rolls that you have saved under a name"):
    @command("Save a roll under a name, or change a saved one", private=True)
    async def set(self, request: Request, options: SetMacroOptions) -> Reply:
        return Reply(private=cards.saved(await request.write(actions.set_macro, options)))

    @command("List your saved rolls on this server", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=cards.macros(await request.read(actions.listed)))

    @command("Delete a saved roll", private=True)
    async def delete(self, request: Request, options: DeleteMacroOptions) -> Reply:
        return Reply(private=cards.deleted(await request.write(actions.delete, options)))
