"""The operators and functions of a roll formula, computed exactly."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction

from converter import limits
from converter.arithmetic.expression import FormulaError
from converter.arithmetic.names import word_set
from converter.arithmetic.rolls.terms import Value

# JavaScript's `Math`, with Foundry's additions.
CORE_FUNCTIONS = word_set(
    "abs acos acosh asin asinh atan atan2 atanh cbrt ceil clamp clamped clz32 cos cosh exp expm1 floor fround hypot "
    "imul log log10 log1p log2 max min mix normalizeDegrees normalizeRadians pow random round sign sin sinh sqrt tan "
    "tanh toDegrees toRadians trunc"
)


def _remainder(left: Value, right: Value) -> Value:
    """Gives the remainder with the sign of `left`, as JavaScript does."""
    return left - right * math.trunc(Fraction(left, right))


def _power(base: Value, exponent: Value) -> Value:
    if exponent.denominator != 1 or abs(int(exponent)) > limits.EXPONENT:
        raise FormulaError(f"an exponent must be a whole number, and at most {limits.EXPONENT}")
    return Fraction(base) ** int(exponent)


def _clamp(value: Value, least: Value, greatest: Value) -> Value:
    return min(max(value, least), greatest)


_COMPUTED: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "%": _remainder,
    "abs": abs,
    "ceil": math.ceil,
    "clamp": _clamp,
    "clamped": _clamp,
    "floor": math.floor,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "pow": _power,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "sign": lambda value: (value > 0) - (value < 0),
    "sqrt": lambda value: Fraction(math.sqrt(value)),
    "trunc": math.trunc,
}


def compute(name: str, operands: Sequence[Value]) -> Value:
    """Applies an operator or a function. Raises `FormulaError` if there is no result."""
    if name not in _COMPUTED:
        raise FormulaError(f'the function "{name}" cannot be computed here')
    function = _COMPUTED[name]
    try:
        result = function(*operands)
    except FormulaError:
        raise
    except ZeroDivisionError:
        raise FormulaError("it divides by zero") from None
    except (TypeError, ValueError, OverflowError):
        raise FormulaError(f'the function "{name}" has no result for these values') from None
    if max(result.numerator.bit_length(), result.denominator.bit_length()) > limits.NUMBER_BITS:
        raise FormulaError(f"a result is over the limit of {limits.NUMBER_BITS} bits")
    return result.numerator if result.denominator == 1 else result
