"""Two games that differ only in their secrets must look the same to a player, by every path.

The player tries every command in the tree with each of its options, every autocomplete and every
button, so a new one is covered without a change here.
"""

import json
import re
from dataclasses import dataclass

import pytest
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.engine.names import short_id
from tests.dice import rolls
from tests.table import filled_in, labels, seated, text

SCENES = {"Chest": 6, "Door": 7, "Gate": 8, "Ogre": 9}
SECRET_ROLL = 10


@dataclass
class Secrets:
    chest: dict
    door: dict
    gate: dict  # an open trap
    ogre: dict
    dice: str
    table: str
    face: int  # of every die that is rolled in secret; none finds, removes or springs a trap
    save: int
    ruling: str
    rumours: list
    faction: dict  # one that the party has met, with no roll
    wolves: dict  # an open encounter, which the player may not try


ONE = Secrets(
    chest={
        "trap_level": 9,
        "damage": "4d6 acid",
        "notes": "In the lid",
        "effect": "save or die",
        "chance": 1,
        "clue": "Pitted brass",
        "when_safe": "Gold",
        "hits": "all",
        "resets": True,
    },
    door={"trap_level": 4},
    gate={"damage": "9d6", "chance": 1, "notes": "A blade", "when_safe": "It lifts", "resets": True},
    ogre={
        "table": "bx",
        "hd": "4+1",
        "morale": 12,
        "place": "dungeon",
        "charisma": 18,
        "mindless": True,
        "notes": "A puppet",
        "faction": "Guild",
        "stats": "2d4 x: HD 9",
    },
    dice="3d8 the duke's mood",
    table="hiring",
    face=3,
    save=1,
    ruling="Better",
    rumours=["The duke is dead"],
    faction={"standing": 2, "wants": "food", "rival": "Cult", "notes": "In the duke's pay"},
    wolves={
        "stats": "Wolf: HD 2, ML 8, best trusting",
        "mindless": True,
        "scorns": "coin",
        "notes": "Cursed",
    },
)
OTHER = Secrets(
    chest={"decoy": True, "chance": 6},
    door={
        "trap_level": 30,
        "damage": "1d4",
        "notes": "A pit",
        "save_against": "breath",
        "hits": "front",
        "resets": True,
        "clue": "A draught",
    },
    gate={"damage": "1d4 cold"},
    ogre={"mood": 1, "save": 2, "save_bonus": 3, "morale": 7, "faction": "Cult"},
    dice="d20",
    table="wandering-monsters",
    face=2,
    save=20,
    ruling="Worse",
    rumours=["A", "B"],
    faction={"standing": -2, "table": "d6"},
    wolves={"stats": "Wolf: HD 9, Save 3, ML 12"},
)


async def play(table, secrets, tries):
    ref, mira, brand = table.ref, table.mira, table.brand
    table.dice.otherwise = lambda sides: min(secrets.face, sides)
    await table.start()
    rules = f"version: 1\nsettings: {{tries: {tries}}}\ntables:\n  rumours: {{rows: {secrets.rumours}}}"
    await table.press(ref, await table.do(ref, "rules import", file=("a.yaml", rules.encode())), "Import")
    chest = await table.post("trap set", name="Chest", **secrets.chest)
    await table.post("trap set", name="Door", **secrets.door)
    await table.post("trap set", name="Gate", open=True, trap_level=5, **secrets.gate)
    ogre = await table.post("reaction", creature="Ogre", secret=True, **secrets.ogre)
    await table.do(ref, "roll", dice=secrets.dice, secret=True)
    await table.do(brand, "table roll", name=secrets.table, secret=True)
    await table.do(mira, "roll", dice="d6 listen, d20", blind=True)
    await table.do(mira, "explore", action="listen")
    await table.do(ref, "hire", name="Wat", character="Mira", agreed=True)
    await table.do(mira, "explore", action="search", character="Wat")
    await table.do(ref, "morale", encounter="Ogre", score=secrets.ogre["morale"], modifier=secrets.face - 2)
    await table.do(ref, "call", save="breath")
    await table.do(ref, "faction set", name="Guild", **secrets.faction)
    wolves = await table.post("reaction", mood=3, faction="Guild", **secrets.wolves)
    own = await table.press(ref, await table.press(ref, wolves, "Referee"), "End encounter")
    await table.press(ref, own, "Standing +1")
    await table.fill(table.tam, await table.press(table.tam, ogre, "Offer"), rolls(check=2), offer=["food"])
    await table.fill(ref, form := await table.press(ref, own, "Terms and notes"), **filled_in(form))
    await table.do(brand, "macro set", name="rumours", dice=secrets.dice)
    await table.fill(ref, await table.do(ref, "rules import"), name="Held", text="\n".join(secrets.rumours))
    await table.press(brand, chest, "Search")
    await table.press(brand, chest, "Go ahead")
    await table.forge(brand, f"traps:again:{table.game}:{SCENES['Chest']}:")
    await table.do(brand, "disarm", rolls(disarm=(secrets.face, 4)), trap="Chest")
    await table.press(brand, ogre, "Befriend", rolls(check=2, save=secrets.save))
    table.dice.faces.clear()  # the mindless roll no save
    panel = await table.press(ref, ogre, "Referee")
    for label in ("Undo influence", secrets.ruling, "Morale", "Morale", "Morale"):
        await table.press(ref, panel, label)
    table.env.inject_error("POST", "/interactions/*/callback", status=404)
    await table.do(mira, "disarm", rolls(disarm=(secrets.face, 3)), trap="Door")
    # From here the dice are the same in both games, and never find, remove or spring anything.
    table.dice.otherwise = lambda sides: {6: 3, 20: 3, 100: 50}.get(sides, 1)


def samples(table, parameter):
    if parameter.choices:
        return [choice.value for choice in parameter.choices]
    if parameter.type is Kind.integer:
        return [12 if parameter.max_value == 18 else max(parameter.min_value, 1)]
    return {
        Kind.boolean: [True],
        Kind.user: [table.ref, table.brand],
        Kind.channel: [table.channel],
        Kind.attachment: [("a.csv", b"1,a\n2,b")],
        Kind.string: ["2d6", "rumours", "Chest door", "Guild", "Cult", *SCENES, f"#{SECRET_ROLL}"],
    }[parameter.type]


async def pry(table, numbers, only=""):
    """Try every command and button whose name begins with `only`, and return all that Mira gets."""
    mira, channel, bot, seen = table.mira, table.channel, table.env.bot, []

    async def note(result):
        if result.response and not result.modal and "❓ Which" in text(result):
            seen.append(labels(result))
            await note(await mira.click(result.response, label=labels(result)[0]))
        if result.modal:
            seen.append(result.modal)
            rows = [row["component"] for row in result.modal["components"]]
            answers = {row["custom_id"]: "12" for row in rows if row["type"] == 4}
            answers |= {row["custom_id"]: [row["options"][0]["value"]] for row in rows if row["type"] == 3}
            await note(await mira.submit_modal(result, answers))

    for command in bot.tree.walk_commands():
        if not isinstance(command, app_commands.Command) or not command.qualified_name.startswith(only):
            continue
        name = command.qualified_name
        base = {p.display_name: samples(table, p)[0] for p in command.parameters if p.required}
        await note(await mira.slash(channel, name, **base))
        for parameter in command.parameters:
            values = samples(table, parameter)
            if parameter.autocomplete:
                for typed in ("", "o"):
                    offers = await mira.autocomplete(channel, name, parameter.display_name, typed)
                    seen.append(offers)
                values = [*values, *(offer["value"] for offer in offers[:3])]
            for value in values:
                await note(await mira.slash(channel, name, **{**base, parameter.display_name: value}))
    game = table.game
    last = table.sql("SELECT max(number) FROM entries")[0][0]
    for number in range(1, 35):
        await table.forge(mira, f"entry:{game}", pick=number)
        await table.forge(mira, f"page:{game}:::::{number}")
    for name, handler in sorted(bot.buttons.handlers.items(), key=lambda item: item[0] == "erase"):
        if not name.startswith(only):
            continue
        for number in (*numbers, last):
            parts = [name, table.game, number, "", "", "", 1, ""][: len(handler.argument_types) + 1]
            parts[2:3] = [short_id("guild")] if name.startswith("factions:") else parts[2:3]
            pick = {
                "grant": 0,
                "entry": number,
                "party:leave": 0,
                "rooms:move": 2,
                "rooms:overrule": 0,
                "clock:douse": 0,
            }.get(name)
            await note(await table.forge(mira, ":".join(map(str, parts)), pick=pick))

    for message in channel.history(viewer=mira):
        files = [await file.read() for file in message.attachments]
        shown = [embed.to_dict() for embed in message.embeds], [row.to_dict() for row in message.components]
        seen.append([message.content, *shown, [file.decode("latin-1") for file in files]])
    seen.append(public_options(table))
    seen.append(table.pinged())
    return [blind(json.dumps(each, ensure_ascii=False)) for each in seen]


def public_options(table):
    """List the options of each command that got a public reply, since anybody can read those."""
    backend = table.env.backend
    events = [payload for _, name, payload in backend.transcript if name == "INTERACTION_CREATE"]
    records = ((event, backend.interactions[int(event["id"])]) for event in events if event["type"] == 2)
    return [
        event["data"]["options"] for event, record in records if record.responded and not record.ephemeral
    ]


def blind(text):
    return re.sub(r"[0-9a-f]{16,64}|\d{15,}|\d{4}-\d\d-\d\d[T ][\d:]+", "…", text)


async def views(tmp_path, workers, tries="player", only=""):
    found = []
    for place, secrets in enumerate((ONE, OTHER)):
        async with seated(tmp_path / str(place), workers) as table:
            await play(table, secrets, tries)
            found.append(await pry(table, [*SCENES.values(), *range(SECRET_ROLL, SECRET_ROLL + 3)], only))
    return found


@pytest.mark.parametrize("tries", ["player", "unlimited"])
async def test_a_player_cannot_tell_the_two_games_apart(tmp_path, workers, tries):
    one, other = await views(tmp_path, workers, tries)
    assert len(one) > 500
    assert not any("Sorry" in each for each in one)
    for mine, theirs in zip(one, other, strict=True):
        assert mine == theirs


async def test_the_comparison_would_notice_a_leak(tmp_path, workers, monkeypatch):
    one, other = await views(tmp_path / "sound", workers, only="log show")
    assert one == other
    monkeypatch.setattr("bot.engine.secrecy.Reader.may_read", lambda reader, entry: True)
    one, other = await views(tmp_path / "leaking", workers, only="log show")
    assert one != other


# The same to the players: a hall with an urn, two rats and an arch, which leads to a gallery with a gate.
KEY = """# {name}
Faction: Rats; standing {standing}; wants {wants}
{more}
## Wandering monsters
| d6 | Who |
|-|-|
| 1-6 | {wanderer} |

## 1. {first}
> A cold hall.

{notes}
2 rats: {stats}, faction Rats, mood 4

Thing: Urn{urn}
Door: Arch to 2
{in_the_hall}
## 2. {second}
> A long gallery.

Door: Gate to {beyond}
{in_the_gallery}
{the_rest}
"""
KEYS = [
    KEY.format(
        name="Tomb of the duke", standing=2, wants="coin", wanderer="2d4 ghouls: HD 2, ML 9", first="Ambush",
        more="Level: 3\nFaction: Cult; standing -2\n## Rumours (d2)\n1. Yes\n2. No\n", second="Pit",
        notes="The rats are princes.", stats="HD 5, ML 12, mindless", beyond=3,
        urn="; level 9; damage 4d6 acid; chance 1; clue Pitted; notes Mine",
        in_the_hall="Secret door: Panel to 3\nHidden: Gems\nTrap: Net; chance 1\nNoise: Hum",
        in_the_gallery="Trap: Pit; chance 1; resets\nTrap: Dart; chance 2\nSecret door: Slab to 4, locked",
        the_rest="## 3. Crypt\nTitle: Deep\n> Bones.\n\nLich: HD 12, ML 10\nNoise: Chanting\n## 4. Hoard",
    ),
    KEY.format(
        name="Cellar", standing=-1, wants="help", wanderer="A groan", first="Entry", more="", second="Way",
        notes="", stats="HD 1, Save 3, ML 5", beyond=17, urn="", in_the_hall="", in_the_gallery="",
        the_rest="## 17. End",
    ),
]  # fmt: skip


async def play_a_key(table, key, check):
    """Play a key, and return the entries worth prying at. Only the wandering checks differ between games."""
    ref, mira, brand = table.ref, table.mira, table.brand
    table.dice.otherwise = lambda sides: {6: 3, 20: 3, 100: 50}.get(sides, 1)
    await table.start()
    await table.import_key(key)
    await table.do(ref, "delve start", roam=True)
    await table.do(ref, "room", room="1")
    hall, urn, _ = table.messages()[-3:]
    for card, label in (
        (hall, "Listen"),
        (hall, "Force"),
        (hall, "Search"),
        (urn, "Search"),
        (urn, "Go ahead"),
    ):
        await table.press(brand, card, label)
    await table.tap(ref, "Next turn", rolls(wandering_check=check))
    table.dice.faces.clear()
    await table.do(ref, "delve turn", rolls(wandering_check=check), turns=2)
    for way in ("Arch", "Arch", "Arch"):
        await table.tap(mira, way)
    await table.press(ref, await table.tap(ref, "Referee"), "Refresh")
    await table.press(ref, await table.press(ref, table.card("Rest"), "Referee"), "Stop roaming")
    await table.tap(brand, "Gate")
    return [
        row[0] for row in table.sql("SELECT number FROM entries WHERE number = scene OR kind = 'wandering'")
    ]


async def test_a_player_cannot_tell_two_keys_apart(tmp_path, workers):
    found, hits = [], []
    for place, (key, check) in enumerate(zip(KEYS, (1, 3), strict=True)):
        async with seated(tmp_path / str(place), workers) as table:
            found.append(await pry(table, await play_a_key(table, key, check)))
            hits += table.sql("SELECT count(*) > 0 FROM entries WHERE outcome = 'met'")[0]
    assert hits == [1, 0]
    assert len(found[0]) > 500
    assert not any("Sorry" in each for each in found[0])
    for mine, theirs in zip(*found, strict=True):
        assert mine == theirs
