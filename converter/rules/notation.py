"""The former name of `converter.arithmetic.notation`."""

from converter.arithmetic.notation import (
    LENGTH_UNITS,
    PLAIN_SIGNS,
    SUPERSCRIPTS,
    TIME_UNITS,
    UNITS,
    VULGAR,
    dice,
    may_be_fractional,
    numeral,
    rounded,
    rounding_in,
)

__all__ = [
    "LENGTH_UNITS",
    "PLAIN_SIGNS",
    "SUPERSCRIPTS",
    "TIME_UNITS",
    "UNITS",
    "VULGAR",
    "dice",
    "may_be_fractional",
    "numeral",
    "rounded",
    "rounding_in",
]
