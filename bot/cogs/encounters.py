"""Encounters: the commands, and Befriend and Provoke."""

from discord.ext.commands import Cog, GroupCog

from bot.cards import entries
from bot.cards import panels as panel_cards
from bot.cards.card import form, press
from bot.desk.declaring import button, command
from bot.desk.delivery import Reply, telling
from bot.desk.turn import Turn
from bot.play import encounters, panels, sheets, stages
from bot.play import options as o
from bot.play.actors import Missing
from bot.play.scenes import Encounter


class Parley(Cog):
    @command("Roll a creature's reaction, and post its card")
    async def reaction(self, turn: Turn, options: o.Reaction) -> Reply:
        return telling(await turn.play(encounters.react, options), privately=True)

    @command("Try to befriend or provoke a creature")
    async def influence(self, turn: Turn, options: o.Influence) -> Reply:
        return telling(await turn.play(encounters.influence, options))

    @button
    async def befriend(self, turn: Turn, game: int, number: int) -> Reply:
        return await _sway(turn, "befriend", game, number)

    @button
    async def provoke(self, turn: Turn, game: int, number: int) -> Reply:
        return await _sway(turn, "provoke", game, number)


class Encounters(GroupCog, group_name="encounter", group_description="Creatures that have been met"):
    @command("List the encounters here", private=True)
    async def list(self, turn: Turn) -> Reply:
        return Reply(private=panel_cards.listing("encounter", await turn.look(panels.listed, "encounter")))

    @command("Bring an encounter's card back")
    async def show(self, turn: Turn, options: o.ShowEncounter) -> Reply:
        return Reply(entries.scene(await turn.play(stages.show, Encounter, options.encounter)))


async def _sway(turn: Turn, aim: str, game: int, number: int) -> Reply:
    typed = turn.filled(o.Influence, aim=aim)
    kept = turn.kept(o.Sheet(charisma=typed.charisma))
    try:
        return telling(
            await turn.play(sheets.keeping, kept, encounters.influence_pressed, game, number, typed)
        )
    except Missing as missing:
        asks = "charisma", "says"
        asking = form(
            press(aim, game, number), aim.capitalize(), o.Influence, *asks, optional=("says",), keep=True
        )
        return turn.ask(missing, asking)
