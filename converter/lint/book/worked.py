"""Reads the numbers of a worked example: what each is said to be, and the arithmetic that is shown."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from converter.arithmetic.expression import Expression, FormulaError, Negate, Number, walk
from converter.arithmetic.grammar import parse

_OPERAND = r"(?:\(\s?)*+[-+−–]?(?:\d*+d\d++|\d++(?:,\d{3})*+(?:\.\d++)?)(?:\s?\))*+"
_SUM = rf"{_OPERAND}(?: *+(?:[-+−–×÷*/x]|plus|minus|times) *+{_OPERAND})*+"
_FIGURE = re.compile(rf"(?<![\w.]){_SUM}(?:\s*+=\s*+{_SUM})*+(?![\d%]|st\b|nd\b|rd\b|th\b|[dx])")
_ASIDE = re.compile(r"\(([^\W\d_][^()\d]{0,40})\)")
_WORD = re.compile(r"[^\W\d_][\w'’-]*+|[^\w\s]|\d+")
_LINKS = re.compile(r"[=:(]|is|are|be|becomes|equals?|will|would|now|therefore|thus|at|of|to|comes?")
_HAS = re.compile(r"\b(?:has|have|gets?|giv(?:es?|ing) \w+|(?:start|begin)s? with|total of) $")
# Part of the arithmetic is in words, so the figures alone need not add up.
_IN_WORDS = re.compile(
    r"(?:[×÷*/]|[+−](?!\d)|\S[+−]| [-x] |\b(?:plus|minus|times|half|twice|double|third|quarter)\b)[^.,;:=]*$"
)
_GOES_ON = re.compile(r"\s*(?:[-+×÷*/−]|(?:x|plus|minus|times|divided)\b)")
_IS_A_RATE = re.compile(r"[^.,;\d]{0,20}(?:\bper|\bfor each|\bfor every|[a-z.]/)\b")
_MODIFIER = re.compile(r"\([-+−–]")  # as in "Routine (+2)"
_ADJUSTS = re.compile(r"\b(?:add|bonus|extra|grant|penalt|more\b|less\b|by\b)")
_MOST_FIGURES = 40
_LONGEST_NUMBER = 15
_CONTEXT = 60
_NEARBY = 15
_LONGEST_TERM = 4


class Figure(NamedTuple):
    """A number or a sum, such as `10 + 2 + 3 = 15`."""

    start: int
    end: int
    sides: tuple[Expression, ...]
    """What stands between its equals signs."""
    term: str | None
    """What it is the value of, as the text has it."""
    is_result: bool
    """True if the number is stated as the term's value. It is false for the 3 in "you lose 3 Vigor"."""
    is_whole: bool
    is_adjustment: bool
    """Signed, or called a bonus or a penalty."""

    @property
    def has_working(self) -> bool:
        return not all(isinstance(node, Number | Negate) for node in walk(self.sides[0]))


class Sum(NamedTuple):
    """A figure as it is known from its text alone."""

    start: int
    end: int
    sides: tuple[Expression, ...]


def sums_in(text: str) -> tuple[Sum, ...]:
    """Finds the numbers and sums of a text."""
    bare = _without_asides(text)
    sums = []
    for found in islice(_FIGURE.finditer(bare), _MOST_FIGURES):
        start, end = _balanced(bare, *found.span())
        with suppress(FormulaError):
            sums.append(Sum(start, end, tuple(map(_parsed, bare[start:end].split("=")))))
    return tuple(sums)


def _without_asides(text: str) -> str:
    """Blanks out words in brackets, so that "10 + 2 (Wits) + 3" is one sum."""
    return _ASIDE.sub(lambda aside: " " * len(aside[0]), text)


def figures_in(text: str, sums: Iterable[Sum], is_known: Callable[[str], bool]) -> Iterator[Figure]:
    """Adds to each sum what the text says of it. A term is what `is_known` accepts, or else a capitalised word."""
    bare = _without_asides(text)
    for start, end, sides in sums:
        before, after = bare[max(start - _CONTEXT, 0) : start], bare[end : end + _CONTEXT]
        term, is_result = _term(before, after, is_known)
        is_whole = not (_IN_WORDS.search(before) or _GOES_ON.match(after) or _IS_A_RATE.match(after))
        is_adjustment = bare[start:end].lstrip("( ")[0] in "+-−–" or bool(
            _ADJUSTS.search(f"{before[-_NEARBY:]} {after[:_NEARBY]}")
        )
        is_a_modifier = len(sides) == 1 and _MODIFIER.search(bare, max(start - 1, 0), start + 2)
        yield Figure(start, end, sides, term, is_result and not is_a_modifier, is_whole, is_adjustment)


def _balanced(text: str, start: int, end: int) -> tuple[int, int]:
    """Leaves out the brackets that belong to the sentence, and not to the sum."""
    sides = text[start:end].split("=")
    opened, closed = (side.count("(") - side.count(")") for side in (sides[0], sides[-1]))
    return start + max(opened, 0), end + min(closed, 0)


def _parsed(side: str) -> Expression:
    if side.isdecimal() and len(side) <= _LONGEST_NUMBER:
        return Number(Fraction(side))
    for word, sign in (("plus", "+"), ("minus", "-"), ("times", "*"), ("x", "*"), (",", "")):
        side = side.replace(word, sign)
    return parse(side)


def _term(before: str, after: str, is_known: Callable[[str], bool]) -> tuple[str | None, bool]:
    words = _WORD.findall(before)
    while words and _LINKS.fullmatch(words[-1]):
        words.pop()
    following = _WORD.findall(after)
    for length in range(_LONGEST_TERM, 0, -1):
        if _is_phrase(words[-length:]) and is_known(term := " ".join(words[-length:])):
            return term, True
    for length in range(_LONGEST_TERM, 0, -1):
        if _is_phrase(following[:length]) and is_known(term := " ".join(following[:length])):
            return term, bool(_HAS.search(before))
    is_capitalised = len(words) > 1 and words[-1][0].isupper() and words[-2] not in ".:!?"
    return (words[-1] if is_capitalised else None), False


def _is_phrase(words: list[str]) -> bool:
    return bool(words) and all(word[0].isalpha() for word in words)
