from contextlib import suppress

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from config.overrides import rulebook
from rules.dice import parse_amount
from rules.errors import Refusal
from rules.stat_lines import find_stat_lines, holds_stat_line, name_and_number, printed_target, read_stat_line

# Each text is paired with its name, number, Hit Dice, morale and printed save against spells.
LINES = [
    (
        "2d4 bog imps: AC 7 [12], HD 1–1 (3hp), Att 1 × fork (1d4), THAC0 19 [0], MV 90’ (30’), SV D14 "
        "W15 P16 B17 S18 (NH), ML 6 (8 with their mother), AL Chaotic",
        "bog imps|2d4|0|6|18",
    ),
    ("Mill witch. AC 9, HD 3** (11hp), SV D11 W12 P11 B14 S12 (Magic-user 6), ML 9", "Mill witch||3|9|12"),
    (
        "5 Toll Collectors: AC 13, HD 2, #At 1 cudgel, Dam 1d6, Mv 30', Sv F2, ML 8, XP 75 ea.",
        "Toll Collectors|5|2|8|16",
    ),
    ("Miller: AC 11, HD ½ (1d4 HP), #At 1 fist, Dam 1d3, Mv 40', Sv NM, ML 5", "Miller||0|5|18"),
    (
        "Eel Priest: HD 4; AC 6[13]; Atk bite (1d6); Move 9 (swim 18); Save 13; AL C; CL/XP 5/240",
        "Eel Priest||4||13",
    ),
    ('Grain rats (3-18): AC 7, MV 12", HD 1-4 hp, #AT 1, D 1-3, Save F1, ML 8', "Grain rats|3d6|0|8|16"),
    (
        "FLOUR GHOST AC 12, HP 9, ATK 1 choke +2 (1d6), MV near (fly), S -1, D +2, C +0, I +0, W +1, Ch "
        "+1, AL C, LV 2",
        "Flour ghost||2||",
    ),
    ("**3 cellar newts** (HD 2+1, ML 7)", "cellar newts|3|2|7|"),
    ("- __Six sluice crabs__ — **AC** 3, **HD** 2*, **Save** Fighter: 4, **ML** 7.", "sluice crabs|6|2|7|14"),
    ("WEIR HAG A wet old woman with too many teeth. AC 13, HP 20, MV near, W +3, LV 5", "Weir hag||5||"),
    ("CHAFF ZOMBIE ×3 AC 8, HP 11, W -2, AL C, LV 2", "Chaff zombie|3|2||"),
    (
        "Reed Stalker\nThin birds that wade at dusk.\nArmour Class 7 [12]\nHit Dice 1+1 (5hp)\nSaving "
        "Throws D12 W13 P14 B15 S16 (1)\nMorale 8\nNumber Appearing 1d6 (3d10)\nTreasure Type "
        "None\nPeck: Save vs poison or die.",
        "Reed Stalker|1d6|1|8|16",
    ),
    (
        "Loft Owl Armor Class: 13 Hit Dice: 1d4 Hit Points No. of Attacks: 1 No. "
        "Appearing: 1d4, Wild 2d4, Lair 3d6 Save As: Thief: 5 Morale: 6",
        "Loft Owl|1d4|0|6|13",
    ),
    (
        "The room stinks of fish. Two are asleep. 4 eel-men: AC 6 HD 1 hp 5, 4, 4, 2 Save C5 ML 9",
        "eel-men|4|1|9|12",
    ),
    ("A pack of 2-8 dogs (AC 7; HD 2+2; ML 8)", "dogs|2d4|2|8|"),
    ("1-3 1d6+1 weevils, HD 1 hp, ML 2", "weevils|1d6+1|0|2|"),
    ("An ogre, 4+1 HD, morale 10", "ogre||4|10|"),
    ("7 headed eel: HD 7, Sv MU11, ML 11", "7 headed eel||7|11|8"),
    ("Bailiff (Ftr3): HP 17; AC 5[14]; Save 12; AL L", "Bailiff||||12"),
    ("St. Odo's hound: ＨＤ　３, ml 12", "St. Odo's hound||3|12|"),
    ("HD 2d8+2", "||2||"),
    ("There are 18 grain rats here (AC 7, HD 1, Save as 2 HD fighter, ML 8)", "grain rats|18|1|8|16"),
    ("The loft holds twenty-four bats (HD 1, SV 12, 13, 14, 15, 16)", "bats|24|1||16"),
    ("3 2nd level clerics: HD 2, Save as a 2nd level cleric", "2nd level clerics|3|2||15"),
    ("Half a dozen moss dwarfs: Level 1 AC 12 HD 1 Saves D12 R13 H14 B15 S16", "moss dwarfs|6|1||16"),
    ("1,200 weevils: HD 1; Special: poison (save 4 or die); Saving Throw: 8", "weevils|1200|1||8"),
    ("Otters, 2d6: HD 1", "Otters|2d6|1||"),
    ("**[Marsh wight](wight.md) (4)** AC 14, HP 11, W +1, LV 2", "Marsh wight|4|2||"),
    ("1d6 cave newts: Cave Newt: HD 1d4 hp; AC 7[12]; Save 18", "Cave Newt|1d6|0||18"),
    ("{1d6+1} imps AC 6 [13], HD 1–1, ML 7", "imps|1d6+1|0|7|"),
    ("[3d10] imps AC 6 [13], HD 1–1, ML 7", "imps|3d10|0|7|"),
    ("one hundred pikemen: HD 1 AC 7 1d6 ML 10", "pikemen|100|1|10|"),
    ("Two hundred and fifty halflings: HD 1", "halflings|250|1||"),
    ("2d6 jailers (HD 1 AC 7 1d6 + poison F4 MV 12 ML 8)", "jailers|2d6|1|8|14"),
    ("bog pudding: AC 13, HP 40, LVL 10, MRL 12, NA d2 (0)", "bog pudding|d2|10|12|"),
    ("Bandit leader F4 AC 4 hp 22 ML 9", "Bandit leader|||9|14"),
    ("Evil priest C5, AC 2, ML 9", "Evil priest|||9|12"),
    ("Mage: MU3 ML 8", "Mage|||8|15"),
    ("Elf scout (E2, AC 5, ML 8)", "Elf scout|||8|15"),
    ("6 men at arms: HD 1", "men at arms|6|1||"),
    ("2 giant flying squirrels: HD 1", "giant flying squirrels|2|1||"),
    ("Weir Weasel. Vicious. Two kinds are known. AC 7, HD 4, NA 1d4", "Weir Weasel|1d4|4||"),
    ("4 Drowned AL: C, AC: 8, HD: 2", "Drowned|4|2||"),
    ("\u202a2d4 gob\x02lins\u202c: HD \u20662\u2069, ML 7", "goblins|2d4|2|7|"),
    ("Sgt. Bolt AC 4, HD 2", "Sgt. Bolt||2||"),
    ("Web lurker AC 12 HP 14 AL C LV 3", "Web lurker||3||"),
    ("One Eye the Orc: HD 2", "One Eye the Orc||2||"),
]


@pytest.mark.parametrize(("text", "expected"), LINES)
def test_a_creature_as_its_book_prints_it(book, text, expected):
    for form in (text, text.replace("\n", "\r\n"), text.replace(", ", ",\n").replace(" ", "\u00a0")):
        line = read_stat_line(form)
        save = line.save and printed_target(book, line.save).number
        found = (line.name, line.count, line.hit_dice, line.morale, save)
        assert "|".join("" if each is None else str(each) for each in found) == expected
        assert line.doubts == ()
        assert holds_stat_line(form)
        assert not line.other_names


@pytest.mark.parametrize(
    ("head", "names"),
    [
        ("1d4 changelings posing as monks:", ["changelings", "monks", "changelings posing as monks"]),
        (
            "Changeling (disguised as the abbot):",
            ["Changeling", "the abbot", "Changeling (disguised as the abbot)"],
        ),
        ("3 wererats who look like guards:", ["wererats", "guards", "wererats who look like guards"]),
        ("Ogre sleeping:", ["Ogre", "Ogre sleeping"]),
        ("4 orcs lurk nearby:", ["orcs", "orcs lurk nearby"]),
        ("2 disguised ghouls:", ["ghouls", "disguised ghouls"]),
        ("Otters, 2d6, hunting:", ["Otters", "Otters, hunting"]),
        ("Weir Troll 8–10’ tall humanoids.", ["Weir Troll", "Weir Troll"]),
        ("Mule Stubborn horse/donkey cross-breeds.", ["Mule", "Mule"]),
        ("Reed Stalker Thin birds that wade at dusk.", ["Reed Stalker", "Reed Stalker"]),
    ],
)
def test_a_name_that_runs_on_into_a_note_is_in_doubt(head, names):
    line = read_stat_line(text := f"{head} AC 5, HD 4")
    assert [line.name, *line.other_names] == names
    assert name_and_number(text) == ""


@pytest.mark.parametrize(
    ("text", "field", "value", "said"),
    [
        ("Weir serpent: HD 5 to 8, ML 9", "hit_dice", 5, "took the lowest"),
        ("Hydra: HD 5-12, ML 9", "hit_dice", 5, "took the lowest"),
        ("Sluice worm*: AC 16 ‡, HD 11* (+9) to 20* (+13), Sv F6 to F10", "hit_dice", 11, "took the lowest"),
        (
            "2d6 tollmen led by a 3 HD captain: AC 6, HD 1",
            "name",
            "tollmen",
            "left out `led by a 3 HD captain`",
        ),
        ("Frogs (12 males, 8 females): HD 1", "count", None, "for their number"),
        ("Glass hound AC 5 [14], HD 4+1 (19hp), MV 90’ (30’), M 12", "morale", None, "`m 12`"),
        ("2d6 jailers from area 9 or 12 (HD 1 AC 7 1d6 F1 MV 12 ML 8)", "name", "jailers", "left out `from"),
        ("Imp: HD 1, faction Soot, faction Ash", "faction", "Soot", "left out `faction Ash`"),
        ("Imp: HD 1. It never wants food.", "wants", None, "for description"),
        ("3 mindless zombies: HD 2", "mindless", False, "for description"),
        ("Eye: AC 0, HIT DICE: 45-75 hit points, ML 12", "hit_dice", None, "in place of Hit Dice"),
        ("Slime: AC 9, HD varies, ML 12", "hit_dice", None, "`varies`"),
        ("Knight: HD 3, Morale: Champion (16)", "morale", None, "no score from 2 to 12"),
        ("Rat: HD 1, ML 14", "morale", None, "`14`"),
        ("Djinn: HD 7, Save Z9, ML 12", "save", None, "can't read the save `z9`"),
        ("Djinn: HD 7, SV D10 W11 P12, ML 12", "save", None, "can't read the save"),
        ("Wolf: AC 7, HD 2. Chief: AC 5, HD 4, ML 10", "morale", None, "only the first"),
        ("2 monks ||really changelings||: HD 4", "name", "monks", "left out the spoiler"),
        ("Imp: HD 1, wants food and shiny things", "wants", ("food",), "`shiny` is no kind of offer"),
        ("Imp: HD 1. They want coin.", "wants", None, "for description"),
        ("Imp HD 1 likes food", "wants", None, "`likes food` for description"),
        ("Troll HD 6+3 ML 10 hostile", "mood", None, "`hostile` for description"),
        ("Troll HD 6+3, reaction -2", "mood", None, "`reaction -2` for description"),
        ("Imp: HD 1" + ", wants food" * 20 + ", scorns coin", "scorns", None, "first 20 terms"),
        ("Ants: HD 4, NA many", "count", None, "number appearing"),
        ("99d999 ants: HD 1", "count", None, "not from 1 to 10,000"),
        ("Imp: HD 1, wants revenge", "wants", None, "`revenge` is no kind of offer"),
        (
            "it comes up out of the water and seizes the last in line AC 7, HD 1",
            "name",
            "",
            "can't tell its name",
        ),
    ],
)
def test_what_cannot_be_read_is_said(text, field, value, said):
    line = read_stat_line(text)
    assert getattr(line, field) == value, line
    assert said in " ".join(line.doubts), line


def test_a_term_may_agree_with_a_plural():
    line = read_stat_line("Bandits HD 1 ML 8, want coin, scorn help")
    assert line.wants == ("coin",)
    assert line.scorns == ("help",)
    assert line.doubts == ()


def test_a_class_and_level_are_looked_up_in_the_games_system():
    def target(id_, printed):
        found = printed_target(rulebook({"system": {"id": id_}}), read_stat_line(f"HD 1, Sv {printed}").save)
        return found.number - sum(bonus for _, bonus in found.modifiers)

    assert [target(id_, "F1") for id_ in ("bx", "basic-fantasy", "swords-wizardry")] == [16, 17, 14]
    assert target("basic-fantasy", "Fighter: 1 (with Dwarf bonuses)") == 13
    assert target("basic-fantasy", "E4") == 12


@pytest.mark.parametrize(
    "text",
    [
        "Goblins, faction St. Odo's Own, wants food, mindless: HD 1, ML 7",
        "Goblins (mindless, faction St. Odo's Own, wants food) HD 1, ML 7",
        "Goblins: HD 1, ML 7 faction St. Odo's Own wants food mindless",
        "Goblins: HD 1, mindless, faction St. Odo's Own, wants food, ML 7",
        "Goblins faction St. Odo's Own wants food mindless AC 6, HD 1, ML 7",
        "Goblins. Faction St. Odo's Own. Wants food. Mindless. AC 6, HD 1, ML 7",
        "Goblins: HD 1, ML 7, AL Chaotic, TT A faction St. Odo's Own and wants food mindless",
    ],
)
def test_terms_may_stand_anywhere_after_the_name(text):
    (in_a_key,) = find_stat_lines(f"A cold room.\n{text}\n")
    for line in map(read_stat_line, (text, in_a_key.text)):
        assert line.name == "Goblins"
        assert line.morale == 7
        assert line.doubts == ()
        assert line.faction == "St. Odo's Own"
        assert line.wants == ("food",)
        assert line.mindless


_TYPED = {
    "faction Soot": lambda line: line.faction == "Soot",
    "wants food": lambda line: line.wants == ("food",),
    "scorns coin": lambda line: line.scorns == ("coin",),
    "best trusting": lambda line: line.best == "trusting",
    "mood hostile": lambda line: line.mood == "hostile",
    "mindless": lambda line: line.mindless,
    "ML 9": lambda line: line.morale == 9,
    "Sv F3": lambda line: line.save and line.save.level == 3,
    "AL Chaotic": lambda line: True,
    "MV 90’ (30’)": lambda line: True,
}
_COUNTS = {"2d4": "2d4", "{1d6+1}": "1d6+1", "[3d10]": "3d10", "7": "7", "two dozen": "24", "2-8": "2d4"}


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(_COUNTS)),
    st.lists(st.sampled_from(sorted(_TYPED)), unique=True, max_size=5).flatmap(
        lambda parts: st.permutations([*parts, "AC 6, HD 2"])
    ),
    st.lists(st.sampled_from([" ", ", ", ". ", "; "]), min_size=6, max_size=6),
    st.sampled_from([str, str.capitalize]),
)
def test_every_number_and_term_typed_is_applied_or_named_and_none_is_in_the_name(count, parts, joints, case):
    assume(parts[0] != "AL Chaotic")
    assume(not (parts[0][0].islower() and "AL Chaotic" in parts[: parts.index("AC 6, HD 2")]))
    text = f"{count} bone imps" + "".join(
        joint + (case(part[0]) + part[1:]) for joint, part in zip(joints, parts, strict=False)
    )
    line = read_stat_line(text)
    assert line.name == "bone imps", text
    assert line.count == _COUNTS[count], text
    assert line.hit_dice == 2, text
    for part in filter(_TYPED.get, parts):
        assert _TYPED[part](line) or part.split()[0] in " ".join(line.doubts).lower(), (text, line)


def test_the_number_outdoors_and_the_referees_terms():
    line = read_stat_line(
        "Boar: HD 3, NA 0 (1d6), W +2, faction Old Wood, wants food, Gold and news; scorns help, best "
        "trusting, mindless"
    )
    assert line.count == "1d6"
    assert line.count_outdoors == "1d6"
    assert line.wisdom == 2
    assert line.faction == "Old Wood"
    assert line.wants == ("coin", "food", "news")
    assert line.scorns == ("help",)
    assert line.best == "trusting"
    assert line.mindless
    assert read_stat_line("Orc: HD 1, NA 2-8 (10-60)").count_outdoors == "1d6x10"
    assert not read_stat_line("Zombie: HD 2. They are not mindless here").mindless


@pytest.mark.parametrize(
    "text",
    [
        "2d4 goblins",
        "A shield, AC 1 better",
        "Level 2 stairs; save vs poison",
        "The hd of a pin",
        "A scroll (affects 2d8 HD of creatures)",
        "Sword, +3 vs those of 4 HD or more",
    ],
)
def test_other_text_is_no_stat_line(text):
    assert not holds_stat_line(text)
    with pytest.raises(Refusal, match="A stat line looks like"):
        read_stat_line(text)


PIECES = sorted(
    {piece for text, _ in LINES for piece in text.split(" ")} | {"wants", "best", "faction", "\n", "0", "d0"}
)


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25), st.sampled_from([" ", ", ", ""]))
def test_any_text_gives_a_reading_or_a_refusal(pieces, joint):
    text, book = joint.join(pieces), rulebook({})
    assert holds_stat_line(text) in (True, False)
    with suppress(Refusal):
        line = read_stat_line(text)
        assert len(line.name) <= 80
        assert line.morale is None or 2 <= line.morale <= 12
        assert line.save is None or 1 <= printed_target(book, line.save).number <= 99
        assert line.count is None or 1 <= parse_amount(line.count).high <= 10_000
