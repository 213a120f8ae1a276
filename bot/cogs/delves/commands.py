from discord.ext.commands import GroupCog

from bot.cogs import clock
from bot.cogs.delves import actions, cards
from bot.cogs.delves.options import LightOptions, StartDelveOptions, TurnOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards import notices
from bot.engine.cards.entries import scene_card
from bot.engine.features import DELVING, Help


class Delves(
    GroupCog, group_name="delve", group_description="An expedition: its turns, lights and wanderers"
):
    help_text = (
        Help(
            DELVING,
            "The clock",
            "`/delve start` keeps turns, torches, rest and wandering checks on one card, and needs no key. "
            "With `roam`, a party goes on while the referee is away.",
        ),
    )

    @command("Referee: start the clock, with or without a key, and close the party")
    async def start(self, request: Request, options: StartDelveOptions) -> Reply:
        began = await request.write(actions.start, options)
        return Reply(private=cards.briefing(began) if options.is_private or began.elsewhere else None)

    @command("Let turns pass, or rest")
    async def turn(self, request: Request, options: TurnOptions) -> Reply:
        return _reposted(await request.write(clock.pass_turns, None, options.turns or 1, bool(options.rest)))

    @command("Light a torch or a lantern")
    async def light(self, request: Request, options: LightOptions) -> Reply:
        return _reposted(await request.write(clock.light, None, options.kind))

    @command("Bring the clock's card down the channel")
    async def show(self, request: Request) -> Reply:
        return _reposted(await request.write(clock.repost))

    @command("Referee: post a record of the expedition, and open the party")
    async def end(self, request: Request) -> None:
        await request.write(actions.end)

    @button("delves:start")
    async def start_with_key(self, request: Request, game: int, key: int, roam: int) -> Reply:
        options = request.answers(StartDelveOptions, key=f"id:{key}", roam=bool(roam))
        began = await request.write(actions.start_pressed, game, options)
        return Reply(private=cards.briefing(began))

    @button("delves:end")
    async def end_from_panel(self, request: Request, game: int, number: int) -> Reply:
        await request.write(actions.end, (game, number))
        return Reply(update=notices.done("The delve is over"), private_replaces_update=True)

    @button("delves:loyalty")
    async def check_loyalty(self, request: Request, game: int, number: int) -> None:
        await request.write(actions.check_loyalty, game, number)


def _reposted(view: clock.ClockView) -> Reply:
    """Reply with the clock's card. The earlier one in this channel is deleted, so that there is only one."""
    return Reply(scene_card(view.scene))
