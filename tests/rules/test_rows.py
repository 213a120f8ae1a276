import pytest

from rules import rows
from rules.dice.prose import dice_in
from rules.tables import Band
from tests.dice import rolls, showing


def marked(text, header=""):
    return "".join(piece if isinstance(piece, str) else f"<{piece.text}>" for piece in dice_in(text, header))


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        (
            "2d4 goblins, 1d6 x 1,000 gp, 1d6 +1 arrows and (1d4+1)x10 feet of rope; a `1d8` sword",
            "<2d4> goblins, <1d6 * 1000> gp, <1d6> +1 arrows and <(1d4 + 1) * 10> feet of rope; a 1d8 sword",
        ),
        (
            "Bear (1d4/1d4/1d8), a pit (1d6/10'), 1d6/2 days",
            "Bear (1d4/1d4/1d8), a pit (<1d6>/10'), <1d6 ÷ 2> days",
        ),
        ("2–8 bandits with 1,000-6,000 gp", "<2d4> bandits with <1d6 * 1000> gp"),
        ("2-8 x 10 gp, 1-4 × 1,000 sp", "<(2d4) * 10> gp, <(1d4) * 1000> sp"),
        ("1-4 ogres with 5-20 orcs", "<1d4> ogres with <5d4> orcs"),
        ("2-12 (3-18)", "<2d6> (<3d6>)"),
        (
            "A dagger (2d6 x 100 gp); a crossbow (2d10 bolts)",
            "A dagger (<2d6 * 100> gp); a crossbow (<2d10> bolts)",
        ),
        ("Wolves attack 1d4 fire beetles (1d6 bite)", "Wolves attack <1d4> fire beetles (1d6 bite)"),
        ("Bandits (2-8)", "Bandits (<2d4>)"),
        ("Wolves: 2-8, hungry", "Wolves: <2d4>, hungry"),
        ("A fighter of level 1-3 with 2-5 men", "A fighter of level 1-3 with <1d4 + 1> men"),
        ("1d3 crab spiders, AC 7, bite 1d8", "<1d3> crab spiders, AC 7, bite 1d8"),
        ("1-3 spiders (HD 1-1, #AT 1, D 1-8 + poison)", "<1d3> spiders (HD 1-1, #AT 1, D 1-8 + poison)"),
        ("Newt: AC 7, Att 1 × lick (1d8), NA 1d4", "Newt: AC 7, Att 1 × lick (1d8), NA <1d4>"),
        ("2d4 orcs, AC 6, spear 1d6, with 1d6 gp each", "<2d4> orcs, AC 6, spear 1d6, with <1d6> gp each"),
        ("1d4 wolves (1d6 damage each)", "<1d4> wolves (1d6 damage each)"),
        ("A rock falls for 2d6 damage", "A rock falls for <2d6> damage"),
        ("A sword and 1d6 gems; short swords (1d4)", "A sword and <1d6> gems; short swords (<1d4>)"),
        ("2W6 Orks, 1к4 волка, room T4, 0w0", "<2d6> Orks, <1d4> волка, room T4, 0w0"),
    ],
)
def test_which_dice_are_rolled(text, rolled):
    assert marked(text) == rolled


@pytest.mark.parametrize(
    "text",
    [
        *(
            "Goblins (1-3 male, 4-6 female)",
            "Rooms 4-6 flood",
            "On a 1-2 the floor gives way",
            "1-2 on d6 to notice",
        ),
        *(
            "He reigned 1066-1087 years ago",
            "2-in-6 chance",
            "a 1-1/2 inch nail",
            "Key to room D12",
            "Ogre AC 5, HD 4+1, 1d10 bludgeoning",
            "The snake bites for 1d4 damage",
        ),
    ],
)
def test_text_with_nothing_to_roll(text):
    assert marked(text) == text


def test_a_columns_header_says_what_its_dice_are():
    found = [marked("1-8", header) for header in ("Number", "Damage (S/M)", "Level")]
    assert found == ["<1d8>", "1-8", "1-8"]


def test_a_rows_name_text_and_parts_are_rolled_in_that_order(book):
    band = Band(
        1, 1, "", "2d4 orcs", "with 1d6 gp", parts=(("Mood", "<roll wandering-monsters>"), ("Dmg", "1d8"))
    )
    name, row = rows.fill(book, showing(rolls(orcs=(1, 2), gp=5, wandering=6)), band)
    assert name == "3 orcs"
    assert "".join(map(str, row.in_line)) == "with 5 gp; Mood: Nothing stirs.; Dmg: 1d8"
    assert [roll.total for _, roll in row.rolls] == [3, 5, 6]


def test_a_name_is_left_alone_if_it_repeats_the_text_or_cannot_be_rolled(book):
    assert (
        rows.fill(book, showing(rolls(rats=4)), Band(1, 1, "", "1d6 rats…", "1d6 rats come"))[0]
        == "1d6 rats…"
    )
    assert rows.fill(book, showing(), Band(1, 1, "", "1d0 rats", ""))[0] == "1d0 rats"
