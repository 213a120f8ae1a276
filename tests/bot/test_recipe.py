"""The recipe in docs/architecture.md, followed with the toy in tests/toy, on a real process."""

import asyncio
import json
import shutil
import sys
from pathlib import Path

import pytest

from bench import evening
from bench.loopback import CHANNEL
from bench.members import Member, launch
from tests.project import ROOT, copy_project, edit


@pytest.fixture
def project(discord):
    """Follow the whole recipe: one folder, one rules file, its YAML, and one line."""
    project, toy = copy_project(discord), ROOT / "tests" / "toy"
    shutil.copytree(toy / "bot/cogs/riddles", project / "bot/cogs/riddles")
    shutil.copy(toy / "rules/riddles.py", project / "rules")
    shutil.copy(toy / "config/data/riddles.yaml", project / "config/data")
    edit(
        project / "bot/features.py", '"bot.cogs.privacy",\n', '"bot.cogs.privacy",\n    "bot.cogs.riddles",\n'
    )
    return project


async def test_a_new_kind_of_scene_gets_everything_that_scenes_have(discord, project):
    await launch(discord)
    ref, mira, clock = Member(discord, 1), Member(discord, 2), evening.Clock()
    await ref.slash("game start")
    hard = await clock.posted(ref, "riddle set", name="What has roots?", answer="A mountain", difficulty=9)
    easy = await clock.posted(ref, "riddle set", name="What has teeth?", answer="A comb")
    assert "Ponder" in (await mira.slash("help")).text

    # Its buttons and tries outlive a restart.
    await discord.kill()
    await launch(discord)
    assert "Stumped" in (await mira.click(hard, "Ponder")).text
    assert "one try" in (await mira.click(hard, "Ponder")).text
    panel = await ref.click(hard, "Referee")
    assert "A mountain" in panel.text
    await ref.click(panel.message, "Grant", "0")
    assert not (await mira.click(hard, "Ponder")).ephemeral
    assert "Solved" in (await mira.click(easy, "Ponder")).text
    assert "is over" in (await Member(discord, 3).click(easy, "Ponder")).text

    # It can be found, and keeps its secrets.
    assert "roots" in str((await mira.complete("riddle show", "name", "roo")).message)
    assert "A comb" in (await mira.slash("riddle show", name="What has teeth?")).text
    assert "difficulty 9" in (await ref.slash("riddle list")).text
    seen = [await mira.slash("riddle list"), await mira.slash("log show"), await mira.click(hard, "Referee")]
    assert not any(
        secret in str([*discord.public, *(each.text for each in seen)])
        for secret in ("mountain", "ifficulty")
    )

    # It is in the log.
    (data,) = (await mira.slash("log export")).files.values()
    lines = [json.loads(line) for line in data.splitlines()]
    assert set(lines[1]) == {"number", "seal"}
    assert lines[-1]["kind"] == "ponder"
    assert lines[-1]["solved"] is True
    assert "ponder" in str((await mira.complete("log show", "kind", "p")).message["choices"])

    await the_benchmark_finds_the_new_commands(discord)
    assert "Traceback" not in discord.log.read_text()


async def the_benchmark_finds_the_new_commands(discord):
    clock = evening.Clock()
    discord.commands = [each for each in discord.commands if each["name"] == "riddle"]
    await evening.try_the_rest(clock, Member(discord, 4, CHANNEL + 1))
    assert set(clock.replies) == {"/riddle set", "/riddle list", "/riddle show"}
    assert "is set" in clock.replies["/riddle set"][0].text


@pytest.mark.parametrize(
    ("file", "line", "broken"),
    [
        ("riddles/actions.py", "", None),
        ("riddles/actions.py", "import discord", "Discord stays out"),
        ("riddles/actions.py", "import sqlalchemy", "SQL lives"),
        ("riddles/actions.py", "from bot.cogs.traps import actions", "public names"),
        ("characters/sheet.py", "import bot.cogs.riddles", "no circle"),
    ],
)
async def test_import_linter_covers_the_new_feature(discord, project, file, line, broken):
    shutil.copy(ROOT / "pyproject.toml", project)
    with (project / "bot/cogs" / file).open("a") as source:
        source.write(line)
    process = await discord.start(
        [str(Path(sys.executable).with_name("lint-imports")), "--no-cache"], COLUMNS="200"
    )
    await asyncio.wait_for(process.wait(), 60)
    failed = [line for line in discord.log.read_text().splitlines() if " BROKEN" in line]
    assert process.returncode == (1 if broken else 0)
    assert [broken in line for line in failed] == ([True] if broken else [])
