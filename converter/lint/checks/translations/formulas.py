"""Formulas that compute something else in translation, whatever their variables are called."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice, permutations
from random import Random

from converter.arithmetic.expression import Call, Expression, FormulaError, dice_of, evaluate, variables_of, walk
from converter.arithmetic.grammar import parse
from converter.lint.checks.translations.numbers.words import Vocabulary
from converter.lint.checks.translations.texts import Text, are_aligned
from converter.model import Fault, Span
from converter.rules.sections import FormulaSection

_TRIALS = 24
_MOST_RENAMINGS = 720
_REMARK = re.compile(r"(?<=[\w)\]]) ?[(（][^\W\d][^()（）+*/^×]*[)）]\s*$")
_EQUATION = re.compile(r"[^=<>\n]{1,80}= ?(?P<equation>[^=\n]{3,200})")
_DIGITS = re.compile(r"\d+")

Values = tuple[Fraction | None, ...]


def between(source: Text, translation: Text, vocabularies: Sequence[Vocabulary]) -> Iterator[Fault]:
    """One that cannot be read is `formula-syntax`, and one that is gone is `translation-markup`."""
    pairs = list(_in_sentences(source, translation))
    if len(source.formulas) == len(translation.formulas):
        pairs += zip(source.formulas, translation.formulas, strict=True)
    differing = [(old, new) for old, new in pairs if _differ(old.equation, new.equation, vocabularies)]
    if len(differing) > 1 and _are_reordered(differing, vocabularies):
        return
    for old, new in differing:
        message = f"this computes something else than the source's {' '.join(old.equation.split())}"
        advice = "Keep its numbers, signs and brackets, and translate only the names."
        yield Fault("translation-formula", "error", message, Span(translation.passage, new.start, new.end), advice)


def parsed(equation: str) -> Expression | None:
    try:
        return parse(equation)
    except FormulaError:
        return None


def _in_sentences(source: Text, translation: Text) -> Iterator[tuple[FormulaSection, FormulaSection]]:
    """Lines such as "Guard = 10 + Wits". Where their numbers differ, that is what is reported."""
    if "=" not in source.html or not are_aligned(source, translation):
        return
    for old, new in zip(source.blocks, translation.blocks, strict=True):
        was, now = (_EQUATION.fullmatch(block.text) for block in (old, new))
        if not was or not now or "formula" in old.classes | new.classes:
            continue
        theirs, ours = (parsed(each["equation"]) for each in (was, now))
        same_numbers = sorted(_DIGITS.findall(was[0])) == sorted(_DIGITS.findall(now[0]))
        if theirs and ours and same_numbers and len(variables_of(theirs)) == len(variables_of(ours)):
            span = new.offsets.span(*now.span("equation"))
            yield FormulaSection("", was["equation"], 0, 0), FormulaSection("", now["equation"], *span)


def _are_reordered(pairs: list[tuple[FormulaSection, FormulaSection]], vocabularies: Sequence[Vocabulary]) -> bool:
    """As a list in alphabetical order is. A long one is given the benefit of the doubt."""
    waiting = [new for _, new in pairs]
    for old, _ in pairs if len(pairs) <= 20 else ():
        twin = next((new for new in waiting if not _differ(old.equation, new.equation, vocabularies)), None)
        if not twin:
            return False
        waiting.remove(twin)
    return len(pairs) <= 20


def _differ(was: str, now: str, vocabularies: Sequence[Vocabulary]) -> bool:
    theirs, ours = parsed(was), parsed(now)
    if not theirs or not ours or _are_equal(theirs, ours):
        return False
    # The grammar takes "half the Rank" for a name, so arithmetic in words on one side only cannot be compared.
    worded = [
        any(vocabulary.has_arithmetic(name.replace("_", " ")) for name in variables_of(expression))
        for expression, vocabulary in zip((theirs, ours), vocabularies, strict=True)
    ]
    if worded[0] != worded[1]:
        return False
    bare_theirs, bare_ours = (parsed(_REMARK.sub("", each)) for each in (was, now))
    if _REMARK.search(was) and _REMARK.search(now) and bare_theirs and bare_ours and _is_vague(ours, bare_ours):
        return not _are_equal(bare_theirs, bare_ours)
    return True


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
    """Its variables, by what each does to the result alone. Only those that do the same can be each other's names."""
    names = variables_of(expression)
    rest = dict.fromkeys((*names, *map(str, dice_of(expression))), Fraction(3))
    groups = defaultdict(list)
    for name in names:
        groups[tuple(_value(expression, rest | {name: Fraction(value)}) for value in (2, 7, 31))].append(name)
    return groups


def _renamings(theirs: dict[Values, list[str]], ours: dict[Values, list[str]]) -> Iterator[dict[str, str]]:
    if {effect: len(names) for effect, names in theirs.items()} != {
        effect: len(names) for effect, names in ours.items()
    }:
        return
    names = list(chain.from_iterable(theirs.values()))
    for order in _orders([ours[effect] for effect in theirs]):
        yield dict(zip(names, order, strict=True))


def _orders(groups: list[list[str]]) -> Iterator[tuple[str, ...]]:
    """The product of their permutations, made lazily: `itertools.product` would first list every one."""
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
