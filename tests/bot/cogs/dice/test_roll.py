import hashlib

from tests.table import refusal, text


async def test_a_roll_shows_each_die_and_rolls_again(table):
    result = await table.do(table.mira, "roll", 1, 6, 3, 5, dice="4d6k3 Strength")
    assert "🎲 14 · Strength" in text(result)
    assert "4d6kh3 (~~1~~, 6, 3, 5) = **14**" in text(result)
    await table.restart()
    assert "brand\n🎲 6 · Strength" in text(await table.press(table.brand, result, "Roll again", 2, 2, 2, 2))


async def test_long_results_keep_every_total(table):
    shown = text(await table.do(table.mira, "roll", dice="10#100d100"))
    assert all(f"**{total}**" in shown for total in (await table.log())[0]["totals"])
    _, totals = await table.file(await table.do(table.mira, "roll", dice="1000#d1000000"))
    assert list(map(int, totals.split())) == (await table.log())[1]["totals"]


async def test_words_stay_words(table):
    result = await table.do(table.mira, "roll", 5, dice="d20 # @everyone <@1> **[a](https://b.c)**")
    assert result.response.embeds[0].title == r"🎲 5 · \@everyone \<\@1\> \*\*\[a\](https\://b.c)\*\*"
    assert table.pinged() == []


async def test_autocomplete_offers_ones_own_recent_dice_after_what_is_typed(table):
    await table.do(table.mira, "roll", dice="1d8+2 longsword")
    await table.do(table.brand, "roll", dice="1d8 long shot")

    async def offers(typed):
        return [each["value"] for each in await table.mira.autocomplete(table.channel, "roll", "dice", typed)]

    assert (await offers(""))[0] == "1d8+2 longsword"
    assert await offers("LONG") == ["LONG", "1d8+2 longsword"]
    assert await offers("1d8") == ["1d8", "1d8+2 longsword"]
    assert await offers("1+" * 60) == []


async def test_a_secret_roll_is_sealed_read_and_revealed(table):
    await table.start()
    private = await table.do(table.mira, "roll", 4, 5, dice="2d6+1 pick a pocket", secret=True)
    seal = table.latest()
    assert (private.response.ephemeral, "**10**" in text(private)) == (True, True)
    assert "pocket" not in text(seal)
    assert not seal.message.interaction_metadata, "a reply would show the command's options"
    stub = (await table.log(table.brand))[-1]
    assert (set(stub), seal.embeds[0].footer.text, seal.embeds[0].fields) == (
        {"number", "seal"},
        f"#5 · 🔒 {stub['seal'][:16]}",
        [],
    )

    await table.restart()
    for label in ("Read", "Reveal"):
        assert "secret" in refusal(await table.press(table.brand, seal, label))
    for reader in (table.mira, table.ref):
        read = await table.press(reader, seal, "Read")
        assert (read.response.ephemeral, "**10**" in text(read)) == (True, True)
    again = await table.press(table.mira, private, "Roll again", 1, 1)
    assert (again.response.ephemeral, "A secret roll" in text(again.followups[0])) == (True, True)

    revealed = await table.press(table.mira, seal, "Reveal")
    entry = (await table.log(table.brand))[4]
    assert (revealed.response.ephemeral, entry["salt"] in text(revealed)) == (False, False)
    opened = text(await table.forge(table.brand, f"entry:{table.game}", pick=5))
    assert (entry["salt"] in opened, entry["seal"] in opened) == (True, True)
    assert hashlib.sha256(f"{entry['salt']}|5|6:4,6:5|10".encode()).hexdigest() == stub["seal"]
    assert "already" in refusal(await table.press(table.ref, seal, "Reveal"))


async def test_roll_again_on_a_secret_card_stays_secret_after_a_reveal(table):
    private = await table.do(table.mira, "roll", dice="d20", secret=True)
    revealed = await table.press(table.mira, table.latest(), "Reveal")
    again = await table.press(table.mira, private, "Roll again", 17)
    assert (again.response.ephemeral, "A secret roll" in text(again.followups[0])) == (True, True)
    assert not (await table.press(table.mira, revealed, "Roll again")).response.ephemeral
