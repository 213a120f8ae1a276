"""The events for granting a try and revealing a secret roll, and what the channel sees of a secret roll."""

from dataclasses import dataclass

from bot.engine.events import Event, NamedText, PublicSummary


@dataclass(frozen=True)
class SecretRoll(PublicSummary):
    """The summary of any secret outside a scene. It tells who rolled, and nothing else."""

    hides_kind = True

    blind: bool = False  # not even its roller may read it


@dataclass(frozen=True)
class TryGranted(Event):
    tag, kind = "core:granted", "ruling"

    user_text: NamedText
    number: int | None  # the entry that used the try, or None for everybody's
    action: str = ""  # what may be tried again, as the players call it
    to_party: bool = False  # the party shares one try

    def export_fields(self) -> dict[str, object]:
        return {"name": self.user_text.name or None, "what": "grant", "entry": self.number}


@dataclass(frozen=True)
class RollRevealed(Event):
    tag, kind = "core:revealed", "reveal"

    number: int

    @property
    def unseals_entry(self) -> int:
        return self.number

    def export_fields(self) -> dict[str, object]:
        return {"what": "reveal", "entry": self.number}
