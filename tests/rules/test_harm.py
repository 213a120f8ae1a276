import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.harm import read_harm
from rules.saves import TrapSave, after_save
from tests.dice import house


@pytest.mark.parametrize(
    ("harm", "column", "for_everyone", "magical"),
    [
        ("", "wands", False, False),
        ("fire", "wands", False, False),
        ("poison", "death", False, False),
        ("poison, no save", "death", False, False),
        ("Save vs. Poison or die", "death", True, False),
        ("save or die", "death", True, False),
        ("poison gas, save versus breath", "breath", True, False),
        ("turns to stone", "paralysis", False, False),
        ("saving throw against petrification", "paralysis", True, False),
        ("save vs death ray", "death", True, False),
        ("save vs magic wands", "wands", True, True),
        ("a sleep spell", "spells", False, True),
        ("save for half", "wands", True, False),
    ],
)
def test_the_save_that_a_traps_harm_names(book, harm, column, for_everyone, magical):
    expected = TrapSave(
        column, for_everyone, magical, denied="no save" in harm, on_save="half" if "half" in harm else None
    )
    assert read_harm(effect=harm).saving_throw(book) == expected


def test_a_stated_column_is_for_everyone_and_a_borrowed_one_is_not_magic():
    book = house(trap_save="never", trap_save_column="spells")
    stated, borrowed = (
        each.saving_throw(book) for each in (read_harm("1 poison", None, "breath"), read_harm("1 fire"))
    )
    assert stated == TrapSave("breath", True, False)
    assert borrowed == TrapSave("spells", False, False)
    assert stated.is_allowed(book, prepared=False)
    assert not borrowed.is_allowed(book, prepared=True)


@pytest.mark.parametrize(
    ("typed", "column", "bonus", "on_save"),
    [
        ("save vs poison or die (+2 to save)", "death", 2, None),
        ("save vs poison or die, at +2", "death", 2, None),
        ("save vs. poison or die at −1", "death", -1, None),
        ("+4 to the save vs poison or die", "death", 4, None),
        ("victim must save versus fear at -2 or flee", None, -2, None),
        ("save vs spells or sleep (+1 bonus on the save)", "spells", 1, None),
        ("save or -2 to attacks", None, 0, None),
        ("2d6 gas, save at +2", None, 2, None),
        ("2d6 +2 to save", None, 2, None),
        ("2d6 +2 save vs breath", "breath", 0, None),
        ("4d6, no damage on a save vs breath", "breath", 0, "none"),
        ("4d6 no damage on a successful save", None, 0, "none"),
        ("3d6, negated by a save vs wands", "wands", 0, "none"),
        ("3d6 unless they save vs death ray", "death", 0, "none"),
        ("3d6 fire (half on a save vs dragon breath)", "breath", 0, "half"),
        ("3d6, save vs wands, half damage", "wands", 0, "half"),
    ],
)
def test_the_terms_of_a_save_are_read_wherever_they_stand(typed, column, bonus, on_save):
    for harm in (read_harm(typed), *([] if typed[0].isdigit() else [read_harm(effect=typed)])):
        assert harm.column == column
        assert harm.bonus == bonus
        assert harm.on_save == on_save
        assert harm.has_save
        assert not harm.doubts
        assert harm.effect == ("" if typed[0].isdigit() else typed)


@pytest.mark.parametrize(
    ("effect", "option"),
    [
        ("save vs poison or die (+2 if gloved)", "save_bonus"),
        ("save vs poison or die; dwarves save at +4", "save_bonus"),
        ("save vs poison or fight at -4", "save_bonus"),
        ("save vs spells or be blinded (-4)", "save_bonus"),
        ("cursed, -2 to saves", "save_bonus"),
        ("save DC 15 or fall", "save_bonus"),
        ("save vs paralysis to avoid being stuck", "on_save"),
        ("save vs breath for a quarter damage", "on_save"),
        ("save vs paralysis to jump clear", "on_save"),
        ("save vs death with a bonus of two or be crushed", "save_bonus"),
    ],
)
def test_words_in_doubt_are_kept_and_asked_about_but_not_applied(effect, option):
    harm = read_harm("2d6", effect)
    assert {doubt.option for doubt in harm.doubts} == {option}
    assert harm.bonus == 0
    assert harm.on_save is None
    assert not read_harm("2d6", effect, None, 1, "half").doubts


@pytest.mark.parametrize(
    "damage",
    [
        "2d6 falling, DEX check to avoid",
        "2d6, dodge to avoid",
        "2d6 or nothing if they make it",
        "2d6 on a failure",
    ],
)
def test_other_words_about_success_are_asked_about(damage):
    assert {doubt.option for doubt in read_harm(damage, is_called_for=True).doubts} == {"on_save"}


def test_a_fixed_amount_may_come_before_the_dice():
    assert read_harm("3 plus 1d6 spikes").damage.text == "3 + 1d6"


def test_a_passed_check_can_leave_no_damage():
    harm = read_harm("2d6, no damage if passed", is_called_for=True)
    assert harm.on_save == "none"
    assert harm.label == ""
    assert harm.effect == ""
    assert harm.doubts == ()


@pytest.mark.parametrize(
    "typed",
    [
        ("1d8, no save", "save vs poison or die"),
        ("1d8 (no save)", "die", "death"),
        ("1d8", "save vs poison or die", None, None, "full"),
    ],
)
def test_a_save_can_be_for_the_effect_alone(book, typed):
    harm = read_harm(*typed)
    save = harm.saving_throw(book)
    assert harm.doubts == ()
    assert harm.conflicts == ()
    assert save.is_allowed(book, prepared=False)
    assert after_save(book, 8, made=True, on_save=save.on_save) == 8


@pytest.mark.parametrize(
    ("damage", "effect", "said"),
    [
        (None, "save vs poison or die; 2d6 damage if the save is made", "on_save:full"),
        ("2d6, save for half", "blinded, no save", "there is none"),
    ],
)
def test_harm_that_one_save_cannot_settle_is_not_rolled(damage, effect, said):
    assert said in read_harm(damage, effect).conflicts[0]


def test_of_two_bonuses_either_can_be_chosen():
    (doubt,) = read_harm("2d6, save at +2, elves at +4").doubts
    assert list(doubt.answers) == ["2", "4", "0"]
    assert not read_harm("2d6, save at +2, elves at +4", bonus=4).conflicts


def test_an_option_that_the_words_contradict_is_named():
    harm = read_harm("2d6, save vs poison at +2 for half", None, "breath", 1, "none")
    assert len(harm.conflicts) == 3
    assert not read_harm("2d6, save vs poison at +2 for half", None, "death", 2, "half").conflicts


_PHRASES = [
    *(
        "save vs poison",
        "save",
        "or die",
        "or sleep 1d6 turns",
        "at {}",
        "{} to save",
        "{}",
        "with a {} bonus",
    ),
    *(
        "{} if wet",
        "elves at {}",
        "for half",
        "negates",
        "no damage on a save",
        "half damage",
        "{} to hit",
        "gas",
    ),
]


@settings(max_examples=800)
@given(
    st.lists(
        st.tuples(st.sampled_from([" ", ", ", "; ", " (", ". "]), st.sampled_from(_PHRASES)), max_size=4
    ),
    st.booleans(),
)
def test_every_bonus_and_term_typed_is_applied_or_shown_or_asked_about(phrases, is_an_effect):
    bonuses = ["+3", "-5", "+7", "-9"]
    typed = "".join(
        joint + phrase.format(bonus) + ")" * ("(" in joint)
        for (joint, phrase), bonus in zip(phrases, bonuses, strict=False)
    )
    try:
        harm = read_harm("2d6", typed) if is_an_effect else read_harm(f"2d6{typed}")
    except Refusal:
        return
    dice = harm.damage.text.replace(" ", "").replace("−", "-")
    told = " ".join([dice, harm.label, harm.effect, *(doubt.question for doubt in harm.doubts)])
    asked = {doubt.option for doubt in harm.doubts}
    for bonus in (each for each in bonuses if each in typed):
        assert harm.bonus == int(bonus) or bonus in told or "save_bonus" in asked, typed
    for word, on_save in (("half", "half"), ("negates", "none"), ("no damage", "none")):
        assert word not in typed or harm.on_save == on_save or word in told or "on_save" in asked, typed
    assert "poison" not in typed or "death" in (harm.column, harm.suggested), typed
