"""The buttons that any feature's cards may carry: Referee, Read, Reveal, Post, Cancel and answers."""

from bot.cogs.core.cards import secret_roll as secret_roll_card
from bot.cogs.core.events import SecretRoll

__all__ = ["SecretRoll", "secret_roll_card"]
