"""Reading the log: a page of it, all of it, or a tally of its dice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import orjson

from bot.play import options as o
from bot.play.facts import Changed, Disarmed, Drawn, Met, Parleyed, Rolled, Ruled, TrapSet, Tripped
from bot.play.notices import Notice, Reader, Recall, Secret
from bot.play.visit import Visit
from bot.store import entries
from bot.store.entries import Entry, Filter
from bot.store.sql import Tx
from rules import fairness
from rules.dice import Thrown
from rules.errors import Refusal

PAGE = 10
_TYPED = ("dice", "trap", "damage", "precaution", "says")


@dataclass(frozen=True, slots=True)
class Page:
    game: int
    lines: list[Notice | Secret]
    older: bool
    newer: bool
    whole_game: bool


@dataclass(frozen=True, slots=True)
class Span:
    """The entries that somebody asked for. It can be sent to a worker process."""

    reader: Reader
    which: Filter


class Line:
    """An entry for export. Where `notice` is None, the reader gets only a stub."""

    def __init__(self, entry: Entry, notice: Notice | None) -> None:
        self._entry = entry
        self.number = entry.number
        self.notice = notice

    @cached_property
    def plain(self) -> dict[str, Any]:
        entry, notice = self._entry, self.notice
        seal = {"seal": entry.seal} if entry.seal else {}
        if notice is None:
            return {"number": entry.number, **seal}
        typed = {key: notice.words[key] for key in _TYPED if key in notice.words}
        more = {
            **{key: notice.words.get(key) for key in ("who", "label", "name")},
            "scene": entry.scene,
            "scene_name": notice.scene.name if notice.scene else None,
            **_particulars(notice),
            **seal,
            "salt": entry.salt,
            "secret": True if entry.sealed else None,
        }
        return {
            "number": entry.number,
            "kind": entry.kind,
            "at": datetime.fromtimestamp(entry.at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            "channel": str(entry.channel),
            "user": str(entry.user) if entry.user else None,
            "inputs": orjson.loads(entry.inputs) | typed,
            "dice": [
                {"sides": die, "value": value}
                if isinstance(die, int)
                else {"sides": len(die), "value": value, "faces": die}
                for die, value in orjson.loads(entry.dice)
            ],
            "total": entry.total,
            "outcome": entry.outcome,
            **{key: value for key, value in more.items() if value is not None},
        }


def line_for(recall: Recall, entry: Entry, reader: Reader) -> Line:
    told = recall.for_reader(entry, reader) if reader.reads(entry) else None
    return Line(entry, told.opened if isinstance(told, Secret) else told)


def span(visit: Visit, options: o.Entries, user: int | None = None, kind: str | None = None) -> Span:
    first, last = options.first or 1, min(options.last or visit.last, visit.last)
    if options.first and options.last and options.first > options.last:
        raise Refusal("`first` must not be after `last`.")
    if first > last:
        raise Refusal(
            f"The log ends at #{visit.last}." if visit.last else "Nothing has been rolled here yet."
        )
    channel = None if visit.referee else visit.caller.channel
    reader = visit.caller.user if kind in ("roll", "table") else None  # a seal does not say which it is
    return Span(visit.reader, Filter(visit.game.id, first, last, channel, user, kind, reader, visit.referee))


def page(visit: Visit, options: o.Entries, user: int | None, kind: str | None, edge: int = 0) -> Page:
    """The newest entries; or those after entry `edge` if it is positive, and before it if negative."""
    which = span(visit, options, user, kind).which
    newest = edge < 0 if edge else options.first is None or options.last is not None
    near = which._replace(first=max(edge + 1, which.first)) if edge > 0 else which
    near = which._replace(last=min(-edge - 1, which.last)) if edge < 0 else near
    found = entries.page(visit.tx, near, PAGE + 1, newest=newest)
    more, found = len(found) > PAGE, found[-PAGE:] if newest else found[:PAGE]
    recall = Recall(visit.tx)
    lines = [recall.for_reader(entry, visit.reader) for entry in found]
    older, newer = (more, edge < 0) if newest else (edge > 0, more)
    return Page(visit.game.id, lines, older, newer, visit.referee)


def turn_page(
    visit: Visit, game: int, options: o.Entries, user: int | None, kind: str | None, edge: int
) -> Page:
    visit.need_game(game)
    return page(visit, options, user, kind, edge)


def lines(tx: Tx, asked: Span) -> Iterator[Line]:
    """One for every number, so that a gap would show."""
    recall = Recall(tx)
    for entry in entries.every(tx, asked.which._replace(channel=None)):
        yield line_for(recall, entry, asked.reader)


def tally(tx: Tx, asked: Span) -> fairness.Fairness:
    """Secret rolls are left out even once revealed, since people choose which to reveal."""
    seen: Counter[Thrown] = Counter()
    for dice in entries.open_dice(tx, asked.which):
        for die, value in orjson.loads(dice):
            seen[die if isinstance(die, int) else tuple(die), value] += 1
    return fairness.judge(seen)


def _particulars(notice: Notice) -> dict[str, Any]:
    match facts := notice.facts:
        case Rolled(rolls) if len(rolls) > 1:
            return {"totals": [roll.total for roll in rolls]}
        case Disarmed(harm=harm) | Tripped(harm=harm) if harm:
            return {"damage": harm.full, "taken": harm.taken}
        case TrapSet():
            return {"trap_level": facts.level.number, "trap_damage": facts.damage, "decoy": facts.decoy}
        case Met():
            return {"table": facts.table}
        case Drawn():
            return {"table": facts.table, "result": "".join(map(str, facts.row.pieces)) or facts.name}
        case Parleyed():
            return {"result": facts.influence.result, "before": facts.before.number}
        case Ruled():
            return {"what": facts.what, "save_bonus" if facts.what == "save_bonus" else "entry": facts.number}
        case Changed():
            return {"what": facts.what, "changes": list(facts.lines) or notice.words.get("changes")}
    return {}
