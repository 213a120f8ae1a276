"""A change to a character, and the text of any roll that is made for one."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.engine.events import Event, NamedText, UserText

Change = Literal["sheet", "use", "retire"]


@dataclass(frozen=True, kw_only=True)
class ActorText(UserText):
    """The text of a roll that is made for a character."""

    subject_fields: ClassVar[tuple[str, ...]] = ("who", "typed_over")

    typed_over: tuple[str, ...] = ()  # a sentence for each typed value that differs from the sheet's

    def card_fields(self) -> list[tuple[str, str]]:
        return [("✏️ Not from the sheet", "; ".join(self.typed_over).capitalize())] if self.typed_over else []


@dataclass(frozen=True, kw_only=True)
class CharacterText(NamedText):
    subject_fields = ("name", "changes")

    changes: tuple[str, ...] = ()  # what changed on the sheet, in words; erased with its player


@dataclass(frozen=True)
class CharacterChanged(Event):
    tag, kind = "characters:changed", "character"

    user_text: CharacterText
    what: Change

    def export_fields(self) -> dict[str, object]:
        text = self.user_text
        return {"name": text.name or None, "what": self.what, "changes": text.changes or None}
