"""The sheet of a type that has no template: a block of its mechanics, and the entries that it lists."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from converter.model import dig
from converter.profile import FieldProfile
from converter.sheets.phrases import WRAPPER_KEYS, has_own_value, is_flag, phrase
from converter.sheets.selection import HEAD_KEYS, Node, Selection
from converter.sheets.sheet import PropertyValue, Sheet, as_html, facts_html, grid_html
from converter.sheets.subject import Subject
from converter.systems.base import joined, listed, text, whole
from converter.systems.core import path_words

LONGEST_LINE = 110
"""A group of values that needs more characters is split into several lines."""
LONGEST_PROPERTY = 80

_GROUP_KEYS = (*WRAPPER_KEYS, "attributes", "details", "traits", "stats", "info", "description", "biography")
_SCORE_KEYS = ("abilities", "characteristics", "stats", "scores")
_LAST_KEYS = ("source", "publication", "book", "page")
_NAME_KEYS = ("name", "title", "label")
_GRID_COLUMNS = range(3, 11)
_LONGEST_CELL = 16
_FEW_ENTRIES = 2


class Line(NamedTuple):
    label: str
    node: Node


class Entry(NamedTuple):
    """A member of a list that has a name or an id, such as one step of a class's advancement."""

    title: str
    level: int
    summary: str
    path: str


class Mechanics:
    """The values of one document, sorted into the blocks that show them."""

    def __init__(self, subject: Subject, left_out: frozenset[str] = frozenset()) -> None:
        self._subject, self._left_out = subject, left_out
        self._lines: list[Line] = []
        self._flags: list[str] = []
        self._grids: list[Node] = []
        self.lists: list[tuple[str, list[Entry]]] = []
        """The long lists of entries with their labels. They stand after the description."""
        self._selection = Selection(subject)
        profile = subject.profile.field_at("system") or FieldProfile()
        if root := self._selection.node("system", subject.data, profile, "system"):
            self._add_children(root, "")

    def html(self, sheet: Sheet) -> str:
        """Give the block, and record its short values as the sheet's properties."""
        lines = self._distinct_lines()
        prose = [(label, words) for label, words, node in lines if _is_prose(node)]
        facts: list[tuple[str, PropertyValue]] = []
        for label, words, node in lines:
            if not _is_prose(node):
                facts.append((label, words))
                _record(sheet, label, words, node)
        if self._flags:
            facts.append((self._subject.language.translate("Properties"), self._flags))
            sheet.record("properties", facts[-1][0], self._flags)
        grids = "".join(self._grid(node, sheet) for node in self._grids)
        private = facts_html((node.label, phrase(node)) for node in self._selection.private)
        return grids + facts_html(facts) + "".join(facts_html([each]) for each in prose) + self._subject.secret(private)

    def _add_children(self, group: Node, prefix: str) -> None:
        for node in group.children:
            if node.path not in self._left_out and node.text != self._subject.source.name:
                self._add(node, prefix)

    def _add(self, node: Node, prefix: str) -> None:
        label = _under(prefix, node)
        if _has_entries(node):
            self._add_entries(label, [self._entry(member) for member in node.children])
        elif not node.telling:
            return
        elif is_flag(node):
            self._flags.append(label)
        elif self._subject.source.kind == "Actor" and _is_grid(node):
            self._grids.append(node)
        elif _is_split(node):
            self._add_children(node, prefix if node.key in _GROUP_KEYS else label)
        else:
            self._lines.append(Line(label, node))

    def _add_entries(self, label: str, entries: list[Entry]) -> None:
        has_texts = any(self._subject.texts_under(entry.path) for entry in entries)
        if has_texts or len(entries) > _FEW_ENTRIES:
            self.lists.append((label, sorted(entries, key=lambda entry: entry.level)))
            return
        for entry in entries:
            self._lines.append(Line(entry.title or label, Node("", "", entry.path, entry.summary, raw=entry)))

    def _entry(self, node: Node) -> Entry:
        name = node.child(*_NAME_KEYS) or node.child("type")
        level = _level_of(node)
        rest = [child for child in node.children if child is not name and child is not level and child.key != "type"]
        summary = phrase(replace(node, children=rest)) if rest else ""
        return Entry(name.text if name else "", _number_in(level), summary, node.path)

    def _distinct_lines(self) -> list[tuple[str, str, Node]]:
        """Give each line's label and words. A list that is stored twice, in two forms, comes once."""
        lines: list[tuple[str, str, Node]] = []
        seen = Counter[str]()
        for label, node in sorted(self._lines, key=lambda line: line.node.key in _LAST_KEYS):
            words = phrase(node)
            seen[words.lower()] += 1
            if words and (seen[words.lower()] == 1 or not _repeats(label, lines)):
                lines.append((label, words, node))
        return lines

    def _grid(self, group: Node, sheet: Sheet) -> str:
        cells = {}
        for key in group.raw:
            node = group.child(key)
            label = node.label if node else self._subject.words(key)
            cells[label.upper() if len(label) <= 3 else label] = words = _cell(node)
            sheet.record(label, label, words)
        return grid_html(cells)


def effects_html(subject: Subject) -> str:
    """Say what a document's effects change. For a document with no text, that is all there is to say."""
    changes = []
    for effect in subject.source.children:
        fields = effect.fields() if effect.kind == "ActiveEffect" else {}
        for change in listed(fields.get("changes") or dig(fields, "system.changes")):
            key, value = dig(change, "key"), subject.words(str(dig(change, "value")))
            changes.append(joined(" ", path_words(str(key)).lower(), value) if key else "")
    summary = joined("; ", *dict.fromkeys(changes))
    return facts_html([(subject.language.translate("Changes"), summary)] if summary else [])


def entry_html(entry: Entry, subject: Subject) -> str:
    """Give an entry as an item of a list."""
    title = f"<strong>{text(titled(entry, subject))}</strong>" if entry.title or entry.level else ""
    return f"<li>{joined(' ', title, as_html(entry.summary))}</li>"


def titled(entry: Entry, subject: Subject) -> str:
    level = f"{subject.language.translate('Level')} {entry.level}" if entry.level else ""
    return joined(": ", level, entry.title)


def _repeats(label: str, lines: list[tuple[str, str, Node]]) -> bool:
    return any(label.startswith(earlier) for earlier, _, _ in lines)


def _record(sheet: Sheet, label: str, words: str, node: Node) -> None:
    if isinstance(node.raw, Entry) or len(words) > LONGEST_PROPERTY:
        return
    if node.is_list and not any(child.children for child in node.children):
        sheet.record(label, label, [child.text for child in node.children])
    else:
        sheet.record(label, label, node.raw if isinstance(node.raw, float) else words)


def _under(prefix: str, node: Node) -> str:
    """Give a node's label after that of the group that it was split from."""
    if not prefix or prefix.lower() in node.label.lower():
        return node.label
    if node.key in (*HEAD_KEYS, *WRAPPER_KEYS):
        return prefix
    return f"{prefix} {node.label if node.label[1:2].isupper() else node.label.lower()}"


def _is_prose(node: Node) -> bool:
    return isinstance(node.raw, str) and " " in node.text and (len(node.text) > LONGEST_LINE or node.text[-1] in ".!?")


def _has_entries(node: Node) -> bool:
    if not node.is_list:
        return False
    return all(isinstance(member.raw, dict) and ("_id" in member.raw or _has_name(member)) for member in node.children)


def _has_name(node: Node) -> bool:
    return bool(node.child(*_NAME_KEYS)) and len(node.children) > 2 and not has_own_value(node)


def _is_split(node: Node) -> bool:
    """Say whether each value of a group gets a line of its own."""
    if node.is_list or not node.children:
        return False
    if any(_has_entries(each) or _is_prose(each) for each in _inside(node)):
        return True
    if node.key in _GROUP_KEYS:
        return not node.child("value") or len(node.children) > 1
    groups = sum(bool(child.children) and not is_flag(child) for child in node.children if child.telling)
    is_table = len({tuple(each.key for each in child.children) for child in node.children}) < len(node.children) / 2
    return groups > 1 and not is_table and not has_own_value(node) and len(phrase(node)) > LONGEST_LINE


def _inside(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield child
        if not child.is_list:
            yield from _inside(child)


def _is_grid(node: Node) -> bool:
    """Say whether a group is a set of scores, such as a creature's abilities."""
    if not isinstance(node.raw, dict) or node.is_list or len(node.raw) not in _GRID_COLUMNS or has_own_value(node):
        return False
    cells = [_cell(node.child(key)) for key in node.raw]
    if not all(cell.lstrip("+-")[:1].isdigit() and len(cell) <= _LONGEST_CELL for cell in cells):
        return False
    return node.key in _SCORE_KEYS or (len(node.children) == len(cells) and cells.count("0") < len(cells) / 3)


def _cell(node: Node | None) -> str:
    words = phrase(node) if node else ""
    return words or "0"


def _level_of(entry: Node) -> Node | None:
    """Find the child that holds the level at which an entry is gained."""
    for child in entry.children:
        if child.key == "level" or (child.key == "requirements" and len(child.children) == 1 and child.child("level")):
            return child
    return None


def _number_in(node: Node | None) -> int:
    while node and node.children:
        node = node.child("value", "level")
    return whole(node.text) if node else 0
