"""Terms as a book abbreviates them, and whether two wordings are one term."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from converter.arithmetic.names import words_of
from converter.lint.book.sections import plain

_BRACKETED = re.compile(r"\((?:<\w+>)?([A-Z][A-Za-z]{0,4}[A-Z])s?(?:</\w+>)?\)")
_BLOCK_TAG = re.compile(r"<(?!/?(?:strong|b|em|i|span|a)\b)[^<>]*+>")
_LAST_WORDS = re.compile(r"(?:[^\W\d_][\w'’-]*+ ){0,5}[^\W\d_][\w'’-]*+$")
# VI is left out: it abbreviates many words, and after any other it is taken for a label.
_ROMAN_NUMERAL = re.compile(r"V?III?|I[VX]|X[IVX]+")
_ADJUSTMENTS = frozenset(("adjustment", "bonus", "mod", "modifier"))
_PLURAL = re.compile(r"(?<=ss|us)es$|(?<=[^su])s$")
_LOOK_BACK = 100
_SHORTEST_STEM = 3


class Abbreviation(NamedTuple):
    """`Hit Points (HP)`, with the place of `HP`."""

    term: str
    short: str
    start: int
    end: int

    @property
    def is_spelled_out(self) -> bool:
        """Whether its letters all come from the term, as those of `Health (HP)` do not."""
        return _spells(self.short, self.term)

    @property
    def is_label(self) -> bool:
        """`Climb (STR)` names the skill's attribute, and shortens nothing."""
        return self.term[0].upper() != self.short[0] and sorted(_initials(self.term.split())) != sorted(self.short)


def abbreviations_in(html: str) -> Iterator[Abbreviation]:
    for found in _BRACKETED.finditer(html):
        before = plain(_BLOCK_TAG.split(html[max(found.start() - _LOOK_BACK, 0) : found.start()])[-1])
        words = _LAST_WORDS.search(before)
        if words and not _ROMAN_NUMERAL.fullmatch(found[1]):
            term = _term(found[1], words[0].split(), stands_alone=words[0] == before)
            if term:
                yield Abbreviation(term, found[1], *found.span(1))


def _term(short: str, words: list[str], stands_alone: bool) -> str | None:
    """The last few words that `short` is made from or, failing that, the title that it follows."""
    endings = [words[start:] for start in reversed(range(len(words)))]
    for ending in endings:
        if short.upper() in (_initials(ending), _initials([word for word in ending if not word.islower()] or ending)):
            return " ".join(ending)
    for ending in endings:
        is_one_term = len(ending) <= 2 or not any(word.islower() for word in ending)
        if is_one_term and _spells(short, " ".join(ending)):
            return " ".join(ending)
    return " ".join(words) if stands_alone and not any(word.islower() for word in words) else None


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words).upper()


def _spells(short: str, term: str) -> bool:
    letters = iter(term.upper())
    return term[0].upper() == short[0] and all(letter in letters for letter in short.upper())


def stems_of(term: str) -> tuple[str, ...]:
    """Its words, each the same in singular and plural."""
    return tuple(_PLURAL.sub("", word) for word in words_of(term))


def are_alike(first: str, second: str) -> bool:
    """Whether one may be short for the other: `Dex mod` and `Dexterity modifier`, `level` and `character level`."""
    fewer, more = sorted((stems_of(first), stems_of(second)), key=len)
    return bool(fewer) and all(any(_are_one_word(word, other) for other in more) for word in fewer)


def _are_one_word(first: str, second: str) -> bool:
    if {first, second} <= _ADJUSTMENTS:
        return True
    short, long = sorted((first, second), key=len)
    return short == long or (len(short) >= _SHORTEST_STEM and long.startswith(short))
