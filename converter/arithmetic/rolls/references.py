"""Finds the `@references` of a roll formula, and replaces them with their values."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction

from converter.arithmetic.rolls.terms import Reference

RollData = Mapping[str, object] | Callable[[str], object]
"""Nested data, or a function from a path to its value. None means that the path has no value."""

# A hyphen belongs to the path, as in Foundry: `@level-1` is not a subtraction.
REFERENCE = re.compile(r"@\{([\w.-]+)\}|@([\w.-]+)", re.ASCII)


def references_in(formula: str) -> tuple[Reference, ...]:
    """Lists the references in order. The formula need not parse."""
    return tuple(Reference(found[1] or found[2], *found.span()) for found in REFERENCE.finditer(formula))


def fill_references(formula: str, data: RollData, missing: str | None = None) -> str:
    """Replaces each reference with its value. One without a value becomes `missing`, or else stays as written."""

    def replace(found: re.Match[str]) -> str:
        path = found[1] or found[2]
        text = _as_text(data(path) if callable(data) else _look_up(data, path))
        if text is not None:
            return text
        return found[0] if missing is None else missing

    return REFERENCE.sub(replace, formula)


def _look_up(data: Mapping[str, object], path: str) -> object:
    if path in data:
        return data[path]
    value: object = data
    for key in path.split("."):
        if isinstance(value, list):
            value = {str(index): member for index, member in enumerate(value)}
        if not isinstance(value, Mapping):
            return None
        value = value.get(key)
    return value


def _as_text(value: object) -> str | None:
    match value:
        case str():
            return value.strip()
        case int():
            return str(int(value))
        case float():
            return f"{Decimal(repr(value)).normalize():f}"
        case Fraction():
            return str(value) if value.denominator == 1 else f"({value})"
    return None
