"""Traps, reactions and influence with no set-up."""

import pytest

from tests.table import labels, refusal, text


async def test_a_thief_disarms_and_the_log_has_the_designs_form(table):
    result = await table.do(table.mira, "disarm", 4, 5, thief_level=3)
    assert not result.response.ephemeral
    for part in ("Trap removed", "2d6 (4, 5) + 1 (thief 3) = **10**", "#1", "level 1 (assumed)"):
        assert part in text(result)
    (entry,) = await table.log(table.mira)
    assert entry.pop("at").endswith("Z")
    assert entry == {
        "number": 1,
        "kind": "disarm",
        "channel": str(table.channel.id),
        "user": str(table.mira.id),
        "inputs": {"thief_level": 3},
        "dice": [{"sides": 6, "value": 4}, {"sides": 6, "value": 5}],
        "total": 10,
        "outcome": "removed",
        "who": "mira",
    }


@pytest.mark.parametrize(
    ("options", "faces", "said"),
    [
        ({"dex": 11}, (6, 6), ["Still armed", "capped at **11**", "cap decided"]),
        ({"dex": 12, "training": 2, "dungeon_level": 1}, (4, 5), ["Trap removed", "low-level", "dungeon"]),
        ({"thief_level": 9, "trap_level": 2}, (1, 1, 3, 4), ["Trap triggered", "natural 2", "7 damage"]),
        ({"dex": 9, "damage": "3d6+1"}, (1, 2, 1, 1, 1), ["4 damage", "level 3 (from its damage)"]),
        ({"dex": 9, "precaution": "wet cloak"}, (1, 2, 5, 13), ["2 damage", "13+ (fighter 1)", "full 5"]),
        ({"dex": 9, "save": 12}, (1, 2, 5), ["5 damage", "no saving throw without a precaution"]),
        (
            {"dex": 9, "damage": "0 poison", "precaution": "gloves"},
            (1, 2, 19),
            ["Effect: poison", "saved by"],
        ),
        ({"dex": 9, "precaution": "no"}, (1, 2, 5), ["5 damage"]),
        ({"thief_level": 5, "precaution": "gloves"}, (1, 1, 5, 12), ["5 damage", "13+ (thief 5)"]),
        ({"thief_level": 5, "precaution": "gloves", "save": 8}, (1, 1, 5, 8), ["2 damage"]),
        ({"thief_level": 1, "modifier": -2, "trap": "Needle"}, (5, 5), ["− 2 (modifier) = **8**", "Needle"]),
    ],
)
async def test_disarm_cards(table, options, faces, said):
    shown = text(await table.do(table.mira, "disarm", *faces, **options))
    assert all(part in shown for part in said), shown
    assert len((await table.log())[0]["dice"]) == len(faces)


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("disarm", {}, "`/disarm thief_level:3`"),
        ("disarm", {"training": 2}, "`/disarm dex:12 training:2`"),
        ("disarm", {"dex": 9, "damage": "save or die"}, "`damage:0 save or die`"),
        ("disarm", {"dex": 9, "damage": "1d6/10'"}, "per"),
        ("roll", {"dice": "+2"}, "`d20+2`"),
        ("roll", {"dice": "3+1 HD"}, "no dice"),
        ("disarm", {"thief_level": 2, "dex": 12}, "not both"),
        ("disarm", {"dex": 12, "damage": "2-8"}, "`2d4`"),
        ("reaction", {"table": "wildfyre"}, "`wildfire`"),
        ("reaction", {"hd": "lots"}, "`hd:1-1`"),
        ("reaction", {"mood": 7}, "1 to 6"),
        ("reaction", {"mood": 3, "modifier": 1}, "`/reaction mood:3`"),
        ("influence", {"aim": "befriend", "charisma": 9}, "`/reaction`"),
        ("check", {"ability": "wisdom"}, "score:12"),
        ("save", {}, "target:14"),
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


async def test_reaction_cards(table):
    shown = text(
        await table.do(table.ref, "reaction", 3, 4, creature="Orcs", table="BX", charisma=18, hd="4+1*")
    )
    assert all(part in shown for part in ("Orcs: Open to a deal", "+ 2 (Charisma 18) = **9**", "saves on 14"))
    assert "takes no Charisma" in text(await table.do(table.ref, "reaction", 6, charisma=18))
    assert "Suspicious ♣" in text(await table.do(table.ref, "reaction", 3, table="suit-die"))
    assert "with no roll" in text(await table.do(table.ref, "reaction", mood=1))
    shown = text(await table.do(table.ref, "reaction", 4, 1, 5, 3, place="outdoors"))
    assert "The party is surprised" in shown
    assert "30 yards" in shown
    logged = [(entry["total"], entry["outcome"], len(entry["dice"])) for entry in await table.log()]
    assert logged == [
        (9, "open-to-a-deal", 2),
        (6, "friendly", 1),
        (2, "suspicious", 1),
        (1, "hostile", 0),
        (4, "trusting", 4),
    ]


async def test_the_picker_shows_each_tables_bands(table):
    offers = {
        each["value"]: each["name"]
        for each in await table.ref.autocomplete(table.channel, "reaction", "table", "")
    }
    assert len(offers) == 15
    assert offers["moldvay"].startswith("moldvay (as quoted): 2 immediate attack, 3–7 unfavorable")
    assert all(len(name) <= 100 for name in offers.values())


async def test_befriend_asks_for_charisma_and_outlives_a_restart(table):
    card = await table.post("reaction", 2, creature="Goblins")
    await table.restart()
    shown = await table.press(table.mira, card, "Befriend")
    await table.restart()
    assert "3 to 18" in refusal(await table.fill(table.mira, shown, charisma="high"))
    shown = await table.press(table.mira, card, "Befriend")
    result = await table.fill(table.mira, shown, 10, 12, charisma=" １２ ", says="Cheese?")
    assert all(
        part in text(result)
        for part in ("still suspicious", "Cheese?", "passed by 2", "failed by 4", "from 2 to 3")
    )

    again = await table.press(table.mira, card, "Provoke")
    assert again.response.ephemeral
    assert "one try" in text(again)
    assert "from 2 to 3" in text(again)
    # The old card acts on the mood as it is now.
    result = await table.fill(table.brand, await table.press(table.brand, card, "Provoke"), 20, charisma="9")
    assert "from 3 to 4" in text(result)
    assert [entry["total"] for entry in await table.log()] == [2, 3, 4]


async def test_only_the_referee_gives_a_modifier_and_has_no_limit(table):
    await table.post("reaction", 3)
    assert "referee" in refusal(
        await table.do(table.mira, "influence", aim="befriend", charisma=9, modifier=5)
    )
    assert "charisma:12" in refusal(await table.do(table.mira, "influence", aim="befriend"))
    for _ in range(2):
        assert "passed by 0" in text(
            await table.do(table.ref, "influence", 14, 20, aim="befriend", charisma=9, modifier=5)
        )


async def test_the_referee_panel_of_an_encounter(table):
    card = await table.post("reaction", 3, creature="Goblins")
    assert "referee" in refusal(await table.press(table.mira, card, "Referee"))
    panel = (await table.press(table.ref, card, "Referee")).response
    assert panel.ephemeral

    async def rule(label, *faces, **answers):
        result = await table.press(table.ref, panel, label, *() if answers else faces)
        result = await table.fill(table.ref, result, *faces, **answers) if answers else result
        (public,) = result.followups
        assert not public.ephemeral
        return text(public)

    assert "A ruling by Ref" in await rule("Better")
    assert "at 3" in await rule("Worse")
    assert "Trusting" in await rule("Set mood", mood="5")
    assert "1 to 6" in refusal(
        await table.fill(table.ref, await table.press(table.ref, panel, "Set mood"), mood="9")
    )
    assert "+2" in await rule("Save bonus", save_bonus="+2")
    assert "saved by 0" in text(await table.do(table.mira, "influence", 1, 14, aim="provoke", charisma=9))

    await table.press(table.ref, panel, "Inspect")
    assert "mira may try again" in text((await table.ref.select(panel, ["6"])).followups[0])
    assert "from 5 to 3" in text(await table.do(table.mira, "influence", 1, 1, aim="provoke", charisma=9))
    await table.press(table.ref, panel, "Inspect")
    assert "at 5" in await rule("Undo influence")
    assert "mood holds" in text(await table.do(table.mira, "influence", 12, aim="provoke", charisma=9))

    assert "morale holds" in await rule("Morale", 3, 4, morale="7")
    assert "morale holds" in await rule("Morale", 1, 1)
    assert "check no more" in await rule("Morale")
    assert "is over" in await rule("End encounter")
    assert "is over" in refusal(await table.press(table.brand, card, "Befriend"))
    assert "resumes" in await rule("Reopen")
    assert (await table.press(table.brand, card, "Befriend")).modal


async def test_a_failed_post_is_not_lost(table):
    card = await table.post("reaction", 3)
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    assert (await table.do(table.mira, "roll", 17, dice="d20")).response is None
    assert (await table.do(table.brand, "influence", 1, 1, aim="befriend", charisma=9)).response is None
    await table.restart()

    late, own = (await table.do(table.mira, "roll", 2, dice="d4")).response.embeds
    assert (late.title, late.author.name, own.title) == ("🎲 17", "Delivered late · mira", "🎲 2")
    assert len((await table.do(table.mira, "roll", 2, dice="d4")).response.embeds) == 1
    again = await table.press(table.brand, card, "Befriend")
    assert "from 3 to 5" in text(again)
    assert "from 3 to 5" in text(again.followups[0])
    assert [entry["kind"] for entry in await table.log()] == ["reaction", "roll", "influence", "roll", "roll"]


async def test_a_fault_is_an_apology_that_spoils_nothing(table, monkeypatch, caplog):
    monkeypatch.setattr("bot.play.visit.pack", lambda *_: 1 / 0)
    result = await table.do(table.ref, "reaction")
    assert (result.response.ephemeral, "Sorry" in text(result)) == (True, True)
    assert "ZeroDivisionError" in caplog.text
    assert table.sql("SELECT count(*) FROM scenes") == [(0,)]


async def test_a_card_that_cannot_be_drawn_spoils_no_later_reply(table, monkeypatch):
    monkeypatch.setattr("bot.cards.traps.summed", None)
    assert "Sorry" in text(await table.do(table.mira, "disarm", dex=9))
    assert "🎲 3" in text(await table.do(table.mira, "roll", 3, dice="d6"))


async def test_help(table):
    shown = await table.do(table.mira, "help")
    assert shown.response.ephemeral
    seen = text(shown)
    for topic in labels(shown):
        await table.press(table.mira, shown, topic)
        seen += text(shown)
    assert all(
        f"`/{command.name}" in seen for command in table.env.bot.tree.get_commands() if command.name != "help"
    )


async def test_a_button_from_nowhere_is_refused(table):
    for custom_id in ("gone:1", "befriend:x:y", "befriend:1", "befriend:1:1"):
        assert refusal(await table.forge(table.mira, custom_id))
