"""The inputs at which two formulas are compared."""

import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from math import prod

from converter.references.reference import dice_named

Axis = tuple[int, ...]
"""The values of one variable that are tried, plainest first."""

DEFAULT_AXIS: Axis = (*range(21), 37, 100, 255, 1000)

_EXHAUSTIVE = 1_000
_SCATTERED = 400
_CORNERS = 64
_BACKGROUNDS = 3
_NEAR_EDGE = 200


def axis_of(key: str, declared: range | None = None) -> Axis:
    """Lists the values to try. Of a very wide range, takes those near its ends and near zero, and some between."""
    if dice := dice_named(key):
        declared = range(dice[0], dice[0] * dice[1] + 1)
    if declared is None:
        return DEFAULT_AXIS
    spread = declared[:: (declared.stop - declared.start) // _NEAR_EDGE + 1]
    near_zero = (value for value in range(-_NEAR_EDGE, _NEAR_EDGE + 1) if value in declared)
    return tuple(sorted({*declared[:_NEAR_EDGE], *declared[-_NEAR_EDGE:], *near_zero, *spread}, key=_difficulty))


@lru_cache(maxsize=32)
def points_on(axes: tuple[Axis, ...]) -> Sequence[tuple[int, ...]]:
    """Lists points, smallest first: every combination if there are few, or else each axis, the corners and a sample."""
    if prod(map(len, axes)) <= _EXHAUSTIVE:
        return sorted(product(*axes), key=size_of)
    chance = random.Random(0)
    plainest = tuple(axis[0] for axis in axes)
    scattered = [tuple(map(chance.choice, axes)) for _ in range(_SCATTERED)]
    corners = islice(product(*((min(axis), max(axis)) for axis in axes)), _CORNERS)
    sweeps = (point for base in (plainest, *scattered[: _BACKGROUNDS - 1]) for point in _around(base, axes))
    return sorted({*sweeps, *corners, *scattered}, key=size_of)


def below(point: tuple[int, ...], axes: Sequence[Axis]) -> Iterator[tuple[int, ...]]:
    """Yields the points that have a plainer value than `point` in one variable, and are otherwise the same."""
    return _around(point, [axis[: axis.index(value)] for axis, value in zip(axes, point, strict=True)])


def _around(point: tuple[int, ...], axes: Sequence[Axis]) -> Iterator[tuple[int, ...]]:
    for index, axis in enumerate(axes):
        for value in axis:
            yield (*point[:index], value, *point[index + 1 :])


def size_of(point: tuple[int, ...]) -> tuple[int, ...]:
    """Orders points from the easiest to check by hand: small, then even, then with the larger values first."""
    return (sum(map(_difficulty, point)), max(point, default=0), *(-value for value in point))


def _difficulty(value: int) -> int:
    return 2 * abs(value) + (value < 0)
