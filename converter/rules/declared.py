"""Lines that are plainly meant as formulas. Those that prose gives no reading are held to the equation grammar."""

import re
from collections.abc import Iterator, Sequence

from converter.markup.outline import Block
from converter.markup.visible import UNKNOWN
from converter.rules.prose.lines import lines_of
from converter.rules.prose.naming import title_of
from converter.rules.sections import FormulaSection

_OPERATOR = re.compile(r"[+×*÷^]|\s[-−–/x]\s|\d/|/\d")
_EQUATION = re.compile(r"(?P<name>[^\W\d][\w '’-]{0,60}?) ?= ?(?=[\w(])")


def declared_formulas(blocks: Sequence[Block]) -> Iterator[FormulaSection]:
    """Each "Formula:" line that has an operator, and each equation whose brackets do not balance."""
    heading = ""
    for block in blocks:
        if block.kind == "heading":
            heading = title_of(block.text)[0]
        if "formula" in block.classes or UNKNOWN in block.text or not _OPERATOR.search(block.text):
            continue
        is_unbalanced = block.kind != "code" and "=" in block.text and _is_unbalanced(block.text)
        for line in lines_of(block) if is_unbalanced or ":" in block.text else ():
            equation = _EQUATION.match(block.text, line.start, line.end)
            start = equation.end() if equation else line.start
            text = block.text[start : line.end]
            is_declared = line.is_declared or (equation and is_unbalanced and _is_unbalanced(text))
            if is_declared and _OPERATOR.search(text):
                yield FormulaSection(
                    equation["name"] if equation else heading, text, *block.offsets.span(start, line.end)
                )


def _is_unbalanced(text: str) -> bool:
    return text.count("(") != text.count(")") or text.count("[") != text.count("]")
