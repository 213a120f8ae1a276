"""Autocomplete for tables. A reaction table shows its bands, so that nobody picks the wrong one."""

from bot.cogs.tables.sharing import hidden_tables, private_tables, tables_of_features, visible_book
from bot.engine.autocomplete import (
    MAX_SUGGESTIONS,
    VALUE_BEFORE_COLON,
    Autocomplete,
    Suggestion,
    Typing,
    matching,
)
from bot.engine.context import GameContext
from bot.engine.names import name_key
from rules.book import table_id
from rules.tables import Table


def _reaction_tables(context: GameContext, typing: Typing) -> list[Suggestion]:
    """Suggest reaction tables.

    A version that a blog quotes comes after the books' own, unless its whole id has been typed.
    """
    key = name_key(typing.text)
    tables = [
        each
        for each in context.book.reactions.values()
        if key in name_key(f"{each.id} {each.name} {each.note}")
    ]
    return [
        Suggestion(_with_bands(table), table.id)
        for table in sorted(tables, key=lambda table: (table.id != key, _is_quoted(table)))[:MAX_SUGGESTIONS]
    ]


def _tables(context: GameContext, typing: Typing) -> list[Suggestion]:
    """Suggest any table, with the game's own before the shipped ones.

    A reaction table is offered only once the start of its id has been typed.
    """
    book, begun = visible_book(context), table_id(typing.text)
    tables = sorted(book.tables.values(), key=lambda table: table.id not in book.own_tables)
    plain = (Suggestion(f"{table.id}: {table.name}, {table.dice.text}", table.id) for table in tables)
    reactions = [
        Suggestion(_with_bands(table), id_)
        for id_, table in book.reactions.items()
        if begun and id_.startswith(begun) and id_ not in book.tables
    ]
    kept = tables_of_features(context) if context.is_referee else {}
    of_features = (Suggestion(f"{id_}: {name}", id_) for id_, (name, _) in kept.items())
    return [*matching(typing.text, [*of_features, *plain]), *reactions]


def _own_tables(context: GameContext, typing: Typing) -> list[Suggestion]:
    own, private = context.book.own_tables - hidden_tables(context), private_tables(context)
    return matching(
        typing.text,
        (Suggestion(f"{id_}: {'private' if id_ in private else 'shared'}", id_) for id_ in sorted(own)),
    )


def _is_quoted(table: Table) -> bool:
    return table.name.endswith("as quoted")


def _with_bands(table: Table) -> str:
    name = f"{table.id} (as quoted, not the book's)" if _is_quoted(table) else table.id
    bands = table.bands[:12] if table.favour > 0 else table.bands[:-13:-1]
    return f"{name}: " + ", ".join(f"{band.symbol or band.span} {band.name.lower()}" for band in bands)


REACTION_TABLES = Autocomplete(_reaction_tables, VALUE_BEFORE_COLON)
OWN_TABLES = Autocomplete(_own_tables, VALUE_BEFORE_COLON)
TABLES = Autocomplete(_tables, VALUE_BEFORE_COLON)
