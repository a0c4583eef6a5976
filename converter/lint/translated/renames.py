"""Finds what an entry whose key fits nothing is called in the source now."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from converter.foundry.index import squashed
from converter.foundry.links import links_in
from converter.foundry.mapping import is_id, is_part
from converter.foundry.overlay import range_key
from converter.lint.translated.packs import bodies_in
from converter.lint.translated.texts import DIGITS
from converter.model import Document

_NEAR_KEY, _VERY_NEAR_KEY = 70, 90
# Each orphan is compared with each free sibling, so past this many comparisons no near key is sought.
_MOST_COMPARISONS = 250_000


class Successor(NamedTuple):
    document: Document
    is_sure: bool
    """Whether the entry can be moved to it without asking the translator."""


def successors(
    orphans: Sequence[Document], free: Sequence[Document], earlier: Mapping[Document, Document]
) -> dict[Document, Successor]:
    """Gives each orphan the likeliest of the siblings that have no entry. No sibling is given twice.

    `earlier` has the document that an entry translated in an older source, where that is known.
    """
    candidates = _Candidates(free, by_near_key=len(orphans) * len(free) <= _MOST_COMPARISONS)
    guesses = [(entry, found) for entry in orphans if (found := candidates.best_for(entry, earlier.get(entry)))]
    claims = defaultdict(list)
    for entry, found in guesses:
        claims[found.document].append((entry, found))
    chosen = dict(_strongest(rivals) for rivals in claims.values())
    is_only_choice = len(orphans) == len(free) == 1 and (not orphans[0].parent or orphans[0].kind == free[0].kind)
    if is_only_choice and not chosen:
        return {orphans[0]: Successor(free[0], is_sure=False)}
    return chosen


def key_for(original: Document, by_id: bool) -> str:
    """Gives the key for a document's entry, in a file that is keyed by id or by name."""
    if bounds := range_key(original):
        return bounds
    # An export has its own keys, and a part of the data may have a word for its id.
    has_only_its_key = not original.name or not is_id(original.id)
    return original.id if original.id and (by_id or has_only_its_key) else original.name


def _strongest(rivals: list[tuple[Document, Successor]]) -> tuple[Document, Successor]:
    """Chooses one of the orphans that have the same successor. The choice is sure if only one of them is."""
    sure = [rival for rival in rivals if rival[1].is_sure]
    entry, successor = (sure or rivals)[0]
    return entry, successor._replace(is_sure=len(sure) == 1)


class _Candidates:
    def __init__(self, free: Sequence[Document], by_near_key: bool) -> None:
        self._by_key = _grouped([(squashed(key), each) for each in free for key in _keys(each)])
        self._by_id = _grouped([(each.id, each) for each in free])
        self._by_text = _grouped([(_text_of(each), each) for each in free])
        self._by_targets = _grouped([(_targets_and_parts(each), each) for each in free])
        self._near_keys = list(self._by_key) if by_near_key else []

    def best_for(self, entry: Document, earlier: Document | None) -> Successor | None:
        key = squashed(entry.id.rstrip("0") if is_id(entry.id) else entry.id)
        proofs = [self._by_id.get(earlier.id), self._by_text.get(_text_of(earlier))] if earlier else []
        proofs.append(self._by_key.get(key))
        if proven := next((found for found in proofs if found and len(found) == 1), None):
            return Successor(proven[0], is_sure=True)
        return self._guess(entry, key)

    def _guess(self, entry: Document, key: str) -> Successor | None:
        near = process.extract(key, self._near_keys, scorer=fuzz.WRatio, score_cutoff=_NEAR_KEY, limit=5)
        scored = [(self._by_key[found][0], score) for found, score, _ in near]
        alike = self._by_targets.get(_targets_and_parts(entry), [])
        if len(alike) == 1:
            return Successor(alike[0], is_sure=any(document is alike[0] for document, _ in scored))
        if not scored:
            return None
        best = scored[0][0]
        very_near = {document for document, score in scored if score >= _VERY_NEAR_KEY}
        return Successor(best, is_sure=very_near == {best} and _numbers_of(entry) == _numbers_of(best))


def _grouped(keyed: list[tuple[str, Document]]) -> dict[str, list[Document]]:
    groups = defaultdict(list)
    for key, document in dict.fromkeys(keyed):
        if key:
            groups[key].append(document)
    return dict(groups)


def _keys(document: Document) -> list[str]:
    bounds = range_key(document)
    low, _, high = bounds.partition("-")
    # A translator may write 4 for the range 4-4.
    return [document.id, document.name, bounds, low if low == high else ""]


def _text_of(document: Document) -> str:
    return "".join(passage.html for passage in bodies_in(document))


def _numbers_of(document: Document) -> list[str]:
    return sorted(DIGITS.findall(_text_of(document)))


def _targets_and_parts(document: Document) -> str:
    """Gives what no language changes: the targets of its links and the ids of its parts."""
    targets = {link.target for link in links_in(_text_of(document))}
    parts = {child.id for child in document.children if is_part(child)}
    return " ".join(sorted(targets | parts))
