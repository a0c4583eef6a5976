"""HTML as a reader sees it: a flat list of blocks of text, each of which can point back into the HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import unescape
from typing import Literal, NamedTuple

from converter import limits
from converter.markup.elements import Element, Nesting
from converter.markup.enrichers import Enricher, readable
from converter.markup.scanner import Token
from converter.markup.tags import BLOCKS, HEADINGS
from converter.markup.visible import UNKNOWN, in_reading_order
from converter.offsets import OffsetMap

Kind = Literal["paragraph", "heading", "item", "term", "definition", "caption", "header", "cell", "code"]


class Cell(NamedTuple):
    table: int
    row: int
    column: int
    """The first that it covers, counting those that other cells span."""


@dataclass(slots=True)
class _Table:
    """Counts the rows and columns of one table."""

    number: int
    row: int = -1
    column: int = 0
    spanned: dict[int, int] = field(default_factory=dict)
    """The last row that a cell from above covers, by column."""

    def next_row(self) -> None:
        self.row += 1
        self.column = 0

    def next_cell(self, attributes: dict[str, str]) -> Cell:
        while self.column < limits.TABLE_SPAN and self.spanned.get(self.column, -2) >= self.row:
            self.column += 1
        cell = Cell(self.number, self.row, self.column)
        self.column += _span(attributes.get("colspan", ""))
        if (rows := _span(attributes.get("rowspan", ""))) > 1:
            self.spanned |= dict.fromkeys(range(cell.column, self.column), self.row + rows - 1)
        return cell


def _span(attribute: str) -> int:
    return min(max(int(attribute[:9]), 1), limits.TABLE_SPAN) if attribute.isdecimal() else 1


@dataclass(slots=True)
class Block:
    """A paragraph, heading or the like. A list item or cell of several paragraphs gives a block for each."""

    kind: Kind
    text: str = ""
    """Entities decoded, white space collapsed, `<br>` as a newline, digits in `<sup>` raised, enrichers as words."""
    level: int = 0
    """Of a heading."""
    lead: int = 0
    """How much of `text`, from its start, is bold or italic."""
    classes: frozenset[str] = frozenset()
    """Its own and those of the blocks around it."""
    cell: Cell | None = None
    offsets: OffsetMap = field(default_factory=OffsetMap, repr=False)
    """From `text` to the HTML."""
    wraps: tuple[int, ...] = ()
    """The spaces in `text` that stand for a line break in the source, which Markdown authors often mean as one."""


class _Place(NamedTuple):
    """What text inherits from the blocks around it."""

    level: int = 0
    kind: Kind = "paragraph"
    classes: frozenset[str] = frozenset()
    cell: Cell | None = None
    table: _Table | None = None


_KINDS: dict[str, Kind] = {
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys(("caption", "figcaption"), "caption"),
    **dict.fromkeys(("dt", "summary"), "term"),
    "li": "item",
    "dd": "definition",
    "th": "header",
    "td": "cell",
    "pre": "code",
}
_EMPHASIS = frozenset(("strong", "b", "em", "i"))
# Each block copies the classes around it, which must not grow with the depth.
_MOST_CLASSES = 100
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_UNRESOLVED = re.compile(r"\[\[|\b(?=\w*[a-z][A-Z])[A-Za-z0-9]{16}\b")  # a nested enricher, or an id
_IRREGULAR = re.compile(r"&#?\w+;|\s{2,}|[^\S ]|[\u00ad\u200b\u2060\ufeff]")


def blocks_of(html: str, tokens: Sequence[Token], nesting: Nesting, enrichers: Sequence[Enricher]) -> list[Block]:
    """Gives the blocks that hold any text, in reading order. An enricher stands in them as its words."""
    places = _places(nesting.elements)
    builder = _Builder(html)
    for number, part in in_reading_order(tokens, enrichers):
        if isinstance(part, Enricher):
            words = readable(part)
            builder.add(UNKNOWN if not words or _UNRESOLVED.search(words) else words, part.start, part.end)
        elif part.kind == "text":
            builder.add_text(part.start, part.end)
        elif part.name in BLOCKS:
            builder.finish_block()
            builder.place = places[nesting.holders[number]]
        else:
            builder.add_inline_tag(part)
    builder.finish_block()
    return builder.blocks


def _places(elements: Sequence[Element]) -> dict[Element | None, _Place]:
    places: dict[Element | None, _Place] = {None: _Place()}
    table_count = 0
    for element in elements:
        place = places[element.parent]
        if element.name == "table":
            place = place._replace(table=_Table(table_count))
            table_count += 1
        places[element] = _inside(element.tag, place) if element.name in BLOCKS else place
    return places


def _inside(tag: Token, outer: _Place) -> _Place:
    _, kind, classes, cell, table = outer
    is_cell = tag.name in ("td", "th")
    if table and tag.name == "tr":
        table.next_row()
    if table and is_cell:
        cell = table.next_cell(tag.attributes)
    keeps_outer_kind = kind == "caption" or (cell and not is_cell)
    if not keeps_outer_kind:
        kind = _KINDS.get(tag.name, kind)
    if tag.attribute_text and len(classes) < _MOST_CLASSES:
        classes = classes.union(tag.classes)
    level = int(tag.name[1]) if tag.name in HEADINGS else 0
    return _Place(level, kind, classes, cell, table)


class _Builder:
    """Collects the text of one block after another."""

    def __init__(self, html: str) -> None:
        self.html = html
        self.blocks: list[Block] = []
        self.place = _Place()
        self.emphasis = 0
        self.raised = False
        self.wraps: list[int] = []
        self.parts: list[str] = []
        self.offsets = OffsetMap()
        self.length = self.lead = 0

    def add(self, text: str, start: int, end: int) -> None:
        if text.startswith(" ") and (not self.parts or self.parts[-1][-1] in " \n"):
            text, start = text[1:], start + 1
        if not text:
            return
        if self.lead == self.length and (self.emphasis or text == " "):
            self.lead += len(text)
        self.offsets.add(self.length, len(text), start, end)
        self.parts.append(text)
        self.length += len(text)

    def finish_block(self) -> None:
        self.raised = False
        if not self.parts:
            return
        if text := "".join(self.parts).rstrip():
            level, kind, classes, cell, _ = self.place
            lead = len(text[: self.lead].rstrip())
            wraps = tuple(wrap for wrap in self.wraps if 0 < wrap < len(text))
            self.blocks.append(Block(kind, text, level, lead, classes, cell, self.offsets, wraps))
        self.parts, self.wraps, self.offsets = [], [], OffsetMap()
        self.length = self.lead = 0

    def add_text(self, start: int, end: int) -> None:
        if self.raised and self.html[start:end].isdecimal():
            self.add(self.html[start:end].translate(_RAISED), start, end)
            return
        for odd in _IRREGULAR.finditer(self.html, start, end):
            self.add(self.html[start : odd.start()], start, odd.start())
            text = unescape(odd[0]).strip("\u00ad\u200b\u2060\ufeff")
            self.add(" " if text.isspace() else text, *odd.span())
            if "\n" in odd[0]:
                self.wraps.append(self.length - 1)
            start = odd.end()
        self.add(self.html[start:end], start, end)

    def add_inline_tag(self, tag: Token) -> None:
        opens = tag.kind == "start"
        if tag.name in _EMPHASIS:
            self.emphasis = self.emphasis + 1 if opens else max(self.emphasis - 1, 0)
        elif tag.name == "sup":
            self.raised = opens
        elif tag.name == "br" and self.parts:
            self.add("\n", tag.start, tag.end)
