from discord.ext.commands import GroupCog

from bot.cogs.tables import actions, cards, sharing
from bot.cogs.tables.options import RollTableOptions, ShareTableOptions, ShowTableOptions, TellOptions
from bot.discord_io import Reply, Request, button, command


class TableCommands(GroupCog, group_name="table", group_description="The game's tables and the shipped ones"):
    @command("Roll on a table, such as hiring or wandering-monsters")
    async def roll(self, request: Request, options: RollTableOptions) -> Reply:
        await request.write(actions.roll, options)
        return Reply(shows_secret=True)

    @command("See a table, with the chance of each row", private=True)
    async def show(self, request: Request, options: ShowTableOptions) -> Reply:
        return Reply(private=cards.table_odds(await request.calculate(actions.show, options), "📖"))

    @command("Referee: let the players see and roll one of this game's own tables")
    async def share(self, request: Request, options: ShareTableOptions) -> None:
        await request.write(sharing.share, options.name, options.public is not False)

    @button("tables:tell")
    async def tell_column(self, request: Request, game: int, number: int, place: int) -> None:
        where = request.answers(TellOptions).where
        await request.write(actions.tell_column, game, number, place, where)
