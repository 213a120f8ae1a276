"""Answering autocomplete. It can't defer or show an error, so in any trouble it offers nothing."""

import asyncio
from typing import Any

from discord import app_commands

from bot.discord_io.callers import caller_of
from bot.discord_io.services import Services
from bot.engine.autocomplete import Autocomplete, Typing
from bot.engine.context import GameContext
from bot.engine.options import printable
from bot.store.database import Unavailable

_TIMEOUT_SECONDS = 2


def autocomplete_callback(autocomplete: Autocomplete) -> Any:
    async def callback(interaction: Any, typed: str) -> list[app_commands.Choice[str]]:
        services: Services = interaction.client.services
        if services.in_flight.refusal:
            return []
        caller, typing = caller_of(interaction), Typing(printable(typed), dict(iter(interaction.namespace)))
        try:
            with services.in_flight.counted():
                async with asyncio.timeout(_TIMEOUT_SECONDS):
                    found = await services.store.read(
                        lambda tx: autocomplete.suggest(
                            GameContext(tx, services.registry, caller, services.dice), typing
                        )
                    )
        except (TimeoutError, Unavailable):
            return []
        return [app_commands.Choice(name=label, value=value) for label, value in found]

    return callback
