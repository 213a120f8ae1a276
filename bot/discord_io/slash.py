"""Declaring a slash command from a cog's method and its `Options` class."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from typing import Any, NamedTuple, get_type_hints

from discord import AppCommandType, app_commands
from discord.ext.commands import Cog

from bot.discord_io import transformers
from bot.discord_io.dispatch import Handler, dispatch
from bot.discord_io.reply import Reply
from bot.discord_io.request import Request
from bot.discord_io.suggestions import autocomplete_callback
from bot.engine.cards import questions
from bot.engine.features import features_of
from bot.engine.names import short_id
from bot.engine.options import AnswerOption, Choice, FileOption, Option, Options, Text
from bot.engine.questions import OFFER, Ambiguous
from bot.engine.registry import Registry
from rules.errors import Unclear

CommandMethod = Callable[..., Awaitable[Reply | None]]
_SLASH = AppCommandType.chat_input.value
Command = app_commands.Command[Any, ..., None]


class Prepared(NamedTuple):
    """A command with its options, ready for `dispatch`."""

    handler: Handler
    is_private: bool


def command(description: str, *, private: bool = False) -> Callable[[CommandMethod], Command]:
    """Declare a command that is named for its method, and has that method's `options`.

    Say `private` if its answer always is.
    """

    def declare(method: CommandMethod) -> Command:
        kind: type[Options] | None = get_type_hints(method).get("options")
        options = kind.declared() if kind else {}
        files = {name: each for name, each in options.items() if isinstance(each, FileOption)}

        async def run(cog: Cog, request: Request, given: Mapping[str, object]) -> Reply | None:
            if kind is None:
                return await method(cog, request)
            checked = kind.read(request.with_names(given))
            try:
                return await method(cog, request, checked)
            except Ambiguous as question:
                return Reply(private=questions.for_command(question, full_name(cog), checked.given()))
            except Unclear as unclear:
                if not (offered := _mended(unclear, checked)):
                    raise
                if (taken := offered.get(str(given.get(OFFER)))) is None:
                    return Reply(private=questions.with_offers(unclear, full_name(cog), checked.given()))
            return await run(cog, request, taken)

        def full_name(cog: Cog) -> str:
            return f"{cog.app_command.name} {declared.name}" if cog.app_command else declared.name

        def prepare(cog: Cog, given: dict[str, Any]) -> Prepared:
            async def handle(request: Request) -> Reply | None:
                for name in files.keys() & given.keys():
                    seconds = request.services.deadlines.discord_call
                    given[name] = await transformers.download(given[name], files[name], seconds)
                return await run(cog, request, given)

            return Prepared(handle, private or (kind is not None and kind.any_private(given)))

        @wraps(method)
        async def callback(cog: Cog, interaction: Any, **values: Any) -> None:
            handler, privately = prepare(
                cog, {name: each for name, each in values.items() if each is not None}
            )
            await dispatch(interaction.client.services, interaction, handler, private=privately)

        typed = {name: each for name, each in options.items() if not isinstance(each, AnswerOption)}
        callback.__signature__ = _signature(typed)  # type: ignore[attr-defined]
        fields = {name.rstrip("_"): name for name in typed}
        extras = {"options": options, "fields": fields, "run": run, "prepare": prepare}
        declared: Command = app_commands.command(
            name=method.__name__.rstrip("_"), description=description, extras=extras
        )(callback)
        app_commands.describe(**{name: option.help for name, option in typed.items()})(declared)
        app_commands.rename(**{name: name.rstrip("_") for name in typed})(declared)
        for name, option in options.items():
            if isinstance(option, Choice):
                choices = [app_commands.Choice(name=each, value=each) for each in option.choices]
                app_commands.choices(**{name: choices})(declared)
            if isinstance(option, Text) and option.autocomplete:
                declared.autocomplete(name)(autocomplete_callback(option.autocomplete))
        return declared

    return declare


def prepared(tree: app_commands.CommandTree[Any], data: Any) -> Prepared | None:
    """Prepare one of our commands straight from Discord's JSON, if its options are all plain values.

    Returns None for anything else, which discord.py handles: a file, a command that is out of date, or one
    that has checks.
    """
    found: Any = tree.get_command(data["name"]) if data.get("type", _SLASH) == _SLASH else None
    options = data.get("options", ())
    if isinstance(found, app_commands.Group) and options:
        found, options = found.get_command(options[0]["name"]), options[0].get("options", ())
    if found is None or "prepare" not in found.extras or found.checks or "resolved" in data:
        return None
    fields = found.extras["fields"]
    if any(each["name"] not in fields or "value" not in each for each in options):
        return None
    ready: Prepared = found.extras["prepare"](
        found.binding, {fields[each["name"]]: each["value"] for each in options}
    )
    return ready


def make_cogs(registry: Registry) -> list[Cog]:
    return [kind() for feature in features_of(registry) for kind in feature.cogs]


def _signature(options: dict[str, Option]) -> inspect.Signature:
    """Build the signature of a command's callback, from which discord.py reads its options."""
    parameter = inspect.Parameter
    fixed = [parameter(name, parameter.POSITIONAL_OR_KEYWORD) for name in ("self", "interaction")]
    declared = [
        parameter(
            name,
            parameter.KEYWORD_ONLY,
            annotation=transformers.annotation_for(option),
            default=parameter.empty if option.required else None,
        )
        for name, option in options.items()
    ]
    return inspect.Signature([*fixed, *declared])


def _mended(unclear: Unclear, options: Options) -> dict[str, dict[str, object]]:
    """Put each offer in place of the unclear text, and return those sets of options by the offer's short id.

    The result is empty if no option holds that text.
    """
    given = options.given()
    for name, option in options.declared().items():
        if isinstance(option, Text) and option.takes_offers and unclear.typed in given.get(name, ""):
            texts = {
                short_id(offer): given[name].replace(unclear.typed, offer, 1) for offer in unclear.offers
            }
            return {key: given | {name: text} for key, text in texts.items()}
    return {}
