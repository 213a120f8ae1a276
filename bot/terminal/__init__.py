"""What a host types: running the bot, the demo, and checking files."""
