"""Formulas in the cells of a table, named by their row and column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from converter.markup.outline import Block
from converter.rules.expression import Variable
from converter.rules.notation import may_be_fractional, rounded, rounding_in
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import Claim, Subject, formula, is_whole, is_worked_out, stands_alone
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.definitions import value_at
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_abbreviation
from converter.rules.prose.tokens import LONGEST_SENTENCE, Sentence

# Over the cells themselves, these say that the row has the name.
_FORMULAS = re.compile(r"formula|calculat|equation|deriv|determin|^how\b|^(?:(?:base|basic|starting|initial|default) ?)?(?:value|score|rating|percentage|chance|%)?s?$", re.I)
# Over the first column, these do.
_NAMES = re.compile(r"\b(?:skill|attribute|stat|statistic|trait|characteristic|save|defen[sc]e|name|value|pool)s?$", re.I)
_LONGEST_NAME = 80


def table_claims(cells: Sequence[Block]) -> Iterator[tuple[Block, Sentence, Claim]]:
    """The cells of one table that are formulas and nothing else."""
    columns: dict[int, list[tuple[Block, Arithmetic, int, Phrase]]] = defaultdict(list)
    if not any(may_hold_a_rule(block.text) for block in cells):
        return
    texts: dict[tuple[int, int], str] = {}
    for block in cells:
        if block.cell:
            texts.setdefault((block.cell.row, block.cell.column), block.text)
            if block.cell.column and (reading := _whole_value(block)):
                columns[block.cell.column].append((block, *reading))
    top = min(row for row, _ in texts)
    has_header = cells[0].kind == "header" or len({column for _, column in texts}) > 2
    for column, readings in columns.items():
        sure = [stands_alone(*reading[1:]) for reading in readings]
        is_labelled = has_header and not (sure[0] and readings[0][0].cell and readings[0][0].cell.row == top)
        header = texts.get((top, column), "") if is_labelled else ""
        holds_formulas = 2 * sum(sure) >= len(sure) and sum(sure) > 1 or bool(re.search("formula|calculat", header, re.I))
        for (block, reader, start, value), is_sure in zip(readings, sure, strict=True):
            row = block.cell.row if block.cell else top
            if not is_sure and not (holds_formulas and row != top and _fits_in(reader, value)):
                continue
            label = _row_label(texts, row, column)
            if label and (claim := _named(reader, start, value, label, header, texts.get((top, 0), "") * is_labelled)):
                yield block, reader.sentence, claim


def _whole_value(block: Block) -> tuple[Arithmetic, int, Phrase] | None:
    if len(block.text) > LONGEST_SENTENCE or not any(map(str.isalpha, block.text)):
        return None
    reader = Arithmetic(Sentence(block.text))
    start = reader.sentence.skip("= |equals? (?:to )?", 0)
    value = value_at(reader, start)
    if value and is_whole(reader, value) and reader.sentence.match(TAIL, value.end) is not None:
        return reader, start, value
    return None


TAIL = r"(?:(?:in |per )?[a-z%]+ ){0,2}(?:per \w+ )?$"
"""What may follow a formula that stands alone: a unit, or the thing it counts."""


def _fits_in(reader: Arithmetic, value: Phrase) -> bool:
    """In a column of formulas, "Wits" and "Wits +2" are formulas too."""
    if isinstance(value.expression, Variable):
        noun = reader.nouns[value.expression.name]
        return value.end == len(reader.sentence) and (noun.is_measure or noun.is_owned or _is_one_term(noun.words))
    return is_worked_out(value)


def _is_one_term(words: Sequence[str]) -> bool:
    return len(words) == 1 and words[0].istitle() and words[0] not in ("None", "Varies", "Special")


def _row_label(texts: dict[tuple[int, int], str], row: int, column: int) -> str:
    """The first cell; or, where a table has two lists side by side, the first of its half."""
    top_left, beside = texts.get((0, 0)), texts.get((0, column - 1))
    label = texts.get((row, column - 1 if top_left and top_left == beside else 0), "")
    return label.strip(":* ") if len(label) <= _LONGEST_NAME else ""


def _named(reader: Arithmetic, start: int, value: Phrase, label: str, header: str, corner: str) -> Claim | None:
    if (rounding := rounding_in(header.partition("(")[2])) and may_be_fractional(value.expression):
        value = value._replace(expression=rounded(value.expression, rounding))
    title = header.partition("(")[0].strip()
    if _FORMULAS.search(title) or _NAMES.search(corner):
        name = f"{label} {corner}" if is_abbreviation(corner) else label
        return formula(reader, Subject(name, qualifier=title or None), start, value)
    claim = formula(reader, Subject(title), start, value)
    claim.condition = label
    return claim
