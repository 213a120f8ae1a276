import asyncio
import os
import re
import signal
import subprocess

import pytest
from playwright.async_api import expect
from typer.testing import CliRunner

from bench.members import TENFOOT
from bot.cli.main import app
from scripts.browser import CHROMIUM, opened, settled


def test_the_opening_scene_in_the_terminal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(app, ["demo", "--no-browser"], catch_exceptions=False)
    assert done.exit_code == 0
    assert done.stderr == ""
    for part in ("Torch", "A side chapel", "Strongbox", "3 tomb robbers"):
        assert part in done.stdout
    assert list(tmp_path.iterdir()) == []


def heed_ctrl_c():
    """Restore Ctrl-C in a child process. A test run in the background ignores it, and passes that on."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
async def test_a_visitor_plays_in_the_browser(tmp_path):
    env = os.environ | {"BROWSER": "true", "PYTHONUNBUFFERED": "1"}
    demo = await asyncio.create_subprocess_exec(
        TENFOOT[0],
        "demo",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=env,
        cwd=tmp_path,
        preexec_fn=heed_ctrl_c,
    )
    try:
        said = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), 60)
        assert b"pick each option from the list" in b" ".join(said.split())
        async with opened(re.search(r"http://127\.0\.0\.1\S+", said.decode())[0], 1100, 900) as page:
            cards = page.locator("#channel-message-list")
            await page.get_by_role("button", name="Befriend").last.click()
            await page.get_by_label("Your Charisma").fill("13")
            await page.get_by_label("Keep this on my character sheet").check()
            await page.get_by_role("button", name="Submit").click()
            await expect(cards).to_contain_text("Brand tries to befriend", timeout=20_000)

            await page.locator("#viewer-picker").select_option(label="Mira")
            await expect(cards).to_contain_text("In use in this game", timeout=20_000)  # her own private card
            await settled(page)
            await page.locator("#channel-composer-input").press_sequentially("/room", delay=30)
            await page.get_by_role("option", name="/room").first.click()
            await page.get_by_role("button", name="Send").click()
            await expect(cards.get_by_text("A shuttered lantern")).to_have_count(2, timeout=20_000)
        demo.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(demo.communicate(), 60)
        assert demo.returncode == 0
        assert errors == b""
    finally:
        if demo.returncode is None:
            demo.kill()
