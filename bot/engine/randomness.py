"""Where the dice come from in real play."""

import os


def system_dice(sides: int) -> int:
    """Roll one die with the operating system's generator. The bias from `%` is under 1 in 10^32."""
    return int.from_bytes(os.urandom(16)) % sides + 1
