"""Rolling on a table, and looking at one."""

import re
from dataclasses import replace

import orjson

from bot.cogs.characters import find_actor
from bot.cogs.core import SecretRoll
from bot.cogs.tables.events import ColumnTold, CreaturesRolled, CreaturesSeen, TableRolled, TableText
from bot.cogs.tables.odds import TableOdds, odds_of_table
from bot.cogs.tables.options import RollTableOptions, ShowTableOptions
from bot.cogs.tables.queries import chosen_reaction_table
from bot.cogs.tables.sharing import find_table, private_tables, referees_book, visible_book
from bot.engine.calculations import Calculation
from bot.engine.context import GameContext
from bot.engine.events import PublicSummary, UserText
from rules import reactions, rows
from rules.errors import Refusal
from rules.rows import FilledRow
from rules.spoilers import without_spoilers
from rules.stat_lines import MAX_STAT_LINE_LENGTH, begins_with_a_stat, holds_stat_line, name_and_number
from rules.tables import Table

_NAMES_THE_CREATURE = re.compile(r"(?i)monster|creature|encounter|result|name|stats")


def roll(context: GameContext, options: RollTableOptions) -> None:
    table, who = find_table(context, options.name), context.caller.name
    charisma, speaker, user = _speaker(context, table, options)
    rolled = reactions.roll_table(table, context.dice, charisma, options.modifier or 0)
    band = table.band(rolled.number)
    name, row = rows.fill(
        referees_book(context) if table.calls and context.is_referee else visible_book(context),
        context.dice,
        band,
    )
    event = TableRolled(
        TableText(who=who, speaker=speaker), table.name, rolled, name, band.tone, row, band.id
    )
    is_private = _any_is_private(context, {table.id, *(id_ for id_, _ in row.rolls if id_)})
    is_secret = event.has_a_spoiler or (is_private if options.secret is None else options.secret)
    summary: PublicSummary | None = SecretRoll(UserText(who=who)) if is_secret else None
    if holds_stat_line(text := _as_one_line(name, row)):
        event = replace(event, stats=text[:MAX_STAT_LINE_LENGTH])
        if is_private and not is_secret:
            event = CreaturesRolled(**vars(event))
            summary = CreaturesSeen(UserText(who=who), table.name, rolled, name_and_number(event.stats))
    context.record(event, options=options, subject=user, summary=summary)


def tell_column(context: GameContext, game: int, number: int, place: int, where: str | None) -> None:
    """Post one column of a sealed roll, without the table's name, the dice or the rest of the row."""
    entry = context.entry(game, number)
    event = context.loader().event(entry) if context.reader.may_read(entry) else None
    if not (isinstance(event, TableRolled) and place in range(len(event.columns))):
        raise Refusal(f"#{number} is no roll on a table that you may read.")
    if not (text := without_spoilers(event.columns[place][1])):
        raise Refusal("All of that column is a spoiler.")
    context.record(ColumnTold(context.by_caller, number, text), place=context.place_for_players(where))


def usual_reaction_table(context: GameContext) -> Table:
    """Find the reaction table that a referee has chosen for the game, or else its system's."""
    chosen = chosen_reaction_table(context.tx, context.game.id) if context.game.started else None
    return context.book.reaction_table(chosen or context.book.system.reactions)


def roll_unlogged(context: GameContext, id_: str) -> str | None:
    """Roll on any table without logging it. Return the row as one line, or None if there is no such table.

    The table may be private, so the entry that holds the row must be sealed.
    """
    book = referees_book(context)
    if (table := book.all_tables.get(id_)) is None:
        return None
    band = table.band(reactions.roll_table(table, context.dice).number)
    try:
        return _as_one_line(*rows.fill(book, context.dice, band))[:MAX_STAT_LINE_LENGTH]
    except Refusal:  # the row has too many dice, but a refusal would tell a player of the table
        return band.words[:MAX_STAT_LINE_LENGTH]


def show(context: GameContext, options: ShowTableOptions) -> Calculation[TableOdds]:
    table = find_table(context, options.name)
    return odds_of_table(table, _speaker(context, table, options)[0], options.modifier)


def stat_line_of(context: GameContext, game: int, number: int) -> tuple[str, bool]:
    """Return the stat line that a roll on a table gave, and whether it was rolled with `secret`.

    Any dice in the row are as they fell then.
    """
    entry = context.entry(game, number)
    event = context.loader().event(entry) if context.reader.may_read(entry) else None
    if not (isinstance(event, TableRolled) and event.stats):
        raise Refusal(f"#{number} has no creature that you can meet.")
    return event.stats, bool(entry.sealed and orjson.loads(entry.inputs).get("secret"))


def _speaker(
    context: GameContext, table: Table, options: ShowTableOptions
) -> tuple[int | None, str, int | None]:
    """Return the Charisma to use and, if it came from a sheet, that character's name and player.

    A reaction table is the referee's to roll, so it never borrows the caller's own sheet.
    """
    from_own_sheet = table.charisma is not None and table.id in context.book.tables
    if options.charisma is not None or not (options.character or from_own_sheet):
        return options.charisma, "", None
    actor = find_actor(context, options.character, as_referee=context.is_referee)
    if actor.sheet.charisma is None:
        return None, "", None
    return actor.sheet.charisma, actor.name, actor.user


def _any_is_private(context: GameContext, ids: set[str]) -> bool:
    """Return whether any of these tables is private: a key's, or one of the game's own that is unshared."""
    return any(id_ not in context.book.all_tables for id_ in ids) or bool(ids & private_tables(context))


def _as_one_line(name: str, row: FilledRow) -> str:
    """Join a row's columns into one stat line.

    Columns such as Monster, Notes, HD and ML become `Goblin: HD 1; ML 7; Notes hungry`.
    """
    text = "".join(map(str, row.pieces))
    parts = [(header, "".join(map(str, pieces))) for header, pieces in row.parts]
    named = [part for part in parts if _NAMES_THE_CREATURE.search(part[0])]
    if not (named or name or text):
        named = [part for part in parts if not begins_with_a_stat(" ".join(part))][:1]
    others = sorted(
        (" ".join(part) for part in parts if part not in named), key=begins_with_a_stat, reverse=True
    )
    lead = [] if text.startswith(name.rstrip("…")) else [name]
    return ": ".join(filter(None, [*lead, text, *(value for _, value in named), "; ".join(others)]))
