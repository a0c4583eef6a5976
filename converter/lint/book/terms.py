"""Finds the terms that a book abbreviates, and tells whether two wordings are one term."""

import re
from typing import NamedTuple

from converter.arithmetic.names import words_of
from converter.facts import Text, TextFact

_BRACKETED = re.compile(r"\(([A-Z][A-Za-z]{0,4}[A-Z])s?\)")
_LAST_WORDS = re.compile(r"(?:[^\W\d_][\w'’-]*+ ){0,5}[^\W\d_][\w'’-]*+$")
# VI is left out: it abbreviates many words, and after any other it is taken for a label.
_ROMAN_NUMERAL = re.compile(r"V?III?|I[VX]|X[IVX]+")
_ADJUSTMENTS = frozenset(("adjustment", "bonus", "mod", "modifier"))
_PLURAL = re.compile(r"(?<=ss|us)es$|(?<=[^su])s$")
_LOOK_BACK = 100
_SHORTEST_STEM = 3


class Abbreviation(NamedTuple):
    """A term and its abbreviation, as in `Hit Points (HP)`. The offsets are those of `HP` in the HTML."""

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
        """Whether it shortens nothing, as in `Climb (STR)`, where it names the skill's attribute."""
        return self.term[0].upper() != self.short[0] and sorted(_initials(self.term.split())) != sorted(self.short)


@TextFact
def abbreviations_in(text: Text) -> tuple[Abbreviation, ...]:
    """Finds each abbreviation in brackets, and the term before it."""
    if "(" not in text.html or not _BRACKETED.search(text.parsed.text):
        return ()
    found = []
    for block in text.parsed.blocks:
        for short in _BRACKETED.finditer(block.text):
            before = block.text[max(short.start() - _LOOK_BACK, 0) : short.start()].rpartition("\n")[2].strip()
            term = _term(short[1], before)
            if term and not _ROMAN_NUMERAL.fullmatch(short[1]):
                found.append(Abbreviation(term, short[1], *block.offsets.span(*short.span(1))))
    return tuple(found)


def _term(short: str, before: str) -> str | None:
    """Returns the last few words that `short` is made from or, failing that, the title that it follows."""
    last_words = _LAST_WORDS.search(before)
    if not last_words:
        return None
    words = last_words[0].split()
    endings = [words[-length:] for length in range(1, len(words) + 1)]
    for ending in endings:
        if short.upper() in (_initials(ending), _initials(_capitalised(ending))):
            return " ".join(ending)
    for ending in endings:
        is_one_term = len(ending) <= 2 or ending == _capitalised(ending)
        if is_one_term and _spells(short, " ".join(ending)):
            return " ".join(ending)
    is_a_title = last_words[0] == before and words == _capitalised(words)
    return before if is_a_title else None


def _capitalised(words: list[str]) -> list[str]:
    return [word for word in words if not word.islower()]


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words).upper()


def _spells(short: str, term: str) -> bool:
    letters = iter(term.upper())
    return term[0].upper() == short[0] and all(letter in letters for letter in short.upper())


def stems_of(term: str) -> tuple[str, ...]:
    """Splits a name into words, in a form that is the same for singular and plural."""
    return tuple(_PLURAL.sub("", word) for word in words_of(term))


def are_alike(first: str, second: str) -> bool:
    """Whether one may be short for the other, as `Dex mod` is for `Dexterity modifier`."""
    fewer, more = sorted((stems_of(first), stems_of(second)), key=len)
    return bool(fewer) and all(any(_are_one_word(word, other) for other in more) for word in fewer)


def _are_one_word(first: str, second: str) -> bool:
    if {first, second} <= _ADJUSTMENTS:
        return True
    short, long = sorted((first, second), key=len)
    return short == long or (len(short) >= _SHORTEST_STEM and long.startswith(short))
