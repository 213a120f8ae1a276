"""Who may see which table. A game's own plain tables are its referees' alone until they share them."""

from collections.abc import Collection
from dataclasses import replace

from bot.cogs.tables import queries
from bot.cogs.tables.events import TableShared
from bot.engine.context import GameContext
from bot.engine.events import UserText
from bot.engine.features import PrivateTables, features_of
from rules.book import Rulebook, table_id
from rules.errors import Refusal, Unclear, quoted
from rules.spoilers import spoilers_in
from rules.tables import Table, TablesById, first_of


def private_tables(context: GameContext) -> set[str]:
    """Return the ids of the game's own tables that have not been shared."""
    own = context.book.own_tables
    return set(own) - queries.shared(context.tx, context.game.id) if own else set()


def hidden_tables(context: GameContext) -> set[str]:
    """Return the ids of the game's own tables that the caller may not see."""
    return set() if context.is_referee else private_tables(context)


def visible_book(context: GameContext) -> Rulebook:
    """Return the game's rulebook without the tables that are hidden from the caller."""
    book, hidden = context.book, hidden_tables(context)
    return (
        replace(book, tables=first_of(book.tables, ids=(id_ for id_ in book.tables if id_ not in hidden)))
        if hidden
        else book
    )


def tables_of_features(context: GameContext) -> dict[str, tuple[str, PrivateTables]]:
    """Find the tables that other features keep for the referees. Return each one's name and keeper, by id."""
    keepers = (each.private_tables for each in features_of(context.registry) if each.private_tables)
    return {id_: (name, keeper) for keeper in keepers for id_, name in keeper.names(context).items()}


def uploader_of(context: GameContext, id_: str) -> int | None:
    if id_ in context.book.own_tables:
        return queries.uploaders(context.tx, context.game.id).get(id_)
    kept = tables_of_features(context).get(id_)
    return kept[1].uploader(context, id_) if kept else None


def referees_book(context: GameContext) -> Rulebook:
    """Return the rulebook with every table, including those that other features keep.

    It does not check that the caller may see them.
    """
    book, kept = context.book, tables_of_features(context)
    ids = [id_ for id_ in kept if id_ not in book.all_tables]
    theirs = TablesById(ids, lambda id_: kept[id_][1].fetch(context, id_))
    return replace(book, tables=first_of(book.tables, theirs, ids=[*book.tables, *ids]))


def find_table(context: GameContext, name: str) -> Table:
    """Find a table that the caller may use. A hidden one is refused in the same words as a missing one."""
    id_ = table_id(name)
    if (
        context.is_referee
        and id_ not in context.book.all_tables
        and id_ in (kept := tables_of_features(context))
    ):
        return kept[id_][1].fetch(context, id_)
    try:
        return visible_book(context).any_table(name)
    except Refusal as refusal:
        if isinstance(refusal, Unclear) or context.is_referee or not context.game.started:
            raise
        raise Refusal(
            f"{refusal} A game's own tables are the referees' until they use `/table share`."
        ) from None


def share(context: GameContext, name: str, public: bool) -> None:
    """Share a table, and those that it rolls on, with the players. Or make one table private again."""
    context.require_referee("share a table")
    book, table = context.book, context.book.any_table(name)
    before = queries.shared(context.tx, context.game.id)
    after = before | (_tables_reached_from(book, table) & book.own_tables) if public else before - {table.id}
    if after == before:
        if table.id not in book.own_tables:
            raise Refusal(
                f"Anyone may use {quoted(table.id)}. Only the game's own plain tables can be private."
            )
        raise Refusal(f"{quoted(table.id)} is {'shared' if public else 'private'} already.")
    for id_ in sorted(after - before):
        if spoilers := _spoilers_of(book.all_tables[id_]):
            raise Refusal(
                f"The players could read all of {quoted(id_)}, and it has the spoiler {quoted(spoilers[0])}. "
                "Take that out, or keep the table private and press Tell on each roll."
            )
    queries.set_shared(context.tx, context.game.id, after)
    context.record(TableShared(UserText(who=context.caller.name), tuple(sorted(after ^ before)), public))


def note_changed_tables(context: GameContext, imported: Collection[str]) -> list[str]:
    """Note who imported each table, and stop sharing those that are gone or now have a spoiler.

    Return the ids of those that are no longer shared because of a spoiler.
    """
    tx, game, book = context.tx, context.game.id, context.book
    shared, own = queries.shared(tx, game), book.own_tables
    taken_back = sorted(id_ for id_ in shared.intersection(imported) if _spoilers_of(book.all_tables[id_]))
    if (still_shared := (shared & own).difference(taken_back)) != shared:
        queries.set_shared(tx, game, still_shared)
    uploaders = queries.uploaders(tx, game) | dict.fromkeys(imported, context.caller.user)
    queries.set_uploaders(tx, game, {id_: user for id_, user in uploaders.items() if id_ in own})
    return taken_back


def _spoilers_of(table: Table) -> list[str]:
    return spoilers_in(*(text for band in table.bands for text in (band.name, band.words)))


def _tables_reached_from(book: Rulebook, table: Table) -> set[str]:
    found, waiting, tables = {table.id}, [table], book.all_tables
    while waiting:
        called = waiting.pop().calls - found
        found |= called
        waiting += [tables[id_] for id_ in called]
    return found
