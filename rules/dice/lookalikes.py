"""Text that is sound arithmetic, though a book or a player means something else by it."""

import re

from rules.dice.spelling import Misread, Misspelt, dice_for_range, whole

_RANGE = r"((\d[\d,]*)\s*(?:-|to)\s*(\d[\d,]*))(?![\d,]|\s*(?:d\s*[\d%f{]|-?\s*in\b|on\b))"
_OPENING_RANGE = re.compile(rf"(?:\d+\s*#)?[(\s]*{_RANGE}")
_ANY_RANGE = re.compile(_RANGE)
_TIMES_DICE = re.compile(r"(\d+)\s*[x×]\s*(?=\(*\s*\d*\s*d\s*[\d%f])")
_KEPT_SIX_TIMES = re.compile(r"(4d6\s*[,(]?\s*[a-z][a-z\s]*\d?\)?)\s*[x×]\s*6")
_LOOSE_COUNT = re.compile(r"[-+*/x×÷]\s*\d+(\s+)d[\d%]")
_SUM_TIMES = re.compile(r"[\w%)!\]}]\s*[-+]\s*\d+()\s*([x×])\s*\d[\d,]*(?![\d,]|\s*d\s*[\d%f{])")
_SLASH_DICE = re.compile(r"/\s*\d*\s*d\s*[\d%]")
_HALF_A_DIE = re.compile(r"(?:1/2|½|half)\s*(?:a\s+)?1?(d\d+)")
_PER = re.compile(r"/\s*(?=\d+\s*(?:['\"]|(?:f[eo]+t|ft|yards?|yds?|m|met[er]+s?|levels?|rounds?|turns?)\b))")
_FRACTION = re.compile(r"(\d+)\s*/\s*(\d+)")


def before_parsing(typed: str, folded: str) -> None:
    _refuse_range(typed, _OPENING_RANGE.match(folded))
    if times := _TIMES_DICE.match(folded):
        rest = typed[times.end() :]
        multiplied = f"{rest}x{times[1]}" if rest.isalnum() else f"{times[1]}*{rest}"
        raise Misread(
            "That is ambiguous: separate rolls, or one multiplied?", 0, f"{times[1]}#{rest}", multiplied
        )
    if half := _HALF_A_DIE.match(folded):
        raise Misread("Half of a die comes after it.", 0, f"1{half[1]}/2{typed[half.end() :]}")


def after_parsing(typed: str, folded: str, end: int, has_dice: bool) -> None:
    """`end` is where the label begins. `folded` has its annotations blanked out."""
    dice = folded[:end].rstrip()
    if not has_dice:
        _refuse_range(typed, _ANY_RANGE.search(dice))
        if (part := _FRACTION.fullmatch(dice)) and int(part[1]) < int(part[2]):
            raise Misread("Is that a chance?", 0, f"{part[1]}-in-{part[2]}{typed[len(dice) :]}")
        return
    if " d" in dice and (loose := _LOOSE_COUNT.search(dice)):
        raise Misspelt("Is that one term or two?", *loose.span(1), "", " + ")
    if "/" in dice:
        if slash := _SLASH_DICE.search(dice):
            reason = "A book puts a slash between separate attacks. Roll each, add them, or divide with ÷."
            raise Misread(reason, slash.start(), *(typed.replace("/", sign) for sign in "+÷"))
        if (per := _PER.search(folded)) and per.start() < end:
            raise Misspelt(
                "Does that slash mean “per”? Give the dice for the whole amount.", *per.span(), " per ", "÷"
            )
    if "x" in dice or "×" in dice:
        if found := _SUM_TIMES.search(dice):
            cut, sign = found.start(1), found.start(2)
            start = dice.find("#") + 1
            whole_sum = f"{typed[:start]}({typed[start:cut]}){typed[cut:]}"
            raise Misread(
                "Is the whole sum multiplied, or just that number?",
                sign,
                whole_sum,
                f"{typed[:sign]}*{typed[sign + 1 :]}",
            )
        if stats := _KEPT_SIX_TIMES.fullmatch(dice):
            pool = typed[: stats.end(1)].rstrip()
            raise Misread(
                "That is ambiguous: separate rolls, or one multiplied?",
                stats.end(1),
                f"6#{pool}",
                f"{pool}*6",
            )


def _refuse_range(typed: str, span: re.Match[str] | None) -> None:
    if span and whole(span[2]) < whole(span[3]):
        dice = dice_for_range(whole(span[2]), whole(span[3]))
        mended = typed[: span.start(1)] + dice + typed[span.end(1) :]
        offers = (dice,) if _ANY_RANGE.search(mended) else (mended, dice)
        raise Misread("That looks like a range from a book, so say which dice.", span.start(1), *offers)
