"""Which recent results this process has posted or is posting, so that none is shown twice.

The database learns of a post only with its next commit, which is too late for this.
"""

from collections import OrderedDict
from math import inf
from time import monotonic

_MAX_TRACKED = 10_000
_LOST_AFTER = 2.0  # seconds without an answer from Discord


class DeliveryTracker:
    def __init__(self) -> None:
        self._due_at: OrderedDict[int, float] = (
            OrderedDict()
        )  # when each interaction's result may be sent again

    def is_due(self, interaction: int) -> bool:
        """Whether its result is neither posted nor on its way."""
        return self._due_at.get(interaction, 0) <= monotonic()

    def claim(self, interaction: int) -> bool:
        """Take on the posting of its result. False if that is taken or done."""
        if not self.is_due(interaction):
            return False
        self._set(interaction, inf)
        return True

    def sending(self, interaction: int) -> None:
        self._set(interaction, monotonic() + _LOST_AFTER)

    def finish(self, interaction: int, *, delivered: bool) -> None:
        self._set(interaction, inf if delivered else 0)

    def _set(self, interaction: int, due_at: float) -> None:
        self._due_at[interaction] = due_at
        if len(self._due_at) > _MAX_TRACKED:
            self._due_at.popitem(last=False)
