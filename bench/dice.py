"""Time parsing, rolling and formatting dice, and compare with the d20 package as Avrae calls it."""

import json
import random
import subprocess
import time
from itertools import islice, repeat
from statistics import median

from bench import rivals
from bot.engine.cards.working import dice
from bot.engine.randomness import system_dice
from rules.dice import Dice, parse_rolls

# `{}` takes a number, so each shape can give any number of expressions that no cache has seen.
SHAPES = (
    *("1d20+{}", "2d6+{}", "3d6-{}", "1d8+1d6+{}", "4d6kh3+{}", "2d20kl1+{}", "2d20kh1+{}", "1d100+{}"),
    *("8d6+{}", "(1d8+4)*{}", "1d6*{}", "4d6ro1+{}", "4d6rr1+{}", "3d6e6+{}", "4d6mi2+{}", "4d6ma5+{}"),
    *("1d8[fire]+2d6[cold]+{}", "1d20+5 >= {}", "1d20 room {}", "1d20+{} pull the lever", "10d10+{}"),
    *("4d6pl1+{}", "20d6+{}", "1d4+1d6+1d8+1d10+1d12+{}", "(2d6+{})/2", "100d6+{}", "d20 + {}", "1d{}0"),
    *("2d8*{} gp", "4d6ro1kh3+{}", "((1d4+1)*2+1d6)*{}", "1d12-1d4+{}"),
)
_D20 = """
import json, sys, time, d20
for line in sys.stdin:
    texts = json.loads(line)
    began = time.perf_counter()
    for text in texts:
        str(d20.roll(text, allow_comments=True))
    print(time.perf_counter() - began, flush=True)
"""


def _ours(texts: list[str]) -> float:
    began = time.perf_counter()
    for text in texts:
        (expression,) = parse_rolls(text)
        roll = Dice(system_dice).roll(expression)
        _ = f"{dice(roll, expression.notes)} = **{roll.total}**"
    return time.perf_counter() - began


def compare(each: int = 100, rounds: int = 5) -> None:
    fresh = iter(random.sample(range(2, 99_999), each * rounds * len(SHAPES)))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([rivals.python(), "-c", _D20], text=True, **pipes) as d20:  # type: ignore[call-overload]

        def ratio(texts: list[str]) -> float:
            print(json.dumps(texts), file=d20.stdin, flush=True)
            return float(d20.stdout.readline()) / _ours(texts)

        print(f"Dice, as a multiple of d20's speed, over {len(SHAPES)} expressions")
        for name, numbers in (("seen before", repeat(3)), ("never seen", fresh)):
            ratios = {
                shape: median(ratio(list(map(shape.format, islice(numbers, each)))) for _ in range(rounds))
                for shape in SHAPES
            }
            worst = min(ratios, key=ratios.__getitem__)
            print(
                f"  {name:12} median {median(ratios.values()):5.1f}x, worst {ratios[worst]:4.1f}x on "
                f"{worst.format('N')}"
            )
