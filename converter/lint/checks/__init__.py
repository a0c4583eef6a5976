"""The table of checks. Each module has `CODES` and `CHECKS`, which `lint/check.py` describes."""

from converter.lint.check import Check, Code
from converter.lint.checks import (
    abbreviations,
    conflicts,
    data,
    duplicates,
    enrichers,
    examples,
    formulas,
    html,
    influences,
    inputs,
    links,
    spelling,
    system,
    translations,
)
from converter.lint.checks.text import slips

THEMES = (
    inputs,
    system,
    html,
    duplicates,
    links,
    enrichers,
    *data.THEMES,
    formulas,
    conflicts,
    influences,
    examples,
    abbreviations,
    slips,
    spelling,
    translations,
)

CODES: dict[str, Code] = {code.name: code for theme in THEMES for code in theme.CODES}

CHECKS: list[tuple[Check, frozenset[str]]] = [
    (check, frozenset(code.name for code in theme.CODES)) for theme in THEMES for check in theme.CHECKS
]
"""Each check, with the codes of its module."""
