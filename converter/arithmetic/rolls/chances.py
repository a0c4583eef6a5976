"""Computes the exact chance of each total of a roll, within a limit on the work."""

import math
import operator
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from converter.arithmetic.expression import FormulaError
from converter.arithmetic.rolls.functions import compute
from converter.arithmetic.rolls.parser import MOST_DICE
from converter.arithmetic.rolls.terms import DiceTerm, Modifier, Operation, Pool, Term, Text, Value

MOST_STEPS = 200_000

Chances = Counter[Value]
"""Each total with its weight. The chance of a total is its weight divided by the sum of all weights."""

_SPECIAL_FACES = {"f": (-1, 0, 1), "c": (0, 1)}
_REROLLS = ("r", "rr")
_SELECTIONS = ("k", "kh", "kl", "d", "dh", "dl")
_COMPARISONS = {"": operator.eq, "=": operator.eq, "<": operator.lt, "<=": operator.le}
_COMPARISONS |= {">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(r"([<>]?=?)([0-9]+)")


def chances_of(term: Term) -> Chances:
    """Raises `FormulaError` if the chances cannot be known, as for exploding dice, or would take too long."""
    return _Counting().chances(term)


class _Counting:
    def __init__(self) -> None:
        self.steps = 0

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            raise FormulaError("it has too many possible results")

    def chances(self, term: Term) -> Chances:
        match term:
            case Text(text):
                raise FormulaError(f"{text} has no value")
            case Operation(name, operands):
                return self._combine(name, [self.chances(operand) for operand in operands])
            case Pool(members, modifiers):
                return self._total([self.chances(member) for member in members], modifiers)
            case DiceTerm():
                return self._dice(term)
        return Counter({term: 1})

    def _combine(self, name: str, operands: Sequence[Chances]) -> Chances:
        self._spend(math.prod(map(len, operands)))
        combined: Chances = Counter()
        for choice in product(*(operand.items() for operand in operands)):
            total = compute(name, [value for value, _ in choice])
            combined[total] += math.prod(weight for _, weight in choice)
        return combined

    def _dice(self, term: DiceTerm) -> Chances:
        """Handles every number of dice and of faces that the term can have, as both may be rolled themselves."""
        modifiers = list(term.modifiers)
        rerolls = []
        while modifiers and modifiers[0].name in _REROLLS:
            rerolls.append(modifiers.pop(0))
        cases = []
        for (count, count_weight), (die, die_weight) in product(self.chances(term.count).items(), self._each_die(term)):
            if count.denominator != 1 or not 0 <= count <= MOST_DICE:
                raise FormulaError(f"{count} dice cannot be rolled")
            for reroll in rerolls:
                die = _rerolled(die, reroll)
            self._spend(len(die) * (1 + len(rerolls)))
            cases.append((self._total([die] * int(count), modifiers), count_weight * die_weight))
        return _mixed(cases)

    def _each_die(self, term: DiceTerm) -> list[tuple[Chances, int]]:
        if isinstance(term.faces, str):
            if term.faces not in _SPECIAL_FACES:
                raise FormulaError(f'the die "d{term.faces}" is not known')
            return [(Counter(_SPECIAL_FACES[term.faces]), 1)]
        kinds: list[tuple[Chances, int]] = []
        for faces, weight in self.chances(term.faces).items():
            if faces.denominator != 1 or faces < 1:
                raise FormulaError(f"a die cannot have {faces} sides")
            self._spend(int(faces))
            kinds.append((Counter(range(1, int(faces) + 1)), weight))
        return kinds

    def _total(self, members: Sequence[Chances], modifiers: Sequence[Modifier]) -> Chances:
        """Adds up the dice of a term or the members of a pool."""
        selections = [modifier for modifier in modifiers if modifier.name in _SELECTIONS]
        scorings = [modifier for modifier in modifiers if modifier.name not in _SELECTIONS]
        self._spend(sum(map(len, members)) * (1 + len(scorings)))
        scores = {result: _score(result, scorings) for member in members for result in member}
        totals: Chances = Counter()
        if selections:
            for results, weight in self._sorted_results(members).items():
                totals[sum(scores[result] for result in _selected(results, selections))] += weight
            return totals
        totals[0] = 1
        for member in members:
            self._spend(len(totals) * len(member))
            before, totals = totals, Counter()
            for (total, weight), (result, result_weight) in product(before.items(), member.items()):
                totals[total + scores[result]] += weight * result_weight
        return totals

    def _sorted_results(self, members: Sequence[Chances]) -> Counter[tuple[Value, ...]]:
        outcomes: Counter[tuple[Value, ...]] = Counter({(): 1})
        for member in members:
            self._spend(len(outcomes) * len(member))
            before, outcomes = outcomes, Counter()
            for (results, weight), (result, result_weight) in product(before.items(), member.items()):
                outcomes[tuple(sorted((*results, result)))] += weight * result_weight
        return outcomes


def _mixed(cases: Sequence[tuple[Chances, int]]) -> Chances:
    """Joins alternatives, each with its own weight."""
    common = math.lcm(*(chances.total() for chances, _ in cases))
    mixed: Chances = Counter()
    for chances, case_weight in cases:
        scale = case_weight * common // chances.total()
        mixed.update({total: weight * scale for total, weight in chances.items()})
    return mixed


def _condition(modifier: Modifier) -> Callable[[Value], bool]:
    found = _CONDITION.fullmatch(modifier.argument)
    if not found:
        raise FormulaError(f'the modifier "{modifier.name}{modifier.argument}" cannot be computed here')
    return lambda result: bool(_COMPARISONS[found[1]](result, int(found[2])))


def _rerolled(die: Chances, modifier: Modifier) -> Chances:
    is_rerolled = _condition(Modifier(modifier.name, modifier.argument or "1"))
    kept = Counter({face: weight for face, weight in die.items() if not is_rerolled(face)})
    if not kept and modifier.name == "rr":
        raise FormulaError("every result is rolled again")
    if modifier.name == "rr":
        return kept
    if not kept:
        return die
    return +_mixed([(kept, kept.total()), (die, die.total() - kept.total())])


def _selected(results: tuple[Value, ...], selections: Sequence[Modifier]) -> tuple[Value, ...]:
    """Keeps or drops the highest or lowest of some sorted results."""
    for name, argument in selections:
        if argument and not argument.isdecimal():
            raise FormulaError(f'the modifier "{name}{argument}" cannot be computed here')
        number = int(argument or 0) or 1
        if name in ("k", "kh"):
            results = results[-number:]
        elif name == "kl":
            results = results[:number]
        elif name == "dh":
            results = results[:-number]
        else:
            results = results[number:]
    return results


def _score(result: Value, modifiers: Sequence[Modifier]) -> Value:
    """Gives what one result adds to the total. Each modifier looks at the result as it was rolled."""
    score = result
    for modifier in modifiers:
        match modifier:
            case ("min", limit) if limit.isdecimal():
                score = int(limit) if result < int(limit) else score
            case ("max", limit) if limit.isdecimal():
                score = int(limit) if result > int(limit) else score
            case ("even" | "odd" as parity, _):
                score = int((result % 2 == 0) == (parity == "even"))
            case ("cs" | "cf", _):
                score = int(_condition(modifier)(result))
            case _:
                raise FormulaError(f'the modifier "{modifier.name}{modifier.argument}" cannot be computed here')
    return score
