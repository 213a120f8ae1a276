"""Cards for the log and its statistics."""

from bot.cogs.log.actions import Page, Query
from bot.cogs.log.exports import LogFile
from bot.cogs.log.options import Format
from bot.engine.cards.card import BLUE, GREEN, GREY, ORANGE, PURPLE, Button, Card, File, Menu, custom_id
from bot.engine.cards.entries import entry_line
from bot.engine.cards.text import clip, lines_within
from bot.engine.views import opened
from rules.fairness import Fairness


def page(view: Page, query: Query) -> Card:
    lines = [entry_line(each, 160, with_scene=True) for each in view.entries]
    if sum(map(len, lines)) > 3_900:
        lines = [clip(entry_line(each, 0), 390) for each in view.entries]
    card = Card("📚 The log", BLUE, text="\n".join(lines) or "No entry matches.", secret=True)
    card.footer = "The whole game, secrets and all" if view.whole_game else "This channel"
    if numbers := [opened(each).number for each in view.entries]:
        turns = (("Older", -numbers[0], view.has_older), ("Newer", numbers[-1], view.has_newer))
        card.rows = [
            Menu("Open an entry", custom_id("entry", view.game), [(f"#{n}", str(n)) for n in numbers]),
            [
                Button(label, custom_id("page", view.game, *query, edge))
                for label, edge, shown in turns
                if shown
            ],
        ]
    return card


def exported(part: LogFile, game: int, format_: Format, until: int | None) -> Card:
    card = Card(f"📚 Entries {part.first:,} to {part.last:,}", BLUE, file=part.file, secret=True)
    if part.secret:
        card.title, card.colour = f"🔒 Secret: entries {part.first:,} to {part.last:,}", PURPLE
        card.working = "This copy can hold what the players may not know, so don't hand it to them."
        card.rows = [
            [Button("Players' copy", custom_id("log:players-copy", game, part.first, part.last, format_))]
        ]
    if not part.complete:
        command = f"/log export format:{format_} first:{part.last + 1}" + (f" last:{until}" if until else "")
        card.text = f"That is all that fits in one file. For the next part, run `{command}`."
    return card


def players_copy(part: LogFile, channel: int) -> Card:
    text = f"It holds only what anyone in <#{channel}> may read, so it is safe to hand to them."
    return Card(
        f"📚 The players' copy: entries {part.first:,} to {part.last:,}", BLUE, text=text, file=part.file
    )


def stats(found: Fairness, whose: str, chart: bytes | None) -> Card:
    title, colour, sentence = _verdict(found)
    rolls = sum(tally.rolls for tally in found.tallies)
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


def _verdict(found: Fairness) -> tuple[str, int, str]:
    """Put the verdict on the dice into a title, a colour and a sentence."""
    oddest = found.oddest
    if oddest is None:
        most = next((tally for tally in found.tallies if len(tally.bars) > 1), None)
        need = f": a {most.die} needs {most.needed:,} rolls, and has had {most.rolls:,}" if most else ""
        return "Too soon to say", GREY, f"There are too few rolls to judge{need}."
    if found.verdict == "fair":
        few = (
            ", though so few rolls would show only a strong bias" if oddest.rolls < 10 * oddest.needed else ""
        )
        often = f"about {min(found.chance, 0.99):.0%} of the time"
        return "No sign of a curse", GREEN, f"Fair dice look this uneven or worse {often}{few}."
    rarity = (
        f"about 1 time in {round(1 / found.chance):,}" if found.chance > 1e-6 else "under 1 time in a million"
    )
    sentence = f"The {oddest.die} is uneven: fair dice would do this {rarity}, so see whether it lasts."
    return "An unusual run", ORANGE, sentence
