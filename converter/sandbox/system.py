"""A running game system, and what it can be asked."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from converter.model import CompendiumError, Document, Fault, Package
from converter.profile import Profile
from converter.sandbox import profiling
from converter.sandbox.answers import Blank, Complaint, Data, Loaded, Unknown
from converter.sandbox.fonts import symbol_classes
from converter.sandbox.library import collections_of, owner_of, route_to, source_of
from converter.sandbox.public_files import public_files
from converter.sandbox.session import Session

BATCH = 100
"""How many documents fill a request, counting an actor's items. It keeps a request far from the limit on time."""

_PREPARED_KINDS = ("Actor", "Item")


def start_system(
    packages: Sequence[Package], entry: str | None = None, language: str | None = None, for_players: bool = False
) -> "RunningSystem":
    """Starts the system among the packages. Its code can look into the packs of all of them.

    If the code fails, the system that is returned has `faults`, and knows less or nothing.
    """
    systems = {each.id: each for each in reversed(packages) if each.kind == "system"}
    if not systems:
        raise CompendiumError(
            "--run-system found no system.json: give the system's folder or zip as PATH or with --with"
        )
    # Of several, it is the one that the first package is, or is made for.
    package = next(systems[name] for name in _systems_named(packages) if name in systems)
    if for_players:
        package = replace(package, files=public_files(package))
    return RunningSystem(package.id, Session(package, packages, entry, language))


class RunningSystem:
    """A system's code, in a process that lives until `close`.

    No method raises an error because the code fails. It adds to `faults`, and answers with `Unknown`.
    """

    def __init__(self, identifier: str, session: Session) -> None:
        self.id = identifier
        self._session = session

    @property
    def faults(self) -> list[Fault]:
        """The `system-failed` faults so far, one for each place in the code."""
        return self._session.faults

    def close(self) -> None:
        self._session.close()

    def fill(self, profile: Profile) -> None:
        """Adds the system's schemas, derived fields, tables, conditions and enrichers to its profile."""
        description = self._session.request("describe", {})
        if isinstance(description, Unknown):
            return
        profiling.add_registrations(profile, description)
        for described in description["types"]:
            known = profile.declare(described["kind"], described["type"])
            known.label = described["label"] or known.label
            schema = self._session.result(described["schema"])
            if schema and not isinstance(schema, Unknown):
                profiling.add_schema(known, schema)
            if known.kind in _PREPARED_KINDS:
                profiling.add_blank(known, self.blank(known.kind, known.subtype), profile.tables)

    def blank(self, kind: str, subtype: str) -> Blank | Unknown:
        """Prepares a new actor or item of one type."""
        [found] = self._each("blank", [_made_up(kind, {"type": subtype})])
        return found if isinstance(found, Unknown) else Blank(found["data"], found["values"])

    def load(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Loaded | Unknown]]:
        """Runs the system's migrations and schemas on actors, items, effects and pages, without preparing them.

        It yields each of them that is among `documents`, inside one, or around one. Other documents are passed over.
        """
        owners = self._owners(documents)
        for owner, found in zip(owners, self._each("load", map(source_of, owners)), strict=True):
            if isinstance(found, Unknown):
                yield from ((document, found) for document in owner.walk())
            else:
                yield from _loaded(owner, found["data"], [_complaint(each) for each in found["complaints"]])

    def prepare(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Data | Unknown]]:
        """Prepares actors and items, with their items and effects, and yields each actor and item with its values.

        The values are nested like the saved data: `values["system"]["ac"]`. They include what getters give. A set is a
        list, and a collection is an object by id. Long texts and values that cannot be trusted are left out.
        """
        owners = [owner for owner in self._owners(documents) if owner.kind in _PREPARED_KINDS]
        for owner, found in zip(owners, self._each("prepare", map(source_of, owners)), strict=True):
            items = dict(collections_of(owner)).get("items", [])
            if isinstance(found, Unknown):
                yield from ((document, found) for document in (owner, *items))
            else:
                yield owner, found["own"]
                yield from zip(items, found["items"], strict=False)

    def probe(
        self, kind: str, records: Sequence[Data], paths: Sequence[str], settings: Mapping[str, Any] | None = None
    ) -> list[list[Any]]:
        """Prepares an actor or item from each record, and gives for each the value at each path.

        A record needs only its `type`, and may have `system`, `items` and `effects`. `settings` are by their full
        ids, such as `skiff.grim`. A value is None if the path names nothing. It is `Unknown` if it depends on a
        placeholder, or if the schema refuses or changes a value of the record.
        """
        rows = self._probe(kind, records, list(paths), settings)
        return [self._session.results(row, len(paths), report=False) for row in rows]

    def numbers(
        self, kind: str, records: Sequence[Data], settings: Mapping[str, Any] | None = None
    ) -> list[dict[str, float] | Unknown]:
        """Does as `probe` does, and gives every number of each document by its dotted path, stored or derived."""
        found = self._probe(kind, records, None, settings)
        return [values if isinstance(values, Unknown) else dict(_numbers(values)) for values in found]

    def enrich(self, uses: Iterable[tuple[str, Document]]) -> dict[tuple[str, Document], str | Unknown | None]:
        """Gives the words that the system shows for each enricher, such as `[[/check dex]]`, in its document.

        The enricher is given whole, with its label, and with entities decoded. The words are plain text, and not HTML.
        They are None if no enricher of the system takes it, or if the one that does refuses it.
        """
        by_owner: dict[Document | None, list[tuple[str, Document]]] = defaultdict(list)
        for text, document in dict.fromkeys(uses):
            by_owner[owner_of(document)].append((text, document))
        in_symbols = symbol_classes(self._session.layout.files)
        words: dict[tuple[str, Document], str | Unknown | None] = {}
        for batch in _batches(by_owner.items(), lambda group: 1 + len(group[0].children if group[0] else ())):
            asked = [use for _, group in batch for use in group]
            details = {"groups": [_group(*each) for each in batch], "symbolClasses": in_symbols}
            answer = self._session.request("enrich", details)
            words.update(zip(asked, self._session.results(answer, len(asked)), strict=True))
        return words

    def _owners(self, documents: Iterable[Document]) -> list[Document]:
        ours = (document for document in documents if document.system in (self.id, ""))
        return list(dict.fromkeys(filter(None, map(owner_of, ours))))

    def _each(self, request: str, sources: Iterable[Data]) -> Iterator[Any]:
        for batch in _batches(sources, _source_size):
            yield from self._session.results(self._session.request(request, {"sources": batch}), len(batch))

    def _probe(
        self, kind: str, records: Sequence[Data], paths: list[str] | None, settings: Mapping[str, Any] | None
    ) -> Iterator[Any]:
        for batch in _batches((_made_up(kind, record) for record in records), _source_size):
            answer = self._session.request(
                "probe", {"sources": batch, "paths": paths, "settings": dict(settings or {})}
            )
            if isinstance(answer, dict) and "unregistered" in answer:
                raise CompendiumError(f"{self.id} has no setting {answer['unregistered']}")
            # The data is made up, so an error that it causes is no fault of the system.
            yield from self._session.results(answer, len(batch), report=False)


def _systems_named(packages: Sequence[Package]) -> Iterator[str]:
    for package in packages:
        yield package.id
        yield from (document.system for document in package.documents())


def _batches(values: Iterable[Any], size_of: Callable[[Any], int]) -> Iterator[list[Any]]:
    batch, size = [], 0
    for value in values:
        batch.append(value)
        size += size_of(value)
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _source_size(source: Data) -> int:
    return 1 + len(source["data"].get("items", ()))


def _made_up(kind: str, record: Data) -> Data:
    named = {"_id": "madeUpForAProbe0", "name": "Probe"}
    items = [{"name": "Probe", **item} for item in record.get("items", ())]
    return {"kind": kind, "data": {**named, **record, "items": items}}


def _group(owner: Document | None, uses: list[tuple[str, Document]]) -> Data:
    texts = [{"text": text, "route": route_to(document)} for text, document in uses]
    return {"source": source_of(owner) if owner else None, "texts": texts}


def _complaint(found: Data) -> Complaint:
    return Complaint(tuple(found["pointer"]), found.get("value"), found["message"], tuple(found.get("choices", ())))


def _loaded(document: Document, data: Data, complaints: list[Complaint]) -> Iterator[tuple[Document, Loaded]]:
    """Yields a document and those inside it, each with its own part of the data and of the complaints."""
    collections = [(name, children, data.pop(name, [])) for name, children in collections_of(document)]
    yield document, Loaded(data, tuple(each for each in complaints if each.pointer[0] == "system"))
    for name, children, records in collections:
        # A migration may add documents or take some away, and positions then no longer tell which is which.
        if len(children) != len(records):
            continue
        for position, child in enumerate(children):
            inside = [each for each in complaints if each.pointer[:2] == (name, position)]
            yield from _loaded(child, records[position], [each._replace(pointer=each.pointer[2:]) for each in inside])


def _numbers(values: Data, prefix: str = "") -> Iterator[tuple[str, float]]:
    """Yields each number with its dotted path. A key that has a dot itself is left out, as no path can name it."""
    for key, value in values.items():
        if "." in key:
            continue
        if isinstance(value, dict):
            yield from _numbers(value, f"{prefix}{key}.")
        elif isinstance(value, int | float) and not isinstance(value, bool):
            yield prefix + key, value
