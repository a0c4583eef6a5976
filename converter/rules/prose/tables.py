"""Formulas in the cells of a table, named by their row and column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from converter.arithmetic.expression import Variable
from converter.arithmetic.notation import may_be_fractional, rounded, rounding_in
from converter.markup.outline import Block
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import LEAD_IN, TAIL, Claim, Subject, is_whole, is_worked_out, stands_alone
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.lines import lists_things
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_abbreviation, is_verb
from converter.rules.prose.procedures import value_at
from converter.rules.prose.tokens import LONGEST_SENTENCE, Sentence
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
    reader: Arithmetic
    start: int
    value: Phrase
    is_sure: bool
    """Whether it is a formula by its looks, and all that the cell holds."""


def table_claims(cells: Sequence[Block]) -> Iterator[tuple[Block, Sentence, Claim]]:
    """The cells of one table that are formulas."""
    cued = {block.cell.column for block in cells if block.cell and may_hold_a_rule(block.text)}
    texts: dict[tuple[int, int], str] = {}
    columns: dict[int, list[_Reading]] = defaultdict(list)
    for block in cells if cued else ():
        if cell := block.cell:
            texts.setdefault((cell.row, cell.column), block.text)
            if cell.column in cued and (reading := _reading(block, cell.row)):
                columns[cell.column].append(reading)
    top = min((row for row, _ in texts), default=0)
    unlabelled = {reading.row for reading in columns.get(0, ()) if reading.is_sure}
    for column, readings in columns.items():
        sure = sum(reading.is_sure for reading in readings)
        header = texts.get((top, column), "")
        has_header = _HEADER.fullmatch(header) and (cells[0].kind == "header" or sure > 1 or (top, 2) in texts)
        header, corner = (header, texts.get((top, 0), "") if column else "") if has_header else ("", "")
        holds_formulas = (sure > 1 and 2 * sure >= len(readings)) or _DECLARES.search(header)
        for reading in () if lists_things(header) else readings:
            if not reading.is_sure and not (holds_formulas and reading.row != top and _fits_in(reading)):
                continue
            if reading.row in unlabelled:
                label = _label_elsewhere(texts, top, reading, header)
            else:
                label = _row_label(texts, top, reading.row, column)
            beside = texts.get((reading.row, column + 1), "")
            for claim in _claims(_rounded(reading, header, beside), label, header, corner) if label else ():
                yield reading.block, reading.reader.sentence, claim


def _reading(block: Block, row: int) -> _Reading | None:
    if len(block.text) > LONGEST_SENTENCE or not any(map(str.isalpha, block.text)):
        return None
    reader = Arithmetic(Sentence(block.text))
    start = reader.sentence.skip(LEAD_IN, 0)
    value = value_at(reader, start)
    if not value or not is_whole(reader, value):
        return None
    is_formula = stands_alone(reader, start, value)
    if reader.sentence.match(f"{TAIL}|\\. ", value.end) is not None:
        return _Reading(block, row, reader, start, value, is_formula)
    is_explained = is_formula and not is_verb(reader.sentence, value.end)
    return _Reading(block, row, reader, start, value, is_sure=False) if is_explained else None


def _fits_in(reading: _Reading) -> bool:
    """In a column of formulas, "Wits" and "Wits +2" are formulas too."""
    if not isinstance(reading.value.expression, Variable):
        return is_worked_out(reading.value)
    noun = reading.reader.nouns[reading.value.expression.name]
    is_one_term = len(noun.words) == 1 and noun.is_capitalised and noun.name not in ("None", "Varies", "Special")
    return reading.value.end == len(reading.reader.sentence) and (noun.is_measure or noun.is_owned or is_one_term)


def _row_label(texts: dict[tuple[int, int], str], top: int, row: int, column: int) -> str:
    """The first cell; or, where a table has two lists side by side, the first of its half."""
    is_second_half = texts.get((top, 0), "") == texts.get((top, column - 1))
    label = texts.get((row, column - 1 if is_second_half else 0), "") if column else ""
    return label.strip(":* ") if len(label) <= _LONGEST_NAME else ""


def _label_elsewhere(texts: dict[tuple[int, int], str], top: int, reading: _Reading, header: str) -> str:
    """For a row that opens with a formula: the header over a single row, or else the cell that says what it is for."""
    if (top + 2, 0) not in texts:
        return header if reading.row == top + 1 else ""
    is_first = header and texts[reading.row, 0] == reading.block.text and reading.reader.sentence.has("[+*] ")
    return texts.get((reading.row, 1), "").partition(". ")[0][:_LONGEST_NAME] if is_first else ""


def _rounded(reading: _Reading, header: str, beside: str) -> _Reading:
    """As a note in the header or in the next cell asks."""
    expression = reading.value.expression
    rounding = rounding_in(header.partition("(")[2]) or (_ROUNDING_NOTE.match(beside) and rounding_in(beside))
    if not rounding or not may_be_fractional(expression):
        return reading
    return reading._replace(value=Phrase(rounded(expression, rounding), reading.value.end))


def _claims(reading: _Reading, label: str, header: str, corner: str) -> Iterator[Claim]:
    title, value = header.partition("(")[0].strip(), reading.value
    if label == header or _SAYS_NOTHING.search(title) or _LISTS_NAMES.search(corner):
        name = f"{label} {corner}" if is_abbreviation(corner) and label != header else label
        yield from variants(reading.reader, Subject(name, qualifier=title or None), reading.start, value)
        return
    for claim in variants(reading.reader, Subject(title), reading.start, value):
        yield replace(claim, condition=f"{label} {claim.condition or ''}".strip())
