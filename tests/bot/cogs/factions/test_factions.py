import json

from tests.dice import rolls
from tests.table import asked, labels, refusal, text


async def end(table, card):
    return await table.press(table.ref, await table.press(table.ref, card, "Referee"), "End encounter")


async def test_three_meetings(table):
    await table.start()
    ref, mira = table.ref, table.mira
    made = await table.do(
        ref,
        "faction set",
        name="Mudfoot",
        standing=-1,
        table="wildfire",
        wants="food",
        rival="Eel Cult",
        notes="They fear the priest",
    )
    assert "−1, distrusted" in text(made)
    assert "met no faction" in refusal(await table.do(mira, "faction show", name="Mudfoot"))

    first = await table.post("reaction", rolls(reaction=4), creature="Scouts", faction="mudfoot")
    assert "Mudfoot" in text(first)
    assert "− 1 (standing) = **3**" in text(first)
    assert "Wildfire" in text(first)
    assert "They are hungry" in text(
        await table.do(mira, "influence", rolls(check=2, save=10), aim="befriend", offer="food")
    )
    panel = await end(table, first)
    assert labels(panel)[-4:] == ["Standing +1", "Standing −1", "+1, and rival −1", "−1, and rival +1"]
    twin = await table.press(ref, first, "Referee")
    moved = await table.press(ref, panel, "+1, and rival −1")
    assert "Mudfoot: 0, no opinion\nTheir rival: −1" in text(moved)
    assert moved.followups == []
    assert "has been moved" in text(await table.press(ref, twin, "Standing +1"))

    await table.restart()
    reminded = text(
        await table.do(ref, "reaction", rolls(reaction=5), creature="Cooks", faction="Mudfoot", scorns="food")
    )
    assert "Last dealings" in reminded
    assert "**Scouts** · Suspicious · Offered food (wanted)" in reminded
    assert "standing −1 → 0" in reminded
    assert "That offends them" in text(await table.do(mira, "influence", aim="befriend", offer="food"))
    await table.press(ref, await end(table, table.latest()), "Standing +1")

    third = await table.post("reaction", rolls(reaction=5), creature="Chief", faction="Mudfoot", secret=True)
    assert "Mudfoot" not in text(third)
    whole, witnessed = [text(await table.do(who, "faction show", name="Mudfoot")) for who in (ref, mira)]
    for part in ("Chief", "+1, liked", "fear the priest", "Eel Cult", "standing 0 → +1"):
        assert part in whole
        assert part not in witnessed
    assert "Scouts" in witnessed
    assert "Cooks" in witnessed
    assert "food (wanted)" in witnessed
    await table.press(ref, await table.press(ref, third, "Referee"), "Reveal")
    assert "Chief" in text(await table.do(mira, "faction show", name="Mudfoot"))
    assert text(await table.do(mira, "faction list")) == "🚩 Factions\n**Mudfoot**"
    assert "Eel Cult" not in json.dumps(await table.log(mira))


async def test_a_meeting_in_the_preparation_channel_is_not_witnessed(table):
    await table.start()
    await table.post("reaction", at=await table.den(), creature="Spies", faction="Guild")
    assert await table.mira.autocomplete(table.channel, "faction show", "name", "") == []
    await table.do(table.ref, "encounter show", encounter="Spies")
    assert "Spies" in text(await table.do(table.mira, "faction show", name="guild"))


async def test_a_near_name_is_asked_about(table):
    await table.start()
    ref = table.ref
    await table.do(ref, "faction set", name="Mudfoot", standing=2)
    question = await table.do(ref, "reaction", faction="Mudfot", stats="3 goblins: HD 1-1")
    assert asked(question) == ["Make a new faction", "Mudfoot"]
    assert "+ 2 (standing)" in text((await table.press(ref, question, "Mudfoot")).followups[0])
    too_long = await table.do(ref, "reaction", faction="Mudfot", stats="HD 1 " + "x" * 1_990, notes="y" * 900)
    assert "say which" in refusal(too_long)
    assert table.sql("SELECT name FROM factions") == [("Mudfoot",)]


async def test_changing_and_deleting_one(table):
    assert "/game start" in refusal(await table.do(table.ref, "faction set", name="Guild"))
    await table.start()
    ref = table.ref
    await table.do(ref, "faction set", name="Guild", wants="coin, news", rival="Watch", table="bx")
    assert "**Rival:** Guild" in text(await table.do(ref, "faction show", name="Watch"))
    changed = text(await table.do(ref, "faction set", name="guild", scorns="news", table="none"))
    assert "**Wants:** coin\n**Scorns:** news" in changed
    assert "own rival" in refusal(await table.do(ref, "faction set", name="Guild", rival="guild"))
    for _ in range(10):
        card = await table.post("reaction", faction="Guild")
    older = await table.press(ref, await table.do(ref, "faction show", name="Guild"), "Older")
    assert text(older).count("⚖️") == 2
    assert labels(older) == []

    await table.press(ref, await table.do(ref, "faction delete", name="Guild"), "Delete the faction")
    assert "Rival" not in text(await table.do(ref, "faction show", name="Watch"))
    assert "Standing +1" not in labels(await end(table, card))


async def test_a_game_holds_a_hundred(table):
    await table.start()
    for number in range(100):
        await table.do(table.ref, "reaction", stats=f"HD 1, faction {number}")
    assert "100 factions" in refusal(await table.do(table.ref, "reaction", stats="HD 1, faction Last"))
    assert text(await table.do(table.ref, "faction list")).count("**") == 200


async def test_notes_are_exported_and_erased_with_their_writer(table):
    await table.start()
    ref = table.ref
    await table.do(ref, "faction set", name="Guild", notes="Marzipan")
    assert b"Marzipan" in (await table.file(await table.do(ref, "privacy export")))[1]
    await table.do(ref, "game referee", user=table.tam)
    await table.press(ref, await table.do(ref, "privacy delete"), "Erase my data")
    assert "Marzipan" not in str(table.dump())
    assert str(ref.id) not in str(table.dump())
    assert "Guild" in text(await table.do(table.tam, "faction show", name="Guild"))


async def test_an_ended_encounters_panel_shows_the_standing_as_it_is_now(table):
    await table.start()
    panel = await table.press(table.ref, await table.post("reaction", faction="Guild"), "Referee")
    await table.press(table.ref, panel, "End encounter")
    await table.do(table.ref, "faction set", name="Guild", standing=2, rival="Cult")
    refreshed = text(await table.press(table.ref, panel, "Refresh"))
    assert "Guild: +2, honoured\nTheir rival: 0" in refreshed
