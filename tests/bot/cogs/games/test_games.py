from bot.engine.features import features_of
from bot.features import registry
from bot.store import departures
from tests.dice import rolls
from tests.table import refusal, text


async def test_which_places_share_a_game(table):
    forum = table.guild.create_forum_channel("tales")
    places = [
        table.thread(),
        table.channel,
        table.thread(private=True),
        table.thread(forum),
        table.thread(forum),
    ]
    numbers = [
        (await table.do(table.mira, "roll", dice="d6", at=at)).response.embeds[0].footer.text for at in places
    ]
    assert numbers == ["#1", "#2", "#1", "#1", "#1"]


async def test_a_linked_channel_shares_the_log_but_players_read_their_own(table):
    await table.start()
    den, busy = (table.guild.create_text_channel(name) for name in ("den", "busy"))
    await table.do(table.mira, "roll", dice="d6", at=busy)
    assert "game of its own" in refusal(await table.do(table.ref, "game link", channel=busy))
    await table.do(table.ref, "game link", channel=den)
    await table.post("reaction", rolls(reaction=3), creature="Lich", at=den)
    assert (await table.log(table.mira))[-1] == {"number": 6}
    assert "Lich" not in text(await table.do(table.mira, "log show")) + text(
        await table.do(table.mira, "encounter list")
    )
    assert refusal(await table.do(table.mira, "encounter show", encounter="#6"))
    assert "Lich" in text(await table.do(table.ref, "log show"))
    await table.do(table.ref, "influence", aim="provoke", character="Brand", says="treason", at=den)
    _, mine = await table.file(await table.do(table.brand, "privacy export"))
    assert b"Lich" not in mine
    assert b"treason" not in mine
    assert b'"names_you_as":"Brand"' in mine
    await table.do(table.ref, "encounter show", encounter="#6")
    assert "Lich" in text(await table.do(table.mira, "influence", aim="befriend"))


async def test_starting_over_others_scenes_and_what_stays_with_its_maker(table):
    moderator = table.join("mod", manages=True)
    chest = await table.post("trap set", name="Chest")
    wolf = await table.post("reaction", creature="Wolf")
    seal = await table.post("roll", dice="d20", secret=True)
    assert "Manage Channels" in refusal(await table.do(table.mira, "game start"))
    assert "/game start" in refusal(await table.do(table.ref, "rules set", setting="tries", value="party"))
    await table.do(moderator, "game start")
    assert refusal(await table.press(moderator, chest, "Referee"))
    assert refusal(await table.press(moderator, seal, "Read"))
    chest_entry, _, roll_entry, *_ = await table.log(moderator)
    assert set(chest_entry) == {"number", "seal"}
    assert set(roll_entry) == {"number", "seal"}
    assert "Referee panel" in text(await table.press(table.ref, chest, "Referee"))
    assert "Referee panel" in text(await table.press(moderator, wolf, "Referee"))
    assert "referee" in refusal(await table.do(table.ref, "reaction"))


async def test_referees_change_and_an_open_panel_is_checked_when_pressed(table):
    await table.start()
    moderator = table.join("mod", manages=True)
    panel = await table.press(table.ref, await table.post("reaction", secret=True), "Referee")
    assert "from 1 to" in refusal(await table.do(table.ref, "game referee", user=table.ref, action="remove"))
    await table.do(table.ref, "game referee", user=table.mira)
    assert f"<@{table.mira.id}>" in text(await table.do(table.tam, "game show"))
    assert "own channel" in refusal(
        await table.do(moderator, "game referee", user=moderator, at=table.thread())
    )
    told = await table.do(moderator, "game referee", user=table.brand, action="replace")
    assert not told.response.ephemeral
    assert "mod replaced" in text(told)
    assert refusal(await table.press(table.ref, panel, "Refresh"))
    assert set((await table.log(table.ref))[4]) == {"number", "seal"}
    assert "total" in (await table.log(table.brand))[4]


async def test_deleting_a_game(table):
    await table.start()
    elsewhere = table.guild.create_text_channel("elsewhere")
    await table.do(table.mira, "roll", dice="d6", at=elsewhere)
    await table.do(table.ref, "rules set", setting="tries", value="party")
    card = await table.post("reaction", creature="Goblins")
    await table.press(table.mira, card, "Befriend")
    asked = await table.do(table.ref, "game delete")
    assert len(await table.log()) == 7
    told = await table.press(table.ref, asked, "Delete the game")
    assert not told.followups[0].ephemeral
    for name, left in {"games": 1, "entries": 1, "scenes": 0, "tries": 0, "rulebooks": 0}.items():
        assert table.sql(f"SELECT count(*) FROM {name}") == [(left,)], name
    assert "#1" in text(await table.do(table.mira, "disarm"))
    assert "deleted" in refusal(await table.press(table.mira, card, "Befriend"))


async def test_a_dm_is_a_game_of_its_own(table):
    await table.do(table.mira, "roll", dice="d6")
    alone = table.mira.user
    for number, (command, options) in enumerate(
        [
            ("roll", {"dice": "d6"}),
            ("disarm", {"dex": 12}),
            ("reaction", {}),
            ("influence", {"aim": "befriend", "charisma": 9}),
        ],
        1,
    ):
        result = await alone.slash(command, **options)
        assert not result.response.ephemeral
        assert result.response.embeds[0].footer.text[:2] == f"#{number}"


async def test_a_linked_private_thread_is_marked_when_its_channel_is_deleted(table):
    await table.start()
    annex = table.guild.create_text_channel("annex")
    thread = table.thread(annex, private=True)
    await table.do(table.ref, "game link", channel=thread)
    await table.services.store.write(1, lambda tx: departures.channel_deleted(tx, annex.id, 5))
    assert table.sql("SELECT channel FROM places WHERE deleted_at") == [(thread.id,)]


async def test_deleting_a_game_lists_all_that_would_go(table):
    await table.delve("## 1. Hall\n2 rats: HD 1, faction Vermin\n")
    ref = table.ref
    await table.do(ref, "hire", name="Wat", character="Mira", agreed=True)
    await table.do(ref, "rules set", setting="steps", value="2")
    await table.press(ref, await table.do(ref, "rules import", file=("a.csv", b"1,a")), "Import")
    listed = {line for line in text(await table.do(ref, "game delete")).splitlines() if line[:1] == "-"}
    assert listed == {
        f"- {len(await table.log())} log entries: `/log export`",
        *(f"- 1 {kind}: `/log export`" for kind in ("delve", "encounter", "room")),
        *(f"- 1 {kind}: `/rules export`" for kind in ("house rule", "table")),
        "- 1 key: `/key export`",
        "- 1 faction: `/faction show`",
        "- 1 retainer: `/character show`",
    }


def test_a_feature_that_keeps_words_for_a_game_says_so_before_it_is_deleted():
    for feature in features_of(registry()):
        tables = feature.tables.sorted_tables if feature.tables else ()
        has_words = any("game" in each.c and "name" in each.c and len(each.c) > 2 for each in tables)
        assert feature.belongings or not has_words, feature.cogs
