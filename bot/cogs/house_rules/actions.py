"""Changing a game's rules. An import or a full reset is previewed first, and then confirmed."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.cogs.house_rules.events import RulesChanged
from bot.cogs.tables import forget_dropped_tables, hidden_tables
from bot.engine.context import GameContext
from bot.engine.rulebooks import overrides_of, store_overrides
from bot.engine.views import ActionResult
from config import files
from config.changes import changes
from config.defaults import shipped
from config.house import SETTINGS, setting_named
from config.overrides import RuleOverrides, normalised, rulebook
from config.plans import Plan
from config.sections import TABLE_SECTIONS
from config.uploads import Source
from config.yaml_nodes import field_name
from rules.book import table_id
from rules.errors import Refusal, nearest, quoted
from rules.house import House

_SOURCE = "source"  # a held upload's text is stored beside its sections


@dataclass(frozen=True, slots=True)
class RulesInForce:
    overrides: RuleOverrides
    version: str  # the start of their digest, which tells whether they have changed
    house: House
    usual: House


class Held(NamedTuple):
    """Where an upload waits to be confirmed."""

    game: int
    digest: str


def in_force(context: GameContext) -> RulesInForce:
    """As the caller may see them."""
    game = context.game
    overrides = overrides_of(context.tx, game.id, game.rulebook)
    if hidden := hidden_tables(context):
        overrides["tables"] = {id_: table for id_, table in overrides["tables"].items() if id_ not in hidden}
        overrides = {section: part for section, part in overrides.items() if part}
    return RulesInForce(overrides, (game.rulebook or "")[:8], context.book.house, shipped().house)


def before_changing(context: GameContext) -> RulesInForce:
    context.require_referee("change the rules")
    return in_force(context)


def set_rule(context: GameContext, name: str, value: str) -> ActionResult:
    before = before_changing(context).overrides
    setting = setting_named(name)
    after = files.merged(before, {"settings": {setting: value}})
    if setting.startswith("check_") and rulebook(after).house.check != "custom":
        return _change(context, before, after, "It takes effect once `check` is `custom`")
    return _change(context, before, after)


def reset_one(context: GameContext, name: str) -> ActionResult:
    """Put one setting or one section back, or drop one of the game's tables."""
    before = before_changing(context).overrides
    known = [*SETTINGS, *resettable(before)]
    names = {field_name(name), table_id(name)} & set(known)
    if not names:
        raise Refusal(f"This game has no setting or table called {quoted(name)}. {nearest(name, known)}")
    after = {
        section: {key: value for key, value in part.items() if key not in names}
        for section, part in before.items()
        if section not in names
    }
    return _change(context, before, normalised({section: part for section, part in after.items() if part}))


def resettable(overrides: RuleOverrides) -> list[str]:
    named = [key for section in ("settings", *TABLE_SECTIONS) for key in overrides.get(section, {})]
    return named + [section for section in ("traps", "wording") if section in overrides]


def plan_reset(now: RulesInForce) -> Plan:
    if not now.overrides:
        raise Refusal("This game already plays by the usual rules.")
    return Plan({}, [], changes(now.overrides, {}))


def hold_upload(context: GameContext, upload: RuleOverrides, source: Source | None) -> Held:
    """Keep it until it is confirmed, with its text if that may be edited or read another way."""
    context.require_referee("change the rules")
    held = upload | ({_SOURCE: source._asdict()} if source else {})
    return Held(context.game.id, store_overrides(context.tx, context.game, held))


def held_source(context: GameContext, held: Held) -> tuple[RulesInForce, Source]:
    context.require_game(held.game)
    now = before_changing(context)
    if (source := overrides_of(context.tx, *held).get(_SOURCE)) is None:
        raise Refusal("That upload is no longer kept. Import it again.")
    return now, Source(**source)


def confirm(context: GameContext, game: int, version: str, digest: str, replacing: bool) -> ActionResult:
    context.require_game(game)
    now = before_changing(context)
    if now.version != version:
        raise Refusal("The rules have changed since that preview. Run the command again.")
    upload = overrides_of(context.tx, game, digest)
    upload.pop(_SOURCE, None)
    return _change(
        context, now.overrides, normalised(upload) if replacing else files.merged(now.overrides, upload)
    )


def _change(context: GameContext, before: RuleOverrides, after: RuleOverrides, *notes: str) -> ActionResult:
    lines = changes(before, after, public=True)
    if not lines:
        raise Refusal("That is how this game plays already.")
    game = context.game
    if game.reaction_table and game.reaction_table not in rulebook(after).reactions:
        game = game._replace(reaction_table=None)
        lines.append("The game goes back to the usual reaction table")
    context.save_game(game._replace(rulebook=store_overrides(context.tx, game, after) if after else None))
    forget_dropped_tables(context)
    if after.get("tables", {}).keys() - before.get("tables", {}).keys():
        lines.append("A new table is the referees' alone until they use `/table share`")
    return context.record(RulesChanged(context.by_caller, (*lines, *notes)))
