"""`compendium lint` and `compendium explain`."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from converter.cli.options import ConfigFile, Jobs, NoCache, Paths, Reference, RunSystem, With, configured
from converter.cli.terminal import counted, finish, running, say, say_findings, show, show_patch, tally

if TYPE_CHECKING:
    from converter.config import Config
    from converter.lint.baseline import Identity
    from converter.lint.findings import Finding

_STALE_ENTRIES_SHOWN = 10


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"


def lint(
    paths: Paths = None,
    form: Annotated[ReportFormat, typer.Option("--format", help="How to print the report.")] = ReportFormat.TEXT,
    select: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="Run only these checks, as in link,data-id.")
    ] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="CODE", help="Do not run these checks.")] = None,
    notes: Annotated[bool, typer.Option("--notes", help="List the notes too, and do not only count them.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Fix what can be fixed safely.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Show what --fix would change, and write nothing.")] = False,
    unsafe_fixes: Annotated[
        bool, typer.Option("--unsafe-fixes", help="With --fix, also make fixes that are guesses.")
    ] = False,
    baseline: Annotated[
        str | None, typer.Option(metavar="FILE", help="Hide the findings that this file lists.")
    ] = None,
    update_baseline: Annotated[
        bool, typer.Option("--update-baseline", help="Write all findings to the --baseline file.")
    ] = False,
    source: Annotated[list[str] | None, typer.Option(metavar="PATH", help="The original that PATH translates.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="PATH", help="An older --source, to find what has changed.")
    ] = None,
    glossary: Annotated[
        str | None, typer.Option(metavar="FILE", help="A CSV or JSON file of translated terms.")
    ] = None,
    reference: Reference = None,
    with_paths: With = None,
    run_system: RunSystem = False,
    no_cache: NoCache = False,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """Report broken HTML, links, data, formulas and translations.

    Exits with 1 on an error or a warning. `compendium explain` lists the checks.

    Example: compendium lint my-module --with my-system --fix
    """
    from converter.fixing import fix_files
    from converter.lint.baseline import compare
    from converter.pipeline import Pipeline

    if fix + diff + update_baseline > 1:
        raise typer.BadParameter("give only one of --fix, --diff and --update-baseline")
    with running(jobs) as workers:
        settings = configured(config, paths, with_paths, reference, run_system=run_system, no_cache=no_cache)
        settings = _overridden(settings, source, since, glossary, baseline)
        selection = settings.selection.overridden(select or (), ignore or ())
        if update_baseline:
            known = _required_baseline(settings)
            _accept(Pipeline(settings, workers).lint(selection), known, selection.codes())
        stale: list[Identity] = []

        def run() -> list[Finding]:
            found = Pipeline(settings, workers).lint(selection)
            if settings.baseline:
                found, stale[:] = compare(found, Path(settings.baseline), selection.codes())
            return found

        fixed, findings = fix_files(run, unsafe_fixes) if fix else (0, run())
        if diff:
            _show_diff(findings, unsafe_fixes)
        remark = _show_report(findings, form, select or [], notes)
    say(
        f"Fixed {counted(fixed, 'finding')}; {tally(findings)} left.{remark}"
        if fix
        else f"Found {tally(findings)}.{remark}"
    )
    _say_fixable(findings, unsafe_fixes, after_fixing=fix)
    _say_unfixed(findings, unsafe_fixes, was_asked=fix)
    _say_stale(stale, findings, settings)
    finish(_has_faults(findings))


def _overridden(
    settings: Config, source: list[str] | None, since: str | None, glossary: str | None, baseline: str | None
) -> Config:
    return replace(
        settings,
        source=tuple(source or settings.source),
        since=since,
        glossary=glossary or settings.glossary,
        baseline=baseline or settings.baseline,
    )


def _required_baseline(settings: Config) -> Path:
    if not settings.baseline:
        raise typer.BadParameter("--update-baseline needs --baseline FILE")
    return Path(settings.baseline)


def _unreadable(findings: list[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.code == "input-unreadable"]


def _has_faults(findings: list[Finding]) -> bool:
    return any(finding.severity != "note" for finding in findings) or bool(_unreadable(findings))


def _show_report(findings: list[Finding], form: ReportFormat, select: list[str], with_notes: bool) -> str:
    """Prints the report, and gives a sentence for the summary if it left out notes."""
    from converter.lint.reports import FOR_PROGRAMS
    from converter.lint.reports.text import as_text, is_listed
    from converter.lint.selection import codes_meant

    if form in FOR_PROGRAMS:
        show(FOR_PROGRAMS[form](findings))
        return ""
    selected = codes_meant(select)
    show(as_text(findings, selected, with_notes))
    is_complete = with_notes or all(is_listed(finding, selected) for finding in findings)
    return "" if is_complete else " --notes lists the notes."


def _say_stale(stale: list[Identity], findings: list[Finding], settings: Config) -> None:
    """Names the baseline's entries that no longer occur, unless the run did not see the whole package."""
    from converter.read.inputs import package_around

    is_partial = any(package_around(path, settings.with_paths) for path in settings.paths)
    if not stale or is_partial or _unreadable(findings):
        return
    say(f"The baseline has {counted(len(stale), 'finding')} that this run did not find:")
    for entry in stale[:_STALE_ENTRIES_SHOWN]:
        say(f"  {entry.code}  {entry.key}")
    if len(stale) > _STALE_ENTRIES_SHOWN:
        say(f"  and {len(stale) - _STALE_ENTRIES_SHOWN} more")
    say("--update-baseline removes them, so that these faults are reported if they come back.")


def _accept(findings: list[Finding], baseline: Path, codes: set[str]) -> None:
    from converter.lint.baseline import updated
    from converter.write.disk import write_atomically

    unreadable = _unreadable(findings)
    text, dropped = updated(findings, baseline, codes)
    write_atomically(baseline, text.encode(errors="replace"))
    say_findings(unreadable)
    say(f"Wrote {counted(len(findings) - len(unreadable), 'finding')} to {baseline}.")
    if dropped:
        say(f"Removed {counted(dropped, 'old finding')}. If you linted a part, update from the whole package.")
    finish(unreadable)


def _show_diff(findings: list[Finding], unsafe: bool) -> None:
    from converter.lint.fixes import patches_of, plan_rewrites

    rewrites = list(plan_rewrites(patches_of(findings, unsafe)))
    unreadable = _unreadable(findings)
    show_patch("".join(rewrite.diff() for rewrite in rewrites))
    say_findings(unreadable)
    fixed = sum(rewrite.fixed for rewrite in rewrites)
    say(f"Would fix {counted(fixed, 'finding')} in {counted(len(rewrites), 'file')}.")
    _say_unfixed(findings, unsafe, was_asked=True)
    finish(rewrites or unreadable)


def _say_fixable(findings: list[Finding], unsafe: bool, after_fixing: bool) -> None:
    from converter.lint.fixes import count_fixes

    fixable, _, _ = count_fixes(findings, unsafe)
    if fixable and after_fixing:
        say(f"{counted(fixable, 'finding')} could not be fixed without changing other text too.")
    elif fixable:
        say(f"{counted(fixable, 'finding')} can be fixed with --fix{' --unsafe-fixes' if unsafe else ''}.")


def _say_unfixed(findings: list[Finding], unsafe: bool, was_asked: bool) -> None:
    """Tells of the fixes that are guesses and, if fixes were asked for, of those that cannot be written."""
    from converter.lint.fixes import count_fixes

    _, guesses, unwritable = count_fixes(findings, unsafe)
    if guesses:
        say(f"{counted(guesses, 'finding')} can be fixed by a guess, with --fix --unsafe-fixes. Check the result.")
    if unwritable and was_asked:
        say(
            f"{counted(unwritable, 'finding')} could be fixed, but read-only files, databases and zips are never "
            "written. Unzip the archive, or unpack the pack with Foundry's CLI (`fvtt package unpack`), and fix that."
        )


def explain(
    code: Annotated[
        str | None, typer.Argument(metavar="CODE", help="A check, such as link-dead, or a group, such as link.")
    ] = None,
) -> None:
    """Describe a check, or list them all."""
    from converter.lint.checks import CODES
    from converter.lint.explain import explanation, overview
    from converter.lint.selection import codes_meant

    with running():
        meant = codes_meant([code]) if code else set()
    show("\n".join(explanation(each) for each in CODES.values() if each.name in meant) or overview())
