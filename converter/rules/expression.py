"""The former name of `converter.arithmetic.expression`."""

from converter.arithmetic.expression import (
    FUNCTIONS,
    ROUNDINGS,
    Binary,
    Call,
    Dice,
    Expression,
    FormulaError,
    Negate,
    Number,
    Variable,
    dice_of,
    evaluate,
    format_expression,
    variables_of,
    walk,
)

__all__ = [
    "FUNCTIONS",
    "ROUNDINGS",
    "Binary",
    "Call",
    "Dice",
    "Expression",
    "FormulaError",
    "Negate",
    "Number",
    "Variable",
    "dice_of",
    "evaluate",
    "format_expression",
    "variables_of",
    "walk",
]
