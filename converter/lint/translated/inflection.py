"""Compares words whose endings may differ, in any language."""

import re
import unicodedata

TERM_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_LAST_VOWEL = re.compile(r"(?<=\w\w)[aeiouеоё]+(?=[^aeiou]$)")
_LONGEST_PARTICLE = 3
_LONGEST_ENDING = 3


def folded(text: str) -> str:
    """Gives a text without case and accents."""
    return _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold())).replace("ł", "l")


def holds_term(folded_text: str, term: str) -> bool:
    """Whether a text has each word of a term, inflected or inside a compound."""
    return all(stem in folded_text for stem in map(_stem, _main_words(term)))


def holds_related_word(folded_text: str, term: str) -> bool:
    """Whether a text has a word that starts like each word of a term, as a verb does like its noun.

    This finds more by chance than `holds_term` does, so the text should be short.
    """
    words = TERM_WORD.findall(folded_text)
    return all(any(word.startswith(_roots(part)) for word in words) for part in _main_words(term))


def are_one_term(one: str, other: str) -> bool:
    return holds_term(folded(one), other) and holds_term(folded(other), one)


def _main_words(term: str) -> list[str]:
    """Gives the words of a term. Articles and their like are left out, since they change the most."""
    words = TERM_WORD.findall(folded(term))
    return [word for word in words if len(word) > _LONGEST_PARTICLE or word.isdigit()] or words


def _roots(word: str) -> tuple[str, ...]:
    """Gives the first half of a word, and the word without its last vowel: Polish "ogień" becomes "ognia"."""
    if word.isdigit():
        return (word,)
    return word[: max((len(word) + 1) // 2, _LONGEST_PARTICLE)], _LAST_VOWEL.sub("", word)


def _stem(word: str) -> str:
    if len(word) <= _LONGEST_PARTICLE or word.isdigit():
        return word
    # A longer word may have a longer ending.
    ending = min(len(word) // 3, _LONGEST_ENDING)
    return word[:-ending]
