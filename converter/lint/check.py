"""What a check looks at, and how it describes itself.

A module of checks has `CODES`, which describe its faults, and `CHECKS`, each of one of the five classes below.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from converter.facts import Data, Fact, FactTable, Text
from converter.lint.book.rulebook import Rulebook, rulebooks
from converter.model import Document, Fault, Fix, Pack, Package, Passage, Severity
from converter.profile import Profiles
from converter.systems.wordings import Wordings

if TYPE_CHECKING:
    from converter.foundry.index import Index
    from converter.lint.translated.pairs import Pair
    from converter.lint.translated.project import Translations
    from converter.references import Validation
    from converter.rules.records import Rule
    from converter.sandbox.system import RunningSystem

Result = TypeVar("Result")
Files = Mapping[str, str]
"""Contents by relative path."""


@dataclass(frozen=True)
class Code:
    """One kind of fault. `compendium explain` and docs/checks.md are both made from this."""

    name: str
    severity: Severity
    """The usual one. A check lowers it where it knows less."""
    summary: str
    explanation: str
    bad: Files
    """Files that have the fault. A test lints these and the good ones."""
    good: Files
    arguments: tuple[str, ...] = (".",)
    """What follows `compendium lint` for both examples."""


class TextFault(NamedTuple):
    """A fault in a text, at offsets into its HTML. It is reported for each passage that has that text."""

    code: str
    severity: Severity
    message: str
    start: int
    end: int
    suggestion: str | None = None
    fix: Fix | None = None


@dataclass
class Context:
    """All that the earlier stages found out."""

    packages: list[Package]
    passages: list[Passage]
    """Of `packages`, repaired and without copies, in reading order."""
    index: Index
    translations: Translations
    """The translations among `packages`, beside their sources."""
    enrichers: frozenset[str] = frozenset()
    """Names that the project registers itself."""
    words: frozenset[str] = frozenset()
    profiles: Profiles = field(default_factory=Profiles)
    system: RunningSystem | None = None
    wordings: Wordings = field(default_factory=Wordings)
    """What each of the project's own enrichers displays, by its pattern."""

    @cached_property
    def texts(self) -> FactTable[Passage]:
        """Finds the passages for which a `TextFact` is not empty."""
        return FactTable(self.passages)

    @cached_property
    def documents(self) -> FactTable[Document]:
        """Finds the documents for which a `DocumentFact` is not empty."""
        return FactTable(documents_with_data(self.packages))

    def once(self, work_out: Callable[[Context], Result]) -> Result:
        """Gives `work_out` of this context. Several checks may ask, and only the first has to wait."""
        if work_out not in self._results:
            self._results[work_out] = work_out(self)
        result: Result = self._results[work_out]
        return result

    @cached_property
    def _results(self) -> dict[object, Any]:
        return {}

    def declares(self, enricher_name: str) -> bool:
        """Whether the project lists that enricher, with or without its sigil."""
        return any(name.strip("@&[]/").lower() == enricher_name.removeprefix("/").lower() for name in self.enrichers)


def documents_with_data(packages: Iterable[Package]) -> list[Document]:
    """Gives every document, level by level, but not the entries of translations, which have no data of their own."""
    packs = [pack for package in packages for pack in package.packs if pack.form != "translation"]
    documents = level = [document for pack in packs for document in pack.documents]
    while level := [child for document in level for child in document.children]:
        documents = documents + level
    return documents


@dataclass(kw_only=True)
class RulesContext(Context):
    """The context of a check that looks at the game's rules."""

    rules: list[Rule]
    validation: Validation | None
    """None if no reference was given and none fits."""

    @cached_property
    def books(self) -> dict[Pack, Rulebook]:
        """The rules of each pack."""
        return rulebooks(self.rules)


@dataclass(frozen=True)
class TextCheck:
    """Looks at one text alone. It runs in a worker, once for each distinct text, and its faults are cached."""

    find: Callable[[Text], Iterable[TextFault]]


@dataclass(frozen=True)
class DocumentCheck:
    """Looks at one document and its data alone, as a `DocumentFact` does. It runs in a worker, and is cached."""

    find: Callable[[Document, Data], Iterable[Fault]]


@dataclass(frozen=True)
class PackageCheck:
    """Looks at all the packages. It runs in the main process on every run, so the costly part belongs in `facts`."""

    find: Callable[[Context], Iterable[Fault]]
    facts: Sequence[Fact] = ()
    """Those that `find` calls, for the workers to work out beforehand."""


@dataclass(frozen=True)
class RulesCheck:
    """Looks at the rules that the text states, and at their verdicts."""

    find: Callable[[RulesContext], Iterable[Fault]]
    facts: Sequence[Fact] = ()


@dataclass(frozen=True)
class PairCheck:
    """Looks at a translated text beside its source."""

    find: Callable[[Pair, Context], Iterable[Fault]]


Check = TextCheck | DocumentCheck | PackageCheck | RulesCheck | PairCheck
