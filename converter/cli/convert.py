"""`compendium convert`."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from converter.cli.options import ConfigFile, Jobs, NoCache, Paths, Reference, RunSystem, With, configured
from converter.cli.terminal import counted, finish, running, say, say_findings, tally

if TYPE_CHECKING:
    from converter.pipeline import Conversion

_USUAL_OUTPUT = Path("compendium-docs")


class Flavor(StrEnum):
    GFM = "gfm"
    OBSIDIAN = "obsidian"
    MKDOCS = "mkdocs"


class Audience(StrEnum):
    GM = "gm"
    PLAYERS = "players"


def convert(
    paths: Paths = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write.")] = _USUAL_OUTPUT,
    flavor: Annotated[
        Flavor | None, typer.Option(help="Markdown for GitHub, Obsidian or MkDocs.  [default: gfm]")
    ] = None,
    audience: Annotated[Audience, typer.Option(help="For players, all secrets are left out.")] = Audience.GM,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Publish only this language, such as fr.")
    ] = None,
    one_file: Annotated[bool, typer.Option("--one-file", help="One file for each journal, not for each page.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite output files that you have edited.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on errors, warnings and a failed validation.")] = False,
    reference: Reference = None,
    with_paths: With = None,
    run_system: RunSystem = False,
    no_cache: NoCache = False,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """Write Markdown docs, rule records and a report.

    Example: compendium convert my-module -o docs --flavor obsidian
    """
    from converter.pipeline import Pipeline

    with running(jobs) as workers:
        settings = configured(config, paths, with_paths, reference, run_system=run_system, no_cache=no_cache)
        pipeline = Pipeline(replace(settings, language=language), workers, audience)
        done = pipeline.convert(output, flavor or settings.flavor, one_file, force)
    say_findings([*pipeline.unreadable, *(each for each in done.findings if each.code == "formula-syntax")])
    _say_summary(done, len(pipeline.rules), output)
    _say_edited(output, done.edited)
    if audience == Audience.PLAYERS:
        _warn_of_leftovers(output, done.edited)
    is_incomplete = pipeline.unreadable or done.failures or done.edited
    finish(is_incomplete or (strict and _has_faults(done)))


def _has_faults(done: Conversion) -> bool:
    fails_validation = done.validation is not None and done.validation.failed(strict=True)
    return fails_validation or any(finding.severity != "note" for finding in done.findings)


def _say_summary(done: Conversion, rule_count: int, output: Path) -> None:
    for failure in done.failures:
        say(f"error: {failure}")
    for warning in done.warnings:
        say(f"Warning: {warning}")
    say(f"Wrote {counted(done.pages, 'page')} and {counted(rule_count, 'rule')} to {output}.")
    if done.validation and done.validation.results:
        statuses = Counter(result.status for result in done.validation.results)
        verdict = ", ".join(f"{count} {status}" for status, count in statuses.items())
        say(f"Against {done.validation.reference}{' (superseded)' if done.validation.superseded else ''}: {verdict}.")
    skipped = {"input": sum(finding.code == "input-skipped" for finding in done.findings)} | done.skipped
    if any(skipped.values()):
        say(f"Skipped or missing: {', '.join(counted(count, kind) for kind, count in skipped.items() if count)}.")
    say(f"Found {tally(done.findings)}. {output / 'report.json'} has the details.")


def _warn_of_leftovers(output: Path, edited: tuple[str, ...]) -> None:
    """Warns of what an earlier run for the game master may have left in a folder for players."""
    if edited:
        say("Warning: the files that were kept may hold secrets from an earlier run. Check them before you share them.")
    if (output / "site").is_dir():
        say(f"Warning: {output / 'site'} may hold secrets from an earlier run. Build it again before you share it.")


def _say_edited(output: Path, edited: tuple[str, ...]) -> None:
    if edited:
        say(f"Kept {counted(len(edited), 'file')} that you have edited. --force replaces or removes edited files.")
    for path in edited:
        say(f"  {output / path}")
