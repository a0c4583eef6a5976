"""Decides whether two statements of a rule come to the same thing."""

from collections.abc import Mapping
from dataclasses import replace

from converter.arithmetic.expression import (
    Binary,
    Call,
    Expression,
    FormulaError,
    Negate,
    Variable,
    format_expression,
    variables_of,
)
from converter.arithmetic.grammar import check_size
from converter.arithmetic.names import variable_name
from converter.lint.book.rulebook import Rulebook, Stated
from converter.lint.book.terms import are_alike, stems_of
from converter.references.comparison import Comparison
from converter.references.reference import Function
from converter.references.release import function_of
from converter.rules.calc import names_of, states_rounding
from converter.rules.names import match_key
from converter.rules.records import Origin

_DEEPEST_RULE = 4


def difference(later: Stated, earlier: Stated, book: Rulebook) -> str | None:
    """Describes inputs at which they differ. Returns None if they differ only in wording or in rounding left unsaid."""
    as_written = _difference(later, earlier, book, depth=0)
    return as_written if as_written and _difference(later, earlier, book, _DEEPEST_RULE) else None


def expanded(stated: Stated, book: Rulebook, depth: int = _DEEPEST_RULE) -> Expression:
    """Expands a rule's expression: spells out abbreviations, and substitutes other rules `depth` levels deep."""
    tree = stated.rule.tree
    own_names = frozenset() if stated.rule.condition else names_of(stated.rule)
    for remaining in range(depth, -1, -1):
        meanings: dict[str, Expression] = {}
        for name in variables_of(tree):
            used = book.definition(name, stated.document) if remaining and match_key(name) not in own_names else None
            meanings[name] = used.rule.tree if used else Variable(variable_name(book.full_name(name, stated.document)))
        try:
            check_size(longer := _substituted(tree, meanings))
        except FormulaError:
            break  # it has outgrown the limits on a formula
        tree = longer
    return tree


def _substituted(node: Expression, meanings: Mapping[str, Expression]) -> Expression:
    match node:
        case Variable(name):
            return meanings.get(name, node)
        case Negate(operand):
            return Negate(_substituted(operand, meanings))
        case Binary(sign, left, right):
            return Binary(sign, _substituted(left, meanings), _substituted(right, meanings))
        case Call(function, arguments):
            return Call(function, tuple(_substituted(argument, meanings) for argument in arguments))
    return node


def _difference(later: Stated, earlier: Stated, book: Rulebook, depth: int) -> str | None:
    ours, theirs = expanded(later, book, depth), expanded(earlier, book, depth)
    ours = _substituted(ours, _same_inputs(ours, theirs, later.rule.name))
    if _inputs_differ(ours, theirs):
        return None
    here, there = _function(later, ours), _function(earlier, theirs)
    comparison = Comparison(here, there, {})
    trial = comparison.smallest_difference(past_rounding=True)
    if not trial:
        return None
    if not states_rounding(later.rule) and comparison.rounding():
        return None
    if not states_rounding(earlier.rule) and Comparison(there, here, {}).rounding():
        return None
    return comparison.described(trial, "this", "that")


def _function(stated: Stated, tree: Expression) -> Function:
    text = format_expression(tree)
    return function_of(replace(stated.rule, expression=text, origin=Origin((), tree, text)))


def _inputs_differ(ours: Expression, theirs: Expression) -> bool:
    """Whether two formulas share neither an input nor their shape. They then describe other things."""
    names, others = variables_of(ours), variables_of(theirs)
    renamed = _substituted(ours, dict(zip(names, map(Variable, others), strict=False)))
    return bool(names and others) and set(names).isdisjoint(others) and renamed != theirs


def _same_inputs(ours: Expression, theirs: Expression, rule_name: str) -> dict[str, Expression]:
    """Pairs the variables that are two wordings of one input.

    These are `dex_mod` and `dexterity_modifier`, and in a rule of Heft, `heft_class` and `heft_factor`.
    """
    names, others = variables_of(ours), variables_of(theirs)
    topic = set(stems_of(rule_name)[:1])
    pairs: dict[str, Expression] = {}
    for name in sorted(set(names) - set(others)):
        for other in sorted(set(others) - set(names)):
            if are_alike(name, other) or topic.intersection(stems_of(name)[:1], stems_of(other)[:1]):
                pairs[name] = Variable(other)
    return pairs
