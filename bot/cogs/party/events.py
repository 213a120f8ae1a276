"""A change to the party, an offer of work, and the clearing of ill will."""

from dataclasses import dataclass
from typing import Literal

from bot.engine.events import Event, NamedText, UserText
from rules.reactions import TableRoll
from rules.tables import Band


@dataclass(frozen=True)
class PartyChanged(Event):
    """A change to the party. It lists no members, since each name is for its own player to erase."""

    tag, kind = "party:changed", "party"

    user_text: NamedText
    what: Literal["order", "close", "open", "leave"]

    def export_fields(self) -> dict[str, object]:
        return {"what": self.what, "name": self.user_text.name or None}


@dataclass(frozen=True, kw_only=True)
class HireText(UserText):
    """The text of an offer, in which `who` is the employer.

    The name, class and ancestry go on the retainer's sheet, so they are erased with the employer's player.
    """

    subject_fields = ("who", "name", "class_", "ancestry")

    name: str = ""
    class_: str = ""
    ancestry: str = ""
    offer: str = ""

    def typed_options(self) -> dict[str, str]:
        return {"name": self.name, "class": self.class_, "ancestry": self.ancestry, "offer": self.offer}


@dataclass(frozen=True)
class OfferMade(Event):
    tag, kind = "hiring:offer", "hire"

    user_text: HireText
    level: int | None
    modifier: int | None
    roll: TableRoll | None  # None if the referee said that they had agreed
    answer: Band | None
    loyalty: int | None  # the new retainer's loyalty, or None if they did not accept
    is_improved: bool = False  # whether this is the improved offer, which can't be improved again

    @property
    def total(self) -> int | None:
        return self.roll.total if self.roll else None

    @property
    def outcome(self) -> str:
        return self.answer.id if self.answer else "accepts"

    def export_fields(self) -> dict[str, object]:
        return {"name": self.user_text.name or None, "loyalty": self.loyalty}


@dataclass(frozen=True)
class IllWillCleared(Event):
    tag, kind = "hiring:cleared", "ruling"

    user_text: NamedText
    number: int  # the entry of the offer that earned the ill will

    def export_fields(self) -> dict[str, object]:
        return {"what": "ill_will", "name": self.user_text.name or None, "entry": self.number}
