from typing import get_args

from discord.ext.commands import Cog

from bot.cogs.clock import actions, wandering
from bot.cogs.clock.actions import ClockView, Pressed
from bot.cogs.clock.options import ClockForm
from bot.discord_io import OUT_OF_DATE, Reply, Request, SharedCard, button
from bot.engine.cards import notices
from bot.engine.cards.entries import scene_card
from bot.engine.edits import Edit
from rules.errors import Refusal


class ClockButtons(Cog):
    @button("clock:turn")
    async def next_turn(self, request: Request, game: int, number: int, turn: int) -> Reply:
        return _in_place(await request.write(actions.pass_turns, Pressed(game, number, turn), 1, False))

    @button("clock:rest")
    async def rest(self, request: Request, game: int, number: int, turn: int) -> Reply:
        return _in_place(await request.write(actions.pass_turns, Pressed(game, number, turn), 1, True))

    @button("clock:light")
    async def light(self, request: Request, game: int, number: int) -> Reply:
        return _in_place(await request.write(actions.light, Pressed(game, number), None))

    @button("clock:wanderers")
    async def answer_check(self, request: Request, game: int, number: int, entry: int, how: str) -> Reply:
        """Answer a wandering check from its private card or from the panel, and show the panel there."""
        if (
            known := next((each for each in get_args(wandering.WanderingAnswer) if each == how), None)
        ) is None:
            raise Refusal(OUT_OF_DATE)
        return await request.rule(wandering.answer, game, number, entry, known)

    @button("clock:roam")
    async def set_roam(self, request: Request, game: int, number: int, roam: int) -> Reply:
        return await request.rule(actions.set_roam, game, number, bool(roam))

    @button("clock:douse")
    async def put_out(self, request: Request, game: int, number: int, turn: int, count: int) -> Reply:
        return await request.rule(actions.put_out, game, number, turn, int(request.picked), count)

    @button("clock:correct", form_title="The clock")
    async def correct(self, request: Request, game: int, number: int, began_with: str) -> Reply:
        edit = Edit(request.answers(ClockForm), began_with) if request.from_form else None
        return await request.rule(actions.correct, game, number, edit)


def _in_place(view: ClockView) -> Reply:
    notice = notices.refusal(view.notice) if view.notice else None
    return Reply(private=notice, shared=SharedCard(scene_card(view.scene), view.version))
