"""One text can hold several rolls, a refusal offers what was meant, and saved dice can be adjusted."""

import re
import string
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import parse, parse_amount, parse_rolls, parse_settled_rolls
from rules.dice.adjusting import adjusted
from rules.dice.lookalikes import LOOKALIKES, SUSPECT
from rules.errors import Refusal, Unclear
from tests.dice import rolls, showing
from tests.strategies import muddled_rolls, near_dice


def read(typed):
    return [
        f"{f'{each.repeats}#' if each.repeats > 1 else ''}{each.text}|{each.label}"
        for each in parse_rolls(typed)
    ]


def offers(typed, reader=parse_rolls):
    with pytest.raises(Unclear) as refused:
        reader(typed)
    return list(refused.value.offers)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *(
            (f"1d20+2{joint}1d8+1", ["1d20 + 2|", "1d8 + 1|"])
            for joint in (", ", ",", ";", " ; ", "，", " and ")
        ),
        ("d20+2 to hit; 1d8+1 damage", ["1d20 + 2|to hit", "1d8 + 1|damage"]),
        ("d20 to hit, then 1d8 damage", ["1d20|to hit", "1d8|damage"]),
        ("d20 attack + 1d8 damage", ["1d20|attack", "1d8|damage"]),
        ("1d6 x 1000 gp + 1d4 gems", ["1d6 * 1000|gp", "1d4|gems"]),
        ("1d6 x 1,000 gp, 1d4 gems", ["1d6 * 1000|gp", "1d4|gems"]),
        ("2d6 fire beetles + 1d4 rats + 1 chief", ["2d6|fire beetles", "1d4|rats", "1|chief"]),
        ("1d6 gp + 1d4 GP", ["1d6 + 1d4|gp"]),
        ("6#1d6 gp + 1d4 gems", ["6#1d6|gp", "6#1d4|gems"]),
        ("d20 >= 12 hit, 1d8 slashing + 1d6 fire", ["1d20 ≥ 12|hit", "1d8 + 1d6|"]),
        ("30% hide, 2-in-6 listen; 4+1 HD", ["1d100 ≤ 30|hide", "1d6 ≤ 2|listen", "4d8 + 1|"]),
        ("1d4-1 min 1, d20", ["1d4 − 1 min 1|", "1d20|"]),
        ("4d6, drop lowest, d{1,2}", ["4d6dl1|", "1d{1,2}|"]),
        ("d20 # sword +1; 1d8 # sword +1", ["1d20|sword +1", "1d8|sword +1"]),
        ("d20 # hit, d8 # dmg", ["1d20|hit", "1d8|dmg"]),
        ("d20 attack + 2 flank", ["1d20 + 2|"]),
        ("1d20 gp + 5 sp", ["1d20|gp", "5|sp"]),
        ("1-2/6, 1d4-1 at least 1", ["1d6 ≤ 2|", "1d4 − 1 min 1|"]),
        ("d20 # orcs, 1d6 each", ["1d20|orcs, 1d6 each"]),
        ('d20 "a, 1d6", 1d8', ["1d20|a, 1d6", "1d8|"]),
        ("2d4 orcs, 1-1 HD", ["2d4|orcs, 1-1 HD"]),
        ("d20, 2nd attack", ["1d20|2nd attack"]),
        ("W20+2, W8 Schaden", ["1d20 + 2|", "1d8|Schaden"]),
        *((typed, ["6#3d6|"]) for typed in ("3d6 6 times", "3d6, six times")),
        ("4d6 drop lowest 6 times", ["6#4d6dl1|"]),
        *(
            (f"d20+2 to hit{damage}", ["1d20 + 2|to hit", "1d8 + 1|damage"])
            for damage in (" (1d8+1 damage)", " - 1d8+1 damage", "/1d8+1 damage", ": 1d8+1 damage")
        ),
        ("d20 (1d8 dmg), d20 for 1d4 fire", ["1d20|", "1d8|dmg", "1d20|", "1d4|fire"]),
        ("1d4 claw/1d4 claw/1d8 bite", ["1d4|claw", "1d4|claw", "1d8|bite"]),
        *((f"d20+4 {count}", ["2#1d20 + 4|"]) for count in ("twice", "2 attacks", "(two attacks)")),
        ("3d6 x 10", ["3d6 * 10|"]),
        ("3d6*6", ["3d6 * 6|"]),
        ("1d4 x 5 gp", ["1d4 * 5|gp"]),
    ],
)
def test_reads_each_roll(typed, expected):
    assert read(typed) == expected


def test_kinds_of_damage_add_up_and_keep_their_parts():
    (expression,) = parse_rolls("2d6+1 slashing + 1d6 fire + 2 cold")
    roll = showing(rolls(slashing=(3, 4), fire=5)).roll(expression)
    assert roll.total == 15
    assert roll.parts == (8, 5, 2)
    assert expression.units == ("slashing", "fire", "cold")
    assert read("d20 attack + 1d4 bless") == ["1d20 + 1d4|"]


def test_where_one_number_is_wanted_a_plus_always_adds():
    assert parse_amount("1d6 fall + 1d4 spikes").text == "1d6 + 1d4"
    assert offers("1d4/1d4", parse_amount) == ["1d4+1d4", "1d4÷1d4"]
    with pytest.raises(Refusal, match="several rolls"):
        parse("1d6, 1d4")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (", ".join(["d6"] * 11), "more than 10 rolls"),
        ("600d6, 401d6", "1,000 dice"),
        *((typed, "no dice") for typed in ("1 torch", "2+2", "7", "sword", "10 >= 5", "6-6")),
        ("3-4 on d6", "lowest totals or the highest"),
        ("7 on d6", "from 1 to 6"),
    ],
)
def test_refusals(typed, said):
    with pytest.raises(Refusal, match=said):
        parse_rolls(typed)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("10d20 e", ["10d20!"]),
        ("6d10 t7", ["6d10cs>=7"]),
        ("4d6 reroll 1s", ["4d6ro1", "4d6rr1"]),
        ("4d6k3r1", ["4d6ro1k3", "4d6rr1k3"]),
        ("2 × 1–4", ["2#1d4", "1d4*2"]),
        ("d20 x2", ["2#d20", "d20 *2"]),
        ("3d6 x 6", ["6#3d6", "3d6 * 6"]),
        ("d20+4 x3", ["3#d20+4", "(d20+4) *3", "d20+4 *3"]),
        ("4d6 drop lowest x6", ["6#4d6 drop lowest", "4d6 drop lowest *6"]),
        ("d20+4 2x", ["2#d20+4"]),
        ("3 attacks d20+4", ["3#d20+4"]),
        ("2 claws (1d4)", ["2#1d4 claws"]),
        ("two attacks at d20, 1d8 damage", ["2#d20, 2#1d8 damage", "2#d20, 1d8 damage"]),
        ("2 attacks d20, 1d8 damage", ["2#d20, 2#1d8 damage", "2#d20, 1d8 damage"]),
        ("d20 attack twice", ["2#d20 attack", 'd20 "attack twice"']),
        ("d20, d8 damage x2", ["2#d20, 2#d8 damage", "d20, 2#d8 damage", "d20, d8 *2 damage"]),
        ("d20+4/+2", ["d20+4, d20+2"]),
        ("d20+2 - 1d8 damage", ["d20+2, 1d8 damage", 'd20+2 - 1d8 "damage"']),
        ("d6 (1-2)", ["1-2 on d6"]),
        ("d6 1-2", ["1-2 on d6"]),
        ("d6 (5+) surprise", ["5+ on d6 surprise"]),
        ("2-8 orcs, 1-4 wolves", ["2d4 orcs, 1d4 wolves"]),
        ("7 (2d6) fire", ["2d6 fire (average 7)"]),
        ("1d6 x 2 500", ["1d6 x 2500"]),
        ("2d6 500", ["2d6 + 500"]),
        ("attack d20+2, damage 1d8", ["d20+2 attack, 1d8 damage"]),
        ("d20 attack 1d8 damage", ["d20 attack, 1d8 damage"]),
        ("d20 sword +1, 1d8", ["d20 +1 sword, 1d8", 'd20 "sword +1", 1d8']),
        ("d20 (attack +5)", ["d20 +5 attack", "d20 # (attack +5)"]),
        ("d20 attack + 1d4 adv", ["d20 + 1d4 adv attack"]),
        ("4d6 strength drop lowest", ["4d6 drop lowest strength"]),
        ("3d6 in order 6 times", ["3d6 6 times in order"]),
        ("d20 save 12+", ["d20 12+ save"]),
        ("+5", ["d20+5"]),
        ("2-8 HD", ["2d4 HD"]),
        ("d20 - 2nd attack", ["d20 # - 2nd attack"]),
        ("to hit d20+2 dmg d8", ["d20+2 to hit, d8 dmg"]),
        ("d20 + 2 (str) + 1 (magic)", ["d20 + 2 + 1 (str) (magic)", "d20 + 2 # (str) + 1 (magic)"]),
        *(
            (typed, [])
            for typed in (
                *("1d100 % 10", "1d100 mod 10", "1d6 ^ 2", "2d6 + strength", "2d6+", "2d6+1)*2", "d6 halved"),
                *(
                    "4d6 reroll 1s and 2s",
                    "1d10+2t7",
                    "d20 + 2W6",
                    "d20 - attack, 1d8",
                    "d20 10+dex",
                    "d%k3 x",
                ),
                *("2d4 orcs (AC 6, dmg 1d8)", "1d6/2 round up"),
                *("2d6 times ten", "4d6 best three", "2d20 best", "3d6xo", "1d1OO", "1d6 gp - 1d4 sp"),
                *("d% 25%", "2d20k", "repeat(3d6,6)"),
            )
        ),
    ],
)
def test_offers_exactly_these(typed, offered):
    assert offers(typed) == offered


@settings(max_examples=600)
@given(muddled_rolls())
def test_every_offer_parses_and_holds_all_the_dice_and_words_that_were_typed(muddled):
    typed, dice, words = muddled
    try:
        parse_rolls(typed)
        texts = [typed]
    except Refusal as refusal:
        texts = getattr(refusal, "offers", [])
    for text in texts:
        parsed = parse_rolls(text)
        rolled = Counter((pool.count, pool.die.sides) for roll in parsed for pool in roll.pools)
        assert not Counter(dice) - rolled or "adv" in text, text
        assert Counter(sides for _, sides in dice) <= Counter(sides for _, sides in rolled.elements()), text
        kept = " ".join(each for roll in parsed for each in (roll.label, *roll.notes))
        assert set(words) <= set(re.findall("[a-z]+", kept)), text


@settings(max_examples=750)
@given(st.lists(near_dice, min_size=1, max_size=3).map(", ".join))
def test_any_offer_for_any_text_parses(typed):
    try:
        texts = [each.text for each in parse_rolls(typed) if each.pools]
    except Refusal as refusal:
        texts = getattr(refusal, "offers", [])
    assert all(parse_rolls(text) for text in texts)


@pytest.mark.parametrize(
    ("saved", "adjustments", "expected"),
    [
        ("d20+1 to hit, 1d8 damage", "+2", ["1d20 + 1 + 2|to hit", "1d8|damage"]),
        ("d20+1 to hit, 1d8 damage", ", -1", ["1d20 + 1|to hit", "1d8 − 1|damage"]),
        ("d20+1 to hit, 1d8 damage", "adv +1d4 vs the ogre", ["2d20kh1 + 1 + 1d4|to hit", "1d8|damage"]),
        ("d20+1 to hit, 1d8 damage", "+2 damage", ["1d20 + 1|to hit", "1d8 + 2|damage"]),
        ("d20, 1d8", "+1d6 fire", ["1d20|", "1d8 + 1d6|"]),
        ("1d8 slashing + 1d6 fire", "*2", ["(1d8) * 2 + (1d6) * 2|"]),
        ("d20+1 >= 15", "+2", ["1d20 + 1 + 2 ≥ 15|"]),
        ("2-in-6 listen", "+1", ["1d6 ≤ 2 + 1|listen"]),
        ("1d4-1 (minimum 1)", "-1", ["1d4 − 1 − 1 min 1|"]),
        ("1d8+1", "x2 damage", ["(1d8 + 1) * 2|"]),
        ("1d8+1", "*2", ["(1d8 + 1) * 2|"]),
        ("3d6x10gp", "+5", ["3d6 * 10 + 5|gp"]),
        ("3d6 6 times", "+1", ["6#3d6 + 1|"]),
        ("1d8[fire] # sword +1", "+1", ["1d8 + 1|sword +1"]),
        ("1d8 slashing + 1d6 fire; d20", "+2, +3", ["1d8 + 2 + 1d6|", "1d20 + 3|"]),
    ],
)
def test_an_adjustment_goes_into_its_own_roll(saved, adjustments, expected):
    assert read(adjusted(saved, adjustments)) == expected


SWORD = "d20+2 to hit, 1d8+1 damage"


@pytest.mark.parametrize(
    ("typed", "attack", "damage"),
    [
        *(
            (typed, "1d20 + 2 + 1", "1d8 + 1 + 1")
            for typed in (
                *("+1 to hit and damage", "+1 to hit +1 damage", "+1 hit/dmg", "+1 both", "+1/+1"),
                *("+1 to attack and damage rolls", "+1 to hit the ogre & damage"),
            )
        ),
        ("+2/+3", "1d20 + 2 + 2", "1d8 + 1 + 3"),
        ("+3 damage, -1 to hit", "1d20 + 2 − 1", "1d8 + 1 + 3"),
        ("+2 flank +1 bless", "1d20 + 2 + 2 + 1", "1d8 + 1"),
        ("+1d6 sneak attack", "1d20 + 2", "1d8 + 1 + 1d6"),
        *((typed, "1d20 + 2 − 4", "1d8 + 1") for typed in ("at -4", "-4 to hit, in the cold")),
        ("+4 to hit, *2 backstab", "1d20 + 2 + 4", "(1d8 + 1) * 2"),
        ("/2 damage", "1d20 + 2", "(1d8 + 1) ÷ 2"),
        ("+1 # damage +3", "1d20 + 2 + 1", "1d8 + 1"),
        *((typed, "2#1d20 + 2", "2#1d8 + 1") for typed in ("x 2 attacks", "twice", "two times")),
        ("+1, +2, twice", "2#1d20 + 2 + 1", "2#1d8 + 1 + 2"),
        ("+1 twice", "2#1d20 + 2 + 1", "2#1d8 + 1"),
    ],
)
def test_an_adjustment_reaches_every_roll_that_it_names(typed, attack, damage):
    assert read(adjusted(SWORD, typed)) == [f"{attack}|to hit", f"{damage}|damage"]


@pytest.mark.parametrize(
    ("saved", "typed", "said"),
    [
        *(("d20", typed, "adjustment") for typed in ("2", "ogre +2", "+", "+1, +1", "and 1d6", "0 times")),
        ("d20", "+1 damage", "no damage to adjust"),
        ("1d8", "+1 to hit", "no attack to adjust"),
        (SWORD, "+2 to hit not damage", "which rolls"),
        (SWORD, "+2 to hit, damage as before", "which rolls"),
        *((SWORD, f"+4 to hit, {word} damage", "as a number") for word in ("double", "half", "normal")),
        *((SWORD, typed, "sword, sword -2") for typed in ("twice, -2 on the second", "twice, second at -2")),
        ("d20, d20", "+1 flank, +2", "one for each"),
        (SWORD, "+1 a " * 12, "11 adjustments at most"),
    ],
)
def test_an_unclear_adjustment_is_refused(saved, typed, said):
    with pytest.raises(Refusal, match=said):
        adjusted(saved, typed)


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("+4 backstab x2 damage", "+4 {}, backstab x2 damage"),
        ("+4 *2 damage", "+4 {} *2 damage"),
        ("-2 in the cold", "-2 {}, in the cold"),
        ("+2 charge, +1 bless", "+2 charge, +1 {}, bless"),
        ("adv, +2", "adv, +2 {}"),
    ],
)
def test_an_adjustment_that_could_be_for_either_roll_is_asked_about(typed, offer):
    both = offers(typed, lambda typed: adjusted(SWORD, typed))
    assert both == [offer.format("to hit"), offer.format("damage")]
    assert adjusted(SWORD, both[0]) != adjusted(SWORD, both[1])


def test_an_adjustment_goes_into_the_part_of_a_sum_that_it_names():
    assert adjusted("d20, 1d8 slashing + 1d6 fire", "+2 fire") == "d20, 1d8 slashing + 1d6 +2 fire"


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("twice vs the fire giant", "2#1d20, 2#1d8 slashing + 1d6 fire"),
        ("*2 damage vs the fire giant", "d20, (1d8) *2 slashing + (1d6) *2 fire"),
        ("*2 fire damage", "d20, 1d8 slashing + (1d6) *2 fire"),
    ],
)
def test_only_a_phrase_that_is_all_its_name_picks_out_a_part_of_a_sum(typed, rolled):
    assert adjusted("d20, 1d8 slashing + 1d6 fire", typed) == rolled


def test_a_macro_times_two_is_asked_about():
    assert offers("x2", lambda typed: adjusted(SWORD, typed)) == ["2 times", "*2 damage"]


def test_only_rolls_that_were_just_typed_are_asked_about():
    assert parse_settled_rolls("1d8 x 2")[0].text == "1d8 * 2"
    assert parse_amount("2d6 x 3").text == "2d6 * 3"


_TO_HIT, _DAMAGE = ["to hit", "hit", "on the attack"], ["damage", "dmg", "to damage"]
_TARGETS = [
    *((words, [0]) for words in _TO_HIT),
    *((words, [1]) for words in _DAMAGE),
    *(
        (f"{one}{joint}{other}", [0, 1])
        for one in _TO_HIT
        for joint in (" and ", "/", " & ")
        for other in _DAMAGE
    ),
]


@settings(max_examples=400)
@given(
    st.lists(st.tuples(st.integers(-9, 9), st.sampled_from(_TARGETS)), min_size=1, max_size=4),
    st.sampled_from([" ", ", ", " and ", "/"]),
    st.sampled_from([("", 1), (" twice", 2), (", 3 attacks", 3), (" vs the ogre", 1)]),
)
def test_every_bonus_typed_after_a_macro_is_added_to_the_rolls_that_it_names(bonuses, joint, ending):
    typed = joint.join(f"{bonus:+} {words}" for bonus, (words, _) in bonuses) + ending[0]
    for place, (roll, usual) in enumerate(zip(parse_rolls(adjusted(SWORD, typed)), (3, 2), strict=True)):
        assert roll.low == usual + sum(bonus for bonus, (_, places) in bonuses if place in places), typed
        assert roll.repeats == ending[1], typed


_MARKED_NUMBERS = [
    *("+{}", " - {}", " x{}", "*{}", "/{}", " {}", " ({})", " {} times", " {} attacks", ", {} attacks"),
    *(
        " to hit +{}",
        " damage x{}",
        " vs {}",
        " >= {}",
        " min {}",
        " (+{})",
        "/+{}",
        " - {}d8 damage",
        " ({}d4 fire)",
    ),
]


@settings(max_examples=600)
@given(st.sampled_from(["d20", "3d6", "d8 damage"]), st.lists(st.sampled_from(_MARKED_NUMBERS), max_size=3))
def test_every_number_typed_is_rolled_with_or_shown_or_asked_about(dice, parts):
    numbers = ["11", "13", "17"][: len(parts)]
    typed = dice + "".join(part.format(number) for part, number in zip(parts, numbers, strict=True))
    try:
        readings = [read(typed)]
    except Refusal as refusal:
        readings = [read(offer) for offer in getattr(refusal, "offers", [])]
    for reading in readings:
        assert set(numbers) <= set(re.findall(r"\d+", " ".join(reading))), (typed, reading)


@pytest.mark.parametrize("lookalike", LOOKALIKES, ids=lambda each: each.question[:20])
@settings(max_examples=25)
@given(st.data())
def test_the_quick_check_passes_over_no_lookalike(lookalike, data):
    marked = data.draw(st.from_regex(lookalike.pattern, alphabet=string.printable + "¦×÷½"))
    assert SUSPECT.search(marked) or marked.count("¦") != 1 or marked.endswith("¦")
