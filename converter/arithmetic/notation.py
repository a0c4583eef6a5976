"""Reads the parts that equations and sentences share: numerals, dice, units and notes on rounding."""

import re
import unicodedata
from fractions import Fraction

from converter import limits
from converter.arithmetic.expression import Binary, Call, Dice, Expression, FormulaError, Negate, Number
from converter.arithmetic.names import word_set

# Each character is replaced by exactly one, so offsets do not change.
PLAIN_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−‐‑﹣×✕✖⨯∗⋅·÷∕⁄’‘、",
    "----*******///'',",
)
VULGAR = "¼-¾⅐-⅞"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TIME_UNITS = word_set(
    "second seconds minute minutes hour hours day days week weeks month months year years round rounds turn turns"
)
LENGTH_UNITS = word_set(
    "m meter meters metre metres km kilometer kilometers kilometre kilometres cm centimeters centimetres ft foot feet "
    "inch inches yd yds yard yards mile miles squares hexes spaces paces"
)
_OTHER_UNITS = word_set(
    "% percent kg kgs kilo kilos kilogram kilograms g gram grams lb lbs pound pounds ton tons tonne tonnes mph liters "
    "litres gallons gp sp cp gold silver copper coins credits"
)
UNITS = TIME_UNITS | LENGTH_UNITS | _OTHER_UNITS

_ROUNDING = re.compile(
    r"round|arrond|rund|redonde|arredond|arroton|zaokr|afger|округл|取整|舍入|四舍五入|切り?[上捨]|四捨五入|올림|내림|버림"
)
_UP = re.compile(r"\bup|sup|auf|arriba|alza|exceso|cima|eccesso|górę|boven|upp|вверх|больш|上|(?<!반)올림")
_DOWN = re.compile(r"down|inf|\bab|abajo|baja|defecto|baixo|difetto|dół|beneden|ned|вниз|меньш|下|切り?捨|내림|버림")


def numeral(text: str) -> Fraction:
    """Gives the value of `12`, `1.5`, `1,000`, `1,5` or `1⅓`."""
    if not text[-1].isdecimal():
        return int(text[:-1].strip() or 0) + Fraction(unicodedata.numeric(text[-1])).limit_denominator(10)
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}(?:[,\u00a0\u202f]\d{3})+(?:\.\d+)?", text)
    return Fraction(re.sub(r"[^\d.]", "", text) if is_grouped else text.replace(",", "."))


def dice(text: str) -> Dice:
    """Reads `2d6`, `D20`, `d%`, or the German `2W6`."""
    count, sides = re.split(r"[^\d%]", text.replace("%", "100"))
    roll = Dice(int(count or 1), int(sides))
    if not roll.count or not roll.sides:
        raise FormulaError(f"{text} cannot be rolled")
    if max(roll.count, roll.sides) > limits.DICE:
        raise FormulaError(f"the dice are over the limit of {limits.DICE} in number or sides")
    return roll


def rounding_in(note: str) -> str | None:
    """Gives the function that a note such as `Round Up` or `arrondi à l'inférieur` asks for."""
    note = note.lower()
    if not _ROUNDING.search(note):
        return None
    if _UP.search(note):
        return "ceil"
    return "floor" if _DOWN.search(note) else "round"


def may_be_fractional(expression: Expression) -> bool:
    """Says whether the expression can give a fraction when all its inputs are whole numbers."""
    match expression:
        case Number(value):
            return value.denominator != 1
        case Negate(operand):
            return may_be_fractional(operand)
        case Binary(sign, left, right):
            return sign == "/" or may_be_fractional(left) or may_be_fractional(right)
        case Call("min" | "max" | "abs", arguments):
            return any(map(may_be_fractional, arguments))
    return False


def rounded(expression: Expression, function: str) -> Expression:
    """Applies a note on rounding: to the last term of a sum if only that can be a fraction, or else to the whole."""
    match expression:
        case Binary("+" | "-" as sign, left, right) if may_be_fractional(right) and not may_be_fractional(left):
            return Binary(sign, left, Call(function, (right,)))
    return Call(function, (expression,))
