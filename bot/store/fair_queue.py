"""A queue that takes servers in turn, so that a long line for one is no wait for another."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence


class FairQueue[T]:
    """A line of items for each server.

    Once some of a server's are taken, no more are until it is released.
    """

    def __init__(self) -> None:
        self._lines: dict[int, deque[T]] = {}  # a line for each server that has items waiting or taken
        self._ready: deque[int] = deque()  # the servers that have items waiting and none taken

    def __bool__(self) -> bool:
        """Say whether anything can be taken now."""
        return bool(self._ready)

    def waiting(self, server: int) -> int:
        return len(self._lines.get(server, ()))

    def add(self, server: int, item: T) -> None:
        if server not in self._lines:
            self._lines[server] = deque()
            self._ready.append(server)
        self._lines[server].append(item)

    def take(self, most: int) -> list[tuple[int, T]]:
        """Take up to `most` items, one from each server in turn. Each server's items keep their order."""
        servers = deque(self._ready.popleft() for _ in range(min(most, len(self._ready))))
        taken: list[tuple[int, T]] = []
        while servers and len(taken) < most:
            line = self._lines[server := servers.popleft()]
            taken.append((server, line.popleft()))
            if line:
                servers.append(server)
        return taken

    def take_first(self, fits: Callable[[T], bool]) -> tuple[int, T] | None:
        """Take the first item that `fits`, and return it with its server."""
        waiting = ((server, item) for server in self._ready for item in self._lines[server])
        if found := next((each for each in waiting if fits(each[1])), None):
            self._ready.remove(found[0])
            self._lines[found[0]].remove(found[1])
        return found

    def release(self, done: Iterable[int], unstarted: Sequence[tuple[int, T]] = ()) -> None:
        """Let servers be served again. Those that are `done` go to the back of the queue.

        Items that were taken but are `unstarted` go back to the front of their lines.
        """
        for server, item in reversed(unstarted):
            self._lines[server].appendleft(item)
        served = dict.fromkeys(done)
        self._ready.extendleft(
            dict.fromkeys(server for server, _ in reversed(unstarted) if server not in served)
        )
        for server in served:
            if self._lines[server]:
                self._ready.append(server)
            else:
                del self._lines[server]

    def clear(self, server: int) -> list[T]:
        """Remove and return what is waiting for a server that has not been released."""
        items = list(self._lines[server])
        self._lines[server].clear()
        return items
