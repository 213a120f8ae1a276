import discord
import pytest

from bot.discord_io.buttons import ButtonRouter, button
from bot.discord_io.slash import prepared
from tests.table import refusal, text


async def test_a_fault_is_an_apology_that_spoils_nothing(table, monkeypatch, caplog):
    monkeypatch.setattr("bot.engine.context.fields_of", lambda *_: 1 / 0)
    result = await table.do(table.ref, "reaction")
    assert result.response.ephemeral
    assert "Sorry" in text(result)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert table.sql("SELECT count(*) FROM scenes") == [(0,)]


async def test_one_of_our_buttons_with_wrong_arguments_is_refused(table):
    for custom_id in ("befriend:x:y", "befriend:1", "befriend:1:1"):
        assert refusal(await table.forge(table.mira, custom_id))


@pytest.mark.parametrize("custom_id", ["poll:yes", "gone:1", "search", "cancel:poll", "0" * 32])
async def test_an_ordinary_view_answers_its_own_buttons(table, custom_id):
    async def thank(interaction):
        await interaction.response.send_message("Thank you")

    vote = discord.ui.Button(label="Vote", custom_id=custom_id)
    vote.callback = thank
    table.env.bot.add_view(discord.ui.View(timeout=None).add_item(vote))
    calls = len(table.env.http_requests)
    assert text(await table.forge(table.mira, vote.custom_id)) == "Thank you"
    assert len(table.env.http_requests) == calls + 1


def test_two_buttons_cannot_share_a_name():
    class Cog:
        @button("poll:yes")
        async def yes(self, request): ...

    router = ButtonRouter()
    router.add_cog(Cog())
    with pytest.raises(ValueError, match="poll:yes"):
        router.add_cog(Cog())


@pytest.mark.parametrize(
    "data",
    [
        {"name": "room", "options": [{"name": "room", "type": 1}]},
        {"name": "roll", "options": [{"name": "gone", "type": 3, "value": "d6"}]},
        {"name": "trap", "options": [{"name": "gone", "type": 1}]},
        {"name": "trap"},
        {"name": "roll", "type": 2},
        {"name": "gone"},
    ],
)
async def test_a_command_that_is_out_of_date_is_left_to_discord_py(table, data):
    assert prepared(table.env.bot.tree, data) is None


async def test_a_command_with_a_check_is_left_to_discord_py(table, monkeypatch):
    tree, data = table.env.bot.tree, {"name": "roll", "options": [{"name": "dice", "value": "d6"}]}
    assert prepared(tree, data)
    monkeypatch.setattr(tree.get_command("roll"), "checks", [lambda interaction: False])
    assert prepared(tree, data) is None
