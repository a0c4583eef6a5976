"""Decides which of the numbers that are left over are faults."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

from converter.lint.checks.translations.formulas import parsed
from converter.lint.checks.translations.numbers.matching import REACH, Leftovers, converts
from converter.lint.checks.translations.numbers.reading import Number, numbers_in, settled
from converter.lint.checks.translations.numbers.units import Unit, units_in
from converter.lint.checks.translations.numbers.words import Vocabulary
from converter.lint.checks.translations.texts import Text, are_aligned
from converter.model import Fault, Severity, Span

_ID = re.compile(r"\b[A-Za-z0-9]{16}\b")
_DICE_BEFORE, _DICE_AFTER = re.compile(r"\d*[dDwWк]$"), re.compile(r"[dDwWк]\d+")
_NOWHERE = -1
"""The block of a number that stands in an enricher."""
_LARGEST_IN_WORDS = 100
_ADVICE = "Check the translation against the source, which may have changed since."


def between(source: Text, translation: Text, vocabularies: Sequence[Vocabulary]) -> Iterator[Fault]:
    # Formulas have a check of their own, unless the source's cannot be read.
    apart = all(parsed(section.equation) for section in source.formulas)
    theirs = list(_numbers(source, translation, vocabularies[0], apart))
    ours = list(_numbers(translation, source, vocabularies[1], apart))
    theirs, ours = list(settled(theirs, _values(ours))), list(settled(ours, _values(theirs)))
    if _stated(theirs) == _stated(ours):
        return
    has_bare = any(number.is_bare and not number.unit for number in ours)
    mentioned = {unit for block in translation.blocks if has_bare for unit in units_in(block.text)}
    aligned = are_aligned(source, translation)
    old_groups, new_groups = _by_block(theirs, aligned), _by_block(ours, aligned)
    blocks = sorted({*old_groups, *new_groups})
    near = [Leftovers(old_groups[block], new_groups[block], mentioned) for block in blocks]
    # Sentences move between paragraphs, and lists are sorted anew.
    far = Leftovers((n for each in near for n in each.theirs), (n for each in near for n in each.ours), mentioned)
    lost, added = (
        _by_block([number for number in side if number.form != "hint"], aligned) for side in (far.theirs, far.ours)
    )
    report = _Report(source, translation, vocabularies, aligned)
    for block in blocks:
        if lost[block] or added[block]:
            was, now = _Side(old_groups[block], mentioned), _Side(new_groups[block], mentioned)
            own_lost = [number for number in lost[block] if not now.has_converted(number, is_source=False)]
            own_added = [number for number in added[block] if not was.has_converted(number, is_source=True)]
            yield from report.faults(own_lost, own_added, was, now)


def _numbers(text: Text, other: Text, vocabulary: Vocabulary, formulas_apart: bool) -> Iterator[Number]:
    for block_number, block in enumerate(text.blocks):
        for number in numbers_in(block.text, vocabulary):
            number.block = block_number
            if formulas_apart and "formula" in block.classes:
                number.form = "hint"
            yield number
    # A number may move into a label, or into an enricher that only one side has.
    shared = {(each.name, each.body) for each in other.enrichers}
    for enricher in text.enrichers:
        body = "" if (enricher.name, enricher.body) in shared else _ID.sub("", enricher.body)
        for number in numbers_in(f"{body}\n{enricher.label or ''}", vocabulary):
            yield replace(number, form="hint", sign="", is_bare=True, block=_NOWHERE)


def _values(numbers: list[Number]) -> set[float]:
    return {value for number in numbers for value in number.values}


def _stated(numbers: list[Number]) -> list[tuple[float, str]]:
    return sorted((number.values[0], number.sign) for number in numbers if number.form != "hint")


def _by_block(numbers: list[Number], aligned: bool) -> dict[int, list[Number]]:
    groups = defaultdict(list)
    for number in numbers:
        groups[number.block if aligned else 0].append(number)
    return groups


class _Side:
    """All the numbers of one paragraph. A translator may repeat one of them, or leave out a repeat."""

    def __init__(self, numbers: list[Number], mentioned: Collection[Unit]) -> None:
        self._values, self._mentioned = _values(numbers), mentioned
        self._amounts = {(each.values, each.unit): each for each in numbers if each.unit or each.is_bare}.values()

    def excuses(self, number: Number) -> bool:
        """Zero and one have more wordings than can be listed: "no", "each", "the next"."""
        return number.values[0] in (0, 1) or not self._values.isdisjoint(number.values)

    def has_converted(self, number: Number, is_source: bool) -> bool:
        """As in "30 pieds (9 m)"."""
        alike = (each for each in islice(self._amounts, REACH) if bool(each.unit) == bool(number.unit))
        return any(converts(*((each, number) if is_source else (number, each)), self._mentioned) for each in alike)


class _Report:
    def __init__(self, source: Text, translation: Text, vocabularies: Sequence[Vocabulary], aligned: bool) -> None:
        self._source, self._translation, self._aligned = source, translation, aligned
        self._source_words, self._translation_words = vocabularies

    def faults(self, lost: list[Number], added: list[Number], was: _Side, now: _Side) -> Iterator[Fault]:
        """Those with the least excuse are paired first."""
        lost = sorted(lost, key=lambda number: (number.form != "digits", now.excuses(number)))
        added = sorted(added, key=lambda number: (number.form != "digits", was.excuses(number)))
        for old, new in zip_longest(lost, added):
            is_lost, is_added = bool(old) and not now.excuses(old), bool(new) and not was.excuses(new)
            if old and new and self._is_change(old, new, is_lost, is_added):
                message = (
                    f"this has {_quoted(new, self._translation)} where the source has {_quoted(old, self._source)}"
                )
                yield Fault("translation-number", "warning", message, self._span(new), _ADVICE)
            elif is_lost and old.form == "digits":
                text = _quoted(old, self._source)
                where = self._translation.span_of_block(old.block) if self._aligned else self._translation.whole()
                message = f"the source has the number {text} here, and this does not"
                yield Fault(
                    "translation-number", _doubt(old, self._translation_words), message, where, _ADVICE, text=text
                )
            elif is_added and new.form == "digits":
                message = f"the source has no number {_quoted(new, self._translation)} here"
                yield Fault("translation-number", _doubt(new, self._source_words), message, self._span(new), _ADVICE)

    def _is_change(self, old: Number, new: Number, is_lost: bool, is_added: bool) -> bool:
        if old.form == new.form == "word":
            return is_lost and is_added
        if old.form != new.form:
            in_digits, is_unexcused = (old, is_lost) if old.form == "digits" else (new, is_added)
            # A 1 alone is excused, but not where another number stands in its place.
            return is_unexcused or (self._aligned and in_digits.values == (1,) and (is_lost or is_added))
        # Far apart in a long text, a repeated number and a dropped one are no pair.
        return is_lost or is_added or self._aligned or len(self._source.blocks) <= 3 or 1 not in old.values + new.values

    def _span(self, number: Number) -> Span:
        block = self._translation.blocks[number.block]
        return Span(self._translation.passage, *block.offsets.span(*_extent(number, block.text)))


def _doubt(number: Number, others_words: Vocabulary) -> Severity:
    """In a language that is not known, the other side may have it in words."""
    return "warning" if others_words.is_known or number.values[0] > _LARGEST_IN_WORDS else "note"


def _extent(number: Number, line: str) -> tuple[int, int]:
    """With its sign, or with the rest of its dice."""
    before, after = (
        _DICE_BEFORE.search(line, max(number.start - 5, 0), number.start),
        _DICE_AFTER.match(line, number.end),
    )
    return before.start() if before else number.start - len(number.sign), after.end() if after else number.end


def _quoted(number: Number, text: Text) -> str:
    line = text.blocks[number.block].text
    return line[slice(*_extent(number, line))]
