"""Making, changing and deleting factions, and noting their meetings with the party."""

from collections.abc import Iterator, Mapping

from bot.cogs.factions import history, queries
from bot.cogs.factions.events import FactionChanged, FactionText, Preparation
from bot.cogs.factions.history import FactionView
from bot.cogs.factions.options import SetFactionOptions
from bot.cogs.factions.queries import Faction
from bot.engine.cards.text import signed
from bot.engine.context import GameContext
from bot.engine.features import Belonging
from bot.engine.names import name_key, resembling, short_id
from bot.engine.questions import Ambiguous, Answer
from readers.keys.limits import MAX_FACTIONS
from rules import parley
from rules.errors import Refusal, near_miss, quoted

_ID_PREFIX = "id:"


def set_faction(context: GameContext, options: SetFactionOptions) -> FactionView:
    context.require_referee("keep factions")
    faction, changes = _apply_options(context, options)
    _save_and_log(context, faction, changes or ("no change",))
    return history.view(context, faction)


def check_faction(typed: Mapping[str, str]) -> SetFactionOptions:
    """Read a key's faction as the options of `/faction set`, refusing any that are invalid."""
    options = SetFactionOptions.read({**typed, "new": "yes"})
    parley.NO_TERMS.overruled(parley.read_offers(options.wants), parley.read_offers(options.scorns))
    return options


def set_from_key(context: GameContext, typed: Mapping[str, str], before: Mapping[str, str]) -> None:
    """Make or update a faction from a key, applying only what the key has changed since `before`.

    A standing that play has moved is left alone. Nothing is logged, or the entries' numbers would tell the
    players how many factions there are.
    """
    if typed == before:
        return
    options = check_faction(
        {name: value for name, value in typed.items() if name == "name" or before.get(name) != value}
    )
    known = queries.one(context.tx, context.game.id, name_key(options.name))
    if known and known.standing != (check_faction(before).standing or 0 if before else 0):
        options.standing = None
    queries.save(context.tx, _apply_options(context, options)[0])


def why_not_made_unasked(context: GameContext, name: str) -> str:
    """Say why a faction can't be made while no referee is there to ask.

    Return an empty string if it exists already, or can safely be made.
    """
    if exists(context, name):
        return ""
    if near := near_miss(name, known := names(context)):
        return f"it may be a slip for {quoted(near)}"
    is_full = len(known) >= MAX_FACTIONS or name.startswith(_ID_PREFIX)
    return "this game has no room for it" if is_full else ""


def names(context: GameContext) -> tuple[str, ...]:
    return tuple(each.name for each in queries.every(context.tx, context.game.id))


def exists(context: GameContext, name: str) -> bool:
    return queries.one(context.tx, context.game.id, name_key(name)) is not None


def belongings(context: GameContext) -> list[Belonging]:
    return [Belonging(len(names(context)), "faction", "`/faction show`")]


def found_with_terms(context: GameContext, faction: Faction, terms: parley.Terms) -> str:
    """Give a new faction what its first members want and scorn, and return a sentence for the referee."""
    queries.save(context.tx, faction._replace(wants=", ".join(terms.wants), scorns=", ".join(terms.scorns)))
    kept = ", and keeps what these want and scorn" if terms.wants or terms.scorns else ""
    return f"{quoted(faction.name)} is a new faction{kept}. `/faction set` gives it a standing and terms."


def _apply_options(context: GameContext, options: SetFactionOptions) -> tuple[Faction, tuple[str, ...]]:
    """Apply the options to a faction, and return it with a list of the changes. The caller must save it."""
    old, is_new = find_or_make(context, options.name, None if options.new else "name")
    terms = old.terms.overruled(parley.read_offers(options.wants), parley.read_offers(options.scorns))
    new = old._replace(wants=", ".join(terms.wants), scorns=", ".join(terms.scorns))
    if options.standing is not None:
        new = new._replace(standing=options.standing)
    if options.table:
        new = new._replace(
            reaction_table=None
            if means_none(options.table)
            else context.book.reaction_table(options.table).id
        )
    if options.notes:
        cleared = means_none(options.notes)
        new = new._replace(
            notes="" if cleared else options.notes, notes_by=None if cleared else context.caller.user
        )
        queries.save_notes(context.tx, new)
    besides = ["new"] if is_new else []
    if options.rival:
        new, rivalry = _with_rival(context, new, options)
        besides.append(rivalry)
    return new, (*besides, *_differences(old, new))


def find_or_make(context: GameContext, typed: str, option: str | None) -> tuple[Faction, bool]:
    """Find a faction or make it, and return it with whether it is new.

    Given the `option` in which the name was typed, ask before making one whose name is close to another's.
    """
    known = {each.key: each for each in queries.every(context.tx, context.game.id)}
    by_id = {f"{_ID_PREFIX}{short_id(key)}": each for key, each in known.items()}
    if found := known.get(name_key(typed)) or by_id.get(typed):
        return found, False
    if typed.startswith(_ID_PREFIX):
        raise Refusal("That faction has been deleted.")
    if option and (near := resembling(typed, set(known))):
        answers = [Answer(known[key].name, option, f"{_ID_PREFIX}{short_id(key)}") for key in sorted(near)]
        why = f"None is called exactly {quoted(typed)}."
        raise Ambiguous("Which faction?", why, [Answer("Make a new faction", "new", "yes"), *answers])
    if len(known) >= MAX_FACTIONS:
        raise Refusal(f"This game has {MAX_FACTIONS} factions, the limit. Delete one first.")
    faction = Faction(context.ensure_game(), name_key(typed), typed)
    queries.save(context.tx, faction)
    return faction, True


def plan_deletion(context: GameContext, name: str) -> FactionView:
    context.require_referee("delete a faction")
    return history.show(context, name)


def delete(context: GameContext, game: int, short_key: str) -> str:
    """Delete a faction, and return its name."""
    context.require_game(game)
    context.require_referee("delete a faction")
    faction = history.by_short_id(context, game, short_key)
    queries.remove(context.tx, faction)
    _log(context, faction, ("deleted",), None)
    return faction.name


def note_meeting(context: GameContext, scene: int, faction: Faction | None, *, witnessed: bool) -> None:
    """Note which faction a scene is a meeting with, or that it has none."""
    if faction:
        queries.note_dealing(context.tx, faction, scene, witnessed=witnessed)
    else:
        queries.forget_dealing(context.tx, context.game.id, scene)


def faction_of_scene(context: GameContext, scene: int) -> Faction | None:
    return queries.of_scene(context.tx, context.game.id, scene)


def move_standing(context: GameContext, faction: Faction, steps: int, scene: int) -> None:
    """Move a faction's standing, and log that.

    It is logged even at the end of the scale, or the entries' numbers would give the standing away.
    """
    moved = faction._replace(standing=parley.moved_standing(faction.standing, steps))
    _save_and_log(
        context, moved, (f"standing {signed(faction.standing)} → {signed(moved.standing)}, after #{scene}",)
    )


def _with_rival(context: GameContext, faction: Faction, options: SetFactionOptions) -> tuple[Faction, str]:
    """Set or clear a faction's rival, and return the faction with words for the change.

    If the rival has no rival of its own, the rivalry becomes mutual.
    """
    assert options.rival
    if (former := history.rival_of(context, faction)) and former.rival == faction.key:
        queries.save(context.tx, former._replace(rival=None))
    if means_none(options.rival):
        return faction._replace(rival=None), "no rival"
    rival, _ = find_or_make(context, options.rival, None if options.new else "rival")
    if rival.key == faction.key:
        raise Refusal("A faction can't be its own rival.")
    queries.save(context.tx, rival._replace(rival=rival.rival or faction.key))
    return faction._replace(rival=rival.key), f"rival {rival.name}"


def means_none(typed: str) -> bool:
    return typed.casefold() in ("none", "-")


def _differences(old: Faction, new: Faction) -> Iterator[str]:
    if old.standing != new.standing:
        yield f"standing {signed(old.standing)} → {signed(new.standing)}"
    for word, field in (("table", "reaction_table"), ("wants", "wants"), ("scorns", "scorns")):
        if (value := getattr(new, field)) != getattr(old, field):
            yield f"{word} {value or 'cleared'}"
    if old.notes != new.notes:
        yield "notes rewritten"


def _save_and_log(context: GameContext, faction: Faction, changes: tuple[str, ...]) -> None:
    queries.save(context.tx, faction)
    _log(context, faction, changes, faction.standing)
    queries.note_dealing(context.tx, faction, context.last_number, witnessed=False)


def _log(context: GameContext, faction: Faction, changes: tuple[str, ...], standing: int | None) -> None:
    text = FactionText(who=context.caller.name, name=faction.name, changes=changes)
    context.record(FactionChanged(text, standing), summary=Preparation(context.by_caller), quiet=True)
