import json

import pytest

from bot.cli.verify import verify
from bot.discord_io import Request
from tests.table import labels, numbers


@pytest.fixture
async def zed(table):
    """Somebody who has left their words in every place that can hold them."""
    await table.start()
    elsewhere = table.guild.create_text_channel("elsewhere")
    zed = table.join("Zedekiah")
    await table.do(zed, "character set", name="Quillon", class_="thief", level=2, charisma=9)
    await table.do(zed, "roll", dice="d8[brimstone] xylophone", secret=True)
    await table.post("reaction", secret=True)
    await table.do(zed, "influence", aim="befriend", says="marmalade")
    await table.do(table.ref, "check", ability="charisma", character="Quillon")
    await table.do(table.ref, "game referee", user=zed)
    await table.do(table.ref, "game referee", user=zed, action="remove")
    await table.do(zed, "trap set", name="Jabberwock", notes="vorpal", damage="2d6 frumious", at=elsewhere)
    return zed


def words_of(zed):
    typed = "Zedekiah Quillon brimstone xylophone marmalade Jabberwock vorpal frumious"
    return [*typed.split(), str(zed.id)]


async def test_a_person_gets_their_data(table, zed, monkeypatch):
    words = words_of(zed)
    _, data = await table.file(await table.do(zed, "privacy export"))
    assert all(word.encode() in data for word in words)
    parley = next(entry for line in data.splitlines() if "marmalade" in str(entry := json.loads(line)))
    assert "total" not in parley
    monkeypatch.setattr(Request, "file_limit", 1_000)
    part, parts = await table.do(zed, "privacy export"), b""
    while labels(part):
        parts += (await table.file(part))[1]
        part = await table.press(zed, part, "Next part")
    assert parts + (await table.file(part))[1] == data


async def test_a_person_can_erase_their_data(table, zed):
    words = words_of(zed)
    before = await table.log()
    asked = await table.do(zed, "privacy delete")
    assert "Quillon" in str(table.dump())
    await table.press(zed, asked, "Erase my data")
    words.append("level 2")
    stored = b"".join(path.read_bytes() for path in table.path.parent.iterdir()).lower()
    assert [word for word in words if word.lower().encode() in stored or word in str(table.dump())] == []
    after = await table.log()
    assert [(e["number"], e["dice"], e["total"]) for e in after] == [
        (e["number"], e["dice"], e["total"]) for e in before
    ]
    assert verify("log", map(json.dumps, after)).faults == []
    assert len(numbers(await table.do(table.ref, "log show"))) == 10
    assert (await table.file(await table.do(table.ref, "log export", format="markdown")))[1]
