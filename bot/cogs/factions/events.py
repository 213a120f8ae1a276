"""A change to a faction. It is always sealed."""

from dataclasses import dataclass

from bot.engine.events import Event, PublicSummary, UserText


@dataclass(frozen=True, kw_only=True)
class FactionText(UserText):
    name: str = ""
    changes: tuple[str, ...] = ()  # never the notes themselves


class Preparation(PublicSummary):
    """The referee noted something."""

    hides_kind = True


@dataclass(frozen=True)
class FactionChanged(Event):
    tag, kind = "factions:changed", "faction"
    sealed_as = Preparation

    user_text: FactionText
    standing: int | None  # afterwards; None if it was deleted

    @property
    def total(self) -> int | None:
        return self.standing

    def export_fields(self) -> dict[str, object]:
        return {"name": self.user_text.name or None, "changes": self.user_text.changes or None}
