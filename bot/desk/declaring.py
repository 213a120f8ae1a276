"""How a cog declares a command or a button, so that each goes through `serve`."""

import inspect
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, TypeVar, get_args, get_type_hints

import discord
from discord import app_commands

from bot.desk.delivery import FAILURES, Reply
from bot.desk.serving import Handler, serve, suggestions
from bot.desk.turn import Turn
from bot.play import options as o
from bot.play.option import Option, options_of, read_options
from bot.play.suggestions import LONGEST
from config.files import check_size
from rules.errors import Refusal

Method = TypeVar("Method", bound=Callable[..., Awaitable[Reply]])
Command = app_commands.Command[Any, ..., None]


def command(
    description: str, *, private: bool = False
) -> Callable[[Callable[..., Awaitable[Reply]]], Command]:
    """A slash command named for its method, with the options of that method's `options` class.

    It is `private` if its answer always is. One whose `secret` option is on is private too.
    """

    def declare(method: Callable[..., Awaitable[Reply]]) -> Command:
        kind = get_type_hints(method).get("options")
        options = options_of(kind) if kind else {}

        @wraps(method)
        async def invoked(cog: Any, interaction: Any, **given: Any) -> None:
            async def handle(turn: Turn) -> Reply:
                if given.get("file"):
                    given["file"] = await _downloaded(given["file"])
                return await (method(cog, turn, read_options(kind, given)) if kind else method(cog, turn))

            await serve(
                interaction.client.services, interaction, handle, private=private or bool(given.get("secret"))
            )

        invoked.__signature__ = _signature(options)  # type: ignore[attr-defined]
        declared: Command = app_commands.command(name=method.__name__.rstrip("_"), description=description)(
            invoked
        )
        app_commands.describe(**{name: option.help for name, option in options.items()})(declared)
        app_commands.rename(**{name: name.rstrip("_") for name in options})(declared)
        for name, option in options.items():
            if option.choices:
                choices = [app_commands.Choice(name=each, value=each) for each in option.choices]
                app_commands.choices(**{name: choices})(declared)
            if option.suggest:
                declared.autocomplete(name)(_suggester(option.suggest))
        return declared

    return declare


def button(method: Method) -> Method:
    """The handler for the buttons, menus and forms whose ids begin with this method's name.

    The rest of the id fills its arguments, so it needs no memory and works across restarts.
    """
    hints = [hint for name, hint in get_type_hints(method).items() if name not in ("turn", "return")]
    method.numbers = [int in (hint, *get_args(hint)) for hint in hints]  # type: ignore[attr-defined]
    return method


def buttons_of(cog: object) -> dict[str, Any]:
    return {
        name: getattr(cog, name) for name, member in vars(type(cog)).items() if hasattr(member, "numbers")
    }


def handler_for(buttons: dict[str, Any], custom_id: str) -> Handler:
    async def handle(turn: Turn) -> Reply:
        name, *parts = custom_id.split(":")
        try:
            method = buttons[name]
            paired = zip(parts, method.numbers, strict=True)
            args = [(int(part) if part else None) if number else part for part, number in paired]
        except (KeyError, ValueError):
            raise Refusal("That button no longer does anything. Run the command again.") from None
        return await method(turn, *args)  # type: ignore[no-any-return]

    return handle


class _Person(app_commands.Transformer):
    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.user

    async def transform(self, interaction: discord.Interaction, value: discord.User) -> o.Person:
        return o.Person(value.id, value.display_name, value.bot)


class _Channel(app_commands.Transformer):
    """From what Discord resolved, since the cache is empty where the bot is installed to a user."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        return [kinds.text, kinds.news, kinds.voice, kinds.private_thread]

    async def transform(self, interaction: discord.Interaction, value: Any) -> o.Channel:
        data: Any = interaction.data
        allowed = discord.Permissions(int(data["resolved"]["channels"][str(value.id)]["permissions"]))
        usable = allowed.view_channel and allowed.use_application_commands
        return o.Channel(value.id, usable, value.type not in self.channel_types)


def _signature(options: dict[str, Option]) -> inspect.Signature:
    parameter = inspect.Parameter
    fixed = [parameter(name, parameter.POSITIONAL_OR_KEYWORD) for name in ("self", "interaction")]
    declared = [
        parameter(
            name,
            parameter.KEYWORD_ONLY,
            annotation=_annotation(option),
            default=parameter.empty if option.required else None,
        )
        for name, option in options.items()
    ]
    return inspect.Signature([*fixed, *declared])


def _annotation(option: Option) -> Any:
    ranged: Any = app_commands.Range
    if option.kind == "number":
        return ranged[int, option.low, option.high]
    if option.kind == "text":
        return ranged[str, 1, max(option.high, LONGEST) if option.suggest else option.high]
    return {"choice": str, "flag": bool, "person": _Person, "channel": _Channel, "file": discord.Attachment}[
        option.kind
    ]


def _suggester(source: str) -> Any:
    async def suggest(interaction: Any, typed: str) -> list[app_commands.Choice[str]]:
        return await suggestions(interaction.client.services, interaction, source, typed)

    return suggest


async def _downloaded(attachment: discord.Attachment) -> o.Upload:
    check_size(attachment.size)
    try:
        return o.Upload(attachment.filename, await attachment.read())
    except FAILURES:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
