"""No private option makes a difference that a player sees, unless a roll is meant to show it.

The options come from the commands' own declarations, so a new one fails here until it has a pair of values.
"""

import json

import pytest

from bot.engine.options import Choice, Flag, Number, Seal
from tests.bot.cogs.test_leaks import blind, public_options
from tests.dice import rolls
from tests.table import REFUSED, filled_in, labels, seated, text

# Two values for each text option. Those of `hd` and `stats` give the same save, which a roll does show.
TEXTS = {
    "hd": ("10", "11+2*"),
    "stats": (
        "Ogre: HD 5, ML 7, wants food",
        "Ogre faction none scorns coin AC 2, HD 1, Sv F4, ML 7, best friendly",
    ),
    "faction": ("Guild", "Cult"),
    "rival": ("Guild", "Cult"),
    "table": ("hiring", "wandering-monsters"),
    "wants": ("food", "coin, news"),
    "scorns": ("food", "coin"),
    "best": ("trusting", "friendly"),
    "damage": ("1d4 cold", "9d6 acid, save vs breath at +2"),
    "effect": ("sleep", "save or die"),
    **dict.fromkeys(("notes", "clue", "when_safe"), ("One", "Another")),
}
# By option, the steps that are meant to show it to the players. They are left out for that option.
SHOWN_BY = {
    "reaction": {
        **dict.fromkeys(("save", "save_bonus", "wisdom", "mindless"), ("befriend", "offer", "morale")),
        **dict.fromkeys(("stats", "wants", "scorns"), ("offer",)),
        "best": ("befriend", "offer"),
        "morale": ("morale",),
        "faction": ("reveal", "open"),
    },
    "trap set": {
        **dict.fromkeys(("trap_level", "decoy", "chance"), ("spring", "remove", "reveal")),
        **dict.fromkeys(
            ("damage", "effect", "save_against", "save_bonus", "on_save", "hits", "resets"),
            ("spring", "reveal"),
        ),
        "clue": ("spring", "remove", "reveal"),
        "when_safe": ("remove",),
    },
}
# test_leaks.py varies the secrets of whole keys, and these only choose a key or a room.
CHOOSE_FROM_A_KEY = {"key", "room", "meet"}


def private_options(table):
    """Return each command's private options, by the command's name."""
    found = {}
    for command in table.env.bot.tree.walk_commands():
        for name, option in command.extras.get("options", {}).items():
            is_private = option.makes_private or option.help.startswith("Private")
            if is_private and not isinstance(option, Seal) and name not in CHOOSE_FROM_A_KEY:
                found.setdefault(command.qualified_name, {})[name] = option
    return found


def two_values(name, option):
    match option:
        case Number():
            return min(max(option.low, 3), option.high - 1), min(option.high, 5)
        case Flag():
            return False, True
        case Choice():
            return option.choices[0], option.choices[-1]
    return TEXTS[name]


async def steps_on_a_creature(table, card, skipped):
    ref = table.ref
    panel = await table.press(ref, card, "Referee")
    yield
    if "befriend" not in skipped:
        await table.press(table.brand, card, "Befriend", rolls(check=2))
        yield
    if "offer" not in skipped:
        await table.fill(table.tam, await table.press(table.tam, card, "Offer"), offer=["help"])
        yield
    if "morale" not in skipped and (form := await table.press(ref, panel, "Morale")).modal:
        await table.fill(ref, form, morale="7")
    await table.fill(ref, form := await table.press(ref, panel, "Terms and notes"), **filled_in(form))
    yield
    if "Reveal" in labels(panel) and "reveal" not in skipped:
        if "Change morale score" in labels(panel):
            await table.fill(ref, await table.press(ref, panel, "Change morale score"), morale=table.morale)
        await table.press(ref, panel, "Reveal")
        yield
    await table.press(ref, panel, "End encounter")
    yield


async def steps_on_a_trap(table, card, skipped):
    ref, brand = table.ref, table.brand
    yield
    await table.press(brand, card, "Search", rolls(search=6))
    await table.press(brand, await table.press(brand, card, "Disarm"), "Roll", rolls(disarm=(3, 4)))
    await table.press(brand, card, "Go ahead", rolls(trap=6))
    yield
    panel = await table.press(ref, card, "Referee")
    if "spring" not in skipped:
        await table.press(table.tam, card, "Go ahead", rolls(trap=1))
        await table.press(ref, panel, "Re-arm")
        yield
    if "remove" not in skipped:
        await table.do(table.mira, "disarm", rolls(disarm=(6, 6)))
        yield
    if "reveal" not in skipped:
        await table.press(ref, panel, "Reveal")
        yield


async def steps_on_a_faction(table, _, skipped):
    """Meet one of the faction's creatures. Make it no offer, which would show the faction's terms."""
    card = await table.post("reaction", faction=table.name, mood=3)
    async for _ in steps_on_a_creature(table, card, {"offer"}):
        yield


async def steps_on_a_delve(table, _, skipped):
    """Pass fewer turns than either value of `every`, because players can count the checks."""
    for label in ("Light", "Next turn"):
        await table.tap(table.ref, label)
        yield
    await table.do(table.ref, "delve end")
    yield


async def steps_on_morale(table, _, skipped):
    yield


STEPS = {
    "reaction": (steps_on_a_creature, "creature"),
    "trap set": (steps_on_a_trap, "name"),
    "faction set": (steps_on_a_faction, "name"),
    "delve start": (steps_on_a_delve, None),
    "morale": (steps_on_morale, None),
}
# What Mira asks for after each step. The answers are read from the channel afterwards.
ASKS = {
    "reaction": ["odds influence", "encounter list", "faction list"],
    "trap set": ["odds disarm", "trap list"],
    "faction set": ["odds influence", "faction list"],
    "delve start": ["delve show"],
    "morale": ["encounter list"],
}


async def play(table, command, side, fixed):
    """Use the command once for each of its private options, giving that one its value for this side."""
    steps, named_by = STEPS[command]
    table.dice.otherwise, table.morale = lambda sides: min(3, sides), str(5 + side)
    await table.start()
    if "system" in fixed:
        await table.do(table.ref, "game set", system=fixed["system"])
    if command == "morale":
        await table.post("reaction", secret=True, morale=7)
    for name, option in private_options(table)[command].items():
        skipped, table.name = SHOWN_BY.get(command, {}).get(name, ()), name
        is_for_this_system = (name == "wisdom") == ("system" in fixed)
        if name == named_by or not is_for_this_system or ("open" in skipped and not fixed.get("secret")):
            continue
        options = {name: two_values(name, option)[side], **({named_by: name} if named_by else {})}
        options |= {option: value for option, value in fixed.items() if option != "system"}
        asked = await table.do(table.ref, command, **options)
        assert REFUSED not in text(asked)
        assert "❓" not in text(asked)
        async for _ in steps(table, table.latest(), skipped):
            table.dice.faces.clear()
            for each in ASKS[command]:
                await table.do(table.mira, each, **({"aim": "befriend"} if "influence" in each else {}))
        for each in ("log show", "catchup"):
            await table.do(table.mira, each)
    for each in ("log export", "privacy export"):
        await table.do(table.mira, each)


async def all_that_mira_saw(table):
    seen = [public_options(table), table.pinged()]
    for message in table.channel.history(viewer=table.mira):
        files = [(await file.read()).decode() for file in message.attachments]
        seen.append(
            [message.content, [each.to_dict() for each in (*message.embeds, *message.components)], files]
        )
    return [blind(json.dumps(each, ensure_ascii=False)) for each in seen]


@pytest.mark.parametrize(
    ("command", "fixed"),
    [
        *((command, {}) for command in STEPS if command != "morale"),
        ("morale", {"encounter": "#5"}),
        ("reaction", {"secret": True}),
        ("reaction", {"system": "shadowdark"}),
    ],
)
async def test_a_private_option_makes_no_difference_to_a_player(tmp_path, workers, command, fixed):
    views = []
    for side in (0, 1):
        async with seated(tmp_path / str(side), workers) as table:
            await play(table, command, side, fixed)
            views.append(await all_that_mira_saw(table))
    assert len(views[0]) > 10
    assert not any("Sorry" in each for each in views[0])
    for mine, theirs in zip(*views, strict=True):
        assert mine == theirs


async def test_every_command_with_a_private_option_is_played(table):
    assert set(private_options(table)) == set(STEPS)
