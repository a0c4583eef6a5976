"""Keeps drafts between runs, so that an edit to one document drafts only the pages that depend on it.

A draft depends on three things: the settings and the names and places of all documents; its own document; and the
documents that it looked up in the index. The first two make its key, and the last are checked when it is loaded.
"""

import hashlib
import json
import marshal
import pickle
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from converter.cache import Cache, key_of
from converter.model import Document, Package, Passage
from converter.sheets.templates import ENDING
from converter.write.drafts import Draft, Sources, root_numbers
from converter.write.layout import Page


class DraftCache:
    def __init__(self, cache: Cache, sources: Sources, pages: list[Page]) -> None:
        self._cache, self._sources = cache, sources
        self._type_digests: dict[tuple[str, str, str], bytes] = {}
        self._keys: list[bytes] = []
        self._digests: list[bytes] = []
        if cache.is_on:
            numbers = root_numbers(sources.index)
            self._digests = [self._digest_of(root) for root in numbers]
            site = _digest(_settings(sources)) + _digest_of_plain(_site_facts(sources, pages))
            for page in pages:
                own = self._digests[numbers[page.document.root]] if page.document else b""
                self._keys.append(key_of(site, ascii(page.path).encode(), own))

    def load(self) -> dict[int, Draft]:
        """Gives the drafts that still hold, by the numbers of their pages."""
        stored = self._cache.load(self._keys)
        drafts = {}
        for number, key in enumerate(self._keys):
            if key in stored:
                draft, digests = stored[key]
                if digests == self._looked_up(draft):
                    drafts[number] = draft
        return drafts

    def kept(self, drafts: Iterable[tuple[int, Draft]]) -> Iterator[tuple[int, Draft]]:
        """Passes drafts on, with the numbers of their pages, and stores each on the way."""
        with self._cache.storing() as store:
            for number, draft in drafts:
                if self._cache.is_on and not draft.has_failed:
                    store(self._keys[number], pickle.dumps((draft, self._looked_up(draft))))
                yield number, draft

    def _looked_up(self, draft: Draft) -> list[bytes]:
        return [self._digests[number] for number in draft.looked_up]

    def _digest_of(self, root: Document) -> bytes:
        """Digests a document with all inside it, its original or translation, and the profiles of their types."""
        versions = (root, root.original, self._sources.index.translations.get(root))
        documents = [document for version in versions if version for document in version.walk()]
        facts = [
            (each.packed, each.sort, each.ownership, self._type_digest(each), list(map(_passage_facts, each.passages)))
            for each in documents
        ]
        return _digest_of_plain(facts)

    def _type_digest(self, document: Document) -> bytes:
        key = document.system, document.kind, document.subtype
        if key not in self._type_digests:
            self._type_digests[key] = _digest(self._sources.options.profiles.type_of(document))
        return self._type_digests[key]


def _settings(sources: Sources) -> list[object]:
    options = sources.options
    return [
        sources.flavor,
        [options.properties, repr(options.wordings), options.language, options.for_players],
        list(_template_digests(options.templates)),
    ]


def _site_facts(sources: Sources, pages: list[Page]) -> list[object]:
    """Lists what every draft may depend on, besides the settings."""
    profiles = sources.options.profiles.systems.values()
    return [
        [[each.system, each.strings, each.english, each.tables, each.conditions] for each in profiles],
        [_package_facts(package) for package in sources.index.packages],
        [[page.path, page.title, len(page.children)] for page in pages],
        [document.uuid for document in sources.layout.homes],
        [file.name for file, _ in sources.assets.files],
    ]


def _package_facts(package: Package) -> list[object]:
    packs = [
        [pack.name, pack.label, pack.form, pack.folder_path, pack.private, pack.incomplete, len(pack.documents)]
        for pack in package.packs
    ]
    documents = [
        [each.uuid, each.kind, each.subtype, each.name, each.system, each.file.name]
        for each in (*package.documents(), *package.withheld)
    ]
    declared = [package.id, package.title, package.kind, package.roots, repr(package.manifest), package.languages]
    return [declared, packs, documents]


def _passage_facts(passage: Passage) -> list[object]:
    # A draft's omissions name the file, and a text that was merged from a copy has not that of its document.
    return [passage.field, passage.html, passage.role, passage.label, passage.private, passage.file.name]


def _template_digests(folder: str | None) -> Iterator[list[str]]:
    if folder:
        for path in sorted(Path(folder).glob(f"*{ENDING}")):
            if path.is_file():
                yield [path.as_posix(), hashlib.sha256(path.read_bytes()).hexdigest()]


def _digest_of_plain(value: Any) -> bytes:
    """Digests strings, numbers and the built-in collections, several times as fast as `_digest`."""
    # Later versions of this format can differ for equal values.
    return hashlib.sha256(marshal.dumps(value, 2)).digest()


def _digest(value: object) -> bytes:
    """Digests plain data, and data classes with slots. Unlike a pickle, JSON is the same for equal values."""

    def slots(instance: Any) -> list[object]:
        return [getattr(instance, name) for name in instance.__slots__]

    return hashlib.sha256(json.dumps(value, default=slots).encode()).digest()
