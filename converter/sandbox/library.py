"""Gives the sandbox its documents, in the form that Foundry stores them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from converter.model import Document, Pack, Package, dig
from converter.sandbox.answers import Data

EMBEDDED = {
    "Actor": {"items": "Item", "effects": "ActiveEffect"},
    "Item": {"effects": "ActiveEffect"},
    "ActiveEffect": {},
    "JournalEntry": {"pages": "JournalEntryPage"},
    "JournalEntryPage": {},
}
"""The classes that the stand-in builds, each with the class of the documents in each of its collections."""

_INDEXED = ("_id", "name", "type", "img", "sort", "folder")


def collections_of(document: Document) -> Iterator[tuple[str, list[Document]]]:
    """Yields the name of each collection of a document, with the documents in it."""
    for name, kind in EMBEDDED.get(document.kind, {}).items():
        yield name, [child for child in document.children if child.kind == kind]


def record_of(document: Document) -> Data:
    """Gives a document's data with that of the documents inside it."""
    record = document.fields()
    for name, children in collections_of(document):
        record[name] = [record_of(child) for child in children]
    return record


def owner_of(document: Document) -> Document | None:
    """Gives the outermost document that has to be built for this one to exist, if the stand-in can build it."""
    owners = [each for each in document.lineage() if each.kind in EMBEDDED]
    return owners[-1] if owners else None


def route_to(document: Document) -> list[tuple[str, int]]:
    """Gives the way from a document's owner down to it, by collection and position."""
    if not document.parent:
        return []
    route = route_to(document.parent)
    for name, children in collections_of(document.parent):
        if document in children:
            route.append((name, children.index(document)))
    return route


def source_of(document: Document) -> Data:
    """Describes a document as the sandbox's requests take it."""
    is_packed = document.pack.form == "compendium"
    return {"kind": document.kind, "data": record_of(document), "pack": _id_of(document.pack) if is_packed else None}


class Library:
    """The packs that the system's code may look into. A document that was withheld from players is not in them."""

    def __init__(self, packages: Sequence[Package]) -> None:
        self._packs = {_id_of(pack): pack for each in packages for pack in each.packs if pack.form == "compendium"}

    def metadata(self) -> list[Data]:
        """Describes each pack as `game.packs` does."""
        described = []
        for identifier, pack in self._packs.items():
            if kind := next((each.kind for each in pack.documents if each.kind != "Folder"), None):
                owner = {"packageName": pack.package.id, "packageType": pack.package.kind, "flags": {}}
                described.append({"id": identifier, "name": pack.name, "label": pack.label, "type": kind, **owner})
        return described

    def record(self, uuid: str) -> Data | None:
        document = self._documents.get(uuid)
        return record_of(document) if document else None

    def index(self, pack: str, paths: Sequence[str]) -> list[Data]:
        """Lists the documents of a pack, each with its name, type and image, and the values at some dotted paths."""
        documents = self._packs[pack].documents if pack in self._packs else []
        records = (document.fields() for document in documents if document.kind != "Folder")
        entries = ({path: dig(record, path) for path in (*_INDEXED, *paths)} for record in records)
        return [{path: value for path, value in entry.items() if value is not None} for entry in entries]

    @cached_property
    def _documents(self) -> dict[str, Document]:
        return {
            f"Compendium.{identifier}.{document.kind}.{document.id}": document
            for identifier, pack in self._packs.items()
            for document in pack.documents
        }


def _id_of(pack: Pack) -> str:
    return f"{pack.package.id}.{pack.name}"
