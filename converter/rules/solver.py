"""Works out values that depend on each other, whether they come from a text or from a reference."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import prod

from converter.arithmetic.expression import Dice, FormulaError
from converter.rules.calculation import Calculation, Roll, Step, Value, nearest, shown_value
from converter.rules.names import match_key
from converter.rules.records import Bound
from converter.rules.wording import shown_number

_MOST_OUTCOMES = 4_096
_MOST_LACKING = 20

Outcomes = Sequence[Fraction]
"""All that a value can come to, lowest first; just one unless dice are rolled."""


@dataclass(frozen=True, eq=False)
class Recipe:
    """How to compute one value."""

    id: str
    name: str
    variables: tuple[str, ...]
    compute: Callable[[Sequence[Fraction]], Fraction]
    """Given the variables and then the dice. Raises `FormulaError`."""
    working: Callable[[Mapping[str, str]], tuple[str, ...]]
    """Given each variable's value as it should be shown."""
    dice: tuple[Dice, ...] = ()
    defines: frozenset[str] = frozenset()
    """The match keys by which others may use it. A variant or a limit has none."""
    bounds: tuple[str, Bound] | None = None
    """For a limit that always holds: the name of what it limits, and from which side."""
    unit: str | None = None
    place: str = ""
    """Where a name has several definitions, the one in the same place is meant."""
    is_local: bool = False
    """True if only rules from the same place may use this one."""
    formula: str = ""
    """Equal for definitions that merely repeat each other."""


def solve(recipes: Sequence[Recipe], inputs: Mapping[str, Fraction]) -> Calculation:
    """Computes every value that the inputs determine. An input takes the place of the rule with its name."""
    solver = _Solver(recipes, inputs)
    return Calculation(solver.steps(), _unused(recipes, inputs))


class _Solver:
    def __init__(self, recipes: Sequence[Recipe], inputs: Mapping[str, Fraction]) -> None:
        self._recipes = recipes
        self._given = {match_key(name): Fraction(value) for name, value in inputs.items()}
        self._definitions: dict[tuple[str, str | None], dict[str, Recipe]] = defaultdict(dict)
        for recipe in recipes:
            for scoped_key in product(recipe.defines, (recipe.place,) if recipe.is_local else (recipe.place, None)):
                self._definitions[scoped_key].setdefault(recipe.formula, recipe)
        self._limits: dict[Recipe, list[Recipe]] = defaultdict(list)
        for recipe in recipes:
            if limited := self._limited_by(recipe):
                self._limits[limited].append(recipe)
        self._steps: dict[Recipe, Step] = {}
        self._outcomes: dict[Recipe, Outcomes] = {}

    def steps(self) -> list[Step]:
        sorter = TopologicalSorter({recipe: self._needs(recipe) for recipe in self._recipes})
        with suppress(CycleError):  # all that stands clear of the cycle can still be sorted
            sorter.prepare()
        while ready := sorter.get_ready():
            self._steps.update((recipe, self._step(recipe)) for recipe in ready)
            sorter.done(*ready)
        circular = "it uses rules that define each other in a circle; give one of them as an input"
        return [self._steps.get(recipe) or Step(recipe.id, recipe.name, remark=circular) for recipe in self._recipes]

    def _source(self, variable: str, user: Recipe) -> Recipe | None:
        """Finds the rule that a variable stands for, if it is no input and only one can be meant."""
        key = match_key(variable)
        found = self._definitions.get((key, user.place)) or self._definitions.get((key, None), {})
        return next(iter(found.values())) if len(found) == 1 and key not in self._given else None

    def _limited_by(self, limit: Recipe) -> Recipe | None:
        """Finds the rule that a limit applies to. A limit that is computed from that same rule applies to none."""
        limited = self._source(limit.bounds[0], limit) if limit.bounds else None
        if not limited or limited in self._sources(limit):
            return None
        return limited if limited.place == limit.place or not limit.is_local else None

    def _sources(self, recipe: Recipe) -> list[Recipe]:
        return [source for variable in recipe.variables if (source := self._source(variable, recipe))]

    def _needs(self, recipe: Recipe) -> list[Recipe]:
        return [] if recipe.defines & self._given.keys() else self._sources(recipe) + self._limits[recipe]

    def _step(self, recipe: Recipe) -> Step:
        step = Step(recipe.id, recipe.name, unit=recipe.unit, uses=tuple(need.id for need in self._needs(recipe)))
        if given := recipe.defines & self._given.keys():
            self._outcomes[recipe] = [self._given[min(given)]]
            return replace(step, value=self._given[min(given)], remark="given")
        known: dict[str, Outcomes] = {}
        lacking: list[str] = []
        for variable in recipe.variables:
            source = self._source(variable, recipe)
            if match_key(variable) in self._given:
                known[variable] = [self._given[match_key(variable)]]
            elif source in self._outcomes:
                known[variable] = self._outcomes[source]
            elif source and not self._steps[source].lacking:
                return replace(step, remark=f"it uses {source.name}")
            else:
                lacking += self._steps[source].lacking if source else (variable,)
        if lacking:
            return replace(step, lacking=tuple(dict.fromkeys(lacking))[:_MOST_LACKING])
        try:
            outcomes = _outcomes(recipe, [*known.values(), *map(_totals, recipe.dice)])
        except FormulaError as error:
            return replace(step, remark=str(error))
        working = recipe.working({variable: shown_value(_value(values)) for variable, values in known.items()})
        self._outcomes[recipe], remark = self._limited(recipe, outcomes)
        if remark:
            before_limit = " = ".join(dict.fromkeys((*working, shown_value(_value(outcomes)))))
            working, remark = (), f"{before_limit}, {remark}"
        return replace(step, value=_value(self._outcomes[recipe]), working=working, remark=remark)

    def _limited(self, recipe: Recipe, outcomes: Outcomes) -> tuple[Outcomes, str | None]:
        remark = None
        for limit in self._limits[recipe]:
            if limit.bounds and len(edge := self._outcomes.get(limit, ())) == 1:
                is_floor = limit.bounds[1] == "min"
                keep = max if is_floor else min
                held = sorted({keep(outcome, edge[0]) for outcome in outcomes})
                if held != outcomes:
                    outcomes, remark = held, f"but at {'least' if is_floor else 'most'} {shown_number(edge[0])}"
        return outcomes, remark


def _totals(dice: Dice) -> Outcomes:
    totals = range(dice.count, dice.count * dice.sides + 1)
    return list(map(Fraction, totals if len(totals) <= _MOST_OUTCOMES else (totals[0], totals[-1])))


def _outcomes(recipe: Recipe, arguments: list[Outcomes]) -> Outcomes:
    """Tries every combination of the rolls or, if there are too many, every combination of their extremes."""
    if prod(map(len, arguments)) > _MOST_OUTCOMES:
        arguments = [sorted({values[0], values[-1]}) for values in arguments]
    if prod(map(len, arguments)) > _MOST_OUTCOMES:
        raise FormulaError("it has too many separate rolls")
    return sorted(set(map(recipe.compute, product(*arguments))))


def _value(outcomes: Outcomes) -> Value:
    return outcomes[0] if len(outcomes) == 1 else Roll(outcomes[0], outcomes[-1])


def _unused(recipes: Sequence[Recipe], inputs: Iterable[str]) -> dict[str, str | None]:
    variables = sorted({variable for recipe in recipes for variable in recipe.variables})
    known = set(map(match_key, variables)).union(*(recipe.defines for recipe in recipes))
    return {name: nearest(name, variables) for name in inputs if match_key(name) not in known}
