"""Facts: what can be worked out from one text or one document alone.

A fact is a pure function with one of the decorators below. Call it like any function. If `analysis.py` knows of it, a
worker has already worked it out while reading the file, and the cache keeps the result. Otherwise it is worked out at
the first call. Results must pickle, and should be small, since the main process loads them on every run.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from converter.markup.parsed import Parsed, parse
from converter.model import Document, Facts, Passage

Value = TypeVar("Value", covariant=True)
Subject = TypeVar("Subject", Passage, Document, contravariant=True)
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


class _FactAbout(Protocol[Subject, Value]):
    name: str

    def __call__(self, subject: Subject, /) -> Value: ...


class FactTable(Generic[Subject]):
    """The facts of many passages or documents. Searching it is several times quicker than asking each of them."""

    def __init__(self, subjects: Sequence[Subject]) -> None:
        self._subjects: Sequence[Subject] = subjects
        self._filled: dict[str, list[tuple[Subject, Any]]] = defaultdict(list)
        self._names_known: set[tuple[str, ...]] = set()
        for subject in subjects:
            values = _values_of(subject)
            self._names_known.add(tuple(values))
            for name, value in values.items():
                if value:
                    self._filled[name].append((subject, value))

    def having(self, fact: _FactAbout[Subject, Value]) -> list[tuple[Subject, Value]]:
        """Gives those for which a fact is not empty, each with that fact."""
        if all(fact.name in names for names in self._names_known):
            return self._filled[fact.name]
        return [(subject, value) for subject in self._subjects if (value := fact(subject))]


def work_out_facts(document: Document, data: Data, facts: Sequence[Fact]) -> None:
    """Works out facts about one document and its texts ahead of their use. `data` is its `fields()`."""
    for passage in document.passages:
        text, values = _facts_of_passage(passage)
        for fact in facts:
            if isinstance(fact, TextFact) and fact.name not in values:
                values[fact.name] = fact.work_out(Text(*text))
    values = _facts_of_document(document)
    for fact in facts:
        if isinstance(fact, DocumentFact):
            values[fact.name] = fact.work_out(document, data)


def _values_of(subject: Passage | Document) -> dict[str, Any]:
    return _facts_of_passage(subject)[1] if isinstance(subject, Passage) else _facts_of_document(subject)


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
