import csv
import io
import json
import re

import pytest

from bot.cli.verify import verify
from bot.discord_io import Request
from tests.dice import rolls
from tests.table import labels, numbers, refusal, text, upload


async def test_paging_by_player_and_kind(table):
    for turn in range(24):
        await table.do(table.mira if turn % 2 else table.brand, "roll", dice="d6")
    await table.do(table.mira, "disarm", thief_level=1)
    page = await table.do(table.tam, "log show")
    seen = [numbers(page)]
    for label in ("Older", "Older", "Newer"):
        await table.press(table.tam, page, label)
        seen.append(numbers(page))
    assert seen == [list(range(*span)) for span in ((16, 26), (6, 16), (1, 6), (6, 16))]
    assert "#7" in text(await table.tam.select(page.response, ["7"]))
    assert numbers(await table.do(table.tam, "log show", kind="disarm")) == [25]
    page = await table.do(table.tam, "log show", player=table.brand)
    await table.press(table.tam, page, "Older")
    assert numbers(page) == [1, 3]
    assert labels(page) == ["Open an entry", "Newer"]
    assert numbers(await table.do(table.tam, "log show", first=3, last=4)) == [3, 4]
    assert "ends at" in refusal(await table.do(table.tam, "log show", first=99))


async def test_csv_is_safe_in_a_spreadsheet_and_markdown_is_readable(table):
    await table.do(table.mira, "character set", name="=cmd|' /C calc'!A0", charisma=9)
    await table.do(table.mira, "roll", 1, dice="d4-3 # @SUM(A1);=2+2, naïve")
    await table.do(table.brand, "roll", dice="d20 hidden", secret=True)
    _, data = await table.file(await table.do(table.mira, "log export", format="csv"))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows[1]["label"] == "'@SUM(A1);'=2+2, naïve"
    assert rows[1]["total"] == "-2"
    assert rows[1]["dice"] == "d4:1"
    assert {key for key, value in rows[2].items() if value} == {"number", "seal"}
    _, data = await table.file(await table.do(table.mira, "log export", format="markdown"))
    assert "1d4 (1) − 3 = **−2**" in data.decode()
    assert b"hidden" not in data


async def test_a_big_log_comes_in_ranges_from_a_worker(table, monkeypatch):
    monkeypatch.setattr(Request, "file_limit", 700)
    for _ in range(9):
        await table.do(table.mira, "roll", dice="2d6")
    first, seen = 1, []
    while first:
        result = await table.do(table.mira, "log export", first=first)
        name, data = await table.file(result)
        assert result.response.ephemeral
        assert len(data) <= 700
        assert verify(name, data.decode().splitlines()).faults == []
        seen += [json.loads(line)["number"] for line in data.splitlines()]
        first = (more := re.search(r"first:(\d+)", text(result))) and int(more[1])
    assert seen == list(range(1, 10))


async def test_are_the_dice_cursed(table):
    await table.do(table.mira, "roll", 1, 1, 1, dice="3d20")
    few = await table.do(table.mira, "log stats")
    assert "a d20 needs 100 rolls, and has had 3" in text(few)
    assert (await table.file(few))[1].startswith(b"\x89PNG")
    await table.do(table.brand, "roll", [1, 2, 3, 4, 5, 6] * 10, dice="60d6")
    await table.do(table.tam, "roll", [1] * 60, dice="60d6")
    assert "only a strong bias" in text(await table.do(table.mira, "log stats", player=table.brand))
    assert "The d6 is uneven" in text(await table.do(table.mira, "log stats"))


@pytest.mark.parametrize("format_", ["jsonl", "csv", "markdown"])
async def test_a_referees_export_is_marked_and_the_players_copy_is_a_press_away(table, format_):
    await table.start()
    den = await table.den()
    await table.post("roll", dice="d20 treachery", secret=True)
    await table.post("reaction", creature="Lich", at=den)
    await table.post("reaction", creature="Ogre", morale=11)
    theirs = await table.file(await table.do(table.mira, "log export", format=format_))
    for at in (table.channel, den):
        exported = await table.do(table.ref, "log export", format=format_, at=at)
        name, data = await table.file(exported)
        assert name[:7] == "SECRET-"
        assert "Secret" in text(exported)
        assert b"treachery" in data
        assert await table.file(await table.press(table.ref, exported, "Players' copy")) == theirs
    assert theirs[0].startswith("tenfoot-log-")


async def test_an_export_with_ones_own_secret_is_marked_and_still_verifies(table):
    await table.do(table.mira, "roll", dice="d20", secret=True)
    await table.do(table.mira, "roll", dice="d20")
    name, data = await table.file(await table.do(table.mira, "log export"))
    assert name[:7] == "SECRET-"
    assert verify(name, data.decode().splitlines()[:1]).faults == ["Entry #2 is missing."]


async def test_the_page_and_the_csv_say_what_each_entry_was(table):
    await table.start()
    await table.do(table.ref, "rules set", setting="steps", value="2")
    await table.press(
        table.ref, await table.do(table.ref, "rules import", file=upload("forest.csv")), "Import"
    )
    await table.do(table.ref, "table roll", rolls(row=1, number=(2, 3)), name="forest")
    await table.do(table.mira, "roll", 1, 2, 3, dice="3#d6")
    await table.do(table.mira, "roll", rolls(hit=9, damage=4), dice="d20 hit, d6 damage", secret=True)
    await table.press(table.mira, table.latest(), "Reveal")
    assert "1d6 (**1**) → **5** wolves, hungry" in text(await table.do(table.ref, "log show"))

    _, data = await table.file(await table.do(table.ref, "log export", format="csv"))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert all(row["result"] or row["totals"] for row in rows)
    sheet, rule, rolled, repeat, several, reveal = (rows[number - 1] for number in (2, 5, 7, 8, 9, 10))
    assert sheet["result"].startswith("Mira's sheet: class thief, level 3")
    assert rule["result"] == "The house rules change: steps: 1 → 2"
    assert reveal["result"] == "#9 is revealed"
    assert rolled["table"] == "forest"
    assert rolled["result"] == "5 wolves, hungry"
    assert repeat["totals"] == "1 | 2 | 3"
    assert several["total"] == ""
    assert several["totals"] == "9 | 4"
    assert several["details"] == "labels: hit, damage"
