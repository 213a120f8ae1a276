import re

from tests.dice import rolls
from tests.table import disarm, labels, numbers, refusal, text


async def while_the_referee_is_away(table):
    await table.start()
    ogre = await table.post("reaction", creature="Ogre", mood=2, secret=True)
    chest = await table.post("trap set", name="Chest")
    await table.post("reaction", creature="Goblins", mood=3)
    await table.press(table.brand, ogre, "Provoke", rolls(check=1, save=10))
    await disarm(table, table.mira, chest, rolls(disarm=(6, 6)))
    await table.do(table.mira, "influence", aim="befriend", offer="food", encounter="Goblins", says="Cheese?")
    await table.do(table.tam, "explore", rolls(listen=1), action="listen")
    await table.do(table.tam, "roll", dice="d6 for fun")


def dms(table):
    channels = {each.id for each in table.env.backend.channels.values() if each.guild_id is None}
    return [each.embeds[0] for id_ in channels for each in table.env.backend.messages[id_].values()]


async def test_a_referee_is_told_what_happened_and_what_awaits_a_ruling(table):
    await while_the_referee_is_away(table)
    ref = table.ref
    told = await table.do(ref, "catchup")
    for part in (
        "**Ogre** · Hostile 🔒",
        "now hostile, and attacking",
        "Trap removed",
        "Hears any noise",
        "Waiting for you: `#10` 🎁 Goblins: an offer of food · Mira\n↳ “Cheese?”",
    ):
        assert part in text(told)
    assert "for fun" not in text(told)
    assert labels(told) == ["Rule on Goblins", "Ogre (#5)", "Chest (#6)"]
    assert dms(table) == []
    assert "Referee panel" in text(await table.press(ref, told, "Ogre (#5)"))

    await table.restart()
    again = await table.do(ref, "catchup")
    assert "Nothing new" in text(again)
    assert "an offer of food" in text(again)
    assert text(await table.press(ref, again, "Show the last again")) == text(told)


async def test_a_player_is_told_what_they_missed_and_may_still_try(table):
    await while_the_referee_is_away(table)
    brand = table.brand
    await table.post("trap set", name="Hidden", at=await table.den())
    await table.post("call", save="death")
    told = await table.do(brand, "catchup")
    assert "mood unknown" in text(told)
    assert "Trap removed" in text(told)
    assert "**Goblins:** Befriend, Provoke, Offer" in text(told)
    assert "save against death" in text(told)
    assert "attacking" not in text(told)
    assert "Hears" not in text(told)
    assert "Hidden" not in text(told)
    assert "**Ogre:**" not in text(told)
    card = await table.press(brand, told, "Goblins (#7)")
    assert "Brand tries to befriend" in text(await table.press(brand, card, "Befriend"))
    called = await table.press(brand, told, "Post call #15 again")
    await table.press(brand, called, "Roll mine")
    later = text(await table.do(brand, "catchup"))
    assert "may still try" not in later
    assert "Waiting" not in later
    assert r"no scene \#14" in refusal(await table.forge(brand, f"catchup:scene:{table.game}:14"))


async def test_nothing_is_skipped_however_much_there_is(table):
    await table.start()
    await table.do(table.ref, "catchup")
    cards = [await table.post("trap set", name=f"Door {number}", decoy=True) for number in range(12)]
    for card in cards:
        await table.press(table.brand, card, "Search")
        await table.do(table.tam, "explore", action="force")
    told, found = await table.do(table.ref, "catchup"), []
    while True:
        found += numbers(told)
        if "More" not in labels(told):
            break
        told = await table.press(table.ref, told, "More")
    assert sorted(found) == list(range(17, 41))


async def test_secret_news_goes_by_dm_only_to_a_referee_who_asked(table):
    await table.do(table.ref, "catchup", dm=True)
    await table.do(table.mira, "catchup", dm=True)
    await while_the_referee_is_away(table)
    titles = [re.sub(r"\W+ ", "", each["title"], count=1) for each in dms(table)]
    assert titles == ["Ogre: now hostile, and attacking", "Trap removed", "Hears any noise that there is"]
    assert table.pinged() == [table.ref.id], "only for the offer that everyone saw"
    assert "referee" in refusal(await table.do(table.brand, "catchup", dm=True))

    table.env.inject_error("POST", "/users/@me/channels", status=403)
    await table.restart()
    assert "listens" in text(await table.do(table.tam, "explore", action="listen"))
    assert table.sql("SELECT user FROM dm_requests") == [(table.mira.id,)]
    for wanted in (True, False):
        await table.do(table.ref, "catchup", dm=wanted)
    before = len(dms(table))
    await table.do(table.tam, "explore", action="listen")
    assert len(dms(table)) == before

    exported = (await table.file(await table.do(table.mira, "privacy export")))[1]
    assert b'"news_by_dm":true' in exported
    await table.press(table.mira, await table.do(table.mira, "privacy delete"), "Erase my data")
    assert str(table.mira.id) not in str(table.dump())


async def test_a_waiting_offer_comes_before_an_open_call(table):
    await table.start()
    await table.post("call", save="breath")
    await table.post("reaction", creature="Goblins", mood=2)
    await table.do(table.mira, "influence", aim="befriend", offer="food")
    assert labels(await table.do(table.ref, "catchup"))[0].startswith("Rule on")
