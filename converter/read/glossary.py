"""Reads a translator's list of terms: a table as a spreadsheet saves it, or a JSON object."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from converter.model import CompendiumError, File
from converter.read.files import UnreadableError, read_text
from converter.read.structured import parse_json

MOST_BYTES = 5 << 20
MOST_TERMS = 20_000
LONGEST_TERM = 200

Glossary = dict[str, list[str]]
"""The translations that are allowed for each term."""

_DELIMITERS = "\t;,"
_DELIMITER_LINE = re.compile(r"sep=(.)\r?\n", re.IGNORECASE)
_ENGLISH_TITLES = ("english", "en")
_SOURCE_TITLES = ("source", "term", "original", *_ENGLISH_TITLES)
_TARGET_TITLES = ("target", "translation")
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


def read_glossary(path: str) -> Glossary:
    """Raises `CompendiumError` for a file that cannot be used."""
    try:
        return _glossary(_terms(Path(path)))
    except UnreadableError as error:
        line = f":{error.position[0]}" if error.position else ""
        raise CompendiumError(f"{path}{line}: the glossary cannot be read: {error}") from error


def _glossary(terms: Iterator[tuple[str, str]]) -> Glossary:
    glossary: Glossary = {}
    for term, translations in terms:
        allowed = [each.strip() for each in translations.split("|") if each.strip()]
        if max(map(len, (term, *allowed))) > LONGEST_TERM:
            raise UnreadableError(f'the term "{term[:40]}" or its translation has over {LONGEST_TERM} characters')
        if term and allowed:
            glossary.setdefault(term, []).extend(allowed)
        if len(glossary) > MOST_TERMS:
            raise UnreadableError(f"it has more than the limit of {MOST_TERMS} terms")
    if not glossary:
        raise UnreadableError("it has no term with a translation; it needs two columns, source and target")
    return glossary


def _terms(path: Path) -> Iterator[tuple[str, str]]:
    if path.suffix.lower() in _SPREADSHEETS:
        raise UnreadableError("it is a spreadsheet; save it as CSV in UTF-8")
    if path.is_file() and path.stat().st_size > MOST_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MOST_BYTES >> 20} MiB")
    text = read_text(File(str(path), str(path)))
    if "\0" in text:
        raise UnreadableError("it is not UTF-8 (it has NUL bytes); save it as CSV in UTF-8")
    return _json_terms(text) if path.suffix.lower() == ".json" else _table_terms(text)


def _json_terms(text: str) -> Iterator[tuple[str, str]]:
    data = parse_json(text)
    if not isinstance(data, dict):
        raise UnreadableError('it should be one object, such as {"Rope": "Corde"}')
    for term, translation in data.items():
        if not isinstance(translation, str):
            raise UnreadableError(f'the translation of "{term}" should be a string')
        yield _cleaned(term), _cleaned(translation)


def _table_terms(text: str) -> Iterator[tuple[str, str]]:
    rows = [row for row in _rows(text) if any(row)]
    header = next((number for number, row in enumerate(rows) if _titled_columns(row)), None)
    if header is None:
        first = min((next(place for place, cell in enumerate(row) if cell) for row in rows), default=0)
        source, target = first, first + 1
    else:
        (source, target), rows = _titled_columns(rows[header]), rows[header + 1 :]
    for row in rows:
        if len(row) > max(source, target):
            yield row[source], row[target]


def _titled_columns(row: list[str]) -> tuple[int, ...]:
    """Gives the columns of the term and of its translation, if this row is a header."""
    titles = [cell.lower() for cell in row]
    source, target = _column(titles, _SOURCE_TITLES), _column(titles, _TARGET_TITLES)
    if source is not None and target is not None:
        return source, target
    # The columns may be titled with their languages instead.
    english = _column(titles, _ENGLISH_TITLES)
    others = [place for place, title in enumerate(titles) if title and place != english]
    if english is None or not others:
        return ()
    return english, next((place for place in others if place > english), others[0])


def _column(titles: list[str], wanted: tuple[str, ...]) -> int | None:
    return next((titles.index(title) for title in wanted if title in titles), None)


def _rows(text: str) -> list[list[str]]:
    """Splits a table by the delimiter that gives most of its rows two cells."""
    if stated := _DELIMITER_LINE.match(text):
        return _split(text[stated.end() :], stated[1], strict=True)
    delimiter = max(_DELIMITERS, key=lambda each: sum(len(row) > 1 for row in _split(text, each, strict=False)))
    return _split(text, delimiter, strict=True)


def _split(text: str, delimiter: str, strict: bool) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    rows = []
    try:
        for row in reader:
            rows.append([_cleaned(cell) for cell in row])
    except csv.Error as error:
        raise UnreadableError(f"a quotation mark is not closed or not doubled ({error})", (len(rows) + 1, 1)) from error
    return rows


def _cleaned(cell: str) -> str:
    return " ".join(cell.split())
