"""Works out what `--fix` would write, and proves it harmless by reading it back."""

import codecs
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import unified_diff
from typing import Any, NamedTuple

from converter.lint.findings import Finding, Patch
from converter.model import File
from converter.offsets import Edit, apply_edits
from converter.read.files import UnreadableError, read_bytes
from converter.read.structured import parse_json, parse_yaml

_PARSERS = {"json": parse_json, "yaml": parse_yaml}


class Rewrite(NamedTuple):
    file: File
    before: bytes
    after: bytes
    fixed: int

    def diff(self) -> str:
        before, after = (data.decode("utf-8-sig").splitlines(keepends=True) for data in (self.before, self.after))
        lines = unified_diff(before, after, self.file.name, self.file.name)
        return "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)


def patches_of(findings: Iterable[Finding], unsafe: bool) -> list[Patch]:
    return [finding._patch for finding in findings if finding._patch and (unsafe or finding._patch.safe)]


class Outlook(NamedTuple):
    """How many findings have a fix, by whether it would be made."""

    wanted: int
    guesses: int
    """Those that only `--unsafe-fixes` would add."""
    unwritable: int


def outlook(findings: list[Finding], unsafe: bool) -> Outlook:
    asked, every = patches_of(findings, unsafe), patches_of(findings, unsafe=True)
    wanted = sum(bool(patch.in_file) for patch in asked)
    return Outlook(wanted, sum(bool(patch.in_file) for patch in every) - wanted, len(asked) - wanted)


def plan_rewrites(patches: Iterable[Patch]) -> Iterator[Rewrite]:
    """A patch that overlaps another, or that would change more than its own field, is left out."""
    by_file = defaultdict(list)
    for patch in sorted((each for each in patches if each.in_file), key=lambda each: (each.in_file[0][:2], each.order)):
        by_file[patch.passage.file].append(patch)
    for file, own in by_file.items():
        before = read_bytes(file)
        text, chosen = before.decode("utf-8-sig"), list(_apart(own))
        chosen = _sound(text, file, chosen)
        if chosen and _holds(text, file, chosen):
            mark = codecs.BOM_UTF8 if before.startswith(codecs.BOM_UTF8) else b""
            yield Rewrite(file, before, mark + _edited(text, (p.in_file for p in chosen)).encode(), len(chosen))


def _apart(patches: list[Patch]) -> Iterator[Patch]:
    reached = 0
    for patch in patches:
        if patch.in_file[0].start >= reached:
            reached = patch.in_file[-1].end
            yield patch


def _sound(text: str, file: File, patches: list[Patch]) -> list[Patch]:
    """Halves the list until the patches that do harm are found, as most often there are none."""
    if _holds(text, file, patches):
        return patches
    half = len(patches) // 2
    return _sound(text, file, patches[:half]) + _sound(text, file, patches[half:]) if half else []


def _holds(text: str, file: File, patches: list[Patch]) -> bool:
    """Whether the edited file reads as the old one with exactly the intended edits to its passages."""
    by_passage = defaultdict(list)
    for patch in patches:
        by_passage[patch.passage].append(patch.in_passage)
    if file.syntax not in _PARSERS:
        return all(text.startswith(passage.raw, passage.offset) for passage in by_passage)
    parse = _PARSERS[file.syntax]
    try:
        expected = parse(text)
        for passage, edits in by_passage.items():
            holder: Any = expected
            for step in passage.pointer[:-1]:
                holder = holder[step]
            if holder[passage.pointer[-1]] != passage.raw:
                return False
            holder[passage.pointer[-1]] = _edited(passage.raw, edits)
        return bool(parse(_edited(text, (patch.in_file for patch in patches))) == expected)
    except (UnreadableError, LookupError, TypeError):
        return False


def _edited(text: str, groups: Iterable[tuple[Edit, ...]]) -> str:
    return apply_edits(text, (edit for group in groups for edit in group))[0]
