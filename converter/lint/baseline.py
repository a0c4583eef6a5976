"""A committed list of known findings. It has no lines or paths, so it survives edits and renamed files."""

import json
from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path
from typing import NamedTuple

from converter import schemas
from converter.lint.findings import Finding
from converter.model import CompendiumError


class Identity(NamedTuple):
    """What a finding is known by."""

    code: str
    key: str
    text: str


def _identity(finding: Finding) -> Identity:
    return Identity(finding.code, finding.key or finding.file.rpartition("/")[2], finding.text)


def _may_be_accepted(finding: Finding) -> bool:
    # What could not be read has not been checked, and that must never become quiet.
    return finding.code != "input-unreadable"


def updated(findings: Iterable[Finding], path: Path, codes: Container[str]) -> tuple[str, int]:
    """Gives a baseline's new text, and how many entries it drops. Entries stay if their code is not in `codes`."""
    earlier = _accepted(path) if path.exists() else Counter()
    counts = Counter(_identity(finding) for finding in findings if _may_be_accepted(finding))
    counts.update({identity: count for identity, count in earlier.items() if identity.code not in codes})
    entries = [{"code": code, "key": key, "text": text, "count": n} for (code, key, text), n in sorted(counts.items())]
    # One line each, for small diffs.
    lines = ",".join(f"\n  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    return f'{{"schema_version": {schemas.VERSION}, "findings": [{lines}\n]}}\n', (earlier - counts).total()


def _accepted(path: Path) -> Counter[Identity]:
    try:
        data = json.loads(path.read_text("utf-8-sig"))
    except FileNotFoundError as error:
        raise CompendiumError(f"{path}: no such baseline; create it with --update-baseline") from error
    except (OSError, ValueError, RecursionError) as error:
        raise CompendiumError(f"{path}: not a baseline: {error}") from error
    if violation := schemas.violation("baseline", data):
        raise CompendiumError(f"{path}: not a baseline: {violation}")
    return Counter({Identity(entry["code"], entry["key"], entry["text"]): entry["count"] for entry in data["findings"]})


class Comparison(NamedTuple):
    new: list[Finding]
    stale: list[Identity]
    """The entries that were looked for and not found, as often as each is now too many."""


def compare(findings: Iterable[Finding], path: Path, codes: Container[str]) -> Comparison:
    """Compares the findings of a run with a baseline. `codes` are the checks that ran."""
    unmatched, new = _accepted(path), []
    for finding in findings:
        if _may_be_accepted(finding) and unmatched[_identity(finding)] > 0:
            unmatched[_identity(finding)] -= 1
        else:
            new.append(finding)
    return Comparison(new, [entry for entry in unmatched.elements() if entry.code in codes])
