"""SARIF 2.1.0, which code scanning services and editors read."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from converter.lint.checks import CODES
from converter.lint.explain import explanation
from converter.lint.findings import Finding


def as_sarif(findings: Sequence[Finding]) -> str:
    rules = [
        {
            "id": code.name,
            "shortDescription": {"text": code.summary},
            "help": {"text": code.explanation, "markdown": explanation(code)},
            "defaultConfiguration": {"level": code.severity},
        }
        for code in CODES.values()
    ]
    run = {
        "tool": {"driver": {"name": "compendium", "version": version("compendium-converter"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding) for finding in findings],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _result(finding: Finding) -> dict[str, Any]:
    path = Path(finding.file)
    uri = path.as_uri() if path.is_absolute() else quote(finding.file, errors="replace")
    physical: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    if finding.line:
        physical["region"] = {"startLine": finding.line, "startColumn": finding.column}
    logical = {"logicalLocations": [{"fullyQualifiedName": finding.key}]} if finding.key else {}
    return {
        "ruleId": finding.code,
        "level": finding.severity,
        "message": {"text": "\n".join(filter(None, (finding.message, finding.suggestion)))},
        "locations": [{"physicalLocation": physical, **logical}],
    }
