"""The card for a roll, or for several."""

from bot.cogs.dice.events import DiceRolled, Words
from bot.engine.cards.card import GOLD, GREEN, RED, Button, Card, File, custom_id
from bot.engine.cards.text import clip, dotted, escape, figure, stacked
from bot.engine.cards.working import dice
from bot.engine.views import EntryView
from rules.dice import Roll
from rules.dice.rolling import bare

_MAX_TEXT_LENGTH = 3_600


def dice_rolled(event: DiceRolled, entry: EntryView) -> Card:
    each = event.each
    rolls, words = each[0]
    if event.more:
        card = _several(each)
    elif len(rolls) > 1:
        card = _repeated(rolls, words)
    else:
        card = _single(rolls[0], words)
    if len(words.label) > 80 and not event.more and len(card.text) < 2_800:
        card.text = stacked(escape(words.label), card.text)
    if len(card.text) > _MAX_TEXT_LENGTH:
        totals = "\n\n".join("\n".join(map(_marked, rolls)) for rolls, _ in each)
        card.text, card.file = "Every total is in the file.", File("totals.txt", totals.encode())
    if macro := event.user_text.macro:
        emoji, _, result = card.title.partition(" ")
        card.title = f"{emoji} {escape(clip(macro, 60))}: {result}"
    card.rows = [[Button("Roll again", custom_id("again", entry.game, entry.number), essential=False)]]
    return card


def _single(roll: Roll, words: Words) -> Card:
    total, label = figure(roll.total), escape(clip(words.label, 80)) if words.label else ""
    working = dice(roll, words.notes, 1_500)
    if roll.verdict:
        verdict, colour = ("✅ Pass", GREEN) if roll.verdict.passed else ("❌ Fail", RED)
        return Card(
            f"{verdict}: {label} (rolled {total})" if label else f"{verdict} with {total}", colour, working
        )
    is_a_unit = label and " " not in label and not label[0].isupper()
    title = _amount(total, label) if is_a_unit else dotted(total + _parts(roll, words), label)
    return Card(f"🎲 {title}", GOLD, f"{working} = **{total}**")


def _repeated(rolls: tuple[Roll, ...], words: Words) -> Card:
    first = rolls[0]
    form = bare(first.form + (f" {first.verdict.form}" if first.verdict else ""))
    working = dotted(
        clip(f"{len(rolls)} rolls of {form}", 200), f"{figure(sum(r.total for r in rolls))} in all"
    )
    title = dotted(_in_short(rolls, 60), escape(clip(words.label, 80)))
    return Card(f"🎲 {title}", GOLD, working, _listed(rolls, words, 2_800))


def _several(each: list[tuple[tuple[Roll, ...], Words]]) -> Card:
    """The title has every result if they fit. The text always has."""
    results, lines, room = [], [], 2_800 // len(each)
    for rolls, words in each:
        label = escape(words.label)
        results.append(_amount(_in_short(rolls, 30), escape(clip(words.label, 30))))
        if len(rolls) > 1:
            lines += [
                f"{len(rolls)} rolls: {label}" if label else f"{len(rolls)} rolls",
                _listed(rolls, words, room),
            ]
        else:
            result = _amount(f"**{_marked(rolls[0])}**", label) + _parts(rolls[0], words)
            lines.append(f"{result} ← {dice(rolls[0], words.notes, room)}")
    card = Card(f"🎲 {dotted(*results)}", GOLD, text="\n".join(lines))
    if len(card.title) > 190:
        card.title, card.gist = f"🎲 {len(each)} rolls", clip(dotted(*results), 300)
    return card


def _listed(rolls: tuple[Roll, ...], words: Words, room: int) -> str:
    """Every total of a repeat. If they don't fit, each roll's dice are left out."""
    each = min(room // len(rolls) - 20, 300)
    if each >= 20 and rolls[-1].pools:
        lines = "\n".join(
            f"**{_marked(roll)}** ← {dice(roll, words.notes, each, rolls[0])}" for roll in rolls
        )
        if len(lines) <= room * 5 // 4:
            return lines
    return ", ".join(map(_marked, rolls))


def _in_short(rolls: tuple[Roll, ...], room: int) -> str:
    if len(rolls) > 1 and rolls[0].verdict:
        return f"{sum(bool(roll.verdict and roll.verdict.passed) for roll in rolls)} of {len(rolls)} pass"
    totals = ", ".join(map(_marked, rolls))
    return totals if len(totals) <= room else f"{len(rolls):,} rolls"


def _marked(roll: Roll) -> str:
    return f"{roll.total} {'✅' if roll.verdict.passed else '❌'}" if roll.verdict else str(roll.total)


def _amount(total: str, unit: str) -> str:
    """A unit follows its total closely, as in `30 gp` or `20'`."""
    if unit[:1].isdigit():
        return f"{total} ({unit})"
    return total + ("" if unit[:1] in "%'’′\"”″" else " ") + unit


def _parts(roll: Roll, words: Words) -> str:
    pairs = zip(roll.parts, words.units, strict=False)
    parts = " + ".join([_amount(figure(part), escape(clip(unit, 30))) for part, unit in pairs])
    return f" ({parts})" if parts else ""


def rolled_blind(typed: str) -> Card:
    """For the roller, who may not see the result."""
    return Card("🙈 Rolled blind", GOLD, escape(typed), "Only the referees can read the result.")
