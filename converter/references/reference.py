"""A reference as a set of functions, whatever language it is written in."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from converter.model import CompendiumError
from converter.rules.names import match_key
from converter.rules.records import Rule


class Failure(NamedTuple):
    """Stands for a value that could not be computed."""

    cause: str
    is_refusal: bool = False
    """Whether the reference said that the inputs are out of its range. Any other failure is a fault."""


Outcome = Fraction | float | Failure
"""A float is the one kind of value that may be slightly off."""
Point = Sequence[int | Fraction | None]
"""A value for each parameter of a function. None leaves a parameter at its default."""


@dataclass(frozen=True, slots=True)
class Function:
    """One derived value of a game."""

    name: str
    parameters: tuple[str, ...]
    compute: Callable[[Sequence[Point]], list[Outcome]] = field(repr=False)
    """Takes many points at once, as it may have to ask another process."""
    rule: Rule | None = None
    """The record that it was made from, in an earlier rules.json."""
    defaults: frozenset[str] = frozenset()
    """The parameters that have a default value."""
    is_optional: bool = False
    """Whether a text may leave this value out."""

    def parameters_given(self, keys: Container[str]) -> list[str]:
        """Lists the parameters that need a value: those without a default, and those whose key is in `keys`."""
        return [name for name in self.parameters if name not in self.defaults or parameter_key(name) in keys]


@dataclass(frozen=True, slots=True)
class Reference:
    """The derived values of a game, as code that can be run."""

    name: str
    functions: tuple[Function, ...] = field(repr=False)
    ranges: Mapping[str, range] = field(default_factory=dict, repr=False)
    """By the parameter's match key."""
    superseded: str | None = None
    """For an old edition: what replaced it, and how that differs."""
    has_older_readings: bool = False
    """Whether it is a rules.json of release 0.1, which read some sentences differently."""

    def __post_init__(self) -> None:
        if not self.functions:
            raise CompendiumError(f"{self.name}: the reference has no functions or formulas to compare with")


_DICE = re.compile(r"(\d{0,4})d([1-9]\d{0,3})")
_CAMEL_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def snake_case(identifier: str) -> str:
    return _CAMEL_HUMP.sub("_", identifier).lower()


def dice_named(parameter: str) -> tuple[int, int] | None:
    """Gives the count and sides of a parameter such as `d6` or `_2d10`."""
    dice = _DICE.fullmatch(parameter.strip("_"))
    return (int(dice[1] or 1), int(dice[2])) if dice else None


def parameter_key(name: str) -> str:
    """Gives a key that is equal for a parameter and the variable or dice that it stands for."""
    dice = dice_named(name)
    return f"{dice[0]}d{dice[1]}" if dice else match_key(name)


def declared_ranges(reference: str, declared: object) -> dict[str, range]:
    """Reads a module's `RANGES`."""
    if not isinstance(declared, Mapping):
        raise CompendiumError(f"{reference}: RANGES must map each parameter to its lowest and highest value")
    ranges = {}
    for parameter, bounds in declared.items():
        match bounds:
            case [int(low), int(high)] if low <= high:
                ranges[parameter_key(snake_case(str(parameter)))] = range(low, high + 1)
            case _:
                raise CompendiumError(
                    f"{reference}: the range of {parameter} must be two whole numbers, lowest first, not {bounds!r}"
                )
    return ranges


def keys_of(names: Iterable[str]) -> dict[str, str]:
    """Maps the key of each parameter or variable to its name."""
    return {parameter_key(name): name for name in names}
