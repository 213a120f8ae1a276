"""Every feature, by its package. `/help` and `/catchup` take them in this order."""

from bot.engine.features import load_registry
from bot.engine.registry import Registry

PACKAGES = (
    "bot.cogs.games",
    "bot.cogs.dice",
    "bot.cogs.tables",
    "bot.cogs.traps",
    "bot.cogs.encounters",
    "bot.cogs.factions",
    "bot.cogs.core",
    "bot.cogs.characters",
    "bot.cogs.exploring",
    "bot.cogs.delves",
    "bot.cogs.clock",
    "bot.cogs.keys",
    "bot.cogs.rooms",
    "bot.cogs.checks",
    "bot.cogs.party",
    "bot.cogs.odds",
    "bot.cogs.house_rules",
    "bot.cogs.log",
    "bot.cogs.privacy",
)


def registry() -> Registry:
    return load_registry(PACKAGES)
