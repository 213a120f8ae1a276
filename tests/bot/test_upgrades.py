"""A real bot is stopped, its shipped rules are changed, and it is started again."""

import shutil

from bench.members import Member, launch
from tests.project import copy_project, edit
from tests.table import FIXTURES, REFUSED

DOLMENWOOD = ("dolmenwood.csv", b"1-6,A moss dwarf")


async def test_a_games_own_table_wins_over_one_that_is_shipped_later(discord):
    tables = copy_project(discord) / "config" / "data" / "tables.yaml"
    await launch(discord)
    ref = Member(discord)
    await ref.slash("game start")
    own_reaction = b"version: 1\nreactions:\n  weather:\n    bands: [Own sulk]"
    for file in (DOLMENWOOD, ("rules.yaml", own_reaction)):
        await ref.click((await ref.slash("rules import", file=file)).message, "Import")
    await discord.kill()
    edit(tables, "\nreactions:\n", "\nreactions:\n  dolmenwood: {bands: [Shipped glare]}\n")
    edit(tables, "\ntables:\n", "\ntables:\n  weather: {rows: [Shipped rain]}\n")
    await launch(discord)

    assert "moss dwarf" in (await ref.slash("table roll", name="dolmenwood")).text
    assert "Own sulk" in (await ref.slash("table roll", name="weather")).text
    assert "Shipped glare" in (await Member(discord, channel=7).slash("table roll", name="dolmenwood")).text
    assert "2d6" in (await ref.slash("disarm", dex=12)).text
    assert "rolls a reaction" in (await ref.slash("reaction")).text
    (exported,) = (await ref.slash("rules export")).files.items()
    assert "Nothing would change" in (await ref.slash("rules import", file=exported)).text
    assert "is changed" in (await ref.slash("rules import", file=(DOLMENWOOD[0], b"1-6,A grimalkin"))).text
    assert "`dolmenwood` is removed" in (await ref.slash("rules reset")).text
    assert REFUSED not in (await ref.click((await ref.slash("game delete")).message, "Delete")).text


async def test_a_scene_keeps_the_defaults_that_it_was_made_under(discord):
    """One scene comes from the first release's database, and one from this version."""
    data = copy_project(discord) / "config" / "data"
    shutil.copy(FIXTURES / "database-1.db", discord.folder / "tenfoot.db")
    await launch(discord)
    ref = Member(discord)
    older = (await ref.slash("reaction", table="suit-die")).message
    await discord.kill()
    edit(data / "house.yaml", "check: d20", "check: 3d6")
    edit(data / "tables.yaml", "  suit-die:", "  renamed-die:")
    edit(data / "numbers.yaml", "morale_dice: 2d6", "morale_dice: 3d4")
    await launch(discord)
    newer = (await ref.slash("reaction")).message

    async def dice_of(card):
        tried = await ref.submit(await ref.click(card, "Befriend"), charisma="9")
        panel = (await ref.click(card, "Referee")).message
        morale = await ref.submit(await ref.click(panel, "Morale"), morale="7")
        return [dice for dice in ("9: 1d20", "9: 3d6", "2d6", "3d4") if dice in tried.text + morale.text]

    assert await dice_of(older) == ["9: 1d20", "2d6"]
    assert await dice_of(newer) == ["9: 3d6", "3d4"]
    released = Member(discord, 1456074443980800022, 1456074443980800021)
    wolf = await released.slash("influence", aim="befriend", charisma=9, encounter="Wolf")
    assert "9: 1d20" in wolf.text
