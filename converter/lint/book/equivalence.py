"""Whether two statements of a rule come to the same thing."""

from dataclasses import replace

from converter.arithmetic.expression import FormulaError, variables_of
from converter.arithmetic.grammar import parse
from converter.arithmetic.names import variable_name
from converter.lint.book.rulebook import Rulebook, Stated
from converter.lint.book.terms import are_alike
from converter.references.comparison import Comparison
from converter.references.release import function_of
from converter.rules.calc import filled_in, names_of, states_rounding
from converter.rules.names import match_key

_DEEPEST_RULE = 4


def difference(later: Stated, earlier: Stated, book: Rulebook) -> str | None:
    """Inputs at which they differ, in words; None if they differ only in wording or in rounding left unsaid."""
    as_written = _difference(later, _spelled_out(later, book, 0), earlier, _spelled_out(earlier, book, 0))
    return as_written and _difference(later, expanded(later, book), earlier, expanded(earlier, book)) and as_written


def expanded(stated: Stated, book: Rulebook) -> str:
    """Its expression in terms of inputs only: the rules that it uses are put in, and abbreviations spelled out."""
    return _spelled_out(stated, book, _DEEPEST_RULE)


def _spelled_out(stated: Stated, book: Rulebook, depth: int) -> str:
    text = stated.rule.expression or ""
    own = frozenset() if stated.rule.condition else names_of(stated.rule)
    for deeper in reversed(range(depth + 1)):
        meanings = {}
        for variable in variables_of(parse(text)):
            used = book.definition(variable, stated.document) if deeper and match_key(variable) not in own else None
            meanings[variable] = (used and used.rule.expression) or variable_name(
                book.full_name(variable, stated.document)
            )
        try:
            parse(longer := filled_in(text, meanings))
        except FormulaError:
            break  # it has outgrown the limits on a formula
        text = longer
    return text


def _difference(later: Stated, ours: str, earlier: Stated, theirs: str) -> str | None:
    names, others = variables_of(parse(ours)), variables_of(parse(theirs))
    unpaired = [other for other in others if other not in names]
    renamed = {name: other for name in names if name not in others for other in unpaired if are_alike(name, other)}
    try:
        here = function_of(replace(later.rule, expression=filled_in(ours, renamed)))
    except FormulaError:
        return None
    there = function_of(replace(earlier.rule, expression=theirs))
    comparison = Comparison(here, there, {})
    trial = comparison.smallest_difference(past_rounding=True)
    if not trial:
        return None
    pairs = ((later, comparison), (earlier, Comparison(there, here, {})))
    if any(not states_rounding(stated.rule) and each.rounding() for stated, each in pairs):
        return None
    return comparison.described(trial, "this", "that")
