from tests.table import text


async def test_shipped_tables(table):
    assert "Accepts gladly" in text(await table.do(table.ref, "table roll", 5, 5, name="hiring", charisma=18))
    assert "16.7%` **1** Encounter" in text(
        await table.do(table.ref, "table show", name="Wandering monsters")
    )
    seal = await table.post("table roll", 1, name="wandering-monsters", secret=True)
    assert "andering" not in text(seal)
    for who, lines in ((table.mira, 1), (table.ref, 2)):
        assert text(await table.do(who, "log show", kind="table")).count("`#") == lines
    assert "Something is coming" in text(await table.press(table.ref, seal, "Read"))
