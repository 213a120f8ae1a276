"""Wandering checks, and meeting what they bring."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from bot.cogs import encounters, tables
from bot.cogs.clock.events import CheckMade, RowTold, WanderingChecked
from bot.cogs.clock.scene import Delve
from bot.engine import find_scene
from bot.engine.cards.card import Button
from bot.engine.cards.entries import referee_button
from bot.engine.cards.text import clip, escape
from bot.engine.context import GameContext
from bot.engine.features import Awaiting
from bot.engine.loaded_scene import LoadedScene
from bot.engine.outbox import ForCaller
from bot.engine.panels import NothingChanged, ruling
from bot.store.showings import Place
from rules import exploring
from rules.errors import Refusal
from rules.meetings import Giveaway
from rules.spoilers import without_spoilers
from rules.stat_lines import holds_stat_line, is_counted_name, name_and_number

WanderingAnswer = Literal["meet", "tell", "skip"]

_MAX_WAITING = 20
_MAX_OFFERED_AT_ONCE = 3
_UNNAMED = "Wandering monsters"


def check(scene: LoadedScene[Delve], place: Place) -> None:
    """Make a secret wandering check, and act on a hit or leave it for the referee.

    If a player moved the clock, creatures arrive at once, and a row that begins with `>` is told to the
    players. Any other row may be a referee's note, so it waits. If a referee moved the clock, every hit
    waits.
    """
    context, table = scene.context, scene.state.table
    chance = exploring.chance(context.dice, scene.state.check_in_6)
    row = (tables.roll_unlogged(context, table) if chance.passed and table else None) or ""
    is_creatures = not row or holds_stat_line(row) or is_counted_name(row)
    waits = chance.passed and (context.is_referee or not (is_creatures or row.startswith(">")))
    event = WanderingChecked(context.by_caller, chance, row, waits)
    recorded = context.record(
        event, scene=scene, summary=CheckMade(context.by_caller), quiet=True, place=place
    )
    if row:
        context.note_quotation(_author(scene), "row")
    if waits:
        scene.change(
            replace(scene.state, waiting=(*scene.state.waiting, recorded.entry.number)[-_MAX_WAITING:])
        )
        if (
            recorded.secret
            and sum(isinstance(each, ForCaller) for each in context.outbox) < _MAX_OFFERED_AT_ONCE
        ):
            context.outbox.append(ForCaller(recorded.secret))
    elif chance.passed:
        (_meet if is_creatures else _tell)(scene, row, place)


@ruling(Delve)
def answer(scene: LoadedScene[Delve], entry: int, how: WanderingAnswer) -> None:
    scene.require_active()
    if entry not in scene.state.waiting:
        raise NothingChanged(f"The check in #{entry} has been answered already.")
    scene.change(replace(scene.state, waiting=tuple(each for each in scene.state.waiting if each != entry)))
    if how != "skip":
        (_meet if how == "meet" else _tell)(scene, _load_check(scene, entry).row, scene.place_for_roll())


def first_waiting(scene: LoadedScene[Delve]) -> tuple[int, WanderingChecked] | None:
    waiting = scene.state.waiting if scene.row.active else ()
    return (waiting[0], _load_check(scene, waiting[0])) if waiting else None


def awaiting(context: GameContext) -> Iterator[Awaiting]:
    game = context.game
    if context.is_referee and game.clock:
        scene = find_scene.load_by_number(context, Delve, game.id, game.clock)
        for entry in scene.state.waiting[:_MAX_OFFERED_AT_ONCE]:
            row = escape(clip(_load_check(scene, entry).row or _UNNAMED, 80))
            line = f"`#{entry}` 👣 A wandering check hit: {row}"
            yield Awaiting(line, Button("Rule on wanderers", referee_button(scene.public).id, "primary"))


def _load_check(scene: LoadedScene[Delve], entry: int) -> WanderingChecked:
    event = scene.context.loader().event(scene.entry(entry))
    assert isinstance(event, WanderingChecked)
    return event


def _meet(scene: LoadedScene[Delve], row: str, place: Place) -> None:
    name = (name_and_number(row) if len(row.split()) <= 3 and not holds_stat_line(row) else "") or _UNNAMED
    giveaway: Giveaway = "light" if scene.state.clock.has_light(time.time()) else ""
    met = encounters.meet_prepared(scene.context, place, row, giveaway, name, _author(scene))
    scene.change(scene.state.with_creatures(met, takes_the_turn=True))


def _tell(scene: LoadedScene[Delve], row: str, place: Place) -> None:
    if not row or holds_stat_line(row):
        raise Refusal("That row has a stat line, or nothing to tell. Press Meet them, or Not now.")
    context = scene.context
    context.record(RowTold(context.by_caller, without_spoilers(row).lstrip("> ")), place=place)
    context.note_quotation(_author(scene), "row")


def _author(scene: LoadedScene[Delve]) -> int | None:
    """Find who uploaded the wandering table, so that its rows can leave the log if that person is erased."""
    return tables.uploader_of(scene.context, scene.state.table) if scene.state.table else None
