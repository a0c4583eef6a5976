"""Facts: what can be worked out from one text or one document alone.

A fact is a pure function with one of the decorators below. Call it like any function. If `analysis.py` knows of it, a
worker has already worked it out while reading the file, and the cache keeps the result. Otherwise it is worked out at
the first call. Results must pickle, and should be small, since the main process loads them on every run. The empty
tuple costs nothing, and a plain tuple much less than a named one.

A passage or document keeps its `facts` in three parts: what they were worked out from, since they no longer hold once
that has changed; the names of those that were prepared by a worker; and the values by name, without the empty tuples.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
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
    """Gives a name in brackets, so that a list of names can be one string, which is quick to load."""
    return f"[{function.__module__.removeprefix('converter.')}.{function.__qualname__}]"


class TextFact(Generic[Value]):
    """Decorates a function of a `Text`, which is then called with a passage."""

    def __init__(self, work_out: Callable[[Text], Value]) -> None:
        self.name = _name_of(work_out)
        self.work_out = work_out

    def __call__(self, passage: Passage) -> Value:
        text, prepared, values = _facts_of_passage(passage)
        if self.name not in values and self.name not in prepared:
            values[self.name] = self.work_out(Text(*text))
        value: Value = values.get(self.name, ())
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
        _, prepared, values = _facts_of_document(document)
        if self.name not in values and self.name not in prepared:
            values[self.name] = self.work_out(document, document.fields())
        value: Value = values.get(self.name, ())
        return value


Fact = TextFact[Any] | DocumentFact[Any]


class FactFinder:
    """Works out some facts ahead of their use."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._text_facts = [fact for fact in facts if isinstance(fact, TextFact)]
        self._document_facts = [fact for fact in facts if isinstance(fact, DocumentFact)]
        self._names = "".join(fact.name for fact in facts)
        self._facts_of_text = lru_cache(_TEXTS_REMEMBERED)(self._work_out_text)

    def prepare(self, document: Document, data: Data) -> None:
        """Works out the facts of one document and of its texts. `data` is its `fields()`."""
        for passage in document.passages:
            passage.facts = self._facts_of_text(_text_of(passage))
        values = [(fact.name, fact.work_out(document, data)) for fact in self._document_facts]
        document.facts = _state_of(document), self._names, _without_empty(values)

    def _work_out_text(self, subject: tuple[str, str, str]) -> Facts:
        text = Text(*subject)
        values = [(fact.name, fact.work_out(text)) for fact in self._text_facts]
        return subject, self._names, _without_empty(values)


def _without_empty(values: Iterable[tuple[str, object]]) -> dict[str, Any]:
    return {name: value for name, value in values if value != ()}


class _FactAbout(Protocol[Subject, Value]):
    name: str

    def __call__(self, subject: Subject, /) -> Value: ...


class FactTable(Generic[Subject]):
    """The facts of many passages or documents. Searching it is several times quicker than asking each of them."""

    def __init__(self, subjects: Sequence[Subject]) -> None:
        self._subjects: Sequence[Subject] = subjects
        self._filled: dict[str, list[tuple[Subject, Any]]] = defaultdict(list)
        self._prepared: set[str] = set()
        for subject in subjects:
            _, prepared, values = _facts_of(subject)
            self._prepared.add(prepared)
            for name, value in values.items():
                if value:
                    self._filled[name].append((subject, value))

    def having(self, fact: _FactAbout[Subject, Value]) -> list[tuple[Subject, Value]]:
        """Gives those for which a fact is not empty, each with that fact."""
        if all(fact.name in names for names in self._prepared):
            return self._filled[fact.name]
        return [(subject, value) for subject in self._subjects if (value := fact(subject))]


def _facts_of(subject: Passage | Document) -> Facts:
    return _facts_of_passage(subject) if isinstance(subject, Passage) else _facts_of_document(subject)


def _text_of(passage: Passage) -> tuple[str, str, str]:
    document = passage.document
    return passage.html, document.system, "" if document.kind == "Text" else document.name


def _facts_of_passage(passage: Passage) -> Facts:
    text = _text_of(passage)
    if not passage.facts or passage.facts[0] != text:
        passage.facts = _shared_facts(text)
    return passage.facts


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def _shared_facts(text: tuple[str, str, str]) -> Facts:
    """Gives equal texts the same dictionary, so that each fact is worked out once for all of them."""
    return text, "", {}


def _state_of(document: Document) -> tuple[object, ...]:
    # A child that has a file of its own meets its parent only after the workers are done.
    return document.packed, document.system, len(document.children), document.parent is None


def _facts_of_document(document: Document) -> Facts:
    state = _state_of(document)
    if not document.facts or document.facts[0] != state:
        document.facts = state, "", {}
    return document.facts
