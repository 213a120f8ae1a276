"""Character sheets."""

from urllib.parse import parse_qsl

from discord.ext.commands import GroupCog

from bot.cards import games as cards
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply
from bot.desk.turn import Turn
from bot.play import options as o
from bot.play import sheets


class Characters(GroupCog, group_name="character", group_description="Save your numbers once"):
    @command("Make or change a character, and use it in this game. Give only what you like", private=True)
    async def set(self, turn: Turn, options: o.Sheet) -> Reply:
        return Reply(private=cards.sheet(await turn.play(sheets.set_sheet, options)))

    @command("Choose which of your characters plays in this game", private=True)
    async def use(self, turn: Turn, options: o.OwnCharacter) -> Reply:
        return Reply(private=cards.sheet(await turn.play(sheets.use, options)))

    @command("See a character's sheet", private=True)
    async def show(self, turn: Turn, options: o.ShowCharacter) -> Reply:
        return Reply(private=cards.sheet(await turn.look(sheets.show, options)))

    @command("List your characters; a referee sees the game's too", private=True)
    async def list(self, turn: Turn) -> Reply:
        return Reply(private=cards.sheets(await turn.look(sheets.listed)))

    @command("Delete one of your characters", private=True)
    async def delete(self, turn: Turn, options: o.OwnCharacter) -> Reply:
        return Reply(private=cards.sheet(await turn.play(sheets.delete, options), "{} is deleted"))

    @button
    async def keep(self, turn: Turn, character: int, stats: str) -> Reply:
        typed = turn.filled(o.Sheet, **dict(parse_qsl(stats)))
        return Reply(private=cards.sheet(await turn.play(sheets.keep, character, typed)))
