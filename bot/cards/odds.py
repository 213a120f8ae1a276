"""Cards for odds. None holds a secret, so any of them may be shared."""

from fractions import Fraction

from bot.cards import encounters, traps
from bot.cards.card import BLUE, ORANGE, Button, Card, File, press
from bot.cards.rolls import charisma_note
from bot.cards.text import added, clip, dotted, escape, figure, lines_within, percent, stacked
from bot.play import options as o
from bot.play.odds import InfluenceOdds, TableOdds, TrapOdds
from rules.dice import Expression
from rules.dice.spreads import Summary

_BAR = 10
_CASES = {"": "", "low": "If the trap's level is below {}", "high": "If it is {} or above"}
_RESULTS = {
    "overwhelmed": "Triumph",
    "swayed": "Works",
    "passed": "Check passes",
    "resisted": "It saves",
    "failed": "Check fails",
    "backfired": "Backfires",
}


def bar(chance: Fraction, label: str) -> str:
    filled = round(chance * _BAR)
    filled = min(max(filled, chance > 0), _BAR - (chance < 1))
    return f"`{'█' * filled}{'░' * (_BAR - filled)} {percent(chance):>6}` {label}"


def shareable(card: Card, action: str = "share") -> Card:
    card.rows = [[Button("Share", press(action))]]
    return card


def of_disarm(odds: TrapOdds) -> Card:
    card = Card(
        "📊 Odds of disarming",
        BLUE,
        author=dotted(f"{odds.who} ({traps.hands_words(odds.hands)})", odds.sight and odds.sight.name),
    )
    for case, chances in odds.cases.items():
        lines = "\n".join(
            bar(chances.get(outcome, Fraction(0)), words) for outcome, (_, words, _) in traps.OUTCOMES.items()
        )
        if case:
            card.fields.append((_CASES[case].format(odds.hands.level), lines))
        else:
            card.text = lines
    card.footer = f"Trap {traps.level_words(odds.level)}" if odds.level else "If there is a trap at all"
    return card


def risk(odds: TrapOdds, game: int, number: int, typed: o.Disarm) -> Card:
    """What a player sees before the dice, on pressing Disarm."""
    card = of_disarm(odds)
    worst = max(case.get("triggered", Fraction(0)) for case in odds.cases.values())
    card.title, card.colour = f"🪤 {percent(worst)} to set it off", ORANGE
    ids = game, number, typed.thief_level, typed.dex, typed.training
    row = [Button("Roll", press("lift", *ids), "success")]
    if odds.precaution_helps:
        card.working = "A precaution, such as soaking your clothes, earns a saving throw if it goes off."
        row.append(Button("Take a precaution and roll", press("precaution", *ids), "primary"))
    card.rows = [row]
    return card


def of_table(odds: TableOdds, title: str) -> Card:
    table, rows = odds.table, odds.rows
    lines = []
    for band, chance in rows[:: table.favour]:
        label = f"**{escape(band.symbol) or band.span}** {escape(clip(band.name or band.text, 100))}"
        lines.append(bar(chance, label) if len(rows) <= 20 else f"`{percent(chance):>6}` {label}")
    working = table.dice.text + added(odds.modifiers) + (", and low is good" if table.low_is_good else "")
    card = Card(f"{title} {escape(table.name)}", BLUE, working, footer=table.note)
    card.text = stacked(lines_within(lines, 3_500), charisma_note(odds.charisma_unused))
    if card.text.endswith("more") or any(not band.name and len(band.text) > 100 for band, _ in rows):
        whole = (f"{band.span}\t{percent(chance)}\t{dotted(band.name, band.text)}" for band, chance in rows)
        card.file = File("table.txt", "\n".join(whole).encode())
    return card


def of_influence(odds: InfluenceOdds) -> Card:
    lines = []
    for result, mood, chance in sorted(odds.rows, key=lambda row: list(_RESULTS).index(row[0])):
        lands = f": {escape(mood.band.name.lower())}" if mood else ""
        lines.append(bar(chance, _RESULTS[result] + lands))
    if odds.save is None:
        footer = "Its save is secret, so these are the odds of the check alone"
    else:
        footer = f"It {encounters.save_words(odds.save, odds.save_bonus)}"
    author = dotted(f"{odds.who} (Charisma {odds.charisma})", odds.sight and odds.sight.name)
    return Card(f"📊 Odds to {odds.aim}", BLUE, text="\n".join(lines), author=author, footer=footer)


def of_roll(expression: Expression, summary: Summary, chart: bytes) -> Card:
    endless = bool(summary.depth) and expression.high > summary.high
    reach = f"{figure(summary.low)} to {figure(summary.high)}{' and beyond' * endless}"
    mean = f"{summary.mean:,.2f}".rstrip("0").rstrip(".")
    card = Card(f"📊 Odds of {clip(expression.text, 200)}", BLUE, f"Mean **{mean}** · range **{reach}**")
    card.text = stacked(
        None if summary.passes is None else bar(summary.passes, "to pass"),
        "These are the odds of each of the rolls." if expression.repeats > 1 else None,
        f"*Each die is cut off after {summary.depth} explosions, which happens under once in a million.*"
        if summary.depth
        else None,
    )
    card.file = File("odds.png", chart)
    return card
