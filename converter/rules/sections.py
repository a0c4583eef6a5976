"""Formulas that a page marks up as such: `<section class="formula">` holding a name, "=" and an equation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from converter.markup.outline import Block
from converter.markup.parsed import parse
from converter.offsets import OffsetMap


class FormulaSection(NamedTuple):
    name: str
    """Empty if the section gives none."""
    equation: str
    start: int
    end: int
    """Of the equation, in the HTML."""


def formula_sections(html: str) -> list[FormulaSection]:
    """Each formula in order. One section can hold several."""
    return list(sections_in(parse(html).blocks)) if "formula" in html else []


def sections_in(blocks: Iterable[Block]) -> Iterator[FormulaSection]:
    named: Block | None = None
    for block in blocks:
        is_inside = "formula" in block.classes
        if named and (not is_inside or "value" in block.classes):
            yield _section(named.text, "", named.offsets, 0, len(named.text))
            named = None
        if not is_inside:
            continue
        if "value" in block.classes:
            named = block
        elif "equation" in block.classes:
            yield _section(named.text if named else "", block.text, block.offsets, 0, len(block.text))
            named = None
        elif not named and "equals" not in block.classes and "=" in block.text:
            name, _, equation = block.text.partition("=")
            equation = equation.strip()
            yield _section(name, equation, block.offsets, len(block.text) - len(equation), len(block.text))
    if named:
        yield _section(named.text, "", named.offsets, 0, len(named.text))


def _section(name: str, equation: str, offsets: OffsetMap, start: int, end: int) -> FormulaSection:
    return FormulaSection(" ".join(name.split()), equation, *offsets.span(start, end))
