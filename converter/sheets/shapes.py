"""Tells which form suits a group of stored values: a line, several lines, a grid, a table or a list of entries."""

from collections.abc import Iterator

from converter.sheets.phrases import SOURCE_KEYS, WRAPPER_KEYS, has_own_value, is_flag, phrase
from converter.sheets.selection import NAME_KEYS, Node
from converter.sheets.words import DICE

LONGEST_LINE = 110
"""A group of values that needs more characters is split into several lines."""

GROUP_KEYS = (*WRAPPER_KEYS, "attributes", "attribs", "details", "traits", "stats", "info", "description", "biography")
"""Keys that only sort fields, so that each field inside gets a line under its own label."""

_SCORE_KEYS = ("abilities", "characteristics", "stats", "scores")
_GRID_COLUMNS = range(3, 11)
_LONGEST_CELL = 18
_SHORTEST_SENTENCE = 6
_FEWEST_ROWS = 3
_MOST_COLUMNS = 12
_INTRICATE_FIELDS = 3


def is_prose(node: Node) -> bool:
    """Whether a value is a sentence or more, which gets a paragraph of its own."""
    if not isinstance(node.raw, str) or " " not in node.text:
        return False
    is_sentence = node.text[-1] in ".!?" and node.text.count(" ") >= _SHORTEST_SENTENCE - 1
    return is_sentence or len(node.text) > LONGEST_LINE


def has_entries(node: Node) -> bool:
    """Whether each member of a list is a thing of its own, with an id, a text or a name."""
    return node.is_list and bool(node.children) and all(map(_is_entry, node.children))


def _is_entry(member: Node) -> bool:
    if not isinstance(member.raw, dict):
        return False
    is_named = bool(member.child(*NAME_KEYS)) and len(member.children) > 2 and not has_own_value(member)
    return "_id" in member.raw or member.has_texts or is_named


def is_split(node: Node) -> bool:
    """Whether each value of a group gets a line of its own."""
    if node.is_list or not node.children or node.key in SOURCE_KEYS:
        return False
    if any(has_entries(each) or is_prose(each) or is_table(each) for each in _inside(node)):
        return True
    if node.key in GROUP_KEYS:
        return len(node.children) > 1 or not node.child("value")
    return len(phrase(node)) > LONGEST_LINE and not has_own_value(node) and not _has_like_members(node)


def _has_like_members(node: Node) -> bool:
    """Whether a group is a list in all but form, as skills are, each with the same fields."""
    shapes = {tuple(each.key for each in child.children) for child in node.children}
    return all(map(is_flag, node.children)) or (len(shapes) <= len(node.children) / 2 and () not in shapes)


def _inside(node: Node) -> Iterator[Node]:
    for child in node.children:
        yield child
        if not child.is_list:
            yield from _inside(child)


def is_grid(node: Node) -> bool:
    """Whether a group is a set of scores, such as a creature's abilities."""
    if not isinstance(node.raw, dict) or node.is_list or len(node.raw) not in _GRID_COLUMNS or has_own_value(node):
        return False
    cells = [cell(node.child(key)) for key in node.raw]
    if not all(words.lstrip("+-")[:1].isdigit() and len(words) <= _LONGEST_CELL for words in cells):
        return False
    return node.key in _SCORE_KEYS or (len(node.children) == len(cells) and cells.count("0") < len(cells) / 3)


def cell(node: Node | None) -> str:
    """Gives a score with what else it has in brackets, as in `16 (+3)`."""
    score, _, rest = (phrase(node) if node else "").partition(", ")
    return f"{score} ({rest})" if rest else score or "0"


def is_table(node: Node) -> bool:
    """Whether a group is rows of several plain values, such as the spells known at each level."""
    rows = node.children
    if len(rows) < _FEWEST_ROWS or not (node.is_list or all(row.key.isdigit() for row in rows)):
        return False
    if not all(row.children and not row.is_list and not has_own_value(row) for row in rows):
        return False
    return 1 < len(columns_of(node)) <= _MOST_COLUMNS and len(phrase(node)) > LONGEST_LINE


def columns_of(table: Node) -> dict[str, str]:
    """Gives the label of each column that has a value, by its key."""
    columns = {each.key: each.label for row in table.children for each in row.children if each.is_distinctive}
    return dict(sorted(columns.items())) if all(map(str.isdigit, columns)) else columns


def is_intricate(node: Node) -> bool:
    """Whether a group holds a list of records with many fields. Those are settings more often than rules."""
    for each in (node, *_inside(node)):
        is_nested_list = each.is_list and each.path.count(".") > 1
        if is_nested_list and any(_distinctive_fields(member) >= _INTRICATE_FIELDS for member in each.children):
            return not DICE.search(phrase(each))
    return False


def _distinctive_fields(record: Node) -> int:
    return sum(child.is_distinctive for child in record.children) if not record.is_list else 0
