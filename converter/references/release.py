"""An earlier rules.json as a reference, which shows what has changed since that release."""

import json
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from converter import limits
from converter.arithmetic.expression import FormulaError, dice_of, evaluate, variables_of
from converter.model import CompendiumError
from converter.references.reference import Failure, Function, Outcome, Point, Reference
from converter.rules.calc import is_computable
from converter.rules.names import rule_id
from converter.rules.records import Rule, rules_from_json

_UNREADABLE = (OSError, ValueError, RecursionError, CompendiumError)


def load_release(path: Path, name: str) -> Reference:
    try:
        data = _read(path)
        rules = rules_from_json(data)
    except _UNREADABLE as error:
        raise CompendiumError(f"{name}: the reference could not be read: {error}") from error
    functions = tuple(function_of(rule) for rule in rules if is_computable(rule))
    return Reference(name, functions, has_older_readings=not any("copies" in record for record in data["rules"]))


def is_release(path: Path) -> bool:
    """Tells a rules.json, under any name, from a Foundry document."""
    try:
        data = _read(path)
    except _UNREADABLE:
        return False
    return isinstance(data, dict) and {"schema_version", "rules"} <= data.keys()


def _read(path: Path) -> Any:
    if path.stat().st_size > limits.FILE_BYTES:
        raise CompendiumError(f"it is over the limit of {limits.FILE_BYTES >> 20} MB")
    return json.loads(path.read_text("utf-8-sig"))


def function_of(rule: Rule) -> Function:
    """Makes a rule into a function of its dice and variables."""
    expression = rule.tree
    parameters = (*map(str, dice_of(expression)), *variables_of(expression))

    def outcome(point: Point) -> Outcome:
        values = {name: Fraction(value) for name, value in zip(parameters, point, strict=True) if value is not None}
        try:
            return evaluate(expression, values)
        except FormulaError as error:
            return Failure(str(error))

    def compute(points: Sequence[Point]) -> list[Outcome]:
        return list(map(outcome, points))

    return Function(rule_id(rule.name, rule.condition, rule.bound), parameters, compute, rule)
