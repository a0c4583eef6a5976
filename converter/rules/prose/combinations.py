"""The expressions that "the sum of", "the average of", "a third of" and their kin stand for."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from converter.arithmetic.expression import Binary, Call, Expression, Number, Variable


def addends(expression: Expression) -> list[Expression]:
    if isinstance(expression, Binary) and expression.operator == "+":
        return [*addends(expression.left), expression.right]
    return [expression]


def total_of(parts: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: Binary("+", left, right), parts)


def scaled(whole: Expression, share: Fraction) -> Expression:
    if share.numerator != 1:
        whole = Binary("*", Number(Fraction(share.numerator)), whole)
    return whole if share.denominator == 1 else Binary("/", whole, Number(Fraction(share.denominator)))


def combined(kind: str, parts: Sequence[Expression]) -> Expression | None:
    match kind, parts:
        case "sum", _:
            return total_of(parts)
        case "mean", _:
            return Binary("/", total_of(parts), Number(Fraction(len(parts))))
        case "max" | "min", _:
            return Call(kind, tuple(parts))
        case "median", [Variable(), Variable(), Variable()]:
            return Binary("-", Binary("-", total_of(parts), Call("max", tuple(parts))), Call("min", tuple(parts)))
        case "difference" | "product", [left, right]:
            return Binary("-" if kind == "difference" else "*", left, right)
    return None
