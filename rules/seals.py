"""A seal binds a secret roll before anyone sees it. docs/log.md gives the string that is hashed."""

from collections.abc import Iterable
from hashlib import sha256


def sealed_text(salt: str, number: int, dice: Iterable[tuple[int, int]], total: int | None) -> str:
    """Build the string that a seal hashes. `dice` has each die's sides and value, in the order rolled."""
    thrown = ",".join(f"{sides}:{value}" for sides, value in dice)
    return f"{salt}|{number}|{thrown}|{'' if total is None else total}"


def seal(text: str) -> str:
    return sha256(text.encode()).hexdigest()
