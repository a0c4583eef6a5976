"""The contents of an index page: a journal's outline, tables to compare documents by, and plain lists."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from converter.markup.enrichers import spaced
from converter.model import Document, dig
from converter.profile import Profiles
from converter.write.drafts import Draft
from converter.write.flavors import Flavor
from converter.write.layout import Page
from converter.write.markdown.converter import as_markdown
from converter.write.markdown.tables import Cell, pipe_table

_MOST_COLUMNS = 5
_LONGEST_CELL = 40
_LEAST_FILLED = 0.4
"""The share of a table's rows that must have a value for it to get a column."""

Row = dict[str, str]
"""A document's values as words, by their keys."""


class Indexes:
    """Writes the Markdown blocks that list a page's children."""

    def __init__(self, flavor: Flavor, drafts: Mapping[Page, Draft], profiles: Profiles) -> None:
        self._flavor, self._drafts, self._profiles = flavor, drafts, profiles

    def contents(self, page: Page) -> Iterator[str]:
        if page.document and page.document.kind == "JournalEntry":
            yield from self._journal(page)
            return
        by_type: dict[tuple[str, str] | None, list[Page]] = defaultdict(list)
        for child in page.children:
            by_type[_type_of(child.document)].append(child)
        if others := by_type.pop(None, None):
            yield "\n".join(self.entry(page, child) for child in others)
        needs_headings = bool(others) or len(by_type) > 1
        for members in by_type.values():
            if needs_headings:
                yield f"## {as_markdown(self._type_label(members[0]), self._flavor)}"
            yield self._table(page, members)

    def entry(self, page: Page, child: Page, depth: int = 0) -> str:
        """Gives a list item that links to `child`, with the number of pages in it if it is a folder."""
        indent = " " * self._flavor.list_indent("- ") * depth
        count = f" ({sum(not each.children for each in child.walk())})" if child.children else ""
        return f"{indent}- {self._link(page, child, in_table=False)}{count}"

    def _link(self, page: Page, child: Page, in_table: bool) -> str:
        label = self._in_cell(child.title) if in_table else as_markdown(child.title, self._flavor)
        return self._flavor.link(page.path, child.path, "", label, in_table)

    def _in_cell(self, words: str) -> str:
        return as_markdown(words, self._flavor).replace("|", "\\|")

    def _journal(self, journal: Page) -> Iterator[str]:
        has_categories = any(child.category for child in journal.children)
        for category, pages in groupby(journal.children, key=lambda child: child.category):
            if has_categories:
                yield f"## {as_markdown(category or 'Other pages', self._flavor)}"
            yield "\n".join(self.entry(journal, page, depth) for page, depth in _outline(list(pages)))

    def _type_label(self, page: Page) -> str:
        assert page.document
        known = self._profiles.type_of(page.document.untranslated)
        return known.label or spaced(page.document.subtype).capitalize() or page.document.kind

    def _table(self, page: Page, members: list[Page]) -> str:
        """Gives a table of documents of one type, or a list if no value tells them apart."""
        values_of_each = [self._drafts[member].values for member in members]
        rows = [{key: words for key, (_, words) in values.items()} for values in values_of_each]
        columns = _columns(rows)
        if not columns:
            return "\n".join(self.entry(page, member) for member in members)
        labels = {key: label for values in values_of_each for key, (label, _) in values.items()}
        header = [self._in_cell(self._type_label(members[0])), *(self._in_cell(labels[key]) for key in columns)]
        cells = [[Cell(label, is_header=True) for label in header]]
        for member, row in zip(members, rows, strict=True):
            texts = [self._in_cell(_shortened(row.get(key, ""))) for key in columns]
            cells.append([Cell(each, is_header=False) for each in (self._link(page, member, True), *texts)])
        return pipe_table(cells, opens_in_bold=False)


def _type_of(document: Document | None) -> tuple[str, str] | None:
    return (document.kind, document.subtype) if document and document.kind in ("Item", "Actor") else None


def _columns(rows: list[Row]) -> list[str]:
    """Chooses the first few values that many rows have, that differ, and that are short enough for a cell."""
    counts = Counter(key for row in rows for key in row)
    fullest = max(rows, key=len)
    chosen = []
    for key in dict.fromkeys([*fullest, *counts]):
        values = [row.get(key, "") for row in rows]
        is_common = counts[key] >= _LEAST_FILLED * len(rows)
        is_short = sum(map(len, values)) <= _LONGEST_CELL * counts[key]
        if is_common and is_short and len(set(values)) > 1:
            chosen.append(key)
    return chosen[:_MOST_COLUMNS]


def _shortened(words: str) -> str:
    start = words[: 2 * _LONGEST_CELL]
    return words if words == start else f"{start.rpartition(' ')[0] or start} …"


def _outline(pages: list[Page]) -> Iterator[tuple[Page, int]]:
    """Gives each page its depth in the list: one more than that of the last page with a higher title."""
    above: list[int] = []
    for page in pages:
        level = dig(page.document.fields(), "title.level") if page.document else None
        level = level if isinstance(level, int) else 1
        above = [outer for outer in above if outer < level]
        yield page, len(above)
        above.append(level)
