"""A sprung trap deals damage or has an effect, and may allow a save."""

import pytest

from tests.dice import rolls
from tests.table import answer, asked, refusal, text


@pytest.mark.parametrize(
    ("trap", "faces", "said"),
    [
        (
            {"damage": "0 save vs poison or die"},
            rolls(save=13),
            ["Save against death", "vs 13+ (thief 3), saved, just", "Effect avoided"],
        ),
        (
            {"damage": "0 save vs poison or die"},
            rolls(save=12),
            ["failed by 1", "Effect: save vs poison or die"],
        ),
        ({"damage": "1d4 save vs poison or die"}, rolls(damage=4, save=13), ["2 damage: ", "Effect avoided"]),
        ({"effect": "sleep 1d6 turns"}, rolls(), ["Effect: sleep 1d6 turns"]),
        ({"damage": "0 sleep 1d6 turns"}, rolls(), ["Effect: sleep 1d6 turns"]),
        (
            {"effect": "sleep", "save_against": "spells"},
            rolls(save=12),
            ["+ 3 (Wisdom 18) = **15** vs 15+", "avoided"],
        ),
        (
            {"damage": "2d6 fire", "save_against": "breath"},
            rolls(damage=(3, 4), save=16),
            ["(**16**) vs 16+", "3 damage · fire"],
        ),
        (
            {"damage": "2d6 save for half"},
            rolls(damage=(3, 4), save=13),
            ["Save against wands: 1d20 (**13**) vs 14+", "7 damage"],
        ),
        (
            {"effect": "save vs poison (+2) or die"},
            rolls(save=11),
            ["+ 2 (the trap's) = **13**", "Effect avoided"],
        ),
        (
            {"damage": "1d4 save vs poison at −2 or die"},
            rolls(damage=1, save=14),
            ["− 2 (the trap's) = **12**", "Effect: "],
        ),
        ({"effect": "save vs poison or die (+2 to save)"}, rolls(save=11), ["= **13**", "Effect avoided"]),
        (
            {"effect": "die", "save_against": "death", "save_bonus": 2},
            rolls(save=11),
            ["= **13**", "Effect avoided"],
        ),
        (
            {"damage": "2d6, no damage on a save vs breath"},
            rolls(damage=(3, 4), save=16),
            ["The save leaves 0"],
        ),
        ({"damage": "2d6", "on_save": "none"}, rolls(damage=(3, 4), save=16), ["The save leaves 0"]),
        ({"effect": "save or -2 to attacks"}, rolls(save=14), ["(**14**) vs 14+"]),
        ({"damage": "2d6 save vs wands negates"}, rolls(damage=(3, 4), save=18), ["The save leaves 0"]),
        (
            {"damage": "1d10 (save versus petrification to avoid)"},
            rolls(damage=7, save=18),
            ["against paralysis", "leaves 0"],
        ),
        (
            {"damage": "2d6 fire damage, save vs breath for half"},
            rolls(damage=(3, 4), save=16),
            ["3 damage · fire: "],
        ),
        (
            {"damage": "2d6 stone block, save for half"},
            rolls(damage=(3, 4), save=2),
            ["against wands", "7 damage · stone block: "],
        ),
        (
            {"damage": "1d6 and paralysed for 2d4 turns"},
            rolls(damage=4),
            ["4 damage: ", "Effect: paralysed for 2d4 turns"],
        ),
        (
            {"damage": "1d6 save vs poison or take 2d6 more"},
            rolls(damage=4, save=2),
            ["Effect: save vs poison or take 2d6 more"],
        ),
        ({"damage": "1d8 fire + 2d6 cold"}, rolls(damage=(1, 1, 1)), ["3 damage · fire, cold"]),
        ({"damage": "1d6 damage"}, rolls(damage=2), ["2 damage: "]),
        ({"effect": "instant death, saving throw not allowed"}, rolls(), ["Effect: instant death"]),
        ({"effect": "cannot save; teleported to level 3"}, rolls(), ["Effect: cannot save; teleported"]),
        ({"damage": "1d6 poison"}, rolls(damage=5), ["5 damage · poison"]),
    ],
)
async def test_what_a_sprung_trap_does_to_a_thief_3_with_wisdom_18(table, trap, faces, said):
    await table.start()
    await table.do(table.mira, "character set", wisdom=18)
    card = await table.post("trap set", name="Needle", **trap)
    shown = text(await table.press(table.mira, card, "Go ahead", rolls(trap=1), faces))
    assert all(part in shown for part in said), shown
    assert len((await table.log())[-1]["dice"]) == 1 + len(faces)
    assert "leaves 0" in shown or "0 damage" not in shown


async def test_an_effect_is_never_shown_as_no_damage(table):
    private = await table.do(table.ref, "trap set", name="Urn", effect="sleep", save_against="spells")
    panel = await table.press(table.ref, private, "Referee")
    assert "sleep" not in text(table.latest())
    revealed = (await table.press(table.ref, panel, "Reveal")).followups[0]
    for card in (private, panel, await table.do(table.ref, "trap list"), revealed):
        assert "· sleep · save against spells ·" in text(card)
        assert "damage" not in text(card)


@pytest.mark.parametrize("typed", ["sleep 1d6 turns", "1d6 turns of sleep", "poison"])
@pytest.mark.parametrize(("command", "more"), [("trap set", {"name": "Urn"}), ("disarm", {"dex": 9})])
async def test_an_effect_typed_as_damage_is_steered_to_effect(table, typed, command, more):
    said = refusal(await table.do(table.ref, command, damage=typed, **more))
    assert f"`effect:{typed}`" in said
    assert "turns sleep" not in said


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"damage": "10' pit, 1d6"}, "in `effect`"),
        ({"effect": "save vs spells for half of 3d6"}, "`damage:3d6 save"),
    ],
)
async def test_prose_with_its_dice_in_the_wrong_place_is_refused(table, options, said):
    assert said in refusal(await table.do(table.ref, "trap set", name="Pit", **options))


async def test_a_trap_with_no_save_gives_none_for_a_precaution_and_an_assumed_one_says_so(table):
    denied = await table.do(table.mira, "disarm", 1, 1, dex=9, effect="death, no save", precaution="Gloves")
    assert "no saving throw against this trap" in text(denied)
    assert "that is assumed" in text(await table.do(table.mira, "disarm", 1, 1, dex=9, precaution="Gloves"))


async def test_whoever_types_the_harm_is_shown_how_it_was_read(table):
    harm, as_read = (
        "2d6 gas, save vs breath at +2 for half",
        "2d6 gas damage · save against breath at +2 for half",
    )
    assert as_read in text(await table.do(table.mira, "disarm", 3, 3, dex=12, damage=harm))
    assert as_read in text(await table.do(table.ref, "trap set", name="Urn", damage=harm))


async def test_a_bonus_in_doubt_is_asked_about_before_the_trap_is_set(table):
    question = await table.do(table.ref, "trap set", name="Urn", effect="save vs poison or fight at -4")
    assert asked(question) == ["-4 to every save", "Nothing is added to the save"]
    assert not table.messages()
    await answer(table, table.ref, question, "Nothing is added to the save")
    assert "save against death · fires" in text(table.messages(private=True)[-1])


async def test_for_half_wins_over_the_house_rule(table):
    await table.start()
    await table.do(table.ref, "rules set", setting="saved_damage", value="none")
    card = await table.post("trap set", name="Jet", damage="2d6, save vs breath for half")
    assert "The save leaves 3" in text(
        await table.press(table.mira, card, "Go ahead", rolls(trap=1, damage=(3, 4), save=20))
    )


@pytest.mark.parametrize(("harm", "has_bonus"), [("1d6 save vs wands", True), ("1d6 save for half", False)])
async def test_a_magic_users_bonus_against_wands_is_not_for_a_pit(table, harm, has_bonus):
    await table.do(table.ref, "game start", system="swords-wizardry")
    await table.do(table.mira, "character set", name="Mira", class_="magic-user", level=1)
    card = await table.post("trap set", name="Ray", damage=harm)
    assert (
        "+ 2 (magic-user)"
        in text(await table.press(table.mira, card, "Go ahead", rolls(trap=1, damage=4, save=13)))
    ) == has_bonus
