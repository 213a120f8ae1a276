from urllib.parse import parse_qsl

from discord.ext.commands import GroupCog

from bot.cogs.characters import actions, cards
from bot.cogs.characters.options import (
    DeleteCharacterOptions,
    OwnCharacterOptions,
    SetCharacterOptions,
    ShowCharacterOptions,
)
from bot.cogs.characters.sheet import Sheet
from bot.discord_io import Reply, Request, button, command
from bot.engine.features import PLAYING, Help


class Characters(GroupCog, group_name="character", group_description="Save your numbers once"):
    is_basic = True
    help_text = (
        Help(
            PLAYING,
            "Type less",
            "`/character set` saves your numbers, and every command and button then uses them.",
        ),
    )

    @command("Make a character and use it in this game, or change one. Give only what you like", private=True)
    async def set(self, request: Request, options: SetCharacterOptions) -> Reply:
        return Reply(private=cards.sheet(await request.write(actions.set_character, options)))

    @command("Choose which of your characters plays in this game", private=True)
    async def use(self, request: Request, options: OwnCharacterOptions) -> Reply:
        return Reply(private=cards.sheet(await request.write(actions.use, options.name)))

    @command("See a character's sheet", private=True)
    async def show(self, request: Request, options: ShowCharacterOptions) -> Reply:
        return Reply(private=cards.sheet(await request.read(actions.show, options.name)))

    @command("List your characters; a referee sees the game's too", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=cards.sheets(await request.read(actions.listed)))

    @command(
        "Delete a character, with its macros and retainers, or dismiss a retainer. It asks first",
        private=True,
    )
    async def delete(self, request: Request, options: DeleteCharacterOptions) -> Reply:
        return Reply(private=cards.ask_to_delete(await request.read(actions.plan_deletion, options.name)))

    @button("characters:delete")
    async def confirm_deletion(self, request: Request, character: int) -> Reply:
        return Reply(update=cards.deleted(await request.write(actions.delete, character)))

    @button("keep")
    async def keep(self, request: Request, character: int, stats: str) -> Reply:
        typed = Sheet.read(dict(parse_qsl(stats)))
        return Reply(private=cards.sheet(await request.write(actions.keep_typed_stats, character, typed)))
