"""Make the README's picture. Given a folder, save every kind of card there instead, at phone width.

python -m scripts.screenshots [FOLDER]
"""

import asyncio
import random
import sys
from collections.abc import Awaitable, Callable
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import Any

from PIL import Image

from bot.cli import demo
from readers.keys.reading import sample_text
from scripts.browser import opened

PICTURE = Path(__file__).parent.parent / "docs" / "demo.png"
PHONE = 390
Act = Callable[..., Awaitable[Any]]
_GOBLINS = "2d4 goblins: AC 6 [13], HD 1-1 (3hp), Att 1 × knife (1d4), SV D14 W15 P16 B17 S18 (NH), ML 7"
_TABLES = b"""# Woods
| d6 | Day | Night |
|---|---|---|
| 1-4 | 2-8 wolves, bite 1d6 | An ogre |
| 5-6 | An ogre | Bats (3d6) |
# Lair
| d2 | Encounter |
|---|---|
| 1-2 | 1d6+1 bandits: AC 6, HD 1, Save T1, ML 8 |

# Sack
| d4 | Contents | Worth |
|---|---|---|
| 1-4 | Smuggled salt | 2d6 x 10 gp |
"""


class Loaded:
    """Dice that show the faces given, so that the pictures are the same each time."""

    def __init__(self) -> None:
        self.faces: list[int] = []
        self._otherwise = random.Random(3)

    def __call__(self, sides: int) -> int:
        return self.faces.pop(0) if self.faces else self._otherwise.randint(1, sides)


async def readme() -> None:
    """Draw the demo's opening scene in two columns, and save it as the README's picture."""
    dice = Loaded()
    dice.faces = [3, 4, 5, 1, 2, 4, 5, 9, 12]
    async with demo.table(dice) as at:
        await demo.opening_scene(at)
        as_a_player = at.env.preview(at.channel, viewers=[at.fighter], layout="channel")
        async with as_a_player as preview, opened(preview.url, 560, 4_000) as page:
            messages = (await page.locator("#channel-message-list > *").all())[-6:]
            cards = [Image.open(BytesIO(await each.screenshot())) for each in messages]
    columns = cards[:3], cards[3:]
    height = max(sum(card.height for card in column) for column in columns)
    picture = Image.new("RGB", (2 * cards[0].width, height), cards[0].convert("RGB").getpixel((0, 0)))
    for place, column in enumerate(columns):
        for card, top in zip(column, accumulate((card.height for card in column), initial=0), strict=False):
            picture.paste(card, (place * card.width, top))
    picture.save(PICTURE, optimize=True)


class Play:
    """Runs commands and presses buttons at a demo table. Each call gives the faces that its dice show."""

    def __init__(self, table: demo.DemoTable, dice: Loaded) -> None:
        self.table, self._dice = table, dice

    async def do(self, who: Any, command: str, /, *faces: int, **options: Any) -> Any:
        self._dice.faces = list(faces)
        return (await who.slash(self.table.channel, command, **options)).response

    async def press(self, who: Any, message: Any, label: str, *faces: int) -> Any:
        self._dice.faces = list(faces)
        return (await who.click(message, label=label)).response


async def _dice_and_traps(at: demo.DemoTable, do: Act, press: Act) -> None:
    channel, ref, mira, brand = at.channel, at.referee, at.thief, at.fighter
    await do(ref, "game start")
    await do(mira, "character set", name="Mira", level=3, charisma=14, **{"class": "thief"})
    await do(mira, "disarm", trap="Poison needle", trap_level=2)
    await do(ref, "character set", name="Odo", level=5, dexterity=11, charisma=8, **{"class": "thief"})
    await do(ref, "disarm", 6, 6, dex=11)
    await do(ref, "trap set", name="Oak door", damage="3d6 fire", notes="A rune on the lintel.")
    door = channel.last_message
    await press(mira, await press(mira, door, "Disarm"), "Roll", 2, 3)
    await press(ref, door, "Disarm")
    await press(ref, door, "Referee")
    await do(ref, "disarm", 1, 1, 4, 2, 5, 17, trap="Oak door", precaution="I soak my cloak")
    await do(ref, "reaction", 3, creature="Ogre", hd="4+1", morale=10, secret=True)
    ogre = channel.last_message
    await press(mira, ogre, "Provoke")
    panel = await press(ref, ogre, "Referee")
    for label in ("Reveal", "Morale", "Better"):
        await press(ref, panel, label)
    await do(ref, "reaction", table="suit-die")
    for typed in ("4d6k3 Strength", "1d6 x 1,000 gp", "6#3d6", "2-in-6 listen at the door", "d20 attack +5"):
        await do(brand if "+" not in typed else ref, "roll", dice=typed)
    await do(ref, "macro set", name="sword", dice="d20+2 to hit, 1d8 slashing + 1d6 fire")
    for typed in (
        "sword +2",
        "1d6 x 1000 gp + 1d4 gems",
        "1d8 slashing + 1d6 fire",
        "d20 12+ hit; 3#d6 arrows",
    ):
        await do(ref, "roll", dice=typed)
    await do(mira, "roll", dice="d6 listen", blind=True)
    await do(ref, "roll", dice="d20", secret=True)
    await press(ref, channel.last_message, "Reveal")
    await do(mira, "check", ability="charisma")
    await do(mira, "save", against="breath")
    await do(mira, "table roll", name="hiring", charisma=14)
    await do(ref, "odds reaction", table="bx", charisma=13)
    await do(ref, "odds influence", aim="befriend")
    await do(ref, "odds roll", dice="4d6k3 >= 13")
    await do(ref, "odds roll", dice="d1000, d20 >= 1d4+13 to hit")
    await do(ref, "rules set", setting="tries", value="party")
    await do(ref, "rules import", file=("woods.md", _TABLES))
    await press(ref, await do(ref, "rules import", file=("woods.md", _TABLES)), "Import")
    await do(ref, "table roll", 1, name="sack")
    await do(ref, "table roll", name="woods")
    await do(ref, "trap set", name="Urn", effect="sleep for 1d6 turns", save_against="spells")
    urn = channel.last_message
    await do(ref, "disarm", trap="the urn", precaution="Gloves")
    await press(mira, urn, "Go ahead", 1, 15)
    await press(ref, urn, "Referee")
    await press(mira, ogre, "Befriend")
    await do(ref, "check")
    await do(ref, "game set", dungeon_level=2)
    await do(ref, "disarm", 3, 4, trap="Snare")
    for command in (
        "character list",
        "macro list",
        "trap list",
        "log export",
        "rules show",
        "encounter list",
        "log show",
        "log stats",
        "game show",
        "privacy delete",
        "help",
    ):
        await do(ref, command)
    await do(ref, "game set", text=True)
    await do(mira, "disarm", 1, 1, trap="Pit", trap_level=2)


async def _party(at: demo.DemoTable, do: Act, press: Act) -> None:
    channel, ref, mira, brand = at.channel, at.referee, at.thief, at.fighter
    await do(ref, "game start", system="basic-fantasy")
    await do(ref, "character set", name="Odo", ancestry="dwarf", level=5, charisma=8, **{"class": "thief"})
    await do(mira, "character set", level=3, charisma=14, **{"class": "thief"})
    await do(brand, "character set", name="Brand", level=2, **{"class": "fighter"})
    await do(mira, "hire", 3, 3, name="Hob", offer="A shilling a day")
    await do(mira, "hire", 5, 5, name="Wat")
    await do(ref, "hire", 1, 1, name="Nob", level=2)
    await do(ref, "party order", names="Brand, Odo; Mira, Wat")
    await press(mira, await do(ref, "call", save="breath", damage="3d6 fire"), "Roll mine")
    await press(ref, await do(ref, "call", check="dexterity", modifier=-2), "Roll the rest")
    await do(
        ref, "trap set", name="Hall", hits="all", resets=True, damage="2d6 poison gas", clue="Tiny holes."
    )
    hall = channel.last_message
    await press(ref, hall, "Go ahead", 6)
    await press(mira, hall, "Search", 1)
    await press(mira, hall, "Go ahead", 1)
    await press(ref, hall, "Referee")
    await do(brand, "explore", 6, action="force")
    await press(ref, await do(mira, "explore", 9, 4, action="search"), "Read")
    await do(mira, "morale", retainer="Wat")
    await do(ref, "morale", score=7, modifier=1)
    for command in ("party show", "rules show", "game show"):
        await do(ref, command)


async def _parley(at: demo.DemoTable, do: Act, press: Act) -> None:
    channel, ref, mira, brand = at.channel, at.referee, at.thief, at.fighter
    await do(ref, "game start", system="bx")
    await do(mira, "character set", charisma=14)
    await press(ref, await do(ref, "rules import", file=("woods.md", _TABLES)), "Import")
    await do(ref, "faction set", name="Mudfoot", standing=-1, wants="food", scorns="coin", rival="Eel Cult")
    await do(ref, "reaction", 2, 3, 3, 4, stats=_GOBLINS, faction="Mudfoot", speaker="Mira", place="dungeon")
    goblins = channel.last_message
    await do(mira, "influence", 6, 17, aim="befriend", offer="food", says="We have cheese.")
    await press(ref, await press(ref, goblins, "Referee"), "End encounter")
    await do(
        ref, "reaction", 4, 4, stats="Chief: HD 3 to 5, Save Q2, ML 9", faction="Mudfoot", best="undecided"
    )
    await do(mira, "influence", 2, 3, aim="befriend", offer="news")
    await press(ref, await do(ref, "table roll", 1, name="lair"), "Meet them")
    await do(brand, "influence", aim="befriend", offer="coin", charisma=9, says="Ten gold to pass.")
    await press(ref, channel.last_message, "Referee")
    await do(ref, "reaction", creature="Mudfoot spy", faction="Mudfoot", mood=4, secret=True)
    await do(mira, "influence", 1, 2, aim="provoke")
    await do(ref, "faction show", name="Mudfoot")
    await do(ref, "catchup")


async def _delve(at: demo.DemoTable, do: Act, press: Act) -> None:
    channel, ref, mira, brand = at.channel, at.referee, at.thief, at.fighter
    await demo.set_out(at)
    clock = channel.last_message
    await do(
        ref, "key import", file=("bell.md", sample_text().replace("damage 1d6;", "dammage 1d6;").encode())
    )
    await do(ref, "hire", name="Wat", character="Mira", agreed=True)
    await do(ref, "room", room="1")
    porch = channel.last_message
    await press(mira, porch, "Search", 1, 1)
    await press(brand, porch, "Oak door")
    await press(brand, porch, "Force", 1)
    await press(brand, porch, "Oak door")
    await press(brand, channel.last_message, "Go ahead")
    await press(mira, await do(mira, "room"), "Listen", 1)
    await press(ref, clock, "Next turn", 1, 1, 3)
    await do(ref, "room", room="5")
    passage = channel.last_message
    await press(brand, passage, "Left fork", 1, 4)
    await press(ref, await press(brand, passage, "Left fork"), "Let them go", 3, 2)
    await do(ref, "delve turn", 3, turns=2)
    await press(ref, channel.last_message, "Referee")
    await do(ref, "catchup")
    await press(ref, await do(ref, "delve end"), "Check loyalty")


async def _questions(at: demo.DemoTable, do: Act, press: Act) -> None:
    """Bring up the questions and refusals for unclear input, and the confirmations before a deletion."""
    channel, ref, mira = at.channel, at.referee, at.thief
    await do(ref, "game start")
    await do(ref, "character set", name="Odo", level=5, **{"class": "thief"})
    await do(mira, "character set", level=3, charisma=14, **{"class": "thief"})
    await do(ref, "macro set", name="sword", dice="d20+2 to hit, 1d8+1 damage")
    for typed in ("sword +1 to hit and damage", "sword +2 fire", "d20 x2"):
        await do(ref, "roll", dice=typed)
    await do(ref, "trap set", name="Lid", damage="2d6", effect="save vs poison or die (+2 if gloved)")
    await do(ref, "trap set", name="Spikes", damage="1d8, no save", effect="save vs poison or die at +2")
    await press(mira, channel.last_message, "Go ahead", 1, 6, 15)
    await press(mira, await do(ref, "call", damage="4d6, no damage on a save vs breath at +2"), "Roll mine")
    await press(
        ref, await do(ref, "reaction", stats="3 changelings posing as monks: HD 4, ML 10"), "monks", 3
    )
    await do(mira, "influence", 2, aim="befriend", offer="coin")
    await press(ref, await press(ref, channel.last_message, "Referee"), "Accept")
    await do(ref, "reaction", stats="3 changelings posing as monks: HD 4, ML 10")
    await press(ref, await do(ref, "rules import", file=("woods.md", _TABLES)), "Import")
    await press(ref, await do(ref, "table roll", 1, name="sack"), "Tell: Contents")
    await do(ref, "rules set", setting="disarm", value="book")
    await do(mira, "disarm", 12, trap="Snare")
    await do(ref, "party close")
    await do(ref, "party show")
    await do(ref, "character delete", name="Odo")
    await do(ref, "game delete")


async def gallery(folder: Path) -> list[Path]:
    """Save a picture of every card in `folder`, and return the paths.

    The preview shows only the last 50 messages, so each part of play has a demo table of its own.
    """
    paths: list[Path] = []
    for part in (_dice_and_traps, _party, _parley, _delve, _questions):
        dice = Loaded()
        async with demo.table(dice) as at:
            at.env.bot.services.rate_limiter.rate = 1_000  # type: ignore[attr-defined]
            play = Play(at, dice)
            await part(at, play.do, play.press)
            as_referee = at.env.preview(at.channel, viewers=[at.referee], layout="channel")
            async with as_referee as preview, opened(preview.url, PHONE, 24_000) as page:
                for message in await page.locator("#channel-message-list > *").all():
                    paths.append(folder / f"{len(paths):03}.png")
                    await message.screenshot(path=paths[-1])
    return paths


def contact_sheets(paths: list[Path], folder: Path, columns: int = 4, height: int = 1_500) -> None:
    sheet, column, top = None, -1, height
    for path in paths:
        card = Image.open(path)
        if top + card.height > height:
            column, top = column + 1, 0
            if column % columns == 0:
                sheet = Image.new("RGB", (PHONE * columns, height), "#1e1f22")
        assert sheet
        sheet.paste(card, (PHONE * (column % columns), top))
        sheet.save(folder / f"sheet-{column // columns}.png")
        top += card.height


if __name__ == "__main__":
    if sys.argv[1:]:
        (folder := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
        contact_sheets(asyncio.run(gallery(folder)), folder)
    else:
        asyncio.run(readme())
