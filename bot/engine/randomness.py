"""Where the dice come from in real play."""

import secrets


def system_dice(sides: int) -> int:
    """A `Source` that uses the operating system's generator."""
    return secrets.randbelow(sides) + 1
