"""Dice, checks, saves and tables, and the buttons on their cards."""

from discord.ext.commands import Cog, GroupCog

from bot.cards import entries
from bot.cards import odds as odds_cards
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply, telling
from bot.desk.turn import Turn
from bot.play import odds, rolls, sealed
from bot.play import options as o


class Rolls(Cog):
    @command("Roll any dice")
    async def roll(self, turn: Turn, options: o.Roll) -> Reply:
        return telling(await turn.play(rolls.roll, options), privately=True)

    @command("Make an ability check, by the game's method")
    async def check(self, turn: Turn, options: o.Check) -> Reply:
        return telling(await turn.play(rolls.check, options))

    @command("Make a saving throw")
    async def save(self, turn: Turn, options: o.Save) -> Reply:
        return telling(await turn.play(rolls.save, options))

    @button
    async def again(self, turn: Turn, game: int, number: int) -> Reply:
        return telling(await turn.play(rolls.again, game, number), privately=True)

    @button
    async def read(self, turn: Turn, game: int, number: int) -> Reply:
        return Reply(private=entries.confide(await turn.look(sealed.read_secret, game, number)))

    @button
    async def reveal(self, turn: Turn, game: int, number: int) -> Reply:
        return Reply(entries.announce(await turn.play(sealed.reveal, game, number)))

    @button
    async def post(self, turn: Turn, game: int, number: int) -> Reply:
        turn.posts, notice = await turn.look(sealed.to_post, game, number)
        return Reply(entries.announce(notice))


class Tables(GroupCog, group_name="table", group_description="The game's tables and the shipped ones"):
    @command("Roll on a table, such as hiring or wandering-monsters")
    async def roll(self, turn: Turn, options: o.RollTable) -> Reply:
        return telling(await turn.play(rolls.table, options), privately=True)

    @command("See a table, with the chance of each row", private=True)
    async def show(self, turn: Turn, options: o.ShowTable) -> Reply:
        return Reply(private=odds_cards.of_table(await turn.look(odds.of_table, options), "📖"))
