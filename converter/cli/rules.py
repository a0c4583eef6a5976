"""`compendium rules`, `validate` and `calc`."""

from __future__ import annotations

import re
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from converter.cli.options import ConfigFile, Format, Jobs, Paths, Reference, TextOrJson, With, configured
from converter.cli.terminal import counted, finish, running, say, say_findings, show, show_json

if TYPE_CHECKING:
    from converter.references import Result
    from converter.rules.records import Rule

_NUMBER = re.compile(r"[+-]?\d{1,30}(?:\.\d{1,30}|/[1-9]\d{0,30})?")


def rules(
    paths: Paths = None,
    form: TextOrJson = Format.TEXT,
    with_paths: With = None,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """List the formulas and other rules that a text states."""
    from converter.pipeline import Pipeline
    from converter.rules.records import rules_to_json

    with running(jobs) as workers:
        pipeline = Pipeline(configured(config, paths, with_paths), workers)
        found, problems = pipeline.rules, [*pipeline.unreadable, *pipeline.unparsed]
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
    strict: Annotated[bool, typer.Option("--strict", help="Also fail on a missing rule or an old edition.")] = False,
    with_paths: With = None,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """Hold a text's rules against what the game computes."""
    from converter.pipeline import Pipeline

    with running(jobs) as workers:
        pipeline = Pipeline(configured(config, paths, with_paths, reference), workers)
        say_findings([*pipeline.unreadable, *pipeline.unparsed])
        validation = pipeline.verdict()
    if form == Format.JSON:
        show_json(validation.to_json())
    else:
        show(f"Reference: {validation.reference}\n" + "".join(map(_verdict, validation.results)))
        show(f"Superseded: {validation.superseded}\n" if validation.superseded else "")
    statuses = Counter(result.status for result in validation.results)
    say(f"{', '.join(f'{count} {status}' for status, count in statuses.items())}.")
    finish(pipeline.unreadable or validation.failed(strict) or (strict and pipeline.unparsed))


def calc(
    arguments: Annotated[
        list[str],
        typer.Argument(metavar="PATH|REF name=value...", help="A text or a reference, and a character's numbers."),
    ],
    form: TextOrJson = Format.TEXT,
    with_paths: With = None,
    config: ConfigFile = None,
    jobs: Jobs = 0,
) -> None:
    """Work out a character's derived values, with the working shown."""
    from converter.pipeline import Pipeline
    from converter.references import is_reference, load_reference
    from converter.references.calc import calculate_with
    from converter.rules.calc import calculate

    paths = [each for each in arguments if "=" not in each or Path(each).exists()]
    inputs = dict(_assignment(each) for each in arguments if each not in paths)
    unreadable = []
    with running(jobs) as workers:
        if len(paths) == 1 and is_reference(paths[0]):
            calculation = calculate_with(load_reference(paths[0]), inputs)
        else:
            pipeline = Pipeline(configured(config, paths, with_paths), workers)
            say_findings([*(unreadable := pipeline.unreadable), *pipeline.unparsed])
            calculation = calculate(pipeline.stated_rules(), inputs)
    if form == Format.JSON:
        show_json(calculation.to_json())
    else:
        show("".join(f"{line}\n" for line in calculation.lines()))
    finish(unreadable)


def _assignment(argument: str) -> tuple[str, Fraction]:
    name, _, value = (part.strip() for part in argument.partition("="))
    if not name or not _NUMBER.fullmatch(value):
        raise typer.BadParameter(f"{argument} should be a name and a number, such as strength=3")
    return name, Fraction(value)


def _place(rule: Rule) -> str:
    return f"{rule.source.file}:{rule.source.line or rule.source.key}"


def _statement(rule: Rule) -> str:
    name = f"{rule.name} ({rule.condition})" if rule.condition else rule.name
    if rule.expression is None:
        return f"{name} depends on {', '.join(rule.variables)}"
    sign = {"min": ">=", "max": "<="}.get(rule.bound or "", "+=" if rule.kind == "influence" else "=")
    return f"{name} {sign} {rule.expression}{f' [{rule.unit}]' if rule.unit else ''}"


def _verdict(result: Result) -> str:
    rule = result.rule
    name = f"{result.name} ({qualifier})" if rule and (qualifier := rule.condition or rule.bound) else result.name
    place = f"\n{'':<10}at {_place(rule)}" if rule and result.status == "mismatch" else ""
    return f"{result.status:<10}{name}: {result.explanation}{place}\n"
