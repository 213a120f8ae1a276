"""Every cell of docs/permissions.md is true."""

import re
from pathlib import Path

import pytest
import pytest_asyncio
from discord import app_commands

from bot.engine.names import short_id
from tests.dice import rolls
from tests.table import REFUSED, filled_in, refusal, seated, text

PAGE = (Path(__file__).parents[3] / "docs" / "permissions.md").read_text("utf-8")
ROWS = {
    name: cells.split(" | ") for name, cells in re.findall(r"`([/:\w -]+)` \| ((?:\w+ \| ){4}\w+) \|", PAGE)
}
ROLES = ("referee", "player", "outsider", "other game", "other server")
MARKS = ("Mira", "Xorn", "Zinc", "Quartz")
KEY = b"# Quartz mine\n## 1. Zinc seam\nDoor: Gate to 2, locked\nDoor: Stair\nThing: Cart; level 1\n## 2. End"
SECRET_ROLL, OPEN_ROLL, TRAP, ENCOUNTER, ENDED = 5, 6, 7, 8, 10

# What proves that a "yes" worked: words in the reply, and the kind of entry that it logs.
EFFECTS = {
    "/roll": ("1d6", "roll"),
    "/check": ("Ability check", "check"),
    "/save": ("vs 9+", "save"),
    "/disarm": ("2d6", "disarm"),
    "/reaction": ("rolls a reaction", "reaction"),
    "/influence": ("tries to befriend", "influence"),
    "/help": ("Tenfoot: playing", None),
    "/odds disarm": ("Odds of disarming", None),
    "/odds reaction": ("Odds on Plain d6", None),
    "/odds influence": ("Odds to befriend", None),
    "/odds roll": ("Mean **3.5**", None),
    "/trap set": ("Pit is set", "trap"),
    "/trap list": ("Zinc box", None),
    "/trap show": ("Zinc box", None),
    "/encounter list": ("Old Xorn", None),
    "/encounter show": ("Xorn", None),
    "/character set": ("evel 2", "character"),
    "/character use": ("In use in this game", None),
    "/character show": ("CHA **14**", None),
    "/character list": ("Characters", None),
    "/character delete": ("Delete Mira?", None),
    "characters:delete": ("Mira is deleted", "character"),
    "tables:tell": ("From the sealed roll", "reveal"),
    "core:discard": ("the upload is deleted", None),
    "/macro set": ("bow is saved", None),
    "/macro list": ("Macros", None),
    "/macro delete": ("Zinc blade is deleted", None),
    "/game start": (None, None),
    "/game show": ("**Referees:** <@", None),
    "/game referee": ("new is now a referee", "game"),
    "/game link": ("A channel joins", "game"),
    "/game set": ("ungeon level", "game"),
    "/game delete": ("Delete this game?", None),
    "/rules show": ("`steps` **2**", None),
    "/rules export": ("Edit the file", None),
    "/rules set": ("`player` → `party`", "rules"),
    "/rules import": ("Table `a` is new", None),
    "/rules reset": ("`steps`: `2` → `1`", None),
    "/table roll": ("Hiring: ", "table"),
    "/table show": ("Accepts gladly", None),
    "/table share": ("players may now see", "rules"),
    "/log show": ("`#12`", None),
    "/log export": ("ntries 1 to 15", None),
    "/log stats": ("Too soon to say", None),
    "/privacy export": ("Your data", None),
    "/privacy delete": ("Erase your data?", None),
    "/rules class": ("`bard` saves as a thief", "rules"),
    "/party show": ("Mira · thief 3", None),
    "/party order": ("**Front:** Tam, Mira", "party"),
    "/party close": ("The party is closed", "party"),
    "/party open": ("The party is open", "party"),
    "/call": ("Everyone: save against death", "call"),
    "/explore": ("The door", "explore"),
    "/hire": ("Mira hires", "hire"),
    "/morale": ("against morale 7", "morale"),
    "/faction set": ("Quartz guild", "faction"),
    "/faction show": ("Old Xorn", None),
    "/faction list": ("Quartz guild", None),
    "/faction delete": ("Delete Quartz guild?", None),
    "/catchup": ("📬 Since you last looked", None),
    "/key import": ("1 room, 0 creatures", None),
    "/key sample": ("10 rooms", None),
    "/key list": ("Quartz mine", None),
    "/key edit": ("is updated", None),
    "/key export": ("import it again", None),
    "/key delete": ("Delete Quartz mine?", None),
    "/room": ("Zinc seam", "shown"),
    "/delve start": ("Turn 1", "delve"),
    "/delve turn": ("Turn 2", "turn"),
    "/delve light": ("Torch: 6", "light"),
    "/delve show": ("Turn 1", None),
    "/delve end": ("The delve is over", "delve"),
    "keys:import": ("is ready", None),
    "keys:edit": ("is updated", None),
    "keys:delete": ("is deleted", None),
    "delves:start": ("Turn 1", "delve"),
    "delves:end": ("The delve is over", "delve"),
    "delves:loyalty": ("Wat", "morale"),
    "clock:turn": ("Turn 2", "turn"),
    "clock:rest": ("Turn 2", "turn"),
    "clock:light": ("Torch: 6", "light"),
    "clock:wanderers": ("Wandering monsters: ", "reaction"),
    **dict.fromkeys(("clock:roam", "clock:douse", "clock:correct"), ("Referee panel", "ruling")),
    "exploring:listen": ("Hears nothing", "explore"),
    "exploring:search": ("Finds nothing", "explore"),
    "exploring:force": ("Gate: ", "explore"),
    "exploring:pick": ("Gate: ", "explore"),
    "rooms:go": ("Gate: locked", "exit"),
    "rooms:here": ("Area 1", None),
    "rooms:let": ("does not say where", "crossing"),
    "rooms:wait": ("Not yet", "ruling"),
    "rooms:move": ("Area 2", "room"),
    "rooms:overrule": ("Gate: open", "ruling"),
    "rooms:resume": ("may carry on", "ruling"),
    "catchup:since": ("📬 Since you last looked", None),
    "catchup:scene": ("Only the referee knows the mood", None),
    "calls:show": ("⏳ Mira", None),
    "factions:older": ("Old Xorn", None),
    "factions:delete": ("is deleted", "faction"),
    "encounters:offer": ("offers food", "influence"),
    "encounters:rule": ("The offer is accepted", "ruling"),
    "encounters:meet": ("rats", "reaction"),
    "encounters:standing": ("Quartz guild: +1", "faction"),
    **dict.fromkeys(
        ("encounters:creature", "encounters:terms", "encounters:meeting"), ("Referee panel", "edit")
    ),
    "traps:again": ("Nothing happens", "trigger"),
    "calls:mine": ("Mira **", "save"),
    "calls:rest": ("Mira **", "save"),
    "hiring:improve": ("Mira hires", "hire"),
    "hiring:clear": ("is forgotten", "ruling"),
    "party:leave": ("Mira leaves the party", "party"),
    "house_rules:class": ("`bard` saves as a thief", "rules"),
    "house_rules:settings": ("`steps` **", None),
    "search": ("Found nothing", "search"),
    "disarm": ("to set it off", None),
    "trigger": ("Nothing happens", "trigger"),
    "befriend": ("tries to befriend", "influence"),
    "provoke": ("tries to provoke", "influence"),
    "again": ("Zinc", "roll"),
    "read": ("1d20", None),
    "reveal": ("revealed by", "reveal"),
    "post": ("A secret roll", None),
    "keep": ("WIS **9**", "character"),
    "panel": ("morale 7", None),
    "inspect": ("morale 7", None),
    **dict.fromkeys(("worse", "better", "mood"), ("the referee sets the mood", "ruling")),
    "bonus": ("+3 to saves", "ruling"),
    "morale": ("against morale 7", "morale"),
    "grant": ("Everybody may try", "ruling"),
    "end": ("the encounter is over", "ruling"),
    "reopen": ("the encounter resumes", "ruling"),
    "rearm": ("is reset", "ruling"),
    "remove": ("is made safe", "ruling"),
    "unveil": ("Xorn is revealed", "reveal"),
    "adopt": ("Table `a` is new", "rules"),
    "house_rules:paste": ("Table `a` is new", None),
    "house_rules:switch": ("Table `a-why` is new", None),
    "demolish": ("has been deleted", None),
    "page": ("`#8`", None),
    "entry": ("Zinc", None),
    "share": ("Odds", None),
    "chart": ("Odds of 2d6", None),
    "mine": ("Your data", None),
    "erase": ("Your data is erased", None),
    "cancel": ("Cancelled", None),
    "topic": ("Tenfoot: dice", None),
    "traps:roll": ("works at it", "disarm"),
    "traps:precaution": ("works at it", "disarm"),
    "encounters:undo": ("is undone", "ruling"),
    "encounters:morale-score": ("morale 8", "ruling"),
    "log:players-copy": ("players' copy: entries 1 to 9", None),
    "privacy:erase-referee": ("Your data is erased", None),
    "core:answer": ("Mira tries to befriend", "influence"),
}
ANSWERS = {
    "class_": ["elf"],
    "dex": "12",
    "charisma": "9",
    "precaution": "Gloves",
    "mood": "3",
    "save_bonus": "3",
    "morale": "8",
    "text": "# A\n- a",
    "name": "bard",
    "saves_as": ["thief"],
    "offer": "More",
}


async def world(table):
    """Play a game that has something of every kind. Return each role's person and channel."""
    await table.start()
    await table.do(table.mira, "roll", dice="d20", secret=True)
    await table.do(table.mira, "roll", dice="d20 Zinc")
    await table.post("trap set", name="Zinc box", decoy=True)
    await table.post("reaction", creature="Xorn", morale=7, secret=True)
    await table.do(table.brand, "influence", aim="befriend")
    await table.post("reaction", creature="Old Xorn", faction="Quartz guild")
    await table.forge(table.ref, f"end:{table.game}:{ENDED}")
    await table.do(table.ref, "rules set", setting="steps", value="2")
    await table.forge(table.tam, f"trigger:{table.game}:{TRAP}")
    await table.do(table.ref, "game referee", user=table.join("deputy"))
    await table.press(
        table.ref, await table.do(table.ref, "rules import", file=("own.csv", b"1,a")), "Import"
    )
    await table.do(table.mira, "macro set", name="Zinc blade", dice="d6")
    far = table.env.create_guild("Far")
    people = {
        "referee": (table.ref, table.channel),
        "player": (table.mira, table.channel),
        "outsider": (table.join("outsider"), table.channel),
        "other game": (table.join("neighbour"), table.guild.create_text_channel("next-door")),
        "other server": (far.add_member(table.env.create_user("stranger")), far.create_text_channel("away")),
    }
    for who, at in (people["other game"], people["other server"]):
        await table.do(who, "game start", at=at)
    return people


def options_for(table, command, who):
    if command == "game referee":
        return {"user": who.guild.add_member(table.env.create_user("new"))}
    if command == "game link":
        return {"channel": who.guild.create_text_channel("annex")}
    return {
        "roll": {"dice": "d6"},
        "check": {"score": 9},
        "save": {"target": 9},
        "disarm": {"dex": 12, "trap": "Needle"},
        "influence": {"aim": "befriend", "charisma": 9, "encounter": f"#{ENCOUNTER}"},
        "encounter show": {"encounter": f"#{ENCOUNTER}"},
        "table share": {"name": "own"},
        "trap set": {"name": "Pit"},
        "party order": {"names": "Tam"},
        "faction set": {"name": "Quartz guild" if who is table.ref else "Other", "standing": 1},
        **{command: {"name": "quartz GUILD"} for command in ("faction show", "faction delete")},
        "call": {"save": "death"},
        "explore": {"action": "force"},
        "hire": {"name": "Wat", **({"character": "mira"} if who is table.ref else {})},
        "morale": {"encounter": f"#{ENCOUNTER}"},
        "character set": {"level": 2},
        "character use": {"name": "mira"},
        "character show": {"name": "mira"},
        "character delete": {"name": "mira"},
        "macro set": {"name": "bow", "dice": "d6"},
        "macro delete": {"name": "zinc blade"},
        "game set": {"dungeon_level": 2},
        "rules set": {"setting": "tries", "value": "party"},
        "key import": {"file": ("a.md", b"## 1. Hall")},
        "key edit": {"room": "2"},
        "delve turn": {"rest": True},
        "rules import": {"file": ("a.csv", b"1,a\n2,b")},
        "table roll": {"name": "hiring"},
        "table show": {"name": "hiring"},
    }.get(command.removeprefix("odds "), {})


async def id_in_a_delve(table, name):
    """Set up as much of a delve as this command or button needs, and return the button's id."""
    ref, game, feature = table.ref, table.game, re.match(r"/?([a-z]+)", name)[1]
    preview = await table.do(ref, "key import", file=("a.md", KEY))
    if name != "keys:import":
        await table.press(ref, preview, "Import")
    if feature in ("delve", "delves", "clock") and "start" not in name:
        await table.do(ref, "delve start", every=1 if name == "clock:wanderers" else 0)
        await table.tap(ref, "Light")
        await table.tap(ref, "Referee")
    if name == "clock:wanderers":
        await table.tap(ref, "Next turn", rolls(wandering_check=1))
    if name == "delves:loyalty":
        await table.do(ref, "hire", name="Wat", character="Mira", agreed=True)
        await table.do(ref, "delve end")
    if feature in ("room", "rooms", "exploring") or name == "keys:edit":
        await table.do(ref, "room", room="1")
        await table.do(ref, "party close")
    if name in ("rooms:let", "rooms:wait"):
        await table.tap(table.tam, "Stair")
    if name == "rooms:resume":
        await table.tap(table.tam, "Go ahead", rolls(trap=1))
        await table.do(ref, "room")
    if name == "keys:delete":
        await table.do(ref, "key delete")
    if name.startswith("/"):
        return None
    cards = [*table.messages(), *table.messages(private=True)]
    ids = [item["custom_id"] for card in cards for row in card.components for item in row["components"]]
    return next((each for each in ids if each.startswith(f"{name}:")), f"{name}:{game}")


async def id_for(table, name):
    """Set up what this command or button needs. Return the button's id, or None for a command."""
    game = table.game
    if re.match("/(key|room|delve)|(keys|rooms|delves|clock|exploring):", name):
        return await id_in_a_delve(table, name)
    if name == "/party open":
        await table.do(table.ref, "party close")
    if name.startswith("/"):
        return None
    if name in ("house_rules:class", "house_rules:settings"):
        return name
    if name == "calls:show":
        return (await id_for(table, "calls:mine")).replace("mine", "show").removesuffix(":")
    if name == "encounters:rule":
        await table.do(table.tam, "influence", aim="befriend", offer="food", encounter="Xorn")
        return f"{name}:{game}:{ENCOUNTER}:16:accepted"
    if name == "encounters:meet":
        file = ("lair.csv", b"1,3 rats: HD 1")
        await table.press(table.ref, await table.do(table.ref, "rules import", file=file), "Import")
        return (await table.do(table.ref, "table roll", name="lair")).response.components[0]["components"][0][
            "custom_id"
        ]
    if name.startswith(("calls:", "hiring:")):
        if name.startswith("calls:"):
            card = await table.do(table.ref, "call", save="death", who="Mira")
        else:
            faces, modifier = ((3, 3), 0) if name == "hiring:improve" else ((1, 1), -1)
            card = await table.do(
                table.ref, "hire", rolls(reaction=faces), name="Wat", character="Mira", modifier=modifier
            )
        ids = [item["custom_id"] for item in card.response.components[0]["components"]]
        return next(each for each in ids if each.startswith(name))
    if name in ("adopt", "core:discard"):
        preview = await table.do(table.ref, "rules import", file=("a.csv", b"1,a\n2,b"))
        return preview.response.components[0]["components"][0 if name == "adopt" else -1]["custom_id"]
    if name == "tables:tell":
        rolled = await table.do(table.ref, "table roll", name="own")
        return rolled.response.components[0]["components"][0]["custom_id"]
    if name.startswith("house_rules:"):
        form = await table.do(table.ref, "rules import")
        preview = await table.fill(table.ref, form, name="a", text="d2,Who,Why\n1,a,b\n2,c,d")
        ids = [item["custom_id"] for row in preview.response.components for item in row["components"]]
        return next(each for each in ids if each.startswith(name))
    character = table.sql("SELECT id FROM characters WHERE name = 'Mira'")[0][0]
    ids = {
        **dict.fromkeys(("search", "disarm", "trigger", "rearm", "remove"), f":{game}:{TRAP}"),
        **dict.fromkeys(("read", "reveal", "post"), f":{game}:{SECRET_ROLL}"),
        **dict.fromkeys(("demolish", "entry"), f":{game}"),
        **dict.fromkeys(("share", "chart", "erase", "cancel"), ""),
        "traps:again": f":{game}:{TRAP}:",
        **dict.fromkeys(
            ("encounters:creature", "encounters:terms", "encounters:meeting"), f":{game}:{ENCOUNTER}:"
        ),
        "party:leave": f":{game}:0",
        "catchup:since": f":{game}:0",
        "factions:older": f":{game}:{short_id('quartz guild')}:99",
        "factions:delete": f":{game}:{short_id('quartz guild')}",
        "encounters:standing": f":{game}:{ENDED}:{short_id('quartz guild')}:1:0",
        "again": f":{game}:{OPEN_ROLL}",
        "reopen": f":{game}:{ENDED}",
        "keep": f":{character}:wisdom=9",
        "characters:delete": f":{character}",
        "page": f":{game}:::::-9",
        "mine": ":0:0",
        "topic": ":Dice",
        **dict.fromkeys(("traps:roll", "traps:precaution"), f":{game}:{TRAP}:{character}:t3:::"),
        "encounters:undo": f":{game}:{ENCOUNTER}:{ENCOUNTER + 1}",
        "log:players-copy": f":{game}:1:9:csv",
        "privacy:erase-referee": "",
        "core:answer": f":character:id%3A{character}:befriend:{game}:{ENCOUNTER}",
    }
    return name + ids.get(name, f":{game}:{ENCOUNTER}")


async def test_the_page_has_every_command_and_button(table):
    bot = table.env.bot
    commands = {
        f"/{c.qualified_name}" for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)
    }
    assert set(ROWS) == set(EFFECTS) == commands | set(bot.buttons.handlers)


async def use(table, name, custom_id, who, at):
    """Run the command or press the button, and answer any form."""
    if custom_id is None:
        result = await table.do(who, name[1:], at=at, **options_for(table, name[1:], who))
    else:
        mira = table.sql("SELECT id FROM characters WHERE name = 'Mira'")[0][0]
        picks = {"grant": 0, "house_rules:switch": 0, "entry": OPEN_ROLL, "party:leave": mira}
        picks |= {"rooms:move": 2, "rooms:overrule": short_id("Open 2:0"), "clock:douse": 0}
        result = await table.forge(who, custom_id, at, picks.get(name))
    if result.modal and at is table.channel:
        asked = [row["component"]["custom_id"] for row in result.modal["components"]]
        asked = [key for key in asked if key != "name" or "saves_as" in asked]
        answers = (
            ANSWERS
            | (filled_in(result) if "key" in name else {})
            | ({"offer": ["food"]} if name == "encounters:offer" else {})
        )
        result = await table.fill(who, result, **{key: answers[key] for key in asked if key in answers})
    return result


async def check_cell(table, name, custom_id, role, expected, who, at):
    """Check what one role gets from a command or button. Return whether it changed this game."""
    before, game = table.rows(), table.game
    (last,) = table.sql("SELECT max(number) FROM entries WHERE game = ?", game)[0]
    result = await use(table, name, custom_id, who, at)
    shown = "" if result.modal else "\n".join(map(text, [result, *result.followups]))
    after = table.rows()
    assert "Sorry" not in shown
    if expected == "no":
        assert refusal(result) == shown, role
        assert after == before, role
    elif expected == "yes":
        assert REFUSED not in shown, (role, shown)
        words, kind = EFFECTS[name]
        words, kind = ("Area 1", None) if (name, role) == ("/room", "player") else (words, kind)
        assert words in shown, role
        logged = table.sql("SELECT kind, user FROM entries WHERE game = ? AND number > ?", game, last)
        assert logged == ([(kind, who.id)] if kind else []), role
    if role.startswith("other"):
        assert not any(mark in shown for mark in MARKS), (role, shown)
        ours = [[row for row in rows if str(game) in str(row)] for rows in (before, after)]
        assert ours[0] == ours[1]
        return False
    return after != before


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_world(tmp_path_factory, workers):
    """Play the game once for all rows. Give its table, its people, and a function that rewinds it."""
    async with seated(tmp_path_factory.mktemp("world"), workers) as table:
        people = await world(table)
        with table.snapshot() as rewind:
            yield table, people, rewind


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("name", ROWS)
async def test_each_role(name, shared_world):
    table, people, rewind = shared_world
    rewind()
    custom_id = await id_for(table, name)
    with table.snapshot() as undo:
        for role, expected in reversed(list(zip(ROLES, ROWS[name], strict=True))):
            if await check_cell(table, name, custom_id, role, expected, *people[role]):
                undo()
    table.env.raise_errors()


async def test_a_typed_id_opens_nothing_foreign(table):
    people = await world(table)
    (character,) = await table.mira.autocomplete(table.channel, "check", "character", "")
    for who, at in (people["other game"], people["other server"]):
        for command, options in [
            ("disarm", {"dex": 12, "trap": f"#{TRAP}"}),
            ("odds disarm", {"dex": 12, "trap": f"#{TRAP}"}),
            ("trap show", {"name": f"#{TRAP}"}),
            ("influence", {"aim": "provoke", "charisma": 9, "encounter": f"#{ENCOUNTER}"}),
            ("encounter show", {"encounter": f"#{ENCOUNTER}"}),
            ("check", {"ability": "charisma", "character": character["value"]}),
            ("character show", {"name": character["value"]}),
        ]:
            said = refusal(await table.do(who, command, at=at, **options))
            assert not any(mark in said for mark in MARKS)


async def test_a_form_is_checked_when_it_is_sent(table):
    await world(table)
    form = await table.forge(table.ref, f"mood:{table.game}:{ENCOUNTER}")
    await table.do(table.ref, "game referee", user=table.tam, action="replace")
    assert "referee" in refusal(await table.fill(table.ref, form, mood="6"))
