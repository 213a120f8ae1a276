from discord.ext.commands import Cog

from bot.cogs.dice import actions, cards
from bot.cogs.dice.options import RollOptions
from bot.discord_io import Reply, Request, button, command, reply_apart, reply_for


class Rolling(Cog):
    @command("Roll any dice")
    async def roll(self, request: Request, options: RollOptions) -> Reply:
        result = await request.write(actions.roll, options)
        if options.blind and not result.secret:
            return reply_apart(result, cards.rolled_blind(options.dice))
        return reply_for(result, with_secret=True)

    @button("again")
    async def roll_again(self, request: Request, game: int, number: int) -> Reply:
        return reply_for(
            await request.write(actions.roll_again, game, number, request.pressed_card.secret),
            with_secret=True,
        )
