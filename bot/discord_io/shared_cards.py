"""Keeping the edits of a card in order when many people press it at once.

Discord may apply edits that are sent together in any order. So only copies of one version are ever on their
way together, and each press that has to wait sends the newest.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache

from bot.discord_io.reply import SharedCard
from bot.engine.cards.card import Card

_MAX_REMEMBERED = 500


class _Edits:
    def __init__(self, newest: SharedCard) -> None:
        self.newest = newest
        self.version_on_its_way = 0
        self.copies_on_their_way = 0
        self.all_arrived = asyncio.Event()


class SharedCards:
    def __init__(self) -> None:
        self._by_message: LRUCache[int, _Edits] = LRUCache(_MAX_REMEMBERED)

    @asynccontextmanager
    async def turn_to_edit(self, message: int, shared: SharedCard) -> AsyncIterator[Card]:
        """Wait for a turn to edit a message, and yield the card to send: this one or a later one."""
        edits = self._by_message.setdefault(message, _Edits(shared))
        if shared.version > edits.newest.version:
            edits.newest = shared
        while edits.copies_on_their_way and edits.version_on_its_way != edits.newest.version:
            await edits.all_arrived.wait()
        edits.all_arrived.clear()
        edits.version_on_its_way = edits.newest.version
        edits.copies_on_their_way += 1
        try:
            yield edits.newest.card
        finally:
            edits.copies_on_their_way -= 1
            if not edits.copies_on_their_way:
                edits.all_arrived.set()
