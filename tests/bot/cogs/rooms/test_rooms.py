"""In the mill, a stuck door leads to the goblins in 2. Then an arch leads to 3, and a secret door to 4."""

import pytest

from tests.dice import rolls
from tests.table import answer, labels, refusal, text

BUTTONS = ["Listen", "Search", "Force", "Pick", "Referee"]
# With the goblins' standing of -1, these faces of the d6 give these moods.
TRUSTING, HOSTILE, SUSPICIOUS = 6, 1, 3
DOORS = """## 1. Hall
Door: Gate to 2, locked
Door: Hatch to 3, stuck
Door: Arch to 4
Door: Stair to the surface
## 2. Crypt
3 zombies: HD 2, ML 12
## 3. Den
Wolf: HD 2, ML 8
## 4. Gallery
Trap: Blade; damage 1d8; chance 3; clue A slot in the wall
Door: Far end to 5
## 5. End
"""


def since(table, count):
    return [text(each) for each in table.messages()[count:]]


async def with_the_goblins(table, mood, roam=True):
    await table.delve("mill.md", roam=roam)
    return await table.do(table.ref, "room", rolls(reaction=mood), room="2")


async def test_a_room_shows_the_players_their_part_and_the_referee_the_rest(table):
    panel = await table.delve("mill.md")
    card = table.latest()
    assert panel.response.ephemeral
    assert labels(card) == [*BUTTONS, "Low door"]
    assert "Wet steps" in text(card)
    assert "Foot of" not in text(card)
    assert "footprints" not in text(card)
    assert "stuck" not in text(card)
    assert "Foot of the stairs" in text(panel)
    assert "footprints" in text(panel)
    assert "Low door → 2 · stuck" in text(panel)
    assert table.sql("SELECT kind FROM scenes") == [("delve",), ("room",)]


async def test_creatures_are_met_and_things_laid_on_entering(table):
    await with_the_goblins(table, TRUSTING)
    assert "4 goblins: Trusting" in text(table.latest())
    assert "1d6 (6) − 1 (standing)" in text(table.latest())
    assert "morale 7" in text(await table.tap(table.ref, "Referee"))
    before = len(table.messages())
    await table.tap(table.mira, "Arch")
    room, chest, desk = since(table, before)
    assert "A dry little room" in room
    assert chest.replace("Iron chest", "Desk").split("\n#")[0] == desk.split("\n#")[0]


async def test_a_thing_tells_what_is_in_it_once_it_is_opened_or_made_safe(table):
    await table.delve("mill.md")
    await table.do(table.ref, "room", room="3")
    chest, desk = table.messages()[-2:]
    assert "ink" not in text(await table.press(table.tam, desk, "Search", rolls(search=1)))
    assert "Dry ink" in text(await table.press(table.tam, desk, "Go ahead", rolls(trap=1)))
    assert "300 sp" not in text(await table.do(table.mira, "disarm", 2, 2, trap="Iron chest"))
    sprung = text(await table.press(table.tam, chest, "Go ahead", rolls(trap=1, save=3)))
    assert "Save against death" in sprung
    assert "sleeps for 1d6 turns" in sprung
    assert "300 sp" in sprung


async def test_a_stuck_door_is_forced_and_a_failure_forfeits_surprise(table):
    await table.delve("mill.md", roam=True)
    assert "Low door: stuck" in text(await table.tap(table.mira, "Low door"))
    assert "Press Force" in refusal(await table.tap(table.mira, "Low door"))
    assert "No door here is locked" in refusal(await table.tap(table.mira, "Pick"))
    assert "it holds" in text(await table.tap(table.brand, "Force", rolls(force=3)))
    assert "forced open" in text(await table.tap(table.brand, "Force", rolls(force=2)))
    await table.tap(table.mira, "Low door", rolls(trap=4, reaction=TRUSTING, surprise=(5, 1)))
    assert "Neither side is surprised" in text(table.latest())
    assert "they heard the door" in text(table.latest())
    assert "comes back" in text(await table.tap(table.mira, "Low door"))


async def test_a_lock_is_tried_once_by_each_character(table):
    await table.delve(DOORS, roam=True)
    assert "Only a thief" in refusal(await table.tap(table.brand, "Pick"))
    assert "Gate: the lock holds" in text(await table.tap(table.mira, "Pick", rolls(pick=26)))
    assert "one try" in refusal(await table.tap(table.mira, "Pick"))
    assert "Gate · locked" in text(await table.do(table.mira, "room"))
    await table.do(table.mira, "character set", name="Nix", class_="thief", level=1)
    assert "Gate: unlocked" in text(await table.do(table.mira, "explore", rolls(pick=15), action="pick"))
    assert "Hatch: forced open" in text(await table.tap(table.brand, "Force", rolls(force=1)))


async def test_with_two_shut_doors_they_try_the_handles_and_then_it_asks_which(table):
    await table.delve(DOORS)
    assert "Gate: locked\nHatch: stuck" in text(await table.tap(table.brand, "Force"))
    question = await table.tap(table.brand, "Force")
    assert "Hatch: it holds" in text(await answer(table, table.brand, question, "Hatch", rolls(force=6)))
    question = await table.do(table.brand, "explore", action="force")
    assert "Gate: forced open" in text(await answer(table, table.brand, question, "Gate", rolls(force=1)))


async def test_listening_hears_the_living_and_not_the_undead(table):
    await table.delve(DOORS)
    assert "Hears nothing" in text(await table.tap(table.brand, "Listen", rolls(listen=2)))
    heard = text(await table.tap(table.tam, "Listen", rolls(listen=2)))
    assert "Hatch: Something is moving." in heard
    assert "Gate" not in heard
    assert "1d6" not in heard
    assert "one try" in refusal(await table.do(table.tam, "explore", action="listen"))


async def test_a_search_of_an_empty_room_reads_like_a_failed_one(table):
    await table.delve(
        "## 1. A\nTitle: Hall\n## 2. B\nTitle: Hall\nHidden: Gold\nSecret door: Panel to 1\n"
        "## 3. C\nTitle: Hall\n"
    )
    cards = []
    for room, face in (("2", 6), ("3", 1)):
        await table.do(table.ref, "room", room=room)
        searched = await table.tap(table.brand, "Search", rolls(search=face))
        cards.append((text(searched).split("\n#")[0], labels(searched)))
    assert cards[0] == cards[1]
    assert "Finds any trap" in text(await table.tap(table.ref, "Referee"))


async def test_what_was_found_and_befriended_is_remembered(table):
    await with_the_goblins(table, 4)
    goblins = table.latest()
    assert "now trusting" in text(await table.press(table.mira, goblins, "Befriend", rolls(check=2, save=10)))
    assert "A secret door: Loose boards" in text(await table.tap(table.tam, "Search", rolls(search=1)))
    await table.tap(table.mira, "Arch")
    chest = table.messages()[-2]
    assert "ledger" in text(await table.do(table.tam, "explore", rolls(search=1), action="search"))
    assert "left behind" in refusal(await table.press(table.brand, goblins, "Provoke"))
    await table.do(table.ref, "delve end")
    assert "left behind" in refusal(await table.press(table.mira, chest, "Search"))
    await table.restart()
    await table.do(table.ref, "room", room="2")
    room, met = table.messages()[-2:]
    assert "Loose boards" in labels(room)
    assert "4 goblins: Trusting" in text(met)
    assert "one try" in refusal(await table.press(table.mira, met, "Befriend"))
    assert "one try" in refusal(await table.press(table.tam, room, "Search"))
    await table.press(table.ref, await table.press(table.ref, met, "Referee"), "End encounter")
    await table.do(table.ref, "room", room="3")
    assert "ledger" in text(table.card("Listen"))
    await table.do(table.ref, "room", room="2")
    assert "Area 2" in text(table.latest())


async def test_an_old_rooms_card_says_that_the_party_has_left(table):
    await table.delve(DOORS, roam=True)
    hall = table.latest()
    await table.press(table.mira, hall, "Arch")
    for label in ("Arch", "Search", "Force"):
        assert "left behind" in refusal(await table.press(table.brand, hall, label))


async def test_a_rooms_trap_has_no_card_until_it_is_found(table):
    await table.delve(DOORS, roam=True)
    await table.tap(table.mira, "Arch")
    assert "None yet" in text(await table.do(table.mira, "trap list"))
    found = await table.tap(table.tam, "Search", rolls(search=2))
    assert "A trap: Blade" in text(found)
    assert "A slot in the wall" in text(table.latest())
    assert "Trap removed" in text(await table.do(table.mira, "disarm", 5, 5))
    assert "Area 5" in text(await table.tap(table.mira, "Far end", rolls(trap=1)))


async def test_going_on_may_trip_a_trap_and_then_the_referee_has_a_say(table):
    await table.delve(DOORS, roam=True)
    await table.tap(table.mira, "Arch")
    assert "Area 5" in text(await table.tap(table.brand, "Far end", rolls(trap=4)))
    await table.tap(table.brand, "Far end")
    sprung = await table.tap(table.brand, "Far end", rolls(trap=3, damage=7))
    assert "Brand · Blade" in text(sprung)
    assert "Trap triggered" in text(sprung)
    assert "7 damage" in text(sprung)
    assert "referee has a say" in text(await table.tap(table.mira, "Far end"))
    assert table.pinged() == [table.ref.id] * 2
    waiting = await table.do(table.ref, "catchup")
    assert "A trap has gone off in Area 4" in text(waiting)
    await table.press(table.ref, await table.press(table.ref, waiting, "Area 4"), "Let them carry on")
    assert "Area 1" in text(await table.tap(table.mira, "Arch", rolls(trap=1)))


async def test_a_pit_that_resets_is_a_risk_at_each_visit(table):
    await table.delve("mill.md")
    await table.do(table.ref, "room", rolls(reaction=6), room="4")
    await table.pick(table.ref, table.card("Overrule", private=True), "Reveal the door: Loose boards")
    sprung = text(await table.tap(table.ref, "Loose boards", rolls(trap=1, damage=4)))
    assert "the front rank" in sprung
    assert "Mira" in sprung
    assert "Brand" in sprung
    assert "still armed" in sprung
    assert "Tam" not in sprung
    await table.tap(table.ref, "Loose boards", rolls(trap=1))
    assert "Area 2" in text(table.card("Listen"))
    await table.do(table.ref, "room", room="4")
    assert "Trap triggered" in text(await table.tap(table.ref, "Loose boards", rolls(trap=2)))


async def test_they_can_back_away_from_a_trap_that_they_have_found(table):
    await table.delve(DOORS, roam=True)
    await table.tap(table.mira, "Arch")
    await table.tap(table.tam, "Search", rolls(search=1))
    assert "Area 1" in text(await table.tap(table.mira, "Arch", rolls(trap=1)))


async def test_a_trap_may_go_off_where_the_key_has_no_doors(table):
    await table.delve("1. HALL: Dusty.\nTrap: Scythe; damage 1d8\n2. CELL: Bare.\n")
    asked = await table.tap(table.tam, "Go on")
    assert "Tam · Scythe" in text(await table.press(table.ref, asked, "Let them go", rolls(trap=1)))


async def test_an_edit_reaches_what_is_in_play_and_a_new_name_forgets_nothing(table):
    key = (
        "## 1. Hall\nThing: Box; when safe Lint\nThing: Urn; damage 1d4\n3 robbers: HD 1, ML 7\n## 2. Cell\n"
    )
    await table.delve(key)
    box, urn, _ = table.messages()[-3:]
    await table.press(table.mira, urn, "Go ahead", rolls(trap=1))
    key = key.replace("Lint", "Gold; damage 1d6").replace("Urn", "Vase").replace("robbers", "thieves")
    await table.import_key(key)
    await table.do(table.ref, "room", room="2")
    back = await table.seen(table.do(table.ref, "room", room="1"))
    assert "Box" in back
    assert "Vase" not in back
    assert "robbers" in back
    assert "thieves" not in back
    await table.import_key(key.replace("Gold", "Gems").replace("3 thieves: HD 1", "Ogre: HD 4"))
    assert "You find: Gems" in text(await table.press(table.mira, box, "Go ahead", rolls(trap=1)))
    await table.do(table.ref, "room", room="2")
    back = await table.seen(table.do(table.ref, "room", room="1"))
    assert "Ogre" in back
    assert "robbers" not in back


async def test_without_roam_an_exit_asks_the_referee(table):
    await table.delve(DOORS)
    asked = await table.tap(table.mira, "Arch")
    assert "wants to go on: Arch" in text(asked)
    assert table.pinged() == []
    assert "asked already" in refusal(await table.tap(table.brand, "Arch"))
    assert "referee" in refusal(await table.press(table.mira, asked, "Let them go"))
    other = await table.tap(table.brand, "Stair")
    assert "asked again since" in refusal(await table.press(table.ref, asked, "Let them go"))
    assert "does not say where" in text(await table.press(table.ref, other, "Let them go"))
    assert "Not yet" in text(await table.press(table.ref, await table.tap(table.brand, "Stair"), "Not yet"))
    went = await table.press(table.ref, await table.tap(table.mira, "Arch"), "Let them go")
    assert went.response.ephemeral
    assert "Gallery" in text(went)
    assert "Area 4" in text(table.latest())


@pytest.mark.parametrize(
    ("mood", "onward", "back"),
    [
        (HOSTILE, "under attack", "under attack"),
        (SUSPICIOUS, "bar the way", "Area 1"),
        (TRUSTING, "A dry little", None),
    ],
)
async def test_a_roaming_party_passes_creatures_by_their_mood(table, mood, onward, back):
    await table.delve("mill.md", roam=True)
    await table.tap(table.brand, "Force", rolls(force=1))
    await table.tap(table.mira, "Low door", rolls(trap=6, reaction=mood))
    assert onward in text(await table.tap(table.mira, "Arch"))
    if back:
        assert back in text(await table.tap(table.mira, "Low door"))


async def test_the_referee_overrules_from_the_panel(table):
    await table.delve("mill.md")
    panel = table.card("Overrule", private=True)

    async def choose(label, *faces):
        table.roll(*faces)
        await table.pick(table.ref, panel, label)
        return text(table.latest())

    assert "Low door: open" in await choose("Open: Low door")
    assert "Area 2" in await choose("2. Goblin larder, with nobody met yet")
    assert "4 goblins: Hostile" in await choose("Meet: 4 goblins", rolls(reaction=1))
    assert "the encounter is over" in await choose("Skip: 4 goblins")
    assert "A secret door: Loose boards" in await choose("Reveal the door: Loose boards")
    assert "Loose boards" in labels(table.latest())
    assert "A secret roll" in await choose("Roll in secret: Wandering monsters", rolls(row=6))
    assert "wheel groans" in text(table.messages(private=True)[-1])
    await choose("3. Counting room")
    assert "ledger" in await choose("Reveal: A ledger under the stool names the priest.")
    await choose("4. Sluice shrine")
    assert "It is trapped" in await choose("Reveal the trap: Hinged grating")
    assert "Trap triggered" in await choose("Spring: Hinged grating")


async def test_a_modules_room_has_the_same_buttons_and_leaves_the_rest_to_the_referee(table):
    await table.delve("mill.txt", roam=True)
    room = table.card("Listen")
    assert labels(room) == [*BUTTONS, "Go on"]
    assert "hoist" not in text(room)
    assert "2 Toll Collectors" in text(table.latest())
    assert "The door is forced open" in text(await table.press(table.brand, room, "Force", rolls(force=1)))
    await table.press(table.ref, await table.press(table.ref, table.latest(), "Referee"), "Refresh")
    went = await table.press(table.ref, await table.press(table.mira, room, "Go on"), "Let them go")
    await table.pick(table.ref, went, "2. Stone floor")
    assert "Area 2" in text(table.latest())


async def test_a_name_that_may_run_into_the_notes_is_not_shown(table):
    await table.delve("## 1. Hall\nSecretly The Duke waits to betray them AC 5, HD 4, ML 9\n")
    assert "Creatures: " in text(table.latest())
    assert "Duke" not in text(table.latest())


async def test_only_the_party_acts_and_a_retainer_has_tries_of_their_own(table):
    await table.delve(DOORS, roam=True)
    await table.do(table.ref, "hire", name="Wat", character="Mira", agreed=True)
    onlooker = table.join("zed")
    for label in ("Arch", "Search", "Force", "Rest", "Light"):
        assert "party is closed" in refusal(await table.tap(onlooker, label))
    await table.tap(table.mira, "Search", rolls(find_trap=100, find_door=6))
    again = await table.press(table.mira, await table.tap(table.mira, "Search"), "Wat tries", rolls(search=6))
    assert "Wat · Area 1" in text(again.followups[0])


async def test_from_a_preparation_channel_it_all_goes_to_the_players(table):
    await table.start()
    den = await table.den()
    ready = await table.press(
        table.ref, await table.do(table.ref, "key import", at=den, file=("a.md", DOORS.encode())), "Import"
    )
    question = await table.press(table.ref, ready, "Start a delve")
    began = await table.press(table.ref, question, "The game's first channel")
    await table.press(table.ref, began, "Enter 1. Hall")
    await table.tap(table.mira, "Arch")
    await table.press(table.ref, await table.do(table.ref, "catchup", at=den), "Let them go")
    await table.do(table.ref, "room", at=den)
    await table.do(table.ref, "room", at=den, room="den")
    await table.do(table.ref, "explore", at=den, action="search", character="Tam")
    await table.do(table.ref, "delve end", at=den)
    await table.pick(table.ref, table.card("Move the party", den, private=True), "5. End")
    assert table.messages(den) == []
    titles = [each.embeds[0].title for each in table.messages()]
    assert all(
        any(part in title for title in titles)
        for part in ("Area 4", "Area 5", "Area 3", "Wolf", "Finds", "🏁")
    )


async def test_a_forums_posts_are_linked_into_one_game(table):
    forum = table.guild.create_forum_channel("tales")
    first, second, third = (table.thread(forum) for _ in range(3))
    table.channel = first
    await table.delve(DOORS, roam=True)
    await table.do(table.ref, "game link", channel=forum)
    await table.do(table.ref, "room", at=second, room="4")
    assert "Area 5" in text(await table.tap(table.mira, "Far end", rolls(trap=6), at=second))
    assert "Turn 3" in text(table.card("Next turn", first))
    told = await table.do(table.mira, "catchup", at=third)
    assert f"The party is in Area 5, in <#{second.id}>" in text(told)
    assert "Far end" in labels(await table.press(table.mira, told, "Area 5"))
    assert "Mira · Area 5" in text(await table.do(table.mira, "explore", at=third, action="search"))
    assert table.sql("SELECT count(*) FROM games") == [(1,)]
    other = table.thread(table.guild.create_forum_channel("unlinked"))
    assert "#1" in text(await table.do(table.mira, "roll", at=other, dice="d6"))


async def test_a_player_who_sets_off_the_key_has_no_claim_to_it(table):
    await table.delve("mill.md", roam=True)
    await table.tap(table.brand, "Force", rolls(force=1))
    await table.tap(table.mira, "Low door", rolls(trap=6, reaction=TRUSTING))
    await table.tap(table.mira, "Arch")
    theirs = [
        (await table.file(await table.do(table.mira, command)))[1]
        for command in ("log export", "privacy export")
    ]
    assert not any(
        word in data for data in theirs for word in (b"morale", b"THAC0", b"sleeps", b"300 sp", b"pinhole")
    )
    await table.press(table.mira, await table.do(table.mira, "privacy delete"), "Erase my data")
    assert "pinhole" in text(await table.press(table.tam, table.messages()[-2], "Search", rolls(search=1)))


async def test_the_fullest_room_fits_discords_limits(table):
    long = "*_" * 28
    doors = "".join(f"Door: {n}\\{long[:50]} to {n + 2}, locked\n" for n in range(16))
    things = "".join(
        f"{kind}: T{n} {'x' * 50}; damage 1d6; effect {'e' * 200}\n"
        for kind in ("Trap", "Thing")
        for n in range(5)
    )
    hidden = "".join(f"Hidden: {n // 2}{'#' * 499}\n" for n in range(5))
    creatures = "".join(f"\nOrc {'g' * 60}{chr(97 + n)}: HD 1, ML 7\n" for n in range(20))
    others = "".join(f"## {n}. {'R' * 80}\nRat: HD 1\n" for n in range(2, 30))
    await table.delve(
        f"## 1. {'H' * 90}\n> {'#' * 2_990}\n\n{'<' * 5_000}\n{doors}{things}{hidden}"
        f"Noise: {'[' * 500}\n{creatures}{others}"
    )
    for who in (table.tam, table.brand):
        await table.press(who, table.card("Listen"), "Search", rolls(search=1))
    await table.do(table.ref, "room")
    shown = [*table.messages(), *table.messages(private=True)]
    assert not any("refused this card" in text(each) for each in shown)
    assert {"Overrule: more", "Grant another try"} <= set(labels(shown[-1]))
    assert len(labels(table.card("Listen"))) == 20


SPOILT = """## Wandering monsters
| d1 | Who |
|-|-|
| 1 | > A groan ~~of Xyzzy~~ |

## 1. Hall
Title: Hall ||of Xyzzy||
> Dust. ||Xyzzy hides here.||

2 monks ||Xyzzy's spies||: HD 1, mood 6, faction Choir ||of Xyzzy||
Hidden: A ring ||Xyzzy's, and cursed||
Thing: Urn ||Xyzzy||; description Brass ||Xyzzy; beware||; when safe Ash ~~of Xyzzy~~
Door: Arch ||to Xyzzy|| to 2
## 2. Den
Noise: Humming ||by Xyzzy
"""


async def test_no_spoiler_in_a_key_is_told_and_the_referee_keeps_each(table):
    panel = await table.delve(SPOILT, roam=True, every=1)
    hall, urn = table.card("Listen"), table.card("Go ahead")
    await table.press(table.mira, hall, "Listen", rolls(listen=1))
    await table.press(table.brand, hall, "Search", rolls(search=1))
    await table.press(table.tam, urn, "Go ahead")
    await table.tap(table.mira, "Next turn", rolls(wandering=1))
    seen = "".join(map(text, table.messages())) + str(await table.log(table.mira))
    for told in ("Hall", "Dust", "monks", "Choir", "A ring", "Brass", "Ash", "Arch", "Humming", "A groan"):
        assert told in seen
    assert "Xyzzy" not in seen
    assert "and cursed" in text(panel)


async def test_no_spoiler_in_a_command_is_told(table):
    options = dict.fromkeys(("name", "description", "clue", "when_safe", "effect"), "Brass ||Xyzzy||")
    card = await table.post("trap set", **options)
    panel = await table.press(table.ref, card, "Referee")
    await table.press(table.ref, panel, "Reveal")
    await table.press(table.ref, panel, "Remove")
    await table.post("reaction", creature="Monks ||Xyzzy||", secret=True)
    assert "Xyzzy" not in "".join(map(text, table.messages())) + str(await table.log(table.mira))
    assert "**Notes:** Xyzzy" in text(panel)
