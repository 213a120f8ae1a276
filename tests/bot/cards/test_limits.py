"""Every card fits Discord's limits, and says what was rolled."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards import entries
from bot.cards.text import dice, escape, prose
from bot.desk import wire
from bot.play.facts import Rolled
from bot.play.notices import Notice
from rules.dice import Dice, parse
from rules.errors import Refusal
from tests.dice import Script
from tests.strategies import expressions
from tests.table import text


def rolled(typed):
    expression = parse(typed)
    tray = Dice(Script())
    rolls = tuple(tray.roll(expression) for _ in range(expression.repeats))
    words = {"who": "*" * 32, "label": expression.label, "notes": expression.notes}
    return rolls, entries.announce(Notice(1, 10**9, Rolled(rolls), words, seal="0" * 64, salt="0" * 32))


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
        rolls, card = rolled(f"{repeats}#{max(900 // repeats, 1)}{die} # {letter * length * 2}"[:500])
    except Refusal:
        return
    embed = wire.embed_of(card)
    assert wire.size_of(embed) <= 6_000
    assert len(embed["title"]) <= 256
    assert card.text in embed["description"], "nothing may be clipped"
    shown = card.file.data.decode() if card.file else embed["title"] + " " + embed["description"]
    numbers = set(re.findall(r"-?\d+", re.sub(r"(?<=\d),(?=\d)", "", shown).replace("−", "-")))
    assert {str(roll.total) for roll in rolls} <= numbers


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


async def test_the_longest_words_on_every_card(table):
    """simcord rejects a message that passes a limit, as Discord would."""

    def long(length):
        return "_" * length

    rows = "".join(
        f"    {n}: {{name: '{long(60)}', text: '{long(900)} d6 <roll t>', symbol: '{long(20)}'}}\n"
        for n in range(1, 101)
    )
    rules = f"version: 1\nwording: {{trap_triggered: {long(1000)}, influence_swayed: {long(1000)}}}\n"
    rules += f"reactions:\n  t:\n   name: {long(60)}\n   bands:\n{rows}"
    ref, mira = table.ref, table.mira
    await table.start()
    await table.press(ref, await table.do(ref, "rules import", file=("a.yaml", rules.encode())), "Import")
    await table.do(mira, "character set", name=long(60), dexterity=3, charisma=18)
    trap = await table.post(
        "trap set", name=long(80), description=long(1000), notes=long(1000), damage="100d1000 " + long(90)
    )
    creature = await table.post(
        "reaction", creature=long(80), table="t", place="outdoors", morale=7, secret=True
    )
    results = []
    for _ in range(12):
        results.append(await table.do(ref, "disarm", 3, 3, trap=long(80), dex=9, precaution=long(200)))
        results.append(
            await table.do(ref, "influence", 1, 10, aim="befriend", character=long(60), says=long(500))
        )
    results.append(await table.do(mira, "disarm", trap=long(80), precaution=long(200), dex=4))
    for card in (trap, creature):
        panel = await table.press(ref, card, "Referee")
        results += [panel, await table.press(ref, panel, "Reveal")]
    results.append(
        await table.do(
            table.brand, "influence", 1, 10, aim="provoke", says=long(500), charisma=17, encounter="#8"
        )
    )
    for command in ("log show", "trap list", "trap show", "encounter list", "encounter show", "rules show"):
        results.append(await table.do(ref, command, **{"name": long(80)} if command == "trap show" else {}))
    results += [await table.do(ref, f"table {verb}", name="t") for verb in ("roll", "show")]
    assert not any("Sorry" in text(result) or "Nothing was" in text(result) for result in results)
