"""Changing a game's rules. An import or a full reset is previewed first, and then confirmed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import orjson

from bot.cogs.characters import lacks, party_of
from bot.cogs.house_rules.class_options import ClassOptions
from bot.cogs.house_rules.events import RulesChanged
from bot.cogs.tables import (
    choose_reaction_table,
    chosen_reaction_table,
    hidden_tables,
    note_changed_tables,
    usual_reaction_table,
)
from bot.engine import uploads
from bot.engine.context import GameContext
from bot.engine.features import Belonging
from bot.engine.rulebooks import overrides_of, store_overrides
from bot.store import rulebooks
from bot.store.sql import to_json
from config import files
from config.classes import read_classes
from config.house import SETTINGS, setting_named
from config.overrides import RuleOverrides, normalised, only_system, rulebook, system_of
from config.sections import TABLE_SECTIONS
from config.yaml_nodes import field_name, from_plain
from readers.changes import changes, check_in_words
from readers.plans import Plan, plan_file
from readers.uploads import Source
from rules.book import Rulebook, table_id
from rules.errors import Refusal, nearest, quoted

_SOURCE = "source"  # the key under which a held upload's text is stored, beside its sections


@dataclass(frozen=True, slots=True)
class RulesInForce:
    """A game's rules as they are now, beside its system's usual ones."""

    overrides: RuleOverrides
    version: str  # the start of the overrides' digest, which tells whether they have changed
    book: Rulebook
    usual: Rulebook  # the game's system with no house rules
    reactions: str  # the name of the reaction table in use
    may_change: bool


class HeldUploadId(NamedTuple):
    """The game and the id of an upload that waits to be confirmed."""

    game: int
    id: str


def in_force(context: GameContext) -> RulesInForce:
    """Load the game's rules, leaving out of the overrides any tables that are hidden from the caller."""
    game = context.game
    overrides = overrides_of(context.tx, game.id, game.rulebook)
    if hidden := hidden_tables(context):
        overrides["tables"] = {id_: table for id_, table in overrides["tables"].items() if id_ not in hidden}
        overrides = {section: part for section, part in overrides.items() if part}
    version, usual = (game.rulebook or "")[:8], rulebook(only_system(overrides))
    return RulesInForce(
        overrides, version, context.book, usual, usual_reaction_table(context).name, context.is_referee
    )


def has_house_rules(context: GameContext) -> bool:
    return bool(overrides_of(context.tx, context.game.id, context.game.rulebook).keys() - {"system"})


def set_system(context: GameContext, id_: str) -> list[str]:
    """Switch the game to a system and to its reaction table, without logging it.

    Return lines that say what this means for the game, or none if it used both already.
    """
    before = overrides_of(context.tx, context.game.id, context.game.rulebook)
    if system_of(before) == id_ and chosen_reaction_table(context.tx, context.game.id) is None:
        return []
    choose_reaction_table(context.tx, context.game.id, None)
    _save(context, after := files.merged(before, {"system": {"id": id_}}))
    book = context.book
    lines = [
        f"The system is now {book.system.name}",
        f"Reactions use the table {usual_reaction_table(context).name}",
        f"Checks are {check_in_words(book)}",
    ]
    if settings := after.get("settings"):
        lines.append(f"These house rules still lie over it: {', '.join(map(quoted, settings))}")
    return lines + _warn_of_unfit_sheets(context)


def add_class(context: GameContext, options: ClassOptions) -> None:
    now = rules_to_change(context)
    fields = {
        "saves_as": options.saves_as,
        "levels_lower": options.levels_lower,
        "thief": "yes" if options.thief or options.levels_lower is not None else None,
        "ancestry": options.ancestry,
    }
    tree = from_plain({options.name: {name: value for name, value in fields.items() if value is not None}})
    _change(context, now.overrides, files.merged(now.overrides, {"classes": read_classes(tree, now.book)}))


def rules_to_change(context: GameContext) -> RulesInForce:
    """Load the game's rules, refusing anyone but a referee."""
    context.require_referee("change the rules")
    return in_force(context)


def set_rule(context: GameContext, name: str, value: str) -> None:
    before = rules_to_change(context).overrides
    setting = setting_named(name)
    after = files.merged(before, {"settings": {setting: value}})
    if setting.startswith("check_") and rulebook(after).house.check != "custom":
        _change(context, before, after, "It takes effect once `check` is `custom`")
    else:
        _change(context, before, after)


def reset_one(context: GameContext, name: str) -> None:
    """Put one setting or one section back, or drop one of the game's classes or tables."""
    before = rules_to_change(context).overrides
    known = [*SETTINGS, *resettable(before)]
    names = {field_name(name), table_id(name), name.lower()} & set(known)
    if not names:
        raise Refusal(
            f"This game has no setting, class or table called {quoted(name)}. {nearest(name, known)}"
        )
    after = {
        section: {key: value for key, value in part.items() if key not in names or section == "system"}
        for section, part in before.items()
        if section not in names
    }
    _change(context, before, normalised({section: part for section, part in after.items() if part}))


def resettable(overrides: RuleOverrides) -> list[str]:
    """List the names of what this game has changed, each of which `/rules reset` can put back."""
    named = [
        key for section in ("settings", "classes", *TABLE_SECTIONS) for key in overrides.get(section, {})
    ]
    return named + [section for section in ("traps", "wording") if section in overrides]


def plan_reset(now: RulesInForce) -> Plan:
    if now.overrides == (usual := only_system(now.overrides)):
        raise Refusal("This game already plays by the usual rules.")
    return Plan({}, [], changes(now.overrides, usual))


def hold_upload(
    context: GameContext, upload: RuleOverrides, source: Source | None, earlier: HeldUploadId | None
) -> HeldUploadId:
    """Store an upload until it is confirmed, in place of any `earlier` reading of the same text.

    Its `source` is stored too, if given, so that the text can be edited or read another way.
    """
    context.require_referee("change the rules")
    if earlier:
        uploads.discard(context, *earlier)
    contents = to_json(upload | ({_SOURCE: source._asdict()} if source else {}))
    return HeldUploadId(context.game.id, uploads.hold(context, "", contents, len(contents.encode())))


def held_source(context: GameContext, held: HeldUploadId) -> tuple[RulesInForce, Source]:
    context.require_game(held.game)
    now = rules_to_change(context)
    if (source := orjson.loads(uploads.held(context, *held)).get(_SOURCE)) is None:
        raise Refusal("That upload's text was not kept. Import it again.")
    return now, Source(**source)


def confirm(context: GameContext, held: HeldUploadId, version: str, replacing: bool) -> None:
    """Apply a held upload, unless the rules have changed since its preview."""
    context.require_game(held.game)
    now = rules_to_change(context)
    if now.version != version:
        raise Refusal("The rules have changed since that preview. Run the command again.")
    upload = orjson.loads(uploads.held(context, *held))
    upload.pop(_SOURCE, None)
    uploads.discard(context, *held)
    _change(context, now.overrides, (files.replaced if replacing else files.merged)(now.overrides, upload))


def belongings(context: GameContext) -> Iterator[Belonging]:
    overrides, how_to_copy = (
        overrides_of(context.tx, context.game.id, context.game.rulebook),
        "`/rules export`",
    )
    changed = len(overrides.get("settings", ())) + len(overrides.get("wording", ())) + ("traps" in overrides)
    yield Belonging(changed + len(overrides.get("classes", ())), "house rule", how_to_copy)
    yield Belonging(sum(len(overrides.get(section, ())) for section in TABLE_SECTIONS), "table", how_to_copy)


def prepare_worker() -> None:
    """Load the readers in a worker now, so that the first upload's time limit does not pay for them."""
    plan_file({}, "warm.md", b"- a")


def _change(context: GameContext, before: RuleOverrides, after: RuleOverrides, *notes: str) -> None:
    """Save a change to the rules, and log what it means for the game. Refuse if nothing would change."""
    lines = changes(before, after, public=True)
    if not lines:
        raise Refusal("That is how this game plays already.")
    table = chosen_reaction_table(context.tx, context.game.id)
    is_new_system = system_of(before) != system_of(after)
    if table and (is_new_system or table not in rulebook(after).reactions):
        choose_reaction_table(context.tx, context.game.id, None)
        lines.append("The game goes back to its system's reaction table")
    _save(context, after)
    if is_new_system or before.get("classes") != after.get("classes"):
        lines += _warn_of_unfit_sheets(context)
    had, has = before.get("tables", {}), after.get("tables", {})
    for id_ in note_changed_tables(context, [id_ for id_, table in has.items() if table != had.get(id_)]):
        lines.append(f"Table {quoted(id_)} now has a spoiler, so it is the referees' alone again")
    if has.keys() - had.keys():
        lines.append("A new table is the referees' alone until they use `/table share`")
    context.record(RulesChanged(context.by_caller, (*lines, *notes)))


def _save(context: GameContext, overrides: RuleOverrides) -> None:
    game, user = context.ensure_game(), context.caller.user
    with uploads.within_the_limit(context):
        digest = store_overrides(context.tx, game, overrides, user) if overrides else None
        context.save_game(context.game._replace(rulebook=digest))
        rulebooks.drop_unused_overrides(context.tx, context.game)


def _warn_of_unfit_sheets(context: GameContext) -> list[str]:
    book = context.book
    count = sum(bool(lacks(book, each.sheet)) for each in party_of(context).members)
    sheets = "One sheet does" if count == 1 else f"{count} sheets do"
    return (
        [f"{sheets} not fit yet. Nothing is lost, and `/character show` says what is lacking"]
        if count
        else []
    )
