"""Secret news by DM. One that can't be sent is not tried again, since `/catchup` has it too."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.discord_io.request import Request
from bot.discord_io.sending import SEND_FAILURES, attempt, describe
from bot.engine.cards.entries import news_card
from bot.engine.outbox import ForReferee
from bot.store import games
from bot.store.database import Unavailable

log = logging.getLogger(__name__)


async def send_news(request: Request, news: ForReferee) -> None:
    """Send one DM. DMs queue apart from the server's cards, so that they hold none up."""
    services, caller, client = request.services, request.caller, request.interaction.client
    try:
        async with services.turn_in_channel(-caller.server, news.user):
            open_dm = partial(client.create_dm, discord.Object(news.user))
            channel = await attempt(open_dm, services.deadlines.discord_call)
            await request.delivery.post(channel.id, news_card(news.secret, caller.channel))
    except discord.Forbidden:  # Discord bans a bot that keeps making calls which it refuses
        stop = partial(games.set_wants_dms, game=news.secret.opened.game, user=news.user, wanted=False)
        with suppress(Unavailable):
            await services.store.write(caller.server, stop)
    except SEND_FAILURES as error:
        log.warning("Could not send a referee a DM: %s", describe(error))
