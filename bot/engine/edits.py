"""Editing through a form that begins with the current values, which two people may have open at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from zlib import crc32

from bot.engine.forms import Missing, question
from bot.engine.options import Options
from rules.errors import quoted


@dataclass(frozen=True)
class Edit[Fields: Options]:
    """The answers to an edit form."""

    typed: Fields
    began_with: str  # a checksum of what each box held at first, joined by dots. It comes from the form's id


def edited[Fields: Options](
    now: Fields, edit: Edit[Fields] | None, hints: Mapping[str, str], *, without: str = ""
) -> tuple[Fields, list[str]]:
    """Apply to `now` the boxes that were changed in an edit form.

    Return the result, and a warning for each value that somebody else changed meanwhile and that this
    overwrites. With no `edit` yet, raise `Missing` to open the form, leaving out the field `without`. The
    last argument in its button's id must be empty, because the checksums go there.
    """
    kind = type(now)
    shown = {name: _as_shown(value) for name, value in vars(now).items() if name != without}
    if edit is None:
        questions = (
            question(kind, name, required=False)._replace(value=value, hint=hints.get(name, ""))
            for name, value in shown.items()
        )
        raise Missing("Fill in the form.", *questions, id_suffix=".".join(map(_checksum, shown.values())))
    changes, warnings = {}, []
    for (name, current), began_with in zip(shown.items(), edit.began_with.split("."), strict=False):
        typed = getattr(edit.typed, name)
        if _checksum(_as_shown(typed)) == began_with:
            continue
        changes[name] = typed
        if current not in ("", _as_shown(typed)) and _checksum(current) != began_with:
            warnings.append(
                f"While your form was open, `{name}` was changed to {quoted(current, 1_000)}. "
                "Yours replaces it."
            )
    return replace(now, **changes), warnings


def _as_shown(value: object) -> str:
    return "" if value is None or value is False else str(value)


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):x}"
