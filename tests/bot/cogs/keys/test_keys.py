import pytest

from tests.dice import rolls
from tests.table import FIXTURES, answer, filled_in, labels, refusal, text, upload

MILL = (FIXTURES / "mill.md").read_text("utf-8")


def stored(table):
    return [
        table.sql(query)
        for query in (
            "SELECT name, summary FROM keys",
            "SELECT id, place, heading, contents, notes FROM key_rooms ORDER BY place",
            "SELECT id, name, tree FROM key_tables",
            "SELECT * FROM factions",
        )
    ]


async def test_an_import_shows_what_it_understood_and_asks_first(table):
    await table.start()
    preview = await table.do(table.ref, "key import", file=upload("mill.txt"))
    assert preview.response.ephemeral
    assert labels(preview) == ["Import", "Cancel"]
    assert text(preview).startswith("4 rooms, 2 creatures, 0 traps, 1 table\n")
    assert "speaks of a trap, with no `Trap:` or `Thing:` line: 2" in text(preview)
    assert "None yet" in text(await table.do(table.ref, "key list"))
    stale = preview.response.components[0]["components"][0]["custom_id"]
    await table.restart()
    assert "mill is ready" in text(await table.press(table.ref, preview, "Import"))
    assert "**mill** · 4 rooms" in text(await table.do(table.ref, "key list"))
    assert "used or cancelled" in refusal(await table.forge(table.ref, stale))
    assert table.sql("SELECT max(number) FROM entries") == [(4,)]


@pytest.mark.parametrize("name", ["mill.md", "mill.txt", "module.txt"])
async def test_import_export_and_import_again_changes_nothing(table, name):
    await table.start()
    await table.import_key(name)
    before = stored(table)
    file_name, data = await table.file(await table.do(table.ref, "key export"))
    assert file_name.startswith("SECRET-")
    preview = await table.do(table.ref, "key import", file=("download.md", data))
    assert "is updated" in text(preview)
    await table.press(table.ref, preview, "Import")
    assert stored(table) == before
    assert (await table.file(await table.do(table.ref, "key export")))[1] == data


async def test_a_key_that_was_given_a_name_keeps_it_through_an_export(table):
    await table.start()
    await table.import_key("mill.md", key="Level *2* <b>")
    before = stored(table)
    await table.import_key((await table.file(await table.do(table.ref, "key export")))[1].decode())
    assert stored(table) == before


async def test_importing_again_updates_the_text_and_keeps_play(table):
    await table.delve("mill.md", roam=True)
    await table.tap(table.brand, "Force", rolls(force=1))
    await table.do(table.ref, "faction set", name="Mudfoot", standing=2, scorns="coin")
    changed = (
        MILL.replace("Wet steps", "Dry steps").replace("Low door", "Red door").replace("food, news", "goods")
    )
    await table.import_key(changed.replace("standing -1", "standing -2"))
    shown = await table.do(table.mira, "room")
    assert "Dry steps" in text(shown)
    assert "stuck" not in text(shown)
    assert table.sql("SELECT standing, wants, scorns FROM factions WHERE name = 'Mudfoot'") == [
        (2, "goods", "coin")
    ]
    assert "has changed" in refusal(await table.tap(table.mira, "Low door"))
    assert "Area 2" in text(await table.press(table.mira, shown, "Red door"))


async def test_a_preview_names_the_rooms_that_would_be_lost(table):
    await table.start()
    await table.import_key("mill.md")
    preview = await table.do(table.ref, "key import", file=("a.md", MILL.partition("## 3.")[0].encode()))
    assert "would be gone: 3, 4" in text(preview)
    assert "`Arch` leads to no room" in text(preview)


async def test_a_room_is_edited_in_a_form(table):
    await table.start()
    await table.import_key("mill.txt")
    form, rival = [await table.do(table.ref, "key edit", room="stone floor") for _ in range(2)]
    typed = filled_in(form)["text"] + "\nTrap: Third step; damage 1d6\nDoor: Ladder to 9"
    assert typed.startswith("2. STONE FLOOR. The millstones")
    edited = text(await table.fill(table.ref, form, text=typed))
    assert "4 rooms, 2 creatures, 1 trap" in edited
    assert "Third step (trap)" in edited
    assert "`Ladder` leads to no" in edited
    late = await table.fill(table.ref, rival, text="2. MINE: All my work")
    assert "has been changed since" in refusal(late)
    assert r"What you typed: 2\. MINE: All my work" in text(late)
    form = await table.do(table.ref, "key edit", room="2")
    assert "no room 2" in refusal(await table.fill(table.ref, form, text="Only notes."))
    assert b"Ladder to 9\n3. LOFT" in (await table.file(await table.do(table.ref, "key export")))[1]


async def test_a_long_room_is_edited_in_several_boxes_and_shown_whole(table):
    notes = "\n".join(f"Line {n} of a long history." for n in range(300))
    panel = await table.delve(f"## 1. Hall\n{notes}\n## 2. Cell\n")
    assert (await table.file(panel))[1].decode() == notes
    form = await table.press(table.ref, panel, "Edit room")
    boxes = filled_in(form)
    assert "\n".join(boxes.values()) == f"## 1. Hall\n{notes}"
    await table.fill(table.ref, form, **boxes | {"text_3": boxes["text_3"] + "\n> Cold."})
    assert "Cold." in text(await table.do(table.mira, "room"))
    assert not (await table.pick(table.ref, panel, "2. Cell")).response.attachments


async def test_with_several_keys_it_asks_before_one_is_deleted(table):
    await table.delve("mill.md", roam=True)
    await table.import_key("mill.txt")
    sure = await answer(table, table.ref, await table.do(table.ref, "key delete"), "The Mill Cellars")
    assert "is deleted" in text(await table.press(table.ref, sure, "Delete"))
    assert table.sql("SELECT count(DISTINCT key) FROM key_rooms") == [(1,)]
    assert table.sql("SELECT count(*) FROM room_memories") == [(0,)]
    assert "Finds nothing" in text(await table.tap(table.mira, "Search", rolls(find_trap=1, find_door=1)))
    assert "wants to go on" in text(await table.tap(table.mira, "Go on"))
    assert "Loft" in text(await table.do(table.ref, "room", room="3"))


async def test_a_keys_tables_are_the_referees_to_roll(table):
    await table.start()
    await table.import_key("module.txt")
    offered = await table.ref.autocomplete(table.channel, "table roll", "name", "rumo")
    assert [each["value"] for each in offered] == ["rumors"]
    assert "dragon sleeps" in text(await table.do(table.ref, "table roll", rolls(row=3), name="rumors"))
    seen = await table.post("table roll", rolls(row=1, number=4), name="key-wandering-monsters", secret=False)
    assert "4 Brine Rats" in text(seen)
    assert "AC" not in text(seen)
    assert await table.mira.autocomplete(table.channel, "table roll", "name", "rumo") == []
    assert "no table called" in refusal(await table.do(table.mira, "table roll", name="rumors"))
    assert "Quiet" in text(await table.do(table.mira, "table roll", rolls(row=4), name="wandering-monsters"))


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (("a.md", b"## 1. Hall\n" + b"x" * (1 << 20)), "over 1 MiB"),
        (("a.md", "".join(f"## {n}. Hall\n" for n in range(1, 1_002)).encode()), "1,001 rooms"),
        (("a.md", b"Only some thoughts."), "found no room"),
        (("a.md", b""), "found no room"),
        (("module.pdf", b"%PDF-1.7"), "select all"),
    ],
)
async def test_what_is_no_key_is_refused(table, file, why):
    await table.start()
    assert why in refusal(await table.do(table.ref, "key import", file=file))


async def test_the_limits_on_keys_and_factions_leave_nothing_half_done(table):
    await table.start()
    crowded = "".join(f"Faction: Gang {n}; rival Foes {n}\n" for n in range(51)) + "## 1. Hall\n"
    assert "100 factions" in refusal(await table.import_key(crowded))
    assert stored(table) == [[]] * 4
    for n in range(20):
        await table.import_key(f"# Key {n}\n## 1. Hall\n")
    assert "20 keys" in refusal(await table.do(table.ref, "key sample"))
    assert "is ready" in text(await table.import_key("# key 7\n## 2. Hall\n"))


async def test_a_deleted_key_leaves_no_text_and_a_deleted_faction_stays_deleted(table):
    await table.start()
    await table.import_key("mill.md")
    await table.press(
        table.ref, await table.do(table.ref, "faction delete", name="Mudfoot"), "Delete the faction"
    )
    await table.import_key("mill.md")
    assert table.sql("SELECT name FROM factions") == [("Eel Cult",)]
    await table.do(table.ref, "key import", file=upload("mill.md"))
    await table.press(table.ref, await table.do(table.ref, "key delete"), "Delete")
    assert not any("chaff" in line for line in table.dump())


async def test_deleting_the_game_deletes_its_keys(table):
    await table.delve("mill.md")
    await table.do(table.ref, "key import", file=upload("mill.txt"))
    await table.press(table.ref, await table.do(table.ref, "game delete"), "Delete the game")
    assert not any(word in line for line in table.dump() for word in ("chaff", "hoist", "Mudfoot", "larder"))
