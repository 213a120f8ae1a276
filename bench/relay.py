"""A relay on loopback in front of PostgreSQL. It can add distance, go silent, or lose a commit's answer."""

import asyncio
from typing import Self, cast

from sqlalchemy import make_url


class Relay:
    def __init__(self, url: str, delay: float = 0) -> None:
        """Relay to the database at `url`, adding `delay` seconds each way."""
        self.delay = delay
        self.silent = False  # it takes what is sent, and passes nothing on
        self.lose_answer_to: bytes | None = None  # once a client sends this, its next answers are cut off
        self.then_silent = False
        self._target = make_url(url)
        self._ends: set[_End] = set()

    async def __aenter__(self) -> Self:
        self._server = await asyncio.get_running_loop().create_server(lambda: _End(self), "127.0.0.1", 0)
        here = self._target.set(host="127.0.0.1", port=self._server.sockets[0].getsockname()[1])
        self.url = here.update_query_dict({"sslmode": "disable"}).render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._server.close()
        for end in list(self._ends):
            end.transport.abort()

    async def join(self, client: _End) -> None:
        host, port = self._target.host or "127.0.0.1", self._target.port or 5432
        _, client.other = await asyncio.get_running_loop().create_connection(
            lambda: _End(self, client), host, port
        )
        client.transport.resume_reading()

    def keep(self, end: _End, *, is_open: bool) -> None:
        (self._ends.add if is_open else self._ends.discard)(end)


class _End(asyncio.Protocol):
    def __init__(self, relay: Relay, other: _End | None = None) -> None:
        self.other = other
        self.is_cut = False  # what arrives here next is lost, and so is the connection
        self._relay = relay
        self._waiting: list[bytes] = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._relay.keep(self, is_open=True)
        if self.other is None:
            self.transport.pause_reading()
            self._joining = asyncio.create_task(self._relay.join(self))

    def data_received(self, data: bytes) -> None:
        relay = self._relay
        if self.is_cut:
            relay.silent = relay.then_silent
            self.transport.close()
        elif not relay.silent:
            if self.other and relay.lose_answer_to and relay.lose_answer_to in data:
                relay.lose_answer_to = None
                asyncio.get_running_loop().call_soon(setattr, self.other, "is_cut", True)
            self._waiting.append(data)
            if not relay.delay:
                self._pass_on()
            elif len(self._waiting) == 1:
                asyncio.get_running_loop().call_later(relay.delay, self._pass_on)

    def connection_lost(self, error: Exception | None) -> None:
        self._relay.keep(self, is_open=False)
        if self.other:
            self.other.transport.close()

    def _pass_on(self) -> None:
        if self.other is None:  # the server has not answered the relay yet
            asyncio.get_running_loop().call_later(0.001, self._pass_on)
        elif not self.other.transport.is_closing():
            self.other.transport.write(b"".join(self._waiting))
            self._waiting.clear()
