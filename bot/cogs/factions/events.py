"""The event for a change to a faction, which is always sealed."""

from dataclasses import dataclass

from bot.engine.events import Event, PublicSummary, UserText


@dataclass(frozen=True, kw_only=True)
class FactionText(UserText):
    name: str = ""
    changes: tuple[str, ...] = ()  # each change in words, which never quote the notes


class Preparation(PublicSummary):
    """Tells the channel that the referee noted something, but not that it was about a faction."""

    hides_kind = True


@dataclass(frozen=True)
class FactionChanged(Event):
    tag, kind = "factions:changed", "faction"
    sealed_as = Preparation

    user_text: FactionText
    standing: int | None  # the standing after the change, or None if the faction was deleted

    @property
    def total(self) -> int | None:
        return self.standing

    def export_fields(self) -> dict[str, object]:
        return {"name": self.user_text.name or None, "changes": self.user_text.changes or None}
