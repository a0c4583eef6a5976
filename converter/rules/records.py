"""The rule record: what is extracted from a text, written to rules.json and held against a reference."""

from collections.abc import Iterable
from dataclasses import InitVar, dataclass
from typing import Any, Literal, NamedTuple

from converter import schemas
from converter.arithmetic.expression import Expression, FormulaError
from converter.arithmetic.grammar import parse
from converter.model import CompendiumError, Span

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


class Origin(NamedTuple):
    """Each place that states a rule, and the tree that was read there."""

    spans: tuple[Span, ...]
    tree: Expression | None
    expression: str | None
    """The text of `tree`, which shows whether the rule has been given another since."""


@dataclass(frozen=True)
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
    copies: tuple[str, ...] = ()
    """The keys of the other texts that state it in the same words."""
    origin: InitVar[Origin | None] = None
    """Internal. It is no field, so that `dataclasses.asdict` does not follow it into the model."""

    def __post_init__(self, origin: Origin | None) -> None:
        object.__setattr__(self, "origin", origin)

    @property
    def spans(self) -> tuple[Span, ...]:
        """Lists where the rule and its copies stand in the model. The list is empty for a rule from a rules.json."""
        return self._origin.spans if self._origin else ()

    @property
    def span(self) -> Span | None:
        """Returns the place that `source` describes."""
        return self.spans[0] if self.spans else None

    @property
    def tree(self) -> Expression:
        """Parses the rule's expression. Raises `FormulaError` for an influence that has no expression."""
        origin = self._origin
        if origin and origin.tree and origin.expression == self.expression:
            return origin.tree
        return parse(self.expression or "")

    @property
    def _origin(self) -> Origin | None:
        origin: Origin | None = vars(self)["origin"]
        return origin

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
            "copies": list(self.copies),
        }


def rules_to_json(rules: Iterable[Rule]) -> dict[str, Any]:
    """Builds the content of a rules.json. It is checked against the schema, since a later release must read it."""
    records = [rule.to_json() for rule in rules]
    # Checking is slow, and many records of a large system differ only in their text and place.
    distinct = {(each["kind"], each["name"], each["expression"]): each for each in records}
    if violation := schemas.violation("rules", {"schema_version": schemas.VERSION, "rules": list(distinct.values())}):
        raise ValueError(f"a rule record breaks its schema: {violation}")
    return {"schema_version": schemas.VERSION, "rules": records}


def rules_from_json(data: Any) -> list[Rule]:
    """Reads the rules of a rules.json. Every expression in them is known to parse."""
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
        copies=tuple(record.get("copies", ())),
    )
