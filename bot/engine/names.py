"""Comparing names as people type them."""

import re
from unicodedata import normalize
from zlib import crc32

from rapidfuzz import fuzz, process

_ALIKE = 75  # per cent
_WORDS_COMPARED = 8  # of each name
_SMALL_WORDS = frozenset({"a", "an", "the", "of", "in", "on", "at", "to", "by", "and", "with", "trap", "s"})


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or the shape of their letters."""
    return " ".join(normalize("NFKC", name).replace("’", "'").casefold().split())


def same_name(one: str, another: str) -> bool:
    return name_key(one) == name_key(another)


def typos_of(typed: str, keys: set[str]) -> set[str]:
    found = process.extract(name_key(typed), keys, scorer=fuzz.ratio, score_cutoff=_ALIKE, limit=None)
    return {each[0] for each in found}


def resembling(typed: str, keys: set[str]) -> set[str]:
    """The name keys that contain the typed name, are a typo away from it, or nearly share a word."""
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
