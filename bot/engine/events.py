"""Events: what a log entry says happened.

They are stored as JSON, so a new field needs a default and any other change needs a migration.
"""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, kw_only=True)
class UserText:
    """What people typed or are called. It is stored apart and may be erased, so each field has a default."""

    # The fields that are the entry's subject's, if it has one. The rest are those of the person who made it.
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
        """Fields for the end of any card that shows this text."""
        return []

    def typed_options(self) -> dict[str, str]:
        """The text options that an export lists among the entry's `inputs`."""
        return {}


@dataclass(frozen=True, kw_only=True)
class NamedText(UserText):
    """For an event that names somebody besides the person who acted."""

    subject_fields: ClassVar[tuple[str, ...]] = ("name",)

    name: str = ""

    @property
    def subject_name(self) -> str:
        return self.name or self.who


@dataclass(frozen=True)
class PublicSummary:
    """All that the channel may know of a sealed event. Its `user_text` is the event's, or a part of that."""

    hides_kind: ClassVar[bool] = False  # it looks the same for several kinds of entry

    user_text: UserText


@dataclass(frozen=True)
class SceneOpened(PublicSummary):
    """A scene was made in secret. The channel gets the scene's own card."""


# The kind of an entry that may have `edited_fields`.
EDIT = "edit"


@dataclass(frozen=True)
class Event:
    """What happened, with any words from a key or a table. What a person typed goes in `user_text`."""

    # Its stored name, which no other event has. A new one begins with its feature's, as in `traps:hit`.
    tag: ClassVar[str]
    kind: ClassVar[str]  # its `kind` in the log
    sealed_as: ClassVar[type[PublicSummary] | None] = None  # what the channel gets, if it can be secret
    on_panel: ClassVar[bool] = True  # listed in the history on its scene's panel
    is_routine: ClassVar[bool] = False  # `/catchup` leaves it out
    try_name: ClassVar[str] = ""  # what the players call the try that it uses, if not its kind

    user_text: UserText

    @property
    def total(self) -> int | None:
        return None

    @property
    def outcome(self) -> str | None:
        return None

    @property
    def alerts_referee(self) -> bool:
        """Whether its public card pings the referees. If it is sealed, it is news for them instead."""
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
        """The fields of its scene's text that it rewrote. They are erased with whoever made it."""
        return ()

    @property
    def unseals_entry(self) -> int | None:
        """The number of the one secret roll that it reveals."""
        return None

    @property
    def unseals(self) -> tuple[str, ...]:
        """The kinds of sealed entry that it opens in its scene."""
        return ()

    def referee_fields(self) -> dict[str, object]:
        """Numbers that only a referee's export has, even if the entry is not sealed."""
        return {}

    def export_fields(self) -> dict[str, object]:
        """What an export adds to the fields that every entry has. Those that are None are left out."""
        return {}
