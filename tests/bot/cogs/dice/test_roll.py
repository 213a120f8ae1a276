import hashlib
import re

import pytest

from tests.dice import rolls
from tests.table import labels, refusal, text


async def test_a_roll_shows_each_die_and_rolls_again(table):
    result = await table.do(table.mira, "roll", 1, 6, 3, 5, dice="4d6k3 Strength")
    assert "🎲 14 · Strength" in text(result)
    assert "4d6kh3 (~~1~~, 6, 3, 5) = **14**" in text(result)
    await table.restart()
    assert "brand\n🎲 6 · Strength" in text(
        await table.press(table.brand, result, "Roll again", rolls(strength=(2, 2, 2, 2)))
    )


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
    assert private.response.ephemeral
    assert "**10**" in text(private)
    assert "pocket" not in text(seal)
    assert not seal.message.interaction_metadata, "a reply would show the command's options"
    stub = (await table.log(table.brand))[-1]
    assert set(stub) == {"number", "seal"}
    assert seal.embeds[0].footer.text == f"#5 · 🔒 {stub['seal'][:16]}"
    assert seal.embeds[0].fields == []

    await table.restart()
    for label in ("Read", "Reveal"):
        assert "secret" in refusal(await table.press(table.brand, seal, label))
    for reader in (table.mira, table.ref):
        read = await table.press(reader, seal, "Read")
        assert read.response.ephemeral
        assert "**10**" in text(read)
    again = await table.press(table.mira, private, "Roll again", rolls(pick_a_pocket=(1, 1)))
    assert again.response.ephemeral
    assert "A secret roll" in text(again.followups[0])

    revealed = await table.press(table.mira, seal, "Reveal")
    entry = (await table.log(table.brand))[4]
    assert not revealed.response.ephemeral
    assert entry["salt"] not in text(revealed)
    opened = text(await table.forge(table.brand, f"entry:{table.game}", pick=5))
    assert entry["salt"] in opened
    assert entry["seal"] in opened
    assert hashlib.sha256(f"{entry['salt']}|5|6:4,6:5|10".encode()).hexdigest() == stub["seal"]
    assert "already" in refusal(await table.press(table.ref, seal, "Reveal"))


async def test_roll_again_on_a_secret_card_stays_secret_after_a_reveal(table):
    private = await table.do(table.mira, "roll", dice="d20", secret=True)
    revealed = await table.press(table.mira, table.latest(), "Reveal")
    again = await table.press(table.mira, private, "Roll again", rolls(d20=17))
    assert again.response.ephemeral
    assert "A secret roll" in text(again.followups[0])
    assert not (await table.press(table.mira, revealed, "Roll again")).response.ephemeral


async def test_several_rolls_share_a_card_and_are_never_added(table):
    result = await table.do(
        table.mira,
        "roll",
        rolls(to_hit=13, slashing=5, fire=3),
        dice="d20+2 to hit; 1d8+1 slashing + 1d6 fire",
    )
    assert text(result).splitlines()[1:4] == [
        "🎲 15 to hit · 9",
        "**15** to hit ← 1d20 (13) + 2",
        r"**9** (6 slashing + 3 fire) ← 1d8 (5) + 1 \[slashing\] + 1d6 (3) \[fire\]",
    ]
    await table.restart()
    assert "🎲 3 to hit · 3" in text(
        await table.press(table.brand, result, "Roll again", rolls(to_hit=1, slashing=1, fire=1))
    )
    entry = (await table.log())[0]
    assert entry["total"] is None
    assert entry["totals"] == [15, 9]
    assert entry["labels"] == ["to hit", ""]
    await table.press(table.mira, await table.do(table.mira, "privacy delete"), "Erase my data")
    assert "to hit" not in "".join(table.dump())
    assert "slashing" not in "".join(table.dump())
    assert "🎲 15 · 9" in text(await table.do(table.ref, "log show"))


@pytest.mark.parametrize(
    ("typed", "faces", "title"),
    [
        ("1d6 x 1000 gp + 1d4 gems", rolls(gp=2, gems=1), "🎲 2000 gp · 1 gems"),
        ("1d8 slashing + 1d6 fire", rolls(slashing=5, fire=3), "🎲 8 (5 slashing + 3 fire)"),
        ("2-in-6 listen", rolls(listen=2), "✅ Pass: listen (rolled 2)"),
        ("d20 12+", rolls(d20=11), "❌ Fail with 11"),
        ("d20 12+ hit, 2#d6 arrows", rolls(hit=12, arrows=(1, 2)), "🎲 12 ✅ hit · 1, 2 arrows"),
    ],
)
async def test_titles(table, typed, faces, title):
    assert (await table.do(table.mira, "roll", faces, dice=typed)).response.embeds[0].title == title


async def test_ten_long_rolls_keep_every_total(table):
    for typed in ("100d1000000 " + "*" * 30, "100#d1000000"):
        result = await table.do(table.mira, "roll", dice="; ".join([typed.replace(" ", " # ")] * 10))
        shown = (await table.file(result))[1].decode() if result.response.attachments else text(result)
        assert all(str(total) in shown for total in (await table.log())[-1]["totals"])


async def test_an_offer_is_a_button_that_rolls_once_and_keeps_the_secrecy(table):
    await table.start()
    long_label = "ward " * 80
    refused = await table.do(table.mira, "roll", dice=f"4d6r1 {long_label}", secret=True)
    assert "Reroll once" in refusal(refused)
    assert [each[:6] for each in labels(refused)] == ["4d6ro1", "4d6rr1"]
    await table.restart()
    taken = await table.press(
        table.mira, refused, labels(refused)[1], rolls(rerolled=(1, 1), kept=(2, 3, 4, 5))
    )
    assert taken.response.ephemeral
    assert "🎲 14" in text(taken)
    assert labels(taken) == ["Roll again", "Reveal"]
    assert "A secret roll" in text(table.latest())
    assert "ward" not in text(table.latest())
    assert (await table.log())[-1]["inputs"] == {"secret": True, "dice": f"4d6rr1 {long_label}".strip()}


async def test_other_commands_offer_buttons_too(table):
    await table.start()
    odds = await table.press(table.mira, await table.do(table.mira, "odds roll", dice="2-8"), "2d4")
    assert odds.response.ephemeral
    assert "Mean **5**" in text(odds)
    refused = await table.do(
        table.ref, "trap set", name="2-8", damage="2-8 fire; save for half", notes="Hasp"
    )
    assert "2d4" in text(await table.press(table.ref, refused, "2d4 fire"))
    assert "2-8" in text(table.latest())
    assert "Hasp" not in text(table.latest())
    too_long = await table.do(
        table.ref, "trap set", name="Pit", damage="2-8", notes="a" * 1000, description="b" * 1000
    )
    assert "`2d4`" in refusal(too_long)
    assert labels(too_long) == []


async def test_only_the_referees_see_a_blind_roll(table):
    assert "/game start" in refusal(await table.do(table.mira, "roll", dice="d20", blind=True))
    await table.start()
    private = await table.do(table.mira, "roll", 777, dice="d1000 listen", blind=True, secret=True)
    seal = table.latest()
    assert private.response.ephemeral
    assert "A blind roll" in text(seal)
    assert table.pinged() == []
    await table.restart()
    seen = [
        private,
        seal,
        await table.do(table.mira, "log show"),
        await table.do(table.mira, "log show", kind="roll"),
    ]
    seen += [await table.forge(table.mira, f"{name}:{table.game}:5") for name in ("again", "post")]
    seen.append(await table.forge(table.mira, f"entry:{table.game}", pick=5))
    assert not any(re.search(r"\b777\b", text(each)) for each in seen)
    for command in ("log export", "privacy export"):
        assert not re.search(rb"\b777\b", (await table.file(await table.do(table.mira, command)))[1])
    for label in ("Read", "Reveal"):
        assert "Only the referees" in refusal(await table.press(table.mira, seal, label))
    assert "🎲 777 listen" in text(await table.press(table.ref, seal, "Read"))
    assert "🎲 777 listen" in text(await table.press(table.ref, seal, "Reveal"))
    assert "🎲 4" in text(await table.do(table.ref, "roll", 4, dice="d6", blind=True))
