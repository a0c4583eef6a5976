"""The table of checks. Each module has `CODES`, and `find(context)`, which yields faults of those codes."""

from collections.abc import Collection, Iterator

from converter.lint.check import Code, Context
from converter.lint.checks import (
    abbreviations,
    conflicts,
    duplicates,
    enrichers,
    examples,
    formulas,
    html,
    influences,
    inputs,
    links,
    spelling,
    translations,
)
from converter.model import Fault

THEMES = (
    inputs,
    html,
    duplicates,
    links,
    enrichers,
    formulas,
    conflicts,
    influences,
    examples,
    abbreviations,
    spelling,
    translations,
)

CODES: dict[str, Code] = {code.name: code for theme in THEMES for code in theme.CODES}


def run_checks(context: Context, wanted: Collection[str]) -> Iterator[Fault]:
    for theme in THEMES:
        if any(code.name in wanted for code in theme.CODES):
            yield from theme.find(context)
