"""Setting a trap by hand, and laying one from a key."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from bot.cogs.traps.events import HarmText, TrapSet
from bot.cogs.traps.options import SetTrapOptions, settled
from bot.cogs.traps.pending_disarm import trap_numbers
from bot.cogs.traps.scene import Trap, TrapText
from bot.engine.cards.text import stacked
from bot.engine.context import GameContext
from bot.engine.events import SceneOpened, UserText
from bot.engine.loaded_scene import LoadedScene, make_scene
from bot.engine.names import short_id
from bot.store.showings import Place
from rules.book import Rulebook
from rules.errors import Refusal
from rules.spoilers import spoilers_in, without_spoilers


def set_trap(context: GameContext, options: SetTrapOptions) -> None:
    context.require_referee_if_started("set a trap")
    options = _checked(_with_spoilers_as_notes(options))
    trap = _new_trap(context, options, None)
    scene = make_scene(context, trap, secret=True)
    text = HarmText(who=context.caller.name, harm=trap.user_text.harm, effect=trap.user_text.effect)
    context.record(
        TrapSet(text, trap.numbers), options=options, scene=scene, summary=SceneOpened(context.by_caller)
    )


def check_trap(typed: Mapping[str, str]) -> None:
    """Check a key's trap as it is imported, refusing whatever `/trap set` would refuse or ask about."""
    _checked(SetTrapOptions.read(typed))


def chance_to_fire(book: Rulebook, typed: Mapping[str, str]) -> int:
    """Return the chance in 6 that a key's trap goes off."""
    return SetTrapOptions.read(typed).chance or book.numbers.trap_fires_in_6


def lay(
    context: GameContext,
    typed: Mapping[str, str],
    dungeon_level: int | None,
    place: Place,
    how: Literal["in view", "found", "tripped"],
) -> LoadedScene[Trap]:
    """Put a key's trap into play. Its card is posted, unless it was tripped and is about to go off."""
    trap = replace(
        _new_trap(context, SetTrapOptions.read(typed), dungeon_level),
        is_thing=how == "in view",
        laid_from=_checksum(typed),
    )
    scene = make_scene(
        context, replace(trap, status="found") if how == "found" else trap, secret=True, prepared_for=place
    )
    # A player can export the text of an entry that they set off, so this has none.
    event, summary = TrapSet(HarmText(), trap.numbers), SceneOpened(UserText())
    context.record(event, scene=scene, summary=summary, quiet=how == "tripped", place=place)
    return scene


def lay_again(scene: LoadedScene[Trap], typed: Mapping[str, str], dungeon_level: int | None) -> None:
    """Update a trap to match its key, keeping what has happened to it.

    One that has been revealed or is over takes only the new name.
    """
    old = scene.state
    if not (is_laid_from(scene, typed) and old.user_text.name == typed["name"]):
        new = _new_trap(scene.context, SetTrapOptions.read(typed), dungeon_level)
        is_settled = old.revealed or not (scene.row.active or old.left_behind)
        text = replace(old.user_text, name=new.user_text.name) if is_settled else new.user_text
        numbers = old.numbers if is_settled else new.numbers
        scene.change(replace(old, user_text=text, numbers=numbers, laid_from=_checksum(typed)))


def is_laid_from(scene: LoadedScene[Trap], typed: Mapping[str, str]) -> bool:
    return scene.state.laid_from == _checksum(typed)


def _with_spoilers_as_notes(options: SetTrapOptions) -> SetTrapOptions:
    """Move any spoilers into the notes, the only text of a trap that the players are never told."""
    told = {name: text for name, text in options.given().items() if isinstance(text, str) and name != "notes"}
    if not (spoilers := spoilers_in(*told.values())):
        return options
    stripped = {name: without_spoilers(text) for name, text in told.items()}
    return replace(SetTrapOptions.read(options.given() | stripped), notes=stacked(options.notes, *spoilers))


def _checksum(typed: Mapping[str, str]) -> str:
    return short_id(str(sorted((name, value) for name, value in typed.items() if name != "name")))


def _checked(options: SetTrapOptions) -> SetTrapOptions:
    if options.decoy and options.open:
        raise Refusal("Open dice would give a decoy away. Choose `decoy` or `open`, not both.")
    settled(options.harm)
    return options


def _new_trap(context: GameContext, options: SetTrapOptions, dungeon_level: int | None) -> Trap:
    harm = options.harm
    numbers = trap_numbers(context, options.trap_level, dungeon_level, harm)
    numbers = replace(
        numbers,
        fires=options.chance or numbers.fires,
        decoy=bool(options.decoy),
        hits=options.hits or "one",
        resets=bool(options.resets),
    )
    text = TrapText(
        name=options.name,
        description=options.description or "",
        notes=options.notes or "",
        damage=options.damage or "",
        harm=harm.label,
        effect=harm.effect,
        clue=options.clue or "",
        when_safe=options.when_safe or "",
    )
    return Trap(text, numbers, public_dice=bool(options.open))
