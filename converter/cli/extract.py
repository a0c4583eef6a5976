"""`compendium extract`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from converter.cli.options import ConfigFile, Jobs, NoCache, configured
from converter.cli.terminal import counted, finish, running, say, say_findings

_LISTED = 20


class Keys(StrEnum):
    ID = "id"
    NAME = "name"


def extract(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="The system or module, as a folder or zip.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write or update.")],
    keys: Annotated[Keys, typer.Option(help="Whether a new file has ids or names as keys.")] = Keys.ID,
    since: Annotated[
        str | None, typer.Option(metavar="PATH", help="The source's previous version, to follow renamed documents.")
    ] = None,
    no_fill: Annotated[bool, typer.Option("--no-fill", help="Do not add strings that have no translation.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace translations by the source too. Use it only on an export.")
    ] = False,
    no_cache: NoCache = False,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """Write or update the Babele files of a translation.

    Translated strings are kept.

    Example: compendium extract my-system -o compendium/fr
    """
    from dataclasses import replace

    from converter.pipeline import Pipeline
    from converter.translate.entries import Options

    with running(jobs) as workers:
        # A translator's compendium.toml names the translation's own inputs, which are no part of this job.
        settings = replace(configured(config, paths, None, no_cache=no_cache), source=(), with_paths=(), since=since)
        pipeline = Pipeline(settings, workers)
        done = pipeline.extract(output, Options(by_id=keys == Keys.ID, fill=not no_fill, force=force))
    changes = done.changes
    say_findings(pipeline.unreadable)
    for old, new in changes.renamed:
        say(f'Moved the translation of "{old}" to "{new}".')
    if changes.orphans:
        more = f" and {len(changes.orphans) - _LISTED} more" if len(changes.orphans) > _LISTED else ""
        say(
            f"These entries were kept, but the source does not have them: {', '.join(changes.orphans[:_LISTED])}{more}."
        )
    if changes.replaced:
        say(f"Warning: --force replaced or removed {counted(changes.replaced, 'translated string')}.")
        say(f"The old text is in {output}: {', '.join(done.backups)}. Delete these copies if you do not need them.")
    if changes.without_key:
        say(f"Left out {counted(changes.without_key, 'document')} with no id, name or range to use as a key.")
    say(
        f"Wrote {counted(len(done.written), 'file')} to {output}: {counted(changes.added, 'string')} added, "
        f"{changes.refreshed} updated from the source, {changes.kept} kept as translated."
    )
    finish(pipeline.unreadable)
