"""Finds prose that says what affects a value, where the value's formula says otherwise."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from converter.arithmetic.expression import Expression, FormulaError, dice_of, evaluate, variables_of
from converter.arithmetic.names import words_of
from converter.lint.book.equivalence import expanded
from converter.lint.book.kinship import is_an_entry
from converter.lint.book.rulebook import Rulebook, Stated
from converter.lint.book.terms import are_alike
from converter.lint.check import Code, RulesCheck, RulesContext
from converter.model import Fault
from converter.rules.calc import names_of
from converter.rules.names import match_key
from converter.rules.wording import listed, shown_name, shown_number

CODES = (
    Code(
        "rule-influence",
        "warning",
        '"X affects Y", but X is not in Y\'s formula.',
        "The prose says that one value affects another, but the first is not in the formula of the second, directly or "
        "through another rule. Usually the formula was revised and the description was not. If the prose gives an "
        "amount for each point and the formula another, that is a rule-conflict.",
        bad={"guard.txt": "Might affects Guard.\n\nYour Guard equals 10 + Wits.\n"},
        good={"guard.txt": "Wits affects Guard.\n\nYour Guard equals 10 + Wits.\n"},
    ),
)

# What only sometimes affects a value is a modifier on top of its formula.
_SOMETIMES = re.compile(r"\b(?:can|may|could|sometimes|temporarily)\b")
_MOST_FOLLOWED = 200
_SAMPLES = (1, 2, 3, 7, 20)

Causes = dict[str, list[str]]
"""What is said to affect each value, by its match key."""


def find(context: RulesContext) -> Iterable[Fault]:
    for book in context.books.values():
        influences = [stated for stated in book.rules if stated.rule.kind == "influence"]
        causes: Causes = defaultdict(list)
        for stated in influences:
            causes[match_key(stated.rule.name)] += stated.rule.variables
        inputs = {name for stated in book.rules if stated.rule.kind == "formula" for name in stated.rule.variables}
        for stated in influences:
            if not stated.rule.condition and not _SOMETIMES.search(stated.rule.text):
                yield from _faults(stated, book, causes, inputs)


def _faults(influence: Stated, book: Rulebook, causes: Causes, inputs: set[str]) -> Iterator[Fault]:
    definitions = book.definitions(influence.rule.name, influence.document)
    formulas = [each for each in definitions if _bears_on(each, influence, book)]
    if not formulas:
        return
    [cause], formula = influence.rule.variables, formulas[0]
    name, full_name = shown_name(cause), book.full_name(cause, influence.document)
    if any(_is_fed_by(each, full_name, book, causes) for each in formulas):
        if len(formulas) == 1:
            yield from _wrong_amount(influence, cause, formula, book)
    elif cause in inputs or name in influence.rule.text:  # a term of the game, and not just any noun
        used = listed(map(shown_name, formula.rule.variables or ("no variable",)))
        message = f"{name} is said to affect {formula.rule.name}, but the formula at {book.where(formula)} uses {used}"
        advice = f"Add {name} to the formula, or correct this sentence."
        yield Fault("rule-influence", "warning", message, influence.span, advice)


def _bears_on(formula: Stated, influence: Stated, book: Rulebook) -> bool:
    """Whether the two are about one value of one game."""
    if formula.document is influence.document:
        return True
    if is_an_entry(formula, book) or is_an_entry(influence, book):
        return False
    if formula.document.root is influence.document.root or formula.document.pack.form != "loose":
        return True
    # Loose files in one folder may be about different games. Those of one game share its attributes.
    return _mentions_an_input(formula, influence) or _mentions_an_input(influence, formula)


def _mentions_an_input(stated: Stated, other: Stated) -> bool:
    """Whether the text around one rule has a variable of the other."""
    text = stated.span.passage.parsed.text.lower()
    return any(" ".join(words_of(variable)) in text for variable in other.rule.variables)


def _is_fed_by(formula: Stated, cause: str, book: Rulebook, causes: Causes) -> bool:
    seen, pending = set(names_of(formula.rule)), list(formula.rule.variables)
    while pending and len(seen) + len(pending) < _MOST_FOLLOWED:
        name = book.full_name(pending.pop(), formula.document)
        if are_alike(name, cause):
            return True
        if (key := match_key(name)) not in seen:
            seen.add(key)
            pending += causes.get(key, [])[:_MOST_FOLLOWED]
            pending += (used for each in book.definitions(name, formula.document) for used in each.rule.variables)
    return bool(pending)


def _wrong_amount(influence: Stated, cause: str, formula: Stated, book: Rulebook) -> Iterator[Fault]:
    if influence.rule.expression:
        said, computed = _per_point(influence.rule.tree, cause), _per_point(expanded(formula, book), cause)
        if said and computed and said != computed:
            message = (
                f"Each point of {shown_name(cause)} changes {formula.rule.name} by {shown_number(said)} here, "
                f"but by {shown_number(computed)} in the formula at {book.where(formula)}"
            )
            yield Fault("rule-conflict", "warning", message, influence.span, "Make the two agree.")


def _per_point(expression: Expression, variable: str) -> Fraction | None:
    """Gives what one more point of `variable` adds, if that is always the same."""
    names = (*variables_of(expression), *map(str, dice_of(expression)))
    steps = set()
    try:
        for sample in _SAMPLES:
            values = dict.fromkeys(names, Fraction(sample))
            raised = values | {variable: Fraction(sample + 1)}
            steps.add(evaluate(expression, raised) - evaluate(expression, values))
    except FormulaError:
        return None
    return steps.pop() if len(steps) == 1 else None


CHECKS = (RulesCheck(find),)
