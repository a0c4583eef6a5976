"""The words of a text as a reader sees them, with the way back to its HTML."""

import re
from collections.abc import Iterator, Sequence
from html import unescape
from typing import NamedTuple

from converter.markup.enrichers import Enricher
from converter.markup.scanner import Token
from converter.markup.tags import BLOCKS
from converter.offsets import OffsetMap

UNKNOWN = "\ufffc"
"""Stands for an enricher whose words depend on its document or its target."""

_BREAKS_A_LINE = BLOCKS | {"br", "img"}
_CODE = frozenset(("code", "pre", "kbd", "samp"))
_ENTITY = re.compile(r"&#?\w+;")


class Prose(NamedTuple):
    """What the author wrote for readers.

    Entities are decoded, a block or `<br>` is a newline, and a word that a tag splits is one word. An enricher is its
    label, or else `UNKNOWN`. So is code.
    """

    text: str
    offsets: OffsetMap
    """From `text` to the HTML."""


def plain_text(html: str, tokens: Sequence[Token]) -> str:
    """Gives all text with its entities decoded, a newline for each block or `<br>`, and enrichers as typed."""
    parts = []
    for kind, start, end, name, _ in tokens:
        if kind == "text":
            parts.append(html[start:end])
        elif name in _BREAKS_A_LINE:
            parts.append("\n")
    return unescape("".join(parts))


def in_reading_order(tokens: Sequence[Token], enrichers: Sequence[Enricher]) -> Iterator[tuple[int, Token | Enricher]]:
    """Yields the tokens, with each enricher in place of what it covers. Each comes with the number of its token."""
    pending = list(reversed(enrichers))
    covered_to = 0
    for number, token in enumerate(tokens):
        while pending and pending[-1].start < token.end:
            enricher = pending.pop()
            text_start = max(token.start, covered_to)
            if text_start < enricher.start:
                yield number, Token("text", text_start, enricher.start)
            yield number, enricher
            covered_to = enricher.end
        if covered_to <= token.start:
            yield number, token
        elif covered_to < token.end:
            yield number, Token("text", covered_to, token.end)


def prose(html: str, tokens: Sequence[Token], enrichers: Sequence[Enricher]) -> Prose:
    """Gives the text for readers, with its offsets."""
    parts: list[str] = []
    offsets = OffsetMap()
    length = 0
    for text, start, end in _pieces(html, tokens, enrichers):
        if text:
            offsets.add(length, len(text), start, end)
            parts.append(text)
            length += len(text)
    return Prose("".join(parts), offsets)


def _pieces(html: str, tokens: Sequence[Token], enrichers: Sequence[Enricher]) -> Iterator[tuple[str, int, int]]:
    code_depth = 0
    for _, part in in_reading_order(tokens, enrichers):
        if isinstance(part, Enricher):
            yield from _label_pieces(html, part)
        elif part.kind == "text" and code_depth:
            yield UNKNOWN, part.start, part.end
        elif part.kind == "text":
            yield from _decoded_pieces(html, part.start, part.end)
        else:
            if part.name in _CODE:
                code_depth = code_depth + 1 if part.kind == "start" else max(code_depth - 1, 0)
            if part.name in _BREAKS_A_LINE:
                yield "\n", part.start, part.end


def _label_pieces(html: str, enricher: Enricher) -> Iterator[tuple[str, int, int]]:
    has_plain_label = enricher.label and not enricher.problem and "[" not in enricher.label
    if has_plain_label:
        yield from _decoded_pieces(html, html.rindex("{", enricher.start, enricher.end) + 1, enricher.end - 1)
    else:
        yield UNKNOWN, enricher.start, enricher.end


def _decoded_pieces(html: str, start: int, end: int) -> Iterator[tuple[str, int, int]]:
    for entity in _ENTITY.finditer(html, start, end):
        yield html[start : entity.start()], start, entity.start()
        yield unescape(entity[0]), entity.start(), entity.end()
        start = entity.end()
    yield html[start:end], start, end
