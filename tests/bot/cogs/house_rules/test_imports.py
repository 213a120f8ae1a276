"""Tables are imported from a file or a form, after a preview that can switch how columns are read."""

from tests.dice import rolls
from tests.table import labels, refusal, text, upload

SWITCH = "Read the columns the other way"


def typed_in(form):
    return {row["component"]["custom_id"]: row["component"].get("value") for row in form.modal["components"]}


async def test_a_markdown_file_is_previewed_imported_and_rolled(table):
    await table.start()
    ref = table.ref
    preview = await table.do(ref, "rules import", file=upload("tables.md"))
    assert text(preview).count("↳") == 6
    assert labels(preview) == [SWITCH, "Import", "Cancel"]
    assert "Cellar encounters is read as 3 tables that share a die" in text(preview)
    told = await table.press(ref, preview, "Import")
    assert "Rats" not in text(told.followups[0])

    sack = await table.do(ref, "table roll", rolls(row=80, worth=(3, 4)), name="sack contents")
    assert [(field.name, field.value) for field in sack.response.embeds[0].fields[:2]] == [
        ("Contents", "Smuggled salt"),
        ("Worth", "**70** gp"),
    ]
    assert "**5** bandits" in text(
        await table.do(ref, "table roll", rolls(row=3, number=(1, 4)), name="rumours")
    )
    which = await table.do(ref, "table roll", name="Cellar encounters")
    assert labels(which) == [f"cellar-encounters-level-{n}" for n in (1, 2, 3)]
    assert "Eel priest" in text(
        (await table.press(ref, which, "cellar-encounters-level-3", rolls(row=2))).response
    )
    assert "cellar" not in refusal(await table.do(table.mira, "table roll", name="Cellar"))

    exported = await table.file(await table.do(ref, "rules export"))
    assert "Nothing would change" in text(await table.do(ref, "rules import", file=exported))


async def test_the_referee_switches_how_columns_are_read_even_after_a_restart(table):
    await table.start()
    ref = table.ref
    preview = await table.do(ref, "rules import", file=upload("tables.md"))
    await table.restart()
    for choice in ("0", "1", "1"):
        preview = await ref.select(preview.response, [choice])
    assert all(
        f"{name} is read as one table" in text(preview) for name in ("Cellar encounters", "Sack contents")
    )
    await table.press(ref, preview, "Import")
    assert "Level 3: Weir serpent" in text(
        await table.do(ref, "table roll", rolls(row=4), name="cellar-encounters")
    )
    assert "A plain list is numbered" not in "".join(table.dump())


async def test_a_pasted_table_can_be_mended_without_typing_it_again(table):
    await table.start()
    ref, pasted = table.ref, "d2\tWhat\n1\tRats\n2\tBats\n3\tCats"
    assert "referee" in refusal(await table.do(table.mira, "rules import"))
    refused = await table.fill(ref, await table.do(ref, "rules import"), name="Cellar", text=pasted)
    assert "Line 4" in refusal(refused)
    form = await table.press(ref, refused, "Edit")
    assert typed_in(form) == {"name": "Cellar", "text": pasted}
    preview = await table.fill(ref, form, name="Cellar", text=pasted.replace("d2", "d3"))
    assert preview.response.ephemeral
    assert labels(preview) == ["Import", "Edit", "Cancel"]
    await table.press(ref, preview, "Import")
    assert "📖 Cellar\n1d3 (**3**)\nCats" in text(
        await table.do(ref, "table roll", rolls(row=3), name="cellar")
    )


async def test_a_preview_too_long_for_a_card_comes_as_a_file(table):
    await table.start()
    many = "".join(
        f"# Table {n}x\n| d2 | Who | Why |\n|-|-|-|\n| 1-2 | {'a ' * 99} | b{n} |\n" for n in range(100)
    )
    preview = await table.do(table.ref, "rules import", file=("many.md", many.encode()))
    _, whole = await table.file(preview)
    assert whole.count(b"; Why: b") == 100
    assert labels(preview) == [*[SWITCH] * 4, "Import", "Cancel"]
    assert "100 at most" in refusal(
        await table.ref.select(
            preview.response, ["0"], custom_id=preview.response.components[0]["components"][0]["custom_id"]
        )
    )


async def test_reaction_tables_do_not_crowd_the_autocomplete(table):
    await table.start()
    await table.press(
        table.ref, await table.do(table.ref, "rules import", file=upload("forest.csv")), "Import"
    )

    async def offers(typed):
        return [
            each["value"] for each in await table.ref.autocomplete(table.channel, "table roll", "name", typed)
        ]

    assert await offers("") == ["forest", "hiring", "wandering-monsters"]
    assert await offers("od") == ["odnd", "odnd-1974"]
