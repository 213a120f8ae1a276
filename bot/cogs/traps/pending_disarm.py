"""Working out a try to disarm before its dice are rolled: which trap, who is trying, and with what skill."""

from dataclasses import dataclass

from bot.cogs.characters import KEEP_BOX, Actor, Sheet, find_actor, keep_answers
from bot.cogs.traps import queries
from bot.cogs.traps.events import DisarmRolled
from bot.cogs.traps.options import DisarmOptions, settled
from bot.cogs.traps.scene import Trap, TrapNumbers
from bot.engine import find_scene
from bot.engine.context import GameContext
from bot.engine.forms import Missing, question
from bot.engine.loaded_scene import LoadedScene
from bot.engine.questions import Answer
from rules import characters, traps
from rules.book import Rulebook
from rules.errors import Refusal
from rules.harm import TypedHarm
from rules.traps import Disarmer

_ANOTHER = Answer("Another trap, with no card", "another", "yes")
_NO_HARM = TypedHarm()


@dataclass(slots=True)
class PendingDisarm:
    """A try to disarm, ready to be rolled. The roll and its odds both start here, so they always agree."""

    book: Rulebook
    actor: Actor
    disarmer: Disarmer
    trap: TrapNumbers
    scene: LoadedScene[Trap] | None  # None for a trap that nobody set
    typed_harm: TypedHarm = _NO_HARM  # the harm typed with the command, for a trap that nobody set

    @property
    def hidden(self) -> bool:
        """Whether the trap's level is kept from the players."""
        return self.scene is not None and not self.scene.state.public_dice

    @property
    def fingerprint(self) -> str:
        """The disarmer's skill, short enough for a button's id. It changes whenever the risk may have."""
        return (
            f"t{self.disarmer.level}"
            if self.disarmer.thief
            else f"{self.disarmer.level}d{self.disarmer.dexterity}"
        )


def pending_from_command(context: GameContext, options: DisarmOptions, *, needs_try: bool) -> PendingDisarm:
    """Work out the try that a command's options describe."""
    if scene := _set_trap_meant(context, options):
        return _pending_on_scene(scene, options, None, needs_try=needs_try)
    actor = find_actor(
        context, options.character, as_referee=context.is_referee, needs_sheet=not options.gives_skill
    )
    harm = settled(options.harm)
    trap = trap_numbers(context, options.trap_level, options.dungeon_level, harm)
    return PendingDisarm(context.book, actor, _disarmer(context.book, actor, options), trap, None, harm)


def pending_from_button(
    context: GameContext, game: int, number: int, options: DisarmOptions, keep: Sheet | None = None
) -> PendingDisarm:
    """Work out a try on the trap whose button was pressed. `keep` holds any answers to save to the sheet."""
    return _pending_on_scene(
        find_scene.load_by_number(context, Trap, game, number), options, keep, needs_try=True
    )


def dungeon_level_of(context: GameContext) -> int | None:
    """Look up the dungeon level that `/game set` gave. Only a started game can have one."""
    return queries.dungeon_level(context.tx, context.game.id) if context.game.started else None


def trap_numbers(
    context: GameContext, stated: int | None, dungeon: int | None, harm: TypedHarm
) -> TrapNumbers:
    """Work out a trap's level, damage and save from what was typed, or else from the game's defaults."""
    book = context.book
    level = traps.trap_level(book, stated, dungeon or dungeon_level_of(context), harm.damage)
    damage = harm.damage or traps.usual_damage(book, level.number)
    save = harm.saving_throw(book)
    return TrapNumbers(level, damage.text, book.numbers.trap_fires_in_6, decoy=False, save=save)


def _pending_on_scene(
    scene: LoadedScene[Trap], options: DisarmOptions, keep: Sheet | None, *, needs_try: bool
) -> PendingDisarm:
    scene.require_active()
    if options.modifier is not None or options.save is not None:
        scene.require_referee("give a `modifier` or a `save`")
    actor = find_actor(scene.context, options.character, as_referee=scene.caller_is_referee)
    if keep:
        actor = keep_answers(scene.context, actor, keep)
    if needs_try:
        actor.require_try(scene, DisarmRolled.kind, "disarm")
    return PendingDisarm(scene.book, actor, _disarmer(scene.book, actor, options), scene.state.numbers, scene)


def _set_trap_meant(context: GameContext, options: DisarmOptions) -> LoadedScene[Trap] | None:
    """Find the set trap that the options mean, asking if that is unclear.

    Return None for a trap that has no card, which the options may name and describe.
    """
    if options.another:
        return None
    finder = find_scene.SceneFinder(context, Trap, "trap", _ANOTHER)
    if options.trap:
        scene = finder.named(options.trap)
        reuses_old_name = (
            scene and not scene.row.active and options.describes_trap and "#" not in options.trap
        )
        return None if reuses_old_name else scene
    if options.describes_trap:
        if here := finder.active_here():
            raise finder.which("There is a trap's card here, and you have also described a trap.", here)
        return None
    scene = finder.unnamed()
    if scene is None or scene.row.active:
        return scene
    if scene.is_latest_here:  # somebody else may have got there a moment sooner
        raise finder.which(scene.ending, [])
    return None


def _disarmer(book: Rulebook, actor: Actor, options: DisarmOptions) -> Disarmer:
    """Work out the actor's skill from the options and their sheet, asking for whatever is missing."""
    as_non_thief = options.dex is not None or options.training is not None
    if options.thief_level is not None and as_non_thief:
        raise Refusal(
            "Give `thief_level` for a thief, or `dex` and `training` for anyone else, but not both: "
            "`/disarm thief_level:3` or `/disarm dex:12 training:2`."
        )
    sheet = actor.sheet
    class_, level = characters.class_of(book, sheet), characters.thief_level(book, sheet)
    thief_on_sheet = class_ is not None and class_.thief and (level is not None or sheet.level is None)
    if level and not as_non_thief and options.thief_level in (None, level):
        return Disarmer(True, level)
    if options.thief_level is not None:
        actor.stat("class_", "thief")
        actor.stat("level", options.thief_level)
        return Disarmer(True, options.thief_level)
    if thief_on_sheet and not as_non_thief and sheet.class_ != "thief":
        raise Missing("That class needs a level: `/character set level:3`.")
    if as_non_thief or not thief_on_sheet:
        if as_non_thief or class_:  # so that nobody is asked for a Dexterity that can't be used
            traps.require_that_anyone_may_try(book)
        if thief_on_sheet:
            actor.typed_over.append("rolled as a non-thief, though the sheet is a thief's")
        elif sheet.class_ and class_ is None:
            actor.typed_over.append(f"rolled as a non-thief, since this game has no class {sheet.class_}")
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
