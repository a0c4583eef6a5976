"""How the words of a text become the names of variables, in any script."""

import re
import unicodedata
from itertools import groupby

_ASCII_RUN = re.compile("[A-Za-z0-9]+")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_DETERMINERS = frozenset(("the", "your", "their", "his", "her", "its"))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def is_letter(character: str) -> bool:
    """Says whether a character is part of a word. Unlike `\\w`, it accepts vowel signs and separate accents."""
    return character.isalnum() or unicodedata.category(character)[0] == "M"


def letter_runs(text: str) -> list[str]:
    if text.isascii():
        return _ASCII_RUN.findall(text)
    return ["".join(run) for inside, run in groupby(text, is_letter) if inside]


def words_of(text: str) -> list[str]:
    """Splits a text into words, in lower case and without a possessive's ending."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("’", "'")
        text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return letter_runs(f"{text.lower()} ".replace("'s ", " "))


def variable_name(words: str) -> str:
    """Makes a variable's name of some words: `your Shield Bonus` gives `shield_bonus`."""
    every = words_of(words)
    return "_".join([word for word in every if word not in _DETERMINERS] or every)
