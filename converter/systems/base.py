"""What a game system's module declares, and what its enrichers can ask about the text they stand in."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Literal, NamedTuple

from converter.foundry.index import Index
from converter.markup.enrichers import Enricher
from converter.model import Document
from converter.systems.difficulties import marked_dcs


class Field(NamedTuple):
    """Where a document keeps a text. `*` in the dotted path is any key or position."""

    path: str
    label: str | None = None
    private: bool = False
    role: Literal["body", "unshown"] = "body"


class Callout(NamedTuple):
    kind: Literal["note", "tip", "important", "warning"]
    title: str


ODD_DATA = (TypeError, AttributeError, ValueError, ArithmeticError)
"""What a system's code raises on a document with a field in a shape that the system never writes."""

LONGEST_LOOKUP = 200

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass
class Setting:
    """The document whose text is being enriched, and all that it can refer to."""

    document: Document
    index: Index
    labels: Mapping[str, str]
    link: Callable[[Document | None, str], str] = field(default=lambda _, label: label)
    """HTML for a link to a document, from the HTML of its label."""

    def label(self, key: str, english: str, **values: object) -> str:
        """HTML from the language file, or `english`, with each `{name}` filled in. Values are HTML too."""
        template = self.labels.get(key) or escape(english, quote=False)
        return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)

    @cached_property
    def item(self) -> Document | None:
        return self._owner("Item") or self._owner("Entry")

    @cached_property
    def actor(self) -> Document | None:
        return self._owner("Actor")

    def _owner(self, kind: str) -> Document | None:
        return next((document for document in self.document.lineage() if document.kind == kind), None)


Renderer = Callable[[Enricher, Setting], str]
"""Gives the HTML that an enricher displays, or nothing to have it reduced to its readable words."""


@dataclass(frozen=True)
class System:
    id: str
    fields: Mapping[str, tuple[Field, ...]] = field(default_factory=dict)
    """By document class, besides Foundry's own."""
    parts: Mapping[str, str] = field(default_factory=dict)
    """Lists in its data whose members read as documents of their own: their class, by path."""
    enrichers: Mapping[str, Renderer] = field(default_factory=dict)
    """By sigil and name, such as `@Condition` or `[[/save`."""
    ignores_case: bool = False
    links_by_name: bool = False
    """Whether its sources have names in UUIDs, for its build to replace."""
    unlabelled: frozenset[str] = frozenset()
    """The enrichers that take no label, so that braces after them stay visible."""
    secrets: Callable[[str], Iterable[tuple[int, int]]] = marked_dcs
    """The stretches of a text that it hides from players, besides Foundry's own secrets."""
    restyled: Callable[[str], str] = lambda html: html
    """A text with words in place of what only its fonts or styles make readable."""
    callouts: Mapping[str, Callout] = field(default_factory=dict)
    """By CSS class."""
    generated: Callable[[Setting], tuple[str, str]] | None = None
    """The HTML that its sheets make from a document's data, to stand before and after the stored text."""

    def renderer(self, enricher: Enricher) -> Renderer | None:
        name = enricher.sigil + enricher.name
        return self._lower_case.get(name.lower()) if self.ignores_case else self.enrichers.get(name)

    @cached_property
    def _lower_case(self) -> dict[str, Renderer]:
        return {name.lower(): renderer for name, renderer in self.enrichers.items()}


def text(value: object) -> str:
    """A value from a document as HTML."""
    return "" if value is None else escape(str(value), quote=False).replace("\0", "")


def looked_up(value: object) -> str | None:
    """Give a value that an enricher reads from data, if it is a number or a short plain text.

    A longer text, or one with tags or enrichers, could repeat a secret or make a page grow without end.
    """
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    words = str(value)
    is_plain = "<" not in words and "[" not in words
    return words if is_plain and 0 < len(words) <= LONGEST_LOOKUP else None


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]
