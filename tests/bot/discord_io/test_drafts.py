from tests.table import filled_in, refusal, text


async def test_a_refused_form_shows_what_was_typed_and_opens_with_it_again(table):
    await table.start()
    ref = table.ref
    panel = await table.press(ref, await table.post("reaction"), "Referee")
    typed = {"wants": "revenge", "notes": "They owe the miller", "mindless": True}
    refused = await table.fill(ref, await table.press(ref, panel, "Terms and notes"), **typed)
    assert "What you typed: revenge\nThey owe the miller" in refusal(refused)
    form = await table.press(ref, panel, "Terms and notes")
    assert filled_in(form) == typed
    await table.fill(ref, form, **typed | {"wants": "food"})
    assert "They owe the miller" in text(panel)
    assert filled_in(await table.press(ref, panel, "Terms and notes"))["wants"] == "food"


async def test_a_draft_is_its_typists_alone(table):
    card = await table.post("reaction")
    await table.fill(table.mira, await table.press(table.mira, card, "Befriend"), charisma="99", says="Hush")
    assert filled_in(await table.press(table.brand, card, "Befriend")) == {}
    assert filled_in(await table.press(table.mira, card, "Befriend"))["says"] == "Hush"


async def test_a_long_one_is_attached(table):
    await table.start()
    await table.import_key("## 1. Hall\n## 2. Den\n")
    typed = "No heading. " * 200
    refused = await table.fill(table.ref, await table.do(table.ref, "key edit", room="2"), text=typed)
    assert (await table.file(refused))[1] == typed.encode()
