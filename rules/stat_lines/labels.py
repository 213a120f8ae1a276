"""What books call each of a creature's numbers. The patterns are for text that has been through `fold`."""

import re
from collections.abc import Iterator

HIT_DICE = r"hd|hit\s+dic?e"
LEVEL = r"lvl?|level"
MORALE = r"ml|mrl|morale|mor"
SAVE = r"sv|sav|st(?=:?\s?[0-9])|saves?(?:\s+as)?|saving\s+throws?"
NUMBER_APPEARING = (
    r"na|(?:no\.?|number|#)\s*(?:of\s+)?(?:app(?:earing)?|enc(?:ountered)?)\.?"
    r"|no\.|number|qty|quantity|#(?=\s)"
)
WISDOM = r"w|wis"
ARMOUR = r"a?ac|armou?r\s+class"
TERMS = "faction|wants?|scorns?|best|mood|mindless"

A_NUMBER = r"[-+<]?\s?[0-9½¼¾⅓]"
# A class and a level with no label, such as F2. D could be dice and M could be morale, so neither counts.
CLASS_AND_LEVEL = r"(?<!room )(?<!area )(?<!see )(?:f|mu|cl?|th?|e|h|dw)[0-9]{1,2}"
_OTHERS = r"hp|hit\s+points|mv|move(?:ment)?|thac0|#\s?at(?:tacks)?|atk"
_WITH_A_NUMBER = "|".join((HIT_DICE, MORALE, NUMBER_APPEARING, ARMOUR, _OTHERS, "sv|save|lv"))


def labelled(labels: str, value: str = "") -> re.Pattern[str]:
    """Compile a pattern for any of `labels` as a whole word, then any colon, then `value`."""
    return re.compile(rf"(?<![\w/#])(?:{labels})(?![^\W\d])\s?[:.=]?\s*{value}")


# Hit Dice that come before their label, as in `Ogre, 4+1 HD` but not `led by a 3 HD captain`.
DICE_BEFORE_LABEL = re.compile(r"(?:^|(?<=[,;:(]))\s?([0-9½]{1,2}(?:[-+/][0-9])?)\s?hd\b(?!\s?:?\s?[0-9½<])")

_A_STAT = (
    labelled(_WITH_A_NUMBER, f"(?={A_NUMBER})"),
    labelled(r"sv|saving\s+throws?|save\s+as|armou?r\s+class|save(?=:?\s?[a-z]{1,2}[0-9])"),
    labelled(r"(?:al|alignment|frequency|climate/terrain)(?=:)"),
    labelled("al", r"(?=(?:[lnc][neg]?|lawful|neutral|chaotic)\b\s?[,;(])"),
    re.compile(rf"(?<=[^\W\d][\s,:(])\s?\(?{CLASS_AND_LEVEL}(?=[\s,;)]+(?:{_WITH_A_NUMBER})\b)"),
    labelled("sz|init", r"(?=[smlh]\b|[-+][0-9])"),
    DICE_BEFORE_LABEL,
)


def next_stat(folded: str, after: int = 0) -> int | None:
    """Find where the next stat begins, if there is one."""
    return min((found.start() for label in _A_STAT if (found := label.search(folded, after))), default=None)


def every_stat(folded: str) -> list[int]:
    """List where each stat begins, in order."""
    return sorted(
        {found.end() - len(found[0].lstrip()) for label in _A_STAT for found in label.finditer(folded)}
    )


def values(label: re.Pattern[str], folded: str) -> Iterator[str]:
    """Yield the 80 characters that follow each use of the label, which begin with its value."""
    return (folded[found.end() : found.end() + 80] for found in label.finditer(folded))


def first_clause(value: str) -> str:
    return re.split(r"[,;\n]|\.\s", value, maxsplit=1)[0][:30].strip()
