"""compendium.toml. It holds settings only, and can name no code to run."""

import os
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from converter import schemas
from converter.lint.selection import Selection, codes_meant
from converter.model import CompendiumError

FILE_NAME = "compendium.toml"


@dataclass(frozen=True)
class Config:
    paths: tuple[str, ...] = ()
    with_paths: tuple[str, ...] = ()
    source: tuple[str, ...] = ()
    reference: str | None = None
    flavor: str = "gfm"
    baseline: str | None = None
    enrichers: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    selection: Selection = field(default_factory=Selection)


def find_config(paths: Sequence[str]) -> Config:
    """The nearest file at or above the first path, or the working folder. Files are never merged."""
    start = Path(paths[0] if paths else ".").resolve()
    found = (folder / FILE_NAME for folder in (start, *start.parents) if (folder / FILE_NAME).is_file())
    return next(map(read_config, found), Config())


def read_config(path: Path) -> Config:
    try:
        data = tomllib.loads(path.read_text("utf-8-sig"))
        _check(data)
    except (OSError, ValueError, RecursionError, CompendiumError) as error:
        raise CompendiumError(f"{path}: {error.strerror if isinstance(error, OSError) else error}") from error

    def beside(relative: str) -> str:
        return os.path.relpath(path.parent / relative)

    reference = data.get("reference")
    ignore_in = {pattern: tuple(codes) for pattern, codes in data.get("per-path-ignores", {}).items()}
    return Config(
        paths=tuple(map(beside, data.get("paths", ()))),
        with_paths=tuple(map(beside, data.get("with", ()))),
        source=tuple(map(beside, data.get("source", ()))),
        reference=beside(reference) if reference and reference.endswith(".json") else reference,
        flavor=data.get("flavor", Config.flavor),
        baseline=beside(data["baseline"]) if "baseline" in data else None,
        enrichers=tuple(data.get("enrichers", ())),
        words=tuple(data.get("words", ())),
        selection=Selection(
            tuple(data.get("select", ())),
            tuple(data.get("ignore", ())),
            ignore_in,
            data.get("severities", {}),
            path.parent,
        ),
    )


def _check(data: dict[str, Any]) -> None:
    valid = schemas.load("config")["properties"]
    if unknown := [key for key in data if key not in valid]:
        raise ValueError(f"unknown key {unknown[0]}; the valid keys are {', '.join(valid)}")
    if violation := schemas.violation("config", data):
        raise ValueError(violation)
    if not (reference := data.get("reference", "")).endswith(".json") and set(reference) & set("./\\"):
        raise ValueError("reference must be a built-in or a rules.json; to run code, give it with --reference")
    per_path = [code for codes in data.get("per-path-ignores", {}).values() for code in codes]
    codes_meant([*data.get("select", ()), *data.get("ignore", ()), *data.get("severities", ()), *per_path])
