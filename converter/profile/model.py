"""The game profile as plain data: what is known of one game system's types, fields, labels and enrichers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from converter.model import Document

ANY_KEY = "*"
"""In a path, it stands for every position in a list, and for every key of an object whose keys are free."""

Kind = Literal["any", "object", "list", "number", "boolean", "text", "html", "formula", "uuid", "id", "file"]

Value = str | int | float | bool | None | tuple[str | int | float | bool | None, ...]
"""A value that can be counted. A list of plain values is a tuple."""


class Usage(NamedTuple):
    """How a sample of the documents uses one field. Inside a list, each member counts once."""

    chances: int
    """How often the object that would hold the field occurs."""
    filled: int
    """How often the field has a value other than null, an empty text, an empty list or an empty object."""
    values: tuple[tuple[Value, int], ...]
    """The most common values with their counts, most common first. Of those that occur once, only short words."""

    def share(self, value: Value) -> float:
        """Gives the part of all chances in which the field has this value, from 0 to 1."""
        return sum(count for known, count in self.values if known == value) / max(self.chances, 1)


@dataclass(slots=True)
class FieldProfile:
    """One field, with the fields inside it. What is not known stays empty."""

    kind: Kind = "any"
    label: str = ""
    choices: dict[str, str] = field(default_factory=dict)
    """The label of each known value."""
    minimum: float | None = None
    maximum: float | None = None
    default: Any = None
    private: bool = False
    """Only the game master may see it."""
    derived: bool = False
    """The system computes it when it prepares a document, and it is not stored."""
    closed: bool = False
    """The schema lists all the keys of this object, so any other key names nothing."""
    fields: dict[str, FieldProfile] = field(default_factory=dict, repr=False)
    """The fields of an object by key. The members of a list, or of an object with free keys, are under `ANY_KEY`."""
    variants: dict[str, FieldProfile] = field(default_factory=dict, repr=False)
    """For an object whose schema depends on its own `type` key: the schema for each type."""
    usage: Usage | None = None

    def child(self, key: str | int) -> FieldProfile | None:
        """Gives the field under a key or list position. Of several variants, the first that has it is taken."""
        for shape in (self, *self.variants.values()):
            if found := shape.fields.get(str(key)) or shape.fields.get(ANY_KEY):
                return found
        return None

    def walk(self, path: str = "") -> Iterator[tuple[str, FieldProfile]]:
        """Yields every field inside this one with its dotted path. A path comes once for each variant that has it."""
        for shape in (self, *self.variants.values()):
            for key, child in shape.fields.items():
                inner = f"{path}.{key}" if path else key
                yield inner, child
                yield from child.walk(inner)


@dataclass(slots=True)
class TypeProfile:
    """One type of document, such as an Item of the type `weapon`. Paths start at the record: `system.price`."""

    kind: str
    subtype: str
    label: str = ""
    exact: bool = False
    """The fields come from the system's own schema."""
    root: FieldProfile = field(default_factory=lambda: FieldProfile("object"), repr=False)

    def field_at(self, path: str | Sequence[str | int]) -> FieldProfile | None:
        """Gives the field at a dotted path or a pointer, which may hold real ids and list positions."""
        found = self.root
        for key in path.split(".") if isinstance(path, str) else path:
            child = found.child(key)
            if child is None:
                return None
            found = child
        return found

    def declare(self, path: str) -> FieldProfile:
        """Gives the field at a dotted path, after adding it and the fields above it if they are new."""
        found = self.root
        for key in path.split("."):
            found = found.fields.setdefault(key, FieldProfile())
        return found


class EnricherPattern(NamedTuple):
    """A regular expression that the system registers for an enricher, as JavaScript writes it."""

    source: str
    flags: str = ""
    id: str = ""


@dataclass(slots=True)
class Profile:
    """What is known of one game system."""

    system: str
    types: dict[tuple[str, str], TypeProfile] = field(default_factory=dict, repr=False)
    """By document class and type."""
    strings: dict[str, str] = field(default_factory=dict, repr=False)
    """The language files of one language, by dotted key."""
    english: dict[str, str] = field(default_factory=dict, repr=False)
    """The same in English, if there are any. Keys are English, so these show whether a string is a key's label."""
    tables: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)
    """The system's tables of labels, such as `damageTypes`: for each table, the label of each key."""
    conditions: dict[str, str] = field(default_factory=dict, repr=False)
    """The label of each condition, by id."""
    enrichers: list[EnricherPattern] = field(default_factory=list, repr=False)
    running: bool = False
    """The system's code has started, so `tables`, `conditions` and `enrichers` are what it registers."""

    def declare(self, kind: str, subtype: str) -> TypeProfile:
        """Gives a type, after adding it if it is new."""
        if (kind, subtype) not in self.types:
            self.types[kind, subtype] = TypeProfile(kind, subtype)
        return self.types[kind, subtype]


@dataclass(slots=True)
class Profiles:
    """The profile of each game system of a run, by the system's id."""

    systems: dict[str, Profile] = field(default_factory=dict)

    def declare(self, system: str) -> Profile:
        """Gives a system's profile, after adding it if it is new."""
        if system not in self.systems:
            self.systems[system] = Profile(system)
        return self.systems[system]

    def of(self, document: Document) -> Profile:
        """Gives the profile of a document's system. It is empty if nothing is known."""
        return self.systems.get(document.system) or Profile(document.system)

    def type_of(self, document: Document) -> TypeProfile:
        """Gives the profile of a document's type. It is empty if nothing is known."""
        known = self.of(document).types.get((document.kind, document.subtype))
        return known or TypeProfile(document.kind, document.subtype)
