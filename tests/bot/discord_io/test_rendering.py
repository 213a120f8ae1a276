"""Every card fits Discord's limits, and says what was rolled."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cogs.dice.events import DiceRolled, RollText
from bot.discord_io import rendering
from bot.engine.cards.card import Card
from bot.engine.cards.entries import public_card
from bot.engine.cards.text import escape, prose
from bot.engine.cards.working import dice
from bot.engine.views import EntryView
from rules.dice import Dice, parse
from rules.errors import Refusal
from tests.dice import Script, rolls
from tests.strategies import expressions
from tests.table import text


def rolled(typed):
    expression = parse(typed)
    tray = Dice(Script())
    results = tuple(tray.roll(expression) for _ in range(expression.repeats))
    event = DiceRolled(RollText(who="*" * 32, label=expression.label, notes=expression.notes), results)
    entry = EntryView(1, 10**9, event, seal="0" * 64, salt="0" * 32)
    return results, public_card(entry)


@settings(max_examples=300)
@given(expressions)
def test_the_total_agrees_with_the_dice_shown(typed):
    (roll,), _ = rolled(typed)

    def pool(found):
        kept = [face for face in found[2].split(", ") if not face.startswith("~~")]
        return str(
            sum(face.startswith("**") for face in kept)
            if "cs" in found[1]
            else sum(int(f.rstrip("!")) for f in kept)
        )

    sums = re.sub(r"(\d+d\S+) \(([^()]*)\)", pool, dice(roll, room=10_000))
    sums, _, least = sums.translate(str.maketrans({"−": "-", "×": "*", "÷": "//"})).partition(" min ")
    assert roll.total == (max(eval(sums), int(least)) if least else eval(sums))


@settings(max_examples=200)
@given(
    st.sampled_from([1, 2, 10, 70, 71, 140, 500, 1000]),
    st.sampled_from(["d6", "d1000000", "d1000000*999999", "d6kh1", "d20>=d20", "dF[**]", "d4" + "+1" * 150]),
    st.integers(0, 170),
    st.sampled_from("*a🎲"),
)
def test_the_longest_rolls_fit_and_keep_every_total(repeats, die, length, letter):
    try:
        results, card = rolled(f"{repeats}#{max(900 // repeats, 1)}{die} # {letter * length * 2}"[:500])
    except Refusal:
        return
    embed = rendering.embed_of(card)
    assert embed.title == card.title, "nothing may be clipped"
    assert card.working in embed.description
    assert card.text in embed.description
    shown = card.file.data.decode() if card.file else embed.title + " " + embed.description
    numbers = set(re.findall(r"-?\d+", re.sub(r"(?<=\d),(?=\d)", "", shown).replace("−", "-")))
    assert {str(roll.total) for roll in results} <= numbers


def test_a_card_that_is_too_long_is_cut_to_discords_limits():
    long = "x" * 5_000
    embed = rendering.embed_of(Card(long, 0, text=long, author=long, footer="f", fields=[(long, long)] * 2))
    assert len(embed.title) == 256
    assert len(embed.author.name) == 256
    assert len(embed.fields[0].name) == 256
    assert len(embed.fields[0].value) == 1_024
    assert len(embed) == 6_000
    assert embed.description[-1] == "…"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("# big", r"\# big"),
        ("1. one", r"1\. one"),
        ("- a-b", r"\- a-b"),
        ("<t:1:R> ||x||", r"\<t:1:R\> \|\|x\|\|"),
    ],
)
def test_escaping(typed, shown):
    assert escape(typed) == shown


def test_a_refusal_keeps_its_code_spans_and_escapes_the_rest():
    assert prose("*a* `*b*` `") == r"\*a\* `*b*` \`"


def long(length):
    """Return underscores, since each one doubles when it is escaped."""
    return "_" * length


@pytest.fixture
async def wordy(table):
    """Start a game whose rules, table and character all have the longest text allowed."""
    row = f"{{name: '{long(60)}', text: '{long(900)} d6 <roll t>', symbol: '{long(20)}'}}"
    rules = f"version: 1\nwording: {{trap_triggered: {long(1000)}, influence_swayed: {long(1000)}}}\n"
    rules += f"reactions:\n  t:\n   name: {long(60)}\n   bands:\n"
    rules += "".join(f"    {number}: {row}\n" for number in range(1, 101))
    await table.start()
    preview = await table.do(table.ref, "rules import", file=("a.yaml", rules.encode()))
    await table.press(table.ref, preview, "Import")
    await table.do(table.mira, "character set", name=long(60), dexterity=3, charisma=18)
    return table


def answered(results):
    """simcord rejects a message that passes a limit, as Discord would, and then there is no response."""
    return not any("Sorry" in text(result) or "Nothing was" in text(result) for result in results)


async def test_the_longest_words_on_a_traps_cards(wordy):
    table, ref = wordy, wordy.ref
    trap = await table.post(
        "trap set", name=long(80), description=long(1000), notes=long(1000), damage="100d1000 " + long(90)
    )
    results = [
        await table.do(ref, "disarm", 3, 3, trap=long(80), dex=9, precaution=long(200)) for _ in range(12)
    ]
    sprung = await table.do(table.mira, "disarm", trap=long(80), precaution=long(200), dex=4)
    assert f"{(await table.log())[-1]['taken']:,} damage" in text(sprung)
    panel = await table.press(ref, trap, "Referee")
    results += [sprung, panel, await table.press(ref, panel, "Reveal")]
    results += [await table.do(ref, command) for command in ("log show", "trap list")]
    assert answered([*results, await table.do(ref, "trap show", name=long(80))])


async def test_the_longest_words_on_an_encounters_cards(wordy):
    table, ref = wordy, wordy.ref
    creature = await table.post(
        "reaction", creature=long(80), table="t", place="outdoors", morale=7, secret=True
    )
    results = [
        await table.do(
            ref, "influence", rolls(check=1, save=10), aim="befriend", character=long(60), says=long(500)
        )
        for _ in range(12)
    ]
    panel = await table.press(ref, creature, "Referee")
    results += [panel, await table.press(ref, panel, "Reveal")]
    swayed = await table.do(
        table.brand, "influence", rolls(check=1, save=10), aim="provoke", says=long(500), charisma=17
    )
    assert "Save to resist: 1d20 (**10**)" in text(swayed)
    for command in ("log show", "encounter list", "encounter show", "rules show"):
        results.append(await table.do(ref, command))
    results += [await table.do(ref, f"table {verb}", name="t") for verb in ("roll", "show")]
    assert answered([*results, swayed])
