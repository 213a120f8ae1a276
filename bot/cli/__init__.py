"""The `tenfoot` command: running the bot, the demo, and checking files."""

WORKER_START = "bot.cli.worker_start"
