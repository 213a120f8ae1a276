from discord.ext.commands import GroupCog

from bot.cogs import dice, encounters, tables, traps
from bot.cogs.odds import cards, jobs
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards.card import Card
from bot.engine.cards.text import clip
from bot.engine.features import PLAYING, Help

_ODDS_SECONDS = 2
_CHART_SECONDS = 20


class Odds(GroupCog, group_name="odds", group_description="Exact chances, before you roll"):
    is_basic = True
    help_text = (
        Help(
            PLAYING,
            "Look first",
            "`/odds` gives exact chances. `/log show` has every roll, and `/log stats` says whether the "
            "dice are cursed.",
        ),
    )

    @command("The chances of removing or springing a trap", private=True)
    async def disarm(self, request: Request, options: traps.DisarmOddsOptions) -> Reply:
        odds = await request.read(traps.disarm_odds, options)
        return Reply(private=cards.shareable(traps.disarm_odds_card(odds)))

    @command("The chance of each reaction", private=True)
    async def reaction(self, request: Request, options: encounters.ReactionOddsOptions) -> Reply:
        odds = await request.calculate(encounters.reaction_odds, options)
        return Reply(private=cards.shareable(tables.table_odds_card(odds, "📊 Odds on")))

    @command("The chances of befriending or provoking", private=True)
    async def influence(self, request: Request, options: encounters.InfluenceOddsOptions) -> Reply:
        odds = await request.calculate(encounters.influence_odds, options)
        return Reply(private=cards.shareable(encounters.influence_odds_card(odds)))

    @command("The mean, the range and a chart of any dice", private=True)
    async def roll(self, request: Request, options: dice.DiceOptions) -> Reply:
        return Reply(private=cards.shareable(await _roll_odds(request, options)))

    @button("share")
    async def share(self, request: Request) -> Reply:
        return Reply(request.pressed_card)

    @button("chart")
    async def share_chart(self, request: Request) -> Reply:
        return Reply(await _roll_odds(request, dice.DiceOptions(dice=request.pressed_card.footer)))


async def _roll_odds(request: Request, options: dice.DiceOptions) -> Card:
    read = await request.read(dice.read_dice, options)
    summaries = await request.in_worker(_ODDS_SECONDS, jobs.summarise, read.dice)
    chart = await request.in_worker(
        _CHART_SECONDS, jobs.draw, summaries, [clip(each.text, 36) for each in read.expressions]
    )
    return cards.roll_odds(read.dice, read.expressions, summaries, chart)
