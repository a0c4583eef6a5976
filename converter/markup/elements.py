"""Nests the tokens of repaired HTML into elements."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from converter.markup.scanner import Token
from converter.markup.tags import BLOCKS, VOID

# HTML lets authors leave out some end tags. These are the open blocks that a start tag ends; any other ends only a `p`.
_ENDED_BY = {
    "li": ("p", "li"),
    "dt": ("p", "dt", "dd"),
    "dd": ("p", "dt", "dd"),
    "td": ("p", "td", "th"),
    "th": ("p", "td", "th"),
    "tr": ("p", "td", "th", "tr"),
}


@dataclass(slots=True, eq=False)
class Element:
    """An element, from its start tag to wherever it ends."""

    tag: Token
    parent: Element | None = field(repr=False)
    content_end: int
    end: int
    """The same as `content_end` if it has no end tag."""

    @property
    def name(self) -> str:
        return self.tag.name

    @property
    def start(self) -> int:
        return self.tag.start

    @property
    def content_start(self) -> int:
        return self.tag.end


class Nesting:
    """The elements of a text, and the element that each token stands in."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.elements: list[Element] = []
        """In the order of their start tags."""
        self.holders: list[Element | None] = []
        """For each token, the innermost element that is open after it."""
        self._open: list[Element] = []
        self._open_blocks: list[str] = []
        self._open_names: dict[str, int] = defaultdict(int)
        for token in tokens:
            if token.kind == "start":
                self._start(token)
            elif token.kind == "end" and self._open_names[token.name]:
                self._close(token.name, token.start).end = token.end
            self.holders.append(self._open[-1] if self._open else None)
        while self._open:
            self._pop(tokens[-1].end)

    def _start(self, tag: Token) -> None:
        name = tag.name
        if name in BLOCKS and name not in VOID:
            ended = _ENDED_BY.get(name, ("p",))
            while self._open_blocks and self._open_blocks[-1] in ended:
                self._close(self._open_blocks[-1], tag.start)
            self._open_blocks.append(name)
        element = Element(tag, self._open[-1] if self._open else None, tag.end, tag.end)
        self.elements.append(element)
        if name not in VOID:
            self._open.append(element)
            self._open_names[name] += 1

    def _close(self, name: str, offset: int) -> Element:
        """Ends the innermost open element of that name, and all that are open inside it."""
        element = self._pop(offset)
        while element.tag.name != name:
            element = self._pop(offset)
        return element

    def _pop(self, offset: int) -> Element:
        element = self._open.pop()
        element.content_end = element.end = offset
        name = element.tag.name
        self._open_names[name] -= 1
        if name in BLOCKS:
            self._open_blocks.pop()
        return element
