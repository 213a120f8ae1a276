"""Events: what a log entry says happened.

They are stored as JSON, so a new field needs a default and any other change needs a migration.
"""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class UserText:
    """What people typed or are called. It is stored apart and may be erased, so each field has a default."""

    # The fields that are erased with the entry's subject, if it has one. The rest are erased with its maker.
    subject_fields: ClassVar[tuple[str, ...]] = ("who",)

    who: str = ""

    @property
    def byline(self) -> str:
        """Who acted, for the top of the card."""
        return self.who

    @property
    def subject_name(self) -> str:
        """What the entry calls the person whom it concerns."""
        return self.who

    def card_fields(self) -> list[tuple[str, str]]:
        """Return the fields to add to the end of any card that shows this text."""
        return []

    def typed_options(self) -> dict[str, str]:
        """Return the text options that an export lists among the entry's `inputs`."""
        return {}


@dataclass(frozen=True, kw_only=True)
class NamedText(UserText):
    """The text of an event that names somebody besides the person who acted."""

    subject_fields: ClassVar[tuple[str, ...]] = ("name",)

    name: str = ""

    @property
    def subject_name(self) -> str:
        return self.name or self.who


@dataclass(frozen=True)
class PublicSummary:
    """All that the channel may know of a sealed event. Its `user_text` is the event's, or a part of that."""

    hides_kind: ClassVar[bool] = False  # whether several kinds of entry share it, to hide which this is

    user_text: UserText


@dataclass(frozen=True)
class SceneOpened(PublicSummary):
    """The summary of a scene that was made in secret. The channel gets the scene's own card."""


# The kind of entry that edits a scene. Erasure looks for `edited_fields` in this kind alone.
EDIT = "edit"


@dataclass(frozen=True)
class Event:
    """What happened, with any words from a key or a table. What a person typed goes in `user_text`."""

    # Its stored name, which no other event has. A new one begins with its feature's, as in `traps:hit`.
    tag: ClassVar[str]
    kind: ClassVar[str]  # its `kind` in the log
    sealed_as: ClassVar[type[PublicSummary] | None] = None  # the type of its summary, if it can be sealed
    on_panel: ClassVar[bool] = True  # whether its scene's panel lists it among the latest entries
    is_routine: ClassVar[bool] = False  # whether `/catchup` leaves it out
    try_name: ClassVar[str] = ""  # what players call the try that it uses, if not the action's name

    user_text: UserText

    @property
    def total(self) -> int | None:
        return None

    @property
    def outcome(self) -> str | None:
        return None

    @property
    def alerts_referee(self) -> bool:
        """Whether its public card pings the referees. If it is sealed, it goes as news by DM instead."""
        return False

    @property
    def alerts_subject(self) -> bool:
        """Whether its public card pings the person whom it concerns."""
        return False

    @property
    def is_news(self) -> bool:
        """Whether it goes by DM to the referees who have asked for that. A blind roll always does."""
        return False

    @property
    def is_prepared(self) -> bool:
        """Whether a referee prepared it. Then whoever set it off has no claim to its secrets."""
        return False

    @property
    def edited_fields(self) -> tuple[str, ...]:
        """The fields of its scene's text that it rewrote. They are erased with whoever made the edit."""
        return ()

    @property
    def unseals_entry(self) -> int | None:
        """The number of the secret roll that it reveals, if it reveals one."""
        return None

    @property
    def unseals(self) -> tuple[str, ...]:
        """The kinds of sealed entry that it opens in its scene."""
        return ()

    def referee_fields(self) -> dict[str, object]:
        """Return the numbers that other players' exports leave out, even if the entry is not sealed."""
        return {}

    def export_fields(self) -> dict[str, object]:
        """Return what an export adds to the fields that every entry has. Any that is None is left out."""
        return {}
