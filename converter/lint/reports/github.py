"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Sequence

from converter.lint.findings import Finding
from converter.lint.reports.review import full_message, repository_path

_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_IN_PROPERTY = _IN_MESSAGE | {ord(character): f"%{ord(character):02X}" for character in ":,"}


def as_annotations(findings: Sequence[Finding]) -> str:
    return "".join(map(_annotation, findings))


def _annotation(finding: Finding) -> str:
    file = repository_path(finding).as_posix()
    properties = {"file": file, "line": finding.line, "col": finding.column, "title": finding.code}
    written = ",".join(f"{name}={str(value).translate(_IN_PROPERTY)}" for name, value in properties.items() if value)
    return f"::{_LEVELS[finding.severity]} {written}::{full_message(finding).translate(_IN_MESSAGE)}\n"
