"""Finds the paragraphs of a text that may be worked examples."""

import re
from typing import NamedTuple

from converter.facts import Text, TextFact
from converter.lint.book.worked import Sum, sums_in
from converter.offsets import OffsetMap
from converter.rules.headings import Headings

_LABELS = ("example", "for instance", "suppose", "e.g.")
_SUPPOSITION = re.compile(r"\b(?:[Ww]ith|[Ii]f|whose) [^.\d]{0,50}\d")
_TWO_NUMBERS = re.compile(r"\d\D++\d")
_LONGEST_EXAMPLE = 2_000


class Paragraph(NamedTuple):
    text: str
    sums: tuple[Sum, ...]
    offsets: OffsetMap
    """From `text` to the HTML."""
    headings: tuple[str, ...]
    """Those of the section that it illustrates."""
    is_labelled: bool
    """True if it is called an example, in its own words or by a title just above it."""


@TextFact
def example_paragraphs(text: Text) -> tuple[Paragraph, ...]:
    """Finds the paragraphs with numbers that are called examples, or that suppose a value: "If your Wits is 2"."""
    from converter.rules.reading import may_state_a_rule  # loaded late, as in `extraction`

    plain = text.parsed.text
    if not _has_label(plain) and not (_SUPPOSITION.search(plain) and may_state_a_rule(text.html)):
        return ()
    headings = Headings(text.parsed.blocks)
    found = []
    follows_a_label = False
    for block in text.parsed.blocks:
        has_label, has_numbers = _has_label(block.text), _TWO_NUMBERS.search(block.text)
        is_labelled = has_label or follows_a_label
        follows_a_label = has_label and not has_numbers and not block.text.endswith(".")
        if has_numbers and len(block.text) <= _LONGEST_EXAMPLE and (is_labelled or _SUPPOSITION.search(block.text)):
            section = _section(headings, block.offsets.span(0, 0)[0])
            found.append(Paragraph(block.text, sums_in(block.text), block.offsets, section, is_labelled))
    return tuple(found)


def _section(headings: Headings, offset: int) -> tuple[str, ...]:
    """Returns the headings over an example. One with a heading of its own belongs to the section before it."""
    titles = headings.above(offset)
    return headings.above(offset, back=1) if titles and _has_label(titles[-1]) else titles


def _has_label(text: str) -> bool:
    text = text.lower()
    return any(label in text for label in _LABELS)
