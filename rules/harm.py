"""Reading what a trap or a call does, from its options as they were typed or copied from a book."""

import re
from typing import NamedTuple

from rules.book import Rulebook
from rules.dice import Expression, parse, parse_amount
from rules.dice.spelling import DICE, fold, tidy
from rules.errors import Refusal, quoted
from rules.house import Column, OnSave
from rules.save_terms import (
    SAVE,
    SaveQuestion,
    SaveTerms,
    begins_with_a_denial,
    begins_with_save_terms,
    column_in,
    doubts_about_the_outcome,
    read_save_terms,
)
from rules.saves import MAGICAL_COLUMNS, TrapSave

_NO_DAMAGE = re.compile(r"0(?:[\s,:;]+(?![\s+*×]|x\s*\d)(?:damage\b[\s,:;]*)?(.*))?", re.IGNORECASE)
_DURATION = re.compile(r"\b(?:rounds?|turns?|minutes?|hours?|days?|weeks?)\b", re.IGNORECASE)
_NEXT_CLAUSE = re.compile(
    rf"\s*[,;.]\s+(?:and |plus )?|\s+(?:and|plus|\+)\s+(?=[a-z]{{2}})|\s+(?=\(?(?:no )?{SAVE})", re.IGNORECASE
)
_MENTIONS_SAVE = re.compile(SAVE, re.IGNORECASE)
_DAMAGE_FOR_A_MADE_SAVE = re.compile(
    rf"\d*d\d+[^,;.()]{{0,40}}\b"
    rf"(?:(?:on a|if)(?: \w+){{0,2}} (?:{SAVE}|success)(?! (?:is )?fail)|regardless|either way)"
)
_WORD_DAMAGE = re.compile(r"\s*\b(?:(?:hit )?points? of )?(?:damage|dmg)\b", re.IGNORECASE)
_ADVICE = "`damage` is in hit points and begins with its dice, as in `2d6 fire`."


class TypedHarm(NamedTuple):
    """What a trap or a call does, as it was understood from its options."""

    damage: Expression | None = None  # None if the usual damage applies
    label: str = ""  # the kind of damage, such as "fire"
    effect: str = ""
    column: Column | None = None  # the save that was named
    suggested: Column | None = None  # the save that the harm suggests, as poison does death
    has_save: bool = False
    is_denied: bool = False  # the words say that there is no save
    bonus: int = 0  # added to the saving throw
    on_save: OnSave | None = None  # the damage that a made save leaves; None if the house rule applies
    doubts: tuple[SaveQuestion, ...] = ()  # questions for the typist about words that were not applied
    conflicts: tuple[str, ...] = ()  # sentences that say why it can't be rolled as it stands

    def saving_throw(self, book: Rulebook) -> TrapSave:
        """Build the saving throw against this harm.

        If no column was named or suggested, the house's column for traps is used, and the save does not count
        as one against magic even if that column would.
        """
        column = self.column or self.suggested
        return TrapSave(
            column or book.house.trap_save_column,
            for_everyone=self.has_save,
            magical=column in MAGICAL_COLUMNS,
            denied=self.is_denied,
            bonus=self.bonus,
            on_save=self.on_save,
        )


def read_harm(
    damage: str | None = None,
    effect: str | None = None,
    column: Column | None = None,
    bonus: int | None = None,
    on_save: OnSave | None = None,
    *,
    is_called_for: bool = False,
) -> TypedHarm:
    """Read the damage, effect and save of a trap or a call from its options.

    Words that are only about the save are applied, and any others are kept whole as the effect. An effect
    given without damage does no damage. A roll that `is_called_for` has a save whatever is typed.
    """
    is_stated = is_called_for or (column, bonus, on_save) != (None, None, None)
    if not (damage or effect):
        return TypedHarm(column=column, has_save=is_stated, bonus=bonus or 0, on_save=on_save)
    dice, label, rest = _read_damage(damage) if damage else (None, "", "")
    clauses, said = [each for each in (rest, effect) if each], SaveTerms()
    words = fold("; ".join([*clauses, label]))
    if (dice is None or not dice.high) and any(re.search(r"\bhalf\b.*\dd\d", each) for each in clauses):
        raise Refusal("A save halves only the dice in `damage`. Give them there: `damage:3d6 save for half`.")
    has_save = is_stated or bool(_MENTIONS_SAVE.search(words))
    effects = "; ".join([each for each in clauses if not read_save_terms(each, said, has_save=has_save)])
    said.doubts += doubts_about_the_outcome(fold(label)) if has_save else []
    if said.is_denied and effects and (said.is_named or is_stated) and begins_with_a_denial(rest):
        said.is_denied, said.on_save = False, "full"  # the save is for the effect, as in `1d8, no save`
    dice = dice or (parse("0") if effects else None)
    settled = {"save_bonus": bonus is not None, "on_save": on_save or (dice and not dice.high)}
    is_denied = said.is_denied and not is_stated
    return TypedHarm(
        dice,
        label,
        effects,
        column or said.column,
        column_in(words) or ("death" if re.search(r"\bor die\b", words) else None),
        (is_stated or said.is_named) and not is_denied,
        is_denied,
        (said.bonus or 0) if bonus is None else bonus,
        on_save or said.on_save,
        tuple(each for each in said.doubts if not settled[each.option]),
        (*_conflicts(said, column, bonus, on_save, is_stated=is_stated), *_damage_in_the_effect(effects)),
    )


def _conflicts(
    said: SaveTerms, column: Column | None, bonus: int | None, on_save: OnSave | None, *, is_stated: bool
) -> list[str]:
    """List the ways in which the save's options contradict the words that were typed."""
    in_doubt = {each.option for each in said.doubts}
    pairs = {
        "The save is against {}, but the words say {}.": (column, said.column),
        "`save_bonus` is {:+}, but the words say {:+}.": (
            bonus,
            None if "save_bonus" in in_doubt else said.bonus,
        ),
        "`on_save` is {}, but the words say {}.": (on_save, None if "on_save" in in_doubt else said.on_save),
    }
    found = [text.format(*pair) for text, pair in pairs.items() if None not in pair and pair[0] != pair[1]]
    if said.is_denied and (is_stated or said.is_named):
        found.append("There is a save, but the words say that there is none.")
    return [f"{each} Give only one of them." for each in found]


def _damage_in_the_effect(effect: str) -> list[str]:
    """Report a conflict if the effect gives damage for a made save, which avoids the whole effect."""
    advice = "Give those dice in `damage`, with `on_save:full`."
    found = _DAMAGE_FOR_A_MADE_SAVE.search(fold(effect))
    return (
        [f"A made save avoids all of the effect, so {quoted(found[0])} would be lost. {advice}"]
        if found
        else []
    )


def _read_damage(typed: str) -> tuple[Expression | None, str, str]:
    """Split `damage` into its dice, their label, and any later clause about a save or a lasting effect."""
    if none := _NO_DAMAGE.fullmatch(typed):
        return parse("0"), "", none[1] or ""
    if typed[0].isalpha() and not re.match(r"\d|d[\d%f{]", tidy(typed), re.IGNORECASE):
        if not _MENTIONS_SAVE.search(typed) or re.search(DICE, fold(typed)):
            raise _not_damage(typed)
        return None, "", typed
    if begins_with_save_terms(typed) and not re.search(DICE, fold(typed)):
        return None, "", typed
    head, rest = _cut_after_the_dice(typed)
    try:
        dice = parse_amount(head)
    except Refusal:
        if re.search(r"[a-z]{3}.*\d", head, re.IGNORECASE):  # the dice reader would offer to add up the prose
            raise Refusal(f"{_ADVICE} Put the rest of {quoted(typed)} in `effect`.") from None
        raise
    kinds = [_WORD_DAMAGE.sub("", words).strip() for words in (*dice.notes, dice.label)]
    if any(map(_DURATION.match, kinds)):
        raise _not_damage(typed)
    return dice, ", ".join(filter(None, kinds)), rest


def _cut_after_the_dice(typed: str) -> tuple[str, str]:
    """Split text into the damage and what follows it.

    The cut comes at the first words about a save, or at the next clause if the text from there mentions a
    save, a duration or what a save leaves.
    """
    cuts = [gap for gap in re.finditer(r"[\s,;(]+", typed) if begins_with_save_terms(typed[gap.end() :])]
    if clause := _NEXT_CLAUSE.search(typed):
        rest = typed[clause.end() :]
        is_more = (
            _MENTIONS_SAVE.search(rest) or _DURATION.search(rest) or doubts_about_the_outcome(fold(rest))
        )
        cuts += [clause] if is_more else []
    if not cuts:
        return typed, ""
    cut = min(cuts, key=re.Match.start)
    return typed[: cut.start()], "(" * ("(" in cut[0]) + typed[cut.end() :]


def _not_damage(typed: str) -> Refusal:
    return Refusal(f"{_ADVICE} For something that is not damage, use {quoted(f'effect:{typed}')}.")
