"""Reads formulas in the cells of a table, and names them by their row and column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from converter.arithmetic.notation import may_be_fractional, rounded, rounding_in
from converter.markup.outline import Block
from converter.rules.prose.arithmetic import Sentence, sentence_of
from converter.rules.prose.claims import LEAD_IN, TAIL, Claim, Subject, has_inputs, stands_alone
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.lines import lists_things
from converter.rules.prose.nouns import is_abbreviation, is_verb
from converter.rules.prose.procedures import value_at
from converter.rules.prose.tokens import LONGEST_SENTENCE
from converter.rules.prose.variants import variants

_DECLARES = re.compile(r"formula|calculat|equation", re.IGNORECASE)
# A row has the name if the header over its formula says nothing, or the one over its first cell says so.
_SAYS_NOTHING = re.compile(
    rf"{_DECLARES.pattern}|deriv|determin|^how\b"
    r"|^(?:(?:base|basic|starting|initial|default) ?)?(?:value|score|rating|percentage|chance|%)?s?$",
    re.IGNORECASE,
)
_LISTS_NAMES = re.compile(
    r"\b(?:skill|attribute|stat|statistic|trait|characteristic|save|defen[sc]e|name|value|pool)s?$", re.IGNORECASE
)
_ROUNDING_NOTE = re.compile(r"\(?round(?:ed|ing)? (?:up|down)", re.IGNORECASE)
_HEADER = re.compile(r"[^\d+×=][^+×=]{0,59}")
_LONGEST_NAME = 80


class _Reading(NamedTuple):
    """A cell that opens with a value."""

    block: Block
    row: int
    sentence: Sentence
    start: int
    value: Phrase
    is_sure: bool
    """True if the value looks like a formula and fills the cell."""


def table_claims(cells: Sequence[Block]) -> Iterator[tuple[Block, Sentence, Claim]]:
    """Yields the cells of one table that are formulas."""
    placed = [(block, block.cell) for block in cells if block.cell]
    cued = {cell.column for block, cell in placed if may_hold_a_rule(block.text)}
    columns: dict[int, list[_Reading]] = defaultdict(list)
    for block, cell in placed:
        if cell.column in cued and (reading := _reading(block, cell.row)):
            columns[cell.column].append(reading)
    texts = {(cell.row, cell.column): block.text for block, cell in reversed(placed)}
    unlabelled_rows = {reading.row for reading in columns.get(0, ()) if reading.is_sure}
    table = _Table(texts, min(texts)[0], cells[0].kind == "header", unlabelled_rows)
    for column, readings in columns.items():
        yield from table.claims(column, readings)


class _Table(NamedTuple):
    texts: dict[tuple[int, int], str]
    """By row and column."""
    top: int
    has_headers: bool
    unlabelled_rows: set[int]
    """Those that open with a formula."""

    def text(self, row: int, column: int) -> str:
        return self.texts.get((row, column), "")

    def claims(self, column: int, readings: list[_Reading]) -> Iterator[tuple[Block, Sentence, Claim]]:
        header = self._header(column, readings)
        corner = self.text(self.top, 0) if header and column else ""
        for reading in self._formulas(readings, header):
            is_unlabelled = reading.row in self.unlabelled_rows
            label = self._label_elsewhere(reading, header) if is_unlabelled else self._label(reading.row, column)
            whole = _rounded(reading, header, self.text(reading.row, column + 1))
            if label:
                for claim in _claims(whole, label, header, corner):
                    yield reading.block, reading.sentence, claim

    def _header(self, column: int, readings: list[_Reading]) -> str:
        text = self.text(self.top, column)
        has_header = self.has_headers or sum(reading.is_sure for reading in readings) > 1 or self.text(self.top, 2)
        return text if has_header and _HEADER.fullmatch(text) else ""

    def _formulas(self, readings: list[_Reading], header: str) -> list[_Reading]:
        """Keeps the sure cells and, in a column of formulas, also those such as "Wits" and "Wits +2"."""
        if lists_things(header):
            return []
        sure = [reading for reading in readings if reading.is_sure]
        if not _DECLARES.search(header) and (len(sure) < 2 or 2 * len(sure) < len(readings)):
            return sure
        return [reading for reading in readings if reading.is_sure or (reading.row != self.top and _fits_in(reading))]

    def _label(self, row: int, column: int) -> str:
        """Returns the first cell of a row or, where a table has two lists side by side, the first of its half."""
        is_second_half = self.text(self.top, 0) == self.texts.get((self.top, column - 1))
        label = self.text(row, column - 1 if is_second_half else 0) if column else ""
        return label.strip(":* ") if len(label) <= _LONGEST_NAME else ""

    def _label_elsewhere(self, reading: _Reading, header: str) -> str:
        """Names a row that opens with a formula: by the header over a single row, or by the cell beside it."""
        if not self.text(self.top + 2, 0):
            return header if reading.row == self.top + 1 else ""
        is_first = header and self.text(reading.row, 0) == reading.block.text and reading.sentence.has("[+*] ")
        return self.text(reading.row, 1).partition(". ")[0][:_LONGEST_NAME] if is_first else ""


def _reading(block: Block, row: int) -> _Reading | None:
    if len(block.text) > LONGEST_SENTENCE or not any(map(str.isalpha, block.text)):
        return None
    sentence = sentence_of(block.text)
    start = sentence.skip(LEAD_IN, 0)
    value = value_at(sentence, start)
    if not value or not has_inputs(sentence, value):
        return None
    is_formula = stands_alone(sentence, start, value)
    is_all = sentence.match(f"{TAIL}|\\. ", value.end) is not None
    is_explained = is_formula and not is_verb(sentence, value.end)
    return _Reading(block, row, sentence, start, value, is_formula and is_all) if is_all or is_explained else None


def _fits_in(reading: _Reading) -> bool:
    if not (noun := reading.value.noun):
        return reading.value.is_worked_out
    is_one_term = len(noun.words) == 1 and noun.is_capitalised and noun.name != "Varies"
    return reading.value.end == len(reading.sentence) and (noun.is_measure or noun.is_owned or is_one_term)


def _rounded(reading: _Reading, header: str, beside: str) -> _Reading:
    """Rounds the value as a note in the header or in the next cell asks."""
    expression = reading.value.expression
    rounding = rounding_in(header.partition("(")[2]) or (_ROUNDING_NOTE.match(beside) and rounding_in(beside))
    if not rounding or not may_be_fractional(expression):
        return reading
    return reading._replace(value=Phrase(rounded(expression, rounding), reading.value.end))


def _claims(reading: _Reading, label: str, header: str, corner: str) -> Iterator[Claim]:
    title, value = header.partition("(")[0].strip(), reading.value
    if label == header or _SAYS_NOTHING.search(title) or _LISTS_NAMES.search(corner):
        name = f"{label} {corner}" if is_abbreviation(corner) and label != header else label
        yield from variants(reading.sentence, Subject(name, qualifier=title or None), reading.start, value)
        return
    for claim in variants(reading.sentence, Subject(title), reading.start, value):
        yield replace(claim, condition=f"{label} {claim.condition or ''}".strip())
