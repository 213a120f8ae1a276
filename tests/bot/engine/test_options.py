import pytest

from tests.table import refusal, text


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("disarm", {}, "`/disarm thief_level:3`"),
        ("disarm", {"training": 2}, "`/disarm dex:12 training:2`"),
        ("disarm", {"dex": 9, "damage": "sleep"}, "`effect:sleep`"),
        ("disarm", {"dex": 9, "damage": "1d6/10'"}, "per"),
        ("roll", {"dice": "+2"}, "`d20+2`"),
        ("roll", {"dice": "1 torch"}, "no dice"),
        ("disarm", {"thief_level": 2, "dex": 12}, "not both"),
        ("disarm", {"dex": 12, "damage": "2-8"}, "`2d4`"),
        ("reaction", {"table": "wildfyre"}, "`wildfire`"),
        ("reaction", {"hd": "lots"}, "`hd:1-1`"),
        ("reaction", {"mood": 7}, "1 to 6"),
        ("reaction", {"mood": 3, "modifier": 1}, "`/reaction mood:3`"),
        ("influence", {"aim": "befriend", "charisma": 9}, "`/reaction`"),
        ("check", {"ability": "wisdom"}, "score:12"),
        ("save", {"against": "death"}, "target:14"),
        ("roll", {"dice": "20"}, "`d20`"),
        ("roll", {"dice": "2d6 + strength"}, "▶strength"),
        ("roll", {"dice": " "}, "`dice` is missing"),
        ("table roll", {"name": "hirng"}, "`hiring`"),
        ("log show", {}, "Nothing has been rolled"),
    ],
)
async def test_a_wrong_option_is_explained_privately_and_rolls_nothing(table, command, options, said):
    table.dice.otherwise = None
    assert said in refusal(await table.do(table.mira, command, **options))
    assert table.sql("SELECT count(*) FROM games") == [(0,)]


async def test_what_a_suggestion_says_means_the_same_as_its_value(table):
    await table.start()
    await table.post("trap set", name="Iron chest", trap_level=9)
    await table.post("reaction", creature="Wolf")
    for command, option, typed, faces, more, said in [
        ("disarm", "trap", "", (3, 3), {"thief_level": 3}, "Nothing happens"),
        ("encounter show", "encounter", "", (), {}, "Wolf"),
        ("reaction", "table", "moldvay", (), {}, "Moldvay"),
        ("table roll", "name", "", (), {}, "Hiring"),
        ("check", "character", "brand", (), {"score": 9}, "Brand"),
        ("rules show", "setting", "tries", (), {}, "one try"),
    ]:
        offer = (await table.ref.autocomplete(table.channel, command, option, typed))[0]
        assert said in text(await table.do(table.ref, command, *faces, **{option: offer["name"]}, **more))
