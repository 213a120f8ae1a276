"""What is settled before the dice of a try to disarm: which trap, who is trying, and with what skill."""

import re
from dataclasses import dataclass

from bot.cogs.characters import KEEP_BOX, Actor, find_actor
from bot.cogs.traps.options import DisarmOptions
from bot.cogs.traps.scene import Trap, TrapNumbers
from bot.engine import find_scene, tries
from bot.engine.context import GameContext
from bot.engine.forms import Missing, question
from bot.engine.loaded_scene import LoadedScene
from rules import traps
from rules.book import Rulebook
from rules.dice import parse_amount
from rules.errors import Refusal, quoted
from rules.traps import Disarmer


@dataclass(slots=True)
class Approach:
    """The roll and its odds both start from one of these, so they can't disagree."""

    book: Rulebook
    actor: Actor
    disarmer: Disarmer
    trap: TrapNumbers
    scene: LoadedScene[Trap] | None  # None for a trap that nobody set

    @property
    def hidden(self) -> bool:
        return self.scene is not None and not self.scene.state.public_dice


def approach(
    context: GameContext, options: DisarmOptions, scene: LoadedScene[Trap] | None, *, needs_try: bool
) -> Approach:
    if scene is None and options.trap:
        scene = _set_trap_named(context, options.trap, options)
    actor = find_actor(
        context, options.character, as_referee=scene.caller_is_referee if scene else context.is_referee
    )
    if scene is None:
        trap = trap_numbers(context, options.trap_level, options.dungeon_level, options.damage)
        return Approach(context.book, actor, _disarmer(actor, options), trap, None)
    if needs_try:
        tries.require(scene, "disarm", actor.player)
    scene.require_active()
    if options.modifier is not None or options.save is not None:
        scene.require_referee("give a `modifier` or a `save`")
    return Approach(scene.book, actor, _disarmer(actor, options), scene.state.numbers, scene)


def trap_numbers(
    context: GameContext, stated: int | None, dungeon: int | None, typed_damage: str | None
) -> TrapNumbers:
    """From what was typed, and otherwise from the game."""
    book = context.book
    if typed_damage and not re.search(r"\d|d[%f{]", typed_damage, re.IGNORECASE):
        effect = quoted(f"damage:0 {typed_damage}")
        raise Refusal(
            f"`damage` begins with dice, as in `2d6 fire`. For an effect with no damage, use {effect}."
        )
    damage = parse_amount(typed_damage) if typed_damage else None
    level = traps.trap_level(book, stated, dungeon or context.game.dungeon_level, damage)
    damage = damage or traps.usual_damage(book, level.number)
    return TrapNumbers(level, damage.text, book.numbers.trap_fires_in_6, decoy=False)


def _set_trap_named(context: GameContext, name: str, options: DisarmOptions) -> LoadedScene[Trap] | None:
    """None if the name is only a label. One that is nearly a set trap's is refused, as a likely typo."""
    scene = find_scene.named(context, Trap, name)
    if options.trap_level or options.dungeon_level or options.damage:
        return scene if scene and scene.row.active else None
    if scene is None and (near := find_scene.resembling(context, Trap, name)):
        meant = quoted(near[0].public.name)
        raise Refusal(f"Did you mean {meant}? Pick it from the list. For another trap, add its `trap_level`.")
    return scene


def _disarmer(actor: Actor, options: DisarmOptions) -> Disarmer:
    as_non_thief = options.dex is not None or options.training is not None
    if options.thief_level is not None and as_non_thief:
        raise Refusal(
            "Give `thief_level` for a thief, or `dex` and `training` for anyone else, but not both: "
            "`/disarm thief_level:3` or `/disarm dex:12 training:2`."
        )
    thief_on_sheet = actor.sheet.class_ == "thief"
    if options.thief_level is not None or (thief_on_sheet and not as_non_thief):
        actor.stat("class_", "thief")
        if (level := actor.stat("level", options.thief_level)) is not None:
            return Disarmer(True, level)
    else:
        if thief_on_sheet:
            actor.typed_over.append("rolled as a non-thief, though the sheet is a thief's")
        if (dex := actor.stat("dexterity", options.dex)) is not None:
            return Disarmer(False, actor.stat("training", options.training) or 0, dex)
    if options.training is not None:
        raise Missing(f"Dexterity is missing: `/disarm dex:12 training:{options.training}`.")
    if thief_on_sheet:
        questions = [question(DisarmOptions, "thief_level")]
    elif actor.sheet.class_:
        questions = [question(DisarmOptions, "dex"), question(DisarmOptions, "training", required=False)]
    else:
        questions = [
            question(DisarmOptions, name, required=False) for name in ("thief_level", "dex", "training")
        ]
    raise Missing(
        "Who is trying? For a thief: `/disarm thief_level:3`. For anyone else: `/disarm dex:12`, "
        "with `training:2` if they have trained for years. Or save it once with `/character set`.",
        *questions,
        KEEP_BOX,
    )
