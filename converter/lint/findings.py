"""Findings: faults traced to their place in the files as saved."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from converter.model import Document, Fault, File, Passage, Severity, Span
from converter.offsets import Edit
from converter.read.locate import Place, locate

_LONGEST_TEXT = 500


class Patch(NamedTuple):
    """A fix, both as it changes the passage and as it changes the file."""

    order: int
    """Edits at one place are made in the order in which their faults were found."""
    passage: Passage
    in_passage: tuple[Edit, ...]
    in_file: tuple[Edit, ...]
    """Empty if the file cannot be written."""
    safe: bool


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that the linter found. docs/output.md describes the fields."""

    code: str
    severity: Severity
    message: str
    file: str
    line: int | None
    column: int | None
    key: str | None
    text: str
    suggestion: str | None
    fixable: bool
    _place: Place | None = field(default=None, repr=False, compare=False)
    _patch: Patch | None = field(default=None, repr=False, compare=False)
    _likeness: Hashable = field(default=None, repr=False, compare=False)
    """Equal for one fault in all the copies of an item."""

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__ if not name.startswith("_")}


def file_of(fault: Fault) -> File:
    where = fault.where
    return where.passage.file if isinstance(where, Span) else where.file if isinstance(where, Document) else where


def to_findings(faults: Sequence[Fault]) -> list[Finding]:
    """In the order of files and lines."""
    edits = [_edits_as_saved(fault) for fault in faults]
    asked = [
        (fault.where, each) for fault, each in zip(faults, edits, strict=True) if not isinstance(fault.where, File)
    ]
    places = iter(locate(asked))
    seen: Counter[Hashable] = Counter()
    findings = []
    for order, (fault, own_edits) in enumerate(zip(faults, edits, strict=True)):
        where, file = fault.where, file_of(fault)
        place = None if isinstance(where, File) else next(places)
        line, column = fault.position or (place[:2] if place else (None, None))
        key, text, patch, likeness = where.uuid if isinstance(where, Document) else None, fault.text, None, None
        if isinstance(where, Span):
            passage, start, end, _ = where.as_saved()
            key, text = passage.key, passage.raw[start:end][:_LONGEST_TEXT] if text is None else text
            if fault.fix and own_edits:
                in_file = place.edits if place and file.path and not file.member else ()
                patch = Patch(order, passage, own_edits, in_file, fault.fix.safe)
            if any(each.kind == "Item" for each in passage.document.lineage()):
                seen[passage, fault.code, text] += 1
                likeness = fault.code, text, passage.document.name, seen[passage, fault.code, text]
        fixable = bool(patch and patch.safe and patch.in_file)
        described = fault.code, fault.severity, fault.message, file.name, line, column, key, text or ""
        findings.append(Finding(*described, fault.suggestion, fixable, place, patch, likeness))
    return sorted(findings, key=lambda finding: (finding.file, finding.line or 0, finding.column or 0))


def _edits_as_saved(fault: Fault) -> tuple[Edit, ...]:
    if not fault.fix or not isinstance(span := fault.where, Span):
        return ()
    if span.in_raw:
        return fault.fix.edits
    edits = []
    for start, end, replacement in fault.fix.edits:
        # An insertion has no text of its own to be traced by, so it goes by the character before it.
        lead = int(start == end and start > 0)
        passage, raw_start, raw_end, _ = Span(span.passage, start - lead, end).as_saved()
        if passage.raw[raw_start:raw_end] != passage.html[start - lead : end]:
            return ()
        edits.append(Edit(raw_start + lead, raw_end, replacement))
    return tuple(edits)
