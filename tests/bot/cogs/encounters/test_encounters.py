from tests.table import refusal, text


async def test_a_reaction_never_borrows_the_referees_sheet(table):
    await table.do(table.ref, "character set", charisma=18)
    assert "2d6 (3, 4) = **7**" in text(await table.do(table.ref, "reaction", 3, 4, table="bx"))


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


async def open_panel(table, card):
    """Returns the panel, and a function that presses one of its buttons and gives the public card's text."""
    panel = (await table.press(table.ref, card, "Referee")).response
    assert panel.ephemeral

    async def rule(label, *faces, **answers):
        result = await table.press(table.ref, panel, label, *() if answers else faces)
        result = await table.fill(table.ref, result, *faces, **answers) if answers else result
        (public,) = result.followups
        assert not public.ephemeral
        return text(public)

    return panel, rule


async def test_the_referee_sets_the_mood_and_gives_tries_back(table):
    card = await table.post("reaction", 3, creature="Goblins")
    assert "referee" in refusal(await table.press(table.mira, card, "Referee"))
    panel, rule = await open_panel(table, card)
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


async def test_the_referee_checks_morale_ends_and_reopens(table):
    card = await table.post("reaction", 3, creature="Goblins")
    _, rule = await open_panel(table, card)
    assert "morale holds" in await rule("Morale", 3, 4, morale="7")
    assert "morale holds" in await rule("Morale", 1, 1)
    assert "check no more" in await rule("Morale")
    assert "is over" in await rule("End encounter")
    assert "is over" in refusal(await table.press(table.brand, card, "Befriend"))
    assert "resumes" in await rule("Reopen")
    assert (await table.press(table.brand, card, "Befriend")).modal
