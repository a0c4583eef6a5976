"""The one model that every stage works on: packages hold packs, packs documents, and documents passages."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, cast

from converter.markup.parsed import Parsed, parse
from converter.offsets import Edit, OffsetMap

Severity = Literal["error", "warning", "note"]
Pointer = tuple[str | int, ...]
"""The way from the root of a JSON or YAML file to one value."""

_NONE, _LIMITED = 0, 1
"""The levels of ownership that do not let a player read a document."""

OUTPUT_RECORD = ".compendium-output.json"
"""Lists what a run wrote, so that it is never read as input and the next run can tell it from the user's files."""


def dig(data: Any, path: str) -> Any:
    """Gives the value at a dotted path, or None."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


class CompendiumError(Exception):
    """The job cannot be done at all. The message is for the user and names the cause."""


class File(NamedTuple):
    """A file on disk, a member of a zip, or standard input."""

    name: str
    """As findings show it: starts with the path as given, and uses `/`."""
    location: str | None = None
    """Its path on disk. A string is many times quicker to make, hash and pickle than a `Path`."""
    member: str | None = None
    """Its name inside the zip at `location`."""
    data: bytes | None = None
    syntax: Literal["text", "json", "yaml", "database"] = "text"

    @property
    def path(self) -> Path | None:
        return Path(self.location) if self.location else None


Facts = tuple[tuple[Any, ...], str, dict[str, Any]]
"""What was worked out from one text or document. Only `facts.py` reads and writes these, and it names the parts."""


class _PickledAsTuple:
    """A data class that is pickled as its values, without their names. That is a quarter quicker, both ways."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]
    """The names of its fields, which `dataclass` sets."""

    def __getstate__(self) -> tuple[Any, ...]:
        return _getter_of(self.__match_args__)(self)

    def __setstate__(self, values: tuple[Any, ...]) -> None:
        type(self).__init__(self, *values)


@cache
def _getter_of(names: tuple[str, ...]) -> Callable[[object], tuple[Any, ...]]:
    return attrgetter(*names)


@dataclass(slots=True, eq=False)
class Passage(_PickledAsTuple):
    """One text field of a document."""

    document: Document = field(repr=False)
    field: str
    raw: str
    """As saved."""
    html: str
    """As later stages read it: made from plain text or Markdown if need be, and repaired."""
    file: File
    pointer: Pointer = ()
    offset: int = 0
    """Where `raw` starts in a text file."""
    origins: tuple[OffsetMap, ...] = ()
    """The way back from `html` to `raw`, latest change first."""
    markup: Literal["html", "markdown", "text"] = "html"
    role: Literal["body", "name", "unshown"] = "body"
    """A `name` is a translated title. An `unshown` text, such as a tooltip, is checked but not published."""
    label: str | None = None
    """A heading that sets it apart from the document's main text."""
    private: bool = False
    redacted: bool = False
    """Secrets were taken out of `html`."""
    flattened: bool = False
    """The diff that follows the clean text in a Weblate paste."""
    babele_key: str | None = None
    facts: Facts | None = None

    @property
    def parsed(self) -> Parsed:
        return parse(self.html)

    @property
    def key(self) -> str:
        return self.babele_key or f"{self.document.uuid}:{self.field}"


@dataclass(slots=True, eq=False)
class Document(_PickledAsTuple):
    """A Foundry document, an entry of a translation, or a loose file."""

    kind: str
    """Foundry's class, such as `Item`; `Text` for a loose file; `Entry` where a translation does not say."""
    id: str
    """For an entry of a translation, the name or id that it is keyed by. Empty if there is none."""
    name: str
    file: File
    pointer: Pointer = ()
    subtype: str = ""
    system: str = ""
    """The id of its game system, if known."""
    uuid: str = ""
    passages: list[Passage] = field(default_factory=list, repr=False)
    children: list[Document] = field(default_factory=list, repr=False)
    parent: Document | None = field(default=None, repr=False)
    pack: Pack = field(default=cast("Pack", None), repr=False)
    """Set by `Pack.add`. While a worker reads its file, it has none."""
    folder: str | None = None
    sort: float = 0
    modified: float = 0
    ownership: int | None = None
    packed: bytes = field(default=b"", repr=False)
    """Its data, marshalled. As objects it would triple the memory of a run."""
    data_key: str = "system"
    """What the file calls the field that `fields()` gives as `system`. Up to Foundry 9 that was `data`."""
    original: Document | None = field(default=None, repr=False)
    """For an entry of a translation, the document that it translates, if that was supplied."""
    facts: Facts | None = field(default=None, repr=False)

    def fields(self) -> dict[str, Any]:
        """Gives a fresh copy of its data, without the documents inside it."""
        unpacked: dict[str, Any] = marshal.loads(self.packed) if self.packed else {}
        return unpacked

    def walk(self) -> Iterator[Document]:
        """Yields this document and all inside it."""
        yield self
        for child in self.children:
            if child.children:
                yield from child.walk()
            else:
                yield child

    @property
    def root(self) -> Document:
        return self.parent.root if self.parent else self

    @property
    def untranslated(self) -> Document:
        """The document that it translates, or else itself."""
        return self.original or self

    def is_hidden(self) -> bool:
        """Whether its own setting hides it from players.

        Ownership counts in a world and in an Adventure, which is imported into one. In a pack it counts only for pages.
        """
        if self.kind == "JournalEntryPage":
            return self.ownership in (_NONE, _LIMITED)
        if not self.parent and self.pack.private:
            return True
        is_in_world = self.parent.kind == "Adventure" if self.parent else self.pack.form == "world"
        return is_in_world and self.kind != "Folder" and self.ownership in (None, _NONE, _LIMITED)

    def adopt(self, child: Document) -> None:
        child.parent = self
        self.children.append(child)

    def lineage(self) -> Iterator[Document]:
        """Yields this document and all that it is inside, innermost first."""
        document: Document | None = self
        while document:
            yield document
            document = document.parent


@dataclass(slots=True, eq=False)
class Pack:
    """Documents whose ids are unique among themselves."""

    name: str
    label: str
    package: Package = field(repr=False)
    form: Literal["compendium", "world", "unlisted", "loose", "translation"]
    """An `unlisted` pack came without its manifest. `loose` holds one folder's exports and text files."""
    folder_path: tuple[str, ...] = ()
    """The folders that the pack itself stands in."""
    private: bool = False
    incomplete: bool = False
    """Not found, or not all readable, so a link into it cannot be called dead."""
    missing: bool = False
    """The manifest declares it, but it was not found."""
    kind: str = ""
    """The class of its documents, as the manifest declares it."""
    documents: list[Document] = field(default_factory=list, repr=False)
    mapping: dict[str, str] = field(default_factory=dict, repr=False)
    """For a translation, named `<package>.<pack>`: the document path of each field that the project adds."""
    folder_names: dict[str, str] = field(default_factory=dict, repr=False)
    """For a translation: folders by their original names."""
    file: File | None = None
    """For a translation: its file."""
    extends: tuple[str, ...] = ()
    """For a translation: the packs whose translations it inherits."""

    def add(self, document: Document) -> None:
        self.documents.append(document)
        for member in document.walk():
            member.pack = self


@dataclass(slots=True, eq=False)
class Package:
    """A module, system or world; or, with no id, what one input holds without a manifest."""

    id: str
    title: str
    kind: Literal["module", "system", "world", "loose"]
    packs: list[Pack] = field(default_factory=list, repr=False)
    languages: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)
    """Labels by language code and dotted key."""
    language_files: list[tuple[str, File]] = field(default_factory=list, repr=False)
    """The files that those come from, each with its language code."""
    files: dict[str, File] = field(default_factory=dict, repr=False)
    """Everything under its root, by `File.name`. Images come from here and nowhere else."""
    roots: tuple[str, ...] = ()
    """The prefixes of `File.name` that its asset paths may start from."""
    manifest: dict[str, Any] = field(default_factory=dict, repr=False)
    manifest_file: File | None = None
    template: dict[str, Any] = field(default_factory=dict, repr=False)
    """A system's template.json, which gives the default data of each type of document."""
    withheld: list[Document] = field(default_factory=list, repr=False)
    """The documents that were taken out for an audience of players."""

    def documents(self) -> Iterator[Document]:
        for pack in self.packs:
            for document in pack.documents:
                yield from document.walk()

    def passages(self) -> Iterator[Passage]:
        for document in self.documents():
            yield from document.passages


class Span(NamedTuple):
    """A stretch of `passage.html` or, if `in_raw`, of `passage.raw`."""

    passage: Passage
    start: int = 0
    end: int = 0
    in_raw: bool = False

    def as_saved(self) -> Span:
        start, end = self.start, self.end
        for offsets in () if self.in_raw else self.passage.origins:
            start, end = offsets.span(start, end)
        return Span(self.passage, start, end, in_raw=True)


class DataField(NamedTuple):
    """One value in a document's data. For a string, `start` and `end` may narrow it to a part."""

    document: Document
    pointer: Pointer
    """The way to the value from `document.fields()`."""
    start: int = 0
    end: int = 0

    @property
    def path(self) -> str:
        return ".".join(map(str, self.pointer))


class Fix(NamedTuple):
    """Edits to the text of the fault's span, or to the string in its field. One that is not `safe` is a guess."""

    edits: tuple[Edit, ...]
    safe: bool = True


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong, at a place in the model. Only those that are reported are traced to a line, as findings."""

    code: str
    severity: Severity
    message: str
    where: Span | DataField | Document | File
    suggestion: str | None = None
    fix: Fix | None = None
    text: str | None = None
    """The offending source, where that is not simply what the span covers."""
    position: tuple[int, int] | None = None
    """Line and column, where a parser gave them."""
    source_text: str | None = None
    translated_text: str | None = None
    """For a fault in a translation, the words around it in the source and in the translation."""
