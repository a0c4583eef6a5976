"""`compendium convert`."""

from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from converter.cli.options import ConfigFile, Jobs, NoCache, Paths, Reference, RunSystem, With, configured
from converter.cli.terminal import counted, finish, running, say, say_findings, tally


class Flavor(StrEnum):
    GFM = "gfm"
    OBSIDIAN = "obsidian"
    MKDOCS = "mkdocs"


class Audience(StrEnum):
    GM = "gm"
    PLAYERS = "players"


def convert(
    paths: Paths = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")] = Path(
        "compendium-docs"
    ),
    flavor: Annotated[Flavor | None, typer.Option(help="The dialect of Markdown.  [default: gfm]")] = None,
    audience: Annotated[Audience, typer.Option(help="Players get no secrets.")] = Audience.GM,
    one_file: Annotated[bool, typer.Option("--one-file", help="One file for each journal, not for each page.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on errors, warnings and a failed validation.")] = False,
    reference: Reference = None,
    with_paths: With = None,
    run_system: RunSystem = False,
    no_cache: NoCache = False,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """Write Markdown docs, rule records and a report."""
    import converter.write.site  # noqa: F401 (before the workers are forked, or each would import it again)
    from converter.pipeline import Pipeline

    with running(jobs) as workers:
        settings = configured(config, paths, with_paths, reference, run_system=run_system, no_cache=no_cache)
        pipeline = Pipeline(settings, workers, audience)
        done = pipeline.convert(output, flavor or settings.flavor, one_file)
    say_findings([*pipeline.unreadable, *(each for each in done.findings if each.code == "formula-syntax")])
    for warning in done.warnings:
        say(f"Warning: {warning}")
    say(f"Wrote {counted(done.pages, 'page')} and {counted(len(pipeline.rules), 'rule')} to {output}.")
    if done.validation:
        statuses = Counter(result.status for result in done.validation.results)
        verdict = ", ".join(f"{count} {status}" for status, count in statuses.items())
        say(f"Against {done.validation.reference}{' (superseded)' if done.validation.superseded else ''}: {verdict}.")
    skipped = {"input": sum(finding.code == "input-skipped" for finding in done.findings)} | done.skipped
    if any(skipped.values()):
        say(f"Skipped or missing: {', '.join(counted(count, kind) for kind, count in skipped.items() if count)}.")
    say(f"Found {tally(done.findings)}. {output / 'report.json'} has the details.")
    faulty = any(each.severity != "note" for each in done.findings) or (
        done.validation and done.validation.failed(True)
    )
    finish(pipeline.unreadable or (strict and faulty))
