import hashlib

import discord
import pytest

from tests.table import labels, refusal, text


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


async def test_a_dm_is_a_game_of_its_own(table):
    await table.do(table.mira, "roll", dice="d6")
    alone = table.mira.user
    for number, (command, options) in enumerate(
        [
            ("roll", {"dice": "d6"}),
            ("disarm", {"dex": 12}),
            ("reaction", {}),
            ("influence", {"aim": "befriend", "charisma": 9}),
        ],
        1,
    ):
        result = await alone.slash(command, **options)
        assert (result.response.ephemeral, result.response.embeds[0].footer.text[:2]) == (False, f"#{number}")


async def test_a_secret_roll_is_sealed_read_and_revealed(table):
    await table.start()
    private = await table.do(table.mira, "roll", 4, 5, dice="2d6+1 pick a pocket", secret=True)
    seal = table.latest()
    assert (private.response.ephemeral, "**10**" in text(private)) == (True, True)
    assert "pocket" not in text(seal)
    assert not seal.message.interaction_metadata, "a reply would show the command's options"
    stub = (await table.log(table.brand))[-1]
    assert stub == {"number": 5, "seal": seal.embeds[0].fields[0].value}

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
    assert (revealed.response.ephemeral, entry["salt"] in text(revealed)) == (False, True)
    assert hashlib.sha256(f"{entry['salt']}|5|6:4,6:5|10".encode()).hexdigest() == stub["seal"]
    assert "already" in refusal(await table.press(table.ref, seal, "Reveal"))


@pytest.mark.parametrize("forbidden", [True, False])
async def test_where_the_bot_cannot_send_there_is_a_post_button(table, forbidden):
    muted = {table.guild.me: discord.PermissionOverwrite(send_messages=False)} if forbidden else {}
    channel = table.guild.create_text_channel("quiet", overwrites=muted)
    if not forbidden:
        table.env.inject_error("POST", "/channels/*/messages", status=403)
    result = await table.do(table.ref, "trap set", name="Chest", trap_level=7, at=channel)
    assert channel.history(viewer=table.mira) == []
    card = await table.press(table.ref, result if forbidden else result.followups[0], "Post")
    assert (card.response.ephemeral, labels(card)) == (False, ["Search", "Disarm", "Trigger", "Referee"])


async def test_a_card_that_was_never_posted_comes_with_the_next_reply_and_only_once(table):
    for pressed in (False, True):
        table.env.inject_error("POST", "/channels/*/messages", status=403)
        result = await table.do(table.mira, "roll", dice="d20", secret=True)
        if pressed:
            assert (await table.press(table.mira, result.followups[0], "Post")).followups == []
        late = (await table.do(table.mira, "roll", dice="d6")).followups
        assert ["A secret roll" in text(card) for card in late] == ([] if pressed else [True])


async def test_what_a_suggestion_says_means_the_same_as_its_value(table):
    await table.start()
    await table.post("trap set", name="Iron chest", trap_level=9)
    await table.post("reaction", creature="Wolf")
    for command, option, typed, faces, more, said in [
        ("disarm", "trap", "", (3, 3), {"thief_level": 3}, "Nothing happens"),
        ("encounter show", "encounter", "", (), {}, "Wolf"),
        ("reaction", "table", "moldvay", (), {}, "Moldvay"),
        ("table roll", "name", "", (), {}, "Hiring"),
        ("check", "character", "brand", (), {"score": 9}, "Brand"),
        ("rules show", "setting", "tries", (), {}, "one try"),
    ]:
        offer = (await table.ref.autocomplete(table.channel, command, option, typed))[0]
        assert said in text(await table.do(table.ref, command, *faces, **{option: offer["name"]}, **more))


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


async def test_odds_take_the_options_of_the_real_command(table):
    tree = table.env.bot.tree
    for odds in tree.get_command("odds").commands:
        assert odds.to_dict(tree)["options"] == tree.get_command(odds.name).to_dict(tree)["options"]


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("disarm", {"thief_level": 3, "trap_level": 1}, ["83.3%` Trap removed", "2.8%` Trap triggered"]),
        ("disarm", {"dex": 5}, ["100%` Trap triggered"]),
        ("reaction", {"table": "bx", "charisma": 13}, [" 0%` **2** Attack", "8.3%` **12** Friendly"]),
        ("reaction", {"mood": 2}, ["100%` **2–3** Suspicious"]),
        (
            "influence",
            {"aim": "befriend", "charisma": 11},
            ["16.5%` Triumph", "5.0%` Backfires"],
        ),
        ("roll", {"dice": "2d6 >= 8"}, ["Mean **7**", "**2 to 12**", "41.7%` to pass"]),
        ("roll", {"dice": "1000d1"}, ["**1000 to 1000**"]),
        ("roll", {"dice": "2d6!kh2"}, ["**2 to 12**"]),
        ("roll", {"dice": "d6! damage"}, ["Mean **4.2**", "cut off after 8 explosions"]),
    ],
)
async def test_odds_are_private_until_shared(table, command, options, said):
    result = await table.do(table.mira, f"odds {command}", **options)
    shared = await table.press(table.mira, result, "Share")
    shared = shared.followups[0] if shared.followups else shared.response
    assert (result.response.ephemeral, shared.ephemeral) == (True, False)
    assert text(shared) == text(result)
    assert all(part in text(result) for part in said), text(result)
    if command == "roll":
        assert (await shared.attachments[0].read()).startswith(b"\x89PNG")
    assert table.sql("SELECT count(*) FROM entries") == [(0,)]


async def test_odds_against_a_secret_encounter_are_those_of_the_check_alone(table):
    await table.post("reaction", save=2, secret=True)
    shown = text(await table.do(table.mira, "odds influence", aim="befriend", charisma=9))
    rows = [line.rpartition("░")[2].strip() for line in shown.splitlines() if "%" in line]
    assert rows == ["45.0%` Check passes", "45.0%` Check fails", "10.0%` Backfires"]


async def test_odds_follow_the_house_rules_and_the_encounter(table):
    await table.start()
    await table.do(table.ref, "rules set", setting="thief_bonus", value="up")
    assert "58.3%` Trap removed" in text(await table.do(table.mira, "odds disarm", trap_level=3))
    await table.post("reaction", 3, save=2)
    shown = text(await table.do(table.mira, "odds influence", aim="befriend"))
    assert "3.5%` Works: trusting" in shown
