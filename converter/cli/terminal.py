"""Results go to standard output; progress, summaries and errors to standard error."""

from __future__ import annotations

import gc
import json
import os
import re
import signal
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
# A name or a quotation from the input must not be able to steer the terminal, or reverse the text after it.
_CONTROL = re.compile("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f\\u202a-\\u202e\\u2066-\\u2069]")
_KILLED_BY_SIGNAL = 128


@contextmanager
def running(jobs: int = 1) -> Iterator[Workers]:
    """Gives workers to a command, and turns whatever stops it into a message and an exit status."""
    from concurrent.futures import BrokenExecutor

    from converter.model import CompendiumError
    from converter.workers import Workers

    try:
        with _exit_on_sigterm(), _progress() as progress, Workers(jobs, progress) as workers:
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
def _exit_on_sigterm() -> Iterator[None]:
    """Makes SIGTERM an ordinary exit, which stops the processes that we started and removes unfinished files."""
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(_KILLED_BY_SIGNAL + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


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
    text = json.dumps(data, indent=2, ensure_ascii=False)
    typer.echo(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def show_patch(patch: str) -> None:
    """Shows a diff. A pipe or a file gets its exact bytes, so that it can be applied."""
    if sys.stdout.isatty():
        show(patch)
    else:
        typer.echo(patch.encode(), nl=False)


def _echo(text: str, to_stderr: bool) -> None:
    stream = sys.stderr if to_stderr else sys.stdout
    text = _CONTROL.sub(" ", text)
    if (stream.isatty() or os.environ.get("FORCE_COLOR")) and not os.environ.get("NO_COLOR"):
        text = _SEVERITY.sub(lambda found: typer.style(found[0], fg=_COLOURS[found[1]], bold=True), text)
    typer.echo(text, nl=False, err=to_stderr, color=True)


def say_findings(findings: Sequence[Finding]) -> None:
    from converter.lint.reports.text import headline

    for finding in findings:
        say(headline(finding))


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun}es" if noun.endswith(("ch", "x")) else f"{count} {noun}s"


def tally(findings: Sequence[Finding]) -> str:
    counts = {severity: sum(finding.severity == severity for finding in findings) for severity in _COLOURS}
    return ", ".join(counted(count, severity) for severity, count in counts.items() if count) or "nothing"


def finish(failed: object) -> None:
    # The process is about to end, and a last search of the whole model for garbage would only delay that.
    gc.freeze()
    raise typer.Exit(FOUND_FAULTS if failed else 0)
