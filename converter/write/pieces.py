"""The pieces that a page is made of, and the levels of their headings."""

import re
from typing import NamedTuple

from converter.markup.enrichers import Enricher
from converter.model import Document
from converter.systems.base import text

DEEPEST_HEADING = 6
SLOT_MARK = "\0"

_HEADING_TAG = re.compile(r"<(/?)h([1-6])\b", re.IGNORECASE)
_UNSEEN = re.compile(r"<(head|title|style)\b.*</\1>|<[^<>]*>", re.IGNORECASE | re.DOTALL)
_LONGEST_PREAMBLE = 5_000


class Piece(NamedTuple):
    """HTML that converts on its own. Pages share many pieces, and each is converted once."""

    html: str
    owner: Document | None = None
    """The document whose anchors its headings are; None for an embedded copy."""


class Embed(NamedTuple):
    target: Document
    enricher: Enricher


class Slots(list[Embed]):
    """The embeds of one text, which leave a numbered slot in it until its headings have their levels."""

    def reserve(self, target: Document, enricher: Enricher) -> str:
        self.append(Embed(target, enricher))
        return f"{SLOT_MARK}{len(self) - 1}{SLOT_MARK}"


def heading(title: str, level: int, owner: Document | None = None) -> Piece:
    name = f"h{min(level, DEEPEST_HEADING)}"
    return Piece(f'<{name} data-foundry-anchor="">{text(title)}</{name}>', owner)


def below(html: str, level: int) -> str:
    """With its headings moved down, if need be, to stand under one of that level."""
    if "<h" not in html and "<H" not in html:
        return html
    shift = level + 1 - min((int(own) for _, own in _HEADING_TAG.findall(html)), default=level + 1)
    if shift <= 0:
        return html
    return _HEADING_TAG.sub(lambda tag: f"<{tag[1]}h{min(int(tag[2]) + shift, DEEPEST_HEADING)}", html)


def level_after(html: str, level: int) -> int:
    """That of its last heading, or `level` if it has none."""
    return next((int(own) for _, own in reversed(_HEADING_TAG.findall(html))), level)


def opens_with_title(html: str) -> bool:
    first = _HEADING_TAG.search(html, 0, _LONGEST_PREAMBLE)
    return bool(first and first[2] == "1" and not _UNSEEN.sub("", html[: first.start()]).strip())
