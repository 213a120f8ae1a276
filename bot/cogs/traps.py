"""Traps: the commands, and Search, Disarm and Trigger."""

from dataclasses import replace

from discord.ext.commands import Cog, GroupCog

from bot.cards import entries
from bot.cards import odds as odds_cards
from bot.cards import panels as panel_cards
from bot.cards.card import form, press
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply, telling
from bot.desk.turn import Turn
from bot.play import odds, panels, sheets, stages, traps
from bot.play import options as o
from bot.play.actors import Missing
from bot.play.scenes import Trap


class Disarming(Cog):
    @command("Try to remove a trap")
    async def disarm(self, turn: Turn, options: o.Disarm) -> Reply:
        return telling(await turn.play(traps.disarm, options))


class Traps(GroupCog, group_name="trap", group_description="Traps that wait for the players"):
    @command("Referee: set a hidden trap, and post its card", private=True)
    async def set(self, turn: Turn, options: o.SetTrap) -> Reply:
        return telling(await turn.play(traps.set_trap, options), privately=True)

    @command("List the traps here", private=True)
    async def list(self, turn: Turn) -> Reply:
        return Reply(private=panel_cards.listing("trap", await turn.look(panels.listed, "trap")))

    @command("Bring a trap's card back")
    async def show(self, turn: Turn, options: o.ShowTrap) -> Reply:
        return Reply(entries.scene(await turn.play(stages.show, Trap, options.name)))

    @button
    async def search(self, turn: Turn, game: int, number: int) -> Reply:
        typed = turn.filled(o.Sheet)
        try:
            return telling(
                await turn.play(sheets.keeping, turn.kept(typed), traps.search, game, number, typed)
            )
        except Missing as missing:
            optional = ("level",) if len(missing.needs) > 1 else ()
            asking = form(
                press("search", game, number), "Search", o.Sheet, *missing.needs, optional=optional, keep=True
            )
            return turn.ask(missing, asking)

    @button
    async def disarm(self, turn: Turn, game: int, number: int) -> Reply:
        """Show the risk first. `lift` or `precaution` then rolls."""
        typed = turn.filled(o.Disarm)
        stats = o.Sheet(dexterity=typed.dex, training=typed.training)
        if typed.thief_level:
            typed, stats = (
                o.Disarm(thief_level=typed.thief_level),
                replace(stats, class_="thief", level=typed.thief_level),
            )
        run = turn.play if turn.kept(stats) else turn.look
        try:
            risk = await run(sheets.keeping, turn.kept(stats), odds.risk, game, number, typed)
        except Missing as missing:
            optional = missing.needs if len(missing.needs) > 2 else ("training",)
            asking = form(
                press("disarm", game, number),
                "Disarm",
                o.Disarm,
                *missing.needs,
                optional=optional,
                keep=True,
            )
            return turn.ask(missing, asking)
        return Reply(private=odds_cards.risk(risk, game, number, typed))

    @button
    async def lift(
        self, turn: Turn, game: int, number: int, thief: int | None, dex: int | None, years: int | None
    ) -> Reply:
        typed = turn.filled(o.Disarm, thief_level=thief, dex=dex, training=years)
        return telling(await turn.play(traps.disarm_pressed, game, number, typed))

    @button
    async def precaution(
        self, turn: Turn, game: int, number: int, thief: int | None, dex: int | None, years: int | None
    ) -> Reply:
        rolls = press("lift", game, number, thief, dex, years)
        return Reply(form=form(rolls, "Disarm, with a precaution", o.Disarm, "precaution"))

    @button
    async def trigger(self, turn: Turn, game: int, number: int) -> Reply:
        return telling(await turn.play(traps.trigger, game, number))
