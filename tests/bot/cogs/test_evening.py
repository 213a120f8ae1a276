"""An evening of play from start to finish, with restarts in the middle."""

from bot.cli.verify import verify
from tests.dice import rolls
from tests.table import answer, labels, refusal, text


async def test_an_evening(table):
    await table.start()
    await table.do(table.ref, "game set", dungeon_level=3, table="wildfire")
    chest = await the_party_works_at_a_chest(table)
    await table.restart()
    thread = table.thread()
    await the_chest_goes_off_in_a_thread(table, chest, thread)
    goblins = await secret_goblins_and_an_open_wolf(table, thread)
    panel = await the_referee_rules_in_secret(table, goblins)
    await table.restart()
    await the_goblins_are_revealed_next_week(table, goblins, panel)
    await both_logs_verify(table)


async def the_party_works_at_a_chest(table):
    mira, brand, tam = table.mira, table.brand, table.tam
    chest = await table.post(
        "trap set", name="Iron chest", description="Squat.", damage="2d6 gas", notes="Yellow."
    )
    assert labels(chest) == ["Search", "Disarm", "Go ahead", "Referee"]
    assert "Found nothing" in text(await table.press(brand, chest, "Search", rolls(search=2)))
    assert "one try" in text(await table.press(brand, chest, "Search"))
    risk = await table.press(mira, chest, "Disarm")
    assert risk.response.ephemeral
    assert "2.8% to set it off" in text(risk)
    sealed = await table.press(mira, risk, "Roll", rolls(disarm=(3, 3)))
    assert "Nothing happens" in text(sealed)
    assert "2d6 (" not in text(sealed)
    assert "one try" in text(await table.press(mira, chest, "Disarm"))
    assert "Found a trap" in text(await table.press(tam, chest, "Search", rolls(search=2)))
    return chest


async def the_chest_goes_off_in_a_thread(table, chest, thread):
    ref, brand, tam = table.ref, table.brand, table.tam
    shown = await table.do(brand, "trap show", at=thread)
    risk = await table.press(brand, shown, "Disarm")
    assert "27.8% to set it off" in text(risk)
    form = await table.press(brand, risk, "Take a precaution and roll")
    sprung = await table.fill(
        brand, form, rolls(disarm=(2, 2), damage=(5, 4), save=11), precaution="A wet scarf"
    )
    assert all(
        part in text(sprung) for part in ("Trap triggered", "4 damage", "full 9", "A wet scarf", "gas")
    )
    assert table.pinged() == [ref.id]
    assert "gone off" in refusal(await table.press(tam, chest, "Go ahead"))
    seen = {entry["number"]: entry for entry in await table.log(tam)}
    assert seen[8]["total"] == 7
    assert seen[8]["outcome"] == "armed"
    assert set(seen[7]) == set(seen[6]) == {"number", "seal"}


async def secret_goblins_and_an_open_wolf(table, thread):
    ref, mira, brand = table.ref, table.mira, table.brand
    dice = rolls(reaction=4, surprise=(1, 6), distance=(3, 4))
    goblins = await table.post(
        "reaction", dice, creature="Goblins", hd="1-1", morale=7, place="dungeon", secret=True
    )
    await table.post("reaction", rolls(reaction=3), creature="Wolf")
    tried = await table.press(mira, goblins, "Befriend", rolls(check=9, save=3))
    assert "passed by 5" in text(tried)
    assert not any(word in text(tried).lower() for word in ("trusting", "suspicious", "save", "from 4"))
    question = await table.do(brand, "influence", aim="provoke", at=thread)
    assert "now hostile" in text(await answer(table, brand, question, "Wolf (#12)", rolls(check=2, save=10)))
    assert table.pinged() == [ref.id] * 2
    return goblins


async def the_referee_rules_in_secret(table, goblins):
    ref = table.ref
    panel = (await table.press(ref, goblins, "Referee")).response
    assert "**Trusting**, at 6" in text(panel)
    undone = await table.press(ref, panel, "Undo influence")
    assert "Suspicious" not in text(undone.followups[0])
    assert "**Suspicious**, at 4" in text(panel)
    assert (await table.press(ref, panel, "Better")).followups == []
    assert "in secret" in text((await table.press(ref, panel, "Morale", rolls(morale=(6, 6)))).followups[0])
    assert "morale breaks" in text(panel)
    return panel


async def the_goblins_are_revealed_next_week(table, goblins, panel):
    ref, mira, tam = table.ref, table.mira, table.tam
    assert "mood unknown" in text(await table.do(tam, "encounter list"))
    assert "Suspicious 🔒" in text(await table.do(ref, "encounter list"))
    back = await table.do(tam, "encounter show", encounter="goblins")
    assert "a poor try" in text(await table.press(mira, back, "Befriend", rolls(check=15)))
    revealed = text((await table.press(ref, panel, "Reveal")).followups[0])
    assert all(part in revealed for part in ("**Suspicious**, at 5", "Now unsealed"))
    assert "from 5 to 6" in text(await table.press(tam, goblins, "Befriend", rolls(check=1, save=15)))


async def both_logs_verify(table):
    for reader in (table.ref, table.tam):
        name, data = await table.file(await table.do(reader, "log export"))
        report = verify(name, data.decode().splitlines())
        assert report.faults == []
        assert report.first == 1
        assert report.last == 20
        assert report.matched >= 7
        assert b"Yellow" not in data
