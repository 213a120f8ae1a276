import pytest

from rules.trap_saves import TrapSave, may_save, trap_save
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
    assert trap_save(book, None, harm) == TrapSave(column, for_everyone, magical, denied="no save" in harm)


def test_a_stated_column_wins_and_a_borrowed_one_is_not_magic():
    book = house(trap_save="never", trap_save_column="spells")
    stated, borrowed = trap_save(book, "breath", "save vs poison"), trap_save(book, None, "fire")
    assert (stated, borrowed) == (TrapSave("breath", True, False), TrapSave("spells", False, False))
    assert (may_save(book, stated, prepared=False), may_save(book, borrowed, prepared=True)) == (True, False)
