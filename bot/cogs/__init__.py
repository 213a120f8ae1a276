"""Slash commands and buttons: collect the options, call play, post a card."""

from discord.ext.commands import Cog

from bot.cogs import characters, encounters, games, log, odds, panels, privacy, rolls, rules, traps

COGS: tuple[type[Cog], ...] = (
    rolls.Rolls,
    rolls.Tables,
    traps.Disarming,
    traps.Traps,
    encounters.Parley,
    encounters.Encounters,
    panels.Panels,
    odds.Odds,
    characters.Characters,
    games.Games,
    games.Help,
    rules.Rules,
    log.Log,
    privacy.Privacy,
)
