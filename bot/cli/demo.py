"""`tenfoot demo`: the real bot and a throwaway database, in simcord's simulated Discord."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from rich.console import Console, Group
from rich.markdown import Markdown
from rich.panel import Panel
from rich.text import Text

from bot.cli import WORKER_START
from bot.discord_io.client import Tenfoot
from bot.discord_io.services import Services
from bot.engine.randomness import system_dice
from bot.engine.workers import Workers
from bot.features import registry
from bot.store.database import Database
from bot.store.store import Store
from config.deadlines import Deadlines
from rules.dice import Source

# simcord holds back each answer until the bot has no timer that is due soon, so the workers' must never be.
_KEEP_WORKERS = Deadlines(worker_idle=365 * 24 * 60 * 60)


@dataclass
class DemoTable:
    env: simcord.Env
    channel: Any
    referee: Any
    thief: Any
    fighter: Any

    def preview(self) -> Any:
        """Open the browser's preview as the fighter, who has every try left."""
        return self.env.preview(
            self.channel, viewers=[self.fighter, self.thief, self.referee], layout="channel"
        )


@asynccontextmanager
async def table(dice: Source = system_dice) -> AsyncIterator[DemoTable]:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{Path(folder, 'demo.db')}")
        database.migrate()
        services = Services(registry(), Store(database), Workers(WORKER_START, _KEEP_WORKERS), dice)
        try:
            async with simcord.run(Tenfoot(services, shard_count=1), settle_timeout=60) as env:
                env.backend.bot_user.name = "Tenfoot"
                guild = env.create_guild("The Keep")
                channel = guild.create_text_channel(
                    "dungeon",
                    topic="Press a button, or type / and pick the command and each option from the list.",
                )
                yield DemoTable(
                    env,
                    channel,
                    *(guild.add_member(env.create_user(name)) for name in ("Referee", "Mira", "Brand")),
                )
        finally:
            await services.store.close()
            services.workers.stop()


async def set_out(at: DemoTable) -> None:
    """Let a thief and a fighter roam the sample dungeon. The fighter's sheet has no Charisma yet."""
    channel, referee = at.channel, at.referee
    await referee.slash(channel, "game start")
    await at.thief.slash(channel, "character set", name="Mira", level=3, charisma=14, **{"class": "thief"})
    await at.fighter.slash(
        channel, "character set", name="Brand", level=2, dexterity=12, **{"class": "fighter"}
    )
    await referee.click((await referee.slash(channel, "key sample")).response, label="Start one by post")
    await at.thief.click(channel.last_message, label="Light")


async def opening_scene(at: DemoTable) -> None:
    await set_out(at)
    await at.referee.slash(at.channel, "room", room="4")
    await at.thief.slash(at.channel, "disarm")
    await at.thief.slash(at.channel, "influence", aim="befriend", offer="news", says="The kobolds have it.")


async def demo(browser: bool) -> None:
    console = Console()
    async with table() as at:
        await opening_scene(at)
        for message in at.channel.history(viewer=at.fighter):
            for embed in message.embeds:
                console.print(_panel(embed))
        if browser:
            async with at.preview() as preview:
                console.print(f"Carry on at {preview.url}", soft_wrap=True)
                console.print(
                    "Type / and pick a command, then pick each option from the list: typed-out ones are "
                    "not read."
                )
                console.print(
                    "You are Brand. “Viewing as” switches to Mira or the referee. Ctrl-C stops the demo."
                )
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, preview.url)
                await preview.wait_closed()


def _panel(embed: discord.Embed) -> Panel:
    parts = [
        f"**{embed.title}**",
        embed.description,
        *(f"**{field.name}**: {field.value}" for field in embed.fields),
    ]
    body = Markdown("\n".join(filter(None, parts)).replace("\n", "  \n"))
    footer = Text(embed.footer.text or "", style="dim")
    return Panel(
        Group(body, footer),
        title=Text(embed.author.name or ""),
        title_align="left",
        border_style=str(embed.colour),
        width=80,
    )
