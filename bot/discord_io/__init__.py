"""Between Discord and the features: dispatch, rendering, delivery and rate limits.

A feature's `commands.py` needs only the names below.
"""

from bot.discord_io.answers import resume
from bot.discord_io.buttons import OUT_OF_DATE, button
from bot.discord_io.reply import Reply, SharedCard
from bot.discord_io.request import Request
from bot.discord_io.slash import command

__all__ = [
    "OUT_OF_DATE",
    "Reply",
    "Request",
    "SharedCard",
    "button",
    "command",
    "resume",
]
