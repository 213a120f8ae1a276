"""Play a scripted evening, and time each command, button and autocomplete in it.

Any command that the bot synced and the script leaves out is timed too, with made-up options.
"""

import asyncio
import re
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import cycle
from typing import Any

from bench.loopback import Json, Reply, text_of
from bench.members import Member, component
from bot.discord_io.rate_limiter import RATE, WINDOW

Pace = Callable[[], Awaitable[None]]
_TABLE = ("woods.csv", b"d6,Encounter\n1-4,2d4 wolves: HD 2+2\n5-6,An ogre: HD 4+1 and 1d6 x 10 gp\n")
_PASTED = "| d4 | Contents | Worth |\n|-|-|-|\n| 1-4 | Salt | 2d6 x 10 gp |"
_STATS = (
    "2d4 bog imps: AC 7 [12], HD 1-1 (3hp), Att 1 × fork (1d4), SV D14 W15 P16 B17 S18 (NH), ML 6, AL Chaotic"
)
_LEVELS = cycle(range(1, 50))
_COMPLETED = (
    *(("roll", "dice"), ("disarm", "trap"), ("disarm", "character"), ("influence", "encounter")),
    *(("reaction", "table"), ("table roll", "name"), ("character use", "name")),
    *(("character set", "class"), ("party order", "names"), ("morale", "retainer"), ("faction show", "name")),
    *(("rules set", "setting"), ("rules set", "value"), ("rules reset", "setting")),
)


class Clock:
    """Records each reply under its action's name, and keeps each user under the bot's rate limit."""

    def __init__(self, pace: Pace | None = None) -> None:
        self.replies: dict[str, list[Reply]] = defaultdict(list)
        self._pace = pace
        self._arrivals: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=RATE - 1))

    async def time(
        self, name: str, who: Member, act: Callable[[], Awaitable[Reply]], *, may_refuse: bool = False
    ) -> Reply:
        times = self._arrivals[who.id]
        while len(times) == times.maxlen and (wait := times[0] + WINDOW + 0.2 - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(wait)
        if self._pace:
            await self._pace()
        times.append(time.monotonic())
        reply = await act()
        if ("Nothing was rolled" in reply.text and not may_refuse) or "go through" in reply.text:
            raise RuntimeError(f"{name} was refused: {reply.text}")
        self.replies[name].append(reply)
        return reply

    async def slash(self, who: Member, command: str, /, **options: Any) -> Json:
        return (await self.time(f"/{command}", who, lambda: who.slash(command, **options))).message

    async def click(
        self, who: Member, card: Json, label: str, pick: str | None = None, **answers: str
    ) -> Json:
        reply = await self.press(who, card, label, pick)
        if answers:
            form = reply
            reply = await self.time(f"{_name(card, label)} form", who, lambda: who.submit(form, **answers))
        return reply.message

    async def press(self, who: Member, card: Json, label: str, pick: str | None = None) -> Reply:
        return await self.time(_name(card, label), who, lambda: who.click(card, label, pick))

    async def complete(self, who: Member, command: str, option: str) -> None:
        name = f"autocomplete of /{command} {option}"
        await self.time(name, Member(who.discord, -who.id), lambda: who.complete(command, option, "o"))

    async def posted(self, who: Member, command: str, /, timed_as: str = "", **options: Any) -> Json:
        """Run a command that is answered privately, and return the public card that it posts."""
        who.discord.last_sent.pop(who.channel, None)
        await self.time(timed_as or f"/{command}", who, lambda: who.slash(command, **options))
        async with asyncio.timeout(who.patience):
            while who.channel not in who.discord.last_sent:  # noqa: ASYNC110
                await asyncio.sleep(0.002)
        return who.discord.last_sent[who.channel]


def _name(card: Json, label: str) -> str:
    return re.split(r":(?![a-z])", component(card, label)["custom_id"])[0]


async def play(clock: Clock, ref: Member, thief: Member, fighter: Member) -> None:
    """Play traps, a parley and ordinary dice in a game that `ref` runs. The players must be new users."""
    slash, click = clock.slash, clock.click
    await slash(thief, "character set", name="Mira", level=3, charisma=14, dexterity=15, **{"class": "thief"})
    await slash(fighter, "character set", name="Brand", level=2, dexterity=12, **{"class": "fighter"})
    await click(thief, await slash(thief, "roll", dice="1d8+2 longsword"), "Roll again")
    await slash(thief, "macro set", name="sword", dice="d20+2 to hit, 1d8 slashing + 1d6 fire")
    await clock.time("/roll of a macro", thief, lambda: thief.slash("roll", dice="sword +2"))
    refused = await clock.time(
        "/roll with offers", fighter, lambda: fighter.slash("roll", dice="4d6r1"), may_refuse=True
    )
    await click(fighter, refused.message, "4d6ro1")
    await click(fighter, await slash(fighter, "check", ability="wisdom", score=9), "Keep")
    await slash(thief, "save", against="breath")
    await slash(thief, "disarm", trap_level=2)
    await slash(fighter, "table roll", name="hiring", charisma=13)

    chest = await clock.posted(ref, "trap set", name="Iron chest", decoy=True)
    await click(thief, chest, "Search")
    await click(thief, await click(thief, chest, "Disarm"), "Roll")
    await click(fighter, await click(fighter, chest, "Disarm"), "precaution", precaution="A wet cloak")
    await click(fighter, chest, "Go ahead")
    refused = await clock.time(
        "a second try", fighter, lambda: fighter.click(chest, "Go ahead"), may_refuse=True
    )
    await click(fighter, refused.message, "Cross")
    await slash(thief, "trap show")
    panel = await click(ref, chest, "Referee")
    await click(ref, panel, "Grant", "0")
    for label in ("Refresh", "Remove", "Re-arm", "Reveal"):
        await click(ref, panel, label)

    goblins = await clock.posted(
        ref, "reaction", creature="Goblins", table="bx", hd="1-1", morale=7, place="dungeon"
    )
    await click(thief, goblins, "Befriend")
    await click(fighter, goblins, "Provoke", charisma="9")
    panel = await click(ref, goblins, "Referee")
    await click(ref, panel, "Undo")
    await slash(fighter, "influence", aim="befriend", charisma=9, says="Cheese?")
    for label in ("Worse", "Better", "Morale"):
        await click(ref, panel, label)
    await click(ref, panel, "Set mood", mood="7")
    await click(ref, panel, "Change morale", morale="8")
    await click(ref, panel, "Save bonus", save_bonus="2")
    await click(ref, await click(ref, panel, "End"), "Reopen")
    await slash(thief, "encounter show")

    await _parley(clock, ref, thief, fighter)
    await _as_a_party(clock, ref, thief, fighter)

    seal = await clock.posted(fighter, "roll", dice="d20", secret=True)
    await click(fighter, seal, "Read")
    await click(fighter, seal, "Reveal")
    await click(thief, await slash(thief, "odds disarm"), "Share")
    await slash(thief, "odds reaction", table="adnd", charisma=15)
    await slash(thief, "odds influence", aim="befriend")
    await click(thief, await slash(thief, "check"), "Dexterity")
    for command in ("trap list", "encounter list", "character show", "character list"):
        await slash(fighter, command)
    page = await slash(fighter, "log show")
    await click(fighter, page, "Older")
    await click(fighter, page, "Open", component(page, "Open")["options"][0]["value"])
    for command, option in _COMPLETED:
        await clock.complete(thief, command, option)


async def _parley(clock: Clock, ref: Member, thief: Member, fighter: Member) -> None:
    slash, click = clock.slash, clock.click
    await slash(ref, "faction set", name="Mudfoot", standing=1, rival="Eel Cult")
    imps = await clock.posted(
        ref, "reaction", timed_as="/reaction with a stat line", stats=_STATS, faction="Mudfoot"
    )
    await click(thief, imps, "Offer", offer="food")
    panel = await click(ref, await slash(ref, "catchup"), "Rule on")
    await click(ref, panel, "Wanted")
    await click(ref, panel, "Terms", wants="coin", notes="They want the key")
    await click(ref, panel, "Edit creature", creature="Imps", count="3")
    await click(ref, panel, "Edit meeting", faction="Mudfoot", distance="20")
    await click(fighter, await slash(fighter, "catchup"), "Imps")
    await click(ref, await click(ref, panel, "End"), "+1, and")
    await slash(ref, "faction show", name="Mudfoot")
    await slash(fighter, "faction list")


async def _as_a_party(clock: Clock, ref: Member, thief: Member, fighter: Member) -> None:
    slash, click = clock.slash, clock.click
    mira = (await ref.complete("hire", "character", "Mira")).message["choices"][-1]["value"]
    await slash(ref, "hire", name="Wat", character=mira, agreed=True)
    await click(ref, await slash(ref, "hire", name="Nob", character=mira, modifier=-20), "Clear")
    await slash(thief, "morale", retainer="Wat")
    await slash(ref, "morale")
    await slash(thief, "party order", names="2, 1")
    await slash(ref, "party close")
    for action in ("listen", "force", "pick", "search"):
        await slash(thief, "explore", action=action)
    called = await slash(ref, "call", save="breath", damage="3d6 fire")
    await click(thief, called, "Roll mine")
    await click(ref, called, "Roll the rest")
    hall = await clock.posted(ref, "trap set", name="Hall", hits="all", chance=6, resets=True)
    await clock.time("a trap that hits everyone", thief, lambda: thief.click(hall, "Go ahead"))
    await slash(ref, "party open")
    party = await slash(fighter, "party show")
    await click(fighter, party, "Take out", component(party, "Take out")["options"][0]["value"])
    for attempt in range(3):  # an offer wavers a little under half the time
        offer = await slash(thief, "hire", name=f"Hob {attempt}")
        if "undecided" in text_of(offer):
            await click(thief, offer, "Improve", offer="A full share")
            break


async def keep_house(clock: Clock, ref: Member, player: Member, spare: int) -> None:
    """Run the commands used between game nights. Channels `spare` and `spare + 1` must be unused."""
    slash, click = clock.slash, clock.click
    await click(player, await slash(player, "help"), "Dice")
    await click(player, await slash(player, "odds roll", dice=f"4d6k3+{spare % 1000}"), "Share")
    await slash(player, "table show", name="hiring")
    await slash(player, "character use", name="Mira")
    await slash(player, "macro list")
    await slash(player, "macro delete", name="sword")
    for command in ("game show", "rules show", "rules export", "log stats", "log export", "privacy export"):
        await slash(player, command)
    await click(player, await slash(player, "character delete", name="Mira"), "Delete")
    await click(player, await slash(player, "privacy delete"), "Cancel")
    await click(player, await slash(player, "privacy delete"), "Erase")

    await slash(ref, "game set", dungeon_level=next(_LEVELS))
    await click(ref, await slash(ref, "rules show"), "All settings")
    form = await clock.time("/rules class", ref, lambda: ref.slash("rules class"))
    await clock.time(
        "house_rules:class form", ref, lambda: ref.submit(form, name="Assassin", saves_as="thief")
    )
    await slash(ref, "rules set", setting="steps", value="2")
    await click(ref, await slash(ref, "rules import", file=_TABLE), "Cancel")
    await click(ref, await slash(ref, "rules import", file=_TABLE), "Import")
    await click(ref, await slash(ref, "table roll", name="woods"), "Tell")
    await click(ref, await slash(ref, "table roll", name="woods"), "Meet them")
    await slash(ref, "faction set", name="Watch")
    await click(ref, await slash(ref, "faction delete", name="Watch"), "Delete")
    await slash(ref, "table share", name="woods")
    form = await clock.time("/rules import with no file", ref, lambda: ref.slash("rules import"))
    pasted = await clock.time(
        "house_rules:paste form", ref, lambda: ref.submit(form, name="Sack", text=_PASTED)
    )
    await click(ref, await click(ref, pasted.message, "Read the columns", "0"), "Edit")
    await click(ref, await slash(ref, "log export", last=50), "Players")
    await click(ref, await slash(ref, "rules reset"), "Reset")

    host = Member(ref.discord, spare, spare, ref.guild, user_install=True)
    await slash(host, "game start", system="shadowdark")
    await slash(host, "game referee", user=ref.id)
    await slash(host, "game link", channel=spare + 1)
    await click(host, await slash(host, "trap set", name="Pit"), "Post")
    await click(host, await slash(host, "game delete"), "Delete")


async def try_the_rest(clock: Clock, who: Member) -> None:
    """Time every command that the script left out. The options are guesses, so refusals are allowed."""
    for top in who.discord.commands:
        leaves = {
            f"{top['name']} {each['name']}": each for each in top.get("options", []) if each["type"] == 1
        }
        for command, spec in (leaves or {top["name"]: top}).items():
            if f"/{command}" not in clock.replies:
                options = {
                    each["name"]: _guess(who, each)
                    for each in spec.get("options", [])
                    if each.get("required")
                }
                await clock.time(f"/{command}", who, partial(who.slash, command, **options), may_refuse=True)


def _guess(who: Member, option: Json) -> object:
    if option.get("choices"):
        return option["choices"][0]["value"]
    by_type = {3: "2d6", 4: option.get("min_value", 1), 5: True, 6: who.id, 7: who.channel, 11: _TABLE}
    return by_type[option["type"]]
