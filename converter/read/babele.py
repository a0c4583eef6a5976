"""Babele translation files: the texts of one pack, keyed by the names or ids of its documents."""

from collections.abc import Iterator
from typing import Any

from converter.foundry.links import ID
from converter.model import Document, File, Passage, Pointer
from converter.read.base import Haul, Translation
from converter.read.files import UnreadableError
from converter.systems import SYSTEMS
from converter.systems.core import is_private

COLLECTIONS = {
    "actions": "Action",
    "actors": "Actor",
    "behaviors": "RegionBehavior",
    "cards": "Card",
    "categories": "JournalEntryCategory",
    "effects": "ActiveEffect",
    "items": "Item",
    "journals": "JournalEntry",
    "macros": "Macro",
    "pages": "JournalEntryPage",
    "playlists": "Playlist",
    "regions": "Region",
    "results": "TableResult",
    "scenes": "Scene",
    "sounds": "PlaylistSound",
    "tables": "RollTable",
}
"""The fields that hold further entries, and their class."""

MAPPINGS = "mappings.json"

_PACK_FOLDERS = "_packs-folders.json"
_SHAPES = (
    ("JournalEntry", ("pages",)),
    ("Adventure", ("journals", "actors", "scenes", "tables", "macros", "playlists")),
    ("RollTable", ("results",)),
    ("Actor", ("items", "tokenName", "biography")),
)
_NOT_TEXT = ("id", "_id", "src", "width", "height", "command", "img")
_MAIN_TEXT = ("text", "description", "caption", "biography", "public", "value")


def is_translation(data: Any) -> bool:
    return isinstance(data, dict) and isinstance(data.get("entries"), dict | list) and "_id" not in data


def read_translation(file: File, data: dict[str, Any], system: str) -> Haul:
    name = file.name.rpartition("/")[2]
    if name.endswith(_PACK_FOLDERS):
        return Haul(for_its_folder=Translation(folder_names=_names(data["entries"])))
    label = data.get("label")
    about = Translation(
        label if isinstance(label, str) else "", _paths(data.get("mapping")), _names(data.get("folders"))
    )
    haul = Haul(translation=about)
    package = name.partition(".")[0]
    reader = _EntryReader(file, package if package in SYSTEMS else system, haul)
    haul.documents = list(reader.entries(data["entries"], None, ("entries",)))
    return haul


def read_mappings(data: Any) -> Haul:
    """The project's own fields for all its packs, by class."""
    by_class = _as_dict(data).items()
    mapping = {f"{kind}:{field}": path for kind, fields in by_class for field, path in _paths(fields).items()}
    return Haul(for_its_folder=Translation(mapping=mapping))


def weblate_key(pointer: Pointer) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in pointer).removeprefix(".")


def _as_dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _names(folders: Any) -> dict[str, str]:
    return {old: new for old, new in _as_dict(folders).items() if new and isinstance(new, str)}


def _paths(mapping: Any) -> dict[str, str]:
    """A field is sent to a path, or to `{path, converter}`."""
    return _names({field: _as_dict(to).get("path", to) for field, to in _as_dict(mapping).items()})


class _EntryReader:
    def __init__(self, file: File, system: str, haul: Haul) -> None:
        self._file, self._system, self._haul = file, system, haul

    def entries(self, members: Any, kind: str | None, pointer: Pointer) -> Iterator[Document]:
        for key, entry in members.items() if isinstance(members, dict) else enumerate(members):
            identifier = key if isinstance(key, str) else _as_dict(entry).get("id") or _as_dict(entry).get("_id") or ""
            if isinstance(entry, dict | str):
                yield self._entry(entry, str(identifier), kind, (*pointer, key))
            elif entry is not None:
                cause = f"{weblate_key((*pointer, key))} should be an object or a string"
                self._haul.faults.append(UnreadableError(cause).fault(self._file))

    def _entry(self, entry: dict[str, Any] | str, identifier: str, kind: str | None, pointer: Pointer) -> Document:
        fields = _as_dict(entry)
        kind = kind or next((shape for shape, keys in _SHAPES if any(key in fields for key in keys)), "Entry")
        name = "" if (ID.fullmatch(identifier) and not identifier.isalpha()) or kind == "TableResult" else identifier
        document = Document(kind, identifier, name, self._file, pointer, system=self._system)
        if isinstance(entry, str):
            self._add_text(document, "description" if kind == "TableResult" else "name", entry, pointer)
        for field, value in fields.items():
            # An action's effects are plain data, and no documents.
            if field in COLLECTIONS and isinstance(value, dict | list) and kind != "Action":
                inner = "Cards" if (kind, field) == ("Adventure", "cards") else COLLECTIONS[field]
                for child in self.entries(value, inner, (*pointer, field)):
                    document.adopt(child)
            elif field not in _NOT_TEXT:
                for path, text in _strings(value, (field,)):
                    self._add_text(document, ".".join(map(str, path)), text, pointer + path)
        return document

    def _add_text(self, document: Document, field: str, text: str, pointer: Pointer) -> None:
        if not text.strip() or (pointer[-1] in _NOT_TEXT and field != "name"):
            return
        passage = Passage(document, field, text, text, self._file, pointer, babele_key=weblate_key(pointer))
        steps = field.split(".")
        if field == "name":
            document.name, passage.role = text, "name"
        elif steps[-1] not in _MAIN_TEXT and "<" not in text:
            passage.role = "unshown"
        passage.private = any(map(is_private, steps))
        labels = [step for step in steps if step not in _MAIN_TEXT and not is_private(step) and not step.isdigit()]
        passage.label = labels[-1].capitalize() if labels and passage.role == "body" else None
        document.passages.append(passage)


def _strings(value: Any, path: Pointer) -> Iterator[tuple[Pointer, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(member, (*path, key))
