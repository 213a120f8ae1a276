"""Comparing names as people type them."""

from unicodedata import normalize


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or the shape of their letters."""
    return " ".join(normalize("NFKC", name).replace("’", "'").casefold().split())


def same_name(one: str, another: str) -> bool:
    return name_key(one) == name_key(another)
