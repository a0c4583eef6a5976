"""Texts and ids that repeat. Copies of one passage are found while they are merged, and only described here."""

from collections.abc import Iterator
from itertools import pairwise

from converter.facts import Text
from converter.lint.check import Code, Context, PackageCheck, TextCheck, TextFault
from converter.lint.samples import journal_with
from converter.markup.parsed import Parsed, parse
from converter.markup.tags import HEADINGS
from converter.model import Document, Fault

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
        "Two documents in one pack, or in one parent, have the same id.",
        "Foundry keeps only one of them, and its packer refuses the pack. The same id in two different packs is "
        "no fault.",
        bad={"inn.json": journal_with(("hall", "<p>Warm.</p>"), ("hall", "<p>Cold.</p>"))},
        good={"inn.json": journal_with(("hall", "<p>Warm.</p>"), ("yard", "<p>Cold.</p>"))},
    ),
)

_LEAST_REPEATED = 80
"""Fewer characters than this may well repeat on purpose."""
_BLOCKS = ("p", "li", *HEADINGS)


def _find_repeats(text: Text) -> Iterator[TextFault]:
    ends = [token.end for token in text.parsed.tokens if token.kind == "end" and token.name in _BLOCKS]
    starts = [0, *ends]
    blocks = [_without_list_tag(text.html[start:end]) for start, end in pairwise(starts)]
    for first, last in _repeated_runs(blocks):
        start, end = starts[first], ends[last]
        if _is_worth_reporting(parse(text.html[start:end])):
            message = "this repeats the text just before it"
            yield TextFault("duplicate-block", "warning", message, start, end, "Remove one copy.")


def _without_list_tag(block: str) -> str:
    """Drops the tag of a list before a block, so that a list's first item can equal its second."""
    return block.strip().removeprefix("<ul>").removeprefix("</ul>")


def _repeated_runs(blocks: list[str]) -> Iterator[tuple[int, int]]:
    """Yields the first and last position of each run of blocks that equals the run just before it."""
    last_seen: dict[str, int] = {}
    distance = length = 0
    for position, block in enumerate(blocks):
        continues_run = distance > 0 and blocks[position - distance] == block
        if not continues_run:
            distance, length = position - last_seen.get(block, position), 0
        last_seen[block] = position
        length += 1
        if length == distance:
            yield position - length + 1, position


def _is_worth_reporting(repeat: Parsed) -> bool:
    """Whether a repeat is long, and is not one cell of a table that says the same as the last."""
    table_tags = repeat.start_tags("td", "table")
    is_inside_table = bool(table_tags) and table_tags[0].name == "td"
    return len(repeat.text) >= _LEAST_REPEATED and not is_inside_table


def _find_shared_ids(context: Context) -> Iterator[Fault]:
    packs = [pack for package in context.packages for pack in package.packs if pack.form != "translation"]
    for pack in packs:
        yield from _shared_ids(pack.documents)


def _shared_ids(siblings: list[Document]) -> Iterator[Fault]:
    """Yields a fault for each document with the id of an earlier sibling, here and at every level below."""
    firsts: dict[tuple[str, str], Document] = {}
    for document in siblings:
        first = firsts.setdefault((document.kind, document.id), document)
        if document.id and first is not document:
            place = "" if first.file == document.file else f" in {first.file.name}"
            message = f'"{document.name}" has the same id as "{first.name}"{place}'
            yield Fault("duplicate-id", "error", message, document, "Give one of them a new id.", text=document.id)
        if document.children:
            yield from _shared_ids(document.children)


CHECKS = (TextCheck(_find_repeats), PackageCheck(_find_shared_ids))
