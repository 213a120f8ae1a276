"""What earlier versions stored and posted still works.

The first fixtures were written by version 0.1.0, at commit 8d9986b, and are never remade. evening-1.json
has every button that it posted in the game of evening-1.db, with what it did when each was pressed and
every die showed 3. The files whose names begin delve-8 are the same for database 8, and key-1.md is its
key.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from alembic import command, config
from sqlalchemy import MetaData, insert, select

from bot.cogs.characters import actions as characters
from bot.cogs.encounters.scene import Encounter
from bot.cogs.log import actions as log
from bot.cogs.log.exports import log_file
from bot.cogs.traps.scene import Trap
from bot.engine import panels
from bot.engine.cards.entries import private_card, public_card
from bot.features import registry
from bot.store import copies, entries
from bot.store.database import Database
from bot.store.store import Store
from rules.errors import Refusal
from tests.project import ROOT
from tests.store import act, roll
from tests.table import FIXTURES, REFUSED, labels, refusal, seated, text

EVENING = json.loads((FIXTURES / "evening-1.json").read_bytes())
RETIRED = ("lift:", "precaution:", "undo:")  # no handler knows these now
FIRST_ID = EVENING["ids"]["channel"] - 3  # the server's


def copy_of(name, folder):
    return Database(f"sqlite:///{shutil.copy(FIXTURES / name, folder / 'old.db')}")


def has_all_of(found, expected):
    """Later versions may add fields to an export."""
    return [{key: new[key] for key in was} for was, new in zip(expected, found, strict=True)] == expected


def draw_everything(context):
    """Returns the log's export."""
    selection, loader = log.select(context, log.Query()), context.loader()
    for entry in entries.every(context.tx, selection.which):
        assert public_card(loader.public(entry)).title
        assert private_card(loader.for_reader(entry, context.reader)).title
    data = log_file(selection, "jsonl", 1 << 20, loader).file.data
    return [json.loads(line) for line in data.splitlines()]


async def test_the_first_released_database_opens_whole_and_moves(database, store, tmp_path):
    old = copy_of("database-1.db", tmp_path)
    assert copies.move(old, database, registry().catalog)["characters"] == 3
    with pytest.raises(Refusal, match="not empty"):
        copies.move(old, database, registry().catalog)
    expected = [json.loads(line) for line in (FIXTURES / "log-1.jsonl").read_bytes().splitlines()]
    referee = {"user": int(expected[0]["user"]), "channel": int(expected[0]["channel"])}

    def read_all(context):
        scenes = panels.listed(context, Trap).scenes + panels.listed(context, Encounter).scenes
        assert all(panels.open_panel(context, context.game.id, scene.number) for scene, _ in scenes)
        assert len(scenes) == 4
        assert len(characters.listed(context)) == 3
        assert context.book.house.tries == "party"
        return draw_everything(context)

    assert has_all_of(await act(store, read_all, **referee), expected)
    assert (await roll(store, **referee)).entry.number == len(expected) + 1


@pytest.mark.parametrize(("name", "version"), [("evening-1", "0001"), ("delve-8", "0008")])
async def test_every_kind_of_entry_migrates_in_place(database_url, tmp_path, name, version):
    released = json.loads((FIXTURES / f"{name}.json").read_bytes())
    database, tables = Database(database_url), MetaData()
    if database.path:
        database.path.touch()
    with copy_of(f"{name}.db", tmp_path).engine.connect() as old, database.engine.begin() as new:
        settings = config.Config(attributes={"connection": new})
        settings.set_main_option("script_location", str(ROOT / "bot" / "store" / "migrations"))
        command.upgrade(settings, version)
        tables.reflect(old, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := [dict(row) for row in old.execute(select(table)).mappings()]:
                new.execute(insert(table), rows)
    assert database.migrate()

    store, ids = Store(database), released["ids"]
    for reader, expected in released["logs"].items():
        assert has_all_of(
            await act(store, draw_everything, user=ids[reader], channel=ids["channel"]), expected
        )
    await store.close()


async def test_every_released_button_does_what_it_did_or_brings_up_the_present_card(tmp_path, workers):
    old = copy_of("evening-1.db", tmp_path)
    old.migrate()
    async with seated(tmp_path, workers, FIRST_ID) as table:
        people = {name: getattr(table, name) for name in ("ref", "mira", "brand", "tam")}
        with patch.object(table.env.backend, "snowflake", lambda: EVENING["ids"]["zed"]):
            people["zed"] = table.join("zed")
        assert {name: who.id for name, who in people.items()} | {"channel": table.channel.id} == EVENING[
            "ids"
        ]
        table.dice.otherwise = lambda sides: min(3, sides)
        for button in EVENING["buttons"]:
            table.restore(old.path)
            who = people[button["by"]]
            result = await table.forge(who, button["id"], pick=button["pick"])
            if result.modal:
                result = await table.fill(who, result, **button["form"])
            logged = table.sql(
                "SELECT kind, total, outcome FROM entries WHERE number > ?", len(EVENING["logs"]["ref"])
            )
            assert "go through" not in text(result), button
            if button["id"].startswith(RETIRED):
                assert result.response.ephemeral
                assert "This is the present card" in text(result)
                assert "Referee" in labels(result)
                assert logged == []
                continue
            if not (button["refused"] or "one try" in text(result)):
                assert REFUSED not in text(result), button
                assert result.response.ephemeral == button["private"], button
            assert list(map(list, logged)) == button["logged"], button


async def test_new_ids_and_tags_begin_with_their_feature(table):
    """The other prefixes are those of features that have since joined another."""
    joined = {"checks": "calls:", "party": "hiring:", "log": "catchup:", "encounters": "morale:"}
    released = {button["id"].partition(":")[0] for button in EVENING["buttons"]}
    with closing(sqlite3.connect(f"file:{FIXTURES / 'evening-1.db'}?immutable=1", uri=True)) as old:
        released |= {json.loads(row[0])[0] for row in old.execute("SELECT facts FROM entries")}
    handlers = {name: each.method.func for name, each in table.env.bot.buttons.handlers.items()}
    for name, owner in [*handlers.items(), *registry().events.items()]:
        feature = owner.__module__.split(".")[2]
        assert name in released or name.startswith((f"{feature}:", joined.get(feature, f"{feature}:")))


async def test_a_released_game_keeps_its_dungeon_level_and_its_reaction_table(tmp_path, workers):
    old = copy_of("evening-1.db", tmp_path)
    with closing(sqlite3.connect(old.path)) as database, database:
        database.execute("UPDATE games SET dungeon_level = 7, reaction_table = 'wildfire'")
    old.migrate()
    async with seated(tmp_path, workers, FIRST_ID) as table:
        table.restore(old.path)
        shown = text(await table.do(table.tam, "game show"))
        assert "**Dungeon level:** 7" in shown
        assert "Wildfire" in shown


def test_a_released_game_gets_the_server_of_its_characters(tmp_path):
    old = copy_of("evening-1.db", tmp_path)
    old.migrate()
    with closing(sqlite3.connect(old.path)) as database:
        assert database.execute("SELECT DISTINCT server FROM games").fetchall() == [(FIRST_ID,)]


async def test_a_released_game_with_no_characters_gets_its_server_when_it_is_played(tmp_path, workers):
    old = copy_of("evening-1.db", tmp_path)
    with closing(sqlite3.connect(old.path)) as database, database:
        database.execute("DELETE FROM characters")
    old.migrate()
    async with seated(tmp_path, workers, FIRST_ID) as table:
        table.restore(old.path)
        await table.do(table.mira, "roll", dice="d6")
        assert table.sql("SELECT server FROM games WHERE id = ?", table.game) == [(table.guild.id,)]


def test_a_released_trap_gets_the_save_that_its_words_name(tmp_path):
    old = copy_of("evening-1.db", tmp_path)
    with closing(sqlite3.connect(old.path)) as database, database:
        words = "json_set(words, '$.effect', 'save vs poison or die')"
        database.execute(f"UPDATE scenes SET words = {words} WHERE kind = 'trap'")
    old.migrate()
    with closing(sqlite3.connect(old.path)) as database:
        save = "state ->> '$.numbers.save.column', state ->> '$.numbers.save.for_everyone'"
        found = database.execute(f"SELECT DISTINCT {save} FROM scenes WHERE kind = 'trap'").fetchall()
    assert found == [("death", 1)]


def test_a_save_that_negated_the_damage_still_does(tmp_path):
    old = copy_of("delve-8.db", tmp_path)
    with closing(sqlite3.connect(old.path)) as database, database:
        negates = "json_set(state, '$.numbers.save.negates', json('true'))"
        database.execute(f"UPDATE scenes SET state = {negates} WHERE kind = 'trap'")
    old.migrate()
    with closing(sqlite3.connect(old.path)) as database:
        on_save = "SELECT DISTINCT state ->> '$.numbers.save.on_save' FROM scenes WHERE kind = 'trap'"
        assert database.execute(on_save).fetchall() == [("none",)]


async def test_what_a_released_game_left_follows_todays_rules(tmp_path, workers):
    copy_of("evening-1.db", tmp_path).migrate()
    async with seated(tmp_path, workers, FIRST_ID) as table:
        table.restore(tmp_path / "old.db")
        assert "/table share" in refusal(await table.do(table.mira, "table show", name="woods"))
        assert "Ogre" in text(await table.do(table.mira, "encounter show"))
        assert "feet away" in text(await table.do(table.mira, "encounter show", encounter="Goblins"))
        assert "Iron chest" in text(await table.do(table.tam, "odds disarm"))


async def test_every_released_sheet_is_whole_and_in_the_party(tmp_path, workers):
    with closing(sqlite3.connect(f"file:{FIXTURES / 'evening-1.db'}?immutable=1", uri=True)) as old:
        sheets = old.execute("SELECT * FROM characters ORDER BY id").fetchall()
    copy_of("evening-1.db", tmp_path).migrate()
    async with seated(tmp_path, workers, FIRST_ID) as table:
        table.restore(tmp_path / "old.db")
        assert table.sql("SELECT * FROM characters ORDER BY id") == [
            (*row, None, None, None) for row in sheets
        ]
        party = text(await table.do(table.tam, "party show"))
        assert "Mira · thief 3" in party
        assert "⚠️" not in party
        assert "Classic" in text(await table.do(table.tam, "rules show"))
        assert "vs 16+ (thief 3)" in text(await table.do(table.mira, "save", against="breath"))


DELVE = json.loads((FIXTURES / "delve-8.json").read_bytes())


async def test_a_delve_in_database_8_opens_whole_and_moves(database, store, tmp_path):
    copies.move(copy_of("delve-8.db", tmp_path), database, registry().catalog)
    for reader, expected in DELVE["logs"].items():
        found = await act(store, draw_everything, user=DELVE["ids"][reader], channel=DELVE["ids"]["channel"])
        assert has_all_of(found, expected)


async def test_its_buttons_do_what_they_did_and_its_key_is_whole(tmp_path, workers):
    old = copy_of("delve-8.db", tmp_path)
    old.migrate()
    async with seated(tmp_path, workers, DELVE["ids"]["channel"] - 3) as table:
        table.dice.otherwise = lambda sides: min(3, sides)
        for button in DELVE["buttons"]:
            table.restore(old.path)
            result = await table.forge(getattr(table, button["by"]), button["id"], pick=button["pick"])
            logged = table.sql(
                "SELECT kind, total, outcome FROM entries WHERE number > ?", len(DELVE["logs"]["ref"])
            )
            assert list(map(list, logged)) == button["logged"], button
            assert bool(result.modal) == button["form"], button
            assert result.modal or "go through" not in text(result)
        table.restore(old.path)
        exported = await table.file(await table.do(table.ref, "key export"))
        assert exported[1] == (FIXTURES / "key-1.md").read_bytes()
        stored = table.sql("SELECT id, heading FROM key_rooms")
        assert "10 rooms, 4 creatures, 5 traps, 1 table" in text(await table.import_key("key-1.md"))
        assert table.sql("SELECT id, heading FROM key_rooms") == stored


async def test_erasing_everybody_in_database_8_changes_nothing_that_happened(tmp_path, workers):
    old = copy_of("delve-8.db", tmp_path)
    old.migrate()
    async with seated(tmp_path, workers, DELVE["ids"]["channel"] - 3) as table:
        table.restore(old.path)
        for who in (table.mira, table.brand, table.tam):
            await table.erase(who)
        found, expected = (
            [(each.get("exit"), each.get("result")) for each in log]
            for log in (await table.log(), DELVE["logs"]["ref"])
        )
        assert found == expected
        assert any(result for _, result in found)
        assert table.sql("SELECT uploader, size > 0 FROM keys") == [(table.ref.id, 1)]


def test_spoilers_in_a_stored_key_are_moved_to_its_notes(tmp_path):
    old = copy_of("delve-8.db", tmp_path)
    with closing(sqlite3.connect(old.path)) as database, database:
        database.execute("UPDATE key_rooms SET contents = json_set(contents, '$.noise', 'Hum ||of Xyzzy||')")
        database.execute(
            "UPDATE scenes SET user_text = json_set(user_text, '$.when_safe', '3 sp ||forged||') "
            "WHERE kind = 'trap' AND maker IS NULL"
        )
    old.migrate()
    with closing(sqlite3.connect(old.path)) as database:
        laid = "SELECT DISTINCT user_text ->> 'when_safe' FROM scenes WHERE kind = 'trap' AND maker IS NULL"
        assert database.execute(laid).fetchall() == [("3 sp",)]
        for contents, notes in database.execute("SELECT contents, notes FROM key_rooms").fetchall():
            assert json.loads(contents)["noise"] == "Hum"
            assert notes.endswith("Hum ||of Xyzzy||")
