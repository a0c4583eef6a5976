"""A document's sheet, and the blocks that it is built from."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.model import Document, Passage
from converter.systems.base import escaped

SLOT_MARK = "\0"
"""Stands before and after the number of a slot. No text of a document keeps this character."""

Scalar = str | int | float
PropertyValue = Scalar | bool | list[str]

_NOT_IN_KEY = re.compile(r"[\W_]+")
_NUMBER = re.compile(r"[+-]?(?:0|[1-9]\d{0,14})(?:\.\d{1,9})?")


class Property(NamedTuple):
    """One of a document's key values, for front matter and for tables."""

    key: str
    """A name to query by, such as `hit_points`."""
    label: str
    value: PropertyValue


class Placed(NamedTuple):
    """A stored text, or a document inside the sheet's own, at its place in the sheet."""

    what: Passage | Document
    label: str | None = None
    """The heading above a text."""
    nested: bool = False
    """It belongs under the sheet's last heading, and not directly under the document's."""


@dataclass
class Sheet:
    """HTML that may hold enrichers, with a numbered slot wherever stored texts or parts go."""

    html: str = ""
    slots: list[list[Placed]] = field(default_factory=list)
    recorded: dict[str, tuple[str, PropertyValue]] = field(default_factory=dict)
    problem: str = ""
    """Why the system's own template could not be used."""

    def slot(self, contents: list[Placed]) -> str:
        """Adds a slot, and gives the HTML that marks its place."""
        self.slots.append(contents)
        return f"<p>{SLOT_MARK}{len(self.slots) - 1}{SLOT_MARK}</p>"

    def record(self, name: str, label: str, value: PropertyValue) -> None:
        """Adds a property whose key is made from `name`. Of two with one key, the first is kept."""
        self.recorded.setdefault(name.lower(), (label, value))

    def properties(self) -> list[Property]:
        found: dict[str, Property] = {}
        for name, (label, value) in self.recorded.items():
            if key := _NOT_IN_KEY.sub("_", name).strip("_"):
                found.setdefault(key, Property(key, label, _typed(value)))
        return list(found.values())


def _typed(value: PropertyValue) -> PropertyValue:
    if not isinstance(value, str) or not _NUMBER.fullmatch(value):
        return value
    return float(value) if "." in value else int(value)


def is_set(value: object) -> bool:
    """Whether there is something to show. A zero is something."""
    return value is not None and value is not False and value != "" and value != []


def value_words(value: object) -> str:
    """Writes a number, a flag or a list as plain words."""
    if isinstance(value, list):
        return ", ".join(map(value_words, value))
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def as_html(value: object) -> str:
    return escaped(value_words(value)).replace("\n", "<br>")


def facts_html(facts: Iterable[tuple[str, object]]) -> str:
    """Gives one paragraph with a line for each label and its value."""
    lines = [f"<strong>{escaped(label)}</strong> {as_html(value)}" for label, value in facts]
    return f"<p>{'<br>'.join(lines)}</p>" if lines else ""


def tags_html(tags: list[str]) -> str:
    return f"<p><em>{as_html(tags)}</em></p>" if tags else ""


def grid_html(cells: Mapping[str, object]) -> str:
    """Gives a table of one row, with a column for each label."""
    return table_html(list(cells), [list(cells.values())]) if cells else ""


def table_html(labels: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{escaped(label)}</th>" for label in labels)
    body = "".join(f"<tr>{''.join(f'<td>{as_html(value)}</td>' for value in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def secret_html(html: str) -> str:
    return f'<section class="secret" data-title="Game master only">{html}</section>' if html else ""
