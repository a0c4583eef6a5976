"""The sheet of a type that has no template: a block of its mechanics, and the entries and tables in its data."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from converter.model import dig
from converter.sheets import shapes
from converter.sheets.phrases import SOURCE_KEYS, WRAPPER_KEYS, flag_words, is_flag, phrase
from converter.sheets.selection import HEAD_KEYS, NAME_KEYS, Node, Selection
from converter.sheets.sheet import Sheet, as_html, facts_html, grid_html, table_html
from converter.sheets.subject import Subject
from converter.sheets.words import mid_sentence
from converter.systems.base import as_int, capitalized, escaped, joined
from converter.systems.core import changes_of, path_words

LONGEST_PROPERTY = 80

# What a reader looks for first, in a stat block's usual order. Other lines follow these, and prices follow them.
_EARLY_KEYS = (
    "level|tier|rank",
    ".*type|.*category|school|size|alignment",
    "ac|armor",
    "hp|hitpoints|health",
    "saves",
    "speed|move|movement",
    "activation|casting|attack.*|damage|range|area|target|duration|save",
)
_LATE_KEYS = ("quantity", "price", "cost", "weight", "slots", *SOURCE_KEYS)
_AUTOMATION_KEYS = ("modifiers", "changes", "effects")
_FEW_ENTRIES = 2


class Line(NamedTuple):
    label: str
    words: str
    node: Node | None = None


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
        self._folded: list[Line] = []
        self._flags: list[str] = []
        self._grids: list[Node] = []
        self.lists: list[tuple[str, list[Entry]]] = []
        """The long lists of entries, with their labels. They stand after the description, as the tables do."""
        self.tables: list[tuple[str, Node]] = []
        self._selection = Selection(subject)
        for node in self._selection.top_nodes():
            self._add(node, "")

    def html(self, sheet: Sheet) -> str:
        """Gives the block, and records its short values as the sheet's properties."""
        facts: list[tuple[str, object]] = []
        prose = []
        for line in self._ordered_lines():
            if line.node and shapes.is_prose(line.node):
                prose.append(facts_html([(line.label, line.words)]))
            else:
                facts.append((line.label, line.words))
                _record(sheet, line)
        grids = [self._grid(node, sheet) for node in self._grids]
        private = facts_html((node.label, phrase(node)) for node in self._selection.private)
        return "".join([facts_html(facts), *grids, *prose, self._fold(), self._subject.secret(private)])

    def _add(self, node: Node, prefix: str) -> None:
        if self._is_left_out(node):
            return
        label = _under(prefix, node)
        if shapes.has_entries(node):
            self._add_entries(label, [self._entry(member) for member in node.children])
        elif shapes.is_split(node) and not self._is_grid(node):
            for child in node.children:
                self._add(child, prefix if node.key in shapes.GROUP_KEYS else label)
        elif node.is_distinctive:
            self._add_value(node, label)

    def _is_left_out(self, node: Node) -> bool:
        subject = self._subject
        if node.path in self._left_out or node.text == subject.source.name:
            return True
        # An item's text says what its automation does, and an actor's items have the actor's source.
        is_automation = node.key in _AUTOMATION_KEYS or node.key in subject.terms.automation
        if is_automation and node.is_list and node.path.count(".") == 1:
            return subject.source.kind == "Item" and bool(subject.texts)
        return node.key in SOURCE_KEYS and not node.is_list and subject.is_part

    def _is_grid(self, node: Node) -> bool:
        return self._subject.source.kind == "Actor" and shapes.is_grid(node)

    def _add_value(self, node: Node, label: str) -> None:
        if is_flag(node):
            self._flags.append(flag_words(node) if label == node.label else label)
        elif self._is_grid(node):
            self._grids.append(node)
        elif shapes.is_table(node):
            self.tables.append((label, node))
        elif words := phrase(node):
            lines = self._folded if shapes.is_intricate(node) else self._lines
            lines.append(Line(label, words, node))

    def _add_entries(self, label: str, entries: list[Entry]) -> None:
        if len(entries) > _FEW_ENTRIES or any(self._subject.texts_under(entry.path) for entry in entries):
            self.lists.append((label, sorted(entries, key=lambda entry: entry.level)))
        else:
            self._lines += [Line(entry.title or label, entry.summary) for entry in entries if entry.summary]

    def _entry(self, node: Node) -> Entry:
        name, level = node.child(*NAME_KEYS, "type"), _level_of(node)
        said = (name.text,) if name else ()
        rest = [each for each in node.children if each is not level and each.key != "type" and each.text not in said]
        summary = capitalized(phrase(replace(node, children=rest, phrase=None))) if rest else ""
        gained_at = f"{self._subject.language.translate('Level')} {_number_in(level)}" if _number_in(level) else ""
        return Entry(joined(": ", gained_at, name and name.text), _number_in(level), summary, node.path)

    def _ordered_lines(self) -> list[Line]:
        """Gives the lines in a stat block's order. A list that is stored in two forms comes once."""
        lines: list[Line] = []
        with_words: dict[str, list[Line]] = defaultdict(list)
        for line in self._lines:
            alike = with_words[line.words.lower()]
            if not any(_restates(line, earlier) for earlier in alike):
                lines.append(line)
                alike.append(line)
        if self._flags:
            flags = Node("", "", "", children=[Node("", "", "", flag) for flag in self._flags], is_list=True)
            lines.append(Line(self._subject.language.translate("Notable"), ", ".join(self._flags), flags))
        return sorted(lines, key=self._rank_of)

    def _rank_of(self, line: Line) -> int:
        return _rank(self._subject.general_key(line.node.key) if line.node else "")

    def _grid(self, group: Node, sheet: Sheet) -> str:
        cells = {}
        for key in _in_order_of_scores(list(group.raw), self._subject):
            node = group.child(key)
            label = node.label if node else self._subject.words(key)
            cells[label] = shapes.cell(node)
            sheet.record(label, label, cells[label])
        return grid_html(cells)

    def _fold(self) -> str:
        if not self._folded or self._subject.is_part:
            return ""
        title = escaped(self._subject.language.translate("Details"))
        facts = facts_html((line.label, line.words) for line in self._folded)
        return f"<details><summary>{title}</summary>{facts}</details>"


def effects_html(subject: Subject) -> str:
    """Says what a document's effects change. For a document with no text, that is all there is to say."""
    effects = [each for each in subject.source.walk() if each.kind == "ActiveEffect"]
    changes = []
    for change in (each for effect in effects for each in changes_of(effect)):
        key, value = dig(change, "key"), str(dig(change, "value"))
        if key and "{" not in value:
            changes.append(joined(" ", path_words(str(key)).lower(), subject.words(value)))
    summary = "; ".join(dict.fromkeys(changes))
    return facts_html([(subject.language.translate("Changes"), summary)] if summary else [])


def entry_html(entry: Entry) -> str:
    """Gives an entry as an item of a list."""
    title = f"<strong>{escaped(entry.title)}</strong>" if entry.title else ""
    return f"<li>{joined(' ', title, as_html(entry.summary))}</li>"


def rows_html(table: Node) -> str:
    """Gives a group of like rows as a table. Rows that are keyed by a number start with that number."""
    columns = shapes.columns_of(table)
    rows = [[phrase(found) if (found := row.child(key)) else "—" for key in columns] for row in table.children]
    if table.is_list:
        return table_html(list(columns.values()), rows)
    return table_html(
        ["#", *columns.values()], [[row.key, *cells] for row, cells in zip(table.children, rows, strict=True)]
    )


@lru_cache(maxsize=4096)
def _rank(key: str) -> int:
    """Gives the place of a line in the block, from the key of its field."""
    for rank, pattern in enumerate(_EARLY_KEYS):
        if re.fullmatch(pattern, key, re.IGNORECASE):
            return rank
    usual_rank = len(_EARLY_KEYS)
    return usual_rank + 1 + _LATE_KEYS.index(key) if key in _LATE_KEYS else usual_rank


def _in_order_of_scores(keys: list[str], subject: Subject) -> list[str]:
    """Orders scores as their game does. If a tool has sorted them, a table of the system still has their order."""
    orders = [subject.terms.scores, *subject.tables.values()] if keys == sorted(keys) else [subject.terms.scores]
    for order in orders:
        if all(key in order for key in keys):
            return [key for key in order if key in keys]
    return keys


def _restates(line: Line, earlier: Line) -> bool:
    """Whether a line with the words of an earlier one is that value again. Two numbers can be equal by chance."""
    has_number = any(map(str.isdigit, line.words))
    return line.label == earlier.label or (line.label.startswith(earlier.label) and not has_number)


def _record(sheet: Sheet, line: Line) -> None:
    label, words, node = line
    if not node:
        return
    if node.is_list and not any(child.children for child in node.children):
        sheet.record(label, label, [child.text for child in node.children])
    elif len(words) <= LONGEST_PROPERTY:
        sheet.record(label, label, words)


def _under(prefix: str, node: Node) -> str:
    """Gives a node's label after that of the group that it was split from."""
    if not prefix or prefix.lower().removesuffix("s") in node.label.lower():
        return node.label
    if node.key in (*HEAD_KEYS, *WRAPPER_KEYS):
        return prefix
    return f"{prefix} {mid_sentence(node.label)}"


def _level_of(entry: Node) -> Node | None:
    """Finds the child that holds the level at which an entry is gained."""
    for child in entry.children:
        if child.key == "level" or (child.key == "requirements" and len(child.children) == 1 and child.child("level")):
            return child
    return None


def _number_in(node: Node | None) -> int:
    while node and node.children:
        node = node.child("value", "level")
    return as_int(node.text) if node else 0
