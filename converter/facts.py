"""Facts: what can be worked out from one text or one document alone.

A fact is a pure function with one of the decorators below. Call it like any function. If `analysis.py` knows of it, a
worker has already worked it out while reading the file, and the cache keeps the result. Otherwise it is worked out at
the first call. Results must pickle, and should be small, since the main process loads them on every run.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from converter.markup.parsed import Parsed, parse
from converter.model import Document, Facts, Passage

Value = TypeVar("Value")
Data = dict[str, Any]

_TEXTS_REMEMBERED = 10_000


class Text(NamedTuple):
    """All that a fact about a text may depend on."""

    html: str
    system: str = ""
    """The id of the game system, if it is known."""
    title: str = ""
    """The name of its document. A loose file has none, as it is only named after the file."""

    @property
    def parsed(self) -> Parsed:
        return parse(self.html)


def _name_of(function: Callable[..., object]) -> str:
    return f"{function.__module__}.{function.__qualname__}".removeprefix("converter.")


class TextFact(Generic[Value]):
    """Decorates a function of a `Text`, which is then called with a passage."""

    def __init__(self, work_out: Callable[[Text], Value]) -> None:
        self.name = _name_of(work_out)
        self.work_out = work_out

    def __call__(self, passage: Passage) -> Value:
        text, values = _facts_of_passage(passage)
        if self.name not in values:
            values[self.name] = self.work_out(Text(*text))
        value: Value = values[self.name]
        return value


class DocumentFact(Generic[Value]):
    """Decorates a function of a document and its `fields()`, which is then called with the document alone.

    The function sees the document as its file has it, with its parent and children, but with no pack and no UUID yet.
    It must not change the data.
    """

    def __init__(self, work_out: Callable[[Document, Data], Value]) -> None:
        self.name = _name_of(work_out)
        self.work_out = work_out

    def __call__(self, document: Document) -> Value:
        values = _facts_of_document(document)
        if self.name not in values:
            values[self.name] = self.work_out(document, document.fields())
        value: Value = values[self.name]
        return value


Fact = TextFact[Any] | DocumentFact[Any]


def work_out_facts(document: Document, facts: Sequence[Fact]) -> None:
    """Works out facts about one document and its texts ahead of their use."""
    data = document.fields()
    for fact in facts:
        if isinstance(fact, DocumentFact):
            _facts_of_document(document)[fact.name] = fact.work_out(document, data)
        else:
            for passage in document.passages:
                fact(passage)


def _facts_of_passage(passage: Passage) -> tuple[tuple[str, str, str], dict[str, Any]]:
    document = passage.document
    text = passage.html, document.system, "" if document.kind == "Text" else document.name
    if not passage.facts or passage.facts.subject != text:
        passage.facts = Facts(text, _shared_values(text))
    return text, passage.facts.values


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def _shared_values(_text: tuple[str, str, str]) -> dict[str, Any]:
    """Gives equal texts the same dictionary, so that each fact is worked out once for all of them."""
    return {}


def _facts_of_document(document: Document) -> dict[str, Any]:
    # A child that has a file of its own meets its parent only after the workers are done.
    subject = document.packed, document.system, len(document.children), document.parent is None
    if not document.facts or document.facts.subject != subject:
        document.facts = Facts(subject, {})
    return document.facts.values
