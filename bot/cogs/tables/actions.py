"""Rolling on a table, and looking at one."""

from bot.cogs.characters import find_actor
from bot.cogs.core import SecretRoll
from bot.cogs.tables.events import TableRolled, TableText
from bot.cogs.tables.odds import TableOdds, odds_of_table
from bot.cogs.tables.options import RollTableOptions, ShowTableOptions
from bot.cogs.tables.sharing import find_table, visible_book
from bot.engine.calculations import Calculation
from bot.engine.context import GameContext
from bot.engine.events import UserText
from bot.engine.views import ActionResult
from rules import reactions, rows
from rules.tables import Table


def roll(context: GameContext, options: RollTableOptions) -> ActionResult:
    table, who = find_table(context, options.name), context.caller.name
    charisma, speaker, user = _speaker(context, table, options)
    rolled = reactions.roll_table(table, context.dice, charisma, options.modifier or 0)
    band = table.band(rolled.number)
    name, row = rows.fill(visible_book(context), context.dice, band)
    event = TableRolled(
        TableText(who=who, speaker=speaker), table.name, rolled, name, band.tone, row, band.id
    )
    summary = SecretRoll(UserText(who=who)) if options.secret else None
    return context.record(event, options=options, subject=user, summary=summary)


def show(context: GameContext, options: ShowTableOptions) -> Calculation[TableOdds]:
    table = find_table(context, options.name)
    return odds_of_table(table, _speaker(context, table, options)[0], options.modifier)


def _speaker(
    context: GameContext, table: Table, options: ShowTableOptions
) -> tuple[int | None, str, int | None]:
    """The Charisma to use, and the character and player whose sheet it came from, if it did.

    A reaction table is the referee's to roll, so it never borrows the caller's own sheet.
    """
    from_own_sheet = table.charisma is not None and table.id in context.book.tables
    if options.charisma is not None or not (options.character or from_own_sheet):
        return options.charisma, "", None
    actor = find_actor(context, options.character, as_referee=context.is_referee)
    if actor.sheet.charisma is None:
        return None, "", None
    return actor.sheet.charisma, actor.name, actor.user
