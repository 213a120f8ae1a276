"""Fair dice from the operating system's generator."""

import os
from array import array

_WORD = 2**32


class SystemDice:
    """A `Source`. It fetches a few thousand bytes at a time, because each fetch gives up the GIL."""

    def __init__(self) -> None:
        self._words = array("I")

    def __call__(self, sides: int) -> int:
        while True:
            if not self._words:
                self._words.frombytes(os.urandom(4096))
            word = self._words.pop()
            if word < _WORD - _WORD % sides:  # the remainder would favour the low faces
                return word % sides + 1
