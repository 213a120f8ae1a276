"""Offers, and the terms that a referee sets for them beforehand."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, get_args

from rules import reactions
from rules.book import Rulebook, table_id
from rules.checks import Check
from rules.dice import Dice
from rules.errors import Refusal, either, nearest, quoted
from rules.house import House
from rules.influence import Aim, Influence, after_check
from rules.saves import Target
from rules.tables import Table

Offer = Literal["coin", "food", "goods", "help", "news"]
# What an offer is worth to a creature. Only the referee gives the last two, which need no roll.
Verdict = Literal["wanted", "neutral", "scorned", "repeated", "accepted", "refused"]

OFFERS: tuple[Offer, ...] = get_args(Offer)
MAX_STANDING = 2

_SYNONYMS: dict[Offer, str] = {
    "coin": "coins money gold silver treasure gems bribe bribes",
    "food": "drink meat rations",
    "goods": "items gifts weapons gear",
    "help": "aid service services",
    "news": "information rumours rumors gossip",
}
_OFFER_BY_WORD = {word: offer for offer, words in _SYNONYMS.items() for word in (offer, *words.split())}
_NOTHING = ("none", "nothing", "no", "-")
_PERCENTILE_SPAN = 99


@dataclass(frozen=True)
class Terms:
    """What a referee has decided beforehand about how a creature takes offers and influence."""

    wants: tuple[Offer, ...] = ()
    scorns: tuple[Offer, ...] = ()
    best: int | None = None  # the friendliest mood that influence can reach, as a number on the table
    mindless: bool = False

    def overruled(self, wants: tuple[Offer, ...] | None, scorns: tuple[Offer, ...] | None) -> Terms:
        """Return these terms with new wants or scorns. Pass None to keep either.

        What is now wanted is no longer scorned, and the reverse.
        """
        if both := set(wants or ()) & set(scorns or ()):
            raise Refusal(f"They can't both want and scorn {min(both)}.")
        return replace(
            self,
            wants=tuple(each for each in self.wants if each not in (scorns or ()))
            if wants is None
            else wants,
            scorns=tuple(each for each in self.scorns if each not in (wants or ()))
            if scorns is None
            else scorns,
        )


NO_TERMS = Terms()


def read_offers(typed: str | None) -> tuple[Offer, ...] | None:
    """Read a list of kinds of offer, such as `food, news`.

    The word `none` gives an empty tuple, which differs from None for nothing typed.
    """
    if typed is None or typed.casefold().strip(" .") in _NOTHING:
        return None if typed is None else ()
    words = [word for word in re.findall(r"\w+", typed.casefold()) if word not in ("and", "or")]
    if unknown := next((word for word in words or [typed] if word not in _OFFER_BY_WORD), None):
        raise Refusal(
            f"{quoted(unknown, 40)} is no kind of offer. They are {either(map(quoted, OFFERS), 'and')}."
        )
    found = {_OFFER_BY_WORD[word] for word in words}
    return tuple(offer for offer in OFFERS if offer in found)


def read_mood(table: Table, typed: str, others: Iterable[Table] = ()) -> int:
    """Read a mood: a number on the table, or a band's name, which means its friendliest number.

    A name from one of the `others` means the band of this table that is nearest to it in tone.
    """
    if re.fullmatch(r"-?[0-9]{1,7}", typed):
        return reactions.checked_mood(table, int(typed))
    for each in chain([table], others):
        for band in each.bands[:: -each.favour]:
            if table_id(typed) in (band.id, table_id(band.name)):
                own = band if each is table else reactions.nearest_band(table, band.tone)
                return own.low if table.low_is_good else own.high
    hint = nearest(typed, (band.name.lower() for band in table.bands))
    raise Refusal(f"The {quoted(table.id)} table has no mood called {quoted(typed, 60)}. {hint}")


def mood_ids(tables: Iterable[Table]) -> set[str]:
    """Collect every name that `read_mood` finds on these tables, as `table_id` spells it."""
    return {id_ for table in tables for band in table.bands for id_ in (band.id, table_id(band.name))}


def verdict_on(terms: Terms, offer: Offer, *, offered_before: bool) -> Verdict | None:
    """Judge an offer by the creature's terms, or return None if it has to wait for the referee."""
    if offered_before:
        return "repeated"
    if terms == NO_TERMS:
        return None
    if terms.mindless:
        return "neutral"
    return "wanted" if offer in terms.wants else "scorned" if offer in terms.scorns else "neutral"


def respond(
    book: Rulebook,
    dice: Dice,
    aim: Aim,
    tried: Check | None,
    target: Target,
    save_bonus: int,
    terms: Terms,
    verdict: Verdict | None = None,
) -> Influence:
    """Resolve a try at influencing a creature, taking in its terms and the verdict on any offer.

    With no terms and no offer, this is the same as `after_check`.
    """
    if verdict in ("accepted", "refused"):
        return Influence(tried, None, verdict, book.house.steps if verdict == "accepted" else 0)
    assert tried
    if terms.mindless:
        return Influence(tried, None, "mindless", 0)
    if bonus := offer_bonus(book.house, verdict):
        target = replace(target, modifiers=(*target.modifiers, ("offer", bonus)))
    return after_check(book, dice, aim, tried, target, save_bonus)


def offer_bonus(house: House, verdict: Verdict | None) -> int:
    """Return what an offer adds to the creature's save. A wanted offer lowers it."""
    return {"wanted": -house.offer_bonus, "scorned": house.offer_bonus}.get(verdict or "", 0)


def moved(table: Table, house: House, mood: int, steps: int, best: int | None) -> int:
    """Move a mood by some steps. It never rises past `best`, though one already past it stays there."""
    after = reactions.shift(table, house, mood, steps)
    if best is None or steps <= 0:
        return after
    return table.favour * max(min(table.favour * after, table.favour * best), table.favour * mood)


def standing_bonus(table: Table, standing: int) -> int:
    """Turn a faction's standing into a bonus on this table: ten a point on percentile dice, or else one."""
    return standing * (10 if table.dice.high - table.dice.low >= _PERCENTILE_SPAN else 1)


def moved_standing(standing: int, steps: int) -> int:
    return min(max(standing + steps, -MAX_STANDING), MAX_STANDING)
