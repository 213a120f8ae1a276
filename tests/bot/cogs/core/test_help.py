from tests.table import labels, text


async def test_help(table):
    shown = await table.do(table.mira, "help")
    assert shown.response.ephemeral
    seen = text(shown)
    for topic in labels(shown):
        await table.press(table.mira, shown, topic)
        seen += text(shown)
    assert all(
        f"`/{command.name}" in seen for command in table.env.bot.tree.get_commands() if command.name != "help"
    )
