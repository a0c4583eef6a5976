"""Reads formulas in the cells of a table, and names them by their row and column."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from converter.arithmetic.notation import may_be_fractional, rounded, rounding_in
from converter.markup.outline import Block
from converter.rules.prose.arithmetic import Sentence, sentence_of
from converter.rules.prose.claims import LEAD_IN, TAIL, Claim, Subject, has_inputs, stands_alone
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.context import Context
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
_HEADER = re.compile(r"[^\d+×=](?:[^+×=]|(?<=\d)\+){0,59}")
_LONGEST_NAME = 80
_Texts = dict[tuple[int, int], str]
"""The text of each cell, by row and column."""


class _Reading(NamedTuple):
    """A cell that opens with a value."""

    place: int
    """Among the cells of its table."""
    row: int
    sentence: Sentence
    start: int
    value: Phrase
    is_sure: bool
    """True if the value looks like a formula and fills the cell."""


def read_table(context: Context, blocks: Sequence[Block]) -> set[int]:
    """Adds the formulas in the cells of one table to the context, and gives the indexes of those cells."""
    cells = [(index, block.text, block.cell) for index, block in enumerate(blocks) if block.cell]
    texts: _Texts = defaultdict(str, {(cell.row, cell.column): text for _, text, cell in reversed(cells)})
    top, taken, context.label = min(texts)[0], set(), ""
    is_headed_by_rows = [block.kind for block in blocks[:3]] == ["header", "cell", "header"]
    for column in sorted({cell.column for _, text, cell in cells if may_hold_a_rule(text)}):
        readings = [_reading(index, cell.row, text) for index, text, cell in cells if cell.column == column]
        header = texts[top, column] if _HEADER.fullmatch(texts[top, column]) and not is_headed_by_rows else ""
        for reading in [] if lists_things(header) else _formulas(list(filter(None, readings)), header, top):
            for claim in _claims(reading, texts, top, column, header):
                context.add(claim, blocks[reading.place], reading.sentence)
                taken.add(reading.place)
    context.latest = None
    return taken


def _reading(place: int, row: int, text: str) -> _Reading | None:
    if len(text) > LONGEST_SENTENCE or not any(map(str.isalpha, text)):
        return None
    sentence = sentence_of(text)
    start = sentence.skip(LEAD_IN, 0)
    value = value_at(sentence, start)
    if not value or not has_inputs(sentence, value):
        return None
    is_formula = stands_alone(sentence, start, value)
    is_all = sentence.match(f"{TAIL}|\\. ", value.end) is not None
    is_explained = is_formula and not is_verb(sentence, value.end)
    return _Reading(place, row, sentence, start, value, is_formula and is_all) if is_all or is_explained else None


def _formulas(readings: list[_Reading], header: str, top: int) -> list[_Reading]:
    """Keeps the sure cells and, in a column of formulas, also those such as "Wits" and "Wits +2"."""
    sure = [reading for reading in readings if reading.is_sure]
    graded = [each for each in readings if each.is_sure or each.sentence.has("(?:level|rank|score|tier) [-+] # $")]
    has_many = len(graded) >= max(2, len(readings) / 2)
    if not has_many and not _DECLARES.search(header):
        return sure
    return [each for each in readings if each.is_sure or (each.row != top and _fits_in(each, sure))]


def _fits_in(reading: _Reading, sure: list[_Reading]) -> bool:
    if not (noun := reading.value.noun):
        return reading.value.is_worked_out
    has_stats = not sure or any(other.is_capitalised for each in sure for other in each.value.nouns)
    is_one_term = len(noun.words) == 1 and noun.is_capitalised and has_stats
    return reading.value.end == len(reading.sentence) and (noun.is_measure or noun.is_owned or is_one_term)


def _label(texts: _Texts, top: int, row: int, column: int, header: str) -> str:
    """Finds the name of a row: its first cell, or the first of its half where two lists stand side by side."""
    if header and row == top + 1 and not texts[top + 2, 0] and may_hold_a_rule(texts[row, 0]):
        return header  # the names run along the top
    if not column:
        return texts[row, 1].partition(". ")[0] if header and "+" in texts[row, 0] else ""
    return texts[row, column - 1 if texts[top, 0] == texts[top, column - 1] else 0].strip(":* ")


def _claims(reading: _Reading, texts: _Texts, top: int, column: int, header: str) -> list[Claim]:
    """Names a formula by its row or, with the row as its condition, by its column."""
    if not (label := _label(texts, top, reading.row, column, header)[:_LONGEST_NAME]):
        return []
    title, _, note = map(str.strip, header.partition("("))
    value = _rounded(reading.value, note, texts[reading.row, column + 1])
    corner = texts[top, 0] if column and label != header else ""
    if label == header or _SAYS_NOTHING.search(title) or _LISTS_NAMES.search(corner):
        name = f"{label} {corner}" if header and is_abbreviation(corner) and len(corner) <= 3 else label
        return list(variants(reading.sentence, Subject(name, qualifier=title or None), reading.start, value))
    claims = variants(reading.sentence, Subject(title), reading.start, value)
    return [replace(claim, condition=f"{label} {claim.condition or ''}".strip()) for claim in claims]


def _rounded(value: Phrase, note: str, beside: str) -> Phrase:
    """Rounds a value as a note in the header or in the next cell asks."""
    rounding = rounding_in(beside if _ROUNDING_NOTE.match(beside) else note)
    if not rounding or not may_be_fractional(value.expression):
        return value
    return Phrase(rounded(value.expression, rounding), value.end)
