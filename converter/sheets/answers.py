"""Asks a running system for what pages show: the numbers that it derives, and the words of its enrichers."""

import marshal
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import unescape
from typing import TypeGuard

from converter.foundry.links import link_of
from converter.markup.enrichers import Enricher
from converter.model import Document, Package
from converter.sandbox.system import RunningSystem
from converter.sheets.selection import COMMON_SHARE, SMALLEST_SAMPLE
from converter.systems import system_named
from converter.systems.base import Data, system_data
from converter.systems.core import CORE

Path = tuple[str, ...]

_RESULT_KEYS = ("value", "total", "max", "mod")
_GROUP_KEYS = ("attributes", "details", "stats", "defenses")


@dataclass
class SystemAnswers:
    """Holds what a running system has answered, as plain data that workers can use."""

    words: dict[tuple[str, Document], str] = field(default_factory=dict)
    """The plain text of each enricher that the system could show, by its source and its document."""
    _numbers: dict[Document, bytes] = field(default_factory=dict)
    _results: dict[Document, dict[Path, float]] = field(default_factory=dict)

    def derived(self, document: Document) -> Data:
        """Gives all numbers under `system` after the system has prepared the document."""
        found: Data = marshal.loads(self._numbers[document]) if document in self._numbers else {}
        return found

    def with_results(self, document: Document, stored: Data) -> Data:
        """Gives a document's data with those derived numbers that a reader wants. `stored` is not changed."""
        for path, number in self._results.get(document, {}).items():
            stored = _with_value(stored, path, number)
        return stored

    def ask(self, system: RunningSystem, packages: Sequence[Package]) -> None:
        documents = [document for package in packages for document in package.documents()]
        answers = system.enrich(_uses(documents))
        self.words = {use: words for use, words in answers.items() if _is_usable(words)}
        for document, values in system.prepare(each.untranslated for each in documents):
            if isinstance(values, dict) and isinstance(values.get("system"), dict):
                numbers = _only_numbers(values["system"])
                self._numbers[document] = marshal.dumps(numbers)
                self._results[document] = dict(_results(numbers, system_data(document), ()))
        self._drop_common_results()

    def _drop_common_results(self) -> None:
        """Forgets each derived number that nearly all documents of a type share."""
        by_type = defaultdict(list)
        for document, results in self._results.items():
            by_type[document.kind, document.subtype].append(results)
        for group in by_type.values():
            counts = Counter(pair for results in group for pair in results.items())
            least = max(COMMON_SHARE * len(group), SMALLEST_SAMPLE)
            for results in group:
                for path in [path for path, number in results.items() if counts[path, number] >= least]:
                    del results[path]


def _uses(documents: list[Document]) -> Iterator[tuple[str, Document]]:
    """Yields each enricher that the system may word better than we do, with its document."""
    for passage in (each for document in documents for each in document.passages if each.role == "body"):
        for enricher in passage.parsed.enrichers:
            if _is_for_the_system(enricher, passage.document):
                yield unescape(passage.html[enricher.start : enricher.end]), passage.document


def _is_for_the_system(enricher: Enricher, document: Document) -> bool:
    """Whether to ask the system for an enricher's words. Ours are preferred, as its own are made for buttons."""
    if enricher.problem or link_of(enricher) or CORE.renderer(enricher):
        return False
    ours = system_named(document.system)
    if not ours.renderer(enricher):
        return True
    has_actor = any(each.kind == "Actor" for each in document.lineage())
    return has_actor and (enricher.sigil + enricher.name).lower() in ours.derived_enrichers


def _is_usable(words: object) -> TypeGuard[str]:
    """Whether the system gave words. It gives the `@` path itself for a value that only a character in play has."""
    return isinstance(words, str) and bool(words.strip()) and "@" not in words


def _only_numbers(values: Data) -> Data:
    found: Data = {}
    for key, value in values.items():
        if type(value) in (int, float):
            found[key] = value
        elif isinstance(value, dict) and (inner := _only_numbers(value)):
            found[key] = inner
    return found


def _results(numbers: Data, stored: object, above: Path) -> Iterator[tuple[Path, float]]:
    """Yields the derived numbers that are results, and not steps on the way to one.

    A result replaces a stored number, or is the value or total of a field, or is a field of the document itself.
    """
    own = stored if isinstance(stored, dict) else {}
    is_top = all(key in _GROUP_KEYS for key in above)
    for key, value in numbers.items():
        before = own.get(key)
        if isinstance(value, dict):
            if _may_hold_results(before, is_top):
                yield from _results(value, before, (*above, key))
        elif _is_result(key, before, is_top) and value != (before or 0) and not _restates(key, value, own):
            yield (*above, key), value


def _may_hold_results(stored: object, is_top: bool) -> bool:
    """Whether to look for results in a group. One with an id, such as an activity, repeats what its item has."""
    if isinstance(stored, dict):
        return "_id" not in stored
    return is_top and stored is None


def _is_result(key: str, stored: object, is_top: bool) -> bool:
    if stored is None:
        return is_top or key in _RESULT_KEYS
    return type(stored) in (int, float)


def _restates(key: str, number: float, stored: Data) -> bool:
    """Whether a derived number only repeats a stored one beside it, as `totalPrice` repeats `price.value`."""
    for name, value in stored.items():
        if name.lower() in key.lower() and number in (value.values() if isinstance(value, dict) else (value,)):
            return True
    return False


def _with_value(data: Data, path: Path, value: object) -> Data:
    key, *rest = path
    inner = data.get(key)
    return data | {key: _with_value(inner if isinstance(inner, dict) else {}, tuple(rest), value) if rest else value}
