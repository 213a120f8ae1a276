"""`TENFOOT_COMMANDS=basics` registers only the commands that a small group needs."""

import re
from dataclasses import replace

import pytest

from bot.discord_io.client import Tenfoot
from config.settings import read_settings
from rules.errors import Refusal
from tests.dice import rolls
from tests.table import labels, text

BASICS = {
    *("roll", "check", "save", "macro", "odds"),
    *("disarm", "trap"),
    *("reaction", "influence", "morale", "encounter"),
    *("character", "log", "game", "privacy", "help"),
}


async def keep_to_basics(table):
    table.services = replace(table.services, basics_only=True)
    await table.env.restart_bot(Tenfoot(table.services, shard_count=1))


async def test_only_those_commands_are_registered(table):
    await keep_to_basics(table)
    assert {each.name for each in await table.env.bot.tree.fetch_commands()} == BASICS


async def test_help_names_no_other_command(table):
    await keep_to_basics(table)
    first = await table.do(table.mira, "help")
    pages = [text(first)]
    for label in labels(first):
        pages.append(text(await table.press(table.mira, await table.do(table.mira, "help"), label)))
    named = set(re.findall(r"`/(\w+)", "\n".join(pages)))
    assert {"roll", "disarm", "reaction", "privacy"} <= named <= BASICS


async def test_what_other_commands_left_still_works_and_can_be_erased_and_deleted(table):
    await table.start()
    await table.import_key("## 1. Porch\nDamp.\n")
    await table.do(table.mira, "hire", rolls(hiring=(6, 6)), name="Wulfstan")
    call = await table.post("call", save="breath")
    await keep_to_basics(table)

    assert "Brand" in text(await table.press(table.brand, call, "Roll mine"))
    await table.erase(table.mira)
    assert "Wulfstan" not in str(table.dump())
    asked = await table.do(table.ref, "game delete")
    assert "1 key" in text(asked)
    await table.press(table.ref, asked, labels(asked)[0])
    assert table.sql("SELECT count(*) FROM keys") == [(0,)]


async def test_a_card_that_names_another_command_says_that_it_is_switched_off(table):
    await keep_to_basics(table)
    said = text(await table.do(table.mira, "character set", name="Lute", class_="bard"))
    assert "Its host has switched off `/rules`." in said
    assert "switched off" not in text(await table.do(table.mira, "disarm"))
    assert "switched off `/hire`" in text(await table.do(table.mira, "character set", name="Lute", loyalty=7))


async def test_typed_text_that_looks_like_a_command_is_not_called_switched_off(table):
    await keep_to_basics(table)
    said = text(await table.do(table.mira, "character use", name="/gm"))
    assert "`/gm`" in said
    assert "switched off" not in said


@pytest.mark.parametrize(("typed", "read"), [("", "all"), ("basics", "basics"), (" Basics ", "basics")])
def test_the_setting(monkeypatch, tmp_path, typed, read):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TENFOOT_COMMANDS", typed)
    assert read_settings().commands == read


def test_a_mistyped_setting_is_refused_by_name(monkeypatch):
    monkeypatch.setenv("TENFOOT_COMMANDS", "basic")
    with pytest.raises(Refusal, match=r"TENFOOT_COMMANDS is wrong.*'all' or 'basics'"):
        read_settings()
