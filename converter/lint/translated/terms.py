"""Finds the terms of a glossary in a text of the source."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from converter.lint.translated.inflection import TERM_WORD
from converter.read.glossary import Glossary

_PLURAL_ENDINGS = ("", "s", "es")


class Mention(NamedTuple):
    term: str
    start: int
    end: int


class Terms:
    """Finds terms, but not inside the `names` of the source's documents: "Fog Lantern" does not mention "Lantern"."""

    def __init__(self, glossary: Glossary, names: Iterable[str]) -> None:
        self._glossary = glossary
        known = {term.lower() for term in glossary}
        longer = {name for name in names if " " in name and name.lower() not in known}
        self._by_first_word: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        for term in sorted([*glossary, *sorted(longer)], key=len, reverse=True):
            if words := TERM_WORD.findall(term):
                self._by_first_word[words[0].lower()].append((term, words))

    def find(self, text: str) -> Iterator[Mention]:
        """Yields each mention. Of terms that overlap, the one that starts first and then the longest wins."""
        words = list(TERM_WORD.finditer(text))
        place = 0
        while place < len(words):
            term, length = self._term_at(words, place)
            if term and term in self._glossary:
                yield Mention(term, words[place].start(), words[place + length - 1].end())
            place += length

    def _term_at(self, words: list[re.Match[str]], place: int) -> tuple[str | None, int]:
        first = words[place][0].lower()
        for stem in dict.fromkeys(first.removesuffix(ending) for ending in _PLURAL_ENDINGS):
            for term, parts in self._by_first_word.get(stem, ()):
                found = [word[0] for word in words[place : place + len(parts)]]
                # The name itself is checked, and that stands for all its mentions.
                is_the_name = len(parts) == len(words) and term not in self._glossary
                if len(found) == len(parts) and not is_the_name and all(map(_is_form_of, found, parts)):
                    return term, len(parts)
        return None, 1


def _is_form_of(word: str, part: str) -> bool:
    """Compares a word with a term's. Games write their terms with a capital, so "Morale" is not "morale"."""
    if part[0].isupper() and not word[0].isupper():
        return False
    return any(word.lower() == part.lower() + ending for ending in _PLURAL_ENDINGS)
