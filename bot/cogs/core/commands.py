from discord.ext.commands import Cog

from bot.cogs.core import actions
from bot.discord_io import Reply, Request, button, reply_for, reply_for_ruling, resume
from bot.engine import panels, uploads
from bot.engine.cards import notices
from bot.engine.cards.entries import full_card, public_card
from bot.engine.cards.panels import panel_card


class Core(Cog):
    @button("panel")
    async def open_panel(self, request: Request, game: int, number: int) -> Reply:
        return Reply(private=panel_card(await request.read(panels.open_panel, game, number)))

    @button("inspect")
    async def refresh_panel(self, request: Request, game: int, number: int) -> Reply:
        return Reply(update=panel_card(await request.read(panels.open_panel, game, number)))

    @button("grant")
    async def grant_try(self, request: Request, game: int, number: int) -> Reply:
        return reply_for_ruling(
            await request.write(actions.grant_try, game, number, int(request.picked) or None)
        )

    @button("unveil")
    async def reveal_scene(self, request: Request, game: int, number: int) -> Reply:
        return reply_for_ruling(await request.write(actions.reveal_scene, game, number))

    @button("read")
    async def read_secret(self, request: Request, game: int, number: int) -> Reply:
        return Reply(private=full_card(await request.read(actions.read_secret, game, number)))

    @button("reveal")
    async def reveal_roll(self, request: Request, game: int, number: int) -> Reply:
        return reply_for(await request.write(actions.reveal_roll, game, number))

    @button("post")
    async def post(self, request: Request, game: int, number: int) -> Reply:
        request.interaction_to_post, entry = await request.read(actions.to_post, game, number)
        return Reply(public_card(entry))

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
