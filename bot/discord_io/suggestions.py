"""Answering autocomplete. It can't defer or show an error, so in any trouble it offers nothing."""

import asyncio
from typing import Any

from discord import app_commands

from bot.discord_io.callers import caller_of
from bot.discord_io.services import Services
from bot.engine.autocomplete import Autocomplete, Suggestion, Typing
from bot.engine.context import GameContext
from bot.engine.options import printable
from bot.store.database import Unavailable
from bot.store.sql import Tx


def autocomplete_callback(autocomplete: Autocomplete) -> Any:
    async def callback(interaction: Any, typed: str) -> list[app_commands.Choice[str]]:
        services: Services = interaction.client.services
        caller, typing = caller_of(interaction), Typing(printable(typed), dict(iter(interaction.namespace)))
        if services.in_flight.refusal(caller.server):
            return []

        def suggest(tx: Tx) -> list[Suggestion]:
            return autocomplete.suggest(GameContext(tx, services.registry, caller, services.dice), typing)

        services.in_flight.begin(caller.server)
        try:
            found = await asyncio.wait_for(
                services.store.read(caller.server, suggest), services.deadlines.autocomplete
            )
        except TimeoutError, Unavailable:
            return []
        finally:
            services.in_flight.end(caller.server)
        return [app_commands.Choice(name=label, value=value) for label, value in found]

    return callback
