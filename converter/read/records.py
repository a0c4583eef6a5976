"""Turns the record of a Foundry document, from whatever container, into a document with its passages."""

import marshal
import re
from typing import Any

from converter.foundry.classes import CHILDREN, PACK_CLASSES, PRIMARY, class_in_collection
from converter.model import DataField, Document, Fault, Passage, Pointer, dig
from converter.read.base import Job, ListedChild, ReadResult
from converter.read.files import UnreadableError
from converter.read.text_fields import Text, TextFinder
from converter.systems import system_named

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
_DATABASE_KEY = re.compile(r"!([\w.]+)!(.*)", re.DOTALL)
_OWNERSHIP_LEVELS = (*range(-1, 4), *map(str, range(-1, 4)))


def class_of(record: object, job: Job) -> str | None:
    """Gives the document class of a record, or None if it is no document."""
    if not isinstance(record, dict):
        return None
    if key := _database_key(record):
        return class_in_collection(key[1])
    if "name" not in record:
        return None
    if _is_folder(record):
        return "Folder"
    shape = _class_by_shape(record)
    looks_like_a_document = shape or not record.keys().isdisjoint(("_id", "type", "system"))
    # An Adventure pack's folder also holds the files of expanded Adventures, which are of any class.
    of_pack = job.kind if looks_like_a_document and job.kind != "Adventure" else None
    stated = (_as_exported(record, job)[0], of_pack)
    return next((kind for kind in stated if kind in PACK_CLASSES), shape)


def _class_by_shape(record: Record) -> str | None:
    return next((kind for kind, keys in _SHAPES if all(key in record for key in keys)), None)


def _database_key(record: Record) -> re.Match[str] | None:
    return _DATABASE_KEY.fullmatch(_string(record.get("_key")))


def _is_folder(record: Record) -> bool:
    """Tells a folder by its type, which is the class that it holds or, with some build scripts, the word itself."""
    kind = _string(record.get("type"))
    return "system" not in record and (kind in PACK_CLASSES or kind.lower() == "folder")


def _as_exported(record: Record, job: Job) -> tuple[str, str]:
    """Gives the class and id that "Export Data" left in the record or in the name of its file, or empty strings."""
    in_name = _EXPORT_NAME.match(job.file.name.rpartition("/")[2])
    kind, identifier = in_name.groups("") if in_name else ("", "")
    rest, _, stamped_id = _string(dig(record, "_stats.exportSource.uuid")).rpartition(".")
    return rest.rpartition(".")[2] or kind, stamped_id or identifier


class RecordReader:
    """Adds the documents of one container to its result. A bad record is reported, and the rest are read."""

    def __init__(self, job: Job, result: ReadResult, system: str = "") -> None:
        self._job, self._result = job, result
        self._usual_system = system

    def add_if_record(self, record: object, pointer: Pointer) -> bool:
        """Adds a value if it is a document, and says whether it is anything that a pack would hold."""
        if not isinstance(record, dict):
            return False
        if kind := class_of(record, self._job):
            self.add(record, kind, pointer)
            return True
        # The walls, lights and tokens of a scene can have files of their own too. They are no documents here.
        key = _database_key(record)
        return bool(key and key[1].startswith("scenes."))

    def add(self, record: Record, kind: str, pointer: Pointer = ()) -> None:
        stated = dig(record, "_stats.systemId") or dig(record, "_stats.exportSource.systemId")
        system = self._job.system or stated or dig(record, "flags.exportSource.system") or self._usual_system
        document = self._document(record, kind, pointer, str(system))
        document.id = document.id or _as_exported(record, self._job)[1]
        self._result.documents.append(document)
        self._result.from_pack |= "_key" in record
        key = _database_key(record)
        if key and key[1] not in PRIMARY:
            self._result.child_keys[document] = key[0]

    def _document(self, record: Record, kind: str, pointer: Pointer, system: str) -> Document:
        data_key = "data" if "system" not in record and isinstance(record.get("data"), dict) else "system"
        children = CHILDREN.get(kind, {})
        kept = {"system" if key == data_key else key: value for key, value in record.items() if key not in children}
        document = Document(
            kind,
            _string(record.get("_id") or record.get("id")),
            _string(record.get("name") or record.get("label")),
            self._job.file,
            pointer,
            subtype=_string(record.get("type")),
            system=system,
            folder=_folder_of(record, kind),
            sort=_number(record.get("sort")),
            modified=_number(dig(record, "_stats.modifiedTime")),
            ownership=_default_ownership(record),
            packed=marshal.dumps(kept),
            data_key=data_key,
        )
        self._result.fields[document] = kept
        self._add_texts(document, kept)
        self._add_all_children(document, record)
        return document

    def _add_texts(self, document: Document, fields: Record) -> None:
        found = TextFinder(document, fields, self._job.html_fields)
        document.passages = [_passage(document, text) for text in found.texts]
        for pointer, value in found.not_text:
            self._reject(document, f"{'.'.join(map(str, pointer))} should be text, not {_described(value)}")
        for pointer in found.unused:
            where = DataField(document, pointer)
            message = f"skipped: {where.path} holds HTML, but is not one of the texts that {document.system} shows"
            self._result.faults.append(Fault("input-skipped", "note", message, where, text=""))

    def _add_all_children(self, document: Document, record: Record) -> None:
        for path, kind in CHILDREN.get(document.kind, {}).items():
            self._add_children(document, record, path, kind)
        for path, kind in system_named(document.system).parts.items():
            if isinstance(dig(record, path), list):
                self._add_children(document, record, path, kind)

    def _add_children(self, parent: Document, record: Record, path: str, kind: str) -> None:
        members = dig(record, path) or []
        if not isinstance(members, list):
            self._reject(parent, f"{path} should be a list, not {_described(members)}")
            return
        for number, member in enumerate(members):
            pointer: Pointer = (*path.split("."), number)
            if isinstance(member, dict):
                parent.adopt(self._document(member, kind, parent.pointer + pointer, parent.system))
            elif address := _address(parent, record, path, member):
                self._result.listed_children.append(ListedChild(parent, kind, address, pointer))
            else:
                self._reject(parent, f"{path}[{number}] should be a document, not {_described(member)}")

    def _reject(self, document: Document, cause: str) -> None:
        self._result.faults.append(UnreadableError(f"in a {document.kind}, {cause}").fault(self._job.file))


def _address(parent: Document, record: Record, field: str, member: object) -> str | None:
    """Works out where a child is kept, from the path or id that its parent has in its place."""
    if not isinstance(member, str):
        return None
    if parent.kind == "Adventure":
        return member.replace("\\", "/")
    if key := _database_key(record):
        return f"!{key[1]}.{field}!{key[2]}.{member}"
    return None


def _passage(document: Document, text: Text) -> Passage:
    pointer = (document.data_key, *text.pointer[1:]) if text.pointer[0] == "system" else text.pointer
    name = ".".join(map(str, pointer))
    passage = Passage(document, name, text.value, text.value, document.file, document.pointer + pointer)
    passage.role, passage.label, passage.private = text.field.role, text.field.label, text.field.private
    passage.markup = "markdown" if name == "text.markdown" else "html"
    return passage


def _folder_of(record: Record, kind: str) -> str | None:
    # Up to Foundry 9, the folder around a folder was its `parent`.
    older = record.get("parent") if kind == "Folder" else None
    return _string(record.get("folder") or older) or None


def _default_ownership(record: Record) -> int | None:
    level = dig(record.get("ownership") or record.get("permission"), "default")
    return int(level) if level in _OWNERSHIP_LEVELS else None


def _string(value: object) -> str:
    return str(value) if value and isinstance(value, str | int | float) else ""


def _number(value: object) -> float:
    """Reads a number, which some tools write as a string. Anything else counts as 0."""
    if isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,18}", value):
        return int(value)
    return value if isinstance(value, int | float) else 0


def _described(value: object) -> str:
    kinds = {dict: "an object", list: "a list", str: "a string", bool: "true or false", type(None): "null"}
    return kinds.get(type(value), "a number")
