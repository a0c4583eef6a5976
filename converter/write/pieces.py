"""The pieces that a page is made of, the slots in them, and the levels of their headings."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.markup.enrichers import Enricher
from converter.markup.parsed import parse
from converter.markup.scanner import Token, scan
from converter.markup.tags import BLOCKS, HEADINGS, VOID
from converter.model import Document
from converter.offsets import Edit, apply_edits
from converter.sheets import Placed
from converter.sheets.sheet import SLOT_MARK
from converter.systems.base import escaped

DEEPEST_HEADING = 6

_SLOT = re.compile(
    rf"<p(?:\s[^<>]*)?>\s*{SLOT_MARK}(?P<alone>\d{{1,9}}){SLOT_MARK}\s*</p>|{SLOT_MARK}(?P<amid>\d{{1,9}}){SLOT_MARK}"
)
_ANCHOR = re.compile(r' data-foundry-anchor="[^"]*"')
_MENTIONS_A_HEADING = re.compile("<[hH]([1-6])")
_CONTAINERS = BLOCKS - VOID - {"p"}
_MENTIONS_A_CONTAINER = re.compile(rf"<(?i:{'|'.join(sorted(_CONTAINERS))})\b")


class Piece(NamedTuple):
    """HTML that converts on its own. Pages share many pieces, and each is converted once."""

    html: str
    owner: Document | None = None
    """The document whose anchors its headings are; None for an embedded copy."""


class Embed(NamedTuple):
    target: Document
    enricher: Enricher


Slot = Embed | list[Placed]


@dataclass
class Slots:
    """What goes into the numbered slots of one text, once its headings have their levels."""

    contents: list[Slot] = field(default_factory=list)

    def reserve(self, target: Document, enricher: Enricher) -> str:
        self.contents.append(Embed(target, enricher))
        return f"{SLOT_MARK}{len(self.contents) - 1}{SLOT_MARK}"

    def filled(self, outer: Piece, level: int, expand: Callable[[Slot, int], list[Piece]]) -> Iterator[Piece]:
        """Yields a piece with its slots filled. `expand` gives a slot's pieces, from the level of the heading above it.

        What fills a paragraph of its own stays in pieces of its own. Inside a list or a cell, it is spliced in.
        """
        html, pending, cursor = outer.html, "", 0
        if SLOT_MARK not in html:
            yield outer
            return
        # A template may print one slot many times. Only the first is filled.
        unfilled = dict(enumerate(self.contents))
        for slot in _SLOT.finditer(html):
            before, cursor = html[cursor : slot.start()], slot.end()
            level = level_after(before, level)
            pending += before
            number = int(slot["alone"] or slot["amid"])
            pieces = expand(unfilled.pop(number), level) if number in unfilled else []
            if slot["alone"] and not _is_inside_a_block(html, slot.start()):
                yield from (Piece(pending, outer.owner), *pieces)
                pending = ""
            else:
                pending += _spliced(pieces, in_a_sentence=bool(slot["amid"]))
        yield Piece(pending + html[cursor:], outer.owner)


def _is_inside_a_block(html: str, offset: int) -> bool:
    if not _MENTIONS_A_CONTAINER.search(html, 0, offset):
        return False
    for element in parse(html).elements:
        if element.start >= offset:
            break
        if element.name in _CONTAINERS and offset < element.end:
            return True
    return False


def _spliced(pieces: list[Piece], in_a_sentence: bool) -> str:
    html = _ANCHOR.sub("", "".join(piece.html for piece in pieces))
    if in_a_sentence:
        parsed = parse(html)
        paragraphs = [element for element in parsed.elements if element.name == "p"]
        if len(paragraphs) == 1 and (paragraphs[0].start, paragraphs[0].end) == (0, len(html)):
            return parsed.content_of(paragraphs[0])
    return f"<div>{html}</div>"


def heading(title: str, level: int, owner: Document | None = None) -> Piece:
    name = f"h{min(level, DEEPEST_HEADING)}"
    return Piece(f'<{name} data-foundry-anchor="">{escaped(title)}</{name}>', owner)


def _heading_tags(html: str) -> list[Token]:
    if not _MENTIONS_A_HEADING.search(html):
        return []
    return [token for token in scan(html) if token.name in HEADINGS]


def below(html: str, level: int) -> str:
    """Moves the headings of a text down, if need be, so that they stand under a heading of that level."""
    if all(int(own) > level for own in _MENTIONS_A_HEADING.findall(html)):
        return html
    tags = _heading_tags(html)
    shift = level + 1 - min((int(tag.name[1]) for tag in tags), default=level + 1)
    if shift <= 0:
        return html
    edits = []
    for tag in tags:
        digit = tag.start + len("<h" if tag.kind == "start" else "</h")
        edits.append(Edit(digit, digit + 1, str(min(int(tag.name[1]) + shift, DEEPEST_HEADING))))
    return apply_edits(html, edits)[0]


def level_after(html: str, level: int) -> int:
    """Gives the level of a text's last heading, or `level` if it has none."""
    tags = _heading_tags(html)
    return int(tags[-1].name[1]) if tags else level


def opens_with_title(html: str) -> bool:
    """Whether the first thing that a text shows is a heading of level 1."""
    for token in parse(html).tokens:
        if token.name in HEADINGS:
            return token.name == "h1"
        if token.kind == "text" and html[token.start : token.end].strip():
            return False
    return False
