"""Autocomplete. Each function offers pairs of a name and a value, and none of them holds a secret."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import orjson

from bot.play import house, stages
from bot.play.actors import name_key, within_reach
from bot.play.visit import Visit
from bot.store import entries
from config.house import SETTINGS, values_of
from config.yaml_nodes import field_name
from rules.house import House
from rules.tables import Table

MOST = 25
LONGEST = 100
Offers = Iterable[tuple[str, str]]
Filled = Mapping[str, Any]
_FIRST_DICE = ("d20", "2d6", "d6", "3d6", "d%", "2-in-6", "6#3d6", "1d6 x 10 gp")


def suggest(visit: Visit, source: str, typed: str, filled: Filled) -> list[tuple[str, str]]:
    offers = {value: name for name, value in _SOURCES[source](visit, typed, filled) if len(value) <= LONGEST}
    return [
        (name if len(name) <= LONGEST else name[: LONGEST - 1] + "…", value) for value, name in offers.items()
    ][:MOST]


def _holding(typed: str, offers: Offers) -> Offers:
    """Those that hold the typed text, the closest first."""
    key = name_key(typed)
    found = [(name, value) for name, value in offers if key in name_key(name)]
    return sorted(
        found, key=lambda offer: (name_key(offer[1]) != key, not name_key(offer[0]).startswith(key))
    )


def _as_typed(typed: str, offers: Offers) -> Offers:
    """Enter takes the first offer, so where any text will do, the first must be what was typed."""
    if len(typed) > LONGEST:
        return []
    return [(typed, typed), *offers] if typed else offers


def _dice(visit: Visit, typed: str, filled: Filled) -> Offers:
    recent = entries.recent_words(visit.tx, visit.game.id, visit.caller.user, "roll")
    known = dict.fromkeys([*(orjson.loads(words).get("dice") for words in recent), *_FIRST_DICE])
    return _as_typed(typed, _holding(typed, ((dice, dice) for dice in known if dice)))


def _scenes(kind: str) -> Callable[[Visit, str, Filled], Offers]:
    def offers(visit: Visit, typed: str, filled: Filled) -> Offers:
        found = []
        for scene in stages.in_view(visit, kind, MOST, holding=name_key(typed)):
            name = orjson.loads(scene.words).get("name", f"The {kind}")
            found.append((f"{name} (#{scene.number}{'' if scene.open else ', over'})", f"#{scene.number}"))
        return found

    return offers


def _characters(visit: Visit, typed: str, filled: Filled) -> Offers:
    found = []
    for each in within_reach(visit, visit.referee):
        sheet = orjson.loads(each.sheet)
        calling = f"{sheet.get('class_', '')} {sheet.get('level', '')}".strip()
        found.append((f"{each.name} · {calling}" if calling else each.name, f"id:{each.id}"))
    return _holding(typed, found)


def _own_names(visit: Visit, typed: str, filled: Filled) -> Offers:
    return _as_typed(typed, _holding(typed, ((each.name, each.name) for each in within_reach(visit, False))))


def _picker_line(table: Table) -> str:
    bands = table.bands[:: table.favour]
    quoted = " (as quoted)" * table.name.endswith("as quoted")
    return f"{table.id}{quoted}: " + ", ".join(
        f"{band.symbol or band.span} {band.name.lower()}" for band in bands[:12]
    )


def _reaction_tables(visit: Visit, typed: str, filled: Filled) -> Offers:
    key = name_key(typed)
    tables = [
        table for table in visit.book.reactions.values() if key in table.id or key in name_key(table.name)
    ]
    return [(_picker_line(table), table.id) for table in sorted(tables, key=lambda table: table.id != key)]


def _tables(visit: Visit, typed: str, filled: Filled) -> Offers:
    plain = (
        (f"{table.id}: {table.name}, {table.dice.text}", table.id) for table in visit.book.tables.values()
    )
    return [*_holding(typed, plain), *_reaction_tables(visit, typed, filled)]


def _settings(visit: Visit, typed: str, filled: Filled) -> Offers:
    return _holding(typed, ((f"{name}: {House.model_fields[name].description}", name) for name in SETTINGS))


def _values(visit: Visit, typed: str, filled: Filled) -> Offers:
    setting = field_name(str(filled.get("setting", "")))
    if setting not in SETTINGS:
        return []
    words, numbers = values_of(setting)
    now = str(getattr(visit.book.house, setting))
    values = [*words, *map(str, numbers[:20])] if words or numbers else [now, "2d10", "d100"]
    offers = _holding(typed, ((value + " (now)" * (value == now), value) for value in values))
    return offers if words and not numbers else _as_typed(typed, offers)


def _changes(visit: Visit, typed: str, filled: Filled) -> Offers:
    return _holding(typed, ((name, name) for name in house.resettable(house.in_force(visit).own)))


_SOURCES: dict[str, Callable[[Visit, str, Filled], Offers]] = {
    "dice": _dice,
    "traps": _scenes("trap"),
    "encounters": _scenes("encounter"),
    "characters": _characters,
    "own_names": _own_names,
    "reaction_tables": _reaction_tables,
    "tables": _tables,
    "settings": _settings,
    "values": _values,
    "changes": _changes,
}
