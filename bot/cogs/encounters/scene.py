"""A creature that has been met. Unless it is secret, players know all but its stats, terms and notes."""

from dataclasses import dataclass, replace

from bot.engine.scenes import SceneState, SceneText
from rules import parley, reactions
from rules.book import Rulebook
from rules.checks import Check
from rules.meetings import Meeting
from rules.parley import Offer, Terms, Verdict
from rules.reactions import Mood
from rules.saves import Target


@dataclass(frozen=True, kw_only=True)
class EncounterText(SceneText):
    game_fields = ("faction",)

    stats: str = ""  # as it was pasted
    notes: str = ""
    faction: str = ""
    doubts: tuple[str, ...] = ()  # about a key's stat line, since nobody was there to be told them


@dataclass(frozen=True, slots=True)
class Offered:
    offer: Offer
    entry: int
    verdict: Verdict | None  # None while it waits for the referee
    charisma: int
    modifier: int
    check: Check | None = None  # in a secret encounter it is rolled at once, so that no offer is seen to wait


@dataclass(frozen=True, slots=True)
class Arrival:
    """Surprise and distance, as they were rolled and as the referee has overruled them."""

    rolled: Meeting | None
    surprised: tuple[bool, bool] | None = None  # the party, and the other side
    distance: int | None = None


@dataclass(frozen=True, slots=True)
class PublicEncounter:
    mood: Mood | None = None
    arrival: Arrival | None = None
    count: int | None = None
    faction: str = ""
    offers: tuple[tuple[Offer, Verdict | None], ...] = ()
    offer_entries: tuple[int, ...] = ()  # one for each of those


@dataclass(frozen=True)
class Encounter(SceneState[PublicEncounter]):
    kind, made_with, unnamed = "encounter", "/reaction", "The creature"

    user_text: EncounterText
    table: str
    mood: int  # a number on that table
    secret: bool
    save: Target
    save_bonus: int
    morale: int | None
    passes: int = 0  # of morale checks
    undo: tuple[int, int] | None = None  # the entry that used the last try, and the mood before it
    meeting: Meeting | None = None  # surprise and distance, as they were rolled
    wisdom: int = 0  # its bonus, in a system whose creatures save and check morale by it
    private_save: bool = False  # the referee gave it, and no roll has shown it yet
    count: int | None = None
    terms: Terms = parley.NO_TERMS
    offers: tuple[Offered, ...] = ()  # the first of each kind
    surprised: tuple[bool, bool] | None = None  # by the referee's ruling
    distance: int | None = None  # likewise
    moved_standing_of: str | None = None  # a faction's short id. An encounter moves a standing only once

    @property
    def arrival(self) -> Arrival:
        return Arrival(self.meeting, self.surprised, self.distance)

    @property
    def waiting(self) -> list[Offered]:
        return [each for each in self.offers if each.verdict is None]

    @property
    def verdicts(self) -> tuple[tuple[Offer, Verdict | None], ...]:
        return tuple([(each.offer, each.verdict) for each in self.offers])

    def public_details(self, book: Rulebook) -> PublicEncounter:
        if self.secret:
            return PublicEncounter()
        return PublicEncounter(
            self.mood_in(book),
            self.arrival,
            self.count,
            self.user_text.faction,
            self.verdicts,
            tuple([each.entry for each in self.offers]),
        )

    def shifted(self, book: Rulebook, steps: int, best: int | None = None) -> Encounter:
        return replace(
            self, mood=parley.moved(book.reactions[self.table], book.house, self.mood, steps, best)
        )

    def mood_in(self, book: Rulebook) -> Mood:
        return reactions.mood(book.reactions[self.table], book.house, self.mood)
