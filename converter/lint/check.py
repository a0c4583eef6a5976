"""What a check is given, and how it describes itself."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from converter.model import Package, Passage, Severity
from converter.workers import Workers

if TYPE_CHECKING:
    from converter.foundry.index import Index
    from converter.references import Validation
    from converter.rules.records import Rule

Files = Mapping[str, str]
"""Contents by relative path."""


@dataclass(frozen=True)
class Code:
    """One kind of fault. `compendium explain` and docs/checks.md are both made from this."""

    name: str
    severity: Severity
    """The usual one. A check lowers it where it knows less."""
    summary: str
    explanation: str
    bad: Files
    """Files that have the fault. A test lints these and the good ones."""
    good: Files
    arguments: tuple[str, ...] = (".",)
    """What follows `compendium lint` for both examples."""


@dataclass
class Context:
    """All that the earlier stages found out."""

    packages: list[Package]
    passages: list[Passage]
    """Of `packages`, repaired and without copies, in reading order."""
    index: Index
    rules: list[Rule]
    validation: Validation | None
    """None if no reference was given and none fits."""
    sources: list[Package] = field(default_factory=list)
    """What `packages` is a translation of."""
    enrichers: frozenset[str] = frozenset()
    """Names that the project registers itself."""
    words: frozenset[str] = frozenset()
    workers: Workers = field(default_factory=Workers)

    def declares(self, enricher_name: str) -> bool:
        """The project may write a name with or without its sigil."""
        return any(name.strip("@&[]/").lower() == enricher_name.removeprefix("/").lower() for name in self.enrichers)
