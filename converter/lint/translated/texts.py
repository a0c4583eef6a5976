"""One side of a translated pair, taken apart once for all the comparisons."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from converter.markup.enrichers import Enricher
from converter.markup.outline import Block
from converter.markup.parsed import Parsed, parse
from converter.markup.secrets import secret_spans
from converter.markup.visible import UNKNOWN
from converter.model import Passage, Span
from converter.offsets import Edit, OffsetMap, apply_edits
from converter.rules.sections import FormulaSection, sections_in
from converter.systems.display import is_plain_text
from converter.systems.wordings import Wordings

WORD = re.compile(r"[^\W\d_]+")
DIGITS = re.compile(r"\d+")

_QUOTED_BEFORE, _QUOTED_LENGTH = 80, 240


class _Prose(NamedTuple):
    """A text with its enrichers replaced, and the way back to its HTML."""

    parsed: Parsed
    offsets: OffsetMap


class Text:
    """A passage as blocks of prose, with its enrichers apart. All offsets are into its HTML."""

    def __init__(self, passage: Passage, wordings: Wordings) -> None:
        self.passage, self.html = passage, passage.html
        self._wordings = wordings

    @cached_property
    def enrichers(self) -> list[Enricher]:
        system = self.passage.document.system
        return [each for each in self.passage.parsed.enrichers if not is_plain_text(each, system)]

    @property
    def blocks(self) -> list[Block]:
        """Its paragraphs, items and cells. An enricher is a blank in them, unless the project declares its wording."""
        return self._prose.parsed.blocks

    @cached_property
    def extents(self) -> list[tuple[int, int]]:
        """The start and end of each block."""
        spans = (self.span(number, 0, len(block.text)) for number, block in enumerate(self.blocks))
        return [(span.start, span.end) for span in spans]

    @cached_property
    def formulas(self) -> list[FormulaSection]:
        sections = sections_in(self.blocks)
        return [
            FormulaSection(name, equation, *self._prose.offsets.span(start, end))
            for name, equation, start, end in sections
        ]

    @cached_property
    def secrets(self) -> list[tuple[int, int]]:
        """The start and end of each secret. Comments are not among them."""
        return [(start, end) for start, end in secret_spans(self.html) if not self.html.startswith("<!", start)]

    def is_in_secret(self, offset: int) -> bool:
        before = bisect_right(self.secrets, offset, key=lambda secret: secret[0])
        return before > 0 and offset < self.secrets[before - 1][1]

    def is_secret(self, block: int) -> bool:
        start, end = self.extents[block]
        return self.is_in_secret(start) and self.is_in_secret(end - 1)

    def block_at(self, offset: int) -> int:
        """Gives the block at an offset. The tags between two blocks count to the later one."""
        ended = bisect_right(self.extents, offset, key=lambda extent: extent[1])
        return max(min(ended, len(self.extents) - 1), 0)

    def span(self, block: int, start: int, end: int) -> Span:
        """Gives the place of a stretch of a block's text."""
        in_prose = self.blocks[block].offsets.span(start, end)
        return Span(self.passage, *self._prose.offsets.span(*in_prose))

    def span_of(self, blocks: range) -> Span:
        """Gives the place of some blocks. An empty range is the gap where it starts."""
        if blocks:
            return Span(self.passage, self.extents[blocks[0]][0], self.extents[blocks[-1]][1])
        gap = self.extents[blocks.start - 1][1] if blocks.start else 0
        return Span(self.passage, gap, gap)

    def whole(self) -> Span:
        return Span(self.passage, 0, len(self.html))

    def words(self, start: int, end: int) -> str:
        """Gives a stretch on one line, without tags, and with its enrichers as typed."""
        return " ".join(Parsed(self.html[start:end]).text.split())

    def quoted(self, blocks: range, near: int | None = None) -> str:
        """Gives the words of some blocks, shortened to those around the offset `near`."""
        _, start, end, _ = self.span_of(blocks)
        words = self.words(start, end)
        if len(words) <= _QUOTED_LENGTH:
            return words
        middle = len(self.words(start, min(near, end))) if near else 0
        first = words.rfind(" ", 0, max(middle - _QUOTED_BEFORE, 0)) + 1
        first = max(first, middle - 2 * _QUOTED_BEFORE)
        last = first + _QUOTED_LENGTH
        return ("…" if first else "") + words[first:last] + ("…" if last < len(words) else "")

    @cached_property
    def _prose(self) -> _Prose:
        blanks = [Edit(each.start, each.end, UNKNOWN) for each in self.enrichers]
        edits: list[Edit] = []
        for edit in sorted([*self._wordings.edits(self.html), *blanks], key=lambda edit: edit.start):
            if not edits or edit.start >= edits[-1].end:
                edits.append(edit)
        html, offsets = apply_edits(self.html, edits)
        return _Prose(parse(html), offsets)
