"""Reading an entry again, revealing a secret roll, and posting a card that the bot could not send."""

from bot.play.facts import Ruled
from bot.play.notices import Notice, Recall, Secret
from bot.play.visit import Visit
from bot.store import entries
from rules.errors import Refusal


def read(visit: Visit, game: int, number: int) -> Notice | Secret:
    return Recall(visit.tx).for_reader(visit.entry(game, number), visit.reader)


def read_secret(visit: Visit, game: int, number: int) -> Notice | Secret:
    return Recall(visit.tx).for_reader(_readable(visit, game, number), visit.reader)


def reveal(visit: Visit, game: int, number: int) -> Notice:
    entry = _readable(visit, game, number)
    if entry.scene:
        raise Refusal("A scene's secrets are revealed from its Referee panel.")
    if not entry.sealed:
        raise Refusal(f"#{number} has been revealed already.")
    notice = visit.record("reveal", Ruled("reveal", number), {"who": visit.caller.name}).notice
    notice.unsealed = (Recall(visit.tx).public(entries.unseal(visit.tx, entry)),)
    return notice


def to_post(visit: Visit, game: int, number: int) -> tuple[int, Notice]:
    """The interaction that made an entry, and its public side."""
    entry = visit.entry(game, number)
    if entry.user != visit.caller.user:
        raise Refusal("Only the person who made that can post it.")
    return entry.interaction, Recall(visit.tx).public(entry)


def _readable(visit: Visit, game: int, number: int) -> entries.Entry:
    entry = visit.entry(game, number)
    if not visit.reader.reads(entry):
        raise Refusal(f"#{number} is a secret. Only its roller and the referees may read or reveal it.")
    return entry
