"""Generated dice."""

from hypothesis import strategies as st

_TOKENS = [
    *(
        "d",
        "D",
        "d6",
        "2d6",
        "4d6",
        "d20",
        "d%",
        "dF",
        "d66",
        "d{1,2}",
        "0",
        "1",
        "2",
        "3",
        "6",
        "100",
        "1,000",
    ),
    *(
        "+",
        "-",
        "−",
        "*",
        "x",
        "×",
        "/",
        "÷",
        "take",
        "two",
        "on",
        "(",
        ")",
        "[",
        "]",
        "[a]",
        "#",
        "!",
        ">=",
        "<",
        "=",
        "%",
        ".",
        ",",
        '"',
        "`",
    ),
    *("k", "kh", "kl", "dl", "ro", "rr", "e", "mi", "ma", "cs", "adv", "dis", "in", "min", "keep", "lowest"),
    *(" ", " ", " ", "gp", "½", "²", "İ", "\u00a0", "\u200d", "\n", "٣", "@everyone", "plus"),
]
near_dice = st.lists(st.sampled_from(_TOKENS), max_size=9).map("".join)


def _sums(pools, most):
    def join(pair):
        return st.builds("({}{}{})".format, pair, st.sampled_from("+-*"), pair)

    leaves = st.one_of(pools, pools, st.integers(1, 9).map(str))
    tail = st.recursive(leaves, join, max_leaves=most)
    return st.builds(
        "{}{}{}{}".format, pools, st.sampled_from("+-*"), tail, st.sampled_from(["", "/2", " min 2"])
    )


def _pools(counts, sides, *options):
    return st.tuples(counts.map(str), st.just("d"), sides.map(str), *map(st.sampled_from, options)).map(
        "".join
    )


_SETTLED = (["", "mi2", "ma2"], ["", "kh1", "kl1", "dl1", "dh1"], ["", "cs>=2"])
small_expressions = _sums(_pools(st.just(2), st.just(3), ["", "ro1"], *_SETTLED), 1)
expressions = _sums(
    _pools(st.integers(2, 9), st.integers(4, 12), ["", "ro1", "rr1"], ["", "e4"], *_SETTLED), 3
)


_BEFORE = ["", "", "", "", "6x", "6#", "2 ", "5+ on "]
_AFTER = [
    *(
        "",
        "",
        "+2",
        " - 1",
        "+1 x 10",
        " x 1.5",
        "x2.500",
        "x10k",
        " 3",
        " e",
        "r1",
        " t3",
        "!>2",
        "!!",
        "/10'",
    ),
    *(
        " adv",
        " 12+",
        " min1",
        " 6 times",
        " drop lowest",
        " - lowest",
        " % 10",
        " reroll 1s",
        " +",
        ")",
        " -",
    ),
]
_JOINTS = [", ", "; ", " + ", " ", " and ", "/", ",", " - "]


@st.composite
def muddled_rolls(draw):
    """Make text as people get it wrong. Return it with the dice and the words that are in it."""
    text, dice, words = "", [], []
    for place in range(draw(st.integers(1, 3))):
        count, sides = draw(st.integers(1, 4)), draw(st.sampled_from([4, 6, 8, 20]))
        lead, label = (draw(st.sampled_from([""] * blanks + ["sword", "fire", "gems"])) for blanks in (12, 2))
        before, after, late = (draw(st.sampled_from(each)) for each in (_BEFORE, _AFTER, [""] * 40 + _AFTER))
        text += draw(st.sampled_from(_JOINTS)) if place else ""
        text += f"{lead} {before}{count}d{sides}{after} {label}{' ' + late if late else ''}".strip()
        dice.append((count, sides))
        words += filter(None, (lead, label))
    return text, dice, words
