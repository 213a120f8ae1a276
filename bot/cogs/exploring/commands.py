from discord.ext.commands import Cog

from bot.cogs.exploring import actions
from bot.cogs.exploring.options import Action, ExploreOptions
from bot.discord_io import Request, button, command
from bot.engine.features import Help


class Exploring(Cog):
    help_text = (
        Help(
            "The party",
            "Explore",
            "`/explore` listens, forces a door, picks a lock or searches. "
            "The referee presses Read to see how listening and searching went.",
        ),
    )

    @command(
        "Listen, force a door, pick a lock or search. Only the referee sees how listening and searching go"
    )
    async def explore(self, request: Request, options: ExploreOptions) -> None:
        await request.write(actions.explore, options)

    @button("exploring:listen")
    async def listen(self, request: Request, game: int, number: int) -> None:
        await _pressed(request, game, number, "listen")

    @button("exploring:search")
    async def search(self, request: Request, game: int, number: int) -> None:
        await _pressed(request, game, number, "search")

    @button("exploring:force")
    async def force(self, request: Request, game: int, number: int) -> None:
        await _pressed(request, game, number, "force")

    @button("exploring:pick")
    async def pick(self, request: Request, game: int, number: int) -> None:
        await _pressed(request, game, number, "pick")


async def _pressed(request: Request, game: int, number: int, action: Action) -> None:
    options = request.answers(ExploreOptions, action=action)
    await request.write(actions.explore_pressed, game, number, options)
