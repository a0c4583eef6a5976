"""The command line. Each command imports what it needs when it runs, so that `--help` is quick."""

import os
import sys
from io import TextIOWrapper
from typing import Annotated

import typer

from converter.cli import convert, extract, lint, rules
from converter.cli.terminal import COULD_NOT_RUN
from converter.workers import tune_interpreter

app = typer.Typer(
    help="Convert, lint and validate Foundry VTT compendia.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (convert.convert, lint.lint, rules.rules, rules.validate, rules.calc, extract.extract, lint.explain):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"compendium {version('compendium-converter')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # A pipe or file gets the same bytes whatever the console's code page is.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    tune_interpreter()
    try:
        app()
    except OSError as error:
        typer.echo(f"error: {error}", err=True)
        # Python would fail in the same way when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(COULD_NOT_RUN)
