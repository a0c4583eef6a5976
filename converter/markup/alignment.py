"""The way back from HTML that was made of plain text or Markdown, found by the words they share."""

import re
from html import unescape

from converter.offsets import OffsetMap

_PIECE = re.compile(r"<[^<>]*+>|(&#?\w+;|\w+|\S)")
# How much markup, such as a link's address, may stand between two words of the source.
_WINDOW = 2_000


def align_words(html: str, source: str) -> OffsetMap:
    offsets, cursor = OffsetMap(), 0
    for piece in _PIECE.finditer(html):
        if not piece[1]:
            continue
        word = unescape(piece[1])
        found = source.find(word, cursor, cursor + _WINDOW + len(word))
        # An entity that the source has too does not stand there as its character.
        if piece[1] != word and 0 <= (spelled := source.find(piece[1], cursor, cursor + _WINDOW)) <= found % len(
            source
        ):
            found, word = spelled, piece[1]
        if found >= 0:
            cursor = found + len(word)
            offsets.add(piece.start(), len(piece[1]), found, cursor)
    return offsets
