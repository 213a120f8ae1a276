"""Rolling on a table, and looking at one."""

from bot.cogs.core import SecretRoll
from bot.cogs.tables.events import TableRolled
from bot.cogs.tables.odds import TableOdds, odds_of_table
from bot.cogs.tables.options import RollTableOptions, ShowTableOptions
from bot.engine.context import GameContext
from bot.engine.events import UserText
from bot.engine.views import ActionResult
from rules import reactions, rows


def roll(context: GameContext, options: RollTableOptions) -> ActionResult:
    book, text = context.book, UserText(who=context.caller.name)
    table = book.any_table(options.name)
    rolled = reactions.roll_table(table, context.dice, options.charisma, options.modifier or 0)
    band = table.band(rolled.number)
    row = rows.fill(book, context.dice, band.text)
    event = TableRolled(text, table.name, rolled, band.name, band.tone, row, band.id)
    return context.record(event, options=options, summary=SecretRoll(text) if options.secret else None)


def show(context: GameContext, options: ShowTableOptions) -> TableOdds:
    return odds_of_table(context.book.any_table(options.name), options.charisma, options.modifier)
