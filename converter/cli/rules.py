"""`compendium rules`, `validate` and `calc`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from converter.cli.options import (
    ConfigFile,
    Format,
    Jobs,
    NoCache,
    Paths,
    Reference,
    RunSystem,
    TextOrJson,
    With,
    configured,
)
from converter.cli.terminal import counted, finish, running, say, say_findings, show, show_json

if TYPE_CHECKING:
    from converter.lint.findings import Finding
    from converter.pipeline import Pipeline
    from converter.references import Result, Validation
    from converter.rules.records import Rule

_STATUSES = ("match", "mismatch", "missing", "unchecked")
_NUMBER = re.compile(r"[+-]?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?")


def rules(
    paths: Paths = None,
    form: TextOrJson = Format.TEXT,
    with_paths: With = None,
    config: ConfigFile = None,
    run_system: RunSystem = False,
    no_cache: NoCache = False,
    jobs: Jobs = 0,
) -> None:
    """List the formulas and other rules that a text states.

    Example: compendium rules rulebook.md
    """
    from converter.pipeline import Pipeline
    from converter.rules.records import rules_to_json

    with running(jobs) as workers:
        settings = configured(config, paths, with_paths, run_system=run_system, no_cache=no_cache)
        pipeline = Pipeline(settings, workers)
        found, problems = pipeline.rules, [*pipeline.unreadable, *pipeline.unparsed, *_system_errors(pipeline)]
    if form == Format.JSON:
        show_json(rules_to_json(found))
    else:
        show("".join(f"{_place(rule)}: {_statement(rule)}\n" for rule in found))
    say_findings(problems)
    say(f"Found {counted(len(found), 'rule')}.")
    finish(pipeline.unreadable)


def validate(
    paths: Paths = None,
    reference: Reference = None,
    form: TextOrJson = Format.TEXT,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail if the text lacks a rule, or the edition is old.")
    ] = False,
    unchecked: Annotated[bool, typer.Option("--unchecked", help="List each unchecked rule, with the reason.")] = False,
    with_paths: With = None,
    config: ConfigFile = None,
    run_system: RunSystem = False,
    save_reference: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the bindings that --run-system guesses, as a .toml file.")
    ] = None,
    no_cache: NoCache = False,
    jobs: Jobs = 0,
) -> None:
    """Compare a text's rules with what the game computes.

    Exits with 1 if a formula and the game differ.

    Example: compendium validate my-system --run-system
    """
    from converter.pipeline import Pipeline
    from converter.references.bindings_file import save_bindings

    if save_reference:
        _check_saving(save_reference, run_system, reference)
    with running(jobs) as workers:
        settings = configured(config, paths, with_paths, reference, run_system=run_system, no_cache=no_cache)
        pipeline = Pipeline(replace(settings, reference=None) if save_reference else settings, workers)
        syntax_errors = _say_problems(pipeline)
        try:
            validation = pipeline.verdict()
        finally:
            # The system can also fail while its rules are tried.
            system_errors = _system_errors(pipeline)
            say_findings(system_errors)
        if save_reference:
            save_bindings(validation.results, save_reference)
    if form == Format.JSON:
        show_json(validation.to_json())
    else:
        show("".join(f"{line}\n" for line in _report(validation, unchecked)))
    say(_summary(validation))
    finish(pipeline.unreadable or system_errors or validation.failed(strict) or (strict and syntax_errors))


def calc(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH NAME=VALUE...", help="A text (or a reference, as in validate), and a character's numbers."
        ),
    ],
    only: Annotated[
        list[str] | None, typer.Option("--only", metavar="RULE", help="Show only this value, and those that it uses.")
    ] = None,
    form: TextOrJson = Format.TEXT,
    with_paths: With = None,
    config: ConfigFile = None,
    run_system: RunSystem = False,
    no_cache: NoCache = False,
    jobs: Jobs = 0,
) -> None:
    """Work out a character's derived values, and show each step.

    Example: compendium calc rulebook.md strength=3 level=2
    """
    from converter.pipeline import Pipeline
    from converter.references import is_reference, load_reference
    from converter.references.calc import calculate_with
    from converter.rules.calc import calculate

    paths = [each for each in arguments if "=" not in each or Path(each).exists()]
    inputs = _inputs([each for each in arguments if each not in paths])
    unreadable = []
    with running(jobs) as workers:
        if len(paths) == 1 and is_reference(paths[0]):
            calculation = calculate_with(load_reference(paths[0]), inputs)
        else:
            settings = configured(config, paths, with_paths, run_system=run_system, no_cache=no_cache)
            pipeline = Pipeline(settings, workers)
            unreadable = pipeline.unreadable
            _say_problems(pipeline)
            say_findings(_system_errors(pipeline))
            calculation = calculate(pipeline.stated_rules(), inputs)
        if only:
            calculation = calculation.only(only)
    if form == Format.JSON:
        show_json(calculation.to_json())
    else:
        show("".join(f"{line}\n" for line in calculation.lines()))
    finish(unreadable)


def _say_problems(pipeline: Pipeline) -> list[Finding]:
    """Reports what gave no rule, and gives the formulas that do not parse. Unread sentences are only counted."""
    errors = [finding for finding in pipeline.unparsed if finding.severity != "note"]
    say_findings([*pipeline.unreadable, *errors])
    if unread := len(pipeline.unparsed) - len(errors):
        say(f"Arithmetic in {counted(unread, 'sentence')} could not be read. `compendium rules` lists the places.")
    return errors


def _system_errors(pipeline: Pipeline) -> list[Finding]:
    from converter.lint.findings import to_findings

    system = pipeline.project.system
    return to_findings([fault for fault in system.faults if fault.severity == "error"]) if system else []


def _inputs(assignments: list[str]) -> dict[str, Fraction]:
    inputs = {}
    for assignment in assignments:
        name, _, value = (part.strip() for part in assignment.partition("="))
        if not name or not _NUMBER.fullmatch(value):
            raise typer.BadParameter(f"{assignment} should be a name and a number, such as strength=3")
        if name in inputs:
            raise typer.BadParameter(f"{name} is given twice")
        inputs[name] = Fraction(value)
    return inputs


def _place(rule: Rule) -> str:
    return f"{rule.source.file}:{rule.source.line or rule.source.key}"


def _statement(rule: Rule) -> str:
    name = f"{rule.name} ({rule.condition})" if rule.condition else rule.name
    if rule.expression is None:
        return f"{name} depends on {', '.join(rule.variables)}"
    sign = "+=" if rule.kind == "influence" else "="
    if rule.bound:
        sign = ">=" if rule.bound == "min" else "<="
    unit = f" [{rule.unit}]" if rule.unit else ""
    return f"{name} {sign} {rule.expression}{unit}"


def _check_saving(file: Path, run_system: bool, reference: str | None) -> None:
    if not run_system or reference:
        raise typer.BadParameter(
            "--save-reference writes guessed bindings, so it needs --run-system and no --reference"
        )
    if file.suffix.lower() != ".toml":
        raise typer.BadParameter(f"the file for --save-reference must end in .toml, which {file} does not")


def _summary(validation: Validation) -> str:
    statuses: Counter[str] = Counter(result.status for result in validation.results)
    counts = ", ".join(f"{statuses[status]} {status}" for status in _STATUSES if statuses[status])
    return f"{counts}." if validation.compared else f"No rule was checked ({counts or 'none has a formula'})."


def _report(validation: Validation, lists_unchecked: bool) -> Iterator[str]:
    yield f"Reference: {validation.reference}"
    not_listed = 0
    for result in validation.results:
        if result.status == "unchecked" and not result.is_paired and not lists_unchecked:
            not_listed += 1
        else:
            yield from _verdict(result)
    if not_listed:
        yield f"{'unchecked':<10}{counted(not_listed, 'rule')} with nothing to compare with (list with --unchecked)"
    if validation.superseded:
        yield f"Superseded: {validation.superseded}"


def _verdict(result: Result) -> Iterator[str]:
    rule = result.rule
    qualifier = rule and (rule.condition or rule.bound)
    name = f"{result.name} ({qualifier})" if qualifier else result.name
    yield f"{result.status:<10}{name}: {result.explanation}"
    if result.binding:
        yield f"{'':<10}using {result.binding}"
    if rule and result.status == "mismatch":
        yield f"{'':<10}at {_place(rule)}"
