"""Edits to a string, and the way back from a derived string to the one it came from."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


class Edit(NamedTuple):
    """Replace `text[start:end]`."""

    start: int
    end: int
    replacement: str


@dataclass(slots=True)
class OffsetMap:
    """Where each piece of a derived string stands in its source. Pieces are added in order."""

    starts: list[int] = field(default_factory=list)
    pieces: list[tuple[int, int, int]] = field(default_factory=list)

    def add(self, start: int, length: int, source_start: int, source_end: int) -> None:
        self.starts.append(start)
        self.pieces.append((length, source_start, source_end))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The source of `derived[start:end]`. A piece that changed length, as an entity does, is never split."""
        first = self._source_of(start)[0]
        return first, max(first, self._source_of(end - 1)[1]) if end > start else first

    def _source_of(self, offset: int) -> tuple[int, int]:
        if not self.starts:
            return 0, 0
        index = max(bisect_right(self.starts, offset) - 1, 0)
        length, source_start, source_end = self.pieces[index]
        inside = max(offset - self.starts[index], 0)
        if inside >= length:
            return source_end, source_end
        if length == source_end - source_start:
            return source_start + inside, source_start + inside + 1
        return source_start, source_end


def apply_edits(text: str, edits: Iterable[Edit]) -> tuple[str, OffsetMap]:
    """The edited text and its map back to `text`. Edits come in order and do not overlap."""
    parts, offsets = [], OffsetMap()
    cursor = length = 0
    for start, end, replacement in (*edits, Edit(len(text), len(text), "")):
        for part, source in ((text[cursor:start], (cursor, start)), (replacement, (start, end))):
            if part:
                offsets.add(length, len(part), *source)
                parts.append(part)
                length += len(part)
        cursor = end
    return "".join(parts), offsets
