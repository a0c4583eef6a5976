"""The arguments and options that several commands share."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from converter.config import Config


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATH...",
        help="Files, folders or zips; - is standard input. Without a PATH, the paths in compendium.toml are read.",
        show_default=False,
    ),
]
With = Annotated[
    list[str] | None,
    typer.Option(
        "--with", metavar="PATH", help="Another package that links may lead to, such as the system. Can be repeated."
    ),
]
Reference = Annotated[
    str | None,
    typer.Option(
        metavar="REF",
        help="What to compare formulas with: the name of a built-in game, a .py or .mjs module, .toml bindings, or an "
        "earlier rules.json.",
    ),
]
Jobs = Annotated[
    int, typer.Option("--jobs", "-j", metavar="N", min=0, help="Processes to use; 0 is one for each core.")
]
ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config", metavar="FILE", help="Read the settings from this file, not from the nearest compendium.toml."
    ),
]
RunSystem = Annotated[
    bool,
    typer.Option(
        "--run-system", help="Run the game system's own code in a sandbox. Give the system as PATH or --with."
    ),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Do not read or write the cache.")]
TextOrJson = Annotated[Format, typer.Option("--format", help="How to print the result.")]


def configured(
    file: Path | None,
    paths: list[str] | None,
    with_paths: list[str] | None,
    reference: str | None = None,
    *,
    run_system: bool = False,
    no_cache: bool = False,
) -> Config:
    """Reads the project's settings, and overrides them with what was typed."""
    from dataclasses import replace

    from converter.config import find_config, read_config

    if reference and reference.lower().endswith(".toml") and not run_system:
        raise typer.BadParameter(f"{reference} binds rules to the system's own code, so it needs --run-system")
    config = read_config(file) if file else find_config(paths or ())
    return replace(
        config,
        paths=tuple(paths or config.paths),
        with_paths=tuple(dict.fromkeys((*(with_paths or ()), *config.with_paths))),
        reference=reference or config.reference,
        run_system=run_system,
        use_cache=not no_cache,
    )
