"""compendium.toml. It holds settings only, and can name no code to run."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from converter import schemas
from converter.lint.selection import Selection, codes_meant
from converter.model import CompendiumError
from converter.systems.wordings import Wordings
from converter.write.settings import SiteSettings

FILE_NAME = "compendium.toml"


@dataclass(frozen=True)
class Config:
    """The settings of one run. Paths start from the working folder."""

    paths: tuple[str, ...] = ()
    with_paths: tuple[str, ...] = ()
    source: tuple[str, ...] = ()
    reference: str | None = None
    flavor: str = "gfm"
    baseline: str | None = None
    enrichers: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    selection: Selection = field(default_factory=Selection)
    exclude: tuple[str, ...] = ()
    """Paths or globs that are never read."""
    packs: Mapping[str, str] = field(default_factory=dict)
    """The folder or file of each pack that cannot be found from its manifest."""
    entry: str | None = None
    """The system's entry point, from the root of its repository."""
    glossary: str | None = None
    templates: str | None = None
    properties: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a type such as `Item.weapon`, the path of each value to show, by its label."""
    wordings: Wordings = field(default_factory=Wordings)
    site: SiteSettings = field(default_factory=SiteSettings)

    # Only the command line or the API can set these.
    since: str | None = None
    language: str | None = None
    run_system: bool = False
    use_cache: bool = True


def find_config(paths: Sequence[str]) -> Config:
    """The nearest file at or above the first path, or the working folder. Files are never merged."""
    start = Path(paths[0] if paths else ".").resolve()
    found = (folder / FILE_NAME for folder in (start, *start.parents) if (folder / FILE_NAME).is_file())
    return next(map(read_config, found), Config())


def read_config(path: Path) -> Config:
    try:
        data = tomllib.loads(path.read_text("utf-8-sig"))
        _check(data)
        wordings = Wordings(data.get("wordings"))
    except (OSError, ValueError, RecursionError, CompendiumError) as error:
        raise CompendiumError(f"{path}: {error.strerror if isinstance(error, OSError) else error}") from error

    def beside(relative: str) -> str:
        return os.path.relpath(path.parent / relative)

    def path_at(table: dict[str, Any], key: str) -> str | None:
        return beside(table[key]) if key in table else None

    reference, site = data.get("reference"), data.get("site", {})
    ignore_in = {pattern: tuple(codes) for pattern, codes in data.get("per-path-ignores", {}).items()}
    return Config(
        paths=tuple(map(beside, data.get("paths", ()))),
        with_paths=tuple(map(beside, data.get("with", ()))),
        source=tuple(map(beside, data.get("source", ()))),
        reference=beside(reference) if reference and reference.endswith((".json", ".toml")) else reference,
        flavor=data.get("flavor", Config.flavor),
        baseline=path_at(data, "baseline"),
        enrichers=(*data.get("enrichers", ()), *wordings.names),
        words=tuple(data.get("words", ())),
        selection=Selection(
            tuple(data.get("select", ())),
            tuple(data.get("ignore", ())),
            ignore_in,
            data.get("severities", {}),
            path.parent,
        ),
        exclude=tuple(map(beside, data.get("exclude", ()))),
        packs={name: beside(place) for name, place in data.get("packs", {}).items()},
        entry=data.get("entry"),
        glossary=path_at(data, "glossary"),
        templates=path_at(data, "templates"),
        properties=data.get("properties", {}),
        wordings=wordings,
        site=SiteSettings(**site | {"home": path_at(site, "home")}),
    )


def _check(data: dict[str, Any]) -> None:
    valid = schemas.load("config")["properties"]
    if unknown := [key for key in data if key not in valid]:
        raise ValueError(f"unknown key {unknown[0]}; the valid keys are {', '.join(valid)}")
    if violation := schemas.violation("config", data):
        raise ValueError(violation)
    reference = data.get("reference", "")
    is_a_path = any(character in reference for character in "./\\")
    if is_a_path and not reference.endswith((".json", ".toml")):
        raise ValueError(
            "reference must be a built-in game, a rules.json or a .toml; to run code, give it with --reference"
        )
    per_path = [code for codes in data.get("per-path-ignores", {}).values() for code in codes]
    codes_meant([*data.get("select", ()), *data.get("ignore", ()), *data.get("severities", ()), *per_path])
