from collections import Counter
from pathlib import Path

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cogs.odds.summarising import summary_of
from bot.engine.randomness import system_dice
from rules.dice import Dice, parse, parse_amount, parse_table_dice
from rules.dice.exact import spread
from rules.errors import Refusal
from rules.odds import totals
from tests.dice import Script, showing
from tests.strategies import expressions, near_dice, small_expressions

CASES = (Path(__file__).parents[1] / "fixtures" / "dice.tsv").read_text("utf-8").split("\n")[1:-1]


@pytest.mark.parametrize(("typed", "dice", "label"), [case.split("\t") for case in CASES])
def test_reads_what_was_meant(typed, dice, label):
    assert parse(typed).text == dice
    assert parse(typed).label == label
    assert parse(dice).text == dice


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("d1!", ["never stop"]),
        ("d6rr<=6", ["never stop"]),
        ("d6rr<6!", ["never stop"]),
        ("5000000d5000000", ["1,000 dice"]),
        ("11#100d6", ["1,000 dice"]),
        ("1000d6!", ["1,000 dice"]),
        ("1d1000001", ["1,000,000 sides"]),
        ("(" * 21 + "d6" + ")" * 21, ["20 deep"]),
        ("d6 " + "a" * 500, ["500 characters"]),
        ("d6*999999999*999999999", ["at most"]),
        ("6x3d6", ["`6#3d6`", "`3d6*6`"]),
        ("2d6 + strength", ["▶strength"]),
        ("2d6+", ["2d6+▶"]),
        ("d6+99999999999999", ["at most"]),
        ("d6ro7", ["No face of that die matches"]),
        ("d6cs>2cs>3", ["Give that option once"]),
        ("1d0", ["side"]),
        ("0d6", ["no dice"]),
        ("1d6/0", ["division by zero"]),
        ("1d6/(1d2-1)", ["divide by zero"]),
        ("2-8", ["`2d4`"]),
        ("3–18 orcs", ["`3d6 orcs`"]),
        ("2-7", ["`1d6+1`"]),
        ("1,000-6,000 gp", ["`1d6x1000 gp`"]),
        ("d20 attack +5", ["▶+5", "`d20 +5 attack`", "`d20 # attack +5`"]),
        ("d20 stealth adv", ["`d20 adv stealth`"]),
        ("1d20 or 1d4", ["▶1d4"]),
        ("1d20 d4", ["`1d20 + d4`"]),
        ("1d20+5 d6", ["`1d20+5d6`", "`1d20+5 + d6`"]),
        ("2d6 3", ["`2d6 + 3`"]),
        ("1d6 x 2 500", ["`1d6 x 2500`"]),
        ("1d6x1.5", ["`1d6x3/2`"]),
        ("1d6x2.500", ["`1d6x2500`", "`1d6x5/2`"]),
        ("1d6x10k", ["`1d6x10000`"]),
        ("2d6²", ["▶²"]),
        ("3d6!>5", ["`3d6e>5`", "`(3d6!)>5`"]),
        ("2d6 ! run", ["`2d6! run`", "`2d6 # run`"]),
        ("4d6r1", ["`4d6ro1`", "`4d6rr1`"]),
        ("4d6 reroll 1s", ["`4d6ro1`"]),
        ("4d6f1", ["▶f1"]),
        ("4d6kh3ro1", ["`4d6ro1kh3`"]),
        ("4d6k5", ["keep 5 of 4"]),
        ("d20 E5", ["`d20E5`"]),
        ("2d6 adv", ["3d6kh2"]),
        ("d20 adv <= 12", ["2d20kl1"]),
        ("attack 1d20+5", ["`1d20+5 attack`"]),
        ("1d6/10'", ["per", "`1d6 per 10'`"]),
        ("1d4/1d4/1d8", ["separate attacks", "`1d4+1d4+1d8`"]),
        ("1/2 d6", ["`1d6/2`"]),
        ("1d4+1 x 10 gp", ["`(1d4+1) x 10 gp`", "`1d4+1 * 10 gp`"]),
        ("1d6/2 round up", ["`(1d6+1)/2`"]),
        ("1d6K gp", ["`1d6x1000 gp`"]),
        ("1d4,000 gp", ["`1d4x1000 gp`"]),
        ("3D+2", ["`3d6+2`"]),
        *((typed, ["▶"]) for typed in ("d20 [adv]", "d20 dis. trap", "2d6±1", "d20 str13+1", "2d20 highest")),
        *((typed, ["label"]) for typed in ("2d6 plus one", "2d6 less 1", "d6 halved")),
        ("(2d6", ["`(2d6)`"]),
        ("", ["2d6+1"]),
    ],
)
def test_refuses_and_offers(typed, said):
    with pytest.raises(Refusal) as refused:
        parse(typed)
    assert all(part in str(refused.value) for part in said), refused.value


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("4d6k3", (1, 6, 3, 5), 14),
        ("2d20kl1", (17, 4), 4),
        ("d20+2 adv", (3, 15), 17),
        ("5d6dl1dh1", (1, 2, 3, 4, 6), 9),
        ("3d6!", (6, 6, 1, 2, 3), 18),
        ("2d6!kh2", (6, 5, 1), 11),
        ("2d6ro1", (1, 1, 4), 5),
        ("2d6rr1", (1, 1, 2, 4), 6),
        ("2d6mi2", (1, 5), 7),
        ("2d6ma4", (6, 1), 5),
        ("6d6cs>=5", (5, 6, 1, 4, 5, 2), 3),
        ("(1d8+4)*2", (3,), 14),
        ("2+1d6*3-1", (2,), 7),
        ("1d6/2", (5,), 2),
        ("10-1d4-1d4", (1, 2), 7),
        ("d66", (4, 2), 42),
        ("4dF+1", (1, 2, 3, 3), 2),
        ("d%", (100,), 100),
        ("1d4-3 min 1", (1,), 1),
    ],
)
def test_totals(typed, faces, total):
    dice = showing(*faces)
    assert dice.roll(parse(typed)).total == total
    assert len(dice.thrown) == len(faces)


@pytest.mark.parametrize(("face", "passed"), [(1, True), (2, True), (3, False)])
def test_chance_in_six(face, passed):
    assert showing(face).roll(parse("2-in-6")).verdict.passed is passed


def test_brackets_side_by_side_are_not_nested():
    assert parse("d6" + "+(1)" * 21).low == 22


def test_repeats_and_notes():
    assert parse("10#100d100").repeats == 10
    assert parse("10#100d100").dice == 100
    assert parse("1d8[Fire] + 2d6 [cold]").notes == ("Fire", "cold")


def test_explosions_stop_at_the_limit():
    with pytest.raises(Refusal, match="1,000 dice"):
        Dice(lambda sides: sides).roll(parse("d6!"))


@pytest.mark.parametrize("typed", ["3d6!", "d6rr1", "6d6", "d10001", "2d6>7", "2#d6", "7", "d6 label"])
def test_table_dice_can_be_counted(typed):
    with pytest.raises(Refusal):
        parse_table_dice(typed)


def test_damage_may_be_flat_or_labelled():
    assert parse_amount("10").dice == 0
    assert parse_amount("2d6+1d4 fire").dice == 3


def test_the_system_dice_show_every_face_and_no_other():
    source = system_dice
    assert {source(6) for _ in range(3_000)} == {1, 2, 3, 4, 5, 6}


@settings(max_examples=750)
@given(st.one_of(st.text(max_size=30), near_dice))
def test_any_text_rolls_or_is_refused(typed):
    try:
        expression = parse(typed)
        roll = Dice(Script()).roll(expression)
    except Refusal as refused:
        message = str(refused)
    else:
        assert expression.low <= roll.total <= expression.high
        assert parse(expression.text).text == expression.text or not expression.pools
        message = "rolled"
    assert message


@settings(max_examples=300)
@given(expressions, st.from_regex(r"[a-z]{3,8}( [a-z]{1,8}){0,3}", fullmatch=True))
def test_a_label_never_changes_the_dice(typed, label):
    try:
        labelled = parse(f"{typed} {label}")
    except Refusal:
        return
    if label.split()[0] not in ("adv", "dis"):
        assert labelled.text == parse(typed).text
        assert labelled.label == label


@pytest.mark.parametrize("label", ["dfns", "dfn", "dfk", "dfly"])
def test_a_label_that_begins_like_a_fudge_die_does_not_change_the_dice(label):
    assert parse(f"d20+1 {label}").text == "1d20 + 1"


@pytest.mark.parametrize("typed", ["4dFkh2", "4dFdl", "4dFro-1", "4dFmi0", "4dFcs>0", "4dFk3", "4dFx2"])
def test_a_fudge_die_takes_options(typed):
    assert parse(typed).text.startswith("4dF")


@settings(max_examples=150)
@given(small_expressions)
def test_exact_odds_agree_with_brute_force(typed):
    ways = totals(typed)
    assert odds(typed) == pytest.approx(
        {total: ways[total] / sum(ways.values()) for total in ways}, abs=1e-12
    )


def odds(typed):
    return dict(zip(*(each.tolist() for each in spread(parse(typed).term)), strict=True))


@pytest.mark.parametrize("typed", ["60d20", "30d20+30d20", "(30d20+30d20)x10/10", "90d20-30d20"])
def test_large_sums_agree_with_counting_every_way(typed):
    count = 120 if "90" in typed else 60
    # Taking away a d20 has the same odds as adding one and taking away 21.
    die, shift = count @ icepool.d20, -630 if count == 120 else 0
    exact = {total + shift: ways / die.denominator() for total, ways in die.items()}
    assert odds(typed) == pytest.approx(exact, abs=1e-14)


@pytest.mark.parametrize("typed", ["2d6!", "3d4!kh2", "2d4ro1e4mi2", "3d6!cs>=5", "2d6rr<3", "3d4!dl1cs>=3"])
def test_odds_of_endless_dice_agree_with_rolling_them(typed):
    script, expression = Script(), parse(typed)
    seen = Counter(Dice(script).roll(expression).total for _ in range(8_000))
    assert all(abs(seen[total] / 8_000 - chance) < 0.02 for total, chance in odds(typed).items())


def test_summaries():
    test = summary_of(parse("1d20+5 >= 1d4+13"))
    assert test.mean == 15.5
    assert test.low == 6
    assert test.high == 25
    assert test.passes == 0.525
    assert test.passing == pytest.approx([0] * 8 + [0.0125, 0.025, 0.0375] + [0.05] * 9)
    exploding = summary_of(parse("d6!"))
    assert exploding.depth == 8
    assert round(exploding.mean, 4) == 4.2
    for typed in ("d1000", "d1000x10"):
        wide = summary_of(parse(typed))
        assert wide.totals_in_a_bar == 10
        assert list(wide.bars.values()) == pytest.approx([0.01] * 100)


@pytest.mark.parametrize(
    ("sign", "ways"), [(">=", 21), (">", 15), ("<=", 21), ("<", 15), ("=", 6), ("> 6+", 0), ("< 6+", 36)]
)
def test_the_chance_to_pass(sign, ways):
    assert summary_of(parse(f"d6 {sign} 1d6")).passes == pytest.approx(ways / 36)


def test_only_what_is_certain_is_called_certain():
    def chance_to_reach(target):
        return summary_of(parse(f"1000d1000 >= {target}")).passes

    assert chance_to_reach(1000) == 1
    assert 0 < chance_to_reach(10**6) < chance_to_reach(1001) < 1
    assert chance_to_reach(10**6 + 1) == 0
    with pytest.raises(Refusal, match="too many totals"):
        summary_of(parse("d1000000 * d1000000"))
