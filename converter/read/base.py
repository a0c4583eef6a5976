"""What a container's reader is given and what it gives back."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from converter.model import Document, Fault, File, Pointer


class HtmlField(NamedTuple):
    """A field that a manifest declares to be HTML in some type of one document class."""

    kind: str
    path: str
    """From the document's `system`. `*` is any key or position."""


class Job(NamedTuple):
    """One container to read, with what a manifest or an Adventure says it holds."""

    file: File
    kind: str | None = None
    system: str = ""
    companions: tuple[File, ...] = ()
    """The other files of a container that is a folder."""
    only_translations: bool = False
    html_fields: tuple[HtmlField, ...] = ()


class ListedChild(NamedTuple):
    """A document that its parent only names, because it has a file of its own."""

    parent: Document
    kind: str
    address: str
    """A relative path if the parent is an Adventure, and otherwise a database key such as `!actors.items!A1.I1`."""
    pointer: Pointer
    """Where the parent's record names it."""


@dataclass
class Translation:
    """What a Babele file says of its pack as a whole."""

    label: str = ""
    mapping: dict[str, str] = field(default_factory=dict)
    folder_names: dict[str, str] = field(default_factory=dict)
    extends: tuple[str, ...] = ()


@dataclass
class ReadResult:
    """All that one container holds. It depends on nothing but the job and the bytes of its files."""

    documents: list[Document] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    from_pack: bool = False
    """The documents have database keys, so they are a pack's and not a world's exports."""
    translation: Translation | None = None
    for_its_folder: Translation | None = None
    """What a Babele project's mappings or pack folders add to each translation beside them."""
    labels: dict[str, str] | None = None
    """A language file's strings."""
    listed_children: list[ListedChild] = field(default_factory=list)
    child_keys: dict[Document, str] = field(default_factory=dict)
    """The database key of each of `documents` that belongs inside a document of another file."""
    fields: dict[Document, dict[str, Any]] = field(default_factory=dict)
    """The `fields()` that the reader had at hand, which saves unpacking them. They are not cached."""
