"""The public Python API. What is not exported from `converter` is internal, and may change."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal

from converter.config import Config
from converter.lint.findings import Finding
from converter.lint.selection import Selection
from converter.model import CompendiumError
from converter.pipeline import Conversion, Pipeline
from converter.references import Result, Validation
from converter.rules.calc import calculate, check_inputs
from converter.rules.records import Rule
from converter.workers import Workers

__all__ = ["Compendium", "CompendiumError", "Conversion", "Finding", "Result", "Rule", "Validation"]

AnyPath = str | os.PathLike[str]


def _strings(values: Iterable[AnyPath]) -> tuple[str, ...]:
    """Gives paths or codes as strings. A lone string is one of them, and not a list of letters."""
    if isinstance(values, str | os.PathLike):
        values = [values]
    return tuple(os.fspath(value) for value in values)


class Compendium:
    """Reads whatever is at some paths, and offers the commands as methods. It uses no compendium.toml and no cache.

    Raises `CompendiumError` where the command would exit with status 2.
    """

    def __init__(
        self,
        *paths: AnyPath,
        with_paths: Iterable[AnyPath] = (),
        source: Iterable[AnyPath] = (),
        reference: AnyPath | None = None,
        audience: Literal["gm", "players"] = "gm",
        jobs: int = 1,
        run_system: bool = False,
        since: AnyPath | None = None,
        glossary: AnyPath | None = None,
        language: str | None = None,
    ) -> None:
        config = Config(
            paths=_strings(paths),
            with_paths=_strings(with_paths),
            source=_strings(source),
            reference=None if reference is None else os.fspath(reference),
            run_system=run_system,
            since=None if since is None else os.fspath(since),
            glossary=None if glossary is None else os.fspath(glossary),
            language=language,
            use_cache=False,
        )
        with Workers(jobs) as self._workers:
            self._pipeline = Pipeline(config, self._workers, audience)

    @property
    def unreadable(self) -> list[Finding]:
        """The inputs that could not be read. Everything else was."""
        with self._workers:
            return self._pipeline.unreadable

    def rules(self) -> list[Rule]:
        with self._workers:
            return list(self._pipeline.rules)

    def validate(self) -> Validation:
        with self._workers:
            return self._pipeline.verdict()

    def calc(self, inputs: Mapping[str, int | Fraction]) -> dict[str, Any]:
        """Works out each value that the inputs determine, by rule id. A roll gives `{"min": ..., "max": ...}`."""
        calculation = calculate(self.rules(), {name: Fraction(value) for name, value in inputs.items()})
        check_inputs(calculation)
        return dict(calculation.to_json()["values"])

    def lint(self, *, select: Iterable[str] = (), ignore: Iterable[str] = ()) -> list[Finding]:
        with self._workers:
            return self._pipeline.lint(Selection(_strings(select), _strings(ignore)))

    def convert(
        self,
        output: AnyPath,
        *,
        flavor: Literal["gfm", "obsidian", "mkdocs"] = "gfm",
        one_file: bool = False,
        force: bool = False,
    ) -> Conversion:
        with self._workers:
            return self._pipeline.convert(Path(output), flavor, one_file, force)
