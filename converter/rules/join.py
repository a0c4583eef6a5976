"""Joins what was read from each text into the records of a run: copies become one record, and each gets its id."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from converter.arithmetic.names import words_of
from converter.model import Document, Fault, Passage, Span
from converter.rules.names import rule_id
from converter.rules.records import Origin, Rule, Source
from converter.rules.statements import Extraction, Statement

_PROSE_KINDS = ("Text", "JournalEntry", "JournalEntryPage")
_PROSE_SUBTYPES = ("", "text", "rule")
_HOW_TO_WRITE = 'To have it checked, write it as an equation, such as "Guard = 10 + floor(Wits / 2)".'


class _Copy(NamedTuple):
    statement: Statement
    span: Span


def owner_of(document: Document) -> Document | None:
    """Returns the item, actor or class whose own rules a document states, or None if its rules hold for the book."""
    is_prose = document.kind in _PROSE_KINDS and document.subtype in _PROSE_SUBTYPES
    return None if is_prose else document


def join(extractions: Iterable[tuple[Passage, Extraction]]) -> tuple[list[Rule], list[Fault]]:
    """Collects the rules in reading order, without line numbers. Each formula that cannot be read becomes a fault."""
    copies: dict[Hashable, list[_Copy]] = defaultdict(list)
    faults: list[Fault] = []
    for passage, extraction in extractions:
        for statement in extraction.statements:
            span = Span(passage, statement.start, statement.end)
            copies[_identity(statement, passage)].append(_Copy(statement, span))
        for message, text, start, end in extraction.unreadable:
            faults.append(Fault("formula-syntax", "error", message, Span(passage, start, end), text=text or None))
        for message, text, start, end in extraction.unread:
            faults.append(Fault("formula-unread", "note", message, Span(passage, start, end), _HOW_TO_WRITE, text=text))
    groups = [sorted(group, key=_precedence) for group in copies.values()]
    ids = _ids([group[0] for group in groups])
    return [_rule(group, id_) for group, id_ in zip(groups, ids, strict=True)], faults


def _identity(statement: Statement, passage: Passage) -> Hashable:
    """Builds the key that copies of a rule share. Loose files may be of different games, so they must match fully."""
    document = passage.document
    book = passage.html if document.kind == "Text" else document.pack.package.id
    meaning = statement.kind, statement.expression, statement.variables, statement.bound, statement.unit
    return book, statement.name, statement.condition, statement.text, meaning


def _precedence(copy: _Copy) -> tuple[bool, bool, str, int]:
    """Sorts a page before an item, and an item before an actor's copy of it, whatever the order of reading."""
    passage = copy.span.passage
    document = passage.document
    return bool(owner_of(document)), bool(document.parent), passage.key, copy.span.start


def _ids(rules: list[_Copy]) -> list[str]:
    """Assigns each rule a unique id. Namesakes in one document are numbered in the order of its text."""
    plain = [_plain_id(rule.statement) for rule in rules]
    documents: dict[str, dict[Document, None]] = defaultdict(dict)
    for id_, rule in zip(plain, rules, strict=True):
        documents[id_][rule.span.passage.document] = None
    by_document = {id_: _ids_by_document(id_, list(group)) for id_, group in documents.items()}
    ids = [by_document[id_][rule.span.passage.document] for id_, rule in zip(plain, rules, strict=True)]

    taken: set[str] = set()
    clashes: Counter[str] = Counter()
    for index in sorted(range(len(ids)), key=lambda index: (ids[index] != plain[index], _precedence(rules[index]))):
        wanted = ids[index]
        while ids[index] in taken:
            clashes[wanted] += 1
            ids[index] = f"{wanted}-{clashes[wanted] + 1}"
        taken.add(ids[index])
    return ids


def _plain_id(statement: Statement) -> str:
    """Adds an influence's cause to its id, so that it never takes the id of the formula that it affects."""
    condition = f"from {statement.variables[0]}" if statement.kind == "influence" else statement.condition
    return rule_id(statement.name, condition, statement.bound)


def _ids_by_document(plain: str, documents: list[Document]) -> dict[Document, str]:
    """Tells namesakes apart by their documents' names and, where those are equal, by a hash of the UUID.

    The plain id is kept if only one document has the name, or only one page of the book.
    """
    pages = [document for document in documents if not owner_of(document)]
    keepers = pages or documents
    keeper = keepers[0] if len(keepers) == 1 else None
    named = {document: _with_name(plain, document.name) for document in documents if document is not keeper}
    uses = Counter([plain, *named.values()])
    ids = {keeper: plain} if keeper else {}
    for document, id_ in named.items():
        ids[document] = id_ if uses[id_] == 1 else f"{id_}-{zlib.crc32(document.uuid.encode()):08x}"
    return ids


def _with_name(plain: str, name: str) -> str:
    own = plain.split("-")
    return "-".join(own + [word for word in words_of(name) if word not in own])


def _rule(copies: list[_Copy], id_: str) -> Rule:
    statement, span = copies[0]
    spans = tuple(copy.span for copy in copies)
    other_keys = dict.fromkeys(each.passage.key for each in spans if each.passage is not span.passage)
    return Rule(
        id=id_,
        kind=statement.kind,
        name=statement.name,
        aliases=statement.aliases,
        expression=statement.expression,
        variables=statement.variables,
        unit=statement.unit,
        condition=statement.condition,
        bound=statement.bound,
        text=statement.text,
        source=Source(span.passage.file.name, span.passage.key, None),
        copies=tuple(other_keys),
        origin=Origin(spans, statement.tree, statement.expression),
    )
