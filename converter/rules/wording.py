"""Values and variables as reports show them."""

import re
from collections.abc import Iterable
from decimal import Context
from fractions import Fraction

_SIGNIFICANT = Context(prec=6)
_EXACT_BELOW = 10**15
_INITIALS = re.compile(r"[b-df-hj-np-tv-xz]{2,3}")
_SMALL_WORDS = frozenset(("of", "or", "and", "per", "to", "in", "at", "for"))


def shown_number(value: Fraction | float) -> str:
    """`13`, `13.5`, or `3.33333…` where the digits go on."""
    value = Fraction(str(value)) if isinstance(value, float) else Fraction(value)
    if value.denominator == 1 and abs(value) < _EXACT_BELOW:
        return str(value)
    decimal = _SIGNIFICANT.divide(value.numerator, value.denominator)
    if abs(value) >= _EXACT_BELOW:
        return f"about {decimal.normalize():g}"
    return f"{decimal:f}" if decimal == value else f"{decimal:f}…"


def json_number(value: Fraction | float) -> int | float:
    """Exact if whole. Past the reach of a float, the fraction is dropped."""
    return int(value) if value == int(value) or not -_EXACT_BELOW < value < _EXACT_BELOW else float(value)


def shown_name(identifier: str) -> str:
    """`sum_of_traits` gives `Sum of Traits`, and `save_dc`, `Save DC`."""
    return " ".join(map(_capitalised, identifier.replace("_", " ").split()))


def _capitalised(word: str) -> str:
    if _INITIALS.fullmatch(word):
        return word.upper()
    return word if word in _SMALL_WORDS else word.capitalize()


def listed(words: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
