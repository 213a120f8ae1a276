"""Which recent results this process has posted or is posting, so that none is shown twice.

The database learns of a post only with its next commit, which is too late for this.
"""

from collections import OrderedDict

_MAX_REMEMBERED = 10_000


class DeliveryTracker:
    def __init__(self) -> None:
        self._in_hand: set[int] = set()
        self._done: OrderedDict[int, None] = OrderedDict()

    def is_due(self, interaction: int) -> bool:
        """Whether an interaction's result is neither posted nor on its way."""
        return interaction not in self._in_hand and interaction not in self._done

    def claim(self, interaction: int) -> bool:
        """Take on the posting of a result, until `finish`. Returns False if that is taken or done."""
        if not self.is_due(interaction):
            return False
        self._in_hand.add(interaction)
        return True

    def finish(self, interaction: int, *, done: bool) -> None:
        if done:
            self._done[interaction] = None
            if len(self._done) > _MAX_REMEMBERED:
                self._done.popitem(last=False)
        self._in_hand.discard(interaction)
