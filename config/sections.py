"""The sections of a house-rules file."""

from config.tables import read_id, read_table
from config.yaml_nodes import YamlNode
from rules.book import Numbers
from rules.errors import quoted
from rules.tables import Table

VERSION = 1
MAX_TABLES = 100
TABLE_SECTIONS = ("reactions", "tables")
SECTIONS = ("settings", "classes", "traps", "wording", *TABLE_SECTIONS)


def sections_of(document: YamlNode) -> dict[str, YamlNode]:
    """Check a house-rules file's version, and return the sections that have something in them."""
    sections = document.fields("A house-rules file", ("version", "system", *SECTIONS))
    if "version" not in sections:
        raise document.fault(f"a house-rules file begins with `version: {VERSION}`. Add that line.")
    version = sections.pop("version")
    if version.value != str(VERSION):
        found = quoted(version.text("`version`", 20))
        raise version.fault(f"this Tenfoot reads version {VERSION}, not {found}. Ask the host to upgrade.")
    return {name: section for name, section in sections.items() if not section.empty}


def read_tables(sections: dict[str, YamlNode], section: str, numbers: Numbers) -> dict[str, Table]:
    trees = sections[section].mapping(f"`{section}`") if section in sections else {}
    if len(trees) > MAX_TABLES:
        raise sections[section].fault(
            f"that is {len(trees)} tables, and a game may have {MAX_TABLES} at most."
        )
    tables = {}
    for name, tree in trees.items():
        if (id_ := read_id(name, tree)) in tables:
            raise tree.fault(f"the table {quoted(id_)} is given twice. Remove or rename one.")
        tables[id_] = read_table(id_, tree, numbers, reaction=section == "reactions")
    return tables
