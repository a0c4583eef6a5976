"""What a game system's module declares, and what its enrichers can ask about the text they stand in."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any, Literal, NamedTuple

from converter.foundry.index import Index
from converter.markup.enrichers import Enricher
from converter.model import Document
from converter.systems.difficulties import marked_dcs

Data = dict[str, Any]

ODD_DATA = (TypeError, AttributeError, ValueError, ArithmeticError)
"""What a system's code raises on a document with a field in a shape that the system never writes."""

LONGEST_LOOKUP = 200

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_TAG_OR_LOOKUP = re.compile(r"<|\[\[(?:lookup|calc)|@ref\[", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,9})(?:\.\d*)?\s*")


class Field(NamedTuple):
    """Where a document keeps a text. `*` in the dotted path is any key or position."""

    path: str
    label: str | None = None
    private: bool = False
    role: Literal["body", "unshown"] = "body"


class Callout(NamedTuple):
    kind: Literal["note", "tip", "important", "warning"]
    title: str


class Argument(NamedTuple):
    """A word inside an enricher that is not among those which its system has built in."""

    word: str
    kind: str
    """What it should be, such as `condition` or `damage type`."""
    known: Collection[str]
    tables: tuple[str, ...] = ()
    """The tables of a running system that list more such words, or `conditions`."""


def system_data(document: Document | None) -> Data:
    """Gives the data that a document keeps under `system`. A translation has the data of its original."""
    data = document.untranslated.fields().get("system") if document else None
    return data if isinstance(data, dict) else {}


def _unlinked(target: Document | None, label: str) -> str:
    return label


@dataclass
class RenderContext:
    """The document whose text is being enriched, and all that it can refer to."""

    document: Document
    index: Index
    labels: Mapping[str, str]
    link: Callable[[Document | None, str], str] = _unlinked
    """Gives the HTML of a link to a document, from the HTML of its label."""
    data_of: Callable[[Document | None], Data] = system_data
    """Gives a document's data, which may be shared and must not be changed."""

    def label(self, key: str, english: str, **values: object) -> str:
        """Gives HTML from the language file, or else `english`, with each `{name}` filled in. Values are HTML too."""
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


Renderer = Callable[[Enricher, RenderContext], str]
"""Gives the HTML that an enricher displays, or nothing to have it reduced to its readable words."""


@dataclass(frozen=True)
class System:
    id: str
    fields: Mapping[str, tuple[Field, ...]] = field(default_factory=dict)
    """Its text fields by document class, besides Foundry's own."""
    parts: Mapping[str, str] = field(default_factory=dict)
    """Lists in its data whose members read as documents of their own: their class, by path."""
    enrichers: Mapping[str, Renderer] = field(default_factory=dict)
    """By sigil and name, such as `@Condition` or `[[/save`."""
    arguments: Callable[[Enricher], Iterable[Argument]] = lambda _: ()
    """Finds the words in one of its enrichers that it would not understand."""
    derived_enrichers: frozenset[str] = frozenset()
    """Those that show an actor's derived numbers, which the running system knows better. In lower case."""
    ignores_case: bool = False
    links_by_name: bool = False
    """Whether its sources have names in UUIDs, for its build to replace."""
    redirects: Mapping[str, str] = field(default_factory=dict)
    """The pack that it opens in place of another package's pack, both as `<package>.<pack>`."""
    unlabelled: frozenset[str] = frozenset()
    """The enrichers that take no label, so that braces after them stay visible."""
    secrets: Callable[[str], Iterable[tuple[int, int]]] = marked_dcs
    """Finds the spans of a text that it hides from players, besides Foundry's own secrets."""
    restyled: Callable[[str], str] = lambda html: html
    """Puts words in place of what only its fonts or styles make readable."""
    callouts: Mapping[str, Callout] = field(default_factory=dict)
    """By CSS class."""
    sheets: str = ""
    """The folder of its page templates, under `systems/`."""
    computed: Callable[[RenderContext], Data] = lambda _: {}
    """Works out what its templates show and its packs do not store. Templates read the result as `game`."""
    embeds_cards: bool = False
    """Whether an embedded item shows its name and numbers, and not only its description."""

    def renderer(self, enricher: Enricher) -> Renderer | None:
        name = enricher.sigil + enricher.name
        return self._lower_case.get(name.lower()) if self.ignores_case else self.enrichers.get(name)

    @cached_property
    def _lower_case(self) -> dict[str, Renderer]:
        return {name.lower(): renderer for name, renderer in self.enrichers.items()}


def escaped(value: object) -> str:
    """Escapes a value from a document for HTML."""
    return "" if value is None else escape(str(value), quote=False).replace("\0", "")


def unless_labelled(render: Renderer) -> Renderer:
    """Makes an enricher show its label, if it has one, in place of what `render` gives."""
    return lambda enricher, context: escaped(enricher.label) or render(enricher, context)


def looked_up(value: object) -> str | None:
    """Gives a value that an enricher reads from data, if it is a number or a short plain text.

    A longer text, or one with tags or with lookups of its own, could repeat a secret or multiply a page.
    """
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    words = str(value)
    return words if 0 < len(words) <= LONGEST_LOOKUP and not _TAG_OR_LOOKUP.search(words) else None


def as_int(value: object) -> int:
    """Reads a whole number, which may be stored as a number, a string, a blank or null."""
    if value is None or type(value) is int:
        return value or 0
    found = _WHOLE_NUMBER.fullmatch(str(value))
    return int(found[1]) if found else 0


def as_list(value: object) -> list[Any]:
    """Reads a collection, which may be stored as a list, as an object keyed by id, or as its only member."""
    if isinstance(value, dict):
        return list(value.values())
    if isinstance(value, list):
        return list(value)
    return [value] if value else []


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def joined(separator: str, *parts: object) -> str:
    """Joins the parts that are not empty."""
    return separator.join(str(part) for part in parts if part)
