from tests.table import text


async def test_checks_and_saves(table):
    await table.start()
    assert "Dexterity check passed" in text(await table.do(table.mira, "check", 16, ability="dexterity"))
    assert "failed by 1" in text(await table.do(table.mira, "check", 11, score=12, modifier=-2))
    assert "vs 13+ (fighter 4), saved" in text(await table.do(table.brand, "save", 13, against="breath"))
    await table.do(table.brand, "character set", save_breath=9)
    assert "vs 9+ (sheet), failed" in text(await table.do(table.brand, "save", 8, against="breath"))
    assert "typed over the sheet's 9" in text(
        await table.do(table.brand, "save", 8, against="breath", target=2)
    )
