from discord.ext.commands import GroupCog

from bot.cogs.games import actions, cards
from bot.cogs.games.options import LinkOptions, RefereeOptions, SetGameOptions, StartOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards import notices
from bot.engine.features import REFEREEING, Help


class Games(GroupCog, group_name="game", group_description="This channel's game and its referees"):
    is_basic = True
    help_text = (
        Help(
            REFEREEING,
            "Begin",
            "`/game start` makes you the referee; add `system:` for B/X, Shadowdark and others. "
            "`/game set` gives the dungeon level and the reaction table.",
        ),
    )

    @command("Become this game's referee")
    async def start(self, request: Request, options: StartOptions) -> None:
        await request.write(actions.start, options)

    @command("See this game's referees, channels and defaults", private=True)
    async def show(self, request: Request) -> Reply:
        return Reply(private=cards.overview(await request.read(actions.overview)))

    @command("Referee, or Manage Channels: add, remove or replace referees")
    async def referee(self, request: Request, options: RefereeOptions) -> None:
        await request.write(actions.change_referees, options)

    @command("Referee: bring another channel into this game")
    async def link(self, request: Request, options: LinkOptions) -> None:
        await request.write(actions.link, options)

    @command("Referee: set the system, the dungeon level or the reaction table, or repeat cards as text")
    async def set(self, request: Request, options: SetGameOptions) -> None:
        await request.write(actions.set_defaults, options)

    @command("Referee: delete this game, its log and its rules. It asks first", private=True)
    async def delete(self, request: Request) -> Reply:
        return Reply(private=cards.confirm_deletion(*await request.read(actions.plan_deletion)))

    @button("demolish")
    async def confirm_deletion(self, request: Request, game: int) -> Reply:
        await request.write(actions.delete, game)
        await request.services.store.purge(request.services.registry.catalog.sweep_some)
        return Reply(cards.deleted(request.caller.name), update=notices.done("Deleted"))
