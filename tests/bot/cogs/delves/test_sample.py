"""A party plays the sample dungeon, once with a referee and once by post. Unscripted dice all show 4."""

import pytest

from bot.cli.verify import verify
from tests.dice import rolls
from tests.table import REFUSED, labels, text


class Evening:
    def __init__(self, table):
        self.table = table
        table.dice.otherwise = lambda sides: min(4, sides)

    async def tap(self, who, label, *faces, says=""):
        before = len(self.table.messages())
        result = await self.table.tap(who, label, *faces)
        if result.modal:
            return result
        shown = "\n".join(map(text, [result, *self.table.messages()[before:]]))
        assert REFUSED not in shown, shown
        assert says in shown, shown
        return result

    def by_the_referee(self, since):
        """Count the referee's interactions of each kind."""
        transcript = self.table.env.backend.transcript[since:]
        events = [each for _, name, each in transcript if name == "INTERACTION_CREATE"]
        theirs = [each["type"] for each in events if int(each["member"]["user"]["id"]) == self.table.ref.id]
        return {"commands": theirs.count(2), "presses": theirs.count(3), "forms": theirs.count(5)}


@pytest.fixture
async def evening(table):
    await table.start()
    await table.do(table.ref, "hire", name="Wat", character="Mira", agreed=True)
    return Evening(table)


async def begin(evening, label):
    """Import the sample and force its first door. Return the length of the transcript after the import."""
    table = evening.table
    ready = await table.do(table.ref, "key sample")
    assert "10 rooms, 4 creatures, 5 traps, 1 table" in text(ready)
    since = len(table.env.backend.transcript)
    await table.press(table.ref, await table.press(table.ref, ready, label), "Enter 1. Porch")
    await evening.tap(table.mira, "Light")
    await evening.tap(table.brand, "Force", rolls(force=1), says="Oak door: forced open")
    return since


async def offer(evening, kind, *faces):
    table = evening.table
    return text(await table.fill(table.mira, await evening.tap(table.mira, "Offer"), *faces, offer=[kind]))


async def logs_verify(table):
    for reader in (table.ref, table.tam):
        name, data = await table.file(await table.do(reader, "log export"))
        assert verify(name, data.decode().splitlines()).faults == []


async def test_with_the_referee(evening):
    table, tap = evening.table, evening.tap
    ref, mira, brand, tam = table.ref, table.mira, table.brand, table.tam
    since = await begin(evening, "Start a delve")

    async def go(way, *faces, says):
        await tap(mira, way, says="wants to go on")
        await tap(ref, "Let them go", *faces, says=says)

    await go("Oak door", says="The nave")
    await tap(tam, "Go ahead", says="14 sp")
    await tap(tam, "Listen", rolls(listen=1), says="Curtain: Cards slapped")
    await go("Curtain", says="3 tomb robbers: Trusting")
    assert "friendly" in await offer(evening, "news", rolls(check=2, save=3))
    await go("Curtain", says="The nave")
    await go("West arch", rolls(trap=6, wandering=1, row=3, number=(2, 2)), says="Cedar chest")
    await table.press(ref, table.card("Meet them", private=True), "Meet them")
    assert "4 giant rats" in text(table.latest())
    await tap(ref, "Next turn")
    await tap(brand, "Rest")
    await tap(mira, "Light")
    await table.restart()
    await go("West arch", says="The nave")
    await go("Altar steps", says="A long passage")
    await go("Left fork", rolls(trap=1), says="It hits **the front rank**")
    await go("Left fork", says="5 kobolds")
    await go("Crawlway", says="Stone coffer")
    risk = await tap(mira, "Disarm")
    assert "silver clapper" in text(await table.press(mira, risk, "Roll", rolls(disarm=(5, 5))))
    await go("Chute", says="Brother Osk")
    assert "friendly" in await offer(evening, "help", rolls(check=2, save=1))
    await go("Foot of the stair", says="A winding stair")
    await go("Low arch", says="2 skeleton sextons")
    record = await table.press(
        ref, await table.press(ref, table.card("Next turn"), "Referee"), "End the delve"
    )
    assert "10 rooms" in text(record.followups[0])
    assert "Tilting slab: went off" in text(record.followups[0])
    assert "Brother Osk: friendly" in text(record.followups[0])
    await tap(ref, "Check loyalty", says="Wat stays loyal")
    assert evening.by_the_referee(since) == {"commands": 0, "presses": 19, "forms": 0}
    await logs_verify(table)


async def test_by_post(evening):
    table, tap = evening.table, evening.tap
    ref, mira, brand, tam = table.ref, table.mira, table.brand, table.tam
    await begin(evening, "Start one by post")
    since = len(table.env.backend.transcript)

    await tap(mira, "Oak door", says="The nave")
    await tap(mira, "West arch", says="Cedar chest")
    await tap(tam, "Search", rolls(search=1), says="A needle glints")
    assert "gold-thread stole" in text(
        await table.press(mira, await tap(mira, "Disarm"), "Roll", rolls(disarm=(4, 4)))
    )
    await tap(brand, "Listen")
    await tap(brand, "West arch", says="The nave")
    await tap(brand, "Altar steps", says="A long passage")
    await tap(tam, "Search", rolls(search=2), says="One slab has no dust")
    assert "jams the slab" in text(
        await table.press(mira, await tap(mira, "Disarm"), "Roll", rolls(disarm=(6, 6)))
    )
    await table.restart()
    await tap(brand, "Left fork", rolls(trap=1, reaction=2), says="5 kobolds: Suspicious")
    await tap(brand, "Crawlway", says="bar the way")
    assert "trusting" in await offer(evening, "food", rolls(check=2, save=1))
    await tap(brand, "Crawlway", says="Stone coffer")
    await tap(brand, "Go ahead", rolls(trap=5), says="The silver clapper")
    await tap(tam, "Rest")
    await tap(brand, "Chute", says="Brother Osk")
    assert "friendly" in await offer(evening, "help", rolls(check=2, save=1))
    assert evening.by_the_referee(since) == {"commands": 0, "presses": 0, "forms": 0}

    pages = [await table.do(ref, "catchup")]
    while "More" in labels(pages[-1]):
        pages.append(await table.press(ref, pages[-1], "More"))
    told = "\n".join(map(text, pages))
    rooms = (
        "The sunken porch",
        "The nave",
        "The vestry",
        "A long passage",
        "A greasy cave",
        "A low den",
        "The bell chamber",
    )
    assert all(
        each in told
        for each in (*rooms, "forced open", "Cedar chest", "Tilting slab", "kobolds", "Brother Osk")
    )
    assert told.count("Trap removed") == 2
    assert len(pages) <= 4
    assert "7 rooms" in text(await table.do(ref, "delve end"))
    await logs_verify(table)
