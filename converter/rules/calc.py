"""A character's derived values, from the rules of a text."""

import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from converter.arithmetic.expression import (
    ROUNDINGS,
    Binary,
    Call,
    Dice,
    Expression,
    Negate,
    Variable,
    evaluate,
    variables_of,
    walk,
)
from converter.model import CompendiumError
from converter.rules.calculation import Calculation, nearest, unused_input
from converter.rules.names import match_key
from converter.rules.records import Rule
from converter.rules.solver import Recipe, solve

_IN_ITEM_OR_ACTOR = re.compile(r"(?:^|\.)(?:Item|Actor)\.")
_TOKEN = re.compile(r"[^\s()*/+,-]++(?!\()")


def calculate(rules: Iterable[Rule], inputs: Mapping[str, Fraction]) -> Calculation:
    """Computes every formula, constant and limit that `inputs` determine, following rules that use other rules."""
    return solve([recipe_of(rule) for rule in rules if is_computable(rule)], inputs)


def check_inputs(calculation: Calculation) -> None:
    """Raises an error for an input that looks like a mistyped one, and warns of any other that no rule uses."""
    needed = dict.fromkeys(variable for step in calculation.steps for variable in step.lacking)
    for name, similar in calculation.unused.items():
        if meant := nearest(name, needed, whole=True):
            raise CompendiumError(unused_input(name, meant))
        warnings.warn(unused_input(name, similar), stacklevel=3)


def is_computable(rule: Rule) -> bool:
    """Says whether a rule gives a value. An influence only says how a value changes."""
    return rule.kind != "influence" and rule.expression is not None


def states_rounding(rule: Rule) -> bool:
    return any(isinstance(node, Call) and node.function in ROUNDINGS for node in walk(rule.tree))


def title_of(rule: Rule) -> str:
    """Returns the rule's name with its condition and bound, as in `Guard (prone, min)`."""
    qualifiers = ", ".join(filter(None, (rule.condition, rule.bound)))
    return f"{rule.name} ({qualifiers})" if qualifiers else rule.name


def is_base(rule: Rule) -> bool:
    """Says whether the rule defines its name everywhere: it has no condition and does not use that name itself."""
    if rule.kind not in ("formula", "constant") or rule.condition:
        return False
    return names_of(rule).isdisjoint(map(match_key, rule.variables))


def is_local(rule: Rule) -> bool:
    """Says whether the rule belongs to one item or actor. One monster's Speed is not the Speed of other rules."""
    return bool(_IN_ITEM_OR_ACTOR.search(rule.source.key))


def names_of(rule: Rule) -> frozenset[str]:
    """Returns the match keys of the rule's name and aliases."""
    return frozenset(map(match_key, (rule.name, *rule.aliases)))


def filled_in(expression: str, values: Mapping[str, str]) -> str:
    """Writes an expression with values in place of its variables."""

    def shown(token: re.Match[str]) -> str:
        value = values.get(token[0], token[0])
        return f"({value})" if value.startswith("-") or " " in value else value

    return _TOKEN.sub(shown, expression)


def recipe_of(rule: Rule) -> Recipe:
    text = rule.expression or ""
    variables = variables_of(rule.tree)
    rolls: dict[str, Dice] = {}
    expression = _with_separate_rolls(rule.tree, rolls)

    def compute(arguments: Sequence[Fraction]) -> Fraction:
        return evaluate(expression, dict(zip((*variables, *rolls), arguments, strict=True)))

    return Recipe(
        rule.id,
        title_of(rule),
        variables,
        compute,
        working=lambda values: (text, filled_in(text, values)),
        dice=tuple(rolls.values()),
        defines=names_of(rule) if is_base(rule) else frozenset(),
        bounds=(rule.name, rule.bound) if rule.bound and not rule.condition else None,
        unit=rule.unit,
        place=rule.source.key,
        is_local=is_local(rule),
        formula=text,
    )


def _with_separate_rolls(node: Expression, rolls: dict[str, Dice]) -> Expression:
    """Turns each roll into a separate variable, so that `1d6 - 1d6` is not always 0."""
    match node:
        case Dice():
            rolls[name := f"#{len(rolls)}"] = node
            return Variable(name)
        case Negate(operand):
            return Negate(_with_separate_rolls(operand, rolls))
        case Binary(sign, left, right):
            return Binary(sign, _with_separate_rolls(left, rolls), _with_separate_rolls(right, rolls))
        case Call(function, arguments):
            return Call(function, tuple(_with_separate_rolls(argument, rolls) for argument in arguments))
    return node
