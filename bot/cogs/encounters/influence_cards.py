"""Cards for befriending, provoking and offers."""

from bot.cogs.encounters import events
from bot.cogs.encounters.scene_cards import mood_card, mood_words, offer_buttons
from bot.engine.cards.card import GOLD, GREY, PURPLE, Card, EntryId
from bot.engine.cards.entries import scene_name
from bot.engine.cards.text import clip, escape, stacked
from bot.engine.cards.working import check_line, save_line
from bot.engine.views import EntryView, event_card
from rules.influence import Aim
from rules.parley import Offer, Verdict

# The verdicts that need no roll. A secret encounter rolls a check for every offer, but these ignore it.
_WITH_NO_ROLL: dict[Verdict, str] = {
    "accepted": "The referee accepted it.",
    "refused": "The referee refused it.",
}


@event_card
def influence_rolled(event: events.InfluenceRolled, entry: EntryView) -> Card:
    rolled, before, after = event.influence, event.before, event.after
    working = stacked(
        check_line(rolled.check, "Charisma") if rolled.check and event.verdict not in _WITH_NO_ROLL else None,
        event.learned and f"**{escape(event.learned)}**",
        f"Save to resist: {save_line(rolled.save, 'bonus', sourced=False)}" if rolled.save else None,
    )
    adverb = "still" if after.band == before.band else "now"
    card = mood_card(
        scene_name(entry), after, working, adverb, f"{escape(event.text)} {_mood_change_words(event)}"
    )
    return _with_speaker(card, event.user_text, event.aim, event.offer)


@event_card
def influence_summary(summary: events.InfluenceSummary, entry: EntryView) -> Card:
    passed = summary.check.passed
    title = f"💬 {scene_name(entry)}: {'a good try' if passed else 'a poor try'}"
    card = Card(
        title, PURPLE if passed else GREY, check_line(summary.check, "Charisma"), escape(summary.text)
    )
    return _with_speaker(card, summary.user_text, summary.aim, summary.offer)


@event_card
def offer_waits(event: events.OfferWaits, entry: EntryView) -> Card:
    """Draw an offer as it stands now. While it waits, the card is live, and is edited when that changes."""
    assert entry.scene
    details, card = entry.scene.details, Card(f"🎁 {scene_name(entry)}: an offer of {event.offer}", GREY)
    verdicts = {number: each[1] for number, each in zip(details.offer_entries, details.offers, strict=True)}
    verdict = verdicts.get(entry.number)
    if event.check and verdict not in _WITH_NO_ROLL:
        card.working = check_line(event.check, "Charisma")
    if verdict:
        card.text = card.gist = _WITH_NO_ROLL.get(verdict, "The referee has ruled on it.")
    elif details.mood and entry.number not in verdicts:
        card.text = card.gist = "The referee undid it, and gave the try back."
    elif not entry.scene.active:
        card.text = "The encounter ended before the referee had ruled on it."
    else:
        card.text = (
            "It waits for the referee, who can give a bonus to their save, or accept or refuse it outright."
        )
        card.colour, card.live = GOLD, EntryId(entry.game, entry.number)
        card.rows = [offer_buttons(entry.scene, entry.number, event.bonus)]
    return _with_speaker(card, event.user_text, "befriend", event.offer)


def _mood_change_words(event: events.InfluenceRolled) -> str:
    steps, before, after = event.influence.steps, event.before, event.after
    limit = " That is as far as they can be won over." if event.at_best else ""
    if after.number == before.number:
        return limit.strip() or ("The mood can go no further." if steps else "The mood holds.")
    moved = f"The mood {'improves' if steps > 0 else 'sours'} from {before.number} to {after.number}"
    return (
        moved + (f", but is still {mood_words(after).lower()}." if after.band == before.band else ".") + limit
    )


def _with_speaker(card: Card, text: events.InfluenceText, aim: Aim, offer: Offer | None) -> Card:
    card.author = f"{text.subject_name or 'Somebody'} {f'offers {offer}' if offer else f'tries to {aim}'}"
    if text.says:
        card.quote, card.gist = f"“{escape(text.says)}”", f"“{escape(clip(text.says, 80))}”"
    return card
