"""Cards for encounters."""

from bot.cards.card import GREEN, GREY, ORANGE, PURPLE, TONES, Button, Card, Menu, press
from bot.cards.rolls import charisma_note, table_line
from bot.cards.text import check_line, dice, dotted, escape, save_line, stacked, summed
from bot.play.facts import Met, Parleyed, Rallied, Veiled
from bot.play.notices import Notice
from bot.play.scenes import Sight
from rules.meetings import Meeting
from rules.reactions import Mood
from rules.saves import Target

_SURPRISED = {
    (False, False): "Neither side is surprised",
    (True, False): "The party is surprised",
    (False, True): "The party has surprise",
    (True, True): "Both sides are surprised",
}


def buttons(sight: Sight) -> list[list[Button] | Menu]:
    ids = sight.game, sight.number
    row = [
        Button("Befriend", press("befriend", *ids), "success"),
        Button("Provoke", press("provoke", *ids), "danger"),
    ]
    return [[*(row if sight.open else ()), Button("Referee", press("panel", *ids))]]


def track(mood: Mood) -> str:
    """From worst to best. It has to read without colour, so the mood is in brackets."""
    here = f"**\\[\u00a0{TONES[mood.band.tone][0]}\u00a0{mood.number}\u00a0\\]**"
    return " ─ ".join(
        [*(TONES[tone][0] for tone in mood.worse), here, *(TONES[tone][0] for tone in mood.better)]
    )


def mood_words(mood: Mood) -> str:
    return escape(f"{mood.band.name} {mood.band.symbol}".strip())


def mood_card(name: str, mood: Mood, working: str = "", adverb: str = "", lead: str = "") -> Card:
    emoji, colour = TONES[mood.band.tone]
    band = f"{adverb} {mood_words(mood).lower()}" if adverb else mood_words(mood)
    text = f"{lead} {escape(mood.band.text)}".strip()
    return Card(f"{emoji} {escape(name)}: {band}", colour, working, text, fields=[("Mood", track(mood))])


def scene(sight: Sight) -> Card:
    if sight.mood:
        card = mood_card(sight.name, sight.mood)
    else:
        card = Card(f"👁️ {escape(sight.name)}", PURPLE, text="Only the referee knows its mood.")
    card.text = stacked(card.text, None if sight.open else "*This encounter is over.*")
    return card


def save_words(target: Target, bonus: int) -> str:
    source = f" ({target.source})" if target.source else ""
    return f"saves on {target.number}{source}" + (f" at {bonus:+}" if bonus else "")


def met(notice: Notice, facts: Met) -> Card:
    working = table_line(facts.roll) if facts.roll else "Set by the referee's ruling, with no roll"
    card = mood_card(name_of(notice), facts.mood, working)
    card.text = stacked(card.text, charisma_note(bool(facts.roll and facts.roll.charisma_unused)))
    if facts.meeting:
        card.fields += _meeting(facts.meeting)
    card.author = f"{notice.words.get('who', 'The referee')} {'rolls' if facts.roll else 'sets'} a reaction"
    card.footer = dotted(
        facts.table, save_words(facts.save, facts.save_bonus), facts.morale and f"morale {facts.morale}"
    )
    return card


def parleyed(notice: Notice, facts: Parleyed) -> Card:
    result, before, after = facts.influence, facts.before, facts.after
    working = stacked(
        check_line(result.check, "Charisma"),
        f"Its save: {save_line(result.save, 'bonus', sourced=False)}" if result.save else None,
    )
    if after.number != before.number:
        moved = (
            f"The mood {'improves' if result.steps > 0 else 'sours'} from {before.number} to {after.number}"
        )
    else:
        moved = "The mood can go no further" if result.steps else "The mood holds"
    adverb = "still" if after.band == before.band else "now"
    card = mood_card(name_of(notice), after, working, adverb, escape(facts.text))
    card.fields = [(moved, track(after))]
    return _spoken(card, notice, facts.aim)


def rallied(notice: Notice, facts: Rallied) -> Card:
    morale = facts.morale
    flees = morale.result in ("breaks", "never_fights")
    title = (
        f"🏳️ {escape(name_of(notice))}: morale breaks"
        if flees
        else f"🛡️ {escape(name_of(notice))}: morale holds"
    )
    roll = f"{summed(morale.roll, (), morale.roll.total)} against morale" if morale.roll else "Morale"
    return Card(title, GREEN if flees else ORANGE, f"{roll} {morale.score}", escape(facts.text))


def veiled(notice: Notice, veil: Veiled) -> Card:
    if veil.check is None or veil.aim is None:
        return Card(f"🔒 {escape(name_of(notice))}: morale checked in secret", PURPLE)
    title = f"💬 {escape(name_of(notice))}: {'a good try' if veil.check.passed else 'a poor try'}"
    card = Card(
        title, PURPLE if veil.check.passed else GREY, check_line(veil.check, "Charisma"), escape(veil.text)
    )
    return _spoken(card, notice, veil.aim)


def name_of(notice: Notice) -> str:
    return notice.scene.name if notice.scene else "The creature"


def _spoken(card: Card, notice: Notice, aim: str) -> Card:
    card.author = f"{notice.words.get('who', 'Somebody')} tries to {aim}"
    if says := notice.words.get("says"):
        card.quote = f"“{escape(says)}”"
    return card


def _meeting(meeting: Meeting) -> list[tuple[str, str]]:
    sides = f"Party {dice(meeting.party.roll)}, creature {dice(meeting.creature.roll)}"
    return [
        (
            _SURPRISED[meeting.party.hit, meeting.creature.hit],
            f"{sides}; surprised on 1–{meeting.party.within}",
        ),
        (f"{meeting.distance.total} {meeting.unit} away", dice(meeting.distance)),
    ]
