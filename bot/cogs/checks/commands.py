from discord.ext.commands import Cog

from bot.cogs.characters import KeepBox, Sheet
from bot.cogs.checks import actions, calling, cards
from bot.cogs.checks.options import CallOptions, CheckOptions, SaveOptions
from bot.discord_io import Reply, Request, SharedCard, button, command
from bot.engine.cards import notices
from bot.engine.cards.card import custom_id
from bot.engine.features import Help
from bot.engine.forms import Form
from rules.errors import Refusal


class Checks(Cog):
    is_basic = True

    @command("Make an ability check, by the game's method")
    async def check(self, request: Request, options: CheckOptions) -> None:
        await request.write(actions.check, options)

    @command("Make a saving throw")
    async def save(self, request: Request, options: SaveOptions) -> None:
        await request.write(actions.save, options)


class Calls(Cog):
    help_text = (
        Help(
            "The party",
            "Everybody roll",
            "The referee's `/call save:breath damage:3d6` posts one card, and each player presses Roll mine.",
        ),
    )

    @command("Referee: call for a save or a check from the party, on one card")
    async def call(self, request: Request, options: CallOptions) -> Reply:
        return _posted(await request.write(calling.call, options))

    @button("calls:show")
    async def show(self, request: Request, game: int, number: int) -> Reply:
        return _posted(await request.read(calling.show, game, number))

    @button("calls:mine")
    async def roll_mine(self, request: Request, game: int, number: int, asked_for: int | None) -> Reply:
        result = await request.write(calling.roll_mine, game, number, _answers(request, asked_for))
        return _filled_in_or_asking(request, result, custom_id("calls:mine", game, number))

    @button("calls:rest")
    async def roll_the_rest(self, request: Request, game: int, number: int, asked_for: int | None) -> Reply:
        result = await request.write(calling.roll_the_rest, game, number, _answers(request, asked_for))
        return _filled_in_or_asking(request, result, custom_id("calls:rest", game, number))


def _posted(call: calling.CallView) -> Reply:
    card = cards.filled_in(call)
    return Reply(
        card, notices.done("📣 Called", f"It goes to <#{card.elsewhere}>.") if card.elsewhere else None
    )


def _answers(request: Request, character: int | None) -> calling.FormAnswers:
    return calling.FormAnswers(character, request.answers(Sheet), bool(request.answers(KeepBox).keep))


def _filled_in_or_asking(
    request: Request, result: calling.CallView | calling.NeedsForm, pressed: str
) -> Reply:
    if isinstance(result, calling.CallView):
        return Reply(shared=SharedCard(cards.filled_in(result), result.version, result.unposted))
    if request.from_form:
        raise Refusal("That is not all that this roll needs. Press the button again.")
    character = result.character
    return Reply(form=Form(custom_id(pressed, character.id), f"For {character.name}", result.questions))
