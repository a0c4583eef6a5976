"""Text copied from a Weblate page: for each string its text, often a flattened diff of it, and its key."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from converter import limits
from converter.model import Fault, File, Pointer
from converter.read import babele
from converter.read.base import Haul, Job
from converter.systems import system_mentioned

_KEY = re.compile(r"entries(?:\.|\[\d+\]\.)[^<>\n]{1,500}\.[\w\[\]-]+")
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BREADCRUMB = re.compile(r"\d+\.\s")
_TAG = re.compile(r"</?[a-z]")
_NESTED_FIELDS = ("description", "biography", "ancestry", "background", "archetype", "taxonomy")
_STRING_MAPS = ("results", "folders", "notes", "drawings")


class _Stretch(NamedTuple):
    start: int
    end: int


def is_paste(text: str) -> bool:
    return "entries" in text and any(_KEY.fullmatch(line[0]) for line in _LINE.finditer(text))


def read_paste(job: Job, text: str) -> Haul:
    entries, furniture, key_first = _split(text)
    copies: dict[Pointer, list[tuple[str, _Stretch, bool]]] = {}
    for key, lines in entries:
        found = _copies(text, lines, key_first)
        furniture += [line for line in lines if not any(at.start <= line.start < at.end for at, _ in found)]
        copies.setdefault(_pointer(key), []).extend((key, *copy) for copy in found)
    # The keys spell out the translation file that the strings came from.
    data: dict[str, Any] = {"entries": {}}
    for pointer, versions in copies.items():
        if versions and not _insert(data, pointer, text[slice(*versions[0][1])]):
            furniture += [stretch for _, stretch, _ in versions]
    haul = babele.read_translation(job.file, data, job.system or system_mentioned(text))
    for document in (member for each in haul.documents for member in each.walk()):
        document.pointer = ()
        document.passages = [
            replace(passage, raw=raw, html=raw, pointer=(), offset=start, flattened=flattened, babele_key=key)
            for passage in document.passages
            for key, (start, end), flattened in copies[passage.pointer]
            if (raw := text[start:end])
        ]
    haul.faults += _left_out(job.file, text, furniture)
    return haul


def _split(text: str) -> tuple[list[tuple[str, list[_Stretch]]], list[_Stretch], bool]:
    """Each key with its lines; the lines that belong to no key; and whether a key stands before its lines."""
    keys: list[str] = []
    groups: list[list[_Stretch]] = [[]]
    for line in _LINE.finditer(text):
        if _KEY.fullmatch(line[0]):
            keys.append(line[0])
            groups.append([])
        elif keys or groups[0] or not _BREADCRUMB.match(line[0]):
            groups[-1].append(_Stretch(*line.span()))

    def weight(lines: list[_Stretch]) -> tuple[bool, int]:
        return any(_TAG.search(text, *line) for line in lines), sum(end - start for start, end in lines)

    # History pages put the key last, and the others first.
    key_first = weight(groups[-1]) > weight(groups[0])
    owned, rest = (groups[1:], groups[0]) if key_first else (groups[:-1], groups[-1])
    return list(zip(keys, owned, strict=True)), rest, key_first


def _copies(text: str, lines: list[_Stretch], key_first: bool) -> list[tuple[_Stretch, bool]]:
    """The texts of one entry, the one to keep first, each with whether it is a flattened diff."""
    tagged = [number for number, line in enumerate(lines) if _TAG.search(text, *line)]

    def part(first: int, last: int) -> _Stretch:
        return _Stretch(lines[first].start, lines[last].end)

    def twins(clean: _Stretch, diff: _Stretch) -> bool:
        rest = iter("".join(text[slice(*diff)].split()))
        return all(character in rest for character in "".join(text[slice(*clean)].split()))

    # A text can have lines of its own. The new text is always a subsequence of its diff, which shows where it ends.
    for first, last in dict.fromkeys(((0, len(lines) - 1), *([(tagged[0], tagged[-1])] if tagged else ()))):
        ends = range(first, last)
        length = bisect_left(ends, True, key=lambda end: not twins(part(first, end), part(end + 1, last)))
        if length and 3 * length >= len(ends):
            return [(part(first, first + length - 1), False), (part(first + length, last), True)]
    if tagged:
        lines = lines[tagged[0] : tagged[-1] + 1]
    for second in range(len(lines) - 1, 0, -1) if not tagged else ():
        if twins(lines[second - 1], lines[second]):
            return [(lines[second - 1], False), (lines[second], True)]
    if len(lines) == 2 and key_first:
        # The editor shows a diff above its source; the other pages a source above its translation.
        return [(lines[1], False), (lines[0], twins(lines[1], lines[0]))]
    return [(line, False) for line in lines] if len(lines) == 2 else [(part(0, -1), False)] if lines else []


def _pointer(key: str) -> Pointer:
    """Dots in names are not escaped, so a name runs until what can only be a field."""
    steps = key.replace("[", ".[").split(".")
    pointer, start = ["entries"], 1
    for number in range(2, len(steps)):
        step, left = steps[number], len(steps) - number - 1
        if number == start:
            continue
        opens = (step in babele.COLLECTIONS and left >= 2) or (step in _STRING_MAPS and left >= 1)
        if opens and len(pointer) < limits.DATA_DEPTH:
            pointer += [".".join(steps[start:number]), step]
            start = number + 1
        elif not left or (step in _NESTED_FIELDS and left == 1):
            return (*pointer, ".".join(steps[start:number]), *steps[number:])
    return (*pointer, ".".join(steps[start:]))


def _insert(data: dict[str, Any], pointer: Pointer, value: str) -> bool:
    """False if another key has already put a text where this one needs an object, or the reverse."""
    for step in pointer[:-1]:
        data = data.setdefault(str(step), {})
        if not isinstance(data, dict):
            return False
    return data.setdefault(str(pointer[-1]), value) is value


def _left_out(file: File, text: str, lines: list[_Stretch]) -> Iterator[Fault]:
    if lines:
        start, end = min(lines)
        message = f"skipped: {len(lines)} line(s) that belong to no string, such as the page's own labels"
        position = text.count("\n", 0, start) + 1, 1
        yield Fault("input-skipped", "note", message, file, text=text[start:end][:200], position=position)
