"""SARIF 2.1.0, which code scanning services and editors read."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from converter.lint.checks import CODES
from converter.lint.explain import explanation
from converter.lint.findings import Finding
from converter.lint.reports.review import full_message, repository_path

# GitHub's limit.
_LONGEST_DESCRIPTION = 1_024


def as_sarif(findings: Sequence[Finding]) -> str:
    rules = [
        {
            "id": code.name,
            "shortDescription": {"text": code.summary},
            "fullDescription": {"text": code.explanation[:_LONGEST_DESCRIPTION]},
            "help": {"text": code.explanation, "markdown": explanation(code)},
            "defaultConfiguration": {"level": code.severity},
        }
        for code in CODES.values()
    ]
    run = {
        "tool": {"driver": {"name": "compendium", "version": version("compendium-converter"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": list(map(_result, findings, _fingerprints(findings))),
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _fingerprints(findings: Sequence[Finding]) -> list[str]:
    """Names each finding in a way that survives edits elsewhere in its file, so that it stays one alert."""
    seen: Counter[str] = Counter()
    fingerprints = []
    for finding in findings:
        digest = hashlib.sha256(json.dumps([finding.code, finding.key, finding.text]).encode()).hexdigest()[:16]
        seen[digest] += 1
        fingerprints.append(f"{digest}:{seen[digest]}")
    return fingerprints


def _result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    path = repository_path(finding)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="replace")
    location: dict[str, Any] = {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": _region(finding)}}
    if finding.key:
        location["logicalLocations"] = [{"fullyQualifiedName": finding.key}]
    return {
        "ruleId": finding.code,
        "level": finding.severity,
        "message": {"text": full_message(finding)},
        "locations": [location],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }


def _region(finding: Finding) -> dict[str, int]:
    """Gives all four bounds, as GitHub requires. A finding with no line is put at the start of its file."""
    line, column = finding.line or 1, finding.column or 1
    start, end = finding._place.marked if finding._place else (0, 0)
    return {"startLine": line, "startColumn": column, "endLine": line, "endColumn": column + max(end - start, 1)}
