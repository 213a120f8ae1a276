"""Asking which of several things somebody meant. Their answer runs the same command or button again."""

from typing import NamedTuple
from zlib import crc32

from bot.engine.options import Options, Text
from rules.errors import Refusal, Unclear

MAX_ANSWERS = 25  # the buttons on one message
OFFER = "offer"  # in place of an option, in an answer that takes one of a refusal's offers


class Answer(NamedTuple):
    label: str
    option: str  # the option that it fills in
    value: str  # short, since it goes in a button's id


class Ambiguous(Refusal):
    def __init__(self, title: str, message: str, answers: list[Answer]) -> None:
        super().__init__(message)
        self.title = title
        self.answers = answers[:MAX_ANSWERS]


def offer_key(offer: str) -> str:
    """An offer may be too long for a button's id, so the id has this, and the offer is worked out again."""
    return f"{crc32(offer.encode()):x}"


def mended(unclear: Unclear, options: Options) -> dict[str, dict[str, object]]:
    """By each offer's key, the options with that offer in them. Empty if no option holds the text."""
    given = options.given()
    for name, option in options.declared().items():
        if isinstance(option, Text) and option.takes_offers and unclear.typed in given.get(name, ""):
            texts = {
                offer_key(offer): given[name].replace(unclear.typed, offer, 1) for offer in unclear.offers
            }
            return {key: given | {name: text} for key, text in texts.items()}
    return {}
