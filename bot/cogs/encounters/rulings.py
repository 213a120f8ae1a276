"""What a referee does from an encounter's panel."""

from dataclasses import replace

from bot.cogs.encounters import events
from bot.cogs.encounters.options import ReactionOptions
from bot.cogs.encounters.scene import Encounter
from bot.engine import tries
from bot.engine.events import UserText
from bot.engine.forms import Missing, question
from bot.engine.loaded_scene import LoadedScene
from bot.engine.panels import ruling
from bot.engine.views import ActionResult
from rules import meetings, reactions
from rules.errors import Refusal

Scene = LoadedScene[Encounter]


@ruling(Encounter)
def shift_mood(scene: Scene, steps: int) -> ActionResult | None:
    return _move_mood(scene, scene.state.shifted(scene.book, steps).mood)


@ruling(Encounter)
def set_mood(scene: Scene, number: int | None) -> ActionResult | None:
    if number is None:
        raise Missing("Type a number.", question(ReactionOptions, "mood"))
    return _move_mood(scene, reactions.checked_mood(scene.book.reactions[scene.state.table], number))


@ruling(Encounter)
def set_save_bonus(scene: Scene, bonus: int | None) -> ActionResult | None:
    if bonus is None:
        raise Missing("Type a number.", question(ReactionOptions, "save_bonus"))
    scene.require_active()
    scene.save(replace(scene.state, save_bonus=bonus))
    return _record_adjustment(scene, events.SaveBonusSet(_by(scene), scene.state.mood_in(scene.book), bonus))


@ruling(Encounter)
def undo(scene: Scene) -> ActionResult:
    """Put the mood back as it was before the last influence, and give that try back."""
    if scene.state.undo is None:
        raise Refusal("There is no influence to undo since the mood was last ruled on.")
    scene.require_active()
    entry, mood = scene.state.undo
    scene.save(replace(scene.state, mood=mood, undo=None))
    tries.give_back(scene, entry)
    event = events.InfluenceUndone(_by(scene), scene.state.mood_in(scene.book), entry)
    return scene.context.record(
        event, scene=scene, summary=events.UndoSummary(_by(scene)) if scene.state.secret else None
    )


@ruling(Encounter)
def check_morale(scene: Scene, typed: int | None) -> ActionResult:
    scene.require_active()
    state = scene.state
    if (score := typed or state.morale) is None:
        raise Missing("This creature has no morale score yet.", question(ReactionOptions, "morale"))
    morale = meetings.morale(scene.book, scene.context.dice, score, state.passes)
    scene.save(
        replace(state, morale=score, passes=state.passes + 1 if morale.result == "holds" else state.passes)
    )
    event = events.MoraleChecked(_by(scene), morale, scene.book.wording[f"morale_{morale.result}"])
    return scene.context.record(
        event, scene=scene, summary=events.MoraleSummary(_by(scene)) if state.secret else None
    )


@ruling(Encounter)
def end(scene: Scene) -> ActionResult:
    scene.require_active()
    scene.save(scene.state, active=False)
    return scene.context.record(events.EncounterRuled(_by(scene), "end"), scene=scene)


@ruling(Encounter)
def reopen(scene: Scene) -> ActionResult:
    if scene.row.active:
        raise Refusal("That encounter is not over.")
    scene.save(scene.state, active=True)
    return scene.context.record(events.EncounterRuled(_by(scene), "reopen"), scene=scene)


def reveal(scene: Scene) -> ActionResult:
    if not scene.state.secret:
        raise Refusal("There is nothing left to reveal.")
    scene.save(replace(scene.state, secret=False))
    scene.share_with_referees()
    event = events.EncounterRevealed(_by(scene), scene.state.mood_in(scene.book))
    return scene.unseal(scene.context.record(event, scene=scene))


def _move_mood(scene: Scene, number: int) -> ActionResult | None:
    scene.require_active()
    scene.save(replace(scene.state, mood=number, undo=None))
    return _record_adjustment(scene, events.MoodSet(_by(scene), scene.state.mood_in(scene.book)))


def _record_adjustment(scene: Scene, event: events.MoodSet | events.SaveBonusSet) -> ActionResult | None:
    """In a secret encounter it is sealed, and nothing is posted."""
    if not scene.state.secret:
        return scene.context.record(event, scene=scene)
    scene.context.record(event, scene=scene, summary=events.SecretRuling(event.user_text), quiet=True)
    return None


def _by(scene: Scene) -> UserText:
    return UserText(who=scene.context.caller.name)
