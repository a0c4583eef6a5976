"""Compares two functions by value, and finds the smallest inputs at which they differ."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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


class Trials:
    """The results of a text's formula and of a reference at the same points."""

    def __init__(self, names: Sequence[str], trials: Sequence[Trial]) -> None:
        """`names` has the variable for each place in a point."""
        self._names = names
        self.trials = [trial for trial in trials if not _is_skipped(trial)]
        self.skipped = len(trials) - len(self.trials)
        if not self.trials:
            self.trials = [trial for trial in trials if not _is_refused(trial)]

    def agrees(self) -> bool:
        return bool(self.trials) and not any(map(differs, self.trials))

    def rounding(self) -> str | None:
        """Finds a rounding of the text's result that makes it agree everywhere."""
        for way in ROUNDINGS:
            if self.trials and all(_agrees_rounded(trial, way) for trial in self.trials):
                return way
        return None

    def smallest_difference(self, past_rounding: bool = False) -> Trial | None:
        """Finds the simplest counterexample.

        One at which the reference fails comes first. Next, if `past_rounding`, comes one that rounding cannot explain.
        """
        found = self._smallest(_reference_fails)
        if not found and past_rounding:
            found = self._smallest(differs_however_rounded)
        return found or self._smallest(differs)

    def inputs_of(self, trial: Trial) -> dict[str, int]:
        return dict(zip(self._names, trial.point, strict=True))

    def described(self, trial: Trial, text: str, reference: str) -> str:
        """Writes `with Wits 3 the text gives 11.5, the game 11`, given what to call each side."""
        inputs = ", ".join(_shown_input(*pair) for pair in self.inputs_of(trial).items())
        first, second = _gives(trial.text), _gives(trial.reference)
        if not isinstance(trial.text, Failure):
            second = second.removeprefix("gives ")
        results = f"{text} {first}, {reference} {second}"
        return f"with {inputs} {results}" if inputs else results

    def _smallest(self, is_wanted: Callable[[Trial], bool]) -> Trial | None:
        return min(filter(is_wanted, self.trials), key=_size, default=None)


class Comparison(Trials):
    """Tries a text's function and a reference's over the variables of both."""

    def __init__(self, text: Function, reference: Function, ranges: Mapping[str, range]) -> None:
        self._functions = text, reference
        ours = keys_of(text.parameters)
        theirs = keys_of(reference.parameters_given(ours))
        self.only_in_text = [name for key, name in ours.items() if key not in theirs]
        self.only_in_reference = [name for key, name in theirs.items() if key not in ours]
        names = theirs | ours
        self._keys = list(names)
        self._axes = tuple(axis_of(key, ranges.get(key)) for key in names)
        points = points_on(self._axes)
        trials = self._try(points[:_FIRST_FEW])
        if not any(differs_however_rounded(trial) and not _is_skipped(trial) for trial in trials):
            trials += self._try(points[_FIRST_FEW:])
        super().__init__(list(names.values()), trials)

    def _smallest(self, is_wanted: Callable[[Trial], bool]) -> Trial | None:
        """Shrinks the smallest trial further, by trying simpler values for one variable at a time."""
        best = super()._smallest(is_wanted)
        for _ in range(_SHRINKING_ROUNDS):
            if best is None:
                break
            nearby = self._try(below(best.point, self._axes))
            smaller = [trial for trial in nearby if is_wanted(trial) and not _is_skipped(trial)]
            if not smaller:
                break
            best = min(smaller, key=_size)
        return best

    def _try(self, points: Iterable[tuple[int, ...]]) -> list[Trial]:
        points = list(points)
        text, reference = (self._compute(function, points) for function in self._functions)
        return list(map(Trial, points, text, reference))

    def _compute(self, function: Function, points: list[tuple[int, ...]]) -> list[Outcome]:
        keys = [parameter_key(parameter) for parameter in function.parameters]
        values = [dict(zip(self._keys, point, strict=True)) for point in points]
        return function.compute([[each.get(key) for key in keys] for each in values])


def shown_parameter(name: str) -> str:
    return parameter_key(name) if dice_named(name) else shown_name(name)


def differs(trial: Trial) -> bool:
    return not _equal(trial.text, trial.reference)


def differs_however_rounded(trial: Trial) -> bool:
    return differs(trial) and not any(_agrees_rounded(trial, way) for way in ROUNDINGS)


def _shown_input(name: str, value: int) -> str:
    return f"{value} on {shown_parameter(name)}" if dice_named(name) else f"{shown_name(name)} {value}"


def _gives(outcome: Outcome) -> str:
    return f"fails ({outcome.cause})" if isinstance(outcome, Failure) else f"gives {shown_number(outcome)}"


def _reference_fails(trial: Trial) -> bool:
    return isinstance(trial.reference, Failure)


def _is_refused(trial: Trial) -> bool:
    return isinstance(trial.reference, Failure) and trial.reference.is_refusal


def _is_skipped(trial: Trial) -> bool:
    """Whether the reference refused the inputs, or neither side has a value, as when both divide by zero."""
    return _is_refused(trial) or (isinstance(trial.text, Failure) and _reference_fails(trial))


def _size(trial: Trial) -> tuple[int, ...]:
    return size_of(trial.point)


def _equal(text: Outcome, reference: Outcome) -> bool:
    if isinstance(text, Failure) or isinstance(reference, Failure):
        return False
    if isinstance(reference, float):
        exact = Fraction(text)
        return abs(exact - Fraction(reference)) <= (abs(exact) + 1) * _FLOAT_TOLERANCE
    return text == reference


def _agrees_rounded(trial: Trial, way: str) -> bool:
    return isinstance(trial.text, Fraction) and _equal(Fraction(FUNCTIONS[way]([trial.text])), trial.reference)
