"""The shipped systems: one file each in config/data/systems, named for its id."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from config.house import SETTINGS, read_house
from config.tables import read_table
from config.yaml_nodes import from_plain
from rules.book import Numbers, Rulebook
from rules.systems import System

DEFAULT_SYSTEM = "classic"

_FOLDER = files("config").joinpath("data", "systems")


@cache
def system_ids() -> tuple[str, ...]:
    """List the ids of the shipped systems, with the default first."""
    ids = [path.name.removesuffix(".yaml") for path in _FOLDER.iterdir() if path.name.endswith(".yaml")]
    return tuple(sorted(ids, key=lambda id_: (id_ != DEFAULT_SYSTEM, id_)))


def shipped_systems() -> dict[str, Any]:
    """Load every shipped system as a plain tree, with the keys that it inherits through `like`."""
    trees = {
        id_: yaml.load(_FOLDER.joinpath(f"{id_}.yaml").read_bytes(), yaml.CSafeLoader) for id_ in system_ids()
    }

    def with_inherited(id_: str) -> dict[str, Any]:
        tree = dict(trees[id_])
        return (with_inherited(tree.pop("like")) if "like" in tree else {}) | tree

    return {id_: with_inherited(id_) for id_ in trees}


def read_system(id_: str, tree: dict[str, Any]) -> System:
    """Build a `System` from its tree.

    Its settings are left to `book_for`, and any reaction table of its own to `own_reactions`.
    """
    reactions = tree["reactions"] if isinstance(tree["reactions"], str) else id_
    fields = {name: value for name, value in tree.items() if name != "settings"}
    return System.model_validate(fields | {"id": id_, "reactions": reactions})


def own_reactions(trees: dict[str, Any], numbers: Numbers) -> dict[str, Any]:
    """Read the reaction tables that systems spell out in their own files."""
    return {
        id_: read_table(id_, from_plain(tree["reactions"]), numbers, reaction=True)
        for id_, tree in trees.items()
        if not isinstance(tree["reactions"], str)
    }


def book_for(base: Rulebook, id_: str, tree: dict[str, Any]) -> Rulebook:
    """Build the rulebook of a game that plays by this system and changes nothing."""
    system = base.systems[id_]
    base.reaction_table(system.reactions)  # refuses a system whose reaction table is missing
    settings = from_plain(tree.get("settings", {})).fields(f"The `settings` of {id_}", SETTINGS)
    hiring = replace(base.hiring, charisma=system.hiring_bonus)
    return replace(
        base,
        house=read_house(settings, base.house.model_dump()),
        system=system,
        classes=system.classes,
        hiring=hiring,
        tables={**base.tables, hiring.id: hiring},
    )
