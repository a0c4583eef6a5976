"""What the formats for code review share: a file that the repository has, and a message that stands alone."""

import os
from pathlib import Path

from converter.lint.findings import Finding
from converter.read.leveldb import MARKER


def repository_path(finding: Finding) -> Path:
    """Gives the finding's file from the working folder, if it is below that. For a LevelDB it is one of its files."""
    path = Path(os.path.normpath(finding.file))
    if (path / MARKER).is_file():
        path /= MARKER
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def full_message(finding: Finding) -> str:
    lines = [finding.message]
    if finding.suggestion:
        lines.append(finding.suggestion)
    if finding.source_text:
        lines.append(f"Source: {finding.source_text}")
    if finding.document:
        lines.append(f"In: {finding.document} ({finding.key})")
    return "\n".join(lines)
