from discord.ext.commands import Cog

from bot.cogs.core import actions
from bot.cogs.core.cards import help_page
from bot.discord_io import Reply, Request, button, command, resume
from bot.engine import panels, uploads
from bot.engine.cards import notices
from bot.engine.cards.entries import full_card
from bot.engine.cards.panels import panel_card
from bot.engine.features import REFEREEING, Help, features_of


class Core(Cog):
    is_basic = True
    help_text = (
        Help(
            REFEREEING,
            "Rulings",
            "The Referee button on a card opens your panel. "
            "`/trap show` and `/encounter show` bring a card back.",
        ),
    )

    @button("panel")
    async def open_panel(self, request: Request, game: int, number: int) -> Reply:
        return Reply(private=panel_card(await request.read(panels.open_panel, game, number)))

    @button("inspect")
    async def refresh_panel(self, request: Request, game: int, number: int) -> Reply:
        return Reply(update=panel_card(await request.read(panels.open_panel, game, number)))

    @button("grant")
    async def grant_try(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(actions.grant_try, game, number, int(request.picked) or None)

    @button("unveil")
    async def reveal_scene(self, request: Request, game: int, number: int) -> Reply:
        return await request.rule(actions.reveal_scene, game, number)

    @button("read")
    async def read_secret(self, request: Request, game: int, number: int) -> Reply:
        return Reply(private=full_card(await request.read(actions.read_secret, game, number)))

    @button("reveal")
    async def reveal_roll(self, request: Request, game: int, number: int) -> None:
        await request.write(actions.reveal_roll, game, number)

    @button("post")
    async def post(self, request: Request, game: int, number: int) -> None:
        await request.read(actions.post, game, number)

    @button("core:answer", form_title="One more thing")
    async def answer(self, request: Request, option: str, value: str, pressed: str) -> Reply:
        return await resume(request, option, value, pressed)

    @button("cancel")
    async def cancel(self, request: Request) -> Reply:
        return Reply(update=notices.done("Cancelled", "Nothing was changed."))

    @button("core:discard")
    async def discard_upload(self, request: Request, game: int, upload: str) -> Reply:
        await request.write(uploads.discard, game, upload)
        return Reply(update=notices.done("Cancelled", "Nothing was changed, and the upload is deleted."))


class HelpPages(Cog):
    is_basic = True

    @command("What Tenfoot does, and what to type", private=True)
    async def help(self, request: Request) -> Reply:
        return Reply(private=help_page(_paragraphs(request)))

    @button("topic")
    async def turn_page(self, request: Request, page: str) -> Reply:
        return Reply(update=help_page(_paragraphs(request), page))


def _paragraphs(request: Request) -> list[Help]:
    """Gather the help of each cog whose commands are registered."""
    services = request.services
    cogs = [cog for feature in features_of(services.registry) for cog in feature.cogs if services.offers(cog)]
    return [each for cog in cogs for each in getattr(cog, "help_text", ())]
