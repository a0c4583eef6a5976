"""Formulas as trees, with their canonical text and their exact value."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from converter import limits


class FormulaError(ValueError):
    """A formula cannot be read or computed. `offset` is the place in its text, or 0 if there is none."""

    def __init__(self, cause: str, offset: int = 0) -> None:
        super().__init__(cause)
        self.offset = offset


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


@dataclass(frozen=True, slots=True)
class Negate:
    operand: Expression


@dataclass(frozen=True, slots=True)
class Binary:
    operator: str
    """One of `+ - * / **`."""
    left: Expression
    right: Expression


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    """A key of `FUNCTIONS`."""
    arguments: tuple[Expression, ...]


Expression = Number | Variable | Dice | Negate | Binary | Call

FUNCTIONS: dict[str, Callable[[Sequence[Fraction]], Fraction | int]] = {
    "floor": lambda values: math.floor(values[0]),
    "ceil": lambda values: math.ceil(values[0]),
    "round": lambda values: math.floor(values[0] + Fraction(1, 2)),  # halves go up, as in Foundry
    "abs": lambda values: abs(values[0]),
    "min": min,
    "max": max,
}
ROUNDINGS = ("floor", "ceil", "round")

_SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(5)
_PRECEDENCE = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "**": _POWER}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "**": operator.pow}
_DECIMAL_PLACES = 12


def walk(expression: Expression) -> Iterator[Expression]:
    """Yields every node, each before its parts, from left to right."""
    pending = [expression]
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, Binary):
            pending += (node.right, node.left)
        elif isinstance(node, Call):
            pending += reversed(node.arguments)
        elif isinstance(node, Negate):
            pending.append(node.operand)


def variables_of(expression: Expression) -> tuple[str, ...]:
    """Lists the variables in order of first use."""
    return tuple(dict.fromkeys(node.name for node in walk(expression) if isinstance(node, Variable)))


def dice_of(expression: Expression) -> tuple[Dice, ...]:
    """Lists the distinct dice in order of first use."""
    return tuple(dict.fromkeys(node for node in walk(expression) if isinstance(node, Dice)))


def format_expression(expression: Expression) -> str:
    """Writes the canonical text, with only the parentheses that its shape needs."""
    return _format(expression)[0]


def _format(expression: Expression) -> tuple[str, int]:
    match expression:
        case Number(value):
            return _format_number(value)
        case Variable(name):
            return name, _ATOM
        case Negate(operand):
            return f"-{_operand(operand, _POWER)}", _SIGN
        case Binary("**", left, right):
            return f"{_operand(left, _ATOM)} ** {_operand(right, _SIGN)}", _POWER
        case Binary(sign, left, right):
            level = _PRECEDENCE[sign]
            return f"{_operand(left, level)} {sign} {_operand(right, level + 1)}", level
        case Call(function, arguments):
            return f"{function}({', '.join(map(format_expression, arguments))})", _ATOM
    return str(expression), _ATOM


def _operand(expression: Expression, least: int) -> str:
    text, level = _format(expression)
    return text if level >= least else f"({text})"


def _format_number(value: Fraction) -> tuple[str, int]:
    if 10**_DECIMAL_PLACES % value.denominator:
        return f"{value.numerator} / {value.denominator}", _PRODUCT
    decimal = Context(prec=limits.NUMBER_BITS).divide(value.numerator, value.denominator)
    return f"{decimal:f}", _SIGN if value < 0 else _ATOM


def evaluate(expression: Expression, values: Mapping[str, Fraction]) -> Fraction:
    """Computes the exact value. The total of a roll is looked up like a variable, as `2d6`."""
    match expression:
        case Number(value):
            return value
        case Negate(operand):
            return -evaluate(operand, values)
        case Binary(sign, left, right):
            return _compute(sign, evaluate(left, values), evaluate(right, values))
        case Call(function, arguments):
            return Fraction(FUNCTIONS[function]([evaluate(argument, values) for argument in arguments]))
    name = expression.name if isinstance(expression, Variable) else str(expression)
    if name not in values:
        raise FormulaError(f"{name} has no value")
    return Fraction(values[name])


def _compute(sign: str, left: Fraction, right: Fraction) -> Fraction:
    if (sign == "/" and not right) or (sign == "**" and not left and right < 0):
        raise FormulaError("it divides by zero")
    if sign == "**" and right.denominator != 1:
        raise FormulaError(f"the exponent {right} is not a whole number")
    if sign == "**" and abs(right) > limits.EXPONENT:
        raise FormulaError(f"an exponent is over the limit of {limits.EXPONENT}")
    result: Fraction = _ARITHMETIC[sign](left, right)
    if max(result.numerator.bit_length(), result.denominator.bit_length()) > limits.NUMBER_BITS:
        raise FormulaError(f"a result is over the limit of {limits.NUMBER_BITS} bits")
    return result
