"""The report for people: each cause once, with an excerpt, what to do and its other places; then counts by code."""

import unicodedata
from collections import Counter
from collections.abc import Container, Hashable, Iterator, Sequence

from converter.lint.findings import Finding

MOST_PLACES = 10

_SEVERITIES = ("error", "warning", "note")
_LONGEST_LINE = 110


def as_text(findings: Sequence[Finding], selected: Container[str] = (), with_notes: bool = False) -> str:
    """Writes the report. Notes are only counted, and places are cut short, except for the `selected` codes."""
    by_cause: dict[Hashable, list[Finding]] = {}
    for finding in findings:
        if with_notes or is_listed(finding, selected):
            by_cause.setdefault(_cause(finding), []).append(finding)
    blocks = ["\n".join(_described(group, all_places=group[0].code in selected)) for group in by_cause.values()]
    counts = Counter((_SEVERITIES.index(finding.severity), finding.code) for finding in findings)
    table = "\n".join(f"{count:>6}  {_SEVERITIES[rank]:<8} {code}" for (rank, code), count in sorted(counts.items()))
    return "\n\n".join([*blocks, table]) + "\n" if findings else ""


def is_listed(finding: Finding, selected: Container[str]) -> bool:
    """Whether the report shows a finding without `--notes`."""
    return finding.severity != "note" or finding.code in selected or finding.code == "input-unreadable"


def headline(finding: Finding) -> str:
    return _one_line(f"{_position(finding)}: {finding.severity}[{finding.code}] {finding.message}")


def _cause(finding: Finding) -> Hashable:
    return finding.code, finding.severity, finding.message, finding.suggestion, finding.source_text


def _position(finding: Finding) -> str:
    return ":".join(str(part) for part in (finding.file, finding.line, finding.column) if part is not None)


def _described(group: list[Finding], all_places: bool) -> Iterator[str]:
    # An item has a shorter key than an actor's copy of it, and is where the fault should be mended first.
    first = min(group, key=lambda each: (each.key or "").partition(":")[0].count("."))
    yield headline(first)
    yield from map(_one_line, _excerpt(first))
    yield from map(_one_line, _details(first))
    others = [each for each in group if each is not first]
    if not others:
        return
    yield f"  {len(group)} times in all; also at:"
    shown = others if all_places else others[:MOST_PLACES]
    yield from (_one_line(f"    {_position(each)}  {each.document or ''}").rstrip() for each in shown)
    if len(shown) < len(others):
        yield f"    and {len(others) - len(shown)} more, which --select {first.code} lists"


def _excerpt(finding: Finding) -> Iterator[str]:
    if place := finding._place:
        start, end = place.marked
        indent, marks = _width(place.excerpt[:start]), max(_width(place.excerpt[start:end]), 1)
        yield f"  {place.line} | {place.excerpt}"
        yield f"  {' ' * len(str(place.line))} | {' ' * indent}{'^' * marks}"
    elif finding.text:
        yield f"  | {' '.join(finding.text.split())[:_LONGEST_LINE]}"


def _details(finding: Finding) -> Iterator[str]:
    if finding.source_text:
        yield f"  source:      {finding.source_text}"
    if finding.translated_text:
        yield f"  translation: {finding.translated_text}"
    # A database has no lines, so only its name can lead a reader to the document.
    if finding.document and finding.line is None:
        yield f"  document: {finding.document}"
    if finding.key and finding.key != f"{finding.file.rpartition('/')[2]}:content":
        yield f"  in: {finding.key}"
    if finding.suggestion:
        yield f"  help: {finding.suggestion}{_fix_option(finding)}"


def _fix_option(finding: Finding) -> str:
    patch = finding._patch
    if not patch or not patch.in_file:
        return ""
    return " [--fix]" if patch.safe else " [--fix --unsafe-fixes]"


def _one_line(text: str) -> str:
    """Keeps a name or a quotation from starting a line of its own. A tab would move the marks under an excerpt."""
    return text.replace("\n", " ").replace("\t", " ")


def _width(text: str) -> int:
    """Counts the columns that a text takes in a terminal."""
    spacing = [character for character in text if not unicodedata.combining(character)]
    return len(spacing) + sum(unicodedata.east_asian_width(character) in "WF" for character in spacing)
