"""A key's limits. They are kept apart from its reader, which is slow to import."""

from rules.errors import Refusal

MAX_KEY_BYTES = 1 << 20
MAX_ROOMS = 1_000
MAX_LINES = 60_000
MAX_STAT_LINES = 5_000
MAX_FACTIONS = 100  # in a key, and in a game
MAX_KEY_NAME_LENGTH = 80


class TooLarge(Refusal):
    pass


def check_key_size(size: int) -> None:
    if size > MAX_KEY_BYTES:
        raise TooLarge("That key is over 1 MiB, the limit. Split it by level.")
