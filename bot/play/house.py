"""Changing a game's rules. An import or a reset is planned off the store's threads, then confirmed."""

from dataclasses import dataclass

from bot.play import options as o
from bot.play.facts import Changed
from bot.play.games import announce
from bot.play.notices import Notice
from bot.play.stored import own_rules, store_rules
from bot.play.visit import Visit
from config import files
from config.changes import changes
from config.defaults import shipped
from config.house import SETTINGS, setting_named
from config.overrides import RuleOverrides, rulebook, tidied
from config.plans import Plan
from config.sections import TABLE_SECTIONS
from config.yaml_nodes import field_name
from rules.book import table_id
from rules.errors import Refusal, nearest, quoted
from rules.house import House

_TO = "change the rules"


@dataclass(frozen=True, slots=True)
class InForce:
    own: RuleOverrides
    digest: str  # enough of it to tell whether the rules have changed
    house: House
    usual: House


def in_force(visit: Visit) -> InForce:
    game = visit.game
    return InForce(
        own_rules(visit.tx, game.id, game.rulebook),
        (game.rulebook or "")[:8],
        visit.book.house,
        shipped().house,
    )


def about_to_change(visit: Visit) -> InForce:
    visit.need_referee(_TO)
    return in_force(visit)


def set_rule(visit: Visit, options: o.SetRule) -> Notice:
    own = about_to_change(visit).own
    setting = setting_named(options.setting)
    after = files.added(own, {"settings": {setting: options.value}})
    unused = setting.startswith("check_") and rulebook(after).house.check != "custom"
    return _change(visit, own, after, *["It takes effect once `check` is `custom`"] * unused)


def reset_one(visit: Visit, name: str) -> Notice:
    """Put one setting or one part of the rules back, or drop one of the game's tables."""
    own = about_to_change(visit).own
    known = [*SETTINGS, *resettable(own)]
    names = {field_name(name), table_id(name)} & set(known)
    if not names:
        raise Refusal(f"This game has no setting or table called {quoted(name)}. {nearest(name, known)}")
    after = {
        section: {key: value for key, value in part.items() if key not in names}
        for section, part in own.items()
        if section not in names
    }
    return _change(visit, own, tidied({section: part for section, part in after.items() if part}))


def resettable(own: RuleOverrides) -> list[str]:
    named = [key for section in ("settings", *TABLE_SECTIONS) for key in own.get(section, {})]
    return named + [section for section in ("traps", "wording") if section in own]


def plan_reset(now: InForce) -> Plan:
    if not now.own:
        raise Refusal("This game already plays by the usual rules.")
    return Plan({}, [], changes(now.own, {}), [])


def hold(visit: Visit, upload: RuleOverrides) -> tuple[int, str]:
    """Keep an upload until it is confirmed. Returns the game and the upload's digest."""
    visit.need_referee(_TO)
    return visit.game.id, store_rules(visit.tx, visit.game, upload)


def confirm(visit: Visit, game: int, base: str, digest: str, replacing: bool) -> Notice:
    visit.need_game(game)
    now = about_to_change(visit)
    if now.digest != base:
        raise Refusal("The rules have changed since that preview. Run the command again.")
    upload = own_rules(visit.tx, game, digest)
    return _change(visit, now.own, tidied(upload) if replacing else files.added(now.own, upload))


def _change(visit: Visit, before: RuleOverrides, after: RuleOverrides, *notes: str) -> Notice:
    lines = changes(before, after)
    if not lines:
        raise Refusal("That is how this game plays already.")
    table = visit.game.reaction_table
    if table and table not in rulebook(after).reactions:
        table = None
        lines.append("The game goes back to the usual reaction table")
    visit.save_game(
        rulebook=store_rules(visit.tx, visit.game, after) if after else None, reaction_table=table
    )
    return announce(visit, "rules", Changed("rules", (*lines, *notes)))
