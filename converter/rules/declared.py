"""Finds lines that are plainly meant as formulas. Where prose gives no reading, they must parse as equations."""

import re
from collections.abc import Iterator, Sequence

from converter.markup.outline import Block
from converter.markup.visible import UNKNOWN
from converter.rules.prose.lexicon import DECLARING
from converter.rules.prose.lines import lines_of
from converter.rules.prose.naming import title_of
from converter.rules.sections import FormulaSection

_OPERATOR = re.compile(r"[+×*÷^]|\s[-−–/x]\s|\d/|/\d")
_EQUATION = re.compile(r"(?P<name>[^\W\d][\w '’-]{0,60}?) ?= ?(?=[\w(])")


def declared_formulas(blocks: Sequence[Block]) -> Iterator[FormulaSection]:
    """Yields each "Formula:" line that has an operator, and each equation whose brackets do not balance."""
    everything = " ".join(block.text for block in blocks).lower()
    if "=" not in everything and not any(word in everything for word in DECLARING):
        return
    heading = ""
    for block in blocks:
        if block.kind == "heading":
            heading = title_of(block.text)[0]
        if "formula" not in block.classes and UNKNOWN not in block.text:
            yield from _in_block(block, heading)


def _in_block(block: Block, heading: str) -> Iterator[FormulaSection]:
    is_unbalanced = block.kind != "code" and "=" in block.text and _is_unbalanced(block.text)
    if not is_unbalanced and not any(word in block.text.lower() for word in DECLARING):
        return
    for line in lines_of(block):
        equation = _EQUATION.match(block.text, line.start, line.end)
        name, start = (equation["name"], equation.end()) if equation else (heading, line.start)
        text = block.text[start : line.end]
        is_broken = equation and is_unbalanced and _is_unbalanced(text)
        if (line.is_declared or is_broken) and _OPERATOR.search(text):
            yield FormulaSection(name, text, *block.offsets.span(start, line.end))


def _is_unbalanced(text: str) -> bool:
    return text.count("(") != text.count(")") or text.count("[") != text.count("]")
