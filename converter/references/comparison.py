"""Compares two functions by value, and finds the smallest inputs at which they differ."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from converter.arithmetic.expression import FUNCTIONS, ROUNDINGS
from converter.references.points import axis_of, below, points_on, size_of
from converter.references.reference import Failure, Function, Outcome, dice_named, keys_of, parameter_key
from converter.rules.wording import shown_name, shown_number

_FLOAT_TOLERANCE = Fraction(1, 10**12)
_SHRINKING_ROUNDS = 20
# Most wrong formulas are plainly wrong at the smallest points, and the rest need not be tried.
_FIRST_FEW = 16


class Trial(NamedTuple):
    """What each side gives at one point."""

    point: tuple[int, ...]
    text: Outcome
    reference: Outcome


class Comparison:
    """A text's function beside a reference's, over the variables of both."""

    def __init__(self, text: Function, reference: Function, ranges: Mapping[str, range]) -> None:
        self._functions = text, reference
        ours, theirs = keys_of(text.parameters), keys_of(reference.parameters)
        self.only_in_text = [name for key, name in ours.items() if key not in theirs]
        self.only_in_reference = [name for key, name in theirs.items() if key not in ours]
        self._names = theirs | ours
        self._axes = tuple(axis_of(key, ranges.get(key)) for key in self._names)
        points = points_on(self._axes)
        trials = self._try(points[:_FIRST_FEW])
        if not any(_differs_however_rounded(trial) and not _is_refused(trial) for trial in trials):
            trials += self._try(points[_FIRST_FEW:])
        # Where a reference refuses its inputs, as a table does past its last row, the game has nothing to say.
        self.trials = [trial for trial in trials if not _is_refused(trial)] or trials
        self.refused = len(trials) - len(self.trials)

    def agrees(self) -> bool:
        return not any(map(_differs, self.trials))

    def rounding(self) -> str | None:
        """The rounding of the text's result that makes it agree everywhere, if there is one."""
        return next((way for way in ROUNDINGS if all(_agrees_rounded(trial, way) for trial in self.trials)), None)

    def smallest_difference(self, past_rounding: bool = False) -> Trial | None:
        """If `past_rounding`, one that no rounding of the text's result explains is preferred: it is more telling."""
        return (self._smallest(_differs_however_rounded) if past_rounding else None) or self._smallest(_differs)

    def inputs_of(self, trial: Trial) -> dict[str, int]:
        return dict(zip(self._names.values(), trial.point, strict=True))

    def described(self, trial: Trial, text: str, reference: str) -> str:
        """`with Wits 3 the text gives 11.5, the game 11`, given what to call each side."""
        inputs = ", ".join(_shown_input(*pair) for pair in self.inputs_of(trial).items())
        first, second = _gives(trial.text), _gives(trial.reference)
        if not isinstance(trial.text, Failure):
            second = second.removeprefix("gives ")
        return f"{f'with {inputs} ' if inputs else ''}{text} {first}, {reference} {second}"

    def _smallest(self, is_wanted: Callable[[Trial], bool]) -> Trial | None:
        best = min(filter(is_wanted, self.trials), key=_size, default=None)
        for _ in range(_SHRINKING_ROUNDS):
            if best is None:
                break
            nearby = self._try(below(best.point, self._axes))
            smaller = [trial for trial in nearby if is_wanted(trial) and not _is_refused(trial)]
            if not smaller:
                break
            best = min(smaller, key=_size)
        return best

    def _try(self, points: Iterable[tuple[int, ...]]) -> list[Trial]:
        points = list(points)
        text, reference = (self._compute(function, points) for function in self._functions)
        return list(map(Trial, points, text, reference))

    def _compute(self, function: Function, points: list[tuple[int, ...]]) -> list[Outcome]:
        places = [list(self._names).index(parameter_key(parameter)) for parameter in function.parameters]
        return function.compute([[point[place] for place in places] for point in points])


def shown_parameter(name: str) -> str:
    return parameter_key(name) if dice_named(name) else shown_name(name)


def _shown_input(name: str, value: int) -> str:
    return f"{value} on {shown_parameter(name)}" if dice_named(name) else f"{shown_name(name)} {value}"


def _gives(outcome: Outcome) -> str:
    return f"fails ({outcome.cause})" if isinstance(outcome, Failure) else f"gives {shown_number(outcome)}"


def _is_refused(trial: Trial) -> bool:
    return isinstance(trial.reference, Failure)


def _size(trial: Trial) -> tuple[int, ...]:
    return size_of(trial.point)


def _equal(text: Outcome, reference: Outcome) -> bool:
    if isinstance(text, Failure) or isinstance(reference, Failure):
        return False
    if isinstance(reference, float):
        exact = Fraction(text)
        return abs(exact - Fraction(reference)) <= (abs(exact) + 1) * _FLOAT_TOLERANCE
    return text == reference


def _differs(trial: Trial) -> bool:
    return not _equal(trial.text, trial.reference)


def _agrees_rounded(trial: Trial, way: str) -> bool:
    return isinstance(trial.text, Fraction) and _equal(Fraction(FUNCTIONS[way]([trial.text])), trial.reference)


def _differs_however_rounded(trial: Trial) -> bool:
    return _differs(trial) and not any(_agrees_rounded(trial, way) for way in ROUNDINGS)
