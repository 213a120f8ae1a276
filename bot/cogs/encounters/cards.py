"""Cards for what happens in an encounter."""

from bot.cogs.encounters import events
from bot.cogs.encounters.scene_cards import mood_card, mood_words, save_words, track
from bot.engine.cards.card import GREEN, GREY, ORANGE, PURPLE, Card
from bot.engine.cards.entries import ruling_card, scene_name
from bot.engine.cards.text import dotted, escape, stacked
from bot.engine.cards.working import charisma_note, check_line, dice, save_line, summed, table_line
from bot.engine.views import EntryView
from rules.influence import Aim
from rules.meetings import Meeting
from rules.reactions import Mood

_SURPRISED = {
    (False, False): "Neither side is surprised",
    (True, False): "The party is surprised",
    (False, True): "The party has surprise",
    (True, True): "Both sides are surprised",
}


def reaction_rolled(event: events.ReactionRolled, entry: EntryView) -> Card:
    working = table_line(event.roll) if event.roll else "Set by the referee's ruling, with no roll"
    card = mood_card(scene_name(entry), event.mood, working)
    card.text = stacked(card.text, charisma_note(bool(event.roll and event.roll.charisma_unused)))
    if event.meeting:
        card.fields += _meeting_fields(event.meeting)
    card.author = f"{event.user_text.who or 'The referee'} {'rolls' if event.roll else 'sets'} a reaction"
    card.footer = dotted(
        event.table, save_words(event.save, event.save_bonus), event.morale and f"morale {event.morale}"
    )
    return card


def influence_rolled(event: events.InfluenceRolled, entry: EntryView) -> Card:
    rolled, before, after = event.influence, event.before, event.after
    working = stacked(
        check_line(rolled.check, "Charisma"),
        f"Its save: {save_line(rolled.save, 'bonus', sourced=False)}" if rolled.save else None,
    )
    if after.number != before.number:
        moved = (
            f"The mood {'improves' if rolled.steps > 0 else 'sours'} from {before.number} to {after.number}"
        )
    else:
        moved = "The mood can go no further" if rolled.steps else "The mood holds"
    adverb = "still" if after.band == before.band else "now"
    card = mood_card(scene_name(entry), after, working, adverb, escape(event.text))
    card.fields = [(moved, track(after))]
    return _with_speaker(card, event.user_text, event.aim)


def influence_summary(summary: events.InfluenceSummary, entry: EntryView) -> Card:
    passed = summary.check.passed
    title = f"💬 {scene_name(entry)}: {'a good try' if passed else 'a poor try'}"
    card = Card(
        title, PURPLE if passed else GREY, check_line(summary.check, "Charisma"), escape(summary.text)
    )
    return _with_speaker(card, summary.user_text, summary.aim)


def morale_checked(event: events.MoraleChecked, entry: EntryView) -> Card:
    morale, name = event.morale, scene_name(entry)
    flees = morale.result in ("breaks", "never_fights")
    title = f"🏳️ {name}: morale breaks" if flees else f"🛡️ {name}: morale holds"
    roll = f"{summed(morale.roll, (), morale.roll.total)} against morale" if morale.roll else "Morale"
    return Card(title, GREEN if flees else ORANGE, f"{roll} {morale.score}", escape(event.text))


def morale_summary(summary: events.MoraleSummary, entry: EntryView) -> Card:
    return Card(f"🔒 {scene_name(entry)}: morale checked in secret", PURPLE)


def mood_set(event: events.MoodSet, entry: EntryView) -> Card:
    return _with_mood(ruling_card(f"{scene_name(entry)}: the referee sets the mood", entry), event.mood)


def save_bonus_set(event: events.SaveBonusSet, entry: EntryView) -> Card:
    return _with_mood(ruling_card(f"{scene_name(entry)}: {event.number:+} to its saves", entry), event.mood)


def secret_ruling(summary: events.SecretRuling, entry: EntryView) -> Card:
    return Card(f"⚖️ {scene_name(entry)}: a secret ruling", PURPLE)


def influence_undone(event: events.InfluenceUndone, entry: EntryView) -> Card:
    card = _with_mood(ruling_card(f"{scene_name(entry)}: try \\#{event.number} is undone", entry), event.mood)
    card.text = stacked(card.text, "That try is given back.")
    return card


def undo_summary(summary: events.UndoSummary, entry: EntryView) -> Card:
    return Card(f"⚖️ {scene_name(entry)}: the last try is undone and given back", PURPLE)


def encounter_ruled(event: events.EncounterRuled, entry: EntryView) -> Card:
    return ruling_card(
        f"{scene_name(entry)}: the encounter {'is over' if event.what == 'end' else 'resumes'}", entry
    )


def encounter_revealed(event: events.EncounterRevealed, entry: EntryView) -> Card:
    return _with_mood(ruling_card(f"{scene_name(entry)} is revealed", entry, "🔓"), event.mood)


def _with_mood(card: Card, mood: Mood) -> Card:
    card.working, card.text = f"**{mood_words(mood)}**, at {mood.number}", escape(mood.band.text)
    card.fields.append(("Mood", track(mood)))
    return card


def _with_speaker(card: Card, text: events.InfluenceText, aim: Aim) -> Card:
    card.author = f"{text.who or 'Somebody'} tries to {aim}"
    if text.says:
        card.quote = f"“{escape(text.says)}”"
    return card


def _meeting_fields(meeting: Meeting) -> list[tuple[str, str]]:
    sides = f"Party {dice(meeting.party.roll)}, creature {dice(meeting.creature.roll)}"
    return [
        (
            _SURPRISED[meeting.party.hit, meeting.creature.hit],
            f"{sides}; surprised on 1–{meeting.party.within}",
        ),
        (f"{meeting.distance.total} {meeting.unit} away", dice(meeting.distance)),
    ]
