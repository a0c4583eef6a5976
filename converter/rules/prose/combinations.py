"""Builds the expressions that phrases such as "the sum of" and "a third of" stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from converter.arithmetic.expression import Binary, Call, Expression, Negate, Number, Variable, walk
from converter.arithmetic.names import variable_name
from converter.rules.prose.nouns import Noun


@dataclass(frozen=True, slots=True)
class Named(Variable):
    """A variable that knows the words which it was read from."""

    noun: Noun = field(compare=False)


def variable(noun: Noun) -> Named:
    return Named(variable_name(" ".join((*noun.owners, *noun.words))), noun)


def plain(expression: Expression) -> Expression:
    """Rebuilds an expression without the words that its variables were read from."""
    match expression:
        case Variable(name):
            return Variable(name)
        case Negate(operand):
            return Negate(plain(operand))
        case Binary(sign, left, right):
            return Binary(sign, plain(left), plain(right))
        case Call(function, arguments):
            return Call(function, tuple(map(plain, arguments)))
    return expression


class Phrase(NamedTuple):
    """A value, and the token after its last word."""

    expression: Expression
    end: int

    @property
    def noun(self) -> Noun | None:
        """Returns the noun phrase of a value that is a single variable, or None for any other value."""
        return self.expression.noun if isinstance(self.expression, Named) else None

    @property
    def nouns(self) -> list[Noun]:
        return [node.noun for node in walk(self.expression) if isinstance(node, Named)]

    @property
    def names_a_term(self) -> bool:
        return any(noun.is_term for noun in self.nouns)

    @property
    def is_worked_out(self) -> bool:
        """Whether it does more than name another value."""
        expression = self.expression.operand if isinstance(self.expression, Negate) else self.expression
        return isinstance(expression, Binary | Call)


def parts_of(expression: Expression, sign: str = "+") -> list[Expression]:
    """Splits an expression at one operator."""
    if isinstance(expression, Binary) and expression.operator == sign:
        return [*parts_of(expression.left, sign), expression.right]
    return [expression]


def joined(sign: str, parts: Sequence[Expression]) -> Expression:
    """Puts one operator between all the parts."""
    return reduce(partial(Binary, sign), parts)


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
