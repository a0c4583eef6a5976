"""The answer of `calc`: each value with its working, and why the others could not be computed."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from converter import schemas
from converter.model import CompendiumError
from converter.rules.names import match_key
from converter.rules.wording import json_number, listed, shown_number

_NEAR_MATCH = 70


class Roll(NamedTuple):
    """The lowest and highest that a value with dice in it can come to."""

    min: Fraction
    max: Fraction


Value = Fraction | Roll


@dataclass(frozen=True, slots=True)
class Step:
    """One rule, worked out or not."""

    id: str
    name: str
    value: Value | None = None
    unit: str | None = None
    working: tuple[str, ...] = ()
    """The formula, then the formula with its numbers put in."""
    remark: str | None = None
    """How a limit changed the value or, if there is none and nothing is lacking, why."""
    lacking: tuple[str, ...] = ()
    """The inputs that it needs, directly or through other rules."""
    uses: tuple[str, ...] = ()
    """The ids of the rules that it uses directly."""


@dataclass(frozen=True)
class Calculation:
    """A character's derived values, in the order of the rules."""

    steps: list[Step]
    unused: dict[str, str | None]
    """Each input that no rule uses, and the variable that it may have been meant for."""

    @property
    def values(self) -> dict[str, Value]:
        """By rule id."""
        return {step.id: step.value for step in self.steps if step.value is not None}

    def only(self, names: Iterable[str]) -> "Calculation":
        """Keeps the steps with these ids or names, and the steps that they use."""
        by_id = {step.id: step for step in self.steps}
        pending = [step.id for name in names for step in self._named(name)]
        kept = set()
        while pending:
            step = by_id[pending.pop()]
            if step.id not in kept:
                kept.add(step.id)
                pending += step.uses
        return replace(self, steps=[step for step in self.steps if step.id in kept])

    def _named(self, name: str) -> list[Step]:
        found = [step for step in self.steps if match_key(name) in (match_key(step.id), match_key(step.name))]
        if not found:
            meant = nearest(name, [step.id for step in self.steps])
            raise CompendiumError(f"no rule is called {name}" + (f". Did you mean {meant}?" if meant else ""))
        return found

    def to_json(self) -> dict[str, Any]:
        unsolved = [step for step in self.steps if step.value is None]
        return {
            "schema_version": schemas.VERSION,
            "values": {rule: _json_value(value) for rule, value in self.values.items()},
            "lacking": {step.id: list(step.lacking) for step in unsolved if step.lacking},
            "uncomputable": {step.id: step.remark for step in unsolved if not step.lacking},
            "unused": list(self.unused),
        }

    def lines(self) -> list[str]:
        """Writes the report: the values, the failures, the missing inputs and the unused inputs."""
        solved, failed = [], []
        names_by_lack: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        for step in self.steps:
            if step.value is not None:
                solved.append(_worked(step, step.value))
            elif step.lacking:
                names_by_lack[step.lacking][step.name] = None
            else:
                failed.append(f"{step.name} cannot be computed: {step.remark}.")
        lacking = [
            f"{listed(names)} {'needs' if len(names) == 1 else 'need'} {', '.join(lack)}."
            for lack, names in names_by_lack.items()
        ]
        unused = [unused_input(name, meant) for name, meant in self.unused.items()]
        paragraphs = ["\n".join(part) for part in (solved, failed, lacking, unused) if part]
        return "\n\n".join(paragraphs).splitlines()


def unused_input(name: str, meant: str | None) -> str:
    return f"No rule uses {name}." + (f" Did you mean {meant}?" if meant else "")


def nearest(name: str, candidates: Iterable[str], whole: bool = False) -> str | None:
    """Finds the candidate most like a name. Unless `whole`, the name may be like only a part of it."""
    from rapidfuzz import fuzz, process

    scorer = fuzz.ratio if whole else fuzz.WRatio
    found = process.extractOne(name.lower(), list(candidates), scorer=scorer, score_cutoff=_NEAR_MATCH)
    return found[0] if found else None


def shown_value(value: Value) -> str:
    return f"{shown_number(value.min)} to {shown_number(value.max)}" if isinstance(value, Roll) else shown_number(value)


def _worked(step: Step, value: Value) -> str:
    line = " = ".join((step.name, *dict.fromkeys((*step.working, shown_value(value)))))
    return " ".join(filter(None, (line, step.unit, step.remark and f"({step.remark})")))


def _json_value(value: Value) -> Any:
    if isinstance(value, Roll):
        return {"min": json_number(value.min), "max": json_number(value.max)}
    return json_number(value)
