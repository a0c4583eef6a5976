"""Formulas that compute something else in translation, whatever their variables are called."""

import re
from collections.abc import Iterator

from converter.arithmetic.expression import variables_of
from converter.lint.check import Context
from converter.lint.translated.equations import differ, parsed
from converter.lint.translated.pairs import Pair
from converter.lint.translated.texts import DIGITS
from converter.model import Fault, Span
from converter.rules.sections import FormulaSection

_EQUATION = re.compile(r"[^=<>\n]{1,80}= ?(?P<equation>[^=\n]{3,200})")
_MOST_REORDERED = 20

_Formulas = tuple[FormulaSection, FormulaSection]


def find(pair: Pair, _: Context) -> Iterator[Fault]:
    """Compares the formulas of both sides. Other checks report one that cannot be read, or that is gone."""
    if pair.is_unchanged or not ("=" in pair.source.html or "formula" in pair.source.html):
        return
    formulas = list(_in_sentences(pair))
    if len(pair.source.formulas) == len(pair.translation.formulas):
        formulas += zip(pair.source.formulas, pair.translation.formulas, strict=True)
    differing = [(old, new) for old, new in formulas if differ(old.equation, new.equation, pair.vocabularies)]
    if _are_reordered(differing, pair):
        return
    for old, new in differing:
        message = f"this formula gives other results than the source's {' '.join(old.equation.split())}"
        advice = "Keep its numbers, signs and brackets, and translate only the names."
        where = Span(pair.translation.passage, new.start, new.end)
        yield pair.fault("translation-formula", "error", message, advice, where=where, source_offset=old.start)


def _in_sentences(pair: Pair) -> Iterator[_Formulas]:
    """Yields lines such as "Guard = 10 + Wits". Where their numbers differ, `translation-number` reports that."""
    for region in pair.regions:
        if len(region.source) != 1 or len(region.translation) != 1:
            continue
        old, new = pair.source.blocks[region.source[0]], pair.translation.blocks[region.translation[0]]
        was, now = _EQUATION.fullmatch(old.text), _EQUATION.fullmatch(new.text)
        if was and now and "formula" not in old.classes | new.classes and _have_same_parts(was, now):
            theirs = pair.source.span(region.source[0], *was.span("equation"))
            ours = pair.translation.span(region.translation[0], *now.span("equation"))
            yield (
                FormulaSection("", was["equation"], theirs.start, theirs.end),
                FormulaSection("", now["equation"], ours.start, ours.end),
            )


def _have_same_parts(was: re.Match[str], now: re.Match[str]) -> bool:
    theirs, ours = parsed(was["equation"]), parsed(now["equation"])
    if not theirs or not ours or len(variables_of(theirs)) != len(variables_of(ours)):
        return False
    return sorted(DIGITS.findall(was[0])) == sorted(DIGITS.findall(now[0]))


def _are_reordered(differing: list[_Formulas], pair: Pair) -> bool:
    """Whether the formulas only changed places, as in a list that is sorted in the new language."""
    if len(differing) > _MOST_REORDERED:
        return False
    waiting = [new for _, new in differing]
    for old, _ in differing:
        twin = next((new for new in waiting if not differ(old.equation, new.equation, pair.vocabularies)), None)
        if not twin:
            return False
        waiting.remove(twin)
    return True
