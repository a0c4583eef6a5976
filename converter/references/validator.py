"""Compares the rules of a text with a reference, and chooses the built-in reference that fits a text."""

from collections.abc import Sequence
from dataclasses import replace

from converter.references.comparison import Comparison
from converter.references.loading import BUILT_IN
from converter.references.pairing import pair, unpaired
from converter.references.reference import Function, Reference, keys_of
from converter.references.release import function_of
from converter.references.results import Result, Validation
from converter.references.verdicts import different_variables, no_reference_for, no_rule_for, verdict_on
from converter.rules.calc import is_computable, title_of
from converter.rules.records import Rule
from converter.rules.wording import shown_name


def validate(rules: Sequence[Rule], reference: Reference) -> Validation:
    """Gives a result for each formula, constant and limit, and then one for each function that the text lacks."""
    rules = list(filter(is_computable, rules))
    functions = pair(rules, reference)
    judged = {index: _judge(rules[index], function, reference) for index, function in enumerate(functions) if function}
    matched = {functions[index] for index, result in judged.items() if result.status == "match"}
    results = []
    for index, (rule, function) in enumerate(zip(rules, functions, strict=True)):
        if function is None:
            results.append(no_reference_for(rule))
        elif function in matched and _has_other_variables(rule, function):
            explanation = "it has none of the reference's variables, and another definition of this name matches"
            results.append(Result(rule.name, "unchecked", rule, explanation))
        else:
            results.append(judged[index])
    results += map(_missing, unpaired(reference, functions))
    return Validation(reference.name, reference.superseded, results)


def choose_reference(rules: Sequence[Rule]) -> Reference | None:
    """Chooses a built-in that has over half of its functions in the text, or of several the one with most matches.

    Optional functions do not count.
    """
    rules = list(filter(is_computable, rules))
    fitting = [reference for reference in BUILT_IN.values() if _fits(rules, _required_part(reference))]
    if len(fitting) > 1:
        return max(fitting, key=lambda reference: _matches(rules, _required_part(reference)))
    return fitting[0] if fitting else None


def _required_part(reference: Reference) -> Reference:
    return replace(reference, functions=tuple(each for each in reference.functions if not each.is_optional))


def _matches(rules: Sequence[Rule], reference: Reference) -> int:
    return sum(result.status == "match" for result in validate(rules, reference).results)


def _fits(rules: Sequence[Rule], reference: Reference) -> bool:
    alike = {
        function
        for rule, function in zip(rules, pair(rules, reference), strict=True)
        if function and keys_of(function_of(rule).parameters).keys() == keys_of(function.parameters).keys()
    }
    return 2 * len(alike) > len(reference.functions)


def _has_other_variables(rule: Rule, function: Function) -> bool:
    """Whether both have variables, and share none."""
    ours, theirs = keys_of(rule.variables), keys_of(function.parameters)
    return bool(ours and theirs) and ours.keys().isdisjoint(theirs)


def _missing(function: Function) -> Result:
    return no_rule_for(title_of(function.rule) if function.rule else shown_name(function.name))


def _judge(rule: Rule, function: Function, reference: Reference) -> Result:
    if function.rule and function.rule.expression == rule.expression:
        return Result(rule.name, "match", rule, "the formula is unchanged")
    other = "the earlier release" if function.rule else "the game"
    comparison = Comparison(function_of(rule), function, reference.ranges)
    objection = different_variables(comparison.only_in_text, comparison.only_in_reference, other)
    result = verdict_on(rule, comparison, other, objection)
    stored = function.rule
    if result.status == "mismatch" and reference.has_older_readings and stored and stored.text == rule.text:
        explanation = f"the words are unchanged, but release 0.1 of this program read them as {stored.expression}"
        return Result(rule.name, "unchecked", rule, explanation)
    return result
