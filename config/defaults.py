"""The rules that Tenfoot ships: every YAML file in config/data.

They can be saved as JSON and read back, so that a scene outlives an upgrade that changes them.
"""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

import orjson
import yaml

from config.house import read_grades, read_house
from config.sections import TABLE_SECTIONS, read_tables, sections_of
from config.systems import DEFAULT_SYSTEM, book_for, own_reactions, read_system, shipped_systems
from config.yaml_nodes import YamlNode, from_plain, read_yaml
from rules.book import Numbers, Rulebook

_IN_HOUSE_RULES_FORMAT = ("house", "tables")


@dataclass(frozen=True, eq=False)
class Defaults:
    """The shipped rules of one version of Tenfoot."""

    books: dict[str, Rulebook]  # a rulebook for each system, by its id
    body: str  # all of the rules, as JSON
    digest: str

    @property
    def book(self) -> Rulebook:
        return self.books[DEFAULT_SYSTEM]


def digest_of(body: str) -> str:
    return sha256(body.encode()).hexdigest()[:32]


def shipped() -> Rulebook:
    """Return the rulebook of the default system, with no house rules."""
    return current_defaults().book


@cache
def shipped_sections() -> dict[str, YamlNode]:
    documents = (read_yaml(_data_file_texts()[name]) for name in _IN_HOUSE_RULES_FORMAT)
    return {name: section for document in documents for name, section in sections_of(document).items()}


@cache
def current_defaults() -> Defaults:
    sections = shipped_sections()
    tree = {
        "sections": {name: section.plain() for name, section in sections.items()},
        "data": {
            name: yaml.load(text, yaml.CSafeLoader)
            for name, text in _data_file_texts().items()
            if name not in _IN_HOUSE_RULES_FORMAT
        },
        "systems": shipped_systems(),
    }
    body = orjson.dumps(tree, option=orjson.OPT_NON_STR_KEYS).decode()
    plain = orjson.loads(body)
    return Defaults(_build_rulebooks(sections, plain["data"], plain["systems"]), body, digest_of(body))


def saved_defaults(body: str) -> Defaults:
    """Rebuild an earlier version's defaults from their JSON.

    A setting or a number that did not exist then has today's value.
    """
    today, then = orjson.loads(current_defaults().body), orjson.loads(body)
    old, new = then["sections"], today["sections"]
    sections = {name: _filled_in(old[name], new[name]) for name in ("settings", "wording")}
    sections |= {name: new[name] | old[name] for name in TABLE_SECTIONS}
    nodes = {name: from_plain(section) for name, section in (sections | {"traps": old["traps"]}).items()}
    systems = then.get("systems", {})
    systems |= {id_: tree | systems.get(id_, {}) for id_, tree in today["systems"].items()}
    return Defaults(
        _build_rulebooks(nodes, _filled_in(then["data"], today["data"]), systems), body, digest_of(body)
    )


def _filled_in(then: Any, today: Any) -> Any:
    """Fill in an old tree from today's, keeping today's keys and the old value of each that had one.

    A mapping that is keyed by number is a table's rows, so the old one is kept whole.
    """
    if not (isinstance(then, dict) and isinstance(today, dict)) or all(name.isdigit() for name in today):
        return then
    return {name: _filled_in(then[name], value) if name in then else value for name, value in today.items()}


@cache
def _data_file_texts() -> dict[str, str]:
    paths = sorted(files("config").joinpath("data").iterdir(), key=lambda path: path.name)
    return {p.name.removesuffix(".yaml"): p.read_text("utf-8") for p in paths if p.name.endswith(".yaml")}


def _build_rulebooks(
    sections: dict[str, YamlNode], data: dict[str, Any], trees: dict[str, Any]
) -> dict[str, Rulebook]:
    numbers = Numbers.model_validate(data["numbers"])
    systems = {id_: read_system(id_, tree) for id_, tree in trees.items()}
    tables, usual = read_tables(sections, "tables", numbers), systems[DEFAULT_SYSTEM]
    base = Rulebook(
        read_house(sections["settings"].mapping("`settings`"), {}),
        read_grades(sections["traps"], numbers),
        sections["wording"].plain(),
        read_tables(sections, "reactions", numbers) | own_reactions(trees, numbers),
        tables,
        numbers,
        data,
        systems,
        usual,
        usual.classes,
        tables["hiring"],
    )
    return {id_: book_for(base, id_, tree) for id_, tree in trees.items()}
