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

    stats: str = ""  # the stat line as it was pasted
    notes: str = ""
    faction: str = ""
    # Warnings about a prepared stat line, kept for the panel because no referee typed it and got a reply.
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Offered:
    """An offer that has been made to the creature."""

    offer: Offer
    entry: int
    verdict: Verdict | None  # None while it waits for the referee
    charisma: int
    modifier: int
    # The Charisma check, which a secret encounter rolls at once so that no offer is seen to wait.
    check: Check | None = None


@dataclass(frozen=True, slots=True)
class Arrival:
    """Surprise and distance, as they were rolled and as the referee has overruled them."""

    rolled: Meeting | None
    surprised: tuple[bool, bool] | None = None  # whether the party is, and whether the other side is
    distance: int | None = None


@dataclass(frozen=True, slots=True)
class PublicEncounter:
    mood: Mood | None = None
    arrival: Arrival | None = None
    count: int | None = None
    faction: str = ""
    offers: tuple[tuple[Offer, Verdict | None], ...] = ()
    offer_entries: tuple[int, ...] = ()  # the entry in which each of the `offers` was made


@dataclass(frozen=True)
class Encounter(SceneState[PublicEncounter]):
    kind, made_with, unnamed = "encounter", "/reaction", "The creature"

    user_text: EncounterText
    table: str
    mood: int  # a number on the reaction table
    secret: bool
    save: Target
    save_bonus: int
    morale: int | None
    passes: int = 0  # how many morale checks it has passed
    undo: tuple[int, int] | None = None  # the entry that used the last try, and the mood before it
    meeting: Meeting | None = None  # surprise and distance, as they were rolled
    wisdom: int = 0  # its Wisdom bonus, in a system whose creatures save and check morale by that
    private_save: bool = False  # the referee gave its save, and no roll has shown that yet
    count: int | None = None
    terms: Terms = parley.NO_TERMS
    offers: tuple[Offered, ...] = ()  # the first offer of each kind
    surprised: tuple[bool, bool] | None = None  # who is surprised, if the referee has overruled the roll
    distance: int | None = None  # the distance, if the referee has overruled the roll
    # The short id of the faction whose standing it has moved, so that it can't do so twice.
    moved_standing_of: str | None = None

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
