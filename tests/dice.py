"""Tests load the dice with the faces that they need."""

import random

from config.overrides import rulebook
from rules.dice import Dice


class Script:
    """Give the queued faces in order. After them ask `otherwise`, which is random with a fixed seed."""

    def __init__(self, *faces):
        self.faces = flat(faces)
        generator = random.Random(7)
        self.otherwise = lambda sides: generator.randint(1, sides)

    def __call__(self, sides):
        face = self.faces.pop(0) if self.faces else self.otherwise(sides)
        assert 1 <= face <= sides
        return face


def rolls(**named):
    """List faces in the order that they are thrown, each named for what it decides.

    Several dice for one purpose go in a tuple. `surprise` is the party's die and then the creatures'.
    `trap` decides whether a trap goes off, `row` picks a table's row, and `number` counts creatures.
    """
    return flat(named.values())


def flat(faces):
    return [face for each in faces for face in (flat(each) if isinstance(each, list | tuple) else [each])]


def showing(*faces):
    """Return dice that show exactly these faces, and fail if one more is thrown."""
    script = Script(*faces)
    script.otherwise = None
    return Dice(script)


def house(**settings):
    return rulebook({"settings": {name: str(value) for name, value in settings.items()}})
