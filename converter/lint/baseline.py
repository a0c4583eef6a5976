"""A committed list of known findings. It has no lines or paths, so it survives edits and renamed files."""

import json
from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

from converter import schemas
from converter.lint.findings import Finding
from converter.model import CompendiumError


def _identity(finding: Finding) -> tuple[str, str, str]:
    return finding.code, finding.key or finding.file.rpartition("/")[2], finding.text


def _may_be_accepted(finding: Finding) -> bool:
    # What could not be read has not been checked, and that must never become quiet.
    return finding.code != "input-unreadable"


def updated(findings: Iterable[Finding], path: Path, codes: Container[str]) -> tuple[str, int]:
    """Its new text, and how many findings it drops. Those of other `codes` were not looked for, and stay."""
    earlier = _accepted(path) if path.exists() else Counter()
    counts = Counter(_identity(finding) for finding in findings if _may_be_accepted(finding))
    counts.update({identity: count for identity, count in earlier.items() if identity[0] not in codes})
    entries = [{"code": code, "key": key, "text": text, "count": n} for (code, key, text), n in sorted(counts.items())]
    # One line each, for small diffs.
    lines = ",".join(f"\n  {json.dumps(entry, ensure_ascii=False)}" for entry in entries)
    return f'{{"schema_version": {schemas.VERSION}, "findings": [{lines}\n]}}\n', (earlier - counts).total()


def _accepted(path: Path) -> Counter[tuple[str, str, str]]:
    try:
        data = json.loads(path.read_text("utf-8-sig"))
    except FileNotFoundError as error:
        raise CompendiumError(f"{path}: no such baseline; create it with --update-baseline") from error
    except (OSError, ValueError, RecursionError) as error:
        raise CompendiumError(f"{path}: not a baseline: {error}") from error
    if violation := schemas.violation("baseline", data):
        raise CompendiumError(f"{path}: not a baseline: {violation}")
    return Counter({(entry["code"], entry["key"], entry["text"]): entry["count"] for entry in data["findings"]})


def new_findings(findings: Iterable[Finding], path: Path) -> list[Finding]:
    known, fresh = _accepted(path), []
    for finding in findings:
        known[_identity(finding)] -= 1
        if known[_identity(finding)] < 0:
            fresh.append(finding)
    return fresh
