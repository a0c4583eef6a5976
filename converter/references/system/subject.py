"""One document of a running system, prepared again and again with some of its numbers changed."""

import copy
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from converter.profile import FieldProfile, TypeProfile
from converter.references.binding import Setup
from converter.references.game import Game
from converter.sandbox import Unknown

MOST_FIELDS_TRIED = 400
"""How many stored fields are changed in the search for the one that a derived value comes from."""

_DEFAULT_SPAN = 20
_LARGEST = 10**9
_OVERRIDE_MODE = 5
# Some systems keep a bonus as the text that a sheet shows, in which Foundry writes a true minus sign.
_SIGNED = re.compile(r"[+−-]?[0-9]{1,15}")
_IN_ITEM = re.compile(r"items\.(\d+)\.(.+)")


class Reading(NamedTuple):
    """The numbers of one prepared document."""

    numbers: Mapping[str, float]
    problem: str | None = None
    """Why the document, or one of the values that were asked for, cannot be trusted."""


@dataclass(frozen=True)
class Control:
    """A way to change a document: by storing a number in a field, or by an active effect on it."""

    path: str
    by_effect: bool = False


Change = tuple[tuple[Control, int], ...]


class Subject:
    """Knows the numbers that one setup has, and how each of them can be moved."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self.setup = setup
        self._game = game
        self._readings: dict[Change, Reading] = {}
        self._controls: dict[str, Control | None] = {}

    @property
    def type_profile(self) -> TypeProfile:
        return self._type_profile(self.setup.kind, self.setup.subtype)

    def _type_profile(self, kind: str, subtype: str) -> TypeProfile:
        return self._game.profile.types.get((kind, subtype)) or TypeProfile(kind, subtype)

    def read(self, changes: Sequence[Change], paths: Sequence[str]) -> list[Reading]:
        """Reads some paths after each change."""
        records = list(map(self._record, changes))
        rows = self._game.system.probe(self.setup.kind, records, paths, self.setup.settings)
        return [_reading(dict(zip(paths, row, strict=True))) for row in rows]

    def problem_at(self, path: str) -> str | None:
        """Says why the value at a path cannot be trusted, if it cannot."""
        return None if path in self.blank.numbers else self.read([()], [path])[0].problem

    def read_all(self, changes: Sequence[Change]) -> list[Reading]:
        """Reads every number that can be trusted after each change, and remembers the result."""
        new = [change for change in dict.fromkeys(changes) if change not in self._readings]
        if new:
            found = self._game.system.numbers(self.setup.kind, list(map(self._record, new)), self.setup.settings)
            for change, each in zip(new, found, strict=True):
                self._readings[change] = Reading({}, each.reason) if isinstance(each, Unknown) else Reading(each)
        return [self._readings[change] for change in changes]

    def read_with(self, changes: Sequence[Change], paths: Sequence[str]) -> list[Reading]:
        """Does as `read_all` does, and also reads those of some paths that lead into the actor's items."""
        readings = self.read_all(changes)
        inside = [path for path in paths if path.startswith("items.")]
        if not inside:
            return readings
        return [
            Reading({**own.numbers, **items.numbers}, own.problem or items.problem)
            for own, items in zip(readings, self.read(changes, inside), strict=True)
        ]

    @cached_property
    def blank(self) -> Reading:
        return self.read_all([()])[0]

    @cached_property
    def stored_paths(self) -> list[str]:
        """Lists the fields that store a number, including those that start empty."""
        declared = number_fields(self.type_profile)
        for place, item in enumerate(self.setup.items):
            declared += (f"items.{place}.{path}" for path in number_fields(self._type_profile("Item", item["type"])))
        paths = dict.fromkeys((*self.blank.numbers, *declared))
        return [path for path in paths if self._is_stored(path)]

    def _is_stored(self, path: str) -> bool:
        field = self.field_at(path)
        return path.startswith(("system.", "items.")) and field is not None and not field.derived

    @cached_property
    def paths(self) -> list[str]:
        """Lists every path that can hold a number. Some hold one only when the empty fields are filled."""
        empty = [path for path in self.stored_paths if path not in self.blank.numbers and path.startswith("system.")]
        [filled] = self.read_all([tuple((Control(path), self.usual_range(path)[0]) for path in empty)])
        every = dict.fromkeys((*self.blank.numbers, *self.stored_paths, *filled.numbers))
        return [path for path in every if "._" not in path]

    def field_at(self, path: str) -> FieldProfile | None:
        in_item = _IN_ITEM.fullmatch(path)
        if in_item and int(in_item[1]) < len(self.setup.items):
            return self._type_profile("Item", self.setup.items[int(in_item[1])]["type"]).field_at(in_item[2])
        return self.type_profile.field_at(path)

    def can_have(self, path: str) -> bool:
        """Whether a path is a field, or lies inside an object whose keys the schema leaves free."""
        if self.field_at(path):
            return True
        while "." in path:
            path = path.rpartition(".")[0]
            if holder := self.field_at(path):
                return not holder.closed
        return True

    def allowed_range(self, path: str) -> range:
        """Gives the field's own range. Without one, it is 0 to 20, or up to twice a large default."""
        field = self.field_at(path) or FieldProfile()
        high = None if field.maximum is None else math.floor(min(field.maximum, _LARGEST))
        low = min(0, high or 0) if field.minimum is None else math.ceil(max(field.minimum, -_LARGEST))
        if high is None:
            default = field.default if isinstance(field.default, int) else 0
            high = max(max(low, 0) + _DEFAULT_SPAN, 2 * default)
        return range(low, max(low, high) + 1)

    def usual_range(self, path: str) -> range:
        """Gives the field's positive values. Code often gives 0 and less a special meaning that a book leaves out."""
        allowed = self.allowed_range(path)
        positive = range(max(allowed.start, 1), allowed.stop)
        return positive if len(positive) > 1 else allowed

    def control_of(self, path: str) -> Control | None:
        """Finds a way to move the value at a path. If there is no direct way, every stored field is tried."""
        if path not in self._controls:
            every = [Control(each) for each in self.stored_paths[:MOST_FIELDS_TRIED]]
            self._controls[path] = self.direct_control_of(path) or self.best_mover(path, self._movers(path, every))
        return self._controls[path]

    def _movers(self, path: str, controls: list[Control]) -> list[Control]:
        """Finds the controls that change the value at a path. Many are tried at once, and halved if it changes."""
        [reading] = self.read_all([tuple((control, self.usual_range(control.path)[-1]) for control in controls)])
        if reading.numbers.get(path) == self.blank.numbers.get(path) and not reading.problem:
            return []
        if len(controls) <= 1:
            return controls
        middle = len(controls) // 2
        return self._movers(path, controls[:middle]) + self._movers(path, controls[middle:])

    def direct_control_of(self, path: str) -> Control | None:
        """Tries to move the value at a path by its own field, by a field beside it or in an item, then by an effect."""
        parent = path.rpartition(".")[0]
        field = self.field_at(path)
        groups = [] if field and field.derived else [[Control(path)]]
        if parent not in ("", "system"):
            # A modifier usually stands beside its score, whether or not the schema says so.
            siblings = [each for each in self.stored_paths if each.rpartition(".")[0] == parent]
            groups += [[Control(f"{parent}.value")], [Control(each) for each in (f"{parent}.base", *siblings)]]
        groups.append([Control(each) for each in self.stored_paths if each.startswith("items.")])
        groups.append([Control(path, by_effect=True)])
        return next(filter(None, (self.best_mover(path, controls) for controls in groups)), None)

    def best_mover(self, path: str, controls: Sequence[Control]) -> Control | None:
        """Finds the control that moves the value at a path furthest, if any moves it."""
        ends = [((control, self.usual_range(control.path)[end]),) for control in controls for end in (0, -1)]
        readings = self.read_with(ends, [path])
        distances = {
            control: abs(high.numbers[path] - low.numbers[path])
            for control, low, high in zip(controls, readings[::2], readings[1::2], strict=True)
            if path in low.numbers and path in high.numbers
        }
        return max(distances, key=distances.__getitem__) if any(distances.values()) else None

    def _record(self, change: Change) -> dict[str, Any]:
        record: dict[str, Any] = {"type": self.setup.subtype, "items": copy.deepcopy(list(self.setup.items))}
        for path, value in self.setup.fixed.items():
            _store(record, path, copy.deepcopy(value))
        overrides = []
        for control, number in change:
            if control.by_effect:
                overrides.append({"key": control.path, "mode": _OVERRIDE_MODE, "value": str(number)})
            else:
                _store(record, control.path, number)
        if overrides:
            record["effects"] = [{"name": "Inputs", "changes": overrides}]
        return record


def number_fields(type_profile: TypeProfile) -> list[str]:
    """Lists the stored numbers that a type declares outside its lists."""
    fields = type_profile.root.walk()
    stored = [path for path, field in fields if field.kind == "number" and not field.derived]
    return [path for path in stored if path.startswith("system.") and "*" not in path]


def _reading(values: Mapping[str, object]) -> Reading:
    problems = [value.reason for value in values.values() if isinstance(value, Unknown)]
    numbers: dict[str, float] = {}
    for path, value in values.items():
        if isinstance(value, int | float):
            numbers[path] = value
        elif isinstance(value, str) and _SIGNED.fullmatch(value):
            numbers[path] = int(value.replace("−", "-"))
    return Reading(numbers, problems[0] if problems else None)


def _store(record: dict[str, Any], path: str, value: object) -> None:
    *parents, last = path.split(".")
    holder: Any = record
    for key in parents:
        if isinstance(holder, list) and key.isdecimal() and int(key) < len(holder):
            holder = holder[int(key)]
        elif isinstance(holder, dict):
            holder = holder.setdefault(key, {})
    if isinstance(holder, dict):
        holder[last] = value
