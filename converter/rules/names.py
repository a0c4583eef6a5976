"""How the words of a text become ids and variables, in any script."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

_ASCII_RUN = re.compile("[A-Za-z0-9]+")
_TRAILING = frozenset(("score", "rating", "value"))
_DETERMINERS = frozenset(("the", "your", "their", "his", "her", "its"))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def is_letter(character: str) -> bool:
    """Unlike `\\w`, this takes in the vowel signs of Indic and Thai words, and accents typed on their own."""
    return character.isalnum() or unicodedata.category(character)[0] == "M"


def letter_runs(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_RUN.findall(text)
    return ["".join(run) for inside, run in groupby(text, is_letter) if inside]


def words_of(text: str) -> list[str]:
    """In lower case, without a possessive's ending."""
    text = unicodedata.normalize("NFC", text).lower().replace("’", "'") + " "
    return letter_runs(text.replace("'s ", " "))


def variable_name(words: str) -> str:
    """`your Shield Bonus` gives `shield_bonus`."""
    every = words_of(words)
    return "_".join([word for word in every if word not in _DETERMINERS] or every)


def rule_id(name: str, condition: str | None = None, bound: str | None = None) -> str:
    """`Action Points` gives `action-points`, and with the bound `min`, `action-points-min`."""
    return "-".join(_stem(name) + words_of(condition or "") + words_of(bound or "")) or "rule"


@lru_cache(maxsize=10_000)
def match_key(name: str) -> str:
    """The same for `Soak Value`, `soak`, `soak_rating` and `soakScore`."""
    spaced = "".join(f" {c}" if c.isupper() and b.islower() else c for b, c in zip(f" {name}", name, strict=False))
    return "".join(_stem(spaced))


def _stem(name: str) -> list[str]:
    words = words_of(name)
    return words[:-1] if len(words) > 1 and words[-1] in _TRAILING else words
