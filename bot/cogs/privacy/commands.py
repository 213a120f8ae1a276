from functools import partial

from discord.ext.commands import GroupCog

from bot.cogs.privacy import actions, cards, erasure
from bot.discord_io import Reply, Request, button, command
from bot.engine.features import Help


class Privacy(GroupCog, group_name="privacy", group_description="What Tenfoot keeps about you"):
    is_basic = True
    help_text = (
        Help(
            "Privacy",
            "What is kept",
            "Your Discord id and name, your characters, and what you roll and type in commands. "
            "No messages are read.",
        ),
        Help(
            "Privacy", "It is yours", "`/privacy export` gives you a copy, and `/privacy delete` erases it."
        ),
        Help(
            "Privacy",
            "Problems",
            "Tell whoever hosts this bot. Its profile links to them, and to the privacy policy.",
        ),
    )

    @command("Get a copy of everything stored about you, on every server", private=True)
    async def export(self, request: Request) -> Reply:
        return await _export(request, actions.START)

    @command("Erase your characters, id and words, on every server. It asks first", private=True)
    async def delete(self, request: Request) -> Reply:
        return Reply(private=cards.confirm_erasure(await request.read(erasure.games_left_without_referee)))

    @button("mine")
    async def next_part(self, request: Request, game: int, number: int) -> Reply:
        return await _export(request, actions.Position(game, number))

    @button("erase")
    async def confirm_erasure(self, request: Request) -> Reply:
        """Erase the caller, unless they have become a game's only referee and so need the warning."""
        if refereed_alone := await request.read(erasure.games_left_without_referee):
            return Reply(update=cards.confirm_erasure(refereed_alone))
        return await _erase(request)

    @button("privacy:erase-referee")
    async def confirm_erasure_of_referee(self, request: Request) -> Reply:
        return await _erase(request)


async def _erase(request: Request) -> Reply:
    services, caller = request.services, request.caller
    await services.store.purge(partial(erasure.erase_some, services.registry, caller.user), caller.server)
    return Reply(update=cards.erased())


async def _export(request: Request, start: actions.Position) -> Reply:
    # This empty read notices if the database has been replaced, which the worker would not.
    await request.read(lambda context: None)
    work = partial(actions.export, request.caller.user, start, request.file_limit)
    return Reply(private=cards.exported(*await request.read_in_worker(work)))
