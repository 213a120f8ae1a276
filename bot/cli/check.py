"""`tenfoot check`: the preview of a key, of house rules or of tables, with no Discord."""

from pathlib import Path

from config.files import merged
from config.overrides import RuleOverrides
from readers.keys.limits import MAX_KEY_BYTES, TooLarge
from readers.plans import plan_file
from rules.errors import Refusal

_NEVER_A_KEY = (".yaml", ".yml", ".csv", ".tsv")


def previews(paths: list[Path], are_keys: bool | None) -> str:
    """Preview each file. Tables and house rules are laid over one another, as they would be in a game."""
    overrides: RuleOverrides = {}
    keys, rules, has_rules = [], list[str](), False
    for path in paths:
        with path.open("rb") as file:
            data = file.read(MAX_KEY_BYTES + 1)
        may_be_a_key = are_keys or (are_keys is None and path.suffix.lower() not in _NEVER_A_KEY)
        key, is_sure = _as_a_key(path, data, must_be=bool(are_keys)) if may_be_a_key else ("", False)
        try:
            if not is_sure:
                plan = plan_file(overrides, path.name, data)
                overrides, rules, has_rules = merged(overrides, plan.upload), rules + plan.in_words, True
                continue
        except Refusal as refusal:
            if key:
                raise Refusal(f"{refusal}\nIf this is a key, add --key.") from None
            raise
        keys.append(key)
    of_rules = "\n".join(["Good to import.", *(rules or ["It is the usual rules, unchanged."])])
    return "\n\n".join([*keys, of_rules] if has_rules else keys)


def _as_a_key(path: Path, data: bytes, *, must_be: bool) -> tuple[str, bool]:
    """Return the file's preview as a key, and whether it surely is one: a numbered table can look alike."""
    from bot.cogs.keys import CHECKS
    from readers.keys.preview import preview_of
    from readers.keys.reading import read_key_file

    try:
        key = read_key_file(path.name, data, CHECKS)
    except Refusal as refusal:
        if must_be or isinstance(refusal, TooLarge):
            raise
        return "", False
    return preview_of(key).text, must_be or key.is_unmistakable
