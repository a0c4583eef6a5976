"""Finds the fields of a record that hold text: by the system's table, by the manifest, and by their look."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from converter.markup.enrichers import spaced
from converter.model import Document, Pointer, dig
from converter.read.base import HtmlField
from converter.systems import system_named
from converter.systems.base import Field
from converter.systems.core import CORE, is_private

_MARKDOWN_FORMAT = 2
_DESCRIPTIVE = re.compile(r"description|biography|notes|^bio$", re.IGNORECASE)
_CODE_NAME = re.compile(r"\b(?:(?:java|pre|post)?scripts?|command|code)\b|macro")
# Keys that say nothing of what a text is about.
_PLAIN_KEYS = ("system", "data", "details", "description", "biography", "value", "public", "full")
# Keys under which an object keeps its one text.
_WRAPPED_KEYS = ("value", "content")
_TAGGED = re.compile(
    r"</(?:p|h\d|div|section|blockquote|li|dd|td|th|b|i|u|em|strong|span|a)>|<(?:p|br ?/?)>|@(?:UUID|Compendium)\["
)


class Text(NamedTuple):
    pointer: Pointer
    value: str
    field: Field


class TextFinder:
    """Sorts the strings of one document. Pointers start from `Document.fields()`."""

    def __init__(self, document: Document, fields: dict[str, Any], declared: tuple[HtmlField, ...]) -> None:
        self.not_text: list[tuple[Pointer, object]] = []
        """Values that are not strings, where Foundry itself requires one."""
        self.unused: list[Pointer] = []
        """HTML in fields that a known system does not show."""
        self._document, self._fields = document, fields
        self._system = system_named(document.system)
        self._texts: dict[Pointer, Text] = {}
        self._add_core_fields()
        if not fields.get("system"):
            return
        paths = [each.path for each in declared if each.kind == document.kind]
        declared_texts = {
            pointer: value for path in paths for pointer, value in _values_at(fields, f"system.{path}".split("."))
        }
        # A type with a dot in its name is a module's own, so the system's table cannot know it.
        if self._system is CORE or not self._system.fields or "." in document.subtype:
            self._add_by_look(declared_texts)
        else:
            self._add_by_table(declared_texts)

    @property
    def texts(self) -> list[Text]:
        return list(self._texts.values())

    def _add(self, pointer: Pointer, value: object, field: Field | None = None) -> None:
        if isinstance(value, str) and value.strip() and pointer not in self._texts:
            self._texts[pointer] = Text(pointer, value, field or _field_named(pointer))

    def _add_core_fields(self) -> None:
        kind = self._document.kind
        own = () if self._system is CORE else self._system.fields.get(kind, ())
        for field in (*CORE.fields.get(kind, ()), *own):
            if field.path.startswith("system."):
                continue
            for pointer, value in _values_at(self._fields, field.path.split(".")):
                self._add(pointer, value, field)
                if not isinstance(value, str):
                    self.not_text.append((pointer, value))
        if not self._texts and dig(self._fields, "text.format") == _MARKDOWN_FORMAT:
            self._add(("text", "markdown"), dig(self._fields, "text.markdown"), Field("text.markdown"))

    def _add_by_look(self, declared: dict[Pointer, Any]) -> None:
        for pointer, value in _strings(self._fields["system"], ("system",)):
            if pointer in declared or _looks_like_text(pointer, value):
                self._add(pointer, value)

    def _add_by_table(self, declared: dict[Pointer, Any]) -> None:
        found = [
            Text(pointer, value, field)
            for field in self._system.fields.get(self._document.kind, ())
            for pointer, value in _values_at(self._fields, field.path.split("."))
        ]
        for text in found:
            self._add(*text)
        for text in found:
            self._add_inner_strings(text)
        for pointer, value in declared.items():
            if not self._is_in_part(pointer):
                self._add(pointer, value)
        self._note_unused()

    def _add_inner_strings(self, text: Text) -> None:
        """Takes the texts from a list or an object that stands where the system expects one string."""
        if isinstance(text.value, dict | list):
            for pointer, value in _strings(text.value, text.pointer):
                is_secret = text.field.private or _field_named(pointer).private
                self._add(pointer, value, text.field._replace(private=is_secret))

    def _note_unused(self) -> None:
        # Counting end tags is far quicker than visiting every value, and nearly always shows that none is left.
        if self._document.packed.count(b"</") <= sum(text.value.count("</") for text in self._texts.values()):
            return
        for pointer, value in _strings(self._fields["system"], ("system",)):
            is_read = pointer in self._texts or self._is_in_part(pointer)
            if not is_read and "</" in value and _looks_like_text(pointer, value):
                self.unused.append(pointer)

    def _is_in_part(self, pointer: Pointer) -> bool:
        """Whether a value is in one of the lists whose members are read as documents of their own."""
        path = ".".join(map(str, pointer))
        return any(path.startswith(f"{part}.") for part in self._system.parts)


def _values_at(data: Any, path: list[str], pointer: Pointer = ()) -> list[tuple[Pointer, Any]]:
    """Finds the values at a path that are not empty. A bare string may stand for `{value: string}`."""
    for step in path:
        if isinstance(data, dict) and step != "*":
            data, pointer, path = data.get(step), (*pointer, step), path[1:]
        elif isinstance(data, dict | list):
            members = [(key, value) for key, value in _members(data) if step in ("*", str(key))]
            return [found for key, value in members for found in _values_at(value, path[1:], (*pointer, key))]
        elif not (isinstance(data, str) and step in _WRAPPED_KEYS):
            return []
    return [(pointer, data)] if data else []


def _members(data: dict[str, Any] | list[Any]) -> Iterator[tuple[str | int, Any]]:
    return iter(data.items()) if isinstance(data, dict) else enumerate(data)


def _strings(data: Any, pointer: Pointer) -> list[tuple[Pointer, str]]:
    """Gives every string at any depth that is not empty."""
    found = []

    def visit(holder: Any, above: Pointer) -> None:
        for key, value in holder.items() if type(holder) is dict else enumerate(holder):
            if not value:
                continue
            if type(value) is str:
                found.append(((*above, key), value))
            elif type(value) in (dict, list):
                visit(value, (*above, key))

    visit({pointer[-1]: data}, pointer[:-1])
    return found


def _looks_like_text(pointer: Pointer, value: str) -> bool:
    if _is_descriptive(pointer[-2:]):
        return True
    if not _TAGGED.search(value):
        return False
    # Scripts build HTML in their strings, but do not start with it.
    is_named_as_code = any(_CODE_NAME.search(spaced(str(key)).lower()) for key in pointer)
    return not is_named_as_code or value.lstrip().startswith("<")


@lru_cache(maxsize=4096)
def _is_descriptive(last_keys: Pointer) -> bool:
    """Tells a text by its name, which is often one level above it: `description.value`, `notes.gm`."""
    key = str(last_keys[-1])
    names = last_keys if key in _PLAIN_KEYS or is_private(key) else (key,)
    return any(_DESCRIPTIVE.search(str(name)) for name in names)


def _field_named(pointer: Pointer) -> Field:
    """Makes a heading for a text from its keys, and tells from them whether it is private."""
    keys = [str(key) for key in pointer]
    words = [key for key in keys if key not in _PLAIN_KEYS and not key.isdigit()]
    label = spaced(words[-1]).capitalize() if words else None
    return Field(".".join(keys), label, private=any(map(is_private, keys)))
