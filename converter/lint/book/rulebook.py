"""The rules of one pack, and how far each of them holds.

A rule in an item, a spell or an actor is that thing's own. A rule in a journal or a loose file holds for the book.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from converter.arithmetic.names import words_of
from converter.lint.book.sections import Sections
from converter.lint.book.terms import abbreviations_in
from converter.model import Document, Pack, Passage, Span
from converter.read.locate import lines_of
from converter.rules.calc import is_base, is_computable
from converter.rules.join import owner_of
from converter.rules.names import match_key
from converter.rules.records import Rule

_QUALIFIERS = frozenset(("base", "total", "starting", "maximum", "max"))
# A name with more definitions than this within reach is one that each class or spell defines for itself.
_MOST_NAMESAKES = 8


class Stated(NamedTuple):
    """A rule and its place."""

    rule: Rule
    span: Span

    @property
    def document(self) -> Document:
        return self.span.passage.document


class Rulebook:
    """Editions sit in different packs, so nothing is compared across packs."""

    def __init__(self, rules: list[Stated]) -> None:
        self.rules = rules
        self._sections: dict[Passage, Sections] = {}
        self._full_names: dict[Document | None, dict[str, str]] = {}

    def where(self, stated: Stated) -> str:
        line, passage = self._lines[stated.span], stated.span.passage
        return f"{passage.file.name}:{line}" if line else passage.key

    @cached_property
    def _lines(self) -> dict[Span, int | None]:
        spans = [stated.span for stated in self.rules]
        return dict(zip(spans, lines_of(spans), strict=True))

    def sections(self, passage: Passage) -> Sections:
        if passage not in self._sections:
            self._sections[passage] = Sections(passage.html)
        return self._sections[passage]

    def full_name(self, name: str, document: Document) -> str:
        """What an alias or abbreviation stands for in `document`; any other name as it is."""
        key, owner = match_key(name), owner_of(document)
        return self._names_in(owner or document).get(key) or (None if owner else self._names_in(None).get(key)) or name

    def definitions(self, name: str, document: Document) -> list[Stated]:
        """The formulas that `name` means in `document`, without those that hold only on a condition."""
        return self._nearest(name, document, lambda rule: rule.kind == "formula" and is_base(rule))

    def variants(self, name: str, document: Document) -> list[Stated]:
        """Every formula, constant and limit of that name."""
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
        """The formula for `name`, if only one can be meant."""
        found = self.definitions(name, document)
        return found[0] if len({stated.rule.expression for stated in found}) == 1 else None

    @cached_property
    def terms(self) -> frozenset[str]:
        """The match keys of all that its rules define or use."""
        rules = [stated for stated in self.rules if is_computable(stated.rule)]
        used = (self.full_name(name, stated.document) for stated in rules for name in stated.rule.variables)
        return frozenset(map(match_key, set(used))).union(key for _, key in self._namesakes)

    @cached_property
    def _namesakes(self) -> dict[tuple[Document | None, str], list[Stated]]:
        index = defaultdict(list)
        for stated in self.rules:
            if is_computable(stated.rule):
                for key in {match_key(name) for name in self._names_of(stated)}:
                    for scope in _scopes(stated.document):
                        index[scope, key].append(stated)
        return index

    def _names_of(self, stated: Stated) -> Iterator[str]:
        """Also `Health` for `Maximum Health`, and `Ward` for a `Ward Defense` that has that heading."""
        yield from (stated.rule.name, *stated.rule.aliases)
        words = words_of(stated.rule.name)
        if len(words) > 1 and words[0] in _QUALIFIERS:
            yield " ".join(words[1:])
        elif len(words) > 1 and not owner_of(stated.document):
            trail = self.sections(stated.span.passage).trail(stated.span.start)
            yield from (heading.title for heading in trail[-1:] if words_of(heading.title) == words[:-1])

    def _names_in(self, scope: Document | None) -> dict[str, str]:
        if scope not in self._full_names:
            documents = [scope] if scope else [each for each in self._documents if not owner_of(each)]
            self._full_names[scope] = {
                match_key(abbreviation.short): abbreviation.term
                for document in reversed(documents)
                for passage in document.passages
                for abbreviation in reversed(list(abbreviations_in(passage.html)))
                if not abbreviation.is_label
            }
        return self._full_names[scope]

    @cached_property
    def _documents(self) -> list[Document]:
        return [member for document in self.rules[0].document.pack.documents for member in document.walk()]


def _scopes(document: Document) -> Iterable[Document | None]:
    """Nearest first; None is the book."""
    return (document,) if owner_of(document) else dict.fromkeys((document, document.root, None))


def rulebooks(rules: Iterable[Rule]) -> dict[Pack, Rulebook]:
    by_pack = defaultdict(list)
    for rule in rules:
        for span in rule.spans:
            by_pack[span.passage.document.pack].append(Stated(rule, span))
    return {pack: Rulebook(stated) for pack, stated in by_pack.items()}
