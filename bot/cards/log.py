"""Cards for the log and its statistics."""

from bot.cards.card import BLUE, GREEN, GREY, ORANGE, Button, Card, File, Menu, press
from bot.cards.entries import brief
from bot.cards.text import clip, lines_within
from bot.play import options as o
from bot.play.log import Page
from bot.play.notices import Secret
from rules.fairness import Fairness

CHARTED = 4


def page(view: Page, asked: o.Entries, user: int | None, kind: str | None) -> Card:
    lines = [brief(told, 160, with_scene=True) for told in view.lines]
    if sum(map(len, lines)) > 3_900:
        lines = [clip(brief(told, 0), 390) for told in view.lines]
    card = Card("📚 The log", BLUE, text="\n".join(lines) or "No entry matches.", secret=True)
    card.footer = "The whole game, secrets and all" if view.whole_game else "This channel"
    numbers = [(told.opened if isinstance(told, Secret) else told).number for told in view.lines]
    if numbers:
        ids = view.game, asked.first, asked.last, user, kind
        turns = (("Older", -numbers[0], view.older), ("Newer", numbers[-1], view.newer))
        card.rows = [
            Menu("Open an entry", press("entry", view.game), [(f"#{n}", str(n)) for n in numbers]),
            [Button(label, press("page", *ids, edge)) for label, edge, there in turns if there],
        ]
    return card


def exported(file: File, first: int, reached: int, asked: o.Export, last: int) -> Card:
    card = Card(f"📚 Entries {first:,} to {reached:,}", BLUE, file=file, secret=True)
    if reached < last:
        until = f" last:{asked.last}" if asked.last else ""
        command = f"/log export format:{asked.format or 'jsonl'} first:{reached + 1}{until}"
        card.text = f"That is all that fits in one file. For the next part, run `{command}`."
    return card


def stats(found: Fairness, whose: str, chart: bytes | None) -> Card:
    rolls = sum(tally.rolls for tally in found.tallies)
    oddest = found.oddest
    if oddest is None:
        judged = [tally for tally in found.tallies if len(tally.bars) > 1]
        need = (
            f": a {judged[0].die} needs {judged[0].needed:,} rolls, and has had {judged[0].rolls:,}"
            if judged
            else ""
        )
        title, colour, sentence = "Too soon to say", GREY, f"There are too few rolls to judge{need}."
    elif found.verdict == "fair":
        title, colour = "No sign of a curse", GREEN
        small = (
            ", though so few rolls would show only a strong bias" if oddest.rolls < 10 * oddest.needed else ""
        )
        sentence = (
            f"Fair dice look this uneven or worse about {min(found.chance, 0.99):.0%} of the time{small}."
        )
    else:
        title, colour = "An unusual run", ORANGE
        rarity = (
            f"about 1 time in {round(1 / found.chance):,}"
            if found.chance > 1e-6
            else "under 1 time in a million"
        )
        sentence = f"The {oddest.die} is uneven: fair dice would do this {rarity}, so see whether it lasts."
    card = Card(f"🔮 {title}", colour, text=sentence, author=f"{whose}: {rolls:,} dice")
    lines = [
        f"**{clip(tally.die, 30)}** × {tally.rolls:,}: mean {tally.mean:,.2f}, fair {tally.fair_mean:,.2f}"
        + (" (too few)" if tally.chance is None else "")
        for tally in found.tallies
    ]
    if lines:
        card.fields.append(("By die", lines_within(lines, 1_024)))
    card.footer = "Bars are the faces seen, and the line is what fair dice give. Secret rolls are left out."
    card.file = File("dice.png", chart) if chart else None
    return card
