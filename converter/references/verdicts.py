"""Turns the trials of one rule into its verdict."""

from collections.abc import Sequence

from converter.references.comparison import Trials, shown_parameter
from converter.references.reference import Failure
from converter.references.results import Counterexample, Result
from converter.rules.calc import states_rounding
from converter.rules.records import Rule
from converter.rules.wording import listed

_ROUNDS = {"floor": "rounds down", "ceil": "rounds up", "round": "rounds to the nearest, halves up"}


def verdict_on(rule: Rule, trials: Trials, other: str = "the game", objection: str | None = None) -> Result:
    """Judges a rule. `other` is what to call the reference, and an `objection` makes a mismatch whatever the values."""
    points = len(trials.trials)
    if not points and not objection:
        return Result(rule.name, "unchecked", rule, f"{other} has no value for any of the inputs that were tried")
    agreement = f"equal at {points} {'point' if points == 1 else 'points'}"
    if trials.skipped:
        agreement += f" ({trials.skipped} more are out of range)"
    if not objection and trials.agrees():
        return Result(rule.name, "match", rule, agreement, points)
    rounding = None if objection or states_rounding(rule) else trials.rounding()
    if rounding:
        explanation = f"{agreement} once rounded: {other} {_ROUNDS[rounding]}, which the text does not say"
        return Result(rule.name, "match", rule, explanation, points, rounding=rounding)
    return _mismatch(rule, trials, other, objection)


def _mismatch(rule: Rule, trials: Trials, other: str, objection: str | None) -> Result:
    clauses = [objection] if objection else []
    counterexample = None
    if trial := trials.smallest_difference(past_rounding=not states_rounding(rule)):
        clauses.append(trials.described(trial, "the text", other))
        sides = [None if isinstance(side, Failure) else side for side in (trial.text, trial.reference)]
        counterexample = Counterexample(trials.inputs_of(trial), *sides)
    return Result(rule.name, "mismatch", rule, "; ".join(clauses), len(trials.trials), counterexample)


def no_reference_for(rule: Rule, reason: str = "the reference does not have it") -> Result:
    return Result(rule.name, "unchecked", rule, reason, is_paired=False)


def no_rule_for(name: str) -> Result:
    return Result(name, "missing", None, "no such rule was found in the text", is_paired=False)


def different_variables(only_in_text: Sequence[str], only_in_reference: Sequence[str], other: str) -> str | None:
    """Says how the variables of the two sides differ, or gives None if they do not."""
    ours = list(map(shown_parameter, only_in_text))
    theirs = list(map(shown_parameter, only_in_reference))
    if ours and theirs:
        return f"the text uses {listed(ours)} where {other} uses {listed(theirs)}"
    if ours:
        return f"the text uses {listed(ours)}, which {other} does not"
    return f"the text leaves out {listed(theirs)}" if theirs else None
