"""Finds the strings of a document that can be translated, and the one that a field of a Babele entry replaces."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from converter.foundry.classes import EMBEDDED_CLASSES
from converter.foundry.links import ID
from converter.model import Document, Passage, Pointer

COLLECTIONS = {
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
"""The fields of an entry that hold further entries, and their class."""

DEFAULT_PATHS = {
    ("Actor", "description"): "system.details.biography.value",
    ("Actor", "tokenName"): "prototypeToken.name",
    ("Item", "description"): "system.description.value",
    ("JournalEntry", "description"): "content",
    ("JournalEntryPage", "caption"): "image.caption",
    ("JournalEntryPage", "text"): "text.content",
}
"""Babele's own mapping, where a field's name is not its path."""

KEYED_BY_TEXT = ("notes", "drawings")
"""The lists of a scene whose members Babele finds by their `text`."""

GENERIC_STEPS = frozenset(("system", "data", "details", "value"))
"""The steps of a path that say nothing of what its field holds."""

# The text of a table's result was `text` up to Foundry 12, and is `description` since.
_OTHER_NAMES = {("TableResult", "description"): "text", ("TableResult", "text"): "description"}
# A member of a collection, such as an activity, is keyed by one of these.
_NAMING_KEYS = ("name", "title", "text")
_MEMBER_KEYS = ("_id", "id", *_NAMING_KEYS, "type")
_TITLES = ("name", "title", "hint", "condition")
_NOT_FOR_READERS = re.compile(r"(?<!de)script|macro|command|formula|code$|^source$|^publication$|^_|\.", re.IGNORECASE)
_PHRASE = re.compile(r"[^\W\d_]+[,:;.]? [^\W\d_]+[,:;.]? [^\W\d_]{2}")
_CODE_SIGNS = re.compile(r"[={}\\_]|\.\w{3,4}$")


class SourceTexts:
    """The strings of one document, which is in a pack or is an entry of a Babele export."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._is_export = document.pack.form == "translation"
        self._by_path = {self._path_of(passage): passage for passage in document.passages}
        self._by_short_path = {_shortened(passage.field): passage for passage in reversed(document.passages)}

    def replaced_by(self, translated: Passage) -> Passage | None:
        """Gives the string that a translated one stands for. One that is only data in the pack is made a passage."""
        steps = field_steps(translated)
        mapped = None if self._is_export else _mapped(steps, translated.document, self._document)
        if mapped and (exact := _follow(self._data, mapped)):
            return self._passage_at(*exact)
        candidates = self._candidates(translated.field, steps, mapped)
        for candidate in candidates:
            path = _dotted(candidate)
            if found := self._by_path.get(path) or self._by_short_path.get(_shortened(path)):
                return found
        if translated.field == "name":
            return self._passage_at(("name",), self._document.name)
        in_data = None if self._is_export else self._in_data(candidates)
        return in_data or self._main_text_below(candidates)

    def strings(self) -> list[Passage]:
        """Lists all that a translator would translate. An export holds just that already."""
        document = self._document
        if self._is_export:
            return document.passages
        # A result that leads to a document takes its name from there.
        is_named_by_link = document.kind == "TableResult" and self._data.get("documentUuid")
        found = [None if is_named_by_link else self._passage_at(("name",), document.name), *document.passages]
        found += [self._passage_at(pointer, text) for pointer, text in self._short_texts()]
        return [passage for passage in dict.fromkeys(found) if passage]

    def _short_texts(self) -> Iterator[tuple[Pointer, str]]:
        yield from self._game_phrases()
        places: list[Pointer] = [("image", "caption")]
        places += [(key, place, "text") for key in KEYED_BY_TEXT for place, _ in members_of(self._data.get(key))]
        yield from filter(None, (_follow(self._data, place) for place in places))

    def _game_phrases(self) -> Iterator[tuple[Pointer, str]]:
        document = self._document
        if is_part(document):
            yield from _phrases(self._data, (), is_member=True)
            return
        # A part is in its parent's data too, and has its own strings.
        parts = {child.pointer[len(document.pointer) : -1] for child in document.children if is_part(child)}
        for pointer, text in _phrases(self._data.get("system"), ("system",), is_member=False):
            if not any(pointer[: len(part)] == part for part in parts):
                yield pointer, text

    def _candidates(self, field: str, steps: Pointer, mapped: Pointer | None) -> list[Pointer]:
        """Lists the paths that a field may be sent to, the likeliest first."""
        if mapped:
            # A converter may do anything with its path, so the field's own name is still worth a try.
            return [mapped, steps]
        key = (self._document.kind, field)
        usual = filter(None, (DEFAULT_PATHS.get(key), _OTHER_NAMES.get(key)))
        return [steps, *(tuple(path.split(".")) for path in usual)]

    def _in_data(self, candidates: list[Pointer]) -> Passage | None:
        for steps in candidates:
            for prefix in ((), ("system",), ("system", "details")):
                if found := _follow(self._data, (*prefix, *steps)):
                    return self._passage_at(*found)
        return None

    def _main_text_below(self, candidates: list[Pointer]) -> Passage | None:
        """Finds the one main text inside a field. A project's script may map a field that holds several to that one."""
        starts = tuple(filter(None, (_shortened(_dotted(steps)) for steps in candidates)))
        inside = (passage for path, passage in self._by_short_path.items() if path.startswith(starts))
        main = [passage for passage in inside if passage.role == "body" and not passage.private and not passage.label]
        return main[0] if len(main) == 1 else None

    def _passage_at(self, pointer: Pointer, text: str) -> Passage | None:
        path, document = _dotted(pointer), self._document
        if path not in self._by_path and text.strip():
            self._by_path[path] = Passage(
                document, path, text, text, document.file, document.pointer + pointer, role="unshown"
            )
        return self._by_path.get(path)

    def _path_of(self, passage: Passage) -> str:
        return passage.field if self._is_export else re.sub(r"^data\.", "system.", passage.field)

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self._document.fields()


def is_id(key: str) -> bool:
    """Whether a key is an id, and not a name of 16 letters."""
    return bool(ID.fullmatch(key)) and not key.istitle()


def is_part(document: Document) -> bool:
    """Whether it is a part of a system's data, such as an action, and no document to Foundry."""
    return document.parent is not None and document.kind not in EMBEDDED_CLASSES


def field_steps(passage: Passage) -> Pointer:
    """Gives the way from a document to one of its texts. Unlike `field`, it keeps a key with a dot in one piece."""
    return passage.pointer[len(passage.document.pointer) :] or tuple(passage.field.split("."))


def _mapped(steps: Pointer, entry: Document, original: Document) -> Pointer | None:
    """Applies the project's mapping. That of a file is for its outermost entries, and the others are by class."""
    mapping = entry.pack.mapping
    scopes = [f"{original.kind}.{original.subtype}:", f"{original.kind}:"]
    if not entry.parent:
        scopes.insert(0, "")
    scope = next((each for each in scopes if f"{each}{steps[0]}" in mapping), None)
    return None if scope is None else _substituted(steps, mapping, scope)


def _substituted(steps: Pointer, mapping: Mapping[str, str], prefix: str) -> Pointer:
    path: list[str | int] = []
    for step in steps:
        if target := mapping.get(f"{prefix}{step}"):
            path += target.split(".")
            prefix += f"{step}."
        else:
            path.append(step)
    return ("system", *path[1:]) if path[0] == "data" else tuple(path)


def _dotted(steps: Pointer) -> str:
    return ".".join(map(str, steps))


def _shortened(path: str) -> str:
    """Gives one form to `system.description.public`, `description.public` and `descriptionPublic`."""
    return "".join(step.lower() for step in path.split(".") if step not in GENERIC_STEPS)


def members_of(value: Any) -> list[tuple[Any, Any]]:
    """Lists the keys and values of an object, or the places and items of a list. Any other value has none."""
    if isinstance(value, dict):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list) else []


def _follow(data: Any, steps: Sequence[str | int]) -> tuple[Pointer, str] | None:
    """Finds the string at a path, as Babele's converters do, and gives its real pointer with it."""
    pointer: Pointer = ()
    for number, step in enumerate(steps):
        way = _keys_for_step(data, step, may_be_nested=number == len(steps) - 1)
        if not way:
            return None
        for key in way:
            data = data[key]
        pointer += way
    if isinstance(data, dict):
        # A plain string may stand for the value of a field, or for the word that a member is keyed by.
        key = next((key for key in _NAMING_KEYS if data.get(key) == steps[-1]), "value")
        data, pointer = data.get(key), (*pointer, key)
    is_text = isinstance(data, str) and data.strip() and not is_id(data)
    return (pointer, data) if is_text else None


def _keys_for_step(data: Any, step: str | int, may_be_nested: bool) -> Pointer:
    """Gives the keys that one step stands for, or none. It may be a key, or the id or name of a member."""
    members = members_of(data)
    if any(key == step for key, _ in members):
        return (step,)
    objects = [(key, member) for key, member in members if isinstance(member, dict)]
    if keyed := [key for name in _MEMBER_KEYS for key, member in objects if member.get(name) == step]:
        return (keyed[0],)
    if may_be_nested and _has_id(data):
        # An activity's `chatFlavor` is its `description.chatFlavor`.
        return next(((key, step) for key, member in objects if step in member), ())
    return ()


def _has_id(data: Any) -> bool:
    return isinstance(data, dict) and "_id" in data


def _phrases(data: Any, pointer: Pointer, is_member: bool) -> Iterator[tuple[Pointer, str]]:
    """Yields the plain strings in a system's data that are for readers: phrases, and the titles of its parts."""
    is_member = is_member or _has_id(data) or _is_described_thing(data)
    for key, value in members_of(data):
        if not value or not isinstance(value, dict | list | str) or _NOT_FOR_READERS.search(str(key)):
            continue
        if not isinstance(value, str):
            yield from _phrases(value, (*pointer, key), is_member)
        elif isinstance(key, str) and _is_for_readers(value, is_title=is_member and key in _TITLES):
            yield (*pointer, key), value


def _is_described_thing(data: Any) -> bool:
    return isinstance(data, dict) and "name" in data and "description" in data


def _is_for_readers(text: str, is_title: bool) -> bool:
    is_identifier = " " not in text and text[0].islower()
    return (is_title and not is_identifier) or (bool(_PHRASE.search(text)) and not _CODE_SIGNS.search(text))
