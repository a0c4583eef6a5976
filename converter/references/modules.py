"""A Python or JavaScript module as a reference: each public function is a value, and its parameters are the inputs."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from pathlib import Path
from types import ModuleType

from converter.model import CompendiumError
from converter.references import runner
from converter.references.process import ReferenceProcess
from converter.references.reference import Failure, Function, Outcome, Point, Reference, declared_ranges, snake_case
from converter.references.runner import Message

_FOLDER = Path(__file__).parent


def from_module(module: ModuleType, name: str) -> Reference:
    """Makes a reference of a built-in module, which runs in this process."""
    return _Module(name, _FOLDER / name, partial(runner.answer, module)).reference(runner.describe(module))


def load_python(path: Path, name: str) -> Reference:
    # -B leaves no __pycache__ in the user's folder, -P keeps our folder off the import path, and -u prints at once.
    command = [sys.executable, "-BPu", str(_FOLDER / "runner.py"), str(path.resolve())]
    return _served(path, name, ReferenceProcess(name, command, shows_output=True))


def load_javascript(path: Path, name: str) -> Reference:
    try:
        process = ReferenceProcess(name, ["node", str(_FOLDER / "runner.mjs"), str(path.resolve())], shows_output=False)
    except OSError as error:
        raise CompendiumError(
            f"{name}: a JavaScript reference needs Node.js, and `node` could not be started ({error.strerror}). "
            "Install it from https://nodejs.org, or write the reference in Python."
        ) from error
    return _served(path, name, process)


def _served(path: Path, name: str, process: ReferenceProcess) -> Reference:
    return _Module(name, path.resolve(), process.ask).reference(process.ask(None))


@dataclass(frozen=True)
class _Module:
    """Turns the messages of a runner into functions and their outcomes."""

    name: str
    path: Path
    ask: Callable[[Message], Message]

    def reference(self, description: Message) -> Reference:
        self._check(description)
        optional = self._optional(description)
        functions = tuple(
            Function(
                snake_case(identifier),
                tuple(map(snake_case, signature["parameters"])),
                partial(self._compute, identifier),
                defaults=frozenset(map(snake_case, signature["defaults"])),
                is_optional=identifier in optional,
            )
            for identifier, signature in description["functions"].items()
        )
        ranges, superseded = declared_ranges(self.name, description["ranges"]), description["superseded"]
        return Reference(self.name, functions, ranges, str(superseded) if superseded else None)

    def _check(self, reply: Message) -> None:
        if "error" in reply:
            raise CompendiumError(f"{self.name}: the reference could not be run: {self._cause(reply)}")

    def _optional(self, description: Message) -> list[str]:
        optional = description["optional"]
        if not isinstance(optional, list | tuple):
            raise CompendiumError(f"{self.name}: OPTIONAL must be a list of the names of functions")
        for name in optional:
            if not isinstance(name, str) or name not in description["functions"]:
                raise CompendiumError(f"{self.name}: OPTIONAL lists {name!r}, but there is no function of that name")
        return list(optional)

    def _compute(self, identifier: str, points: Sequence[Point]) -> list[Outcome]:
        reply = self.ask({"name": identifier, "points": [list(map(_encoded, point)) for point in points]})
        self._check(reply)
        return list(map(self._outcome, reply["outcomes"]))

    def _outcome(self, outcome: Message) -> Outcome:
        if "ratio" in outcome:
            return Fraction(*outcome["ratio"])
        if "float" in outcome:
            return float(outcome["float"])
        if "refused" in outcome:
            return Failure("these inputs are out of its range", is_refusal=True)
        return Failure(self._cause(outcome))

    def _cause(self, failure: Message) -> str:
        """Puts the file and line before an error. The file is shown beside the reference as the user named it."""
        file = Path(failure["file"])
        if file.is_relative_to(self.path.parent):
            file = Path(self.name).parent / file.relative_to(self.path.parent)
        line = f":{failure['line']}" if failure["line"] else ""
        return f"{file.as_posix()}{line}: {failure['error']}"


def _encoded(value: int | Fraction | None) -> int | list[int] | None:
    """Sends a whole number as an integer, since a function may use it as an index or a count."""
    if value is None:
        return None
    return value.numerator if value.denominator == 1 else [value.numerator, value.denominator]
