"""Findings: faults traced to their place in the files as saved."""

import json
import stat
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from converter.cache import NO_CACHE, Cache
from converter.model import DataField, Document, Fault, File, Passage, Severity, Span
from converter.offsets import Edit
from converter.read.locate import Place, locate
from converter.read.structured import value_at
from converter.repair.templates import is_template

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


class _Trace:
    """What the reports and `--fix` know of a finding. Not fields, so `dataclasses.asdict` does not follow them."""

    _place: Place | None = None
    _patch: Patch | None = None


@dataclass(frozen=True)
class Finding(_Trace):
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
    document: str | None = None
    """The names of the document and of those around it, such as `Harbour > Tolls`."""
    source_text: str | None = None
    translated_text: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


def file_of(fault: Fault) -> File:
    where = fault.where
    if isinstance(where, Span):
        return where.passage.file
    if isinstance(where, DataField):
        return where.document.file
    return where.file if isinstance(where, Document) else where


def to_findings(faults: Sequence[Fault], known_places: Cache = NO_CACHE) -> list[Finding]:
    """Traces each fault to its line. The findings are in the order of files and lines."""
    # One document or text can have thousands of faults, and is examined once for all of them.
    fields_of, is_a_template = cache(Document.fields), cache(is_template)
    faults = [_in_text(fault, fields_of) for fault in faults]
    edits = [_edits_as_saved(fault) for fault in faults]
    places = locate(list(zip(map(_traceable, faults), edits, strict=True)), known_places)
    findings = []
    for order, (fault, own_edits, place) in enumerate(zip(faults, edits, places, strict=True)):
        line, column = fault.position or (place[:2] if place else (None, None))
        patch = _patch(order, fault, own_edits, place)
        if patch and is_a_template(patch.passage.raw):
            patch = None
        finding = Finding(
            code=fault.code,
            severity=fault.severity,
            message=fault.message,
            file=file_of(fault).name,
            line=line,
            column=column,
            key=_key(fault),
            text=_text(fault),
            suggestion=fault.suggestion,
            fixable=bool(patch and patch.safe and patch.in_file),
            document=_document_names(fault),
            source_text=fault.source_text,
            translated_text=fault.translated_text,
        )
        vars(finding).update(_place=place, _patch=patch)
        findings.append(finding)
    return sorted(findings, key=_position)


def _traceable(fault: Fault) -> Span | Document | None:
    return fault.where if isinstance(fault.where, Span | Document) else None


def _position(finding: Finding) -> tuple[str, int, int]:
    return finding.file, finding.line or 0, finding.column or 0


def _in_text(fault: Fault, fields_of: Callable[[Document], dict[str, Any]]) -> Fault:
    """Turns a fault in a data field into one in a passage, so that both are traced and fixed in the same way."""
    where = fault.where
    if not isinstance(where, DataField):
        return fault
    document, pointer = where.document, where.pointer
    if pointer[:1] == ("system",):
        pointer = (document.data_key, *pointer[1:])
    value = value_at(fields_of(document), where.pointer)
    raw = value if isinstance(value, str) else ""
    path = ".".join(map(str, pointer))
    passage = Passage(
        document, path, raw, raw, document.file, document.pointer + pointer, markup="text", role="unshown"
    )
    span = Span(passage, where.start, where.end or len(raw), in_raw=True)
    if isinstance(value, str):
        return replace(fault, where=span)
    shown = json.dumps(value) if isinstance(value, int | float) else ""
    return replace(fault, where=span, fix=None, text=shown if fault.text is None else fault.text)


def _key(fault: Fault) -> str | None:
    if isinstance(fault.where, Span):
        return fault.where.passage.key
    return fault.where.uuid if isinstance(fault.where, Document) else None


def _text(fault: Fault) -> str:
    if fault.text is None and isinstance(fault.where, Span):
        passage, start, end, in_raw = fault.where
        if passage.redacted:
            # The saved text may have a secret in the middle of the span.
            return "" if in_raw else passage.html[start:end][:_LONGEST_TEXT]
        _, start, end, _ = fault.where.as_saved()
        return passage.raw[start:end][:_LONGEST_TEXT]
    return fault.text or ""


def _patch(order: int, fault: Fault, edits: tuple[Edit, ...], place: Place | None) -> Patch | None:
    if not (fault.fix and edits and isinstance(fault.where, Span)):
        return None
    passage = fault.where.passage
    return Patch(order, passage, edits, place.edits if place and _is_writable(passage.file) else (), fault.fix.safe)


def _is_writable(file: File) -> bool:
    """Whether a file's mode allows writing. A fix replaces the file, so the system would not enforce that."""
    return bool(file.path and not file.member and file.path.stat().st_mode & stat.S_IWUSR)


def _document_names(fault: Fault) -> str | None:
    document = fault.where.passage.document if isinstance(fault.where, Span) else fault.where
    # A loose page has no name but that of its file.
    if not isinstance(document, Document) or document.kind == "Text":
        return None
    names = [each.name for each in document.lineage() if each.name]
    return " > ".join(reversed(names)) or None


def _edits_as_saved(fault: Fault) -> tuple[Edit, ...]:
    """Gives the edits of a fix as edits of the saved text, or none if repair has changed the text that they touch."""
    if not fault.fix or not isinstance(span := fault.where, Span):
        return ()
    if span.in_raw:
        return fault.fix.edits
    edits = []
    for start, end, replacement in fault.fix.edits:
        # An insertion has no text of its own to be traced by, so it goes by the character before it.
        lead = 1 if start == end and start > 0 else 0
        passage, raw_start, raw_end, _ = Span(span.passage, start - lead, end).as_saved()
        if passage.raw[raw_start:raw_end] != passage.html[start - lead : end]:
            return ()
        edits.append(Edit(raw_start + lead, raw_end, replacement))
    return tuple(edits)
