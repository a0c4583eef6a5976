"""Looks up the rules of one pack by name, within the reach that each of them has.

A rule in an item, a spell or an actor is that thing's own. A rule in a journal or a loose file holds for the book.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from converter.arithmetic.names import words_of
from converter.lint.book.terms import abbreviations_in
from converter.model import Document, Pack, Passage, Span
from converter.read.locate import lines_of
from converter.rules.calc import is_base, is_computable
from converter.rules.extract import statements_in
from converter.rules.join import owner_of
from converter.rules.names import match_key
from converter.rules.records import Rule
from converter.rules.statements import Statement

_QUALIFIERS = frozenset(("base", "total", "starting", "maximum", "max"))
# A name with more definitions than this within reach is one that each class or spell defines for itself.
_MOST_NAMESAKES = 8


class Stated(NamedTuple):
    """A rule at one of the places that state it."""

    rule: Rule
    span: Span

    @property
    def document(self) -> Document:
        return self.span.passage.document


class Rulebook:
    """The rules of one pack. Editions sit in different packs, so nothing is compared across packs."""

    def __init__(self, rules: list[Stated]) -> None:
        self.rules = rules
        self._full_names: dict[Document | None, dict[str, str]] = {}

    def where(self, stated: Stated) -> str:
        """Returns the place of a rule for a message: its file and line, or else its key."""
        line, passage = self._lines[stated.span], stated.span.passage
        return f"{passage.file.name}:{line}" if line else passage.key

    @cached_property
    def _lines(self) -> dict[Span, int | None]:
        spans = [stated.span for stated in self.rules]
        return dict(zip(spans, lines_of(spans), strict=True))

    def statement(self, stated: Stated) -> Statement:
        """Returns what was read at the place of a rule, which includes its headings."""
        return self._statements[stated.span.passage, stated.span.start, stated.rule.name]

    @cached_property
    def _statements(self) -> dict[tuple[Passage, int, str], Statement]:
        passages = {stated.span.passage for stated in self.rules}
        return {
            (passage, statement.start, statement.name): statement
            for passage in passages
            for statement in statements_in(passage)
        }

    def full_name(self, name: str, document: Document) -> str:
        """Spells out an abbreviation as `document` uses it. Any other name is returned unchanged."""
        key, owner = match_key(name), owner_of(document)
        if owner:
            return self._abbreviations(owner).get(key, name)
        return self._abbreviations(document).get(key) or self._abbreviations(None).get(key, name)

    def definitions(self, name: str, document: Document) -> list[Stated]:
        """Returns the formulas that `name` means in `document`, without those that hold only on a condition."""
        return self._nearest(name, document, lambda rule: rule.kind == "formula" and is_base(rule))

    def variants(self, name: str, document: Document) -> list[Stated]:
        """Returns every formula, constant and limit of that name."""
        return self._nearest(name, document, is_computable)

    def _nearest(self, name: str, document: Document, is_wanted: Callable[[Rule], bool]) -> list[Stated]:
        key = match_key(self.full_name(name, document))
        for scope in _scopes(document):
            namesakes = self._namesakes.get((scope, key), [])
            if len(namesakes) > _MOST_NAMESAKES:
                break
            if found := [stated for stated in namesakes if is_wanted(stated.rule)]:
                return found
        return []

    def definition(self, name: str, document: Document) -> Stated | None:
        """Returns the formula for `name`, if only one can be meant."""
        found = self.definitions(name, document)
        return found[0] if len({stated.rule.expression for stated in found}) == 1 else None

    @cached_property
    def terms(self) -> frozenset[str]:
        """Collects the match keys of every name that the book's rules define or use."""
        keys = {key for _, key in self._namesakes}
        for stated in self.rules:
            if is_computable(stated.rule):
                keys.update(match_key(self.full_name(name, stated.document)) for name in stated.rule.variables)
        return frozenset(keys)

    @cached_property
    def _namesakes(self) -> dict[tuple[Document | None, str], list[Stated]]:
        index = defaultdict(list)
        for stated in self.rules:
            if is_computable(stated.rule):
                for key in {match_key(name) for name in self._names_of(stated)}:
                    for scope in _scopes(stated.document):
                        index[scope, key].append(stated)
        return index

    def _names_of(self, stated: Stated) -> list[str]:
        """Lists a rule's names. `Maximum Health` adds `Health`, and `Ward Defense` adds `Ward` under that heading."""
        names = [stated.rule.name, *stated.rule.aliases]
        words = words_of(stated.rule.name)
        headings = self.statement(stated).headings
        if len(words) > 1 and words[0] in _QUALIFIERS:
            names.append(" ".join(words[1:]))
        elif len(words) > 1 and headings and words_of(headings[-1]) == words[:-1]:
            names.append(headings[-1])
        return names

    def _abbreviations(self, scope: Document | None) -> dict[str, str]:
        """Maps abbreviations to terms for one document, or for the whole book if None. The first use counts."""
        if scope not in self._full_names:
            terms = self._full_names[scope] = {}
            for passage in scope.passages if scope else self._book_passages():
                for abbreviation in abbreviations_in(passage):
                    if not abbreviation.is_label:
                        terms.setdefault(match_key(abbreviation.short), abbreviation.term)
        return self._full_names[scope]

    def _book_passages(self) -> list[Passage]:
        roots = self.rules[0].document.pack.documents
        pages = [document for root in roots for document in root.walk() if not owner_of(document)]
        return [passage for page in pages for passage in page.passages]


def _scopes(document: Document) -> Iterable[Document | None]:
    """Returns the scopes that a document is in, nearest first. None is the book."""
    return (document,) if owner_of(document) else dict.fromkeys((document, document.root, None))


def rulebooks(rules: Iterable[Rule]) -> dict[Pack, Rulebook]:
    """Sorts the rules by pack. A rule with copies is in the pack of each."""
    by_pack = defaultdict(list)
    for rule in rules:
        for span in rule.spans:
            by_pack[span.passage.document.pack].append(Stated(rule, span))
    return {pack: Rulebook(stated) for pack, stated in by_pack.items()}
