"""Where the dice come from in real play."""

import os


def system_dice(sides: int) -> int:
    """A `Source` that uses the operating system's generator. The remainder's bias is under 1 in 10^32."""
    return int.from_bytes(os.urandom(16)) % sides + 1
