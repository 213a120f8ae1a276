"""Loaded dice."""

import random

from config.overrides import rulebook
from rules.dice import Dice


class Script:
    """A source that gives the queued faces, and after them `otherwise`, which is seeded at random."""

    def __init__(self, *faces):
        self.faces = flat(faces)
        generator = random.Random(7)
        self.otherwise = lambda sides: generator.randint(1, sides)

    def __call__(self, sides):
        face = self.faces.pop(0) if self.faces else self.otherwise(sides)
        assert 1 <= face <= sides
        return face


def rolls(**named):
    """Faces in the order that they are thrown, each named for what it decides. Several dice are a tuple."""
    return flat(named.values())


def flat(faces):
    return [face for each in faces for face in (flat(each) if isinstance(each, list | tuple) else [each])]


def showing(*faces):
    """Dice that show exactly these faces, and fail if one more is thrown."""
    script = Script(*faces)
    script.otherwise = None
    return Dice(script)


def house(**settings):
    return rulebook({"settings": {name: str(value) for name, value in settings.items()}})
