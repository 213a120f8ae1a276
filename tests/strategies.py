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
