"""Holds the rules of a text against a reference, and chooses the built-in reference that fits a text."""

from collections.abc import Sequence
from dataclasses import replace

from converter.references.comparison import Comparison, shown_parameter
from converter.references.loading import BUILT_IN
from converter.references.pairing import pair
from converter.references.reference import Failure, Function, Reference, keys_of
from converter.references.release import function_of
from converter.references.results import Counterexample, Result, Validation
from converter.rules.calc import is_computable, states_rounding, title_of
from converter.rules.records import Rule
from converter.rules.wording import listed, shown_name

_ROUNDS = {"floor": "rounds down", "ceil": "rounds up", "round": "rounds to the nearest, halves up"}


def validate(rules: Sequence[Rule], reference: Reference) -> Validation:
    """A result for each formula, constant and limit, and one for each function that none of them pairs with."""
    rules = list(filter(is_computable, rules))
    functions = pair(rules, reference)
    judged: dict[tuple[str | None, Function], Result] = {}
    results = []
    for rule, function in zip(rules, functions, strict=True):
        if function is None:
            results.append(Result(rule.name, "unchecked", rule, "the reference does not have it"))
            continue
        if (rule.expression, function) not in judged:
            judged[rule.expression, function] = _judge(rule, function, reference)
        results.append(replace(judged[rule.expression, function], name=rule.name, rule=rule))
    used = set(functions)
    results += (_missing(function) for function in reference.functions if function not in used)
    return Validation(reference.name, reference.superseded, results)


def choose_reference(rules: Sequence[Rule]) -> Reference | None:
    """Of the built-ins that have over half of their functions paired by name and variables, the best matched."""
    rules = list(filter(is_computable, rules))
    fitting = [reference for reference in BUILT_IN.values() if _fits(rules, reference)]
    if len(fitting) > 1:
        return max(fitting, key=lambda each: sum(result.status == "match" for result in validate(rules, each).results))
    return fitting[0] if fitting else None


def _fits(rules: Sequence[Rule], reference: Reference) -> bool:
    alike = {
        function
        for rule, function in zip(rules, pair(rules, reference), strict=True)
        if function and keys_of(function_of(rule).parameters).keys() == keys_of(function.parameters).keys()
    }
    return 2 * len(alike) > len(reference.functions)


def _missing(function: Function) -> Result:
    name = title_of(function.rule) if function.rule else shown_name(function.name)
    return Result(name, "missing", None, "no such rule was found in the text")


def _judge(rule: Rule, function: Function, reference: Reference) -> Result:
    match = Result(rule.name, "match", rule, "the formula is unchanged")
    if function.rule and function.rule.expression == rule.expression:
        return match
    other = "the earlier release" if function.rule else "the game"
    comparison = Comparison(function_of(rule), function, reference.ranges)
    match = replace(match, points=len(comparison.trials), explanation=_agreement(comparison))
    clauses = _variable_difference(comparison, other)
    if not clauses and comparison.agrees():
        return match
    if not clauses and not states_rounding(rule) and (way := comparison.rounding()):
        note = f"{match.explanation} once rounded: {other} {_ROUNDS[way]}, which the text does not say"
        return replace(match, explanation=note, rounding=way)
    counterexample = None
    if trial := comparison.smallest_difference(past_rounding=not states_rounding(rule)):
        clauses.append(comparison.described(trial, "the text", other))
        sides = (None if isinstance(side, Failure) else side for side in (trial.text, trial.reference))
        counterexample = Counterexample(comparison.inputs_of(trial), *sides)
    return replace(match, status="mismatch", explanation="; ".join(clauses), counterexample=counterexample)


def _agreement(comparison: Comparison) -> str:
    tried = len(comparison.trials)
    refused = f" (the reference gave no value at {comparison.refused} others)" if comparison.refused else ""
    return f"equal at {tried} {'point' if tried == 1 else 'points'}{refused}"


def _variable_difference(comparison: Comparison, other: str) -> list[str]:
    ours, theirs = (
        list(map(shown_parameter, names)) for names in (comparison.only_in_text, comparison.only_in_reference)
    )
    if ours and theirs:
        return [f"the text uses {listed(ours)} where {other} uses {listed(theirs)}"]
    if ours:
        return [f"the text uses {listed(ours)}, which {other} does not"]
    return [f"the text leaves out {listed(theirs)}"] if theirs else []
