"""The real bot, connected to the loopback stand-in over sockets, but run in the test's own event loop."""

import asyncio
import logging
from contextlib import chdir, closing, contextmanager, suppress
from contextvars import ContextVar, copy_context
from dataclasses import asdict
from types import SimpleNamespace
from unittest.mock import patch

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from typer.testing import CliRunner

from bot.cli.connect import run_until
from bot.cli.main import app
from bot.discord_io.client import ANSWERING, Tenfoot
from bot.discord_io.services import Services
from bot.features import registry
from bot.store.store import NO_SERVER, Store
from tests.databases import PATIENT, migrated
from tests.process import Ended, until
from tests.stalling import StallingWorkers

TOKEN = "loopback.token"
_ANSWERING = (ANSWERING, "CommandTree-invoker")  # discord.py gives that name to a command that it routes
_client = ContextVar("client")  # each of a bot's tasks inherits it


class Host:
    """Starts, stops and kills bots, as the person who hosts Tenfoot would."""

    def __init__(self, discord):
        self.discord = discord
        self.path = discord.folder / "tenfoot.db"
        # Every deadline is long, and a test shortens only the one that it is about.
        self.deadlines = SimpleNamespace(**asdict(PATIENT))
        self.services = None  # of the latest bot
        self._running = {}

    async def start(self, database="tenfoot.db", **options):
        """Start a bot, and return it once it is ready. A database that is not a URL is a file's name."""
        client, running = await self.begin(database, **options)
        await until(lambda: client.is_ready() or running.done())
        if running.done():
            del self._running[client]
            running.result()
        return client

    async def begin(self, database="tenfoot.db", shard_count=None, shard_ids=None, **services):
        """Start a bot without waiting for it to connect."""
        url = database if "://" in database else f"sqlite:///{self.discord.folder / database}"
        store = Store(await asyncio.to_thread(migrated, url, self.deadlines))
        workers = StallingWorkers(self.discord.folder, self.deadlines)
        self.services = Services(registry(), store, workers, **services)
        client, stop, context = (
            Tenfoot(self.services, shard_count, shard_ids),
            asyncio.Event(),
            copy_context(),
        )
        # discord.py would wait 2 seconds for more servers, and 5 before it identifies again.
        client._connection.guild_ready_timeout = 0.01
        client._connection.hooks.clear()
        context.run(_client.set, client)
        running = asyncio.create_task(run_until(stop, client, TOKEN), context=context)
        self._running[client] = running, stop
        return client, running

    async def stop(self):
        """Stop every bot as SIGTERM does."""
        while self._running:
            client, (running, stop) = self._running.popitem()
            stop.set()
            await asyncio.wait_for(running, 60)
            client.services.store.database.put_to_rest()

    async def kill(self):
        """End every bot in the middle of its work, and leave the SQLite files as they are at this moment."""
        files = {path: path.read_bytes() for path in self.discord.folder.glob("*.db*") if path.is_file()}
        await self.close()
        for path, contents in files.items():
            path.write_bytes(contents)

    async def close(self):
        self.deadlines.drain = 0
        while self._running:
            client, (running, _) = self._running.popitem()
            client.services.workers.stop()
            tasks = [each for each in asyncio.all_tasks() if each.get_context().get(_client) is client]
            for task in tasks:
                task.cancel()
            with suppress(asyncio.CancelledError):
                await running
            await asyncio.gather(*tasks, return_exceptions=True)
        self.deadlines.drain = PATIENT.drain

    @contextmanager
    def hurried(self, **seconds):
        """Shorten these deadlines for the waits that begin inside the block."""
        earlier = vars(self.deadlines).copy()
        vars(self.deadlines).update(seconds)
        yield
        vars(self.deadlines).update(earlier)

    async def finished(self):
        """Wait until the bot has done all that follows from the interactions that it has begun to answer."""
        await until(lambda: not any(task.get_name() in _ANSWERING for task in asyncio.all_tasks()))
        for _ in range(2):  # what was posted is noted in a write, which may wait for an earlier one
            await self.services.store.write(NO_SERVER, lambda tx: None)

    def tenfoot(self, *arguments, **settings):
        """Run, in this process, a command that ends without connecting."""
        own = {"TENFOOT_DATABASE_URL": f"sqlite:///{self.path}", "DISCORD_TOKEN": TOKEN}
        environment = self.discord.environment(**own | settings)
        with patch.dict("os.environ", environment, clear=True), chdir(self.discord.folder):
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        return Ended(result.exit_code, result.output)


@contextmanager
def pointed_at(discord):
    """Send this process's calls on Discord to the stand-in, and its log to the stand-in's file."""
    handler, root = logging.FileHandler(discord.log, encoding="utf-8"), logging.getLogger()
    address = f"127.0.0.1:{discord.port}"
    with (
        patch.object(Route, "BASE", f"http://{address}/api"),
        patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway")),
        closing(handler),
    ):
        root.addHandler(handler)
        try:
            yield
        finally:
            root.removeHandler(handler)
