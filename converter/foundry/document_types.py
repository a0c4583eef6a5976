"""The types of document that a manifest declares under `documentTypes`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from converter.model import Package


class DocumentType(NamedTuple):
    kind: str
    subtype: str
    """As documents store it, which for a module's type is with the module's id before it."""
    settings: dict[str, Any]

    def paths(self, setting: str) -> list[str]:
        """Gives the paths under a setting such as `htmlFields`. Each starts from the document's `system`."""
        return [path.removeprefix("system.") for path in names_in(self.settings.get(setting))]


def document_types(package: Package) -> Iterator[DocumentType]:
    prefix = "" if package.kind == "system" else f"{package.id}."
    for kind, subtypes in objects_in(package.manifest.get("documentTypes")):
        for subtype, settings in objects_in(subtypes):
            yield DocumentType(kind, f"{prefix}{subtype}", settings)


def objects_in(value: object) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields the members of an object that are objects themselves, with their keys."""
    if isinstance(value, dict):
        yield from ((key, member) for key, member in value.items() if isinstance(member, dict))


def names_in(value: object) -> list[str]:
    """Gives the texts in a list, the keys of an object, or a single text."""
    members = value if isinstance(value, list | dict) else [value]
    return [name for name in members if isinstance(name, str) and name]
