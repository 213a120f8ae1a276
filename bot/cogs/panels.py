"""The Referee panel's buttons."""

from discord.ext.commands import Cog

from bot.cards import entries
from bot.cards.card import form, press
from bot.cards.panels import panel
from bot.desk.declaring import button
from bot.desk.delivery import Reply
from bot.desk.turn import Turn
from bot.play import options as o
from bot.play import panels, rulings
from bot.play.actors import Missing


class Panels(Cog):
    @button
    async def panel(self, turn: Turn, game: int, number: int) -> Reply:
        return Reply(private=panel(await turn.look(panels.open_panel, game, number)))

    @button
    async def inspect(self, turn: Turn, game: int, number: int) -> Reply:
        return Reply(update=panel(await turn.look(panels.open_panel, game, number)))

    @button
    async def worse(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.shift, game, number, -1))

    @button
    async def better(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.shift, game, number, 1))

    @button
    async def mood(self, turn: Turn, game: int, number: int) -> Reply:
        if (mood := turn.filled(o.Reaction).mood) is None:
            return await _ask(turn, "mood", game, number, "Set the mood", "mood")
        return _ruled(await turn.play(rulings.set_mood, game, number, mood))

    @button
    async def bonus(self, turn: Turn, game: int, number: int) -> Reply:
        if (bonus := turn.filled(o.Reaction).save_bonus) is None:
            return await _ask(turn, "bonus", game, number, "Give a save bonus", "save_bonus")
        return _ruled(await turn.play(rulings.set_save_bonus, game, number, bonus))

    @button
    async def morale(self, turn: Turn, game: int, number: int) -> Reply:
        try:
            return _ruled(await turn.play(rulings.morale, game, number, turn.filled(o.Reaction).morale))
        except Missing as missing:
            return turn.ask(
                missing, form(press("morale", game, number), "Check morale", o.Reaction, "morale")
            )

    @button
    async def grant(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.grant, game, number, turn.chosen or None))

    @button
    async def undo(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.undo, game, number))

    @button
    async def end(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.end, game, number))

    @button
    async def reopen(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.reopen, game, number))

    @button
    async def rearm(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.rearm, game, number))

    @button
    async def remove(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.remove, game, number))

    @button
    async def unveil(self, turn: Turn, game: int, number: int) -> Reply:
        return _ruled(await turn.play(rulings.reveal, game, number))


def _ruled(outcome: rulings.Outcome) -> Reply:
    notice, view = outcome
    return Reply(entries.announce(notice) if notice else None, update=panel(view))


async def _ask(turn: Turn, action: str, game: int, number: int, title: str, name: str) -> Reply:
    await turn.look(panels.refereed, game, number)
    return turn.ask(Missing("Type a number."), form(press(action, game, number), title, o.Reaction, name))
