"""A trap's damage, its effect, and the save against it."""

import pytest

from tests.table import refusal, text


@pytest.mark.parametrize(
    ("trap", "faces", "said"),
    [
        (
            {"damage": "0 save vs poison or die"},
            (13,),
            ["Save against death", "vs 13+ (thief 3), saved, just", "Effect avoided"],
        ),
        ({"damage": "0 save vs poison or die"}, (12,), ["failed by 1", "Effect: save vs poison or die"]),
        ({"damage": "1d4 save vs poison or die"}, (4, 13), ["2 damage: ", "Effect avoided"]),
        ({"effect": "sleep 1d6 turns"}, (), ["Effect: sleep 1d6 turns"]),
        ({"damage": "0 sleep 1d6 turns"}, (), ["Effect: sleep 1d6 turns"]),
        (
            {"effect": "sleep", "save_against": "spells"},
            (12,),
            ["+ 3 (Wisdom 18) = **15** vs 15+", "avoided"],
        ),
        (
            {"damage": "2d6 fire", "save_against": "breath"},
            (3, 4, 16),
            ["(**16**) vs 16+", "3 damage · fire"],
        ),
        (
            {"damage": "2d6 save for half"},
            (3, 4, 13),
            ["Save against wands: 1d20 (**13**) vs 14+", "7 damage"],
        ),
        ({"damage": "1d6 poison"}, (5,), ["5 damage · poison"]),
    ],
)
async def test_what_a_sprung_trap_does_to_a_thief_3_with_wisdom_18(table, trap, faces, said):
    await table.start()
    await table.do(table.mira, "character set", wisdom=18)
    card = await table.post("trap set", name="Needle", **trap)
    shown = text(await table.press(table.mira, card, "Go ahead", 1, *faces))
    assert all(part in shown for part in said), shown
    assert ("0 damage" in shown, len((await table.log())[-1]["dice"])) == (False, 1 + len(faces))


async def test_an_effect_is_never_shown_as_no_damage(table):
    private = await table.do(table.ref, "trap set", name="Urn", effect="sleep", save_against="spells")
    panel = await table.press(table.ref, private, "Referee")
    assert "sleep" not in text(table.latest())
    revealed = (await table.press(table.ref, panel, "Reveal")).followups[0]
    for card in (private, panel, await table.do(table.ref, "trap list"), revealed):
        assert ("· sleep · save against spells ·" in text(card), "damage" in text(card)) == (True, False)


@pytest.mark.parametrize("typed", ["sleep 1d6 turns", "1d6 turns of sleep", "poison"])
@pytest.mark.parametrize(("command", "more"), [("trap set", {"name": "Urn"}), ("disarm", {"dex": 9})])
async def test_an_effect_typed_as_damage_is_steered_to_effect(table, typed, command, more):
    said = refusal(await table.do(table.ref, command, damage=typed, **more))
    assert (f"`effect:{typed}`" in said, "turns sleep" in said) == (True, False)
