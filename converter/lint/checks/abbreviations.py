"""Finds a term with two abbreviations, and an abbreviation with two terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from converter.lint.book.terms import Abbreviation, abbreviations_in, are_alike, stems_of
from converter.lint.check import Code, Context, PackageCheck
from converter.model import Fault, Pack, Passage, Severity, Span
from converter.rules.names import match_key

CODES = (
    Code(
        "term-abbreviation",
        "warning",
        "One term with two abbreviations, or the reverse.",
        'Within one pack, "Term (ABBR)" gives a term two different abbreviations. Brackets that name a governing '
        'attribute, as in "Climb (STR)", are left alone. One abbreviation for two terms is a note, since games do that '
        "on purpose. So is a difference between loose files, which may not be one book.",
        bad={"traits.txt": "Nerve (NRV) steadies you.\n\nA fright tests your Nerve (NER).\n"},
        good={"traits.txt": "Nerve (NRV) steadies you.\n\nA fright tests your Nerve (NRV).\n"},
    ),
)


class _Use(NamedTuple):
    passage: Passage
    abbreviation: Abbreviation


def find(context: Context) -> Iterable[Fault]:
    by_pack: dict[Pack, list[_Use]] = defaultdict(list)
    for passage, abbreviations in context.texts.having(abbreviations_in):
        by_pack[passage.document.pack] += (_Use(passage, each) for each in abbreviations)
    for uses in by_pack.values():
        yield from _clashes(uses)


def _clashes(uses: list[_Use]) -> Iterator[Fault]:
    # What follows "Climb" as a label is a label after "Swim" too.
    labels = {use.abbreviation.short for use in uses if use.abbreviation.is_label}
    firsts: dict[tuple[object, str, str], _Use] = {}
    for use in uses:
        term, short = use.abbreviation.term, use.abbreviation.short.upper()
        if use.abbreviation.short in labels and not use.abbreviation.is_spelled_out:
            continue
        first = _first(firsts, use, "term", match_key(" ".join(stems_of(term))))
        if (other := first.abbreviation.short).upper() != short:
            message = f"{term} is abbreviated {use.abbreviation.short} here, but {other}"
            severity: Severity = "warning" if _is_one_book(use, first) else "note"
            yield _fault(use, first, severity, message, f"Write {other} here, or {use.abbreviation.short} everywhere.")
        elif use.abbreviation.is_spelled_out and use.abbreviation.short not in labels:
            first = _first(firsts, use, "short", short)
            if not are_alike(other := first.abbreviation.term, term):
                message = f"{use.abbreviation.short} stands for {term} here, but for {other}"
                yield _fault(use, first, "note", message, "If readers could confuse them, change one abbreviation.")


def _first(firsts: dict[tuple[object, str, str], _Use], use: _Use, side: str, key: str) -> _Use:
    """Gives the earliest use in the same document or, if this is that one, in the pack."""
    in_pack = firsts.setdefault((None, side, key), use)
    in_document = firsts.setdefault((use.passage.document.root, side, key), use)
    return in_pack if in_document is use else in_document


def _is_one_book(use: _Use, first: _Use) -> bool:
    document = use.passage.document
    return document.root is first.passage.document.root or document.pack.form != "loose"


def _fault(use: _Use, first: _Use, severity: Severity, message: str, advice: str) -> Fault:
    other = first.passage.document
    place = "earlier" if other is use.passage.document else f'in "{other.name}"'
    span = Span(use.passage, use.abbreviation.start, use.abbreviation.end)
    return Fault("term-abbreviation", severity, f"{message} {place}", span, advice)


CHECKS = (PackageCheck(find, facts=(abbreviations_in,)),)
