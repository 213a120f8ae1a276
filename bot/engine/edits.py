"""A form that begins with things as they are, and that two people may have open at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from zlib import crc32

from bot.engine.forms import Missing, question
from bot.engine.options import Options
from rules.errors import quoted


@dataclass(frozen=True)
class Edit[Fields: Options]:
    typed: Fields
    began_with: str  # from the form's id: a checksum for each box


def edited[Fields: Options](
    now: Fields, edit: Edit[Fields] | None, hints: Mapping[str, str], *, without: str = ""
) -> tuple[Fields, list[str]]:
    """`now` with the boxes that were changed, and a sentence for each newer value that this replaces.

    With no `edit` yet, it asks for one. Its button's last argument must be empty, to take the checksums.
    """
    kind = type(now)
    shown = {name: _as_shown(value) for name, value in vars(now).items() if name != without}
    if edit is None:
        asked = (
            question(kind, name, required=False)._replace(value=value, hint=hints.get(name, ""))
            for name, value in shown.items()
        )
        raise Missing("Fill in the form.", *asked, id_suffix=".".join(map(_checksum, shown.values())))
    changes, replaced = {}, []
    for (name, current), began_with in zip(shown.items(), edit.began_with.split("."), strict=False):
        typed = getattr(edit.typed, name)
        if _checksum(_as_shown(typed)) == began_with:
            continue
        changes[name] = typed
        if current not in ("", _as_shown(typed)) and _checksum(current) != began_with:
            replaced.append(
                f"While your form was open, `{name}` was changed to {quoted(current, 1_000)}. "
                "Yours replaces it."
            )
    return replace(now, **changes), replaced


def _as_shown(value: object) -> str:
    return "" if value is None or value is False else str(value)


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):x}"
