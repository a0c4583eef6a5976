"""The formats of the linter's report, for people and for programs."""

import json
from collections.abc import Callable, Sequence

from converter import schemas
from converter.lint.findings import Finding
from converter.lint.reports.github import as_annotations
from converter.lint.reports.sarif import as_sarif


def as_json(findings: Sequence[Finding]) -> str:
    report = {"schema_version": schemas.VERSION, "findings": [finding.to_json() for finding in findings]}
    return json.dumps(report, indent=2) + "\n"


FOR_PROGRAMS: dict[str, Callable[[Sequence[Finding]], str]] = {
    "json": as_json,
    "sarif": as_sarif,
    "github": as_annotations,
}
