"""Names the field of a Babele entry for each string of a document, and makes the mappings that Babele needs for it."""

import re
from typing import Any, NamedTuple

from converter.foundry.mapping import DEFAULT_PATHS, GENERIC_STEPS, KEYED_BY_TEXT, field_steps, is_part
from converter.model import Document, Passage, Pointer
from converter.systems import ENTRY_COLLECTIONS

Mapping = dict[str, Any]

_FIELDS_BY_CLASS = {kind: field for field, kind in ENTRY_COLLECTIONS.items()} | {"Cards": "cards"}
_DEFAULT_FIELDS = {(kind, path): field for (kind, field), path in DEFAULT_PATHS.items()}
_DEFAULT_FIELDS |= {("JournalEntryPage", "text.markdown"): "text", ("TableResult", "text"): "description"}
_GAME_DATA = ("system", "data", "flags")
# Babele, or the reader of translations, has its own use for these.
_RESERVED = (*ENTRY_COLLECTIONS, "name", "id", "img", "src", "width", "height", "command", "folders")


class _Address(NamedTuple):
    """Where a string is in a document's data. `system.activities.A1.name` has two paths, and the key `A1` between."""

    paths: tuple[str, ...]
    keys: tuple[str | int, ...]
    converters: tuple[Mapping, ...]
    """The settings of Babele's converter for each collection on the way."""


class Fields:
    """The fields of one project. Where its files already have a field for a kind of string, that one is used."""

    def __init__(self, mappings: Mapping) -> None:
        self.mappings = mappings
        """The contents of mappings.json, which this adds to."""
        self._patterns: dict[tuple[str, tuple[str, ...]], list[str | int | None]] = {}
        self._in_use: set[tuple[str, str | int]] = set()
        self._claimed: dict[tuple[str, ...], str] = {}

    def learn(self, translated: Passage, source: Passage) -> None:
        """Takes note of how an existing file writes the field for a string."""
        document, steps = source.document, field_steps(translated)
        address = _address(source)
        self._in_use.add((document.kind, steps[0]))
        if document.parent:
            self._in_use.add((document.parent.kind, collection_of(document)))
        if all(key in steps for key in address.keys):
            pattern = [None if step in address.keys else step for step in steps]
            self._patterns.setdefault((document.kind, address.paths), pattern)
            self._claimed.setdefault((document.kind, str(steps[0])), address.paths[0])

    def field_for(self, source: Passage) -> Pointer:
        """Gives the way from an entry to the field for a string of its document."""
        document, steps = source.document, field_steps(source)
        if steps[0] in KEYED_BY_TEXT:
            return steps[0], source.raw
        address = _address(source)
        if pattern := self._patterns.get((document.kind, address.paths)):
            keys = iter(address.keys)
            return tuple(next(keys) if step is None else step for step in pattern)
        default = _DEFAULT_FIELDS.get((document.kind, address.paths[0]))
        if default and self._claim((document.kind, default), address.paths[0]):
            return (default,)
        if steps[0] not in _GAME_DATA and not is_part(document):
            return steps
        return self._mapped(document, address)

    def add_collection(self, child: Document) -> None:
        """Makes sure that Babele follows the field that holds an embedded document."""
        if child.parent and child.kind == "ActiveEffect":
            settings = {"converter": "document", "documentType": child.kind, "cardinality": "many"}
            self._declare(self._mapping_of(child.parent), child.parent.kind, "effects", {"path": "effects", **settings})

    def drop_unused_classes(self) -> None:
        for kind in [kind for kind, fields in self.mappings.items() if not fields]:
            del self.mappings[kind]

    def _mapped(self, document: Document, address: _Address) -> Pointer:
        """Declares a field for the string at an address, and gives the way to that field."""
        mapping, kind = self._mapping_of(document), "" if is_part(document) else document.kind
        scope: tuple[str, ...] = (document.kind,)
        steps: list[str | int] = []
        for path, key, converter in zip(address.paths, address.keys, address.converters, strict=False):
            name = self._name(scope, path, is_inner=bool(steps) or is_part(document))
            mapping = _inner(self._declare(mapping, "" if steps else kind, name, {"path": path, **converter}))
            scope = (*scope, name)
            steps += [name, key]
        name = self._name(scope, address.paths[-1], is_inner=bool(steps) or is_part(document))
        self._declare(mapping, "" if steps else kind, name, address.paths[-1])
        return (*steps, name)

    def _mapping_of(self, document: Document) -> Mapping:
        """Gives the mapping for a document's fields. That of a system's own part is inside its parent's."""
        parent = document.parent
        if not parent or not is_part(document):
            mapping: Mapping = self.mappings.setdefault(document.kind, {})
            return mapping
        path = ".".join(map(str, document.pointer[len(parent.pointer) : -1]))
        settings = {"path": path, **_structured(key="id")}
        return _inner(self._declare(self._mapping_of(parent), parent.kind, collection_of(document), settings))

    def _declare(self, mapping: Mapping, kind: str, name: str, target: Any) -> Any:
        """Adds a field, unless the project has it already. Its scripts may map a field that no file names."""
        if (kind, name) in self._in_use and name not in mapping:
            return None
        return mapping.setdefault(name, target)

    def _name(self, scope: tuple[str, ...], path: str, is_inner: bool) -> str:
        """Names a field after the specific steps of its path, or after all of it where that name is taken."""
        specific = [step for step in path.split(".") if step not in GENERIC_STEPS] or path.split(".")
        name = _camel_case(specific[-1:] if is_inner else specific)
        is_reserved = name in _RESERVED and not is_inner
        if not is_reserved and self._claim((*scope, name), path):
            return name
        return _camel_case(["own", path] if "." not in path else path.split("."))

    def _claim(self, field: tuple[str, ...], path: str) -> bool:
        """Reserves a field for a path, and gives False if another path has it."""
        return self._claimed.setdefault(field, path) == path


def collection_of(child: Document) -> str:
    """Gives the field of the parent's entry that holds a document's entry."""
    return _FIELDS_BY_CLASS.get(child.kind, "")


def _address(source: Passage) -> _Address:
    # Foundry has renamed `data` to `system` by the time that Babele sees a document.
    first, *rest = field_steps(source)
    steps = ("system" if first == "data" else first, *rest)
    value: Any = source.document.fields() if len(steps) > 2 else None
    paths: list[list[str]] = [[]]
    keys, converters = [], []
    for step in steps:
        holder, value = value, _member(value, step)
        if found := _as_member(holder, step, value):
            keys.append(found[0])
            converters.append(found[1])
            paths.append([])
        else:
            paths[-1].append(str(step))
    return _Address(tuple(".".join(path) for path in paths), tuple(keys), tuple(converters))


def _member(value: Any, step: str | int) -> Any:
    if isinstance(value, dict):
        return value.get(step)
    return value[step] if isinstance(value, list) and isinstance(step, int) else None


def _as_member(holder: Any, step: str | int, value: Any) -> tuple[str | int, Mapping] | None:
    """Gives a member of a collection its key and its converter. Gives None for an ordinary field."""
    if not isinstance(value, dict):
        return None
    if not isinstance(holder, list):
        return (step, _structured(container="keyed")) if _is_keyed(holder, str(step)) else None
    id_field = next((field for field in ("_id", "id") if value.get(field) and isinstance(value[field], str)), None)
    return (value[id_field], _structured(key=id_field)) if id_field else (step, _structured())


def _is_keyed(holder: dict[str, Any], key: str) -> bool:
    """Whether an object is a collection, and its key an id or a number and not the name of a field."""
    if holder[key].get("_id") == key:
        return True
    return all(isinstance(each, dict) for each in holder.values()) and (key.isdigit() or "uuid" in holder[key])


def _structured(**settings: str) -> Mapping:
    return {"converter": "structured", "cardinality": "many", **settings, "mapping": {}}


def _inner(target: Any) -> Mapping:
    """Gives the mapping inside a field's settings. For a project's own converter, gives one that is not saved."""
    inner = target.get("mapping") if isinstance(target, dict) else None
    return inner if isinstance(inner, dict) else {}


def _camel_case(steps: list[str]) -> str:
    first, *rest = re.split(r"[^\w]+", ".".join(steps))
    return first + "".join(word[:1].upper() + word[1:] for word in rest)
