"""The `tenfoot` command: running the bot, the demo, and checking files."""
