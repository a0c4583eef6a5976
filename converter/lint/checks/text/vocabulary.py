"""Finds slips that no list of misspellings has, by comparing a package's rare words with its common ones."""

import re
from collections import Counter
from typing import NamedTuple

from converter.model import Severity

_MOST_RARE, _LEAST_COMMON = 2, 10
_MOST_USES_OF_A_PART, _LEAST_USES_OF_A_WHOLE = 3, 4
# Shorter words often differ by one letter from another real word.
_SHORTEST_SWAPPED, _SHORTEST_WITH_LOST_LETTER = 8, 9
# The ends of a word are left alone, as prefixes and endings make real words.
_EDGE = 2

_JOINED = (
    re.compile(r"(?!there|where|forth)([a-z]{5,})(and|the|with|from|that|your|for|to|of)"),
    re.compile(r"(and|the|from|your|of(?!f))([a-z]{5,})"),
)
_SMALL_WORDS = re.compile("an?|as|at|be|by|for|he|in|is|it|me|no|of|on|or|out|over|so|the|to|up|us|we")


class Slip(NamedTuple):
    corrections: list[str]
    severity: Severity = "warning"


class Vocabulary:
    """The words of a package in lower case, each with the number of texts that use it."""

    def __init__(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._common = {word for word, count in counts.items() if count >= _LEAST_COMMON}
        self._by_lost_letter = {
            word[:at] + word[at + 1 :]: word
            for word in sorted(self._common)
            if len(word) > _SHORTEST_WITH_LOST_LETTER
            for at in range(_EDGE, len(word) - _EDGE - 1)
        }

    def slips(self) -> dict[str, Slip]:
        """Gives each rare word that is a common one mistyped, or two that have run together."""
        found = ((word, self._slip(word)) for word, count in self._counts.items() if count <= _MOST_RARE)
        return {word: slip for word, slip in found if slip}

    def parts(self) -> dict[str, list[str]]:
        """Gives each rare word that may be a part of a common one, with the pairs that would make that word."""
        found: dict[str, list[str]] = {}
        for word in (word for word, count in self._counts.items() if count >= _LEAST_USES_OF_A_WHOLE):
            for at in range(_EDGE, len(word) - _EDGE + 1):
                first, second = word[:at], word[at:]
                if second in self._counts and self.is_split(first, second):
                    found.setdefault(min(first, second, key=self._counts.__getitem__), []).append(f"{first} {second}")
        return found

    def is_split(self, first: str, second: str) -> bool:
        """Whether two words side by side are one that a line's end has broken, as in "conceal ment"."""
        has_rare_part = 0 < min(self._counts[first], self._counts[second]) <= _MOST_USES_OF_A_PART
        if not has_rare_part or self._counts[first + second] < _LEAST_USES_OF_A_WHOLE:
            return False
        return not (_SMALL_WORDS.fullmatch(first) or _SMALL_WORDS.fullmatch(second))

    def _slip(self, word: str) -> Slip | None:
        for pattern in _JOINED:
            joined = pattern.fullmatch(word)
            if joined and self._common.issuperset(joined.groups()):
                return Slip([" ".join(joined.groups())])
        if len(word) >= _SHORTEST_SWAPPED:
            for at in range(_EDGE, len(word) - _EDGE - 1):
                swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
                if swapped in self._common:
                    return Slip([swapped])
        # Too many of these are real words, such as "mediating", for a warning.
        return Slip([self._by_lost_letter[word]], "note") if word in self._by_lost_letter else None
