import re
from pathlib import Path

import pytest

from bot.cogs.keys import CHECKS
from config.files import merged
from config.overrides import rulebook
from readers.keys.preview import preview_of
from readers.keys.reading import read_key
from readers.plans import plan_file
from rules.dice import parse_rolls
from rules.errors import Unclear
from scripts import reference

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


async def test_the_generated_pages_are_current(table):
    for path, text in reference.pages().items():
        assert path.read_text("utf-8") == text, "run: python -m scripts.reference"
    leaves = {each.qualified_name for each in table.env.bot.tree.walk_commands() if hasattr(each, "callback")}
    assert set(re.findall(r"### /(.+)", page("commands.md"))) == leaves


async def test_discords_limits_on_the_command_tree(table):
    def strings(node):
        yield from (str(node[key]) for key in ("name", "description", "value") if key in node)
        children = node.get("options", []) + node.get("choices", [])
        assert len(children) <= 25
        for child in children:
            yield from strings(child)

    tree = table.env.bot.tree
    for command in tree.get_commands():
        lengths = [len(text) for text in strings(command.to_dict(tree))]
        assert max(lengths) <= 100
        assert sum(lengths) <= 8_000
        assert "…" not in str(command.to_dict(tree)), "discord.py shortened a description"


def test_every_link_leads_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).exists(), (path, target)


def test_the_example_key_has_nothing_to_check():
    (example,) = re.findall(r"```markdown\n(.*?)```", page("keys.md"), re.DOTALL)
    preview = preview_of(read_key(example, "", CHECKS))
    assert preview.counts == "2 rooms, 1 creature, 2 traps, 1 table"
    assert preview.to_check == []


def test_the_examples_work():
    (example,) = re.findall(r"```yaml\n(.*?)```", page("house-rules.md"), re.DOTALL)
    assert "goblins" in rulebook(merged({}, plan_file({}, "a.yaml", example.encode()).upload)).reactions
    accepted, _, rest = page("dice.md").partition("## Macros")
    examples = [
        typed
        for cell in re.findall(r"^\| (`.*?) \|", accepted, re.MULTILINE)
        for typed in re.findall("`(.*?)`", cell)
    ]
    assert len(examples) > 40
    assert all(parse_rolls(typed) for typed in examples)
    refused = re.findall(r"^\| `(.*?)` \|.*\|(.*)\|$", rest.partition("## What is refused")[2], re.MULTILINE)
    assert len(refused) > 5
    for typed, offered in refused:
        with pytest.raises(Unclear) as unclear:
            parse_rolls(typed)
        assert unclear.value.offers == re.findall("`(.*?)`", offered)
    (tables,) = re.findall(r"```markdown\n(.*?)```", page("tables.md"), re.DOTALL)
    assert list(plan_file({}, "a.md", tables.encode()).upload["tables"]) == [
        *("cellar-level-1", "cellar-level-2", "sack", "rumours")
    ]
