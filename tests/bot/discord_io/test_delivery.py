import discord
import pytest

from tests.table import labels, text


async def test_a_failed_post_is_not_lost(table):
    card = await table.post("reaction", 3)
    table.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    assert (await table.do(table.mira, "roll", 17, dice="d20")).response is None
    assert (await table.do(table.brand, "influence", 1, 1, aim="befriend", charisma=9)).response is None
    await table.restart()

    late, own = (await table.do(table.mira, "roll", 2, dice="d4")).response.embeds
    assert (late.title, late.author.name, own.title) == ("🎲 17", "Delivered late · mira", "🎲 2")
    assert len((await table.do(table.mira, "roll", 2, dice="d4")).response.embeds) == 1
    again = await table.press(table.brand, card, "Befriend")
    assert "from 3 to 5" in text(again)
    assert "from 3 to 5" in text(again.followups[0])
    assert [entry["kind"] for entry in await table.log()] == ["reaction", "roll", "influence", "roll", "roll"]


async def test_a_card_that_cannot_be_drawn_spoils_no_later_reply(table, monkeypatch):
    monkeypatch.setattr("bot.cogs.traps.cards.summed", None)
    assert "Sorry" in text(await table.do(table.mira, "disarm", dex=9))
    assert "🎲 3" in text(await table.do(table.mira, "roll", 3, dice="d6"))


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
