"""Reads the numbers in a line of text, each with every value that it may have."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from converter.arithmetic.notation import SUPERSCRIPTS, VULGAR
from converter.lint.translated.numbers.units import FOOT, HOUR, INCH, METRE, Unit, unit_at
from converter.lint.translated.numbers.words import HAN_SCALES, Vocabulary, han_value


@dataclass(slots=True, eq=False)
class Number:
    start: int
    end: int
    values: tuple[float, ...]
    """Without a sign, the likeliest first."""
    form: Literal["digits", "word", "hint"]
    """A hint can account for a number on the other side, but needs none itself."""
    unit: Unit | None = None
    sign: str = ""
    is_bare: bool = False
    """No word follows it, as in a cell whose unit is in the header."""
    is_range: bool = False
    """It is one half of a weapon's range, such as 30/90."""
    parts: tuple[float, ...] = ()
    """What it holds if it is several numbers after all, as "3 200" and "1,2" may be."""
    block: int = 0


# One character for one, so that offsets hold.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–‑⁄", "---/")
_NUMERAL = re.compile(
    rf"(?P<fraction>(?:\d{{1,3}} ?)?[{VULGAR}]|(?<![\d/.,])(?:\d ?)?(?:1/[2348]|2/3|3/4)(?![\d/]))"
    r"|(?P<grouped>[1-9]\d{0,2}(?P<mark>[ ,.'’])\d{3}(?:(?P=mark)\d{3}){0,4}(?!\d))(?:[.,](?P<decimals>\d{1,9}))?"
    r"|\d{1,18}(?:[.,]\d{1,18}(?![.,]?\d))?|(?<![\w.)])\.\d{1,9}"
    rf"|(?P<raised>[{SUPERSCRIPTS}]{{1,9}})"
)
_HAN_TAIL = re.compile(rf"(?:[{''.join(HAN_SCALES)}](?![米克分])\d{{0,4}}){{1,6}}")
_SIGN = re.compile(r"(?<![\w%)+-])[+-]$")
_PERCENT = re.compile(r" ?(?:%|percent|pour ?cent|prozent|por ciento)", re.IGNORECASE)
_AFTERNOON = re.compile(r"(?::00)? ?p\.?m\b", re.IGNORECASE)
# Between numbers that share the unit of the last: "10 to 20 feet", "30/120 ft".
_CONNECTOR = re.compile(r" ?[-/×x~〜、,] ?|,? [^\W\d]{1,4} |から")
_NEXT_WORD = re.compile(r"[ -]?[^\W\d]")
_PARTS_IN: dict[Unit | None, int] = {METRE: 100, HOUR: 60}
_JOINS = re.compile(r" ?(?:(?:and|et|und|y|e) )?")
_LESSER_PART = re.compile(r" ?(?:and |et )?(\d{1,2})(?!\d|[.,]\d)")


def numbers_in(text: str, vocabulary: Vocabulary) -> list[Number]:
    text = text.translate(_PLAIN)
    numbers = list(_in_digits(text, vocabulary))
    taken = {offset for number in numbers for offset in range(number.start, number.end)}
    for start, end, values, is_cardinal in vocabulary.find(text):
        if start not in taken:
            numbers.append(Number(start, end, values, "word" if is_cardinal else "hint", unit_at(text, end)[0]))
    numbers.sort(key=lambda number: number.start)
    # Backwards, since a unit at the end of a series holds for all of it.
    for after, before in pairwise(reversed(numbers)):
        if not before.unit and before.form != "hint" and _CONNECTOR.fullmatch(text, before.end, after.start):
            before.unit = after.unit
        if text[before.end : after.start].strip() == "/":
            before.is_range = after.is_range = True
        _add_trailing_part(text, before, after)
    return numbers


def _add_trailing_part(text: str, whole: Number, part: Number) -> None:
    """Joins the parts of "un mètre cinquante", "une heure et demie" and "1 h 30"."""
    if whole.unit not in _PARTS_IN or part.unit or not _JOINS.fullmatch(text, unit_at(text, whole.end)[1], part.start):
        return
    value = part.values[0]
    if value < 1 or 10 <= value < _PARTS_IN[whole.unit]:
        whole.values += (whole.values[0] + (value if value < 1 else value / _PARTS_IN[whole.unit]),)
        part.form = "hint"


def split_to_match(numbers: Iterable[Number], others: Container[float]) -> Iterator[Number]:
    """Takes a number apart where the other side has its parts and not the whole."""
    for number in numbers:
        is_whole = any(value in others for value in number.values)
        if number.parts and not is_whole and all(part in others for part in number.parts):
            yield from (replace(number, values=(part,)) for part in number.parts)
        else:
            yield number


def _in_digits(text: str, vocabulary: Vocabulary) -> Iterator[Number]:
    cursor = 0
    while found := _NUMERAL.search(text, cursor):
        start, values = found.start(), _values(found)
        end, values = _with_suffix(text, found.end(), values, vocabulary)
        unit, unit_end = unit_at(text, end)
        parts = tuple(map(float, re.findall(r"\d+", found[0]))) if not unit or found["fraction"] else ()
        if lesser := _lesser_part(text, unit, unit_end):
            # 6 feet 2 inches, and 1 m 80.
            parts = (values[0], float(lesser[1]))
            end, values = lesser.end(), (values[0] + parts[1] / (12 if unit == FOOT else 100),)
        sign = _SIGN.search(text, max(start - 1, 0), start)
        number = Number(start, end, values, "hint" if _is_exponent(found) else "digits", unit, sign[0] if sign else "")
        number.is_bare = not _NEXT_WORD.match(text, end)
        number.parts = parts if len(parts) > 1 else ()
        yield number
        cursor = end


def _is_exponent(found: re.Match[str]) -> bool:
    """Whether a numeral is raised, or is the end of a unit such as m2."""
    before = found.string[max(found.start() - 3, 0) : found.start()]
    return bool(found["raised"] or (found[0] in ("2", "3") and re.search(r"(?:\b|\d)[ck]?m$", before)))


def _fraction_values(text: str) -> tuple[float, ...]:
    """Reads 1/2, 1 1/2 or ½. One half of something is also that thing divided by two, so it has that value too."""
    if "/" in text:
        # Text from a PDF has 11/2 for one and a half.
        *whole, above, below = map(int, re.findall(r"\d", text))
        value = round(sum(whole) + above / below, 3)
        return (value, below) if above == 1 and not whole else (value,)
    share = unicodedata.numeric(text[-1])
    value = round(int(text[:-1].strip() or 0) + share, 3)
    return (value, round(1 / share)) if share and len(text) == 1 else (value,)


def _values(found: re.Match[str]) -> tuple[float, ...]:
    text = found[0]
    if found["raised"]:
        return (float(unicodedata.normalize("NFKC", text)),)
    if found["fraction"]:
        return _fraction_values(text)
    if not found["grouped"]:
        return (float(text.replace(",", ".")),)
    grouped = float(f"{found['grouped'].replace(found['mark'], '')}.{found['decimals'] or 0}")
    may_be_decimal = re.fullmatch(r"\d+[.,]\d\d[1-9]", text)
    return (grouped, float(text.replace(",", "."))) if may_be_decimal else (grouped,)


def _with_suffix(
    text: str, end: int, values: tuple[float, ...], vocabulary: Vocabulary
) -> tuple[int, tuple[float, ...]]:
    value = values[0]
    if tail := _HAN_TAIL.match(text, end):
        return tail.end(), (han_value(tail[0], value),)
    if _PERCENT.match(text, end):
        return end, (value, round(value / 100, 3))
    if text.startswith(("割", "成"), end):  # tenths
        return end, (value, value * 10)
    if afternoon := _AFTERNOON.match(text, end):
        return afternoon.end(), (value, value + 12)
    if re.fullmatch(r"[kK]\W?", text[end : end + 2]):
        return end, (value, value * 1000)
    scale, scale_end = vocabulary.scale_at(text, end)
    return (scale_end, (value * scale, value)) if scale > 1 else (end, values)


def _lesser_part(text: str, unit: Unit | None, offset: int) -> re.Match[str] | None:
    found = _LESSER_PART.match(text, offset) if unit in (FOOT, METRE) else None
    if not found:
        return None
    lesser = unit_at(text, found.end())[0]
    if unit == FOOT:
        return found if lesser == INCH or text.startswith('"', found.end()) else None
    return found if not lesser and found[0].strip() == found[1] and len(found[1]) == 2 else None
