"""Foundry's roll formulas, such as `(@level)d6kh2[fire] + floor(@mod / 2)`.

Foundry first replaces each `@reference` with the text of its value, and then parses the result. So do the functions
here that take `data`. `parse_roll` takes none, and accepts a reference wherever some value would fit.
"""

from converter.arithmetic.expression import FormulaError
from converter.arithmetic.rolls.parser import parse_roll
from converter.arithmetic.rolls.references import RollData, fill_references, references_in
from converter.arithmetic.rolls.results import Statistics, roll_statistics, roll_totals, roll_value
from converter.arithmetic.rolls.terms import Extension, Reference, Roll

__all__ = [
    "Extension",
    "FormulaError",
    "Reference",
    "Roll",
    "RollData",
    "Statistics",
    "fill_references",
    "parse_roll",
    "references_in",
    "roll_statistics",
    "roll_totals",
    "roll_value",
]
