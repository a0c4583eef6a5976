"""Tells an asterisk that multiplies from one that marks emphasis, in Markdown that is read.

CommonMark reads `2*Might + 3*Wits` as emphasis, which would silently change the formula. So an asterisk between two
words is a times sign, unless emphasis needs it, as in `*very*good`.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

_BETWEEN_WORDS = re.compile(r"(?:[^\W_]|\))\*(?:[^\W_]|\()")


class _Asterisk(NamedTuple):
    """An asterisk that could open or close emphasis, with the plain text on each side of it."""

    delimiter: Delimiter
    before: str
    after: str

    def is_between_words(self) -> bool:
        return bool(_BETWEEN_WORDS.fullmatch(f"{self.before[-1:]}*{self.after[:1]}"))

    def touches_a_number(self) -> bool:
        return self.before[-1:].isdigit() or self.after[:1].isdigit()

    def only_opens(self) -> bool:
        return self.delimiter.open and not self.delimiter.close

    def only_closes(self) -> bool:
        return self.delimiter.close and not self.delimiter.open


def keep_times_signs(state: StateInline) -> None:
    """Keeps each times sign from being paired as emphasis. The label of a link has delimiters of its own."""
    if not _BETWEEN_WORDS.search(state.src):
        return
    in_links = [meta["delimiters"] for meta in state.tokens_meta if meta]
    for delimiters in (state.delimiters, *in_links):
        asterisks = [_with_neighbours(each, state.tokens) for each in delimiters if _may_be_italics(each)]
        for sign in list(_times_signs(asterisks)):
            sign.delimiter.open = sign.delimiter.close = False


def _may_be_italics(delimiter: Delimiter) -> bool:
    is_usable = delimiter.open or delimiter.close
    return delimiter.marker == ord("*") and delimiter.length % 2 == 1 and is_usable


def _with_neighbours(delimiter: Delimiter, tokens: list[Token]) -> _Asterisk:
    return _Asterisk(delimiter, _text_at(tokens, delimiter.token - 1), _text_at(tokens, delimiter.token + 1))


def _text_at(tokens: list[Token], place: int) -> str:
    is_text = 0 <= place < len(tokens) and tokens[place].type == "text"
    return tokens[place].content if is_text else ""


def _times_signs(asterisks: list[_Asterisk]) -> Iterator[_Asterisk]:
    """Yields the asterisks between words, but not one that is the only partner of the asterisk before or after."""
    groups = [list(group) for _, group in groupby(asterisks, _Asterisk.is_between_words)]
    for place, group in enumerate(groups):
        if not group[0].is_between_words():
            continue
        follows_an_opener = place > 0 and groups[place - 1][-1].only_opens()
        precedes_a_closer = place + 1 < len(groups) and groups[place + 1][0].only_closes()
        signs = _without_unspaced_emphasis(group)
        if signs and follows_an_opener and not precedes_a_closer:
            signs = signs[1:] if _may_close(signs[0]) else signs
        elif signs and precedes_a_closer and not follows_an_opener:
            signs = signs if signs[-1].touches_a_number() else signs[:-1]
        yield from signs


def _may_close(asterisk: _Asterisk) -> bool:
    """Whether it may end emphasis. In the footnote `*Costs 2*Level` it does not, and in `*1*st` it does."""
    return " " not in asterisk.before or not asterisk.touches_a_number()


def _without_unspaced_emphasis(asterisks: list[_Asterisk]) -> list[_Asterisk]:
    """Drops each pair around a word of a script such as Chinese, where no emphasis has spaces around it."""
    kept: list[_Asterisk] = []
    for asterisk in asterisks:
        if kept and _enclose_unspaced_word(kept[-1], asterisk):
            kept.pop()
        else:
            kept.append(asterisk)
    return kept


def _enclose_unspaced_word(first: _Asterisk, second: _Asterisk) -> bool:
    are_neighbours = second.delimiter.token == first.delimiter.token + 2
    letters = first.before[-1] + first.after + second.after[0]
    return are_neighbours and all(map(_is_wide_letter, letters))


def _is_wide_letter(character: str) -> bool:
    return character.isalpha() and unicodedata.east_asian_width(character) == "W"
