"""`/help`, and the buttons that any feature's cards may carry, such as Referee, Reveal and Cancel."""

from bot.cogs.core.events import SecretRoll

__all__ = ["SecretRoll"]
