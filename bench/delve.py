"""Play a delve and time each command and button. The script works whatever the dice show."""

import asyncio

from bench.evening import Clock
from bench.loopback import Json
from bench.members import Member, component

_KEY = """# Vault {n}
## Wandering monsters
| d2 | Who |
|---|---|
| 1-2 | 1d4 bats: HD 1, ML 6, mood 6 |

## 1. Hall
> Dust lies thick.

Door: Gate to 2, locked
Door: Tunnel to 3
Hidden: A coin.

## 2. Cell
## 3. Lair
> Bones.

2d4 goblins: AC 6, HD 1-1, ML 7, mood 6
Thing: Chest; level 2
Trap: Pit; damage 1d6; chance 6
"""


def _first_choice(card: Json, menu: str, label: str = "") -> str:
    return str(next(each["value"] for each in component(card, menu)["options"] if label in each["label"]))


async def _posted_by(who: Member, clock: Clock, card: Json, label: str, pick: str | None = None) -> Json:
    """Press a button that is answered privately, and return the first public card that follows."""
    reply = await clock.press(who, card, label, pick)
    async with asyncio.timeout(who.patience):
        while not reply.followups:  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return reply.followups[0]


async def play(clock: Clock, ref: Member, thief: Member, fighter: Member) -> None:
    """Import a key and play a delve in it. Call `evening.play` first, to make the players' characters."""
    slash, click, name = clock.slash, clock.click, f"Vault {thief.id}"
    await slash(fighter, "character use", name="Brand")
    await slash(ref, "key sample")
    ready = await click(
        ref, await slash(ref, "key import", file=("a.md", _KEY.format(n=thief.id).encode())), "Import"
    )
    form = await clock.time("/key edit", ref, lambda: ref.slash("key edit", key=name, room="2"))
    await clock.time("keys:edit form", ref, lambda: ref.submit(form, text="## 2. Cell\n> Straw."))
    await slash(ref, "key list")
    await slash(ref, "key export", key=name)
    for command, option in (("room", "room"), ("room", "key"), ("log show", "kind")):
        await clock.complete(ref, command, option)

    await _posted_by(ref, clock, ready, "Start a delve")
    await click(ref, await click(ref, await slash(thief, "delve show"), "Referee"), "End the delve")
    await slash(ref, "delve start", key=name, every=0)
    await slash(thief, "delve light", kind="lantern")
    await slash(ref, "delve turn", turns=6)
    time = await slash(thief, "delve show")
    for who, label in ((ref, "Next turn"), (thief, "Light")):
        time = await click(who, time, label)
    await click(thief, time, "Rest")
    await _rooms(clock, ref, thief, fighter, name)

    panel = await click(ref, time, "Referee")
    await click(ref, await click(ref, panel, "Let them roam"), "Put out", "0")
    await click(ref, panel, "Correct", turn="20", since_rest="0", every="1", chance="6")
    await click(ref, await _posted_by(ref, clock, time, "Next turn"), "Meet them")
    await click(ref, await slash(ref, "delve end"), "Check loyalty")
    await click(ref, await slash(ref, "key delete", key=name), "Delete")


async def _rooms(clock: Clock, ref: Member, thief: Member, fighter: Member, key: str) -> None:
    slash, click = clock.slash, clock.click
    panel = await slash(ref, "room", key=key, room="1")
    hall = await slash(thief, "room")
    await click(ref, panel, "Edit room")
    for label in ("Gate", "Listen", "Search", "Pick"):
        await click(thief, hall, label)
    await clock.time("exploring:force", fighter, lambda: fighter.click(hall, "Force"), may_refuse=True)
    await click(ref, await click(thief, hall, "Tunnel"), "Not yet")
    panel = await click(ref, await click(thief, hall, "Tunnel"), "Let them go")
    lair = await slash(thief, "room")
    await clock.time("a room's trap going off", ref, lambda: ref.click(lair, "Tunnel"))
    panel = await click(ref, await click(ref, panel, "Refresh"), "carry on")
    await click(ref, panel, "Overrule", _first_choice(panel, "Overrule", "Skip"))
    await click(ref, panel, "Move the party", "2")
