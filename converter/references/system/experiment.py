"""Tries one binding: moves its inputs in the running system, and reads what the value becomes."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from converter.model import CompendiumError
from converter.references.binding import Binding, Input
from converter.references.comparison import Trial, Trials
from converter.references.points import axis_of, points_on
from converter.references.reference import Failure, Outcome, parameter_key
from converter.references.release import function_of
from converter.references.system.subject import Change, Control, Reading, Subject
from converter.rules.calculation import nearest
from converter.rules.records import Rule

MOST_POINTS = 120
"""How many documents are prepared for one rule."""

_SMALLEST_POINTS = 40


class BindingError(CompendiumError):
    """A binding names something that the system does not have, or cannot be made to move."""


class UntrustedError(Exception):
    """The system could not give a value, or gave one that depends on a missing part of Foundry."""


class Axis(NamedTuple):
    """One input, with the means to move it."""

    source: Input
    paths: tuple[str, ...]
    """One path, or for `highest` and `lowest` all that it chooses from."""
    controls: tuple[Control, ...]
    values: range
    """What its controls are set to."""
    wanted: range | None
    """For a derived input with a range: the values of the input itself that count."""


class Experiment:
    """Tries one binding: sets its inputs on new documents, and reads the value.

    The inputs are read back too, so a derived or capped input is judged by its real value.
    """

    def __init__(self, subject: Subject, binding: Binding) -> None:
        """Raises `BindingError`, or `UntrustedError` if the system cannot prepare this document."""
        self.binding = binding
        self.subject = subject
        if subject.blank.problem:
            raise UntrustedError(subject.blank.problem)
        self._axes = {name: self._axis(name, each) for name, each in binding.inputs.items() if isinstance(each, Input)}

    def _axis(self, name: str, source: Input) -> Axis:
        paths = paths_like(source.path, self.subject.paths) if source.choice else (source.path,)
        if not paths:
            raise BindingError(self._no_number(source.path))
        controls = tuple(self._control(path, source.moved_by) for path in paths)
        given = self.binding.ranges.get(name)
        if controls[0].path == paths[0]:
            return Axis(source, paths, controls, given or self.subject.allowed_range(paths[0]), None)
        return Axis(source, paths, controls, self.subject.usual_range(controls[0].path), given)

    def _control(self, path: str, moved_by: str | None) -> Control:
        subject = self.subject
        if problem := subject.problem_at(path):
            raise UntrustedError(problem)
        if path not in subject.paths:
            raise BindingError(self._no_number(path))
        control = subject.best_mover(path, [Control(moved_by)]) if moved_by else subject.control_of(path)
        if not control:
            raise BindingError(f"{path} does not change when {moved_by or 'any field'} does")
        return control

    def _no_number(self, path: str) -> str:
        meant = nearest(path, self.subject.paths, whole=True)
        setup = self.subject.setup
        advice = f". Did you mean {meant}?" if meant else ""
        return f"the {setup.kind.lower()} type {setup.subtype} has no number at {path}{advice}"

    @property
    def controls(self) -> set[Control]:
        return {control for axis in self._axes.values() for control in axis.controls}

    def moves_with_inputs(self) -> bool:
        """Whether each input, moved alone from its lowest to its highest value, changes the value."""
        middle, *ends = (reading.numbers.get(self.binding.value) for reading in self._probes)
        return all(len({middle, low, high} - {None}) > 1 for low, high in zip(ends[::2], ends[1::2], strict=True))

    def first_trials(self, rule: Rule) -> Trials:
        """Compares a rule with the system at the few points that `moves_with_inputs` has tried."""
        return self._trials(rule, self._probes)

    def trials_along(self, rule: Rule, variable: str) -> Trials:
        """Does as `first_trials` does, at those of its points that differ only in one variable."""
        place = 1 + 2 * list(self._axes).index(variable)
        return self._trials(rule, [self._probes[0], *self._probes[place : place + 2]])

    def middle_trials(self, rule: Rule, subject: Subject) -> Trials:
        """Compares a rule with the system at one point, in a subject that may be set up differently."""
        return self._trials(rule, subject.read([self._change(self._middle)], self._paths))

    @property
    def _middle(self) -> list[int]:
        return [axis.values[len(axis.values) // 2] for axis in self._axes.values()]

    @cached_property
    def _probes(self) -> list[Reading]:
        """Reads the middle point, and then both ends of each input."""
        middle = self._change(self._middle)
        changes = [middle]
        for axis in self._axes.values():
            # Two inputs may have one control, so the input that moves is set last.
            for end in (axis.values[0], axis.values[-1]):
                changes.append(tuple((dict(middle) | _set(axis, end, turn=end)).items()))
        return self.subject.read_with(changes, self._paths)

    @property
    def _paths(self) -> list[str]:
        return [self.binding.value, *(path for axis in self._axes.values() for path in axis.paths)]

    def trials(self, rule: Rule) -> Trials:
        """Compares a rule with the system over the ranges of its inputs."""
        points = points_on(tuple(axis_of("", axis.values) for axis in self._axes.values()))
        readings = self.subject.read(list(map(self._change, _thinned(points))), self._paths)
        trials = self._trials(rule, readings)
        if not any(self.binding.value in reading.numbers for reading in readings):
            raise BindingError(self._no_number(self.binding.value))
        return trials

    def _change(self, point: Sequence[int]) -> Change:
        change: dict[Control, int] = {}
        for axis, value in zip(self._axes.values(), point, strict=True):
            change |= _set(axis, value, turn=sum(point))
        return tuple(change.items())

    def _trials(self, rule: Rule, readings: Sequence[Reading]) -> Trials:
        text = function_of(rule)
        trials: dict[Trial, None] = {}
        for reading in readings:
            if reading.problem:
                raise UntrustedError(reading.problem)
            inputs = self._inputs_in(reading)
            if inputs is not None:
                by_key = {parameter_key(name): value for name, value in inputs.items()}
                [outcome] = text.compute([[by_key.get(parameter_key(name)) for name in text.parameters]])
                trials[Trial(tuple(inputs.values()), outcome, self._value_in(reading))] = None
        return Trials(list(self.binding.inputs), list(trials))

    def _inputs_in(self, reading: Reading) -> Mapping[str, int] | None:
        """Reads the variables. Gives None if one is not a whole number in its range."""
        inputs = {}
        for name, source in self.binding.inputs.items():
            value = _read_input(self._axes[name], reading) if isinstance(source, Input) else source
            if value is None:
                return None
            inputs[name] = value
        return inputs

    def _value_in(self, reading: Reading) -> Outcome:
        number = reading.numbers.get(self.binding.value)
        if number is None:
            return Failure(f"{self.binding.value} is not a number")
        return Fraction(number) if number == int(number) else float(number)


def paths_like(pattern: str, paths: Sequence[str]) -> tuple[str, ...]:
    """Lists the paths that fit a pattern, in which `*` stands for one key."""
    expression = re.compile(r"\.".join("[^.]+" if key == "*" else re.escape(key) for key in pattern.split(".")))
    return tuple(filter(expression.fullmatch, paths))


def _set(axis: Axis, value: int, turn: int) -> dict[Control, int]:
    """Gives an input a value. Of several fields, `turn` chooses the one that has it; the others stay short of it."""
    step = 1 if axis.source.choice == "lowest" else -1
    settings = {}
    for place, control in enumerate(axis.controls):
        distance = (place - turn) % len(axis.controls)
        settings[control] = min(max(value + step * distance, axis.values[0]), axis.values[-1])
    return settings


def _read_input(axis: Axis, reading: Reading) -> int | None:
    numbers = [reading.numbers[path] for path in axis.paths if path in reading.numbers]
    if not numbers:
        return None
    value = min(numbers) if axis.source.choice == "lowest" else max(numbers)
    is_wanted = value == int(value) and (axis.wanted is None or int(value) in axis.wanted)
    return int(value) if is_wanted else None


def _thinned(points: Sequence[tuple[int, ...]]) -> Sequence[tuple[int, ...]]:
    """Keeps the smallest points, the largest, and others spread evenly between them."""
    if len(points) <= MOST_POINTS:
        return points
    rest, count = points[_SMALLEST_POINTS:], MOST_POINTS - _SMALLEST_POINTS
    return [*points[:_SMALLEST_POINTS], *(rest[(len(rest) - 1) * n // (count - 1)] for n in range(count))]
