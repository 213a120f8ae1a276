"""What a referee does from a panel. Whether an entry is written never depends on a secret."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

import orjson

from bot.play.actors import Missing
from bot.play.facts import Rallied, Ruled, Veiled
from bot.play.notices import Notice, Told
from bot.play.panels import Panel, panel_of, refereed
from bot.play.scenes import Encounter, Trap
from bot.play.stages import Stage
from bot.play.traps import OPENED_AT_THE_END
from bot.play.visit import GONE, Visit
from bot.store import entries, scenes
from rules import meetings, reactions
from rules.errors import Refusal

P = ParamSpec("P")
Outcome = tuple[Notice | None, Panel]  # what the channel hears, if anything, and the panel afterwards


def _ruling(
    *kinds: type,
) -> Callable[
    [Callable[Concatenate[Stage[Any], P], Told | None]], Callable[Concatenate[Visit, int, int, P], Outcome]
]:
    """Check who pressed, rule, and draw the panel again."""

    def wrap(
        rule: Callable[Concatenate[Stage[Any], P], Told | None],
    ) -> Callable[Concatenate[Visit, int, int, P], Outcome]:
        def ruled(visit: Visit, game: int, number: int, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
            stage = refereed(visit, game, number)
            if not isinstance(stage.state, kinds):
                raise Refusal(GONE)
            told = rule(stage, *args, **kwargs)
            return told.notice if told else None, panel_of(stage)

        return ruled

    return wrap


def _record(stage: Stage[Any], facts: Ruled, name: str = "", **more: Any) -> Told:
    kind = "reveal" if facts.what == "reveal" else "ruling"
    return stage.record(kind, facts, {"who": stage.visit.caller.name, "name": name}, **more)


def _adjust(stage: Stage[Encounter], what: Any, number: int | None = None, **changes: Any) -> Told | None:
    """In a secret encounter the channel hears nothing of it, unless a try is being undone."""
    stage.need_open()
    stage.save(replace(stage.state, **changes))
    mood = stage.state.mood_by(stage.book)
    quiet = stage.state.secret and what != "undo"
    veil = Veiled("ruling" if quiet else "undo") if stage.state.secret else None
    told = _record(
        stage, Ruled(what, number, mood), total=mood.number, outcome=mood.band.id, veil=veil, quiet=quiet
    )
    return None if quiet else told


@_ruling(Encounter)
def shift(stage: Stage[Encounter], steps: int) -> Told | None:
    return _adjust(stage, "mood", mood=stage.state.shifted(stage.book, steps).mood, undo=None)


@_ruling(Encounter)
def set_mood(stage: Stage[Encounter], number: int) -> Told | None:
    table = stage.book.reactions[stage.state.table]
    return _adjust(stage, "mood", mood=reactions.checked_mood(table, number), undo=None)


@_ruling(Encounter)
def set_save_bonus(stage: Stage[Encounter], bonus: int) -> Told | None:
    return _adjust(stage, "save_bonus", bonus, save_bonus=bonus)


@_ruling(Encounter)
def undo(stage: Stage[Encounter]) -> Told | None:
    """Put the mood back as it was before the last influence, and give that try back."""
    if stage.state.undo is None:
        raise Refusal("There is no influence to undo since the mood was last ruled on.")
    entry, mood = stage.state.undo
    told = _adjust(stage, "undo", entry, mood=mood, undo=None)
    scenes.forgive(stage.visit.tx, stage.scene, entry)
    return told


@_ruling(Encounter)
def morale(stage: Stage[Encounter], typed: int | None) -> Told:
    stage.need_open()
    state = stage.state
    if (score := typed or state.morale) is None:
        raise Missing("This creature has no morale score yet.")
    result = meetings.morale(stage.book, stage.visit.dice, score, state.passes)
    stage.save(replace(state, morale=score, passes=state.passes + (result.result == "holds")))
    return stage.record(
        "morale",
        Rallied(result, stage.book.wording[f"morale_{result.result}"]),
        {"who": stage.visit.caller.name},
        total=result.roll.total if result.roll else None,
        outcome=result.result,
        veil=Veiled("morale") if state.secret else None,
    )


@_ruling(Encounter)
def end(stage: Stage[Encounter]) -> Told:
    stage.need_open()
    stage.save(stage.state, open=False)
    return _record(stage, Ruled("end"))


@_ruling(Encounter)
def reopen(stage: Stage[Encounter]) -> Told:
    if stage.scene.open:
        raise Refusal("That encounter is not over.")
    stage.save(stage.state, open=True)
    return _record(stage, Ruled("reopen"))


@_ruling(Encounter, Trap)
def grant(stage: Stage[Any], entry: int | None) -> Told:
    """Give back the try that one entry used, or everybody's."""
    stage.need_open()
    tx = stage.visit.tx
    used = [each for each in scenes.tries_at(tx, stage.scene) if entry in (None, each.entry)]
    if not used:
        raise Refusal("There is no used try to give back.")
    scenes.forgive(tx, stage.scene, entry)
    tried = entries.one(tx, stage.scene.game, entry) if entry else None
    name = orjson.loads(tried.words).get("who", "") if tried else ""
    return _record(stage, Ruled("grant", entry), name, subject=used[0].user if entry else None)


@_ruling(Trap)
def rearm(stage: Stage[Trap]) -> Told:
    """As it was when set, with everybody's tries back."""
    if stage.state.status == "decoy":
        raise Refusal("Everybody knows that this is a decoy. Set a new trap.")
    stage.save(replace(stage.state, status="found" if stage.state.revealed else "unknown"), open=True)
    scenes.forgive(stage.visit.tx, stage.scene)
    return _record(stage, Ruled("rearm"))


@_ruling(Trap)
def remove(stage: Stage[Trap]) -> Told:
    stage.need_open()
    stage.save(replace(stage.state, status="removed"), open=False)
    return stage.unseal(_record(stage, Ruled("remove")), *OPENED_AT_THE_END)


@_ruling(Encounter, Trap)
def reveal(stage: Stage[Any]) -> Told:
    """Everything but the referee's notes."""
    state = stage.state
    if state.revealed if isinstance(state, Trap) else not state.secret:
        raise Refusal("There is nothing left to reveal.")
    if isinstance(state, Trap):
        status = "decoy" if state.set.decoy else "found" if stage.scene.open else state.status
        stage.save(replace(state, open=True, revealed=True, status=status), open=status == "found")
        facts = Ruled("reveal", trap=state.set)
    else:
        stage.save(replace(state, secret=False), kept=False)
        facts = Ruled("reveal", mood=stage.sight.mood)
    return stage.unseal(_record(stage, facts))
