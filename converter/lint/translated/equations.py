"""Whether two equations compute the same, whatever their variables are called."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, permutations
from random import Random

from converter.arithmetic.expression import (
    FUNCTIONS,
    Call,
    Expression,
    FormulaError,
    dice_of,
    evaluate,
    variables_of,
    walk,
)
from converter.arithmetic.grammar import parse
from converter.lint.translated.numbers.words import Vocabulary

_TRIALS = 24
_MOST_RENAMINGS = 720
_REMARK = re.compile(r"(?<=[\w)\]]) ?[(（][^\W\d][^()（）+*/^×]*[)）]\s*$")
# Polish writes 3k8, German 3W8, Swedish 3T8, Finnish 3n8 and Russian 3к8 or 3д8.
_LOCAL_DICE = re.compile(r"\b(\d*)[kwtnкд](?=\d+\b)", re.IGNORECASE)
_CALLED_WORD = re.compile(r"[^\W\d_]{2,}(?=[(（])")

Values = tuple[Fraction | None, ...]


def parsed(equation: str) -> Expression | None:
    """Reads an equation, which may have its language's own dice and function names."""
    return next(_readings(equation), None)


def differ(was: str, now: str, vocabularies: Sequence[Vocabulary]) -> bool:
    """Whether a translated equation surely computes something other than its source."""
    theirs, ours = parsed(was), parsed(now)
    if not theirs or not ours or _may_be_equal(theirs, now):
        return False
    # The grammar takes "half the Rank" for a name, so arithmetic in words on one side only cannot be compared.
    if _has_worded_arithmetic(theirs, vocabularies[0]) != _has_worded_arithmetic(ours, vocabularies[1]):
        return False
    return not _differ_only_in_remark(was, now, ours)


def _readings(equation: str) -> Iterator[Expression]:
    """Yields what an equation may mean. A word right before a bracket may be any function's name in its language."""
    plain = _LOCAL_DICE.sub(r"\1d", equation)
    foreign = {word for word in _CALLED_WORD.findall(plain) if word.lower() not in FUNCTIONS}
    spellings = [plain]
    for word in sorted(foreign)[:2]:
        spellings += [each.replace(word, name) for each in spellings for name in FUNCTIONS]
    for spelling in spellings:
        try:
            yield parse(spelling)
        except FormulaError:
            continue


def _may_be_equal(theirs: Expression, now: str) -> bool:
    return any(_are_equal(theirs, ours) for ours in _readings(now))


def _has_worded_arithmetic(expression: Expression, vocabulary: Vocabulary) -> bool:
    return any(vocabulary.has_arithmetic(name.replace("_", " ")) for name in variables_of(expression))


def _differ_only_in_remark(was: str, now: str, ours: Expression) -> bool:
    """Whether they differ only in a closing remark, such as on rounding, whose translation was not understood."""
    if not _REMARK.search(was) or not _REMARK.search(now):
        return False
    bare_theirs, bare_ours = (parsed(_REMARK.sub("", each)) for each in (was, now))
    if not bare_theirs or not bare_ours:
        return False
    return _is_vague(ours, bare_ours) and _are_equal(bare_theirs, bare_ours)


def _is_vague(expression: Expression, bare: Expression) -> bool:
    """Whether its closing remark was passed over, or was read as rounding in no known direction."""
    return expression == bare or any(isinstance(node, Call) and node.function == "round" for node in walk(expression))


def _are_equal(theirs: Expression, ours: Expression) -> bool:
    names, others = variables_of(theirs), variables_of(ours)
    if len(names) != len(others) or set(dice_of(theirs)) != set(dice_of(ours)):
        return False
    random = Random(0)
    rolls = sorted(map(str, dice_of(theirs)))
    points = [
        {name: Fraction(random.randint(1, 4 + trial * trial)) for name in (*names, *rolls)} for trial in range(_TRIALS)
    ]
    expected = [_value(theirs, point) for point in points]

    def fits(renaming: dict[str, str]) -> bool:
        renamed = ({renaming.get(name, name): value for name, value in point.items()} for point in points)
        return all(_value(ours, point) == value for point, value in zip(renamed, expected, strict=True))

    if set(names) == set(others):
        return fits({})
    renamings = list(islice(_renamings(_by_effect(theirs), _by_effect(ours)), _MOST_RENAMINGS + 1))
    return len(renamings) > _MOST_RENAMINGS or any(map(fits, renamings))


def _by_effect(expression: Expression) -> dict[Values, list[str]]:
    """Groups its variables by what each does to the result alone. Only those of one group can be paired."""
    names = variables_of(expression)
    rest = dict.fromkeys((*names, *map(str, dice_of(expression))), Fraction(3))
    groups = defaultdict(list)
    for name in names:
        groups[tuple(_value(expression, rest | {name: Fraction(value)}) for value in (2, 7, 31))].append(name)
    return groups


def _renamings(theirs: dict[Values, list[str]], ours: dict[Values, list[str]]) -> Iterator[dict[str, str]]:
    if _sizes(theirs) != _sizes(ours):
        return
    names = list(chain.from_iterable(theirs.values()))
    for order in _orders([ours[effect] for effect in theirs]):
        yield dict(zip(names, order, strict=True))


def _sizes(groups: dict[Values, list[str]]) -> dict[Values, int]:
    return {effect: len(names) for effect, names in groups.items()}


def _orders(groups: list[list[str]]) -> Iterator[tuple[str, ...]]:
    """Yields the product of their permutations. `itertools.product` would first list every one."""
    if not groups:
        yield ()
        return
    for first in permutations(groups[0]):
        yield from (first + rest for rest in _orders(groups[1:]))


def _value(expression: Expression, point: dict[str, Fraction]) -> Fraction | None:
    try:
        return evaluate(expression, point)
    except FormulaError:
        return None
