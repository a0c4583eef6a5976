"""Builds the expressions that phrases such as "the sum of" and "a third of" stand for."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from converter.arithmetic.expression import Binary, Call, Expression, Number


class Phrase(NamedTuple):
    """A value, and the token after its last word."""

    expression: Expression
    end: int


def addends(expression: Expression) -> list[Expression]:
    if isinstance(expression, Binary) and expression.operator == "+":
        return [*addends(expression.left), expression.right]
    return [expression]


def joined(sign: str, parts: Sequence[Expression]) -> Expression:
    """Puts one operator between all the parts."""
    whole = parts[0]
    for part in parts[1:]:
        whole = Binary(sign, whole, part)
    return whole


def with_number(expression: Expression, sign: str, number: int | Fraction) -> Expression:
    return Binary(sign, expression, Number(Fraction(number)))


def scaled(whole: Expression, share: Fraction) -> Expression:
    if share.numerator != 1:
        whole = Binary("*", Number(Fraction(share.numerator)), whole)
    return whole if share.denominator == 1 else with_number(whole, "/", share.denominator)


def combined(kind: str, parts: Sequence[Expression]) -> Expression | None:
    """Applies one of the lexicon's `AGGREGATES`. Returns None if it does not take that many parts."""
    match kind, parts:
        case "sum", [_, _, *_]:
            return joined("+", parts)
        case "mean", [_, _, *_]:
            return with_number(joined("+", parts), "/", len(parts))
        case "max" | "min", [_, _, *_]:
            return Call(kind, tuple(parts))
        case "median", [_, _, _]:
            return joined("-", [joined("+", parts), Call("max", tuple(parts)), Call("min", tuple(parts))])
        case "difference" | "product", [_, _]:
            return joined("-" if kind == "difference" else "*", parts)
    return None
