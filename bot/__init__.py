"""The Discord bot: cogs, cards, play and the store."""
