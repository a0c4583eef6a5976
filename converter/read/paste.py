"""Reads text copied from a Weblate page: for each string its text, often a flattened diff of it, and its key."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from converter import limits
from converter.model import Document, Fault, File, Pointer
from converter.read import babele
from converter.read.base import Job, ReadResult
from converter.systems import ENTRY_COLLECTIONS, system_mentioned

_KEY = re.compile(r"entries(?:\.|\[\d+\]\.)[^<>\n]{1,500}\.[\w\[\]-]+")
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BREADCRUMB = re.compile(r"\d+\.\s")
_TAG = re.compile(r"</?[a-z]")
_NESTED_FIELDS = ("description", "biography", "ancestry", "background", "archetype", "taxonomy")
_STRING_MAPS = ("results", "folders", "notes", "drawings")


class _Stretch(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class _Copy(NamedTuple):
    """Where one version of a string stands in the paste."""

    start: int
    end: int
    is_diff: bool = False


def is_paste(text: str) -> bool:
    return "entries" in text and any(_KEY.fullmatch(line[0]) for line in _LINE.finditer(text))


def read_paste(job: Job, text: str) -> ReadResult:
    entries, unused, key_first = _split(text)
    copies: dict[Pointer, list[tuple[str, _Copy]]] = {}
    for key, lines in entries:
        found = _copies(text, lines, key_first)
        unused += [line for line in lines if not any(copy.start <= line.start < copy.end for copy in found)]
        copies.setdefault(_pointer(key), []).extend((key, copy) for copy in found)
    # The keys spell out the translation file that the strings came from.
    data: dict[str, Any] = {"entries": {}}
    for pointer, versions in copies.items():
        stretches = [_Stretch(copy.start, copy.end) for _, copy in versions]
        if stretches and not _insert(data, pointer, stretches[0].of(text)):
            unused += stretches
    result = babele.read_translation(job.file, data, job.system or system_mentioned(text))
    for root in result.documents:
        _point_into_paste(root, copies, text)
    result.faults += _left_out(job.file, text, unused)
    return result


def _point_into_paste(root: Document, copies: dict[Pointer, list[tuple[str, _Copy]]], text: str) -> None:
    """Replaces each passage by its copies, at their places in the paste."""
    for document in root.walk():
        document.pointer = ()
        document.passages = [
            replace(passage, raw=raw, html=raw, pointer=(), offset=copy.start, flattened=copy.is_diff, babele_key=key)
            for passage in document.passages
            for key, copy in copies[passage.pointer]
            if (raw := text[copy.start : copy.end])
        ]


def _split(text: str) -> tuple[list[tuple[str, list[_Stretch]]], list[_Stretch], bool]:
    """Gives each key with its lines, the lines that belong to no key, and whether a key stands before its lines."""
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


def _copies(text: str, lines: list[_Stretch], key_first: bool) -> list[_Copy]:
    """Finds the texts of one entry, the one to keep first."""
    tagged = [number for number, line in enumerate(lines) if _TAG.search(text, *line)]
    content = lines[tagged[0] : tagged[-1] + 1] if tagged else lines
    if found := _text_and_diff(text, lines) or _text_and_diff(text, content):
        return found
    if not tagged and (found := _line_and_diff(text, lines)):
        return found
    if len(content) != 2:
        return [_Copy(*_joined(content))] if content else []
    first, second = content
    if key_first:
        # The editor shows a diff above its source, and the other pages show a source above its translation.
        return [_Copy(*second), _Copy(*first, is_diff=_is_diff_of(text, second, first))]
    return [_Copy(*first), _Copy(*second)]


def _text_and_diff(text: str, lines: list[_Stretch]) -> list[_Copy]:
    """Divides the lines into a text and its diff. The text is always a subsequence of it, which shows where it ends."""

    def is_too_long(count: int) -> bool:
        return not _is_diff_of(text, _joined(lines[:count]), _joined(lines[count:]))

    counts = range(1, len(lines))
    count = bisect_left(counts, True, key=is_too_long)
    if not count or 3 * count < len(counts):
        return []
    return [_Copy(*_joined(lines[:count])), _Copy(*_joined(lines[count:]), is_diff=True)]


def _line_and_diff(text: str, lines: list[_Stretch]) -> list[_Copy]:
    """Finds the last line that is followed by its diff."""
    for clean, diff in reversed(list(pairwise(lines))):
        if _is_diff_of(text, clean, diff):
            return [_Copy(*clean), _Copy(*diff, is_diff=True)]
    return []


def _joined(lines: list[_Stretch]) -> _Stretch:
    return _Stretch(lines[0].start, lines[-1].end)


def _is_diff_of(text: str, clean: _Stretch, diff: _Stretch) -> bool:
    """Whether all the characters of `clean` stand in `diff`, in their order."""
    remaining = iter("".join(diff.of(text).split()))
    return all(character in remaining for character in "".join(clean.of(text).split()))


def _pointer(key: str) -> Pointer:
    """Splits a key. Dots in names are not escaped, so a name runs up to a step that can only be a field."""
    steps = key.replace("[", ".[").split(".")
    pointer, start = ["entries"], 1
    for number in range(2, len(steps)):
        step, left = steps[number], len(steps) - number - 1
        if number == start:
            continue
        opens = (step in ENTRY_COLLECTIONS and left >= 2) or (step in _STRING_MAPS and left >= 1)
        if opens and len(pointer) < limits.DATA_DEPTH:
            pointer += [".".join(steps[start:number]), step]
            start = number + 1
        elif not left or (step in _NESTED_FIELDS and left == 1):
            return (*pointer, ".".join(steps[start:number]), *steps[number:])
    return (*pointer, ".".join(steps[start:]))


def _insert(data: dict[str, Any], pointer: Pointer, value: str) -> bool:
    """Stores a text. Gives False if another key has put a text where this one needs an object, or the reverse."""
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
