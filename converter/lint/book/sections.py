"""The titles that a place in a passage stands under. A few patterns find them far sooner than an outline would."""

import re
from bisect import bisect_right
from html import unescape
from typing import NamedTuple

from converter.markup.tags import TAG

_HEADING = re.compile(r"<h([1-6])\b[^<>]*+>(.{0,400}?)</h\1\s*>", re.DOTALL | re.IGNORECASE)
_BLOCK_EDGE = re.compile(r"</?(?:p|li|d[dt]|t[dh]|h[1-6]|div|section|blockquote)\b[^<>]*+>", re.IGNORECASE)
_GAP = re.compile(r"(?:\s|<[^<>]*+>)++")
_RUN_IN = re.compile(r"(?:\s*<(?:strong|b|em|i)>){1,3}([^<>.:]{1,60})(?:</\w+>)*[.:]")


class Heading(NamedTuple):
    start: int
    level: int
    title: str


class Sections:
    """The headings and paragraphs of one HTML text."""

    def __init__(self, html: str) -> None:
        self._html = html
        self._starts = [-1]
        self._trails: list[tuple[Heading, ...]] = [()]
        for found in _HEADING.finditer(html):
            heading = Heading(found.start(), int(found[1]), plain(found[2]))
            self._starts.append(heading.start)
            self._trails.append((*(outer for outer in self._trails[-1] if outer.level < heading.level), heading))
        self._edges = [(0, 0), *(edge.span() for edge in _BLOCK_EDGE.finditer(html)), (len(html), len(html))]

    def trail(self, offset: int) -> tuple[Heading, ...]:
        """Outermost first."""
        return self._trails[bisect_right(self._starts, offset) - 1]

    def before(self, heading: Heading) -> tuple[Heading, ...]:
        """The trail of the section that `heading` ends."""
        return self.trail(heading.start - 1)

    def paragraph(self, offset: int) -> tuple[int, int]:
        """The start and end of the text around `offset`."""
        index = min(bisect_right(self._edges, (offset, len(self._html))), len(self._edges) - 1)
        return self._edges[index - 1][1], self._edges[index][0]

    def paragraph_after(self, offset: int) -> tuple[int, int]:
        return self.paragraph(gap.end() if (gap := _GAP.match(self._html, offset)) else offset)

    def run_in(self, offset: int) -> str | None:
        """The bold words that open its paragraph as a title."""
        found = _RUN_IN.match(self._html, *self.paragraph(offset))
        return plain(found[1]) if found else None


def plain(html: str) -> str:
    return " ".join(unescape(TAG.sub("", html)).split())
