"""Traces places in the model to lines and columns in the files as saved."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from converter.cache import NO_CACHE, Cache, key_of
from converter.model import Document, File, Pointer, Span
from converter.offsets import Edit, OffsetMap
from converter.read.files import UnreadableError, read_bytes
from converter.read.positions import Outline

_EXCERPT_BEFORE, _EXCERPT_AFTER = 40, 70


class Place(NamedTuple):
    line: int
    column: int
    excerpt: str
    """The part of the line around it."""
    marked: tuple[int, int]
    """The stretch of `excerpt` that it covers."""
    edits: tuple[Edit, ...]
    """The edits asked about, as edits of the file; empty if they cannot be made there."""


class _Query(NamedTuple):
    pointer: Pointer
    offset: int
    raw: str
    start: int
    end: int
    edits: tuple[Edit, ...]


class _Source(NamedTuple):
    """The content of a file, and the queries about it."""

    file: File
    content: bytes
    queries: list[_Query]


def locate(
    places: Sequence[tuple[Span | Document | None, tuple[Edit, ...]]], cache: Cache = NO_CACHE
) -> list[Place | None]:
    """Finds the place of each span or document, with any edits of the passage as saved. A database has no places."""
    asked = [_query(where, edits) if where else None for where, edits in places]
    by_file: dict[File, list[_Query]] = {}
    for file, query in filter(None, asked):
        if file.syntax != "database":
            by_file.setdefault(file, []).append(query)
    sources = []
    for file, queries in by_file.items():
        with suppress(UnreadableError):  # it changed after it was read
            sources.append(_Source(file, read_bytes(file), queries))
    found: dict[tuple[File, _Query], Place | None] = {}
    for source, own_places in zip(sources, cache.map(_places, sources, _key), strict=True):
        found.update(zip([(source.file, query) for query in source.queries], own_places, strict=True))
    return [found.get(each) if each else None for each in asked]


def lines_of(spans: Sequence[Span], cache: Cache = NO_CACHE) -> list[int | None]:
    return [place.line if place else None for place in locate([(span, ()) for span in spans], cache)]


def _query(where: Span | Document, edits: tuple[Edit, ...]) -> tuple[File, _Query]:
    if isinstance(where, Document):
        return where.file, _Query(where.pointer, 0, "", 0, 0, ())
    passage, start, end, _ = where.as_saved()
    return passage.file, _Query(passage.pointer, passage.offset, passage.raw, start, end, edits)


def _key(source: _Source) -> bytes:
    texts = dict.fromkeys(query.raw for query in source.queries)
    asked = ascii((source.file.syntax, [query._replace(raw="") for query in source.queries]))
    return key_of(asked.encode(), source.content, *(text.encode(errors="surrogatepass") for text in texts))


def _places(source: _Source) -> list[Place | None]:
    by_text: dict[tuple[Pointer, int], list[_Query]] = {}
    for query in source.queries:
        by_text.setdefault((query.pointer, query.offset), []).append(query)
    # The query that reaches farthest into a text goes first, so that the text is aligned with the file only once.
    in_order = [query for own in by_text.values() for query in sorted(own, key=_reach, reverse=True)]
    found: dict[_Query, Place] = {}
    with suppress(UnicodeDecodeError, json.JSONDecodeError):  # it changed after it was read
        tracer = _Tracer(source.file, source.content.decode("utf-8-sig"))
        found = {query: tracer.place(query) for query in in_order}
    return [found.get(query) for query in source.queries]


def _reach(query: _Query) -> int:
    return max([query.end, *(edit.end for edit in query.edits)])


class _Tracer:
    """Answers the queries about one file."""

    def __init__(self, file: File, text: str) -> None:
        self._is_text, self._text = file.syntax == "text", text
        self._outline = Outline(text, is_json=file.syntax == "json")
        self._scalars: dict[Pointer, tuple[int, OffsetMap | None]] = {}
        self._offset, self._line, self._line_start = 0, 1, 0

    def place(self, query: _Query) -> Place:
        if self._is_text:
            shift = query.offset
            edits = tuple(Edit(start + shift, end + shift, new) for start, end, new in query.edits)
            return self._at(query.start + shift, query.end + shift, edits)
        if query.pointer not in self._scalars:
            start = self._outline.start_of(query.pointer)
            self._scalars[query.pointer] = start, self._outline.offsets(start, query.raw, _reach(query))
        start, offsets = self._scalars[query.pointer]
        if not offsets or not offsets.starts:
            return self._at(start, start, ())
        edits = tuple(_in_scalar(edit, query.raw, offsets, self._outline.style_at(start)) for edit in query.edits)
        return self._at(*offsets.span(query.start, query.end), edits)

    def _at(self, start: int, end: int, edits: tuple[Edit, ...]) -> Place:
        self._move_to(start)
        excerpt, marked = self._excerpt(self._line_start, start, end)
        return Place(self._line, start - self._line_start + 1, excerpt, marked, edits)

    def _move_to(self, offset: int) -> None:
        """Finds the line of an offset, from the place that was asked for before, which is usually near."""
        first, last = sorted((self._offset, offset))
        if crossed := self._text.count("\n", first, last):
            self._line += crossed if offset == last else -crossed
            self._line_start = self._text.rfind("\n", 0, offset) + 1
        self._offset = offset

    def _excerpt(self, line_start: int, start: int, end: int) -> tuple[str, tuple[int, int]]:
        """Gives the part of a line around a stretch, and where the stretch is in it."""
        first = max(line_start, start - _EXCERPT_BEFORE)
        before = self._text[first:start].lstrip()
        if first > line_start:
            before = f"…{before}"
        rest_of_line = self._text[start : start + _EXCERPT_AFTER + 1].partition("\n")[0]
        after = rest_of_line[:_EXCERPT_AFTER]
        marked = len(before), len(before) + min(end - start, len(after))
        if after != rest_of_line:
            after = f"{after}…"
        return (before + after).rstrip(), marked


def _in_scalar(edit: Edit, raw: str, offsets: OffsetMap, quote: str) -> Edit:
    """Turns an edit of a string into an edit of the JSON or YAML that spells it."""
    start, end, new = _narrowed(edit, raw)
    new = _escaped(new, quote)
    if start == end and start and not raw[start - 1].isspace():
        at = offsets.span(start - 1, start)[1]
        return Edit(at, at, new)
    file_start, file_end = offsets.span(start, end)
    # White space has no place of its own in a folded text, so an edit that ends in some reaches to the next word.
    if start < end < len(raw) and raw[end - 1].isspace() and not raw[end].isspace():
        file_end = offsets.span(end, end + 1)[0]
    return Edit(file_start, file_end, new)


def _narrowed(edit: Edit, raw: str) -> Edit:
    """Leaves out what an edit would write back unchanged, so that it keeps its bytes, escapes and folds included."""
    start, end, new = edit
    while start < end and new and raw[start] == new[0]:
        start, new = start + 1, new[1:]
    while start < end and new and raw[end - 1] == new[-1]:
        end, new = end - 1, new[:-1]
    return Edit(start, end, new)


def _escaped(text: str, quote: str) -> str:
    if quote == '"':
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if quote else text
