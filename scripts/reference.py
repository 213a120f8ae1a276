"""Write docs/commands.md, and the tables in docs/house-rules.md and docs/rules.md, from the code.

A test fails if any of them is out of date.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType, app_commands

from bot.discord_io.slash import make_cogs
from bot.features import registry
from config.defaults import shipped
from config.house import values_in_words
from rules.house import House

DOCS = Path(__file__).resolve().parent.parent / "docs"
_KINDS = {"boolean": "true or false", "user": "a member", "channel": "a channel", "attachment": "a file"}


def _takes(option: app_commands.Parameter) -> str:
    if option.choices:
        return ", ".join(f"`{choice.value}`" for choice in option.choices)
    if option.type is AppCommandOptionType.integer:
        return (
            f"{option.min_value:,} to {option.max_value:,}" if (option.max_value or 0) < 1_000 else "a number"
        )
    if option.type is AppCommandOptionType.string:
        return "text" if option.autocomplete else f"text, up to {option.max_value:,}"
    return _KINDS[option.type.name]


def commands() -> Iterator[str]:
    found: list[Any] = [each for cog in make_cogs(registry()) for each in cog.walk_app_commands()]
    leaves = {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}
    for name, command in sorted(leaves.items()):
        yield f"### /{name}\n\n{command.description}.\n"
        if command.parameters:
            yield "| Option | Takes | Meaning |\n|---|---|---|"
            for option in command.parameters:
                required = " (required)" if option.required else ""
                yield f"| `{option.display_name}`{required} | {_takes(option)} | {option.description} |"
            yield ""


def settings() -> Iterator[str]:
    yield "| Setting | Default | Values | Meaning |\n|---|---|---|---|"
    for name, value in shipped().house:
        yield f"| `{name}` | `{value}` | {values_in_words(name)} | {House.model_fields[name].description} |"


def reactions() -> Iterator[str]:
    book = shipped()
    yield "| Id | Name | Dice | Bands, worst first | Note |\n|---|---|---|---|---|"
    for table in book.reactions.values():
        scale = next((name for name, scale in book.numbers.scales.items() if scale == table.charisma), None)
        dice = table.dice.text + (f" {'−' if table.low_is_good else '+'} Charisma ({scale})" if scale else "")
        bands = "; ".join(
            f"{band.symbol or band.span} {band.name.lower()}" for band in table.bands[:: table.favour]
        )
        yield f"| `{table.id}` | {table.name} | {dice} | {bands} | {table.note} |"


def pages() -> dict[Path, str]:
    """Return each page's text, with its generated part brought up to date."""
    made = {}
    for name, part in (("commands", commands), ("house-rules", settings), ("rules", reactions)):
        path = DOCS / f"{name}.md"
        head, start, _, end, tail = re.split(r"(<!-- /?generated.*?-->)", path.read_text("utf-8"))
        made[path] = head + "\n".join([start, *part(), end]) + tail
    return made


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
