"""Work that is bounded in a very large game still gives the whole result."""

from tests.table import asked, text


async def test_a_reveal_opens_every_seal_though_its_card_lists_only_the_latest(table):
    await table.start()
    card = await table.post("trap set", name="Chest")
    for number in range(35):
        searcher = table.join(f"searcher{number}")
        await table.do(searcher, "character set", name=f"Dwarf {number}", class_="dwarf")
        await table.press(searcher, card, "Search", 6)
    assert table.sql("SELECT count(*) FROM entries WHERE sealed")[0][0] > 35
    await table.press(table.ref, await table.press(table.ref, card, "Referee"), "Reveal")
    searches = [entry for entry in await table.log(table.mira) if entry.get("kind") == "search"]
    assert [entry["total"] for entry in searches] == [6] * 35


async def test_an_old_scene_is_found_by_part_of_its_name(table, monkeypatch):
    monkeypatch.setattr("bot.engine.find_scene._SEARCHED_FOR_TYPOS", 2)
    await table.start()
    for name in ("Goblin king", "Ogre", "Wolves", "Bats"):
        await table.do(table.ref, "reaction", creature=name, mood=3)
    for typed, name in (("king", "Goblin king"), ("Wolfes", "Wolves")):
        (offer,) = asked(await table.do(table.mira, "influence", aim="befriend", encounter=typed))
        assert name in offer


async def test_a_character_in_too_many_games_leaves_the_oldest(table, monkeypatch):
    monkeypatch.setattr("bot.cogs.characters.queries.MAX_GAMES_PER_CHARACTER", 2)
    await table.start()
    channels = [table.channel, *(table.guild.create_text_channel(name) for name in ("second", "third"))]
    for channel in channels[1:]:
        await table.do(table.ref, "game start", at=channel)
        await table.do(table.mira, "character use", name="Mira", at=channel)
    listed = [text(await table.do(table.ref, "character list", at=channel)) for channel in channels]
    assert ["Mira" in each for each in listed] == [False, True, True]
