"""Turns the record of a Foundry document, from whatever container, into a document with its passages."""

import marshal
import re
from collections.abc import Iterator
from typing import Any

from converter.foundry.classes import CHILDREN, PACK_CLASSES, PRIMARY
from converter.model import Document, Passage, Pointer, dig
from converter.read.base import Haul, Job
from converter.read.files import UnreadableError
from converter.read.text_fields import discovered_fields
from converter.systems import SYSTEMS, system_named
from converter.systems.base import Field
from converter.systems.core import CORE

Record = dict[str, Any]

_EXPORT_NAME = re.compile(r"fvtt-([A-Za-z]+)-(?:.*?-)??(?:([A-Za-z0-9]{16})(?: ?\(\d+\))?\.\w+$|[^-]*$)")
_SHAPES = (
    ("Adventure", ("journal", "actors")),
    ("JournalEntry", ("pages",)),
    ("RollTable", ("results",)),
    ("Actor", ("prototypeToken",)),
    ("Scene", ("walls",)),
    ("Cards", ("cards",)),
    ("Macro", ("command",)),
    ("Playlist", ("sounds",)),
    ("Actor", ("items", "type")),
    ("ActiveEffect", ("changes",)),
    ("Item", ("system", "type")),
    ("Item", ("data", "type")),
    ("JournalEntry", ("content",)),
)
_MARKDOWN_FORMAT = 2
_OWNERSHIP_LEVELS = (*range(-1, 4), *map(str, range(-1, 4)))


def class_of(record: object, job: Job) -> str | None:
    """Its document class, or None if it is no document. Only a key or an export's stamp states it."""
    if not isinstance(record, dict):
        return None
    if isinstance(key := record.get("_key"), str) and key.startswith("!"):
        return PRIMARY.get(key.split("!")[1])
    if "name" not in record:
        return None
    if isinstance(kind := record.get("type"), str) and kind in PACK_CLASSES and "system" not in record:
        return "Folder"
    export = _EXPORT_NAME.match(job.file.name.rpartition("/")[2])
    stamped = str(dig(record, "_stats.exportSource.uuid") or "").split(".")[-2:][0]
    shape = next((kind for kind, keys in _SHAPES if all(key in record for key in keys)), None)
    # An Adventure pack's folder also holds the files of expanded Adventures.
    trusts_pack = job.kind != "Adventure" and (shape or "_id" in record or "type" in record)
    stated = (stamped, export and export[1], trusts_pack and job.kind)
    return next((kind for kind in stated if isinstance(kind, str) and kind in PACK_CLASSES), shape)


class RecordReader:
    """Adds the documents of one container to its haul. A bad record is reported, and the rest are read."""

    def __init__(self, job: Job, haul: Haul, system: str = "") -> None:
        self._job, self._haul = job, haul
        self._usual_system = system

    def add(self, record: Record, kind: str, pointer: Pointer = ()) -> None:
        stated = dig(record, "_stats.systemId") or dig(record, "_stats.exportSource.systemId")
        system = self._job.system or stated or dig(record, "flags.exportSource.system") or self._usual_system
        document = self._document(record, kind, pointer, str(system))
        document.id = document.id or self._exported_id(record)
        self._haul.documents.append(document)
        self._haul.from_pack |= "_key" in record

    def _exported_id(self, record: Record) -> str:
        export = _EXPORT_NAME.match(self._job.file.name.rpartition("/")[2])
        stamp = str(dig(record, "_stats.exportSource.uuid") or "")
        return stamp.rpartition(".")[2] or (export and export[2]) or ""

    def _document(self, record: Record, kind: str, pointer: Pointer, system: str) -> Document:
        data_key = "data" if "system" not in record and isinstance(record.get("data"), dict) else "system"
        children = CHILDREN.get(kind, {})
        kept = {"system" if key == data_key else key: value for key, value in record.items() if key not in children}
        ownership = dig(record.get("ownership") or record.get("permission"), "default")
        document = Document(
            kind,
            _string(record.get("_id") or record.get("id")),
            _string(record.get("name") or record.get("label")),
            self._job.file,
            pointer,
            subtype=_string(record.get("type")),
            system=system,
            folder=_string(record.get("folder") or (kind == "Folder" and record.get("parent"))) or None,
            sort=_number(record.get("sort")),
            modified=_number(dig(record, "_stats.modifiedTime")),
            ownership=int(ownership) if ownership in _OWNERSHIP_LEVELS else None,
            packed=marshal.dumps(kept),
            data_key=data_key,
        )
        for field in _fields(kind, system, record.get(data_key)):
            path = field.path.split(".")
            self._add_passages(document, record, field, [data_key, *path[1:]] if path[0] == "system" else path)
        if kind == "JournalEntryPage" and not document.passages and dig(record, "text.format") == _MARKDOWN_FORMAT:
            self._add_passages(document, record, Field("text.markdown"), ["text", "markdown"])
        for path_text, child_kind in children.items():
            self._add_children(document, record, path_text, child_kind)
        for path_text, child_kind in system_named(system).parts.items():
            if isinstance(dig(record, path_text), list):
                self._add_children(document, record, path_text, child_kind)
        return document

    def _add_passages(self, document: Document, record: Record, field: Field, path: list[str]) -> None:
        for pointer, value in _values(record, path):
            name = ".".join(map(str, pointer))
            if isinstance(value, str) and value.strip():
                passage = Passage(document, name, value, value, document.file, document.pointer + pointer)
                passage.role, passage.label, passage.private = field.role, field.label, field.private
                passage.markup = "markdown" if name == "text.markdown" else "html"
                document.passages.append(passage)
            elif not isinstance(value, str) and path[0] not in ("system", "data"):
                self._reject(document, f"{name} should be text, not {_described(value)}")

    def _add_children(self, parent: Document, record: Record, path: str, kind: str) -> None:
        members = dig(record, path) or []
        if not isinstance(members, list):
            self._reject(parent, f"{path} should be a list, not {_described(members)}")
            return
        for number, member in enumerate(members):
            if isinstance(member, dict):
                parent.adopt(self._document(member, kind, (*parent.pointer, *path.split("."), number), parent.system))
            elif isinstance(member, str) and parent.kind == "Adventure":
                self._haul.includes.append((parent, kind, member.replace("\\", "/")))
            else:
                self._reject(parent, f"{path}[{number}] should be a document, not {_described(member)}")

    def _reject(self, document: Document, cause: str) -> None:
        self._haul.faults.append(UnreadableError(f"in a {document.kind}, {cause}").fault(self._job.file))


def _fields(kind: str, system: str, data: object) -> Iterator[Field]:
    yield from CORE.fields.get(kind, ())
    if system in SYSTEMS:
        yield from SYSTEMS[system].fields.get(kind, ())
    elif data:
        yield from discovered_fields(data)


def _values(data: Any, path: list[str], pointer: Pointer = ()) -> list[tuple[Pointer, Any]]:
    """Those at `path` that are not empty, each with its pointer."""
    for number, step in enumerate(path):
        if isinstance(data, dict) and step != "*":
            data = data.get(step)
        elif isinstance(data, dict | list):
            return [
                found
                for key, value in (data.items() if isinstance(data, dict) else enumerate(data))
                if step in ("*", str(key))
                for found in _values(value, path[number + 1 :], (*pointer, *path[:number], key))
            ]
        else:
            return []
    return [((*pointer, *path), data)] if data else []


def _string(value: object) -> str:
    return str(value) if value and isinstance(value, str | int | float) else ""


def _number(value: object) -> float:
    """Some tools write numbers as strings."""
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,18}", value):
        return int(value)
    return value if isinstance(value, int | float) else 0


def _described(value: object) -> str:
    kinds = {dict: "an object", list: "a list", str: "a string", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number")
