"""The data paths that a game is seen to have, and the near misses of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

Path = tuple[str, ...]

_SHORT_STEP, _LONG_STEP = 4, 8
_LEAST_USES = 5
"""A step that is not stored counts as right when this many documents use it."""
_TIMES_MORE_USES = 4
_FEW_USES = 2
_ABBREVIATION = 3
_LEAST_TABLE_ENTRIES = 4
_SUBTRACTION = re.compile(r"(.+?)-([0-9]*)")


class Miss(NamedTuple):
    """A step of a path that names nothing."""

    position: int
    correct: Path | None = None
    """The whole path that was probably meant."""


def _singular(key: str) -> str:
    return re.sub("ies$", "y", key.lower())


def is_slip(typed: str, meant: str) -> bool:
    """Whether one key could be a mistyping of another. Short keys often differ by one letter on purpose."""
    if _singular(typed) == _singular(meant):
        return True
    if re.sub(r"\d", "", typed) == re.sub(r"\d", "", meant) or min(len(typed), len(meant)) < 3:
        return False
    if len(typed) == len(meant) <= _SHORT_STEP and sorted(typed) != sorted(meant):
        return False
    allowed = 2 if min(len(typed), len(meant)) >= _LONG_STEP else 1
    return OSA.distance(typed.lower(), meant.lower(), score_cutoff=allowed) <= allowed


class Vocabulary:
    """The paths of one game system: those that are used, those that are known, and those that documents store."""

    def __init__(self, used: Iterable[Path], known: Iterable[Path], records: Sequence[dict[str, Any]]) -> None:
        self._uses: dict[Path, Counter[str]] = defaultdict(Counter)
        self._known: dict[Path, set[str]] = defaultdict(set)
        self._stored: dict[Path, list[dict[str, Any]]] = {(): list(records)}
        self._certain: dict[Path, set[str]] = {}
        for path in used:
            for position, step in enumerate(path):
                self._uses[path[:position]][step] += 1
        for path in known:
            for position, step in enumerate(path):
                self._known[path[:position]].add(step)

    def near_miss(self, path: Path) -> Miss | None:
        """Gives the first step of a path that is probably a mistake."""
        for position, step in enumerate(path):
            above, below = path[:position], path[position + 1 :]
            if step in self.certain_steps(above):
                continue
            if correct := self._subtraction(above, step, below) or self._likelier(above, step, below):
                return Miss(position, (*above, correct, *below))
            if self._uses[above][step] <= _FEW_USES and (rearranged := self._rearranged(above, step, below)):
                return Miss(position, rearranged)
            if self._is_fixed_table(above):
                return Miss(position)
        return None

    def has(self, path: Path) -> bool:
        """Whether a path is known, stored or used."""
        return all(step in self._steps(path[:position]) for position, step in enumerate(path))

    def certain_steps(self, above: Path) -> set[str]:
        """Gives the steps that are known or stored below a path."""
        if above not in self._certain:
            # In YAML, a key may be a number.
            stored = set().union(*self._objects_at(above))
            self._certain[above] = self._known[above].union(map(str, stored))
        return self._certain[above]

    def _steps(self, above: Path) -> set[str]:
        return self.certain_steps(above).union(self._uses[above])

    def _objects_at(self, path: Path) -> list[dict[str, Any]]:
        if path not in self._stored:
            values = [holder.get(path[-1]) for holder in self._objects_at(path[:-1])]
            self._stored[path] = [value for value in values if isinstance(value, dict)]
        return self._stored[path]

    def _subtraction(self, above: Path, step: str, below: Path) -> str | None:
        """Gives `level - 2` for `level-2`, in which Foundry takes the minus for a part of the name."""
        found = _SUBTRACTION.fullmatch(step)
        if found and not below and found[1] in self._steps(above):
            return f"{found[1]} - {found[2]}"
        return None

    def _likelier(self, above: Path, step: str, below: Path) -> str | None:
        """Gives a step of nearly the same spelling that fits the rest of the path, and has much more in its favour."""
        uses, certain = self._uses[above], self.certain_steps(above)
        for other in sorted(self._steps(above) - {step}, key=lambda other: (-uses[other], other)):
            if other in certain:
                is_likelier = uses[step] <= max(_FEW_USES, uses[other])
            else:
                is_likelier = uses[other] >= max(_LEAST_USES, _TIMES_MORE_USES * uses[step])
            is_shortened = bool(below) and other in certain and len(step) == _ABBREVIATION and other.startswith(step)
            if is_likelier and (is_shortened or is_slip(step, other)) and self.has((*above, other, *below[:1])):
                return other
        return None

    def _rearranged(self, above: Path, step: str, below: Path) -> Path | None:
        """Gives an established path that differs by a lost dot, a lost step or a wrong step before this one."""
        for other in sorted(self._steps(above) - {step}):
            rest = step.removeprefix(other)
            if rest != step and self._is_established((*above, other, rest, *below)):
                return (*above, other, rest, *below)
            is_pasted_twice = rest != step and (rest, *below) == (*above[1:], other)
            if is_pasted_twice:
                return (*above, other)
        if not below or not above or above[-1] not in self.certain_steps(above[:-1]):
            return None
        candidates = [(*above, other, step, *below) for other in sorted(self._steps(above))]
        if len(above) > 1:
            candidates += [(*above[:-1], other, step, *below) for other in sorted(self._steps(above[:-1]))]
        return next(filter(self._is_established, candidates), None)

    def _is_established(self, path: Path) -> bool:
        return path[-1] in self.certain_steps(path[:-1]) or self._uses[path[:-1]][path[-1]] >= _LEAST_USES

    def _is_fixed_table(self, path: Path) -> bool:
        """Whether all documents store the same entries here, each of the same shape, as they do the abilities."""
        tables = [table for table in self._objects_at(path) if table]
        if len(tables) < _LEAST_USES or any(table.keys() != tables[0].keys() for table in tables):
            return False
        shapes = {frozenset(entry) if isinstance(entry, dict) else None for entry in tables[0].values()}
        return len(tables[0]) >= _LEAST_TABLE_ENTRIES and len(shapes) == 1 and None not in shapes
