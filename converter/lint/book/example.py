"""Holds one worked example against its own arithmetic and against the rules that it illustrates."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from converter.arithmetic.expression import (
    ROUNDINGS,
    Binary,
    Call,
    Expression,
    FormulaError,
    Number,
    dice_of,
    evaluate,
    format_expression,
    walk,
)
from converter.lint.book.kinship import is_an_entry
from converter.lint.book.paragraphs import Paragraph
from converter.lint.book.rulebook import Rulebook, Stated
from converter.lint.book.terms import are_alike
from converter.lint.book.worked import Figure, figures_in
from converter.model import Document
from converter.rules.calc import calculate, is_base, names_of, title_of
from converter.rules.calculation import Roll, Step, shown_value
from converter.rules.names import match_key
from converter.rules.wording import listed, shown_name, shown_number

_TARGET = re.compile(r"\b(?:against|versus|vs\.?|beats?) (?:(?:your|their|his|her|its|the|an?|\w+['’]s) ){0,2}(\w+)")
_MOST_RULES = 30


class Mistake(NamedTuple):
    figure: Figure
    message: str
    advice: str


class Example:
    """One paragraph. `topic` is the formula whose section it stands in, if it says that it is an example."""

    def __init__(self, paragraph: Paragraph, document: Document, book: Rulebook, topic: Stated | None) -> None:
        self._document, self._book = document, book
        self._topic = topic if topic and not _is_target(topic, paragraph.text) else None
        self._figures = list(figures_in(paragraph.text, paragraph.sums, lambda term: self._key(term) in book.terms))
        stated = [
            (self._key(figure.term), figure.term, value)
            for figure in self._figures
            if figure.term and (value := _plain_value(figure.sides[-1])) is not None
        ]
        self._given = {key: value for key, _, value in stated}
        self._spelling = {key: book.full_name(term, document) for key, term, _ in stated}
        # A term with two values means two characters, or one before and after. Then the inputs are not known.
        self._is_clear = all(self._given[key] == value for key, _, value in stated)

    def _key(self, term: str) -> str:
        return match_key(self._book.full_name(term, self._document))

    def mistakes(self) -> Iterator[Mistake]:
        """Yields each figure that is miscounted, or that the rules contradict."""
        for figure in self._figures:
            if not figure.is_whole:
                continue
            mistake = _miscounted(figure)
            if self._is_clear:
                # The working can be right, and its result rounded the wrong way.
                result = figure._replace(sides=figure.sides[-1:])
                mistake = mistake or self._against_rules(figure) or self._against_rules(result)
            if mistake:
                yield mistake

    def _against_rules(self, figure: Figure) -> Mistake | None:
        if figure.term and figure.is_result and (rules := self._book.variants(figure.term, self._document)):
            return self._against_namesakes(figure, rules)
        if self._topic and figure.has_working and not figure.is_result and self._illustrates(figure, self._topic):
            return self._against_topic(figure, self._topic)
        return None

    def _against_namesakes(self, figure: Figure, rules: list[Stated]) -> Mistake | None:
        """Holds a result against the rules of its name. It is right if any of them agrees with it."""
        steps = {stated: self._worked(stated) for stated in rules if not stated.rule.bound}
        if any(self._agrees(figure, step) for step in steps.values()):
            return None
        meant = self._topic if self._topic in steps else next(filter(self._holds_here, steps), None)
        return self._mistake(figure, meant, steps[meant]) if meant else None

    def _against_topic(self, figure: Figure, topic: Stated) -> Mistake | None:
        """Holds a sum against the formula of its section. It is right if it, or a figure that completes it, agrees."""
        step = self._worked(topic)
        results = [other for other in self._figures if other.has_working or self._names_topic(other)]
        if any(self._agrees(other, step) for other in results):
            return None
        return self._mistake(figure, topic, step)

    def _holds_here(self, stated: Stated) -> bool:
        is_general = stated.rule.kind == "formula" and is_base(stated.rule)
        if not is_general or self._book.statement(stated).is_effect:
            return False
        return stated.document is self._document or not is_an_entry(stated, self._book)

    def _mistake(self, figure: Figure, stated: Stated, step: Step) -> Mistake | None:
        if step.value is not None:
            shown = format_expression(figure.sides[0])
            if figure.has_working and not isinstance(step.value, Roll):
                flat = shown_number(min(_values(figure.sides[0], 0), default=0))
                shown = f"{flat} to add to the dice" if dice_of(figure.sides[0]) else f"{shown} = {flat}"
            working = " = ".join(dict.fromkeys((*step.working[1:], shown_value(step.value))))
            message = f"The example has {shown}, but {self._cited(stated)} gives {working}"
            return Mistake(figure, message, "Rework the example, or correct the formula.")
        inputs = self._inputs_of(stated)
        other_terms = [self._spelling[key] for key in self._used_in(figure) if key not in inputs]
        is_swap = len(other_terms) == len(step.lacking) > 0 and figure.has_working
        if not is_swap or any(are_alike(term, name) for term in other_terms for name in step.lacking):
            return None
        wanted = listed(shown_name(self._book.full_name(name, stated.document)) for name in step.lacking)
        message = f"The example uses {listed(other_terms)}, but {self._cited(stated)} uses {wanted}"
        return Mistake(figure, message, f"Rework the example with {wanted}, or correct the formula.")

    def _cited(self, stated: Stated) -> str:
        return f"the formula of {title_of(stated.rule)} at {self._book.where(stated)}"

    def _names_topic(self, figure: Figure) -> bool:
        return bool(self._topic and figure.term and self._key(figure.term) in names_of(self._topic.rule))

    def _illustrates(self, figure: Figure, stated: Stated) -> bool:
        return not self._inputs_of(stated).isdisjoint(self._used_in(figure))

    def _used_in(self, figure: Figure) -> list[str]:
        """Returns the terms whose values appear in its working."""
        numbers = {node.value for node in walk(figure.sides[0]) if isinstance(node, Number)}
        own = figure.term and self._key(figure.term)
        return [key for key, value in self._given.items() if abs(value) in numbers and key != own]

    def _rules_behind(self, stated: Stated) -> list[Stated]:
        found = [stated]
        for each in found:
            if len(found) >= _MOST_RULES:
                break
            for name in each.rule.variables:
                if (used := self._book.definition(name, each.document)) and used not in found:
                    found.append(used)
        limits = (each for each in self._book.variants(stated.rule.name, stated.document) if each.rule.bound)
        return [*found, *limits]

    def _inputs_of(self, stated: Stated) -> set[str]:
        return {self._key(name) for each in self._rules_behind(stated) for name in each.rule.variables}

    def _worked(self, stated: Stated) -> Step:
        rules = [each.rule for each in self._rules_behind(stated)]
        names = {name for rule in rules for name in rule.variables if match_key(name) not in names_of(stated.rule)}
        if stated.rule.condition and not self._book.definition(stated.rule.name, stated.document):
            names |= set(stated.rule.variables)
        inputs = {name: self._given[self._key(name)] for name in sorted(names) if self._key(name) in self._given}
        return calculate(rules, inputs).steps[0]

    def _agrees(self, figure: Figure, step: Step) -> bool:
        working = figure.sides[0]
        if isinstance(step.value, Roll) and not dice_of(working):
            return any(step.value.min <= value <= step.value.max for value in _values(working, 0))
        if isinstance(step.value, Roll):
            return step.value.min in _values(working, 1) and step.value.max in _values(working, None)
        if step.value is None:
            return False
        rounded = (step.value, math.floor(step.value), math.ceil(step.value))
        gaps = {abs(value - each) for value in _values(working, 0) for each in rounded}
        return not gaps.isdisjoint({Fraction(0), *self._bonuses(figure)})

    def _bonuses(self, figure: Figure) -> Iterator[Fraction]:
        """Yields the numbers that the example adds and no rule knows, as in "with a shield (+2)"."""
        for other in self._figures:
            is_bonus = other.is_adjustment and not (other.term and self._key(other.term) in self._book.terms)
            if other is not figure and is_bonus and (value := _plain_value(other.sides[-1])) is not None:
                yield abs(value)


def _is_target(topic: Stated, text: str) -> bool:
    """Whether the example rolls "against your Guard", and so shows the arithmetic of someone else."""
    targets = {match_key(word) for word in _TARGET.findall(text)}
    return not targets.isdisjoint({match_key(topic.rule.name.split()[0]), *names_of(topic.rule)})


def _miscounted(figure: Figure) -> Mistake | None:
    if len(figure.sides) < 2 or not figure.has_working or any(map(dice_of, figure.sides)):
        return None
    first, last = _values(figure.sides[0], 0), _values(figure.sides[-1], 0)
    value = _plain_value(figure.sides[0])
    # "2 + 3 = 5 x 2 = 10" is loose, but right.
    if value is None or first & last or _values(figure.sides[-2], 0) & last:
        return None
    sum_, right = format_expression(figure.sides[0]), shown_number(value)
    return Mistake(figure, f"{sum_} is {right}, not {format_expression(figure.sides[-1])}", f"Write {right}.")


def _plain_value(expression: Expression) -> Fraction | None:
    try:
        return evaluate(expression, {})
    except FormulaError:
        return None


def _values(expression: Expression, face: int | None) -> set[Fraction]:
    """Computes a sum's possible values, rounded or not, if each die shows `face` (None for its highest)."""
    rolls = {str(dice): Fraction(dice.count * (dice.sides if face is None else face)) for dice in dice_of(expression)}
    readings = [expression]
    for way in ROUNDINGS:
        readings += (Call(way, (expression,)), _rounding_each_division(expression, way))
    try:
        return {evaluate(reading, rolls) for reading in readings}
    except FormulaError:
        return set()


def _rounding_each_division(node: Expression, way: str) -> Expression:
    if not isinstance(node, Binary):
        return node
    inner = Binary(node.operator, _rounding_each_division(node.left, way), _rounding_each_division(node.right, way))
    return Call(way, (inner,)) if node.operator == "/" else inner
