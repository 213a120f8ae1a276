"""`tenfoot run`: get a token and a current database, then connect."""

import logging
import re
import sys
from getpass import getpass

from bot.cli.connect import serve
from bot.store.database import Database
from config.settings import Settings, save_token
from rules.errors import Refusal

_WHERE = """\
Tenfoot needs a bot token from Discord:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it."""


def run_bot(settings: Settings) -> None:
    token = _clean(settings.token.get_secret_value() if settings.token else _ask())
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    database = Database(settings.database_url)
    if database.migrate():
        logging.getLogger("tenfoot").info("Migrated the database")
    try:
        serve(settings, database, token)
    finally:
        database.put_to_rest()


def _ask() -> str:
    if not sys.stdin.isatty():
        raise Refusal(
            f"{_WHERE}\n  3. Put it in DISCORD_TOKEN, in the environment or in .env, and run this again.\n"
            "To try Tenfoot with no token, run `tenfoot demo`."
        )
    print(_WHERE)
    try:
        token = _clean(getpass("  3. Paste it here (it is not shown): "))
    except EOFError, KeyboardInterrupt:
        raise Refusal("No token was given.") from None
    print(f"Saved in {save_token(token)}, which only you can read.")
    return token


def _clean(token: str) -> str:
    token = token.strip().strip("\"'").removeprefix("Bot ").strip()
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refusal("That is not a bot token, which is one long word. Copy it again from Discord.")
    return token
