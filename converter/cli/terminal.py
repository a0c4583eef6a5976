"""Results go to standard output; progress, summaries and errors to standard error."""

from __future__ import annotations

import gc
import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import typer

if TYPE_CHECKING:
    from converter.lint.findings import Finding
    from converter.workers import Progress, Workers

FOUND_FAULTS, COULD_NOT_RUN = 1, 2

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_SEVERITY = re.compile(r"(?<=: )(error|warning|note)\[[a-z-]+\]")


@contextmanager
def running(jobs: int = 1) -> Iterator[Workers]:
    """Around the work of a command: gives it workers, and turns what stops it into a message and a status."""
    from concurrent.futures import BrokenExecutor

    from converter.model import CompendiumError
    from converter.workers import Workers, tune_interpreter

    tune_interpreter()
    try:
        with _progress() as progress, Workers(jobs, progress) as workers:
            yield workers
    except (CompendiumError, BrokenExecutor) as error:
        say(f"error: {error}")
        raise typer.Exit(COULD_NOT_RUN) from None
    except Exception as error:
        if isinstance(error, typer.Exit | typer.BadParameter | OSError) or sys.flags.dev_mode:
            raise
        say(f"error: a bug in compendium, not in your files: {error!r}. Set PYTHONDEVMODE=1 to see where.")
        raise typer.Exit(COULD_NOT_RUN) from None


@contextmanager
def _progress() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    import rich.console
    import rich.progress

    # With no thread to refresh it, as forking beside a thread is not safe.
    bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True, auto_refresh=False)
    task = bar.add_task("")

    def advance(step: str, done: int, total: int) -> None:
        if done == total:
            bar.stop()
        else:
            bar.start()
            bar.update(task, description=step, completed=done, total=total, refresh=True)

    try:
        yield advance
    finally:
        bar.stop()


def say(message: str) -> None:
    _echo(message + "\n", to_stderr=True)


def show(result: str) -> None:
    _echo(result, to_stderr=False)


def show_json(data: Any) -> None:
    typer.echo(json.dumps(data, indent=2, ensure_ascii=False))


def _echo(text: str, to_stderr: bool) -> None:
    stream = sys.stderr if to_stderr else sys.stdout
    if (stream.isatty() or os.environ.get("FORCE_COLOR")) and not os.environ.get("NO_COLOR"):
        text = _SEVERITY.sub(lambda found: typer.style(found[0], fg=_COLOURS[found[1]], bold=True), text)
    typer.echo(text, nl=False, err=to_stderr, color=True)


def say_findings(findings: Sequence[Finding]) -> None:
    from converter.lint.reports.text import headline

    for finding in findings:
        say(headline(finding))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 'es' if noun.endswith(('ch', 'x')) else 's'}"


def tally(findings: Sequence[Finding]) -> str:
    counts = {severity: sum(finding.severity == severity for finding in findings) for severity in _COLOURS}
    return ", ".join(counted(count, severity) for severity, count in counts.items() if count) or "nothing"


def finish(failed: object) -> None:
    # The process is about to end, and a last search of the whole model for garbage would only delay that.
    gc.freeze()
    raise typer.Exit(FOUND_FAULTS if failed else 0)
