"""Finds the headings that a place in a text stands under."""

from bisect import bisect_right
from collections.abc import Iterable

from converter.markup.outline import Block


class Headings:
    """The headings among the blocks of one text."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._starts = [-1]
        self._trails: list[tuple[Block, ...]] = [()]
        for block in blocks:
            if block.kind == "heading":
                outer = [heading for heading in self._trails[-1] if heading.level < block.level]
                self._starts.append(block.offsets.span(0, 0)[0])
                self._trails.append((*outer, block))

    def above(self, offset: int, *, back: int = 0) -> tuple[str, ...]:
        """Returns the titles over an offset in the HTML, outermost first; with `back`, those of an earlier section."""
        section = max(bisect_right(self._starts, offset) - 1 - back, 0)
        return tuple(heading.text for heading in self._trails[section])
