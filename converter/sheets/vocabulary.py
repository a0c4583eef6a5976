"""The variables, functions and filters of a template. docs/sheets.md describes each."""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from html import unescape
from operator import attrgetter
from typing import Any

from jinja2 import Undefined, pass_context
from markupsafe import Markup

from converter.markup.scanner import without_tags
from converter.model import Document, dig
from converter.sheets.builder import Builder
from converter.sheets.metering import FILTER, FLAT_FILTER, Meter
from converter.sheets.sheet import PropertyValue, is_set, value_words
from converter.sheets.subject import UUID, Subject
from converter.systems.base import as_int, as_list

_PLURAL_OF_ONE = re.compile(r"(?<![\w.,])(1 [a-z]*[a-rtv-z])s\b")  # not "1 bonus" or "1 less"


@dataclass
class Rendering:
    builder: Builder
    meter: Meter = field(default_factory=Meter)


RENDERING: ContextVar[Rendering] = ContextVar("rendering")
"""The sheet that is being rendered. An imported macro has no other way to it."""


class DocumentView:
    """What a template can see of a document."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def __repr__(self) -> str:
        return self.document.name

    def get(self, name: str) -> object:
        return _MEMBERS[name](self.document) if name in _MEMBERS else None


def _source(document: Document) -> Document:
    return document.untranslated


_MEMBERS: dict[str, Callable[[Document], object]] = {
    "name": lambda document: document.name,
    "kind": lambda document: _source(document).kind,
    "type": lambda document: _source(document).subtype,
    "link": lambda document: f"@UUID[{_source(document).uuid}]",
    "system": lambda document: _subject().context.data_of(document),
    "data": lambda document: _source(document).fields(),
    "has_text": lambda document: any(passage.role == "body" for passage in document.passages),
    "parent": lambda document: document.parent and DocumentView(document.parent),
    "children": lambda document: [DocumentView(each) for each in sorted(document.children, key=attrgetter("sort"))],
}


def _subject() -> Subject:
    return RENDERING.get().builder.subject


def _plain(value: object) -> PropertyValue | None:
    """Gives a template's value as a number, a text or a list of texts. An object has no text of its own."""
    if type(value) is str:
        return value
    if isinstance(value, list | tuple):
        return [value_words(member) for member in map(_plain, value) if is_set(member)]
    if isinstance(value, Markup):
        return " ".join(unescape(without_tags(value)).split())
    if isinstance(value, DocumentView):
        return value.document.name
    return value if isinstance(value, str | int | float) else None


def _block(method: Callable[..., str]) -> Callable[..., Markup]:
    """Makes a function from a method of `Builder` that takes paths or tags."""
    return lambda *values: Markup(method(RENDERING.get().builder, *map(_plain, values)))


def _labelled_block(method: Callable[..., str]) -> Callable[..., Markup]:
    """Makes a function from a method of `Builder` that takes values by their labels."""

    def function(values: dict[object, object] | Iterable[tuple[object, object]]) -> Markup:
        plain = {str(label): _plain(value) for label, value in dict(values).items()}
        return Markup(method(RENDERING.get().builder, plain))

    return function


def _part(view: DocumentView) -> Markup:
    return Markup(RENDERING.get().builder.part(view.document))


def _for_each(convert: Callable[..., object]) -> Callable[..., object]:
    """Makes a filter that converts one value, or each member of a list. What is not set stays empty."""

    # Asking for the context keeps Jinja from running the filter once for all pages while it compiles.
    @pass_context
    def apply(_: object, value: object, *arguments: object) -> object:
        plain = _plain(value)
        if isinstance(plain, list):
            return [convert(member, *arguments) for member in plain]
        return convert(value_words(plain), *arguments) if is_set(plain) else ""

    return apply


def _words(value: str, source: object = None) -> str:
    """Gives an id as words. `source` is a table of labels, or the path of the field whose choices have them."""
    subject = _subject()
    if isinstance(source, dict) and value in source:
        return subject.language.translate(str(source[value]))
    return subject.words(value, subject.profile.field_at(source) if isinstance(source, str) else None)


def _link(value: str) -> str:
    return _subject().link(value) if UUID.fullmatch(value) else value


def _signed(value: str) -> str:
    return f"+{value}" if value.isdigit() else value


def _join(values: Iterable[object], separator: str = ", ") -> str:
    """Joins the values that are set."""
    members = [value_words(member) for member in map(_plain, values) if is_set(member)]
    RENDERING.get().meter.spend(len(members) * len(separator))
    return str(separator).join(members)


def _into(value: object, pattern: str) -> str:
    """Puts a value in place of the `{}` of a pattern. A zero, or a value that is not set, gives nothing."""
    plain = _plain(value)
    return str(pattern).replace("{}", value_words(plain), 1) if plain and plain != "0" else ""


def _paired(values: object, style: str = "", path: str = "") -> list[str]:
    """Gives `Key value` for each entry of an object. `style` is `signed`, or `set` to leave out the zeros."""
    pairs = []
    for key, value in (values if isinstance(values, dict) else {}).items():
        plain = _plain(dig(value, path) if path else value)
        if is_set(plain) and (plain or style != "set"):
            shown = _signed(value_words(plain)) if style == "signed" else value_words(plain)
            pairs.append(f"{_subject().words(str(key))} {shown}")
    return pairs


def _localize(key: str, otherwise: str = "") -> str:
    found = _subject().language.localize(key)
    return otherwise if otherwise and found == key else found


def _pluck(values: object, path: str) -> list[object]:
    return [dig(member, path) for member in _members(values)]


def _members(values: object) -> list[Any]:
    return [] if isinstance(values, Undefined) else as_list(values)


FUNCTIONS: dict[str, Callable[..., Markup]] = {
    "entries": _block(Builder.entries),
    "facts": _labelled_block(Builder.facts),
    "grid": _labelled_block(Builder.grid),
    "mechanics": _block(Builder.mechanics),
    "part": _part,
    "parts": _block(Builder.parts),
    "properties": _labelled_block(Builder.properties),
    "tags": _block(Builder.tags),
    "text": _block(Builder.text),
    "texts": _block(Builder.texts),
}
FILTERS: dict[str, Callable[..., object]] = {
    FILTER: pass_context(lambda _, value: RENDERING.get().meter.charged(value)),
    FLAT_FILTER: pass_context(lambda _, value, cost: RENDERING.get().meter.costing(value, cost)),
    "into": _into,
    "join": pass_context(lambda _, *arguments: _join(*arguments)),
    "link": _for_each(_link),
    "localize": _for_each(_localize),
    "members": _members,
    "number": lambda value: as_int(_plain(value)),
    "paired": pass_context(lambda _, *arguments: _paired(*arguments)),
    "pluck": _pluck,
    "singular": _for_each(lambda amount: _PLURAL_OF_ONE.sub(r"\1", amount)),
    "signed": _for_each(_signed),
    "translate": _for_each(lambda english: _subject().language.translate(english)),
    "words": _for_each(_words),
}
JINJA_FILTERS = (
    *("abs", "capitalize", "default", "dictsort", "first", "items", "last", "length", "list", "lower", "max", "min"),
    *("reject", "rejectattr", "reverse", "select", "selectattr", "sort", "title", "trim", "unique", "upper"),
)
"""Those of Jinja's own filters whose result is never much larger than their input."""
