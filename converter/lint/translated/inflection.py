"""Compares words whose endings may differ, in any language."""

import re
import unicodedata

TERM_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_LONGEST_PARTICLE = 3
_LONGEST_ENDING = 3


def folded(text: str) -> str:
    """Gives a text without case and accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))


def stems_of(term: str) -> list[str]:
    """Gives the start of each word of a term. Articles and their like are left out, since they change the most."""
    words = TERM_WORD.findall(folded(term))
    long_words = [word for word in words if len(word) > _LONGEST_PARTICLE or word.isdigit()]
    return [_stem(word) for word in long_words or words]


def holds_term(folded_text: str, term: str) -> bool:
    """Whether a text has each word of a term, inflected or inside a compound."""
    return all(stem in folded_text for stem in stems_of(term))


def are_one_term(one: str, other: str) -> bool:
    return holds_term(folded(one), other) and holds_term(folded(other), one)


def _stem(word: str) -> str:
    if len(word) <= _LONGEST_PARTICLE or word.isdigit():
        return word
    # A longer word may have a longer ending.
    ending = min(len(word) // 3, _LONGEST_ENDING)
    return word[:-ending]
