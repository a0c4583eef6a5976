"""Reads Babele translation files. Each holds the texts of one pack, keyed by the names or ids of its documents."""

from collections.abc import Iterator
from typing import Any

from converter.foundry.links import ID
from converter.foundry.mapping import members_of
from converter.markup.enrichers import spaced
from converter.model import Document, File, Passage, Pointer
from converter.read.base import ReadResult, Translation
from converter.read.files import UnreadableError
from converter.systems import ENTRY_COLLECTIONS, PARTS, SYSTEMS
from converter.systems.core import is_private

MAPPING_FILES = ("mappings.json", "mapping.json")
"""The file with a project's mappings for all packs, and its older name."""
PACK_FOLDERS = "_packs-folders.json"

_SHAPES = (
    ("JournalEntry", ("pages",)),
    ("Adventure", ("journals", "actors", "scenes", "tables", "macros", "playlists")),
    ("RollTable", ("results",)),
    ("Actor", ("items", "tokenName", "biography")),
)
_ID_FIELDS = ("id", "_id")
_NOT_TEXT = (*_ID_FIELDS, "src", "width", "height", "command", "img")
_MAIN_TEXT = ("text", "description", "caption", "biography", "public", "value")
_SORT_SETTING = "$sort"


def may_be_translation(text: str) -> bool:
    """Tests a file's text quickly, to save parsing those that cannot be a translation."""
    return '"entries"' in text or '"extends"' in text


def is_translation(data: Any) -> bool:
    if not isinstance(data, dict) or "_id" in data:
        return False
    # The settings of JavaScript tools have `extends` too.
    only_extends = "extends" in data and set(data) <= {"extends", "label", "mapping", "folders", "reference", "types"}
    return isinstance(data.get("entries"), dict | list) or (only_extends and bool(_extended_packs(data)))


def read_translation(file: File, data: dict[str, Any], system: str) -> ReadResult:
    name = file.name.rpartition("/")[2]
    entries = data.get("entries") or {}
    if name.endswith(PACK_FOLDERS):
        return ReadResult(for_its_folder=Translation(folder_names=_folder_names(entries)))
    label = data.get("label")
    about = Translation(
        label=label if isinstance(label, str) else "",
        mapping=_file_mapping(data.get("mapping")),
        folder_names=_folder_names(data.get("folders")),
        extends=_extended_packs(data),
    )
    result = ReadResult(translation=about)
    package = name.partition(".")[0]
    reader = _EntryReader(file, package if package in SYSTEMS else system, result)
    result.documents = list(reader.entries(entries, None, ("entries",)))
    return result


def read_mappings(data: Any) -> ReadResult:
    """Reads the project's own fields for all its packs, by `Class` or `Class.subtype`."""
    mapping: dict[str, str] = {}
    for kind, fields in _as_dict(data).items():
        mapping.update(_paths(fields, f"{kind}:"))
    return ReadResult(for_its_folder=Translation(mapping=mapping))


def weblate_key(pointer: Pointer) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in pointer).removeprefix(".")


def strings_in(value: Any, pointer: Pointer = ()) -> Iterator[tuple[Pointer, str]]:
    """Yields each string inside a JSON value, with the way to it."""
    if isinstance(value, str):
        yield pointer, value
    for key, member in members_of(value):
        yield from strings_in(member, (*pointer, key))


def _as_dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _folder_names(folders: Any) -> dict[str, str]:
    return {old: new for old, new in _as_dict(folders).items() if new and isinstance(new, str)}


def _extended_packs(data: dict[str, Any]) -> tuple[str, ...]:
    """Gives the `<package>.<pack>` names under `extends`, which is one name or a list of them."""
    names = (name for _, name in strings_in(data.get("extends")))
    return tuple(name for name in names if name.count(".") == 1 and "/" not in name and not name.endswith(".json"))


def _file_mapping(mapping: Any) -> dict[str, str]:
    """Reads a file's `mapping`. That of an Adventure has a further mapping for each of its collections."""
    paths = dict(_paths(mapping, ""))
    for field, inner in _as_dict(mapping).items():
        if field in ENTRY_COLLECTIONS and field not in paths:
            paths.update(_paths(inner, f"{ENTRY_COLLECTIONS[field]}:"))
    return paths


def _paths(mapping: Any, prefix: str) -> Iterator[tuple[str, str]]:
    """Yields each field with its path. A field has a path, or `{path, converter}` with perhaps a mapping of its own."""
    for field, target in _as_dict(mapping).items():
        path = _as_dict(target).get("path", target)
        if path and isinstance(path, str):
            yield prefix + field, path
            yield from _paths(_as_dict(target).get("mapping"), f"{prefix}{field}.")


class _EntryReader:
    def __init__(self, file: File, system: str, result: ReadResult) -> None:
        self._file, self._system, self._result = file, system, result

    def entries(self, members: Any, kind: str | None, pointer: Pointer) -> Iterator[Document]:
        for key, entry in members_of(members):
            if key == _SORT_SETTING or entry is None:
                continue
            if not isinstance(entry, dict | str):
                self._report((*pointer, key), "should be an object or a string")
            elif isinstance(key, int) and (field := _unusable_id_field(entry)):
                self._report((*pointer, key, field), "should be a string")
            else:
                yield self._entry(entry, _identifier(key, entry), kind or _class_of(entry), (*pointer, key))

    def _report(self, pointer: Pointer, problem: str) -> None:
        self._result.faults.append(UnreadableError(f"{weblate_key(pointer)} {problem}").fault(self._file))

    def _entry(self, entry: dict[str, Any] | str, identifier: str, kind: str, pointer: Pointer) -> Document:
        document = Document(kind, identifier, _name_in(identifier, kind), self._file, pointer, system=self._system)
        if isinstance(entry, str):
            self._add_text(document, "description" if kind == "TableResult" else "name", entry, pointer)
        for field, value in _as_dict(entry).items():
            # The effects of a part, such as an action, are plain data, and no documents.
            if field in ENTRY_COLLECTIONS and isinstance(value, dict | list) and kind not in PARTS.values():
                self._add_children(document, field, value)
            # An object under `id` is no id, and may hold texts. `_add_text` leaves out a real id.
            elif field not in _NOT_TEXT or field in _ID_FIELDS:
                for path, text in strings_in(value, (field,)):
                    self._add_text(document, ".".join(map(str, path)), text, pointer + path)
        return document

    def _add_children(self, parent: Document, field: str, members: Any) -> None:
        kind = "Cards" if (parent.kind, field) == ("Adventure", "cards") else ENTRY_COLLECTIONS[field]
        for child in self.entries(members, kind, (*parent.pointer, field)):
            parent.adopt(child)

    def _add_text(self, document: Document, field: str, text: str, pointer: Pointer) -> None:
        if not text.strip() or field.rpartition(".")[2] in _NOT_TEXT:
            return
        # A flat field has the steps of its path in one word, as `descriptionPublic` has.
        steps = field.split(".") if "." in field else spaced(field).lower().split() or [field]
        passage = Passage(document, field, text, text, self._file, pointer, babele_key=weblate_key(pointer))
        passage.private = any(map(is_private, field.split(".")))
        if field == "name":
            document.name, passage.role = text, "name"
        elif steps[-1] in _MAIN_TEXT or "<" in text:
            passage.label = _label(steps)
        else:
            passage.role = "unshown"
        document.passages.append(passage)


def _identifier(key: str | int, entry: Any) -> str:
    """Gives the key of an entry. In a list, that is its `id`."""
    if isinstance(key, str):
        return key
    field = _id_field(entry)
    return str(entry[field]) if field else ""


def _id_field(entry: Any) -> str:
    """Gives the field in which an entry states its id, or nothing."""
    fields = _as_dict(entry)
    return next((field for field in _ID_FIELDS if fields.get(field) not in (None, "")), "")


def _unusable_id_field(entry: Any) -> str:
    """Gives the field of an entry's id if that cannot be a key. A number can, as its digits."""
    field = _id_field(entry)
    return field if field and type(entry[field]) not in (str, int, float) else ""


def _class_of(entry: Any) -> str:
    fields = _as_dict(entry)
    return next((kind for kind, keys in _SHAPES if any(key in fields for key in keys)), "Entry")


def _name_in(identifier: str, kind: str) -> str:
    """Gives the original name, if the key is one."""
    is_id = ID.fullmatch(identifier) and not identifier.isalpha()
    return "" if is_id or kind == "TableResult" else identifier


def _label(steps: list[str]) -> str | None:
    telling = [step for step in steps if step not in _MAIN_TEXT and not is_private(step) and not step.isdigit()]
    return telling[-1].capitalize() if telling else None
