"""Formulas in the cells of a table, named by their row and column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from converter.markup.outline import Block
from converter.rules.expression import Variable
from converter.rules.notation import may_be_fractional, rounded, rounding_in
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import LEAD_IN, TAIL, Claim, Subject, formula, is_whole, is_worked_out, stands_alone
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_abbreviation
from converter.rules.prose.procedures import value_at
from converter.rules.prose.tokens import LONGEST_SENTENCE, Sentence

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
_HEADER = re.compile(r"[^\d+×=][^+×=]{0,59}")
_LONGEST_NAME = 80


class _Reading(NamedTuple):
    """A cell that holds a value and nothing else."""

    block: Block
    row: int
    reader: Arithmetic
    start: int
    value: Phrase
    is_sure: bool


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
        header, corner = (header, texts.get((top, 0), "")) if has_header else ("", "")
        holds_formulas = (sure > 1 and 2 * sure >= len(readings)) or _DECLARES.search(header)
        for reading in readings:
            if not reading.is_sure and not (holds_formulas and reading.row != top and _fits_in(reading)):
                continue
            if reading.row not in unlabelled:
                label = _row_label(texts, top, reading.row, column)
            else:  # a single row of formulas, with their names along the top
                label = header if reading.row == top + 1 and (top + 2, 0) not in texts else ""
            if label:
                yield reading.block, reading.reader.sentence, _claim(reading, label, header, corner)


def _reading(block: Block, row: int) -> _Reading | None:
    if len(block.text) > LONGEST_SENTENCE or not any(map(str.isalpha, block.text)):
        return None
    reader = Arithmetic(Sentence(block.text))
    start = reader.sentence.skip(LEAD_IN, 0)
    value = value_at(reader, start)
    if not value or not is_whole(reader, value) or reader.sentence.match(TAIL, value.end) is None:
        return None
    return _Reading(block, row, reader, start, value, stands_alone(reader, start, value))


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


def _claim(reading: _Reading, label: str, header: str, corner: str) -> Claim:
    title, _, note = (part.strip() for part in header.partition("("))
    value = reading.value
    if (rounding := rounding_in(note)) and may_be_fractional(value.expression):
        value = value._replace(expression=rounded(value.expression, rounding))
    if label == header or _SAYS_NOTHING.search(title) or _LISTS_NAMES.search(corner):
        name = f"{label} {corner}" if is_abbreviation(corner) and label != header else label
        return formula(reading.reader, Subject(name, qualifier=title or None), reading.start, value)
    claim = formula(reading.reader, Subject(title), reading.start, value)
    claim.condition = label
    return claim
