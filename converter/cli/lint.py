"""`compendium lint` and `compendium explain`."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from converter.cli.options import ConfigFile, Jobs, Paths, Reference, With, configured
from converter.cli.terminal import counted, finish, running, say, say_findings, show, tally

if TYPE_CHECKING:
    from converter.lint.findings import Finding


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


def lint(
    paths: Paths = None,
    form: Annotated[ReportFormat, typer.Option("--format", help="The form of the report.")] = ReportFormat.TEXT,
    select: Annotated[list[str] | None, typer.Option(metavar="CODE", help="Only these codes or families.")] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="CODE", help="Not these codes or families.")] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Fix what can be fixed safely.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show what --fix would change, and write nothing.")] = False,
    unsafe_fixes: Annotated[bool, typer.Option("--unsafe-fixes", help="Also make fixes that are guesses.")] = False,
    baseline: Annotated[str | None, typer.Option(metavar="FILE", help="Report only what is not in this file.")] = None,
    update_baseline: Annotated[bool, typer.Option("--update-baseline", help="Accept today's findings.")] = False,
    source: Annotated[list[str] | None, typer.Option(metavar="PATH", help="What PATH is a translation of.")] = None,
    reference: Reference = None,
    with_paths: With = None,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """Report broken HTML, links, enrichers, formulas and translations."""
    from converter.fixing import fix_files
    from converter.lint.baseline import new_findings
    from converter.lint.reports import FORMATS
    from converter.pipeline import Pipeline

    if fix + diff + update_baseline > 1:
        raise typer.BadParameter("give only one of --fix, --diff and --update-baseline")
    with running(jobs) as workers:
        settings = configured(config, paths, with_paths, reference)
        settings = replace(settings, source=tuple(source or settings.source))
        selection = settings.selection.overridden(select or (), ignore or ())
        baseline = baseline or settings.baseline
        if update_baseline and not baseline:
            raise typer.BadParameter("--update-baseline needs --baseline FILE")

        def run() -> list[Finding]:
            found = Pipeline(settings, workers).lint(selection)
            return new_findings(found, Path(baseline)) if baseline and not update_baseline else found

        fixed, findings = fix_files(run, unsafe_fixes) if fix else (0, run())
        if update_baseline and baseline:
            _accept(findings, Path(baseline), selection.codes())
        elif diff:
            _show_diff(findings, unsafe_fixes)
    show(FORMATS[form](findings))
    say(f"Fixed {fixed}; {tally(findings)} left." if fix else f"Found {tally(findings)}.")
    remark = "{} could not be fixed without changing more than the fault." if fix else "--fix would fix {}."
    _advise(findings, unsafe_fixes, remark, was_asked=fix)
    finish(any(finding.severity != "note" or finding.code == "input-unreadable" for finding in findings))


def _accept(findings: list[Finding], baseline: Path, codes: set[str]) -> None:
    from converter.lint.baseline import updated
    from converter.write.disk import write_atomically

    unreadable = [finding for finding in findings if finding.code == "input-unreadable"]
    text, dropped = updated(findings, baseline, codes)
    write_atomically(baseline, text.encode(errors="replace"))
    say_findings(unreadable)
    say(f"Wrote {counted(len(findings) - len(unreadable), 'finding')} to {baseline}.")
    if dropped:
        say(f"Dropped {dropped} that these paths no longer have. If you linted only a part, update from the whole.")
    finish(unreadable)


def _show_diff(findings: list[Finding], unsafe: bool) -> None:
    from converter.lint.fixes import patches_of, plan_rewrites

    rewrites = list(plan_rewrites(patches_of(findings, unsafe)))
    unreadable = [finding for finding in findings if finding.code == "input-unreadable"]
    typer.echo("".join(rewrite.diff() for rewrite in rewrites).encode(), nl=False)
    say_findings(unreadable)
    say(f"Would fix {sum(rewrite.fixed for rewrite in rewrites)} in {counted(len(rewrites), 'file')}.")
    _advise(findings, unsafe, None, was_asked=True)
    finish(rewrites or unreadable)


def _advise(findings: list[Finding], unsafe: bool, if_fixable: str | None, was_asked: bool) -> None:
    from converter.lint.fixes import count_fixes

    wanted, guesses, unwritable = count_fixes(findings, unsafe)
    if wanted and if_fixable:
        say(if_fixable.format(wanted))
    if guesses:
        say(f"--fix --unsafe-fixes would guess at {guesses}{' more' * bool(wanted)}.")
    if unwritable and was_asked:
        say(
            f"{unwritable} could be fixed, but read-only files, databases and zips are never written. "
            "Unzip the archive, or unpack the pack with Foundry's CLI (`fvtt package unpack`), and fix that."
        )


def explain(code: Annotated[str | None, typer.Argument(metavar="[CODE]", help="A code or family.")] = None) -> None:
    """Describe a check, or list them all."""
    from converter.lint.checks import CODES
    from converter.lint.explain import explanation, overview
    from converter.lint.selection import codes_meant

    with running():
        meant = codes_meant([code]) if code else set()
    show("\n".join(explanation(each) for each in CODES.values() if each.name in meant) or overview())
