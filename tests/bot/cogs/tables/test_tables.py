from tests.dice import rolls
from tests.table import labels, refusal, text


async def test_shipped_tables(table):
    assert "Accepts gladly" in text(
        await table.do(table.ref, "table roll", rolls(row=(5, 5)), name="hiring", charisma=18)
    )
    assert "16.7%` **1** Encounter" in text(
        await table.do(table.ref, "table show", name="Wandering monsters")
    )
    seal = await table.post("table roll", rolls(row=1), name="wandering-monsters", secret=True)
    assert "andering" not in text(seal)
    for who, lines in ((table.mira, 1), (table.ref, 2)):
        assert text(await table.do(who, "log show", kind="table")).count("`#") == lines
    assert "Something is coming" in text(await table.press(table.ref, seal, "Read"))


RUMOURS = b"""
version: 1
reactions:
  gossip: {bands: [<roll rumours>, "A long tale, which goes on and on and on and on and on: <roll rumours>"]}
tables:
  rumours: {rows: [The duke is dead]}
  tavern: {rows: [You hear <roll rumours>]}
  hiring: {rows: [The duke's spy]}
"""


async def import_rumours(table):
    await table.press(
        table.ref, await table.do(table.ref, "rules import", file=("a.yaml", RUMOURS)), "Import"
    )


async def what_mira_can_get(table):
    table.dice.otherwise = lambda sides: sides
    seen = [
        str(await table.mira.autocomplete(table.channel, f"table {verb}", "name", ""))
        for verb in ("roll", "share")
    ]
    for name in ("rumours", "tavern", "hiring", "gossip"):
        seen += [text(await table.do(table.mira, f"table {verb}", name=name)) for verb in ("show", "roll")]
    return "".join(seen) + (await table.file(await table.do(table.mira, "rules export")))[1].decode()


async def test_a_games_own_tables_are_the_referees_until_shared(table):
    await table.start()
    missing = refusal(await table.do(table.mira, "table show", name="tavern"))
    assert "/table share" in missing
    await import_rumours(table)
    assert "duke" not in await what_mira_can_get(table)
    assert refusal(await table.do(table.mira, "table show", name="tavern")).startswith(
        missing.partition("Try")[0]
    )
    assert "duke" in text(await table.do(table.ref, "table show", name="rumours"))

    assert "rumours\ntavern" in text(await table.do(table.ref, "table share", name="tavern"))
    assert "You hear The duke is dead" in text(await table.do(table.mira, "table roll", name="tavern"))
    await table.do(table.ref, "table share", name="rumours", public=False)
    assert "duke" not in await what_mira_can_get(table)
    assert "already" in refusal(await table.do(table.ref, "table share", name="rumours", public=False))
    assert "Anyone may use" in refusal(await table.do(table.ref, "table share", name="bx", public=False))


async def test_a_new_table_with_a_dropped_ones_name_is_private(table):
    await table.start()
    await import_rumours(table)
    await table.do(table.ref, "table share", name="rumours")
    await table.press(table.ref, await table.do(table.ref, "rules reset"), "Reset")
    await import_rumours(table)
    assert "duke" not in await what_mira_can_get(table)


async def test_hiring_uses_the_sheets_charisma_and_a_reaction_table_does_not(table):
    await table.start()
    mira = table.mira
    assert "+ 1 (Charisma 14) = **9**" in text(
        await table.do(mira, "table roll", rolls(row=(4, 4)), name="hiring")
    )
    assert "(Charisma 3)" in text(await table.do(mira, "table roll", name="hiring", charisma=3))
    assert "(Charisma 14)" in text(await table.do(mira, "table show", name="hiring"))
    assert "Ref, for Mira" in text(await table.do(table.ref, "table roll", name="hiring", character="Mira"))
    for name in ("bx", "wandering-monsters"):
        assert "Charisma" not in text(await table.do(mira, "table roll", name=name))


TRUE_OR_FALSE = (
    b"# Rumours\n| d2 | Rumour | True? |\n|-|-|-|\n| 1 | The duke is dead | Quite false |\n| 2 | Rain | Yes |"
)


async def with_rumours(table):
    await table.start()
    await table.press(
        table.ref, await table.do(table.ref, "rules import", file=("a.md", TRUE_OR_FALSE)), "Import"
    )


async def test_a_roll_on_an_unshared_table_is_sealed_and_one_column_can_be_told(table):
    await with_rumours(table)
    rolled = await table.do(table.ref, "table roll", rolls(row=1), name="rumours")
    assert rolled.response.ephemeral
    assert labels(rolled) == ["Tell: Rumour", "Tell: True?", "Reveal"]
    assert "A secret roll" in text(table.latest())
    await table.press(table.ref, rolled, "Tell: Rumour")
    assert "The duke is dead" in text(table.latest())
    assert "false" not in "".join(map(text, table.messages())) + str(await table.log(table.mira))


async def test_the_referee_can_roll_an_unshared_table_in_the_open(table):
    await with_rumours(table)
    rolled = await table.do(table.ref, "table roll", rolls(row=1), name="rumours", secret=False)
    assert not rolled.response.ephemeral
    assert "Quite false" in text(rolled)


async def test_a_shared_table_that_rolls_on_a_private_one_is_sealed_for_the_referee(table):
    await with_rumours(table)
    ref = table.ref
    await table.press(
        ref, await table.do(ref, "rules import", file=("inn.md", b"- <roll rumours>")), "Import"
    )
    await table.do(ref, "table share", name="inn")
    assert not (await table.do(ref, "table roll", name="inn")).response.ephemeral
    await table.do(ref, "table share", name="rumours", public=False)
    assert (await table.do(ref, "table roll", name="inn")).response.ephemeral


async def test_a_row_with_a_spoiler_is_neither_rolled_in_the_open_nor_shared(table):
    await table.start()
    ref, file = table.ref, ("inn.md", b"- A pedlar ||who is a wererat||")
    await table.press(ref, await table.do(ref, "rules import", file=file), "Import")
    rolled = await table.do(ref, "table roll", name="inn", secret=False)
    assert "always sealed" in text(rolled)
    await table.press(ref, rolled, "Tell: the result")
    assert "A pedlar" in text(table.latest())
    assert "has the spoiler" in refusal(await table.do(ref, "table share", name="inn"))
    assert "wererat" not in "".join(map(text, table.messages()))


async def test_a_shared_table_that_gains_a_spoiler_is_private_again(table):
    await table.start()
    ref = table.ref
    await table.press(ref, await table.do(ref, "rules import", file=("inn.md", b"- A pedlar")), "Import")
    await table.do(ref, "table share", name="inn")
    file = ("inn.md", b"- A pedlar ||who is a wererat||")
    await table.press(ref, await table.do(ref, "rules import", file=file), "Import")
    assert "referees' alone again" in text(table.latest())
    for command in ("table show", "table roll"):
        assert "no table called" in refusal(await table.do(table.mira, command, name="inn"))
