"""Copies, which the merging stage finds, and texts and ids that repeat."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from converter.lint.check import Code, Context
from converter.lint.samples import journal_with
from converter.markup.tags import TAG
from converter.model import Document, Fault, Span

_WARNING = "<p>Nobody who has slept in the room above the stables has cared to say what they heard there.</p>"
_OLD, _NEW = (journal_with(("toll", f"<p>{coins} coppers.</p>")) for coins in ("Three", "Five"))

CODES = (
    Code(
        "duplicate-copy",
        "note",
        "Copies of one passage were merged.",
        "Two exports of one journal, or the text and its diff in a Weblate paste. Of a text and its flattened diff, "
        "the clean text is used whole, and the finding shows what the diff had besides. Equal text in different "
        "documents is no copy.",
        bad={"inn.json": _NEW, "inn (1).json": _NEW},
        good={"inn.json": _NEW},
    ),
    Code(
        "duplicate-conflict",
        "warning",
        "Two revisions of one passage differ.",
        "The one with the later `modifiedTime` is used, or else the first in the order of the input.",
        bad={"inn.json": _NEW, "old.json": _OLD},
        good={"inn.json": _NEW},
    ),
    Code(
        "duplicate-block",
        "warning",
        "A passage repeats itself at length.",
        "The same paragraphs stand twice in a row, as they do after a double paste. A sentence that recurs under "
        "different headings or in a table is no fault.",
        bad={"inn.html": _WARNING * 2},
        good={"inn.html": _WARNING},
    ),
    Code(
        "duplicate-id",
        "error",
        "Siblings share an id.",
        "Foundry keeps only one of them, and its packer refuses the pack. Ids need be unique only within one pack or "
        "parent.",
        bad={"inn.json": journal_with(("hall", "<p>Warm.</p>"), ("hall", "<p>Cold.</p>"))},
        good={"inn.json": journal_with(("hall", "<p>Warm.</p>"), ("yard", "<p>Cold.</p>"))},
    ),
)

_LEAST_REPEATED = 80
_BLOCK_END = re.compile(r"</(?:p|h[1-6]|li)>")


def find(context: Context) -> Iterator[Fault]:
    repeats_in = cache(lambda html: list(_repeats(html)))
    for passage in context.passages:
        for start, end in repeats_in(passage.html):
            span = Span(passage, start, end)
            yield Fault("duplicate-block", "warning", "this repeats the text just before it", span, "Remove one copy.")
    for pack in (pack for package in context.packages for pack in package.packs if pack.form != "translation"):
        yield from _shared_ids(pack.documents)
        for document in (member for each in pack.documents for member in each.walk() if member.children):
            yield from _shared_ids(document.children)


def _repeats(html: str) -> Iterator[tuple[int, int]]:
    pieces = _BLOCK_END.split(html)
    if len(pieces) < 3:
        return
    # Each block as it stands after its last opening tag of a list or the like, so that a first item equals a second.
    blocks = [piece.strip().removeprefix("<ul>").removeprefix("</ul>") for piece in pieces]
    if len(set(blocks)) == len(blocks):
        return
    starts = [0, *(found.end() for found in _BLOCK_END.finditer(html)), len(html)]
    last_seen: dict[str, int] = {}
    period = run = 0
    for number, block in enumerate(blocks):
        if not (period and blocks[number - period] == block):
            period, run = number - last_seen.get(block, number), 0
        last_seen[block] = number
        run += 1
        if run == period:
            start, end = starts[number - period + 1], starts[number + 1]
            if (
                len(TAG.sub("", html[start:end])) >= _LEAST_REPEATED
                and "<td" not in html[start:end].partition("<table")[0]
            ):
                yield start, end


def _shared_ids(siblings: Iterable[Document]) -> Iterator[Fault]:
    firsts: dict[tuple[str, str], Document] = {}
    for document in siblings:
        first = firsts.setdefault((document.kind, document.id), document)
        if document.id and first is not document:
            place = "" if first.file == document.file else f" in {first.file.name}"
            message = f'"{document.name}" has the same id as "{first.name}"{place}'
            yield Fault("duplicate-id", "error", message, document, "Give one of them a new id.", text=document.id)
