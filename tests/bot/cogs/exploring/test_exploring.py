from tests.dice import rolls
from tests.table import labels, refusal, text


async def test_it_works_with_no_set_up(table):
    mira = table.mira
    forced = text(await table.do(mira, "explore", rolls(force=2), action="force"))
    assert "forced open" in forced
    assert "needing 2 or less" in forced
    assert "10 is assumed" in forced
    assert "can't be surprised" in text(
        await table.do(mira, "explore", rolls(force=2), action="force", score=8)
    )
    assert "thief_level:3" in refusal(await table.do(mira, "explore", action="pick"))
    assert "is picked" in text(await table.do(mira, "explore", rolls(pick=25), action="pick", thief_level=3))
    assert "leave out `score`" in refusal(await table.do(mira, "explore", action="listen", score=9))
    sealed = await table.do(mira, "explore", rolls(listen=1), action="listen")
    assert "1d6 (" not in text(sealed)
    assert "Hears any noise" in text(await table.press(mira, sealed, "Reveal"))


async def test_listening_and_searching_are_blind(table):
    await table.start()
    tam = table.tam
    heard, deaf = [await table.do(tam, "explore", rolls(listen=face), action="listen") for face in (2, 3)]
    assert text(heard).splitlines()[:-1] == text(deaf).splitlines()[:-1]
    for label in labels(heard):
        assert "Only the referees" in refusal(await table.press(tam, heard, label))
    assert "Hears any noise" in text(await table.press(table.ref, heard, "Read"))
    searched = await table.do(tam, "explore", rolls(search=2), action="search")
    assert "Finds any trap, but no secret door" in text(await table.press(table.ref, searched, "Read"))
    assert all(set(entry) == {"number", "seal"} for entry in (await table.log(tam))[-3:])
    assert b'"dice":[{' not in (await table.file(await table.do(tam, "privacy export")))[1]
    found = [(e["kind"], e["total"], e["outcome"], e["target"]) for e in (await table.log())[-3:]]
    assert found == [("explore", 2, "passed", 2), ("explore", 3, "failed", 2), ("explore", 2, "passed", 2)]


async def test_it_follows_the_system(table):
    await table.start()
    ref, brand = table.ref, table.brand
    await table.do(brand, "character set", strength=16)
    assert "Only a thief" in refusal(await table.do(brand, "explore", action="pick"))
    assert "1d6 (4), needing 4" in text(
        await table.do(brand, "explore", rolls(force=4), action="force", locked=True)
    )
    await table.do(ref, "game set", system="basic-fantasy")
    assert "1d10 (4), needing 3" in text(
        await table.do(brand, "explore", rolls(force=4), action="force", locked=True)
    )
    await table.do(ref, "game set", system="shadowdark")
    picked = text(await table.do(ref, "explore", rolls(pick=11), action="pick", character="Brand"))
    assert "Dexterity 12: 1d20 (11) + 1 (score 12) = **12** vs 12+" in picked
