import pytest

from tests.dice import rolls
from tests.table import text


async def test_odds_take_those_options_of_the_real_command_that_change_them(table):
    tree, left_out = table.env.bot.tree, {}
    for odds in tree.get_command("odds").commands:
        taken, real = (each.to_dict(tree)["options"] for each in (odds, tree.get_command(odds.name)))
        assert all(option in real for option in taken)
        left_out[odds.name] = " ".join(option["name"] for option in real if option not in taken)
    assert left_out == {
        "disarm": "precaution save effect save_against save_bonus on_save",
        "reaction": "creature stats hd save save_bonus morale wisdom place secret faction wants scorns "
        "best mindless notes",
        "influence": "says offer",
        "roll": "secret blind",
    }


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("disarm", {"thief_level": 3, "trap_level": 1}, ["83.3%` Trap removed", "2.8%` Trap triggered"]),
        ("disarm", {"dex": 5}, ["100%` Trap triggered"]),
        ("reaction", {"table": "bx", "charisma": 13}, [" 0%` **2** Attack", "8.3%` **12** Friendly"]),
        ("reaction", {"mood": 2}, ["100%` **2–3** Suspicious"]),
        (
            "influence",
            {"aim": "befriend", "charisma": 11},
            ["16.5%` Triumph", "5.0%` Backfires"],
        ),
        (
            "roll",
            {"dice": "2d6 >= 8"},
            ["Mean **7**", "**2 to 12**", "41.7%` to pass", "Green is what passes"],
        ),
        ("roll", {"dice": "d1000"}, ["Each bar is 10 totals", "The dashed line is the mean"]),
        ("roll", {"dice": "100d100"}, ["Mean **5,050**", "**100 to 10,000**"]),
        ("roll", {"dice": "d20 12+ to hit, 1d8 damage"}, ["45.0%` to pass", "1d8 · damage: Mean **4.5**"]),
        ("roll", {"dice": "1000d1"}, ["**1000 to 1000**"]),
        ("roll", {"dice": "2d6!kh2"}, ["**2 to 12**"]),
        ("roll", {"dice": "d6! damage"}, ["Mean **4.2**", "cut off after 8 explosions"]),
    ],
)
async def test_odds_are_private_until_shared(table, command, options, said):
    result = await table.do(table.mira, f"odds {command}", **options)
    shared = await table.press(table.mira, result, "Share")
    shared = shared.followups[0] if shared.followups else shared.response
    assert result.response.ephemeral
    assert not shared.ephemeral
    assert text(shared) == text(result)
    assert all(part in text(result) for part in said), text(result)
    if command == "roll":
        assert (await shared.attachments[0].read()).startswith(b"\x89PNG")
    assert table.sql("SELECT count(*) FROM entries") == [(0,)]


async def test_odds_against_a_secret_encounter_are_those_of_the_check_alone(table):
    await table.post("reaction", save=2, secret=True)
    shown = text(await table.do(table.mira, "odds influence", aim="befriend", charisma=9))
    rows = [line.rpartition("░")[2].strip() for line in shown.splitlines() if "%" in line]
    assert rows == ["45.0%` Check passes", "45.0%` Check fails", "10.0%` Backfires"]


async def test_odds_follow_the_house_rules_and_the_encounter(table):
    await table.start()
    await table.do(table.ref, "rules set", setting="thief_bonus", value="up")
    assert "58.3%` Trap removed" in text(await table.do(table.mira, "odds disarm", trap_level=3))
    await table.press(
        table.brand,
        await table.post("reaction", rolls(reaction=3), save=2),
        "Befriend",
        rolls(check=1, save=5),
    )
    shown = text(await table.do(table.mira, "odds influence", aim="befriend"))
    assert "3.5%` Works: trusting" in shown
