"""The verdict on a text's formulas."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from converter import schemas
from converter.references.binding import Binding
from converter.rules.records import Rule
from converter.rules.wording import json_number

Status = Literal["match", "mismatch", "missing", "unchecked"]


@dataclass(frozen=True, slots=True)
class Counterexample:
    """Inputs at which the two sides differ. A side that cannot be computed there is None."""

    inputs: Mapping[str, int]
    text: Fraction | float | None
    reference: Fraction | float | None

    def to_json(self) -> dict[str, Any]:
        text, reference = (None if value is None else json_number(value) for value in (self.text, self.reference))
        return {"inputs": dict(self.inputs), "text": text, "reference": reference}


@dataclass(frozen=True, slots=True)
class Result:
    """The verdict on one rule, or on one function that the text lacks."""

    name: str
    status: Status
    rule: Rule | None
    explanation: str
    points: int = 0
    """How many sets of inputs were tried."""
    counterexample: Counterexample | None = None
    rounding: str | None = None
    """`floor`, `ceil` or `round`, if the text matches only once that is applied to its result."""
    is_paired: bool = True
    """Whether both the text and the reference have it."""
    binding: Binding | None = None
    """The paths of a running system that were used."""

    def to_json(self) -> dict[str, Any]:
        rule = self.rule.to_json() if self.rule else {}
        return {
            "name": self.name,
            "status": self.status,
            "explanation": self.explanation,
            "points": self.points,
            "counterexample": self.counterexample.to_json() if self.counterexample else None,
            "rounding": self.rounding,
            "binding": self.binding.to_json() if self.binding else None,
            **{field: rule.get(field) for field in ("id", "expression", "source")},
        }


@dataclass(frozen=True, slots=True)
class Validation:
    """The verdicts on a text: its rules in order, then what only the reference has."""

    reference: str
    superseded: str | None
    results: list[Result]

    @property
    def compared(self) -> int:
        """How many rules the reference had a function for. With none, nothing has been validated."""
        return sum(result.status in ("match", "mismatch") for result in self.results)

    def with_rules(self, rules: Iterable[Rule]) -> "Validation":
        """Puts in other records of the same rules, such as those that have their lines."""
        by_id = {rule.id: rule for rule in rules}
        return replace(self, results=[replace(each, rule=each.rule and by_id[each.rule.id]) for each in self.results])

    def failed(self, strict: bool = False) -> bool:
        """A mismatch fails. If `strict`, so do a missing rule, a superseded reference, and comparing nothing."""
        statuses = {result.status for result in self.results}
        is_incomplete = "missing" in statuses or self.superseded is not None or not self.compared
        return "mismatch" in statuses or (strict and is_incomplete)

    def to_json(self) -> dict[str, Any]:
        return {
            "schema_version": schemas.VERSION,
            "reference": self.reference,
            "superseded": self.superseded,
            "results": [result.to_json() for result in self.results],
        }
