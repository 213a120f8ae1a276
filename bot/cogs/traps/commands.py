from discord.ext.commands import Cog, GroupCog

from bot.cogs.characters import ChosenCharacter, KeepBox, Sheet
from bot.cogs.traps import actions, odds, odds_cards, rulings, scene_cards, setting
from bot.cogs.traps.options import DisarmOptions, SetTrapOptions, ShowTrapOptions
from bot.cogs.traps.scene import Trap
from bot.discord_io import Reply, Request, button, command
from bot.engine import find_scene, panels
from bot.engine.cards.card import custom_id
from bot.engine.cards.entries import scene_card
from bot.engine.cards.panels import list_card
from bot.engine.features import PLAYING, REFEREEING, Help
from bot.engine.forms import Form, question


class Disarming(Cog):
    is_basic = True
    help_text = (
        Help(
            PLAYING,
            "Traps",
            "`/disarm thief_level:3`, or `/disarm dex:12` for anyone else. On a trap's card, press "
            "Search, Disarm or Go ahead.",
        ),
        Help(
            REFEREEING,
            "Traps",
            "`/trap set` posts a card and keeps its level, damage and notes private. "
            "A `decoy` looks just the same.",
        ),
    )

    @command("Try to remove a trap")
    async def disarm(self, request: Request, options: DisarmOptions) -> None:
        await request.write(actions.disarm, options)


class Traps(GroupCog, group_name="trap", group_description="Traps that wait for the players"):
    is_basic = True

    @command("Referee: set a hidden trap, and post its card", private=True)
    async def set(self, request: Request, options: SetTrapOptions) -> Reply:
        await request.write(setting.set_trap, options)
        return Reply(shows_secret=True)

    @command("List the traps here", private=True)
    async def list(self, request: Request) -> Reply:
        return Reply(private=list_card(await request.read(panels.listed, Trap)))

    @command("Bring a trap's card back")
    async def show(self, request: Request, options: ShowTrapOptions) -> Reply:
        if options.character:
            trap, actor = await request.read(actions.show_for, options.name, options.character)
            return Reply(private=scene_cards.for_character(trap, actor.name, actor.player.character))
        return Reply(scene_card(await request.write(find_scene.show, Trap, "name", options.name)))

    @button("search", form_title="Search")
    async def search(self, request: Request, game: int, number: int) -> None:
        character, keep = request.answers(ChosenCharacter).character, bool(request.answers(KeepBox).keep)
        await request.write(actions.search, game, number, character, request.answers(Sheet), keep)

    @button("disarm", form_title="Disarm")
    async def show_risk(self, request: Request, game: int, number: int) -> Reply:
        keep = bool(request.answers(KeepBox).keep)
        run = request.write if keep else request.read
        risk = await run(odds.risk, game, number, request.answers(DisarmOptions), keep)
        return Reply(private=odds_cards.risk(risk, game, number))

    @button("traps:roll")
    async def roll_to_disarm(
        self,
        request: Request,
        game: int,
        number: int,
        character: int | None,
        shown: str,
        thief: int | None,
        dex: int | None,
        years: int | None,
    ) -> Reply:
        named = f"id:{character}" if character else None
        typed = request.answers(DisarmOptions, character=named, thief_level=thief, dex=dex, training=years)
        if (risk := await request.write(actions.disarm_pressed, game, number, typed, shown)) is None:
            return Reply()
        card = odds_cards.risk(risk, game, number)
        card.quote = "The sheet has changed since that card, so nothing was rolled. This is the risk now."
        return Reply(update=card)

    @button("traps:precaution")
    async def ask_precaution(self, request: Request, roll_arguments: str) -> Reply:
        questions = (question(DisarmOptions, "precaution"),)
        return Reply(
            form=Form(custom_id("traps:roll", roll_arguments), "Disarm, with a precaution", questions)
        )

    @button("trigger")
    async def go_ahead(self, request: Request, game: int, number: int) -> None:
        await request.write(actions.trigger, game, number, request.answers(ChosenCharacter).character)

    @button("traps:again")
    async def cross_again(self, request: Request, game: int, number: int, character: int | None) -> None:
        named = f"id:{character}" if character else None
        await request.write(actions.trigger, game, number, named, again=True)

    @button("rearm")
    async def rearm(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(rulings.rearm, game, number)

    @button("remove")
    async def remove(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(rulings.remove, game, number)
