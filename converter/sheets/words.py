"""Turns stored keys and values into words that a player can read."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache

from converter.markup.enrichers import spaced
from converter.systems.base import capitalized

LANGUAGE_KEY = re.compile(r"\b[A-Z][A-Za-z0-9_]+(?:\.[A-Za-z0-9][\w-]*)+")
DICE = re.compile(r"(?<![A-Za-z])\d*[dD]\d+")

_UNRESOLVED_KEY = re.compile(r"[A-Z][A-Z0-9_]{2,}(?:\.[A-Za-z][\w-]*)+")
_IDENTIFIER = re.compile(r"[a-z][A-Za-z0-9]*(?:[-_.:][A-Za-z0-9*]+)*")
_NUMBERED = re.compile(r"(?<=[a-z]{3})(?=\d+$)")
# Two consonants are no word, and a vowel before `p` or `c` is a kind of points or a class.
_INITIALS = re.compile(r"[b-df-hj-np-tv-xz]{2}|[aeio][pc]")
_NOT_INITIALS = ("cm", "ft", "hr", "kg", "km", "lb", "ml", "mm", "pt", "qt", "sq", "st", "tn", "vs", "yd")
_SHORT_FORMS = {"init": "Initiative", "mod": "Modifier", "prof": "Proficiency", "dmg": "Damage"}
_SHORT_WORDS = (
    *("act", "add", "aft", "age", "aid", "aim", "air", "all", "any", "arc", "arm", "art", "axe", "bow", "cap", "day"),
    *("die", "dim", "end", "fey", "fly", "god", "gun", "hit", "ice", "job", "key", "law", "low", "map", "max", "min"),
    *("net", "new", "off", "on", "one", "per", "pet", "run", "sea", "set", "sex", "tag", "to", "top", "two", "use"),
    *("war", "web", "wit"),
)
_LONGEST_LABEL = 40


@lru_cache(maxsize=8192)
def key_words(key: str) -> str:
    """Writes a key such as `attackBonus` or `baseSpellDC` as a label."""
    words = spaced(_NUMBERED.sub(" ", key)).split()
    return capitalized(" ".join(map(_cased, words)))


@lru_cache(maxsize=8192)
def field_words(key: str) -> str:
    """Writes the key of a field that has no label. A very short key is an abbreviation more often than a word."""
    if key in _SHORT_FORMS:
        return _SHORT_FORMS[key]
    return key.upper() if len(key) <= 3 and key not in _SHORT_WORDS else key_words(key)


def mid_sentence(words: str) -> str:
    """Gives a label as it stands inside a phrase. An abbreviation, a name in capitals or a link stays."""
    if "@" in words:
        return words
    return " ".join(word.lower() if word[1:].islower() else word for word in words.split(" "))


def _cased(word: str) -> str:
    lower = word.lower()
    is_initials = _INITIALS.fullmatch(lower) and lower not in _NOT_INITIALS
    return word.upper() if word.isupper() or is_initials else lower


def identifier_words(value: str) -> str:
    """Writes a value such as `doubleNear` or `skills:arcana` as words. Any other text stays as it is."""
    if not _IDENTIFIER.fullmatch(value) or DICE.match(value):
        return value
    steps = re.split(r"[.:]", value)
    return key_words(f"any {steps[0]}" if steps[-1] == "*" else steps[-1])


class Language:
    """The strings of the language that a page is written in."""

    def __init__(self, strings: Mapping[str, str], english: Mapping[str, str]) -> None:
        self._strings, self._english = strings, english

    def localize(self, value: str) -> str:
        """Gives the string of a language key. A key that no file has becomes words, and other text stays."""
        if "." not in value:
            return value
        if value in self._strings:
            return self._strings[value]
        if _UNRESOLVED_KEY.fullmatch(value) and value.count(".") > 1:
            return key_words(value.removesuffix(".label").removesuffix(".Label").rpartition(".")[2])
        return value

    def translate(self, english: str) -> str:
        """Gives what the language files have for a label that is written in English."""
        return self._translations.get(english.lower(), english) if self._translations else english

    @cached_property
    def _translations(self) -> dict[str, str]:
        found: dict[str, Counter[str]] = {}
        if self._strings is not self._english:
            for key, english in self._english.items():
                if len(english) <= _LONGEST_LABEL and self._strings[key] != english:
                    found.setdefault(english.lower(), Counter())[self._strings[key]] += 1
        return {english: counts.most_common(1)[0][0] for english, counts in found.items()}
