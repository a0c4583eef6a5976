"""The rule record: what is extracted from a text, written to rules.json and held against a reference."""

from dataclasses import dataclass, field
from typing import Any, Literal

from converter.model import Span

RuleKind = Literal["formula", "constant", "limit", "influence"]


@dataclass(frozen=True, slots=True)
class Source:
    """Where a rule is stated. A database has no lines."""

    file: str
    key: str
    line: int | None


@dataclass(frozen=True, slots=True)
class Rule:
    """One rule of a game. docs/formulas.md describes the fields."""

    id: str
    kind: RuleKind
    name: str
    aliases: tuple[str, ...]
    expression: str | None
    variables: tuple[str, ...]
    unit: str | None
    condition: str | None
    bound: Literal["min", "max"] | None
    text: str
    source: Source
    span: Span | None = field(default=None, repr=False, compare=False)
    """Internal: its place in the model. A rule read from a rules.json has none."""

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "kind": self.kind,
            "name": self.name,
            "aliases": list(self.aliases),
            "expression": self.expression,
            "variables": list(self.variables),
            "unit": self.unit,
            "condition": self.condition,
            "bound": self.bound,
            "text": self.text,
            "source": {"file": self.source.file, "key": self.source.key, "line": self.source.line},
        }
