"""The rule record: what is extracted from a text, written to rules.json and held against a reference."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from converter import schemas
from converter.model import CompendiumError, Span
from converter.rules.expression import FormulaError
from converter.rules.grammar import parse

RuleKind = Literal["formula", "constant", "limit", "influence"]
Bound = Literal["min", "max"]

NO_NAME = "Unnamed"
"""What a formula section is called when neither it nor its document has a name."""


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
    bound: Bound | None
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


def rules_to_json(rules: Iterable[Rule]) -> dict[str, Any]:
    """Checked against the schema, since a later release must be able to read it as a reference."""
    records = [rule.to_json() for rule in rules]
    # Checking is slow, and most records of a large system are copies that differ only in their place.
    distinct = {(each["kind"], each["name"], each["expression"]): each for each in records}
    if violation := schemas.violation("rules", {"schema_version": schemas.VERSION, "rules": list(distinct.values())}):
        raise ValueError(f"a rule record breaks its schema: {violation}")
    return {"schema_version": schemas.VERSION, "rules": records}


def rules_from_json(data: Any) -> list[Rule]:
    """The rules of a rules.json. Every expression in them is known to parse."""
    if violation := schemas.violation("rules", data):
        raise CompendiumError(f"not a rules.json: {violation}")
    return [_rule_from_json(record) for record in data["rules"]]


def _rule_from_json(record: dict[str, Any]) -> Rule:
    try:
        if record["expression"] is not None:
            parse(record["expression"])
    except FormulaError as error:
        raise CompendiumError(f"the expression of {record['id']} cannot be read: {error}") from None
    source = record["source"]
    return Rule(
        **{key: record[key] for key in ("id", "kind", "name", "expression", "unit", "condition", "text")},
        aliases=tuple(record["aliases"]),
        variables=tuple(record["variables"]),
        bound=record.get("bound"),
        source=Source(source["file"], source["key"], source["line"]),
    )
