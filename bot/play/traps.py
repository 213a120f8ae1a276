"""Setting, searching for, disarming and tripping traps."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.play import options as o
from bot.play import stages
from bot.play.actors import Actor, Missing, actor
from bot.play.facts import Disarmed, Searched, TrapSet, Tripped, Veiled
from bot.play.notices import Told
from bot.play.scenes import Trap
from bot.play.stages import Stage
from bot.play.visit import Visit
from rules import saves, traps
from rules.book import Rulebook
from rules.dice import parse, parse_amount
from rules.errors import Refusal, quoted
from rules.saves import Target
from rules.traps import Disarmer

# What is unsealed when a trap is removed or sprung. Searches stay secret until a reveal.
OPENED_AT_THE_END = ("disarm", "trigger")
_NO_PRECAUTION = ("no", "none", "nothing", "false", "n/a", "-", "0")


@dataclass(slots=True)
class Approach:
    """Everything about a try on a trap that is settled before the dice. `/odds` stops here."""

    book: Rulebook
    who: Actor
    hands: Disarmer
    trap: TrapSet
    stage: Stage[Trap] | None

    @property
    def hidden(self) -> bool:
        return self.stage is not None and not self.stage.state.open


def set_trap(visit: Visit, options: o.SetTrap) -> Told:
    stages.need_scene_maker(visit, "set a trap")
    if options.decoy and options.open:
        raise Refusal("Open dice would give a decoy away. Choose `decoy` or `open`, not both.")
    trap = _numbers(visit, options.trap_level, None, options.damage)
    trap = replace(trap, fires=options.chance or trap.fires, decoy=bool(options.decoy))
    words = {key: getattr(options, key) for key in ("name", "description", "notes", "damage")}
    words["harm"] = _label(options.damage)
    stage = stages.make(visit, Trap(trap, bool(options.open)), words, secret=True)
    total = 0 if trap.decoy else trap.level.number
    return stage.record(
        "trap", trap, {"who": visit.caller.name}, options=options, total=total, veil=Veiled("trap")
    )


def approach(visit: Visit, options: o.Disarm, stage: Stage[Trap] | None, *, to_try: bool) -> Approach:
    if stage is None and options.trap:
        stage = _set_trap_named(visit, options.trap, options)
    who = actor(visit, options.character, referee=stage.referee if stage else visit.referee)
    if stage is None:
        trap = _numbers(visit, options.trap_level, options.dungeon_level, options.damage)
        return Approach(visit.book, who, _hands(who, options), trap, None)
    if to_try:
        stage.need_try("disarm", who)
    stage.need_open()
    if options.modifier is not None or options.save is not None:
        stage.need_referee("give a `modifier` or a `save`")
    return Approach(stage.book, who, _hands(who, options), stage.state.set, stage)


def disarm(visit: Visit, options: o.Disarm, stage: Stage[Trap] | None = None) -> Told:
    at = approach(visit, options, stage, to_try=True)
    book, who, trap, stage = at.book, at.who, at.trap, at.stage
    attempt = traps.disarm(book, visit.dice, at.hands, trap.level.number, options.modifier or 0)
    if trap.decoy:
        attempt = replace(attempt, outcome="armed", fumbled=False, cap_decided=False, low_level=None)
    precaution = (
        None if (options.precaution or "").casefold().rstrip(".") in _NO_PRECAUTION else options.precaution
    )
    saving = traps.may_save(book, prepared=bool(precaution))
    target = _save_target(book, who, options) if saving else None
    harm = None
    if attempt.outcome == "triggered":
        harm = traps.spring(book, visit.dice, parse(trap.damage), target)
    text = book.wording["trap_nothing" if trap.decoy else f"trap_{attempt.outcome}"]
    facts = Disarmed(at.hands, attempt, None if at.hidden else trap.level, harm, text, trap.decoy)
    words = {**who.words, "precaution": precaution, "expected_save": bool(precaution or options.save)}
    logged: dict[str, Any] = {"total": attempt.total, "outcome": attempt.outcome, "subject": who.user}
    if stage is None:
        words |= {"trap": options.trap, "damage": options.damage, "harm": _label(options.damage)}
        return who.acted(visit, visit.record("disarm", facts, words, options=options, **logged))
    ends = attempt.outcome != "armed"
    if ends:
        stage.save(replace(stage.state, status="sprung" if harm else "removed"), open=False)
    veil = Veiled("disarm", book.wording["trap_nothing"], hands=at.hands) if at.hidden and not ends else None
    used = replace(options, trap_level=None, dungeon_level=None)
    words["ignored"] = used != options or options.damage is not None
    told = stage.spend_try(
        "disarm", who, stage.record("disarm", facts, words, options=used, veil=veil, **logged)
    )
    return stage.unseal(told, *OPENED_AT_THE_END) if ends else told


def disarm_pressed(visit: Visit, game: int, number: int, options: o.Disarm) -> Told:
    return disarm(visit, options, stages.pressed(visit, game, number, Trap))


def search(visit: Visit, game: int, number: int, typed: o.Sheet) -> Told:
    stage, who = _trying(visit, game, number, "search")
    if stage.state.status == "found":
        raise Refusal("That trap has been found already.")
    calling, level = who.stat("class_", typed.class_), who.stat("level", typed.level)
    if calling is None or (calling == "thief" and level is None):
        needs = ("level",) if calling else ("class_",) if level else ("class_", "level")
        raise Missing("A search needs your class, and a thief's level too.", *needs)
    chance = traps.search(stage.book, visit.dice, calling, level or 1)
    found = chance.hit and not stage.state.set.decoy
    if found:
        stage.save(replace(stage.state, status="found"))
    text = stage.book.wording["search_found" if found else "search_nothing"]
    told = stage.record(
        "search",
        Searched(chance, found, text),
        {**who.words, "as": f"thief {level}" if calling == "thief" else calling},
        options=typed,
        total=chance.roll.total,
        outcome="found" if found else "nothing",
        subject=who.user,
        veil=Veiled("search", text, found),
    )
    return stage.spend_try("search", who, told)


def trigger(visit: Visit, game: int, number: int) -> Told:
    """Open the chest or step on the flagstone, and find out."""
    stage, who = _trying(visit, game, number, "trigger")
    book, trap = stage.book, stage.state.set
    chance = traps.chance(visit.dice, trap.fires)
    harm = None
    if chance.hit and not trap.decoy:
        target = _save_target(book, who, o.Disarm()) if traps.may_save(book, prepared=False) else None
        harm = traps.spring(book, visit.dice, parse(trap.damage), target)
        stage.save(replace(stage.state, status="sprung"), open=False)
    text = book.wording["trap_triggered" if harm else "trap_nothing"]
    told = stage.record(
        "trigger",
        Tripped(chance.roll, None if stage.state.open else chance.within, harm, text),
        who.words,
        total=chance.roll.total,
        outcome="triggered" if harm else "armed",
        veil=None if harm or stage.state.open else Veiled("trigger", text),
    )
    told = stage.spend_try("trigger", who, told)
    return stage.unseal(told, *OPENED_AT_THE_END) if harm else told


def _set_trap_named(visit: Visit, name: str, options: o.Disarm) -> Stage[Trap] | None:
    """None if it is only a label. A near miss is refused, or it would roll against a trap that nobody set."""
    stage = stages.named(visit, Trap, name)
    if options.trap_level or options.dungeon_level or options.damage:
        return stage if stage and stage.scene.open else None
    if stage is None and (near := stages.resembling(visit, Trap, name)):
        meant = quoted(stages.staged(visit, near[0], Trap).sight.name)
        raise Refusal(f"Did you mean {meant}? Pick it from the list. For another trap, add its `trap_level`.")
    return stage


def _trying(visit: Visit, game: int, number: int, action: str) -> tuple[Stage[Trap], Actor]:
    stage = stages.pressed(visit, game, number, Trap)
    who = actor(visit, None, referee=stage.referee)
    stage.need_try(action, who)
    stage.need_open()
    return stage, who


def _numbers(visit: Visit, stated: int | None, dungeon: int | None, typed_damage: str | None) -> TrapSet:
    book = visit.book
    if typed_damage and not re.search(r"\d|d[%f{]", typed_damage, re.IGNORECASE):
        effect = quoted(f"damage:0 {typed_damage}")
        raise Refusal(
            f"`damage` begins with dice, as in `2d6 fire`. For an effect with no damage, use {effect}."
        )
    damage = parse_amount(typed_damage) if typed_damage else None
    level = traps.trap_level(book, stated, dungeon or visit.game.dungeon_level, damage)
    damage = damage or traps.usual_damage(book, level.number)
    return TrapSet(level, damage.text, book.numbers.trap_fires_in_6, False)


def _label(damage: str | None) -> str:
    """What kind of harm it is, as in `2d6 fire` or `2d6[fire]`."""
    return ", ".join(filter(None, (*parse(damage).notes, parse(damage).label))) if damage else ""


def _hands(who: Actor, options: o.Disarm) -> Disarmer:
    untrained = options.dex is not None or options.training is not None
    if options.thief_level is not None and untrained:
        raise Refusal(
            "Give `thief_level` for a thief, or `dex` and `training` for anyone else, but not both: "
            "`/disarm thief_level:3` or `/disarm dex:12 training:2`."
        )
    thief_on_sheet = who.sheet.get("class_") == "thief"
    if options.thief_level is not None or (thief_on_sheet and not untrained):
        who.stat("class_", "thief")
        if (level := who.stat("level", options.thief_level)) is not None:
            return Disarmer(True, level)
    else:
        if thief_on_sheet:
            who.typed_over.append("rolled as a non-thief, though the sheet is a thief's")
        if (dex := who.stat("dexterity", options.dex)) is not None:
            return Disarmer(False, who.stat("training", options.training) or 0, dex)
    if options.training is not None:
        raise Missing(f"Dexterity is missing: `/disarm dex:12 training:{options.training}`.")
    needs = ("thief_level",) * thief_on_sheet or ("dex", "training")
    raise Missing(
        "Who is trying? For a thief: `/disarm thief_level:3`. For anyone else: `/disarm dex:12`, "
        "with `training:2` if they have trained for years. Or save it once with `/character set`.",
        *(needs if "class_" in who.sheet else ("thief_level", *needs)),
    )


def _save_target(book: Rulebook, who: Actor, options: o.Disarm) -> Target:
    column = book.house.trap_save_column
    known = who.save_target(book, column, options.save)
    if options.thief_level and not (options.save or who.sheet.get(f"save_{column}")):
        return saves.class_target(book, "thief", options.thief_level, column)
    return known or saves.class_target(book, who.sheet.get("class_", "fighter"), 1, column)
