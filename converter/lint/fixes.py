"""Works out what `--fix` would write, and proves it harmless before anything is written."""

import codecs
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import unified_diff
from functools import partial
from io import StringIO
from typing import NamedTuple

from converter.lint.findings import Finding, Patch
from converter.model import File, Pointer
from converter.offsets import Edit, apply_edits
from converter.read.files import UnreadableError, read_bytes
from converter.read.structured import parse_json, parse_yaml, value_at
from converter.repair.harm import is_harmless

_PARSERS = {"json": parse_json, "yaml": parse_yaml}


class Rewrite(NamedTuple):
    file: File
    before: bytes
    after: bytes
    fixed: int

    def diff(self) -> str:
        lines = unified_diff(_lines(self.before), _lines(self.after), self.file.name, self.file.name)
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def _lines(data: bytes) -> list[str]:
    """Splits at line feeds alone. `str.splitlines` would also split at characters such as U+2028."""
    return StringIO(data.decode("utf-8-sig"), newline="\n").readlines()


def patches_of(findings: Iterable[Finding], unsafe: bool) -> list[Patch]:
    return [finding._patch for finding in findings if finding._patch and (unsafe or finding._patch.safe)]


class FixCounts(NamedTuple):
    """How many findings have a fix, by whether it would be made."""

    wanted: int
    guesses: int
    """Those that only `--unsafe-fixes` would add."""
    unwritable: int


def count_fixes(findings: list[Finding], unsafe: bool) -> FixCounts:
    asked, every = patches_of(findings, unsafe), patches_of(findings, unsafe=True)
    wanted = sum(bool(patch.in_file) for patch in asked)
    return FixCounts(wanted, sum(bool(patch.in_file) for patch in every) - wanted, len(asked) - wanted)


def plan_rewrites(patches: Iterable[Patch]) -> Iterator[Rewrite]:
    """Yields the new content of each file. A patch that overlaps another, or that would do harm, is left out."""
    by_file = defaultdict(list)
    for patch in sorted((each for each in patches if each.in_file), key=_position):
        by_file[patch.passage.file].append(patch)
    for file, own in by_file.items():
        before = read_bytes(file)
        text = before.decode("utf-8-sig")
        if chosen := _passing(list(_without_overlaps(own)), partial(_is_sound, text, file)):
            mark = codecs.BOM_UTF8 if before.startswith(codecs.BOM_UTF8) else b""
            yield Rewrite(file, before, mark + _edited_file(text, chosen).encode(), len(chosen))


def _position(patch: Patch) -> tuple[int, int, int]:
    return patch.in_file[0].start, patch.in_file[0].end, patch.order


def _without_overlaps(patches: list[Patch]) -> Iterator[Patch]:
    reached = 0
    for patch in patches:
        if patch.in_file[0].start >= reached:
            reached = patch.in_file[-1].end
            yield patch


def _passing(patches: list[Patch], test: Callable[[list[Patch]], bool]) -> list[Patch]:
    """Gives patches that pass the test together. It halves the list to find those that fail, which are seldom many."""
    if test(patches):
        return patches
    half = len(patches) // 2
    if not half:
        return []
    first, second = _passing(patches[:half], test), _passing(patches[half:], test)
    # Two halves that clash are made one after the other, in two passes of `--fix`.
    return first + second if not (first and second) or test(first + second) else first


def _is_sound(text: str, file: File, patches: list[Patch]) -> bool:
    by_text: dict[tuple[Pointer, int], list[Patch]] = defaultdict(list)
    for patch in patches:
        by_text[patch.passage.pointer, patch.passage.offset].append(patch)
    groups = list(by_text.values())
    if not all(map(_keeps_what_a_browser_shows, groups)):
        return False
    if file.syntax in _PARSERS:
        return _reads_back(text, file, groups)
    return all(text.startswith(patch.passage.raw, patch.passage.offset) for patch, *_ in groups)


def _keeps_what_a_browser_shows(patches: list[Patch]) -> bool:
    """Whether the patches of one passage keep its secrets and, if they are all safe, its words."""
    passage = patches[0].passage
    is_safe = all(patch.safe for patch in patches)
    return passage.markup != "html" or is_harmless(passage.raw, _passage_edits(patches), is_safe)


def _reads_back(text: str, file: File, groups: list[list[Patch]]) -> bool:
    """Whether the edited file holds the old data, with exactly the intended edits to each passage."""
    parse = _PARSERS[file.syntax]
    try:
        expected = parse(text)
        written = parse(_edited_file(text, [patch for group in groups for patch in group]))
    except UnreadableError:
        return False
    for group in groups:
        passage = group[0].passage
        if value_at(expected, passage.pointer) != passage.raw:
            return False
        holder = value_at(expected, passage.pointer[:-1])
        holder[passage.pointer[-1]] = apply_edits(passage.raw, _passage_edits(group))[0]
    return bool(written == expected)


def _passage_edits(patches: list[Patch]) -> list[Edit]:
    return [edit for patch in patches for edit in patch.in_passage]


def _edited_file(text: str, patches: list[Patch]) -> str:
    edits = (edit for patch in sorted(patches, key=_position) for edit in patch.in_file)
    return apply_edits(text, edits)[0]
