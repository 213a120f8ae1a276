"""Comparing names as people type them."""

import re
from unicodedata import normalize
from zlib import crc32

from rapidfuzz import fuzz, process

_MIN_SIMILARITY = 75  # how similar two texts must be, in per cent, for one to count as a typo of the other
_WORDS_COMPARED = 8  # how many words of each name are compared
_SMALL_WORDS = frozenset({"a", "an", "the", "of", "in", "on", "at", "to", "by", "and", "with", "trap", "s"})


def name_key(name: str) -> str:
    """Normalise a name, so that case, spacing and the shape of its letters make no difference."""
    return " ".join(normalize("NFKC", name).replace("’", "'").casefold().split())


def same_name(one: str, another: str) -> bool:
    return name_key(one) == name_key(another)


def typos_of(typed: str, keys: set[str]) -> set[str]:
    """Pick the name keys that the typed text could be a misspelling of."""
    found = process.extract(
        name_key(typed), keys, scorer=fuzz.ratio, score_cutoff=_MIN_SIMILARITY, limit=None
    )
    return {each[0] for each in found}


def resembling(typed: str, keys: set[str]) -> set[str]:
    """Pick the name keys that contain the typed name, are a typo away from it, or nearly share a word."""
    key, words = name_key(typed), {each: _words(each) for each in keys}
    known, typed_words = set().union(*words.values()), _words(name_key(typed))
    alike = {each for word in typed_words for each in typos_of(word, known)}
    alike |= {each for word in typed_words for each in known if len(word) > 2 and each.startswith(word)}
    return {each for each in keys if each and (key in each or words[each] & alike)} | typos_of(typed, keys)


def _words(key: str) -> set[str]:
    return set([word for word in re.findall(r"\w+", key) if word not in _SMALL_WORDS][:_WORDS_COMPARED])


def short_id(text: str) -> str:
    """Make a checksum that stands for a text in a button's id, where the text is too long or is a secret."""
    return f"{crc32(text.encode()):x}"
