from discord.ext.commands import Cog, GroupCog

from bot.cogs.characters import KeepBox, Sheet
from bot.cogs.traps import actions, odds, odds_cards, rulings
from bot.cogs.traps.options import DisarmOptions, SetTrapOptions, ShowTrapOptions
from bot.cogs.traps.scene import Trap
from bot.discord_io import Reply, Request, button, command, reply_for, reply_for_ruling
from bot.engine import find_scene, panels
from bot.engine.cards.card import custom_id
from bot.engine.cards.entries import scene_card
from bot.engine.cards.panels import list_card
from bot.engine.forms import Form, question


class Disarming(Cog):
    @command("Try to remove a trap")
    async def disarm(self, request: Request, options: DisarmOptions) -> Reply:
        return reply_for(await request.write(actions.disarm, options))


class Traps(GroupCog, group_name="trap", group_description="Traps that wait for the players"):
    @command("Referee: set a hidden trap, and post its card", private=True)
    async def set(self, request: Request, options: SetTrapOptions) -> Reply:
        return reply_for(await request.write(actions.set_trap, options), with_secret=True)

    @command("List the traps here", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=list_card(await request.read(panels.listed, Trap)))

    @command("Bring a trap's card back")
    async def show(self, request: Request, options: ShowTrapOptions) -> Reply:
        return Reply(scene_card(await request.write(find_scene.show, Trap, options.name)))

    @button("search", form_title="Search")
    async def search(self, request: Request, game: int, number: int) -> Reply:
        typed, keep = request.answers(Sheet), bool(request.answers(KeepBox).keep)
        return reply_for(await request.write(actions.search, game, number, typed, keep))

    @button("disarm", form_title="Disarm")
    async def show_risk(self, request: Request, game: int, number: int) -> Reply:
        keep = bool(request.answers(KeepBox).keep)
        run = request.write if keep else request.read
        risk, typed = await run(odds.risk, game, number, request.answers(DisarmOptions), keep)
        return Reply(private=odds_cards.risk(risk, game, number, typed))

    @button("lift")
    async def roll_to_disarm(
        self, request: Request, game: int, number: int, thief: int | None, dex: int | None, years: int | None
    ) -> Reply:
        typed = request.answers(DisarmOptions, thief_level=thief, dex=dex, training=years)
        return reply_for(await request.write(actions.disarm_pressed, game, number, typed))

    @button("precaution")
    async def ask_precaution(
        self, request: Request, game: int, number: int, thief: int | None, dex: int | None, years: int | None
    ) -> Reply:
        rolls = custom_id("lift", game, number, thief, dex, years)
        return Reply(form=Form(rolls, "Disarm, with a precaution", (question(DisarmOptions, "precaution"),)))

    @button("trigger")
    async def trigger(self, request: Request, game: int, number: int) -> Reply:
        return reply_for(await request.write(actions.trigger, game, number))

    @button("rearm")
    async def rearm(self, request: Request, game: int, number: int) -> Reply:
        return reply_for_ruling(await request.write(rulings.rearm, game, number))

    @button("remove")
    async def remove(self, request: Request, game: int, number: int) -> Reply:
        return reply_for_ruling(await request.write(rulings.remove, game, number))
