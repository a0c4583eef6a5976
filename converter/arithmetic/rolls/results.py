"""What a roll formula can come to: its value, its range and mean, and its possible totals."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from converter.arithmetic.expression import FormulaError
from converter.arithmetic.rolls.chances import chances_of
from converter.arithmetic.rolls.parser import parse_roll
from converter.arithmetic.rolls.references import RollData, fill_references
from converter.arithmetic.rolls.terms import DiceTerm, Operation, Term, Value


class Statistics(NamedTuple):
    least: Value
    greatest: Value
    mean: Value


def roll_value(formula: str, data: RollData | None = None) -> Value | None:
    """Computes a formula that has one possible result. Gives None for any other, and for one that does not parse."""
    statistics = roll_statistics(formula, data)
    if statistics is None or statistics.least != statistics.greatest:
        return None
    return statistics.least


def roll_statistics(formula: str, data: RollData | None = None) -> Statistics | None:
    """Gives the exact least, greatest and mean total.

    Gives None if they cannot be known: the formula does not parse, a reference has no value, dice explode, it uses
    a system's own function or die, or it has too many possible results.
    """
    return _statistics_of_text(fill_references(formula, data or {}))


def roll_totals(formula: str, data: RollData | None = None) -> tuple[Value, ...] | None:
    """Lists every possible total in rising order, or gives None if they cannot be known."""
    try:
        return tuple(sorted(chances_of(parse_roll(fill_references(formula, data or {})).term)))
    except FormulaError:
        return None


@lru_cache(maxsize=4096)
def _statistics_of_text(formula: str) -> Statistics | None:
    try:
        return _statistics(parse_roll(formula).term)
    except FormulaError:
        return None


def _statistics(term: Term) -> Statistics:
    """Uses closed forms for plain dice, sums and products, so that `40d20 + 400` needs no counting."""
    match term:
        case int() | Fraction():
            return Statistics(term, term, term)
        case DiceTerm(int(count), int(faces), ()) if faces > 0:
            return Statistics(count, count * faces, Fraction(count * (faces + 1), 2))
        case Operation("+" | "-" | "*" as sign, (left, right)):
            return _combined(sign, _statistics(left), _statistics(right))
    chances = chances_of(term)
    mean = Fraction(sum(total * weight for total, weight in chances.items()), chances.total())
    return Statistics(min(chances), max(chances), mean)


def _combined(sign: str, left: Statistics, right: Statistics) -> Statistics:
    if sign == "+":
        return Statistics(left.least + right.least, left.greatest + right.greatest, left.mean + right.mean)
    if sign == "-":
        return Statistics(left.least - right.greatest, left.greatest - right.least, left.mean - right.mean)
    corners = [a * b for a in (left.least, left.greatest) for b in (right.least, right.greatest)]
    return Statistics(min(corners), max(corners), left.mean * right.mean)
