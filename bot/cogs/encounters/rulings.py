"""What a referee does from an encounter's panel."""

from dataclasses import replace
from typing import Literal

from bot.cogs import factions
from bot.cogs.encounters import events, morale, queries
from bot.cogs.encounters.options import ReactionOptions
from bot.cogs.encounters.scene import Encounter
from bot.engine import tries
from bot.engine.events import Event
from bot.engine.forms import Missing, Question, question
from bot.engine.loaded_scene import LoadedScene
from bot.engine.options import Number
from bot.engine.panels import NothingChanged, ruling
from rules import reactions


@ruling(Encounter)
def shift_mood(scene: LoadedScene[Encounter], steps: int) -> None:
    scene.require_active()
    unchanged = f"The mood is as {'good' if steps > 0 else 'bad'} as it can be."
    _move_mood(scene, scene.state.shifted(scene.book, steps).mood, unchanged)


@ruling(Encounter)
def set_mood(scene: LoadedScene[Encounter], number: int | None) -> None:
    scene.require_active()
    table = scene.book.reactions[scene.state.table]
    if number is None:
        option = Number(
            "The mood", table.low, table.high, label=f"The mood, from {table.low} to {table.high}"
        )
        bands = "; ".join(f"{band.span} {band.name.lower()}" for band in table.bands)
        raise Missing("Type a number.", Question("mood", option, True, bands))
    _move_mood(scene, reactions.checked_mood(table, number), f"The mood is {number} already.")


@ruling(Encounter)
def set_save_bonus(scene: LoadedScene[Encounter], bonus: int | None) -> None:
    scene.require_active()
    if bonus is None:
        raise Missing("Type a number.", question(ReactionOptions, "save_bonus"))
    event = events.SaveBonusSet(scene.context.by_caller, scene.state.mood_in(scene.book), bonus)
    if bonus == scene.state.save_bonus and not scene.state.secret:
        raise NothingChanged(f"The bonus is {bonus:+} already.")
    scene.change(replace(scene.state, save_bonus=bonus))
    _record_ruling(scene, event, is_secret=scene.state.secret)


@ruling(Encounter)
def set_morale(scene: LoadedScene[Encounter], score: int | None) -> None:
    """Set the morale score. Checks that were passed against a different score no longer count."""
    scene.require_active()
    if score is None:
        raise Missing("Type a number.", question(ReactionOptions, "morale"))
    passes = scene.state.passes if score == scene.state.morale else 0
    scene.change(replace(scene.state, morale=score, passes=passes))
    _record_ruling(scene, events.MoraleScoreSet(scene.context.by_caller, score), is_secret=True)


@ruling(Encounter)
def undo(scene: LoadedScene[Encounter], shown: int) -> None:
    """Put the mood back as it was before the last influence, and give that try and any offer back.

    `shown` is the entry that the panel offered to undo.
    """
    scene.require_active()
    if scene.state.undo is None:
        raise NothingChanged("There is no influence to undo since the mood was last ruled on.")
    entry, mood = scene.state.undo
    if shown != entry:
        raise NothingChanged(
            f"There has been another try since #{shown}, so nothing was undone. The latest is #{entry}."
        )
    offers = tuple(each for each in scene.state.offers if each.entry != entry)
    scene.change(replace(scene.state, mood=mood, undo=None, offers=offers))
    tries.give_back(scene, entry)
    queries.stop_waiting(scene.context.tx, scene.row.game, entry)
    event = events.InfluenceUndone(scene.context.by_caller, scene.state.mood_in(scene.book), entry)
    scene.announce(event, events.UndoSummary(event.user_text) if scene.state.secret else None)
    scene.redraw(entry)


@ruling(Encounter)
def check_morale(scene: LoadedScene[Encounter], typed: int | None) -> None:
    morale.check(scene, typed)


@ruling(Encounter)
def end(scene: LoadedScene[Encounter]) -> None:
    """End the encounter. Its panel then offers to move its faction's standing."""
    scene.require_active()
    state = scene.state
    scene.change(state, active=False)
    scene.notice = "An offer was still waiting. Reopen the encounter to rule on it." if state.waiting else ""
    for each in state.waiting:
        queries.stop_waiting(scene.context.tx, scene.row.game, each.entry)
    _announce_and_redraw_offers(scene, "end")


@ruling(Encounter)
def reopen(scene: LoadedScene[Encounter]) -> None:
    if scene.row.active:
        raise NothingChanged("That encounter is not over.")
    scene.change(scene.state, active=True)
    for each in scene.state.waiting:
        queries.start_waiting(scene.context.tx, scene.row.game, each.entry, scene.row.number)
    _announce_and_redraw_offers(scene, "reopen")


def reveal(scene: LoadedScene[Encounter]) -> None:
    if not scene.state.secret:
        raise NothingChanged("There is nothing left to reveal.")
    scene.change(replace(scene.state, secret=False))
    scene.share_with_referees()
    context, number = scene.context, scene.row.number
    factions.note_meeting(context, number, factions.faction_of_scene(context, number), witnessed=True)
    scene.announce(events.EncounterRevealed(scene.context.by_caller, scene.state.mood_in(scene.book)))


def _announce_and_redraw_offers(scene: LoadedScene[Encounter], what: Literal["end", "reopen"]) -> None:
    scene.announce(events.EncounterRuled(scene.context.by_caller, what))
    for each in scene.state.waiting:
        scene.redraw(each.entry)


def _move_mood(scene: LoadedScene[Encounter], number: int, if_unchanged: str) -> None:
    """Set the mood, and log the ruling.

    In a secret encounter it is logged even if nothing changes, or the entries' numbers would give the mood
    away.
    """
    if number == scene.state.mood and not scene.state.secret:
        raise NothingChanged(if_unchanged)
    scene.change(replace(scene.state, mood=number, undo=None))
    event = events.MoodSet(scene.context.by_caller, scene.state.mood_in(scene.book))
    _record_ruling(scene, event, is_secret=scene.state.secret)


def _record_ruling(scene: LoadedScene[Encounter], event: Event, *, is_secret: bool) -> None:
    if is_secret:
        scene.record_quietly(event, events.SecretRuling(event.user_text))
    else:
        scene.announce(event)
