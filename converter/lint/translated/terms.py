"""Finds the terms of a glossary in a text of the source."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from converter.lint.translated.inflection import TERM_WORD
from converter.read.glossary import Glossary

_PLURAL_ENDINGS = ("", "s", "es")
_BEFORE_A_VERB = ("you", "can", "cannot", "may", "must")
_SENTENCE_END = re.compile(r"[.!?]")
_LONGEST_SMALL_WORD = 4
"""A title has a capital on every word but small ones, such as "of" and "with"."""

_Words = list[re.Match[str]]


class Mention(NamedTuple):
    term: str
    start: int


class Terms:
    """Finds terms, but not inside the `names` of the source's documents: "Sea Legs Charm" is not "Sea Legs"."""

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
        for line in re.finditer(".+", text):
            words = list(TERM_WORD.finditer(text, *line.span()))
            is_title = _is_title(line[0])
            place = 0
            while place < len(words):
                term, length = self._term_at(words, place)
                is_one_capital = length == 1 and term[:1].isupper() and len(words) > 1
                is_doubtful = is_one_capital and (is_title or _may_be_another_word(words, place))
                if term in self._glossary and not is_doubtful:
                    yield Mention(term, words[place].start())
                place += length

    def _term_at(self, words: _Words, place: int) -> tuple[str, int]:
        """Gives the term or name that starts at a word, or nothing, and how many words to go on by."""
        first = words[place][0].lower()
        for stem in dict.fromkeys(first.removesuffix(ending) for ending in _PLURAL_ENDINGS):
            for term, parts in self._by_first_word.get(stem, ()):
                found = [word[0] for word in words[place : place + len(parts)]]
                # The name itself is checked, and that stands for all its mentions.
                is_the_name = len(parts) == len(words) and term not in self._glossary
                if len(found) == len(parts) and not is_the_name and all(map(_is_form_of, found, parts)):
                    return term, len(parts)
        return "", 1


def _is_title(line: str) -> bool:
    long_words = [word for word in TERM_WORD.findall(line) if len(word) > _LONGEST_SMALL_WORD]
    return not _SENTENCE_END.search(line) and all(word[0].isupper() for word in long_words)


def _may_be_another_word(words: _Words, place: int) -> bool:
    """Whether a word with a capital need not be the term: it starts a sentence, is a verb, or is half of a name."""
    if _starts_a_sentence(words, place):
        return True
    before, word = words[place - 1], words[place]
    if before[0].lower() in _BEFORE_A_VERB:
        return True
    ends_a_name = _are_one_name(before, word) and not _starts_a_sentence(words, place - 1)
    starts_a_name = place + 1 < len(words) and _are_one_name(word, words[place + 1])
    return ends_a_name or starts_a_name


def _starts_a_sentence(words: _Words, place: int) -> bool:
    return place == 0 or bool(_SENTENCE_END.search(_between(words[place - 1], words[place])))


def _are_one_name(first: re.Match[str], second: re.Match[str]) -> bool:
    return first[0][0].isupper() and second[0][0].isupper() and _between(first, second) in (" ", "-")


def _between(first: re.Match[str], second: re.Match[str]) -> str:
    return first.string[first.end() : second.start()]


def _is_form_of(word: str, part: str) -> bool:
    """Compares a word with a term's. Games write their terms with a capital, so "Morale" is not "morale"."""
    if part[0].isupper() and not word[0].isupper():
        return False
    return any(word.lower() == part.lower() + ending for ending in _PLURAL_ENDINGS)
