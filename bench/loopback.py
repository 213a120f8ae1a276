"""A Discord stand-in on 127.0.0.1 that drives real bots over real sockets.

It speaks just enough gateway and REST for what an in-process simulator cannot do:
load, kill -9, repeated events, a dropped connection, several processes, and the troubles in troubles.py.
"""

import asyncio
import contextlib
import itertools
import os
import tempfile
import time
from collections import deque
from collections.abc import Callable, Sequence
from compression.zstd import ZstdCompressor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self

import orjson
from aiohttp import WSMsgType, web

from bench.troubles import Fault, Troubles, respond

Json = dict[str, Any]

APP, GUILD, CHANNEL = 900 << 22, 1000 << 22, 2000 << 22
EPHEMERAL = 64
DEFERRALS = (5, 6)
WHEN = "2026-01-01T00:00:00+00:00"
_EPOCH = 1_420_070_400_000

# Runs first in the bot's interpreter, so the bot can reach nothing but this address.
_REDIRECT = """
import os, sys
if "--multiprocessing-fork" not in sys.orig_argv and "resource_tracker" not in " ".join(sys.orig_argv):
    try:
        import discord.gateway, discord.http, yarl
        discord.http.Route.BASE = "http://127.0.0.1:{port}/api"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
    except Exception:
        os._exit(70)
"""


@dataclass
class Reply:
    """What the bot answered to one interaction."""

    event: Json
    sent_at: float
    done: asyncio.Event = field(default_factory=asyncio.Event)
    acknowledged: float = 0.0  # seconds until its first response
    seconds: float = 0.0
    calls: int = 0
    deferred: bool = False
    ephemeral: bool = False
    message: Json = field(default_factory=dict)
    followups: list[Json] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return text_of(self.message)


def text_of(message: Json) -> str:
    return orjson.dumps([message.get("content"), message.get("embeds")]).decode()


def user(id_: int) -> Json:
    return {"id": str(id_), "username": f"user{id_}", "discriminator": "0", "avatar": None}


def guild(id_: int, *channels: int) -> Json:
    listed = [{"id": str(each), "type": 0, "name": "table", "position": 0} for each in channels]
    return {"id": str(id_), "name": "Keep", "channels": listed, "member_count": 1}


async def _read(request: web.Request) -> tuple[Json, dict[str, bytes]]:
    if request.content_type != "multipart/form-data":
        return orjson.loads(await request.read() or b"{}"), {}
    form = await request.post()
    files = {v.filename: v.file.read() for v in form.values() if isinstance(v, web.FileField)}
    return orjson.loads(str(form["payload_json"])), files


async def _with_fault(
    faults: list[Fault], request: web.Request, act: Callable[[], web.Response]
) -> web.Response:
    if not faults:
        return act()
    shown, delay, status, drops = faults.pop(0)
    answer = act() if shown else None
    await asyncio.sleep(delay)
    if drops and request.transport:
        request.transport.abort()
    if status or answer is None:
        return respond({"message": "Unknown interaction", "code": 10062}, status or 404)
    return answer


class _Socket:
    """One gateway connection. As with Discord's, all of its messages are parts of one compressed stream."""

    def __init__(self, compressed: bool) -> None:
        self.socket = web.WebSocketResponse(compress=False)
        self._stream = ZstdCompressor(1) if compressed else None

    async def send(self, frame: bytes) -> None:
        if self._stream is None:
            await self.socket.send_str(frame.decode())
        else:
            await self.socket.send_bytes(self._stream.compress(frame, ZstdCompressor.FLUSH_BLOCK))


_APPLICATION: Json = {
    "id": str(APP), "name": "bot", "description": "", "icon": None, "owner": user(1),
    "bot_public": True, "bot_require_code_grant": False, "verify_key": "",
    "integration_types_config": {
        "0": {"oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": "8"}},
        "1": {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}},
    },
}  # fmt: skip


class Loopback:
    """The server, the bot processes that it started, and what they sent."""

    def __init__(self, shards: int = 1) -> None:
        self.shards = shards
        self.commands: list[Json] = []
        self.syncs = self.resumes = self.identifies = 0
        self.public: deque[Json] = deque(maxlen=50_000)  # the messages that a whole channel could read
        self.last_sent: dict[int, Json] = {}  # the latest that the bot sent by itself, by channel
        self.changes: deque[tuple[str, Json | None]] = deque(maxlen=1_000)  # by message; None is a deletion
        self.uploads: dict[str, bytes] = {}
        self.troubles = Troubles()
        self.guilds: list[Json] = []  # those that the bot is on when it connects
        self.application = _APPLICATION.copy()
        self.processes: list[asyncio.subprocess.Process] = []
        self._replies: dict[str, Reply] = {}
        self._sockets: dict[int, _Socket] = {}
        self._missed: list[bytes] = []
        self._nonces: dict[str, Json] = {}
        self._ready = asyncio.Event()
        self._serial = itertools.count(1)
        self._folder = tempfile.TemporaryDirectory()
        self.folder = Path(self._folder.name)
        self.log = self.folder / "bot.log"

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_get("/gateway{slash:/?}", self._gateway)
        app.router.add_route("*", "/api/webhooks/{app}/{token}{rest:.*}", self._webhook)
        app.router.add_post("/api/channels/{id}/messages", self._channel)
        app.router.add_patch("/api/channels/{id}/messages/{message}", self._change)
        app.router.add_delete("/api/channels/{id}/messages/{message}", self._change)
        app.router.add_route("*", "/api/applications/{app}/commands", self._commands)
        app.router.add_get("/uploads/{id}", self._upload)
        app.router.add_get("/api/{path:.*}", self._look_up)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port: int = self._runner.addresses[0][1]
        (self.folder / "sitecustomize.py").write_text(_REDIRECT.format(port=self.port))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        await self._runner.cleanup()
        self._folder.cleanup()

    async def unplug(self) -> None:
        """Stop listening, so that a bot finds no network."""
        for site in self._runner.sites:
            await site.stop()

    def environment(self, **settings: str) -> dict[str, str]:
        """Make an environment that reaches only this server, and none of the user's settings or data."""
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("TENFOOT_", "DISCORD_"))}
        folder = str(self.folder)
        homes = {"HOME": folder, "XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        fonts = os.environ.get("MPLCONFIGDIR") or str(Path(tempfile.gettempdir(), "tenfoot-fonts"))
        return kept | homes | {"PYTHONPATH": folder, "MPLCONFIGDIR": fonts} | settings

    async def start(self, argv: Sequence[str], **settings: str) -> asyncio.subprocess.Process:
        with self.log.open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                *argv,
                env=self.environment(**settings),
                cwd=self.folder,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    async def launch(self, argv: Sequence[str], **settings: str) -> float:
        """Start a bot process, and return the seconds until it had identified."""
        self._ready.clear()
        began = time.perf_counter()
        await self.start(argv, **settings)
        try:
            await asyncio.wait_for(self._ready.wait(), 40)
        except TimeoutError:
            raise RuntimeError(f"the bot did not connect: {self.log.read_text()[-2000:]}") from None
        return time.perf_counter() - began

    def connected(self, shard: int) -> bool:
        return shard in self._sockets

    async def kill(self) -> None:
        """SIGKILL every bot process."""
        while self.processes:
            process = self.processes.pop()
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        self._missed.clear()

    async def drop(self) -> None:
        """Close the gateway. Events sent meanwhile are replayed when the bot resumes."""
        await self._sockets.pop(0).socket.close(code=4000)

    async def end_session(self) -> None:
        """Make the bot identify again, and tell it of nothing that it missed."""
        await self._sockets.pop(0).send(b'{"op": 9, "d": false}')

    def snowflake(self) -> str:
        return str((int(time.time() * 1000) - _EPOCH) << 22 | next(self._serial) % (1 << 22))

    async def send(self, event: Json, copies: int = 1) -> Reply:
        """Dispatch an interaction, and do not wait for its answer."""
        reply = self._replies[event["token"]] = Reply(event, time.perf_counter())
        if len(self._replies) > 20_000:
            self._replies = dict(list(self._replies.items())[-10_000:])
        for _ in range(copies):
            await self._dispatch(
                (int(event.get("guild_id", 0)) >> 22) % self.shards, "INTERACTION_CREATE", event
            )
        return reply

    async def announce(self, name: str, data: Json) -> None:
        """Dispatch an event that is not an interaction."""
        await self._dispatch(0, name, data)

    async def _dispatch(self, shard: int, name: str, data: Json) -> None:
        frame = orjson.dumps({"op": 0, "t": name, "s": next(self._serial), "d": data})
        if shard in self._sockets:
            with contextlib.suppress(ConnectionError):
                await self._sockets[shard].send(frame)
        else:
            self._missed.append(frame)

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = _Socket(request.query.get("compress") == "zstd-stream")
        await socket.socket.prepare(request)
        await socket.send(orjson.dumps({"op": 10, "d": {"heartbeat_interval": 41_250}}))
        async for frame in socket.socket:
            packet: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await socket.send(b'{"op": 11}')
            elif packet["op"] == 2:
                shard = packet["d"].get("shard", [0, 1])
                self._sockets[shard[0]] = socket
                self.identifies += 1
                guilds = [{"id": guild["id"], "unavailable": True} for guild in self.guilds]
                ready = {"user": user(APP), "guilds": guilds, "session_id": str(shard[0]), "shard": shard}
                ready["resume_gateway_url"] = f"ws://127.0.0.1:{self.port}/gateway"
                await self._dispatch(shard[0], "READY", ready | {"application": {"id": str(APP), "flags": 0}})
                for guild in self.guilds:
                    await self._dispatch(shard[0], "GUILD_CREATE", guild | {"unavailable": False})
                self._ready.set()
            elif packet["op"] == 6:
                self.resumes += 1
                self._sockets[int(packet["d"]["session_id"])] = socket
                while self._missed:
                    await socket.send(self._missed.pop(0))
                await self._dispatch(int(packet["d"]["session_id"]), "RESUMED", {})
        return socket.socket

    def _message(self, data: Json, channel: str, *, ephemeral: bool) -> Json:
        message = {
            "id": self.snowflake(), "channel_id": channel, "author": user(APP), "type": 0,
            "content": "", "embeds": [], "timestamp": WHEN, "mentions": [], "mention_roles": [],
        } | {k: v for k, v in data.items() if v is not None}  # fmt: skip
        message |= {"attachments": [], "flags": EPHEMERAL if ephemeral else 0}
        if not ephemeral:
            self.public.append(message)
        return message

    def _answer(self, reply: Reply, data: Json, files: dict[str, bytes], *, hidden: bool = False) -> Json:
        hidden |= self._is_private(data)
        if reply.done.is_set():
            reply.followups.append(self._message(data, reply.event["channel_id"], ephemeral=hidden))
            return reply.followups[-1]
        reply.ephemeral |= hidden
        reply.message = self._message(data, reply.event["channel_id"], ephemeral=reply.ephemeral)
        reply.files, reply.seconds = files, time.perf_counter() - reply.sent_at
        reply.done.set()
        return reply.message

    def _is_private(self, data: Json) -> bool:
        return bool((data.get("flags") or 0) & EPHEMERAL) or self.troubles.forces_private

    async def _callback(self, request: web.Request) -> web.Response:
        reply = self._replies[request.match_info["token"]]
        reply.calls += 1
        if self.troubles.lags:
            await asyncio.sleep(self.troubles.lags.pop(0))
        if self.troubles.gates:
            await self.troubles.gates.pop(0).wait()
        return await _with_fault(
            self.troubles.faults,
            request,
            partial(self._acknowledge, reply, *await _read(request), "with_response" in request.query),
        )

    def _acknowledge(
        self, reply: Reply, body: Json, files: dict[str, bytes], with_response: bool
    ) -> web.Response:
        if reply.acknowledged:
            return respond({"message": "Already acknowledged", "code": 40060}, 400)
        data = body.get("data") or {}
        if (
            body["type"] == 4
            and not self._is_private(data)
            and (refusal := self.troubles.automod(data)) is not None
        ):
            return refusal
        reply.acknowledged = time.perf_counter() - reply.sent_at
        answer: Json = {"interaction": {"id": reply.event["id"], "type": 2}}
        if body["type"] in DEFERRALS:
            reply.deferred, reply.ephemeral = True, self._is_private(data)
        elif body["type"] in (4, 7):
            message = self._answer(reply, data, files, hidden=body["type"] == 7)
            answer["resource"] = {"type": body["type"], "message": message}
            answer["interaction"]["response_message_id"] = message["id"]
        else:
            self._answer(reply, data, files, hidden=True)
        answer["interaction"]["response_message_ephemeral"] = reply.ephemeral
        return respond(answer) if with_response else web.Response(status=204)

    async def _webhook(self, request: web.Request) -> web.Response:
        reply = self._replies[request.match_info["token"]]
        reply.calls += 1
        if not reply.acknowledged:
            return respond({"message": "Unknown Webhook", "code": 10015}, 404)
        if request.method in ("GET", "DELETE"):
            return respond(reply.message or self._message({}, reply.event["channel_id"], ephemeral=True))
        send = partial(self._edit_or_follow, reply, *await _read(request), request.method == "PATCH")
        return await _with_fault(self.troubles.later_faults, request, send)

    def _edit_or_follow(self, reply: Reply, data: Json, files: dict[str, bytes], edits: bool) -> web.Response:
        edits_a_card = edits and "message" in reply.event
        is_private = edits_a_card or self._is_private(data) or (edits and reply.ephemeral)
        if not is_private and (refusal := self.troubles.automod(data)) is not None:
            return refusal
        return respond(self._answer(reply, data, files, hidden=edits_a_card))

    async def _channel(self, request: web.Request) -> web.Response:
        post = partial(self._post, request.match_info["id"], (await _read(request))[0])
        return await _with_fault(self.troubles.channel_faults, request, post)

    def _post(self, channel: str, data: Json) -> web.Response:
        if isinstance(headers := self.troubles.count_a_message(channel), web.Response):
            return headers
        if (refusal := self.troubles.automod(data)) is not None:
            return refusal
        if data["nonce"] not in self._nonces:
            self._nonces[data["nonce"]] = self.last_sent[int(channel)] = self._message(
                data, channel, ephemeral=False
            )
        return respond(self._nonces[data["nonce"]], headers=headers)

    async def _change(self, request: web.Request) -> web.Response:
        data = (await _read(request))[0] if request.method == "PATCH" else None
        self.changes.append((request.match_info["message"], data))
        if data is None:
            return web.Response(status=204)
        return respond(self._message(data, request.match_info["id"], ephemeral=True))

    async def _commands(self, request: web.Request) -> web.Response:
        if request.method == "PUT":
            if (limited := self.troubles.sync_limit()) is not None:
                return limited
            self.syncs += 1
            self.commands = [
                {"description": "", **command, "id": self.snowflake(), "application_id": str(APP)}
                for command in await request.json()
            ]
        return respond(self.commands)

    async def _upload(self, request: web.Request) -> web.Response:
        return web.Response(body=self.uploads[request.match_info["id"]])

    async def _look_up(self, request: web.Request) -> web.Response:
        if self.troubles.rejects_token:
            return respond({"message": "401: Unauthorized", "code": 0}, 401)
        limit = self.troubles.identifies | {"max_concurrency": 1}
        gateway = {
            "url": f"ws://127.0.0.1:{self.port}/gateway",
            "shards": self.shards,
            "session_start_limit": limit,
        }
        known = {"users/@me": user(APP), "oauth2/applications/@me": self.application, "gateway/bot": gateway}
        if request.match_info["path"] not in known:
            raise web.HTTPNotFound
        return respond(known[request.match_info["path"]])
