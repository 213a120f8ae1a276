"""What can happen in an encounter, and what the channel is told when that is sealed."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.cogs.characters import ActorText
from bot.engine.events import EDIT, Event, NamedText, PublicSummary, SceneOpened, UserText
from rules.checks import Check
from rules.dice import Roll
from rules.influence import Aim, Influence
from rules.meetings import Meeting
from rules.morale import Morale
from rules.parley import NO_TERMS, Offer, Terms, Verdict
from rules.reactions import Mood, TableRoll
from rules.saves import Target


@dataclass(frozen=True)
class _MoodEvent(Event):
    """An event whose total and outcome in the log are the creature's mood afterwards."""

    mood: Mood

    @property
    def total(self) -> int:
        return self.mood.number

    @property
    def outcome(self) -> str:
        return self.mood.band.id


@dataclass(frozen=True, kw_only=True)
class ReactionText(UserText):
    subject_fields = ("speaker",)

    speaker: str = ""  # the character whose Charisma was used

    @property
    def subject_name(self) -> str:
        return self.speaker


@dataclass(frozen=True)
class ReactionRolled(_MoodEvent):
    tag, kind = "Met", "reaction"
    sealed_as = SceneOpened

    user_text: ReactionText
    table: str
    roll: TableRoll | None  # None when the referee set the mood
    meeting: Meeting | None
    save: Target
    save_bonus: int
    morale: int | None
    count: Roll | None = None
    wisdom: int = 0
    terms: Terms = NO_TERMS
    prepared: bool = False  # the creatures are from a keyed room, or are wandering monsters

    @property
    def is_prepared(self) -> bool:
        return self.prepared

    @property
    def is_news(self) -> bool:
        return self.prepared

    @property
    def alerts_referee(self) -> bool:
        return (self.roll is not None or self.prepared) and self.mood.band.tone == "attack"

    def export_fields(self) -> dict[str, object]:
        return {"table": self.table}

    def referee_fields(self) -> dict[str, object]:
        terms = self.terms
        return {
            "count": max(self.count.total, 1) if self.count else None,
            "save": self.save.number,
            "save_bonus": self.save_bonus or None,
            "morale": self.morale,
            "wisdom": self.wisdom or None,
            "wants": ", ".join(terms.wants) or None,
            "scorns": ", ".join(terms.scorns) or None,
            "best": terms.best,
            "mindless": terms.mindless or None,
        }


@dataclass(frozen=True, kw_only=True)
class InfluenceText(ActorText):
    says: str = ""

    def typed_options(self) -> dict[str, str]:
        return {"says": self.says}


@dataclass(frozen=True)
class InfluenceSummary(PublicSummary):
    user_text: InfluenceText
    text: str
    aim: Aim
    check: Check
    offer: Offer | None = None


@dataclass(frozen=True)
class InfluenceRolled(Event):
    tag, kind = "Parleyed", "influence"
    sealed_as: ClassVar[type[PublicSummary]] = InfluenceSummary
    try_name = "Befriend or Provoke"

    user_text: InfluenceText
    aim: Aim
    influence: Influence
    before: Mood
    after: Mood
    text: str
    offer: Offer | None = None
    verdict: Verdict | None = None
    learned: str = ""  # what the offer taught the players about the creature's terms
    at_best: bool = False  # the mood would have gone further, but for the referee's `best`
    is_a_ruling: bool = False  # it is the referee's ruling on an offer that waited

    @property
    def total(self) -> int:
        return self.after.number

    @property
    def outcome(self) -> str:
        return self.after.band.id

    @property
    def alerts_referee(self) -> bool:
        return self.after.band.tone == "attack" and self.before.band.tone != "attack"

    @property
    def alerts_subject(self) -> bool:
        return self.is_a_ruling

    def export_fields(self) -> dict[str, object]:
        return {
            "result": self.influence.result,
            "before": self.before.number,
            "offer": self.offer,
            "verdict": self.verdict,
        }


@dataclass(frozen=True, kw_only=True)
class RuledOfferText(InfluenceText):
    """The text of a secret ruling on an offer. `who` is the referee, since the public summary shows it."""

    subject_fields = ("speaker",)

    speaker: str = ""

    @property
    def subject_name(self) -> str:
        return self.speaker


class SecretRuling(PublicSummary):
    """Tells the channel that the referee made a ruling, but not what it changed."""


@dataclass(frozen=True)
class OfferRuledInSecret(InfluenceRolled):
    """A ruling on an offer in a secret encounter. To the players it looks like any other secret ruling."""

    tag, kind = "encounters:offer-ruled", "ruling"
    sealed_as = SecretRuling

    user_text: RuledOfferText


@dataclass(frozen=True)
class OfferWaits(Event):
    """An offer that waits for the referee's ruling.

    It uses the player's try. In a secret encounter it looks like any other influence.
    """

    tag, kind = "encounters:offer-waits", InfluenceRolled.kind
    sealed_as = InfluenceSummary
    try_name = InfluenceRolled.try_name

    user_text: InfluenceText
    offer: Offer
    check: Check | None
    bonus: int  # how much a ruling of Wanted or Scorned would change the creature's save

    @property
    def outcome(self) -> str:
        return "waiting"

    @property
    def alerts_referee(self) -> bool:
        return True

    def export_fields(self) -> dict[str, object]:
        return {"offer": self.offer}


class MoraleSummary(PublicSummary):
    """Tells the channel that morale was checked, but not the result."""


@dataclass(frozen=True)
class MoraleChecked(Event):
    tag, kind = "Rallied", "morale"
    sealed_as = MoraleSummary

    morale: Morale
    text: str

    @property
    def total(self) -> int | None:
        return self.morale.total

    @property
    def outcome(self) -> str:
        return self.morale.result


@dataclass(frozen=True)
class ScoreChecked(MoraleChecked):
    """A morale check against a typed score, outside any encounter."""

    tag = "morale:score"


@dataclass(frozen=True)
class LoyaltyChecked(MoraleChecked):
    tag = "morale:loyalty"

    user_text: NamedText

    def export_fields(self) -> dict[str, object]:
        return {"name": self.user_text.name or None, "loyalty": self.morale.score}


@dataclass(frozen=True)
class MoodSet(_MoodEvent):
    tag, kind = "encounters:mood", "ruling"
    sealed_as = SecretRuling

    def export_fields(self) -> dict[str, object]:
        return {"what": "mood"}


@dataclass(frozen=True)
class SaveBonusSet(_MoodEvent):
    tag, kind = "encounters:save-bonus", "ruling"
    sealed_as = SecretRuling

    number: int

    def export_fields(self) -> dict[str, object]:
        return {"what": "save_bonus", "save_bonus": self.number}


@dataclass(frozen=True)
class MoraleScoreSet(Event):
    tag, kind = "encounters:morale-score", "ruling"
    sealed_as = SecretRuling

    score: int

    def export_fields(self) -> dict[str, object]:
        return {"what": "morale"}

    def referee_fields(self) -> dict[str, object]:
        return {"morale": self.score}


class UndoSummary(PublicSummary):
    """Tells the channel that the last try was undone, but not the mood."""


@dataclass(frozen=True)
class InfluenceUndone(_MoodEvent):
    tag, kind = "encounters:undone", "ruling"
    sealed_as = UndoSummary

    number: int  # the entry that is undone

    def export_fields(self) -> dict[str, object]:
        return {"what": "undo", "entry": self.number}


@dataclass(frozen=True)
class EncounterRuled(Event):
    tag, kind = "encounters:ruled", "ruling"

    what: Literal["end", "reopen"]

    def export_fields(self) -> dict[str, object]:
        return {"what": self.what}


@dataclass(frozen=True)
class EncounterCorrected(Event):
    """An edit made with one of the panel's forms. It holds no new values, since they may be secret."""

    tag, kind = "encounters:corrected", EDIT
    sealed_as = SecretRuling

    what: Literal["creature", "terms", "meeting"]
    typed: tuple[str, ...]

    @property
    def edited_fields(self) -> tuple[str, ...]:
        return self.typed

    def export_fields(self) -> dict[str, object]:
        return {"what": self.what}


@dataclass(frozen=True)
class EncounterRevealed(Event):
    tag, kind = "encounters:revealed", "reveal"

    mood: Mood

    @property
    def unseals(self) -> tuple[str, ...]:
        return ReactionRolled.kind, InfluenceRolled.kind, MoraleChecked.kind, MoodSet.kind

    def export_fields(self) -> dict[str, object]:
        return {"what": "reveal"}


class LightMatters:
    """A question that is published before a roll for surprise, and is not logged.

    Subscribers answer whether the party has a light.
    """
