"""An encounter as it stands now: its card, its buttons and its line in a list."""

from collections.abc import Sequence

from bot.cogs.encounters.scene import Arrival, Encounter, PublicEncounter
from bot.engine.cards.card import PURPLE, TONES, Button, Card, custom_id
from bot.engine.cards.text import dotted, escape, stacked
from bot.engine.cards.working import dice
from bot.engine.scenes import PublicScene, SecretScene
from rules.meetings import Giveaway
from rules.parley import Offer, Verdict
from rules.reactions import Mood
from rules.saves import Target
from rules.stat_lines import counted

_RULED = "By the referee's ruling"
_VERDICTS: dict[Verdict | None, str] = {None: "waiting", "neutral": "of no interest"}
_GIVEAWAYS: dict[Giveaway, str] = {
    "": "",
    "light": ", but they saw the party's light",
    "noise": ", but they heard the door",
}
_SURPRISED = {
    (False, False): "Neither side is surprised",
    (True, False): "The party is surprised",
    (False, True): "The party has surprise",
    (True, True): "Both sides are surprised",
}


def scene(encounter: PublicScene[PublicEncounter]) -> Card:
    details = encounter.details
    if details.mood:
        card = mood_card(counted(escape(encounter.name), details.count), details.mood)
    else:
        card = Card(f"👁️ {escape(encounter.name)}", PURPLE, text="Only the referee knows the mood.")
    card.author = details.faction
    card.fields += arrival_fields(details.arrival)
    over = "*The party has left them.*" if encounter.left_behind else "*This encounter is over.*"
    card.text = stacked(card.text, offers_words(details.offers), None if encounter.active else over)
    return card


def buttons(encounter: PublicScene[PublicEncounter]) -> list[Button]:
    ids = encounter.game, encounter.number
    return [
        Button("Befriend", custom_id("befriend", *ids), "success"),
        Button("Provoke", custom_id("provoke", *ids), "danger"),
        Button("Offer", custom_id("encounters:offer", *ids), "primary"),
    ]


def offer_buttons(encounter: PublicScene[PublicEncounter], entry: int, bonus: int) -> list[Button]:
    """Make the buttons with which the referee rules on a waiting offer."""
    verdicts = {
        f"Wanted: −{bonus}": "wanted",
        "Neither: 0": "neutral",
        f"Scorned: +{bonus}": "scorned",
        "Accept": "accepted",
        "Refuse": "refused",
    }
    return [
        Button(label, custom_id("encounters:rule", encounter.game, encounter.number, entry, verdict))
        for label, verdict in verdicts.items()
    ]


def list_line(
    encounter: PublicScene[PublicEncounter], secrets: SecretScene[Encounter] | None
) -> tuple[str, str]:
    if mood := encounter.details.mood:
        return TONES[mood.band.tone].emoji, dotted(mood_words(mood), offers_words(encounter.details.offers))
    if secrets is None:
        return "👁️", "mood unknown"
    mood = secrets.state.mood_in(secrets.book)
    return TONES[mood.band.tone].emoji, dotted(f"{mood_words(mood)} 🔒", offers_words(secrets.state.verdicts))


def offers_words(offers: Sequence[tuple[Offer, Verdict | None]]) -> str:
    told = ", ".join(f"{offer} ({_VERDICTS.get(verdict, verdict)})" for offer, verdict in offers)
    return told and f"Offered {told}"


def mood_track(mood: Mood) -> str:
    """Draw the moods from worst to best, with this one in brackets so that it shows without colour."""
    here = f"**\\[\u00a0{TONES[mood.band.tone].emoji}\u00a0{mood.number}\u00a0\\]**"
    return " ─ ".join(
        [*(TONES[tone].emoji for tone in mood.worse), here, *(TONES[tone].emoji for tone in mood.better)]
    )


def mood_words(mood: Mood) -> str:
    return escape(f"{mood.band.name} {mood.band.symbol}".strip())


def mood_card(name: str, mood: Mood, working: str = "", adverb: str = "", lead: str = "") -> Card:
    """Draw a card for a creature's mood. `name` and `lead` must be escaped already.

    The title has no verb, so that it fits one creature or many.
    """
    emoji, colour = TONES[mood.band.tone]
    words = mood_words(mood)
    if mood.band.tone == "attack":
        words = f"{'Hostile' if 'attack' in words.lower() else words}, and attacking"
    band = f"{adverb} {words.lower()}" if adverb else words
    text = f"{lead} {escape(mood.band.text)}".strip()
    return Card(
        f"{emoji} {name[:1].upper()}{name[1:]}: {band}",
        colour,
        working,
        text,
        fields=[("Mood", mood_track(mood))],
    )


def save_words(target: Target, bonus: int) -> str:
    source = f" ({target.source})" if target.source else ""
    bonus += target.bonus
    return f"Saves on {target.number}{source}" + (f" at {bonus:+}" if bonus else "")


def arrival_fields(arrival: Arrival | None) -> list[tuple[str, str]]:
    if arrival is None:
        return []
    rolled, fields = arrival.rolled, []
    if arrival.surprised:
        fields.append((_SURPRISED[arrival.surprised], _RULED))
    elif rolled:
        sides = f"Party {dice(rolled.party.roll)}, other side {dice(rolled.creature.roll)}"
        fields.append(
            (
                _SURPRISED[rolled.party.passed, rolled.creature.passed],
                f"{sides}; surprised on 1–{rolled.party.within}{_GIVEAWAYS[rolled.giveaway]}",
            )
        )
    if arrival.distance is not None:
        fields.append((f"Met {arrival.distance} {rolled.unit if rolled else 'feet'} away", _RULED))
    elif rolled:
        fields.append((f"Met {rolled.distance.total} {rolled.unit} away", dice(rolled.distance)))
    return fields
