from tests.dice import rolls
from tests.table import labels, refusal, text, upload


async def test_a_scene_keeps_the_rules_that_it_was_made_under(table):
    await table.start()
    await table.press(
        table.ref, await table.do(table.ref, "rules import", file=upload("house-rules-1.yaml")), "Import"
    )
    await table.do(table.ref, "game set", table="goblins")
    card = await table.post("reaction", rolls(reaction=(4, 4)))
    await table.press(table.ref, await table.do(table.ref, "rules reset"), "Reset")
    await table.do(table.ref, "rules set", setting="check", value="3d6")
    await table.restart()
    shown = text(await table.press(table.mira, card, "Befriend", rolls(check=(5, 5), save=15)))
    assert "2d10 (5, 5)" in shown
    assert "now fawning" in shown
    assert "Plain d6" in text(await table.post("reaction", rolls(reaction=4)))


async def test_setting_showing_and_resetting_one_rule(table):
    await table.start()
    ref, channel = table.ref, table.channel
    assert (await ref.autocomplete(channel, "rules set", "setting", "tri"))[0]["value"] == "tries"
    values = await ref.autocomplete(channel, "rules set", "value", "", setting="tries")
    assert [each["value"] for each in values] == ["player", "character", "party", "unlimited"]
    assert "`tries`" in refusal(await table.do(ref, "rules set", setting="trys", value="party"))
    assert "`party`" in refusal(await table.do(ref, "rules set", setting="tries", value="lots"))
    told = await table.do(ref, "rules set", setting="Tries", value="Party")
    assert not told.response.ephemeral
    assert "`tries`: `player` → `party`" in text(told)
    assert "`tries` **party** (usually player)" in text(await table.do(table.mira, "rules show"))
    assert "Who gets one try" in text(await table.do(table.mira, "rules show", setting="tries"))
    assert "`party` → `player`" in text(await table.do(ref, "rules reset", setting="tries"))
    assert [entry["kind"] for entry in await table.log()][-2:] == ["rules", "rules"]


async def test_a_bad_or_cancelled_import_changes_nothing(table):
    await table.start()
    ref = table.ref
    name, data = upload("house-rules-1.yaml")
    assert "Line" in refusal(await table.do(ref, "rules import", file=(name, data.replace(b"6-11", b"7-11"))))
    assert "256 KiB" in refusal(await table.do(ref, "rules import", file=(name, b" " * 300_000)))
    preview = await table.do(ref, "rules import", file=(name, data))
    assert "Table `woods` is new" in text(preview)
    await table.press(ref, preview, "Cancel")
    assert refusal(await table.do(ref, "table roll", name="woods"))


async def test_an_import_is_laid_over_the_rules_that_its_preview_showed(table):
    await table.start()
    ref = table.ref
    name, data = upload("house-rules-1.yaml")
    stale = await table.do(ref, "rules import", file=(name, data))
    await table.press(ref, await table.do(ref, "rules import", file=upload("forest.csv")), "Import")
    assert "changed since" in refusal(await table.press(ref, stale, "Import"))
    preview = await table.do(ref, "rules import", file=(name, data))
    assert "`forest` is removed" in text(preview)
    assert labels(preview) == ["Import", "Replace everything", "Cancel"]
    await table.restart()
    assert not (await table.press(ref, preview, "Import")).followups[0].ephemeral


async def test_imported_rules_are_played_by_exported_and_replaced(table):
    await table.start()
    ref = table.ref
    name, data = upload("house-rules-1.yaml")
    for file in (upload("forest.csv"), (name, data)):
        await table.press(ref, await table.do(ref, "rules import", file=file), "Import")
    for shared in ("forest", "woods"):
        await table.do(ref, "table share", name=shared)
    assert "**5** wolves, hungry" in text(
        await table.do(table.mira, "table roll", rolls(row=1, number=(2, 3)), name="forest")
    )
    assert "A sellsword. Takes the job." in text(
        await table.do(table.mira, "table roll", rolls(row=50, hiring=(5, 5)), name="woods")
    )
    assert "It holds, for now." in text(await table.do(table.mira, "disarm", 1, 2, trap_level=9))
    exported = await table.file(await table.do(table.mira, "rules export"))
    assert "Nothing would change" in text(await table.do(ref, "rules import", file=exported))
    await table.press(ref, await table.do(ref, "rules import", file=(name, data)), "Replace everything")
    assert refusal(await table.do(ref, "table show", name="forest"))
