"""Numbers that differ from the source's, once all that translators do to numbers is allowed for."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from typing import NamedTuple

from converter.lint.check import Context
from converter.lint.translated.alignment import Region
from converter.lint.translated.equations import parsed
from converter.lint.translated.numbers.matching import REACH, Unmatched, converts
from converter.lint.translated.numbers.reading import Number, numbers_in, split_to_match
from converter.lint.translated.numbers.units import Unit, units_in
from converter.lint.translated.numbers.words import Vocabulary
from converter.lint.translated.pairs import Pair
from converter.lint.translated.texts import Text
from converter.model import Fault, Severity, Span

_CODE = "translation-number"
_ID = re.compile(r"\b[A-Za-z0-9]{16}\b")
_DICE_BEFORE, _DICE_AFTER = re.compile(r"(?<![^\W\d])\d*[dwktnкд]$", re.I), re.compile(r"[dwktnкд]\d+", re.I)
_SIGNED = re.compile(r"[-+−–]?\d+(?:[.,/]\d+)*+[万千百萬億亿]?|[¼-¾⅐-⅞]")
_DICE_POOL = re.compile(r"\b\d+[dD]\b")
_LARGEST_IN_WORDS = 100
_MOST_FINDINGS = 3
_ADVICE = "Compare the translation with the source, which may have changed since."


class _Difference(NamedTuple):
    """A number that changed, was lost or was added."""

    old: Number | None
    new: Number | None


def find(pair: Pair, _: Context) -> Iterator[Fault]:
    if pair.is_unchanged or _are_plainly_equal(pair):
        return
    faults = [_fault(pair, difference) for difference in _differences(pair)]
    warnings = [fault for fault in faults if fault.severity != "note"]
    if len(faults) <= _MOST_FINDINGS:
        yield from faults
    else:
        # So many have one cause, most often a text that was rewritten.
        first = (warnings or faults)[0]
        yield replace(first, message=f"{first.message}, and {len(faults) - 1} more numbers differ")


def _are_plainly_equal(pair: Pair) -> bool:
    """Whether both have the same digits, and the source has no number in words. Most texts need no further reading."""
    theirs, ours = ("\n".join(block.text for block in text.blocks) for text in (pair.source, pair.translation))
    if sorted(_SIGNED.findall(theirs)) != sorted(_SIGNED.findall(ours)):
        return False
    return not any(number.is_cardinal for number in pair.vocabularies.source.find(theirs))


def _differences(pair: Pair) -> Iterator[_Difference]:
    theirs, ours = _numbers(pair)
    if _stated(theirs) == _stated(ours):
        return
    mentioned = _units_mentioned(pair.translation, ours)
    old, new = _by_region(theirs, pair.source, pair), _by_region(ours, pair.translation, pair)
    regions = [region for region in pair.regions if region in old or region in new]
    left = _left_over([Unmatched(old[region], new[region], mentioned) for region in regions], mentioned)
    for region in regions:
        was, now = _Side(old[region], mentioned), _Side(new[region], mentioned)
        only_old = [number for number in old[region] if number in left]
        only_new = [number for number in new[region] if number in left]
        lost = _without_doubles(now.unaccounted(only_old, is_source=False), was, only_new)
        added = was.unaccounted(only_new, is_source=True)
        yield from _one_for_each_cause(pair, _paired(lost, added, was, now, region))


def _left_over(by_region: list[Unmatched], mentioned: Collection[Unit]) -> set[Number]:
    """Matches across regions, since sentences move between paragraphs and lists are sorted anew."""
    theirs = [number for each in by_region for number in each.theirs]
    ours = [number for each in by_region for number in each.ours]
    far = Unmatched(theirs, ours, mentioned)
    return {*far.theirs, *far.ours}


def _one_for_each_cause(pair: Pair, differences: Iterable[_Difference]) -> list[_Difference]:
    """Keeps each number that changed, and the first that one side lacks. Those most likely went with one sentence."""
    found = [each for each in differences if not _is_explained(pair, each)]
    changed = [each for each in found if each.old and each.new]
    return changed + [each for each in found if each not in changed][:1]


def _numbers(pair: Pair) -> tuple[list[Number], list[Number]]:
    # Formulas have a check of their own, unless the source's cannot be read.
    formulas_apart = all(parsed(section.equation) for section in pair.source.formulas)
    theirs = list(_numbers_of(pair.source, pair.translation, pair.vocabularies.source, formulas_apart))
    ours = list(_numbers_of(pair.translation, pair.source, pair.vocabularies.translation, formulas_apart))
    if _DICE_POOL.search(pair.source.html):
        # A game with one kind of die writes +1d, and its translation may name the die.
        for number in ours:
            if _DICE_BEFORE.search(pair.translation.blocks[number.block].text, 0, number.start) and not number.sign:
                number.form = "hint"
    return list(split_to_match(theirs, _values(ours))), list(split_to_match(ours, _values(theirs)))


def _numbers_of(text: Text, other: Text, vocabulary: Vocabulary, formulas_apart: bool) -> Iterator[Number]:
    for place, block in enumerate(text.blocks):
        for number in numbers_in(block.text, vocabulary):
            number.block = place
            if formulas_apart and "formula" in block.classes:
                number.form = "hint"
            yield number
    # A number may move into a label, or into an enricher that only one side has.
    shared = {(each.name, each.body) for each in other.enrichers}
    for enricher in text.enrichers:
        body = "" if (enricher.name, enricher.body) in shared else _ID.sub("", enricher.body)
        for number in numbers_in(f"{body}\n{enricher.label or ''}", vocabulary):
            yield replace(number, start=0, form="hint", sign="", is_bare=True, block=text.block_at(enricher.start))


def _values(numbers: list[Number]) -> set[float]:
    return {value for number in numbers for value in number.values}


def _stated(numbers: list[Number]) -> list[tuple[float, str]]:
    return sorted((number.values[0], number.sign) for number in numbers if number.form != "hint")


def _units_mentioned(text: Text, numbers: list[Number]) -> set[Unit]:
    """Gives the units that a text names anywhere, if it has a number without one, as in a table."""
    if not any(number.is_bare and not number.unit for number in numbers):
        return set()
    return {unit for block in text.blocks for unit in units_in(block.text)}


def _by_region(numbers: list[Number], text: Text, pair: Pair) -> dict[Region, list[Number]]:
    groups = defaultdict(list)
    for number in numbers:
        groups[pair.region_of(text, number.block)].append(number)
    return groups


class _Side:
    """All the numbers of one paragraph. A translator may repeat one of them, or leave out a repeat."""

    def __init__(self, numbers: list[Number], mentioned: Collection[Unit]) -> None:
        self.values, self._mentioned = _values(numbers), mentioned
        self._amounts = {(each.values, each.unit): each for each in numbers if each.unit or each.is_bare}.values()

    def excuses(self, number: Number) -> bool:
        """Whether a number of the other side may go unsaid. Zero and one have too many wordings to list."""
        return number.values[0] in (0, 1) or not self.values.isdisjoint(number.values)

    def unaccounted(self, numbers: Iterable[Number], is_source: bool) -> list[Number]:
        """Gives those of the other side's numbers that need a match, the ones with the least excuse first."""
        left = [each for each in numbers if each.form != "hint" and not self._has_converted(each, is_source)]
        return sorted(left, key=lambda number: (number.form != "digits", self.excuses(number)))

    def _has_converted(self, number: Number, is_source: bool) -> bool:
        """Whether it has that amount in another unit, as in "30 pieds (9 m)"."""
        alike = (each for each in islice(self._amounts, REACH) if bool(each.unit) == bool(number.unit))
        if is_source:
            return any(converts(each, number, self._mentioned) for each in alike)
        return any(converts(number, each, self._mentioned) for each in alike)


def _without_doubles(lost: list[Number], was: _Side, unmatched: Iterable[Number]) -> list[Number]:
    """Allows for "10 miles, or twice that" where the source has "10 miles, or 20"."""
    if not any(number.form == "hint" and 2 in number.values for number in unmatched):
        return lost
    return [number for number in lost if number.values[0] / 2 not in was.values]


def _paired(lost: list[Number], added: list[Number], was: _Side, now: _Side, region: Region) -> Iterator[_Difference]:
    is_one_paragraph = len(region.source) <= 2
    for old, new in zip_longest(lost, added):
        is_lost, is_added = bool(old) and not now.excuses(old), bool(new) and not was.excuses(new)
        if old and new and _is_change(old, new, is_lost, is_added, is_one_paragraph):
            yield _Difference(old, new)
        elif is_lost and old.form == "digits":
            yield _Difference(old, None)
        elif is_added and new.form == "digits":
            yield _Difference(None, new)


def _is_change(old: Number, new: Number, is_lost: bool, is_added: bool, is_one_paragraph: bool) -> bool:
    if old.form == new.form == "word":
        return is_lost and is_added
    if old.form == new.form:
        # Far apart in a long text, a repeated number and a dropped one are no pair.
        return is_lost or is_added or is_one_paragraph or 1 not in old.values + new.values
    in_digits, is_unexcused = (old, is_lost) if old.form == "digits" else (new, is_added)
    # A 1 alone is excused, but not where another number stands in its place.
    return is_unexcused or (is_one_paragraph and in_digits.values == (1,) and (is_lost or is_added))


def _is_explained(pair: Pair, difference: _Difference) -> bool:
    return difference.old is not None and pair.explains_loss_at(_span(difference.old, pair.source).start)


def _fault(pair: Pair, difference: _Difference) -> Fault:
    old, new = difference
    was, offset = (_written(old, pair.source), _span(old, pair.source).start) if old else ("", None)
    if not new:
        message = f"the source has the number {was} here, and this does not"
        severity = _severity(old, pair.vocabularies.translation)
        return pair.fault(_CODE, severity, message, _ADVICE, source_offset=offset, text=was)
    now, where = _written(new, pair.translation), _span(new, pair.translation)
    if old:
        message = f"this has {now} where the source has {was}"
        return pair.fault(_CODE, "warning", message, _ADVICE, where=where, source_offset=offset)
    severity = "note" if _may_be_added_on_purpose(pair, where) else _severity(new, pair.vocabularies.source)
    return pair.fault(_CODE, severity, f"the source has no number {now} here", _ADVICE, where=where)


def _may_be_added_on_purpose(pair: Pair, where: Span) -> bool:
    """Translators add what they find helpful: a table, a bonus in a name, or the value that an enricher shows."""
    blocks = pair.region_at(pair.translation, where.start).source
    has_enricher = any(pair.source.block_at(each.start) in blocks for each in pair.source.enrichers)
    return not blocks or has_enricher or pair.translation.passage.role == "name"


def _severity(number: Number | None, others_words: Vocabulary) -> Severity:
    """Gives a note where the other side's language is not known, since it may have the number in words."""
    return "warning" if others_words.is_known or (number and number.values[0] > _LARGEST_IN_WORDS) else "note"


def _extent(number: Number, line: str) -> tuple[int, int]:
    """Gives the place of a number with its sign, or with the rest of its dice."""
    before = _DICE_BEFORE.search(line, max(number.start - 5, 0), number.start)
    after = _DICE_AFTER.match(line, number.end)
    start = before.start() if before else number.start - len(number.sign)
    end = after.end() if after else number.end
    return start, end


def _span(number: Number, text: Text) -> Span:
    return text.span(number.block, *_extent(number, text.blocks[number.block].text))


def _written(number: Number, text: Text) -> str:
    line = text.blocks[number.block].text
    start, end = _extent(number, line)
    return line[start:end]
