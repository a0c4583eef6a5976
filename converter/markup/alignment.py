"""The way back from HTML that was made of plain text or Markdown, found by the words they share."""

import re
from html import unescape

from converter.offsets import OffsetMap

_PIECE = re.compile(r"<[^<>]*+>|(&#?\w+;|\w+|\S)")
# How much markup, such as a link's address, may stand between two words of the source.
_WINDOW = 2_000


def align_words(html: str, source: str) -> OffsetMap:
    """Maps each word of the HTML to the next place where the source has it."""
    offsets, cursor = OffsetMap(), 0
    for piece in _PIECE.finditer(html):
        written = piece[1]
        if written and (span := _next_place(written, source, cursor)):
            offsets.add(piece.start(), len(written), *span)
            cursor = span[1]
    return offsets


def _next_place(written: str, source: str, cursor: int) -> tuple[int, int] | None:
    """Finds a word in the source. An entity may stand there as it is written or as its character."""
    places = []
    for spelling in dict.fromkeys((written, unescape(written))):
        start = source.find(spelling, cursor, cursor + _WINDOW + len(spelling))
        if start >= 0:
            places.append((start, start + len(spelling)))
    return min(places, key=lambda place: place[0], default=None)
