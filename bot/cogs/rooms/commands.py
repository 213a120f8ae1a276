from discord.ext.commands import Cog

from bot.cogs.rooms import going_on, rulings
from bot.cogs.rooms.options import RoomOptions
from bot.discord_io import Reply, Request, button, command
from bot.engine.cards.entries import scene_card
from bot.engine.cards.panels import panel_card
from bot.engine.features import DELVING, Help
from bot.engine.panels import Panel


class Rooms(Cog):
    help_text = (
        Help(
            DELVING,
            "Rooms",
            "The referee's `/room` brings the party in. Press Listen, Search, Force, Pick or an exit on its "
            "card. Referee has the notes, and overrules any of it.",
        ),
    )

    @command("See the party's room. A referee names one to bring them in", private=True)
    async def room(self, request: Request, options: RoomOptions) -> Reply:
        shown = await request.write(rulings.room, options)
        return _with_panel(request, shown) if isinstance(shown, Panel) else Reply(private=scene_card(shown))

    @button("rooms:here")
    async def show_room(self, request: Request, game: int) -> Reply:
        return Reply(private=scene_card(await request.read(rulings.for_a_player, game)))

    @button("rooms:go")
    async def go_on(self, request: Request, game: int, number: int, short_name: str) -> Reply:
        return _with_panel(request, await request.write(going_on.go_on, game, number, short_name))

    @button("rooms:let")
    async def let_them_go(self, request: Request, game: int, number: int, entry: int) -> Reply:
        return _in_place_of_a_panel(request, await request.write(going_on.answer, game, number, entry, True))

    @button("rooms:wait")
    async def not_yet(self, request: Request, game: int, number: int, entry: int) -> Reply:
        return _with_panel(request, await request.write(going_on.answer, game, number, entry, False))

    @button("rooms:move")
    async def move(self, request: Request, game: int, key: int, room: str | None) -> Reply:
        """Move the party to the room in the button's id, or to the one picked from the panel's menu."""
        return _in_place_of_a_panel(
            request, await request.write(rulings.move, game, key, room or request.picked)
        )

    @button("rooms:overrule")
    async def overrule(self, request: Request, game: int, number: int, menu: int) -> Reply:
        return await request.rule(rulings.overrule, game, number, request.picked)

    @button("rooms:resume")
    async def carry_on(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(rulings.carry_on, game, number)


def _with_panel(request: Request, panel: Panel | None) -> Reply:
    """Answer a referee with the panel of the room that the party is now in."""
    card = panel_card(panel) if panel else None
    if card and (channel := request.posts_elsewhere):
        card.quote = f"The room's card goes to the players, in <#{channel}>."
    return Reply(private=card)


def _in_place_of_a_panel(request: Request, panel: Panel | None) -> Reply:
    reply = _with_panel(request, panel)
    return Reply(update=reply.private) if request.pressed_a_panel else reply
