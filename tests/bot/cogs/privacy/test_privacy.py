import json

import pytest

from bot.cli.verify import verify
from bot.discord_io import Request
from tests.table import labels, numbers, refusal, text


@pytest.fixture
async def zed(table):
    """Zed has left words in every place that can hold them."""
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


async def erase(table, who):
    assert "is erased" in text(await table.press(who, await table.do(who, "privacy delete"), "Erase my data"))


@pytest.mark.parametrize("rule", ["player", "character"])
async def test_erasing_gives_no_try_back_and_the_hash_goes_when_the_scene_ends(table, rule):
    await table.start()
    setting = {"setting": "tries", "value": rule} if rule != "player" else {"setting": "steps", "value": "2"}
    await table.do(table.ref, "rules set", **setting)
    mira = table.mira
    cards = [await table.post("reaction", creature=name) for name in ("Ogre", "Wolf", "Rat")]
    for card in cards:
        await table.press(mira, card, "Befriend")
    await table.forge(table.ref, f"end:{table.game}:8")
    await erase(table, mira)
    hashes = [row[0] for row in table.sql("SELECT user_hash FROM tries WHERE user_hash NOT NULL")]
    assert len(set(hashes)) == 2
    assert str(mira.id) not in str(table.dump())
    assert "one try" in refusal(await table.press(mira, cards[0], "Befriend"))
    assert not (await table.press(table.brand, cards[0], "Befriend")).response.ephemeral

    await table.forge(table.ref, f"grant:{table.game}:6", pick=9)
    assert (await table.press(mira, cards[0], "Befriend")).modal
    await table.forge(table.ref, f"end:{table.game}:7")
    assert table.sql("SELECT count(user_hash) FROM tries") == [(0,)]


async def test_erasing_takes_the_persons_words_from_others_entries_and_leaves_theirs(table):
    await table.start()
    ref, mira = table.ref, table.mira
    rolled = await table.do(mira, "roll", dice="d8[brimstone] xylophone")
    await table.press(table.tam, await table.press(table.brand, rolled, "Roll again"), "Roll again")
    await table.post("reaction")
    await table.do(ref, "influence", aim="befriend", character="Mira", says="Marmalade")
    await table.forge(ref, f"grant:{table.game}:8", pick=9)
    await erase(table, mira)
    assert "brimstone" not in str(table.dump())
    assert "xylophone" not in str(table.dump())
    assert "Mira" not in str(table.dump())
    log = await table.log()
    assert [entry.get("who") for entry in log[4:]] == [None, "brand", "tam", "Ref", None, "Ref"]
    assert log[8]["inputs"]["says"] == "Marmalade"


async def test_a_sole_referee_is_warned_even_on_an_older_card(table):
    ref = table.ref
    older = await table.do(ref, "privacy delete")
    assert "only referee" not in text(older)
    await table.start()
    assert f"only referee in <#{table.channel.id}>" in text(await table.do(ref, "privacy delete"))
    await table.press(ref, older, "Erase my data")
    assert "only referee" in text(older)
    assert str(ref.id) in str(table.dump())
    await erase(table, ref)
    assert str(ref.id) not in str(table.dump())
