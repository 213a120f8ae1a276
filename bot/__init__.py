"""The Discord bot: its features, the engine under them, the way to Discord, and the store."""
