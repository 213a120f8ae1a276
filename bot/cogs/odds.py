"""Exact odds, privately, with a button to share them."""

from discord.ext.commands import GroupCog

from bot.cards import odds as cards
from bot.cards.card import Card
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply
from bot.desk.turn import Turn
from bot.desk.wire import card_of
from bot.play import odds
from bot.play import options as o
from bot.play.rolls import expression_of


class Odds(GroupCog, group_name="odds", group_description="Exact chances, before you roll"):
    @command("The chances of removing or springing a trap", private=True)
    async def disarm(self, turn: Turn, options: o.Disarm) -> Reply:
        return Reply(private=cards.shareable(cards.of_disarm(await turn.look(odds.of_disarm, options))))

    @command("The chance of each reaction", private=True)
    async def reaction(self, turn: Turn, options: o.Reaction) -> Reply:
        return Reply(
            private=cards.shareable(cards.of_table(await turn.look(odds.of_reaction, options), "📊 Odds on"))
        )

    @command("The chances of befriending or provoking", private=True)
    async def influence(self, turn: Turn, options: o.Influence) -> Reply:
        return Reply(private=cards.shareable(cards.of_influence(await turn.look(odds.of_influence, options))))

    @command("The mean, the range and a chart of any dice", private=True)
    async def roll(self, turn: Turn, options: o.Roll) -> Reply:
        await turn.greet()
        return Reply(private=cards.shareable(await _of_roll(turn, options), "chart"))

    @button
    async def share(self, turn: Turn) -> Reply:
        return Reply(_pressed_card(turn))

    @button
    async def chart(self, turn: Turn) -> Reply:
        return Reply(await _of_roll(turn, o.Roll(dice=_pressed_card(turn).footer)))


async def _of_roll(turn: Turn, options: o.Roll) -> Card:
    expression = expression_of(options)
    card = cards.of_roll(expression, *await turn.services.workers.odds(options.dice))
    card.footer = options.dice  # the Share button reads it from here, as it is too long for an id
    return card


def _pressed_card(turn: Turn) -> Card:
    assert turn.interaction.message
    return card_of(turn.interaction.message.embeds[0])
