"""HTML as a reader sees it: a flat list of blocks of text, each of which can point back into the HTML."""

import re
from collections import Counter
from dataclasses import dataclass, field
from html import unescape
from typing import Literal, NamedTuple

from converter import limits
from converter.markup.enrichers import find_enrichers, readable
from converter.markup.tags import BLOCKS, HEADINGS, TAG, VOID, attributes_of, classes_of
from converter.offsets import OffsetMap

UNKNOWN = "\ufffc"
"""Stands for an enricher whose words depend on its document or its target."""

Kind = Literal["paragraph", "heading", "item", "term", "definition", "caption", "header", "cell", "code"]


class Cell(NamedTuple):
    table: int
    row: int
    column: int
    """The first that it covers, counting those that other cells span."""


@dataclass(slots=True)
class _Table:
    number: int
    row: int = -1
    column: int = 0
    spanned: dict[int, int] = field(default_factory=dict)
    """The last row that a cell from above covers, by column."""

    def place(self, attributes: dict[str, str]) -> Cell:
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


class _Open(NamedTuple):
    name: str
    kind: Kind
    classes: frozenset[str]
    cell: Cell | None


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
_SIBLINGS = {"p": ("p",), "li": ("p", "li"), "tr": ("p", "td", "th", "tr")}
_SIBLINGS |= dict.fromkeys(("dt", "dd"), ("p", "dt", "dd")) | dict.fromkeys(("td", "th"), ("p", "td", "th"))
_MARKUP = re.compile(
    rf"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>|<(?P<raw>script|style|title)\b.*?(?:</(?P=raw)\s*>|\Z)|{TAG.pattern}",
    re.DOTALL | re.IGNORECASE,
)
_UNRESOLVED = re.compile(r"\[\[|\b(?=\w*[a-z][A-Z])[A-Za-z0-9]{16}\b")  # a nested enricher, or an id
_IRREGULAR = re.compile(r"&#?\w+;|\s{2,}|[^\S ]|[\u00ad\u200b\u2060\ufeff]")


def outline(html: str) -> list[Block]:
    """The blocks of sound HTML that hold any text, in reading order."""
    builder = _Builder(html)
    cursor = 0
    for enricher in find_enrichers(html):
        builder.read(cursor, enricher.start)
        words = readable(enricher)
        builder.add(UNKNOWN if not words or _UNRESOLVED.search(words) else words, enricher.start, enricher.end)
        cursor = enricher.end
    builder.read(cursor, len(html))
    builder.finish_block()
    return builder.blocks


class _Builder:
    def __init__(self, html: str) -> None:
        self.html = html
        self.blocks: list[Block] = []
        self.open = [_Open("", "paragraph", frozenset(), None)]
        self.open_names: Counter[str] = Counter()
        self.tables: list[_Table] = []
        self.tables_seen = 0
        self.emphasis = 0
        self.raised = False
        self.wraps: list[int] = []
        self.parts: list[str] = []
        self.offsets = OffsetMap()
        self.length = self.lead = 0

    def read(self, start: int, end: int) -> None:
        for markup in _MARKUP.finditer(self.html, start, end):
            if markup.start() > start:
                self._text(start, markup.start())
            start = markup.end()
            if markup["name"]:
                self._tag(markup)
        if end > start:
            self._text(start, end)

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
            name, kind, classes, cell = self.open[-1]
            level = int(name[1]) if name in HEADINGS else 0
            lead = len(text[: self.lead].rstrip())
            wraps = tuple(wrap for wrap in self.wraps if 0 < wrap < len(text))
            self.blocks.append(Block(kind, text, level, lead, classes, cell, self.offsets, wraps))
        self.parts, self.wraps, self.offsets = [], [], OffsetMap()
        self.length = self.lead = 0

    def _text(self, start: int, end: int) -> None:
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

    def _tag(self, tag: re.Match[str]) -> None:
        name = tag["name"].lower()
        if name in _EMPHASIS:
            self.emphasis = max(self.emphasis + (-1 if tag["slash"] else 1), 0)
        elif name == "sup":
            self.raised = not tag["slash"]
        elif name == "br" and self.parts:
            self.add("\n", *tag.span())
        elif name in BLOCKS:
            self.finish_block()
            if tag["slash"]:
                self._close(name)
            elif name not in VOID:
                self._open(name, tag)

    def _open(self, name: str, tag: re.Match[str]) -> None:
        while self.open[-1].name in _SIBLINGS.get(name, ("p",)):
            self._pop()
        _, kind, classes, cell = self.open[-1]
        if name == "table":
            self.tables.append(_Table(self.tables_seen))
            self.tables_seen += 1
        elif name == "tr" and self.tables:
            self.tables[-1].row += 1
            self.tables[-1].column = 0
        elif name in ("td", "th") and self.tables:
            cell = self.tables[-1].place(attributes_of(tag) if "span" in tag["attributes"].lower() else {})
        if kind != "caption" and not (cell and name not in ("td", "th")):
            kind = _KINDS.get(name, kind)
        if tag["attributes"] and len(classes) < _MOST_CLASSES:
            classes = classes.union(classes_of(tag))
        self.open.append(_Open(name, kind, classes, cell))
        self.open_names[name] += 1

    def _close(self, name: str) -> None:
        while self.open_names[name] and self._pop() != name:
            pass

    def _pop(self) -> str:
        name = self.open.pop().name
        self.open_names[name] -= 1
        if name == "table":
            self.tables.pop()
        return name
