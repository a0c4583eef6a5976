"""The report for people: each fault once, with an excerpt and what to do, and then counts by code."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from converter.lint.findings import Finding

_SEVERITIES = ("error", "warning", "note")
# An input must not be able to steer the terminal.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def as_text(findings: Sequence[Finding]) -> str:
    alike: dict[Hashable, list[Finding]] = {}
    for number, finding in enumerate(findings):
        alike.setdefault(finding._likeness or number, []).append(finding)
    blocks = ["\n".join(_described(group)) for group in alike.values()]
    counts = Counter((_SEVERITIES.index(finding.severity), finding.code) for finding in findings)
    table = "\n".join(f"{count:>6}  {_SEVERITIES[rank]:<8} {code}" for (rank, code), count in sorted(counts.items()))
    return _CONTROL.sub(" ", "\n\n".join([*blocks, table])) + "\n" if findings else ""


def headline(finding: Finding) -> str:
    place = ":".join(str(part) for part in (finding.file, finding.line, finding.column) if part is not None)
    return _CONTROL.sub(" ", f"{place}: {finding.severity}[{finding.code}] {finding.message}")


def _described(group: list[Finding]) -> Iterator[str]:
    # The shortest key is the item itself, and not an actor's copy of it.
    finding = min(group, key=lambda each: len(each.key or ""))
    yield headline(finding)
    if place := finding._place:
        start, end = place.marked
        gutter = " " * len(str(place.line))
        yield f"  {place.line} | {place.excerpt}"
        yield f"  {gutter} | {' ' * _width(place.excerpt[:start])}{'^' * max(_width(place.excerpt[start:end]), 1)}"
    elif finding.text:
        yield f"  | {' '.join(finding.text.split())[:110]}"
    if finding.key and finding.key != f"{finding.file.rpartition('/')[2]}:content":
        yield f"  in: {finding.key}"
    if len(group) > 1:
        yield f"  also: in {len(group) - 1} {'copy' if len(group) == 2 else 'copies'} of this item"
    if finding.suggestion:
        flag = "" if not finding._patch else " [--fix]" if finding._patch.safe else " [--fix --unsafe-fixes]"
        yield f"  help: {finding.suggestion}{flag}"


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(each) else 1 + (unicodedata.east_asian_width(each) in "WF") for each in text)
