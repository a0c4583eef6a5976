"""A Python module as a reference: each public function is a derived value, and its parameters the inputs."""

import inspect
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from decimal import Decimal
from fractions import Fraction
from functools import partial
from pathlib import Path
from types import ModuleType

from converter.model import CompendiumError
from converter.references.reference import Failure, Function, Outcome, Point, Reference, declared_ranges, snake_case


def load_python(path: Path, name: str) -> Reference:
    module = ModuleType(f"_reference_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look their module up by name
    try:
        with _importing_from(path.parent), redirect_stdout(sys.stderr):
            exec(compile(path.read_bytes(), name, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise CompendiumError(f"{name}: the reference could not be loaded: {_cause(error)}") from error
    return from_module(module, name)


def from_module(module: ModuleType, name: str) -> Reference:
    """The functions in `__all__` or, without that, the public ones that the module itself defines."""
    exported = getattr(module, "__all__", None)

    def is_rule(identifier: str, value: object) -> bool:
        if not callable(value) or not inspect.isfunction(inspect.unwrap(value)):
            return False
        return identifier in exported if exported else value.__module__ == module.__name__ and identifier[0] != "_"

    functions = tuple(_function(*member) for member in vars(module).items() if is_rule(*member))
    superseded = getattr(module, "SUPERSEDED", None)
    ranges = declared_ranges(name, getattr(module, "RANGES", {}))
    return Reference(name, functions, ranges, str(superseded) if superseded else None)


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Lets a reference import the game's code beside it, as a script could, and leaves no `__pycache__` there."""
    before = sys.path, sys.dont_write_bytecode
    sys.path, sys.dont_write_bytecode = [str(folder), *sys.path], True
    try:
        yield
    finally:
        sys.path, sys.dont_write_bytecode = before


def _function(identifier: str, function: Callable[..., object]) -> Function:
    parameters = [
        parameter
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    keywords = [parameter.name for parameter in parameters if parameter.kind is parameter.KEYWORD_ONLY]
    names = tuple(snake_case(parameter.name) for parameter in parameters)
    return Function(snake_case(identifier), names, partial(_compute, function, keywords))


def _compute(function: Callable[..., object], keywords: list[str], points: Sequence[Point]) -> list[Outcome]:
    # What a reference prints must not land in the JSON on standard output.
    with redirect_stdout(sys.stderr):
        return [_outcome(function, keywords, point) for point in points]


def _outcome(function: Callable[..., object], keywords: list[str], point: Point) -> Outcome:
    positional = len(point) - len(keywords)
    try:
        value = function(*point[:positional], **dict(zip(keywords, point[positional:], strict=True)))
        if isinstance(value, int | Fraction | Decimal):
            return Fraction(value)
    except (Exception, SystemExit) as error:
        return Failure(_cause(error))
    if isinstance(value, float) and math.isfinite(value):
        return value
    return Failure(f"it returned {value!r:.40}, which is not a number")


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
