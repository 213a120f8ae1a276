from tests.dice import rolls
from tests.table import asked, refusal, text


async def test_a_score_needs_no_set_up(table):
    broke = text(await table.post("morale", rolls(morale=(4, 4)), score=8, modifier=-1))
    assert "Morale breaks" in broke
    assert "**8** against morale 8 − 1 (modifier)" in broke
    assert "nothing to roll" in text(await table.post("morale", score=12, modifier=-2))
    assert "from 2 to 12" in refusal(await table.do(table.ref, "morale", score=13))
    assert "no open encounter" in refusal(await table.do(table.ref, "morale"))
    assert [(e["kind"], e["total"], e["outcome"]) for e in await table.log()] == [
        ("morale", 8, "breaks"),
        ("morale", None, "never_checks"),
    ]


async def test_an_encounter_keeps_its_score_and_its_passes(table):
    await table.start()
    ref, den = table.ref, await table.den()
    await table.post("reaction", creature="Rats")
    assert "`/morale encounter:#6 score:7`" in refusal(await table.do(ref, "morale"))
    assert "Rats: morale holds" in text(
        await table.post("morale", rolls(morale=(3, 3)), encounter="Rats", score=6)
    )
    assert "referee" in refusal(await table.do(table.mira, "morale"))
    await table.do(ref, "morale", rolls(morale=(2, 2)), at=den)
    assert "against morale 6" in text(table.latest())
    assert "no need to check again" in text(await table.do(ref, "morale"))


async def test_a_secret_encounters_morale_is_told_only_to_the_referee(table):
    await table.start()
    await table.post("reaction", creature="Ogre", morale=10, secret=True)
    told = await table.do(table.ref, "morale", rolls(morale=(6, 6)))
    assert told.response.ephemeral
    assert "morale breaks" in text(told)
    assert "morale checked in secret" in text(table.latest())
    assert asked(await table.do(table.ref, "morale", score=7)) == ["Ogre (#5)", "Something else, in the open"]


async def test_a_retainers_loyalty(table):
    await table.start()
    ref, mira = table.ref, table.mira
    await table.do(mira, "hire", rolls(hiring=(5, 5)), name="Wat")
    assert "Wat stays loyal" in text(await table.do(mira, "morale", rolls(loyalty=(4, 4)), retainer="wat"))
    assert "Wat's loyalty breaks" in text(
        await table.post("morale", rolls(loyalty=(4, 4)), retainer="Wat", modifier=-1)
    )
    assert "referee" in refusal(await table.do(mira, "morale", retainer="Wat", modifier=2))
    assert "no retainer" in refusal(await table.do(ref, "morale", retainer="Mira"))
    assert "can't act for" in refusal(await table.do(table.brand, "morale", retainer="Wat"))
