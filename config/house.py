"""Reading house settings and trap bands."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args

from pydantic import ValidationError

from config.spans import check_cover, read_spans
from config.tables import MAX_NAME_LENGTH, at_line_of
from config.yaml_nodes import YamlNode, field_name
from rules.book import Grade, Numbers, Outcome
from rules.errors import Refusal, either, nearest, quoted
from rules.house import House
from rules.odds import totals

SETTINGS = tuple(House.model_fields)
_RESULTS = (*get_args(Outcome), "low-level")


def setting_named(typed: str) -> str:
    if (name := field_name(typed)) not in SETTINGS:
        raise Refusal(f"There is no setting {quoted(typed)}. {nearest(name, SETTINGS)}")
    return name


def values_of(setting: str) -> tuple[list[str], range]:
    """List the words and the range of numbers that a setting takes. Both are empty if it takes dice."""
    schema = _schema()[setting]
    words: list[str] = []
    numbers = range(0)
    for kind in schema.get("anyOf", [schema]):
        words += kind.get("enum") or ([kind["const"]] if "const" in kind else [])
        if "minimum" in kind:
            numbers = range(kind["minimum"], kind["maximum"] + 1)
    return words, numbers


def values_in_words(setting: str) -> str:
    words, numbers = values_of(setting)
    shown = [*map(quoted, words), *([f"{numbers[0]} to {numbers[-1]}"] if numbers else [])]
    return either(shown) if shown else "dice such as `2d10`"


def read_house(given: Mapping[str, YamlNode], defaults: Mapping[str, Any]) -> House:
    typed = {name: "-".join(value.text(f"`{name}`", 100).casefold().split()) for name, value in given.items()}
    if "check_dice" in given:
        typed["check_dice"] = given["check_dice"].text("`check_dice`", 100)
    try:
        with at_line_of(given.get("check_dice", YamlNode(""))):
            return House.model_validate({**defaults, **typed})
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise given[name].fault(
            f"`{name}` can be {values_in_words(name)}, not {quoted(typed[name])}."
        ) from None


def read_grades(tree: YamlNode, numbers: Numbers) -> dict[int, Grade]:
    spans = read_spans(list(tree.mapping("`traps`").items()))
    check_cover(spans, numbers.trap_dice, list(totals(numbers.trap_dice)))
    grades = {}
    for span in spans:
        fields = span.row.fields(f"The band {quoted(span.key)}", ("name", "thief", "other"))
        if len(fields) < 3:
            raise span.row.fault(
                f"{quoted(span.key)} needs a `name`, and a result for `thief` and for `other`."
            )
        thief, other = (fields[who].one_of(f"`{who}`", _RESULTS) for who in ("thief", "other"))
        grades[span.low] = Grade(fields["name"].text("`name`", MAX_NAME_LENGTH), thief, other)
    return grades


@cache
def _schema() -> Any:
    return House.model_json_schema()["properties"]
