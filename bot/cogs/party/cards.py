"""Cards for the party and for hiring."""

from bot.cogs.party.actions import Member, PartyView
from bot.cogs.party.events import IllWillCleared, OfferMade, PartyChanged
from bot.engine.cards.card import BLUE, GREEN, TONES, Button, Card, Menu, custom_id
from bot.engine.cards.entries import public_card, ruling_card
from bot.engine.cards.text import clip, dotted, escape, stacked
from bot.engine.cards.working import brief_name, table_line
from bot.engine.views import EntryView, Recorded, event_card
from rules import hiring

_MENU_LENGTH = 25


@event_card
def party_changed(event: PartyChanged, entry: EntryView) -> Card:
    title, text = {
        "order": ("A new marching order", ""),
        "close": ("The party is closed", "Only these can search, disarm, parley, explore and hire."),
        "open": ("The party is open", "Anyone may join in."),
        "leave": (f"{escape(event.user_text.name or 'Somebody')} leaves the party", ""),
    }[event.what]
    return Card(f"👣 {title}", BLUE, text=text)


def with_ranks(recorded: Recorded, party: PartyView) -> Card:
    """Draw the card for a change to the party, with the marching order added."""
    card = public_card(recorded.entry)
    ranks = (
        f"**{_rank_name(place, party)}:** {', '.join(brief_name(each.name) for each in rank)}"
        for place, rank in enumerate(party.ranks)
    )
    card.text = stacked(card.text, *ranks)
    return card


def whole_party(party: PartyView) -> Card:
    members, lines = [each for rank in party.ranks for each in rank], []
    for place, rank in enumerate(party.ranks):
        lines += [
            f"**{_rank_name(place, party)}**",
            *(_member_line(members.index(each) + 1, each) for each in rank),
        ]
    card = Card("👣 The party", BLUE, text=stacked(*lines) or "Nobody yet. Join with `/character set`.")
    card.footer = dotted(
        "Closed" if party.closed else "Open to anyone",
        party.closed
        and party.may_rule
        and "A player keeps their place for a new character until you open it",
        party.left_out and f"{party.left_out:,} more are in use than a party holds",
        not all(each.fits for each in members) and "⚠️ /character show says what a sheet lacks",
    )
    leaving = [(clip(each.name, 100), str(each.id)) for each in members if each.may_take_out]
    card.rows += [
        Menu(
            "Take out of the party",
            custom_id("party:leave", party.game, start),
            leaving[start:][:_MENU_LENGTH],
        )
        for start in range(0, len(leaving), _MENU_LENGTH)
    ]
    if party.may_rule and (
        resented := [(clip(each.name, 100), str(each.ill_will)) for each in members if each.ill_will]
    ):
        card.rows.append(
            Menu("Clear ill will", custom_id("hiring:clear", party.game, None), resented[:_MENU_LENGTH])
        )
    return card


def _rank_name(place: int, party: PartyView) -> str:
    if len(party.ranks) == 1:
        return "Side by side"
    return {0: "Front", len(party.ranks) - 1: "Back"}.get(place, f"Rank {place + 1}")


def _member_line(number: int, member: Member) -> str:
    return dotted(
        f"`{number}` {brief_name(member.name)}{'' if member.fits else ' ⚠️'}",
        escape(clip(member.calling, 24)),
        member.employer and f"with {escape(clip(member.employer, 12))}, loyalty {member.loyalty}",
        member.ill_will and "ill spoken of",
    )


@event_card
def offer_made(event: OfferMade, entry: EntryView) -> Card:
    text, answer = event.user_text, event.answer
    name, employer = escape(text.name or "Somebody"), text.who or "Somebody"
    if answer and event.roll:
        emoji, colour = TONES[answer.tone]
        card = Card(
            f"{emoji} {name}: {escape(answer.name.lower())}",
            colour,
            table_line(event.roll),
            escape(answer.text),
        )
    else:
        card = Card(f"🤝 {name} is hired", GREEN, "By the referee's ruling, with no roll")
    card.author = dotted(f"{employer} hires", f"{text.ancestry} {text.class_} {event.level or ''}".strip())
    card.quote = f"“{escape(text.offer)}”" if text.offer else ""
    ids = entry.game, entry.number
    if event.loyalty:
        card.text = stacked(
            card.text, f"{name} is now {escape(employer)}'s retainer, with **loyalty {event.loyalty}**."
        )
        card.footer = "Roll for them with character: on any command"
    elif event.outcome == hiring.UNDECIDED and event.is_improved:
        card.text = "Even the better offer does not decide them. The referee says what comes of it."
    elif event.outcome == hiring.UNDECIDED:
        card.rows = [[Button("Improve the offer", custom_id("hiring:improve", *ids), "primary")]]
    elif event.outcome == hiring.ILL_WILL:
        card.text = stacked(card.text, f"{escape(employer)}'s offers are at −1 until the referee clears it.")
        card.rows = [[Button("Clear the ill will", custom_id("hiring:clear", *ids))]]
    return card


@event_card
def ill_will_cleared(event: IllWillCleared, entry: EntryView) -> Card:
    return ruling_card(
        f"The ill will towards {escape(event.user_text.name or 'somebody')} is forgotten", entry
    )
