"""Cards for what happens in an encounter."""

from bot.cogs.encounters import events
from bot.cogs.encounters.scene import Arrival, PublicEncounter
from bot.cogs.encounters.scene_cards import arrival_fields, mood_card, mood_track, mood_words
from bot.engine.cards.card import BLUE, GREEN, ORANGE, PURPLE, RED, Card
from bot.engine.cards.entries import ruling_card, scene_name
from bot.engine.cards.text import dotted, escape, stacked
from bot.engine.cards.working import added, charisma_note, summed, table_line
from bot.engine.views import EntryView, event_card
from rules.morale import Morale
from rules.reactions import Mood
from rules.stat_lines import counted


@event_card
def reaction_rolled(event: events.ReactionRolled, entry: EntryView) -> Card:
    text, count = event.user_text, event.count
    working = stacked(
        f"Their number: {summed(count, (), count.total)}" if count and count.pools else None,
        table_line(event.roll) if event.roll else "Set by the referee's ruling, with no roll",
    )
    card = mood_card(
        counted(
            scene_name(entry), max(count.total, 1) if count and (count.pools or count.total > 1) else None
        ),
        event.mood,
        working,
    )
    card.text = stacked(card.text, charisma_note(bool(event.roll and event.roll.charisma_unused)))
    card.fields += arrival_fields(Arrival(event.meeting))
    card.author = dotted(
        "An encounter"
        if event.prepared
        else f"{text.who or 'The referee'} {'rolls' if event.roll else 'sets'} a reaction",
        text.speaker and f"{text.speaker} speaks",
        entry.scene and entry.scene.details.faction,
    )
    card.footer = event.table
    return card


@event_card
def morale_checked(event: events.MoraleChecked, entry: EntryView) -> Card:
    flees = event.morale.result in ("breaks", "never_fights")
    morale = f"{scene_name(entry)}: morale" if entry.scene else "Morale"
    title = f"🏳️ {morale} breaks" if flees else f"🛡️ {morale} holds"
    return Card(title, GREEN if flees else ORANGE, morale_line(event.morale), escape(event.text))


@event_card
def loyalty_checked(event: events.LoyaltyChecked, entry: EntryView) -> Card:
    name, holds = escape(event.user_text.name or "A retainer"), event.morale.result == "holds"
    title = f"🛡️ {name} stays loyal" if holds else f"🏳️ {name}'s loyalty breaks"
    card = Card(title, GREEN if holds else RED, morale_line(event.morale, "loyalty"), escape(event.text))
    card.brief = f"{title}: {card.working}"
    if entry.followers:
        card.title, card.colour, card.working, card.text = "🛡️ Loyalty checks", BLUE, "", card.brief
    return card


def morale_line(morale: Morale, score_name: str = "morale") -> str:
    modifiers = [("modifier", morale.modifier)] if morale.modifier else []
    if morale.roll is None or morale.total is None:
        return f"Morale {morale.score}" if morale.wisdom is None else ""
    if morale.wisdom is not None:
        return (
            f"{summed(morale.roll, [('Wisdom', morale.wisdom), *modifiers], morale.total)} vs {morale.score}+"
        )
    return f"{summed(morale.roll, (), morale.total)} against {score_name} {morale.score}{added(modifiers)}"


@event_card
def morale_summary(summary: events.MoraleSummary, entry: EntryView) -> Card:
    return Card(f"🔒 {scene_name(entry)}: morale checked in secret", PURPLE)


@event_card
def mood_set(event: events.MoodSet, entry: EntryView) -> Card:
    return _with_mood(ruling_card(f"{scene_name(entry)}: the referee sets the mood", entry), event.mood)


@event_card
def save_bonus_set(event: events.SaveBonusSet, entry: EntryView) -> Card:
    return _with_mood(
        ruling_card(f"{scene_name(entry)}: {event.number:+} to saves against influence", entry), event.mood
    )


@event_card
def morale_score_set(event: events.MoraleScoreSet, entry: EntryView) -> Card:
    """Draw the ruling without the score, since revealing the encounter opens this entry to the players."""
    return ruling_card(f"{scene_name(entry)}: the morale score is changed", entry)


@event_card
def secret_ruling(summary: events.SecretRuling, entry: EntryView) -> Card:
    return Card(f"⚖️ {scene_name(entry)}: a secret ruling", PURPLE)


@event_card
def influence_undone(event: events.InfluenceUndone, entry: EntryView) -> Card:
    card = _with_mood(ruling_card(f"{scene_name(entry)}: try \\#{event.number} is undone", entry), event.mood)
    card.text = stacked(card.text, "That try is given back.")
    return card


@event_card
def undo_summary(summary: events.UndoSummary, entry: EntryView) -> Card:
    return Card(f"⚖️ {scene_name(entry)}: the last try is undone and given back", PURPLE)


@event_card
def encounter_ruled(event: events.EncounterRuled, entry: EntryView) -> Card:
    return ruling_card(
        f"{scene_name(entry)}: the encounter {'is over' if event.what == 'end' else 'resumes'}", entry
    )


@event_card
def encounter_corrected(event: events.EncounterCorrected, entry: EntryView) -> Card:
    assert entry.scene
    if entry.seal:
        return ruling_card(
            f"{scene_name(entry)}: the {event.what} {'are' if event.what == 'terms' else 'is'} corrected",
            entry,
        )
    card = entry.scene.kind.card(entry.scene)
    card.author = dotted(f"Corrected by {event.user_text.who or 'the referee'}", card.author)
    return card


@event_card
def encounter_revealed(event: events.EncounterRevealed, entry: EntryView) -> Card:
    card = _with_mood(ruling_card(f"The mood of {scene_name(entry)} is revealed", entry, "🔓"), event.mood)
    if entry.scene and isinstance(entry.scene.details, PublicEncounter):
        card.fields += arrival_fields(entry.scene.details.arrival)
    return card


def _with_mood(card: Card, mood: Mood) -> Card:
    card.working, card.text = f"**{mood_words(mood)}**, at {mood.number}", escape(mood.band.text)
    card.fields.append(("Mood", mood_track(mood)))
    return card
