import discord
import pytest

from tests.dice import rolls
from tests.table import labels, text


async def test_a_failed_post_is_not_lost(table):
    card = await table.post("reaction", rolls(reaction=3))
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    assert (await table.do(table.mira, "roll", 17, dice="d20")).response is None
    assert (
        await table.do(table.brand, "influence", rolls(check=1, save=1), aim="befriend", charisma=9)
    ).response is None
    await table.restart()

    late, own = (await table.do(table.mira, "roll", 2, dice="d4")).response.embeds
    assert late.title == "🎲 17"
    assert late.author.name == "Delivered late · mira"
    assert own.title == "🎲 2"
    assert len((await table.do(table.mira, "roll", 2, dice="d4")).response.embeds) == 1
    again = await table.press(table.brand, card, "Befriend")
    assert "one try" in text(again)
    assert "Trusting" in text(again)
    assert "from 3 to 5" in text(again.followups[0])
    assert [entry["kind"] for entry in await table.log()] == ["reaction", "roll", "influence", "roll", "roll"]


async def test_a_card_that_cannot_be_drawn_spoils_no_later_reply(table, monkeypatch, caplog):
    monkeypatch.setattr("bot.cogs.traps.cards.summed", None)
    assert "Sorry" in text(await table.do(table.mira, "disarm", dex=9))
    assert "🎲 3" in text(await table.do(table.mira, "roll", 3, dice="d6"))
    assert "could not be drawn" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("forbidden", [True, False])
async def test_where_the_bot_cannot_send_there_is_a_post_button(table, forbidden):
    muted = {table.guild.me: discord.PermissionOverwrite(send_messages=False)} if forbidden else {}
    channel = table.guild.create_text_channel("quiet", overwrites=muted)
    if not forbidden:
        table.env.inject_error("POST", "/channels/*/messages", status=403)
    result = await table.do(table.ref, "trap set", name="Chest", trap_level=7, at=channel)
    assert channel.history(viewer=table.mira) == []
    card = await table.press(table.ref, result if forbidden else result.followups[0], "Post")
    assert not card.response.ephemeral
    assert labels(card) == ["Search", "Disarm", "Go ahead", "Referee"]


async def test_a_card_that_was_never_posted_comes_with_the_next_reply_and_only_once(table):
    for pressed in (False, True):
        table.env.inject_error("POST", "/channels/*/messages", status=403)
        result = await table.do(table.mira, "roll", dice="d20", secret=True)
        if pressed:
            assert (await table.press(table.mira, result.followups[0], "Post")).followups == []
        late = (await table.do(table.mira, "roll", dice="d6")).followups
        assert ["A secret roll" in text(card) for card in late] == ([] if pressed else [True])


async def test_a_late_reveal_comes_with_its_result(table):
    seal = await table.post("roll", 17, dice="d20", secret=True)
    chest = await table.post("trap set", name="Chest")
    await table.press(table.ref, chest, "Go ahead", rolls(trap=6))
    for card, result in ((seal, "🎲 17"), (await table.press(table.ref, chest, "Referee"), "1d6 (6)")):
        table.env.inject_error("POST", "/interactions/*/callback", status=404)
        await table.press(table.ref, card, "Reveal")
        late = await table.do(table.ref, "roll", dice="d4")
        assert result in "".join(map(text, [late, *late.followups]))


async def test_a_ping_says_what_happened(table):
    await table.start()
    sprung = await table.do(table.mira, "disarm", 1, 1, trap="@everyone_")
    assert sprung.response.content == rf"<@{table.ref.id}> 💥 Trap triggered · Mira (thief 3) · \@everyone\_"
    assert table.pinged() == [table.ref.id]


async def test_a_game_can_have_its_cards_repeated_as_text(table):
    await table.start()
    assert (await table.do(table.mira, "roll", 3, dice="d6")).response.content == ""
    assert "repeated as text" in (await table.do(table.ref, "game set", text=True)).response.content
    rolled = await table.do(table.mira, "roll", 3, 4, dice="2d6 # @everyone")
    assert rolled.response.content.splitlines() == [
        r"**🎲 7 \@everyone** · mira",
        "2d6 (3, 4) = **7**",
        r"-# \#7",
    ]
    assert "no dice" in (await table.do(table.mira, "roll", dice="20")).response.content
    assert "is missing" in (await table.do(table.mira, "roll", dice=" ")).response.content
    long = await table.do(table.mira, "roll", dice="70#d1000 # " + "_" * 400)
    assert long.response.content.endswith("*The rest is in the file.*")
    assert (await table.file(long))[1].count(b"1d1000 (") == 70

    secret = await table.do(table.ref, "reaction", rolls(reaction=6), secret=True)
    assert "Friendly" in secret.response.content
    assert "Friendly" not in table.latest().content
    panel = await table.press(table.ref, secret, "Referee")
    await table.do(table.ref, "game set", text=False)
    await table.press(table.ref, panel, "Refresh")
    assert panel.response.content == ""
    assert table.pinged() == []


async def test_mentions_and_server_emoji_are_shown_by_name(table):
    await table.post("reaction", creature=f"<a:ogre:{10**17}> in <#{table.channel.id}>")
    says = f"<@{table.mira.id}> and <@!{10**17}> come in peace"
    shown = text(await table.do(table.mira, "influence", aim="befriend", charisma=9, says=says))
    assert r":ogre: in \#dungeon" in shown
    assert r"\@mira and \@someone come" in shown
