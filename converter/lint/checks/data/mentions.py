"""Walks a document's data once, and keeps the few strings that name something else or that are to be rolled."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from converter.arithmetic.rolls import references_in
from converter.facts import Data, DocumentFact
from converter.lint.check import Context
from converter.model import DataField, Document, Fix, Package, Pointer
from converter.offsets import Edit
from converter.profile import ANY_KEY
from converter.profile.keys import looks_like_id
from converter.systems.data import conventions_of

Kind = Literal["uuid", "id", "own id", "pack", "file", "formula", "reference", "effect key", "language key", "tag"]
"""An `own id` names another part of the same record. A `tag` is a long name after a colon, such as `feat:sea-legs`."""

LONGEST_FORMULA = 1_000
"""A longer string is not taken for a formula."""

# These fields of a document name nothing, or nothing that it needs.
_BOOKKEEPING = frozenset(("_id", "_key", "_stats", "ownership", "permission", "name", "author", "folder", "origin"))
_LINKS = ("uuid", "id", "own id")
# Where a document came from is no link, and neither is what a module remembers in its flags.
_HISTORY = re.compile(r"^flags\.|(?:^|\.)origin$|[sS]ource(?:Id|Uuid)?$")
_ID_LENGTH = 16
_REMEMBERED = 8_192
_PACK_UUID = re.compile(r"(?<![\w.])Compendium(?:\.[\w-]+){3,}(?![\w.$*{-])")
_PACK_IN_CODE = re.compile(r"""packs\.get\(\s*["'`]([\w-]+\.[\w-]+)["'`]\s*\)""")
_WHOLE_VALUES: dict[Kind, re.Pattern[str]] = {
    "uuid": re.compile(r"Compendium\.[\w-]+\.[\w-]+\.[^{}<>|\n]+|[A-Z][A-Za-z]+\.[A-Za-z0-9]{16}(?:\.[\w.]+)?"),
    "file": re.compile(
        r"(?:https?://localhost[:0-9]*)?/?(?:modules|systems|worlds)[/\\][^<>\n\"]+\.\w{2,5}(?:\?[\w=&]*)?"
    ),
    "language key": re.compile(r"[A-Z][\w-]+\.[A-Za-z][\w.-]*\s*"),
    # Short names and numbers often differ by one character on purpose, so a slip in them cannot be told.
    "tag": re.compile(r"[a-z][a-z-]*(?::[a-z-]+)*:[a-z-]{7,}"),
}
# Dice, a reference, mistyped dice, or a number and an operator before a word.
_ROLL = re.compile(r"(?<![\w#])[0-9]*[a-z]?d[0-9]|(?<!\w)@[a-z]|^[0-9]+(?:[a-z][0-9]| ?[+*] ?[a-z])")


class Mention(NamedTuple):
    """A string in a document's data, or a part of one."""

    pointer: Pointer
    field: str
    """The dotted path, with `*` for each id and position, so that it is the same in all documents of a type."""
    text: str
    start: int = 0

    def place_in(self, document: Document) -> DataField:
        return DataField(document, self.pointer, self.start, self.start + len(self.text))

    def replaced_by(self, text: str, safe: bool = False) -> Fix:
        return Fix((Edit(self.start, self.start + len(self.text), text),), safe)


Found = tuple[Document, Mention]
_Stored = tuple[Kind, Pointer, str, str, int]
"""A mention after its kind, as a plain tuple for the cache."""


@DocumentFact
def mentions_in(document: Document, data: Data) -> tuple[_Stored, ...]:
    """Gives the mentions, each with its kind. The document's passages are left to the checks of text."""
    return _Collector(document).collect(data)


def documents_of_kind(packages: Iterable[Package], *kinds: str) -> Iterator[Document]:
    """Yields the documents of some classes that stand in a pack, or directly in an Adventure."""
    packs = [pack for package in packages for pack in package.packs if pack.form != "translation"]
    for root in (document for pack in packs for document in pack.documents):
        if root.kind in kinds:
            yield root
        elif root.kind == "Adventure":
            yield from (child for child in root.children if child.kind in kinds)


def all_mentions(context: Context, *kinds: Kind) -> list[list[Found]]:
    """Gives the mentions of each of these kinds in all the packages."""
    by_kind = context.once(_mentions_by_kind)
    return [by_kind[kind] for kind in kinds]


def _mentions_by_kind(context: Context) -> dict[Kind, list[Found]]:
    found: dict[Kind, list[Found]] = defaultdict(list)
    for document, mentions in context.documents.having(mentions_in):
        for kind, pointer, field, text, start in mentions:
            found[kind].append((document, Mention(pointer, field, text, start)))
    return found


@lru_cache(maxsize=_REMEMBERED)
def field_of(pointer: Pointer) -> str:
    """Gives the dotted path of a pointer, with `*` for each id and position."""
    return ".".join(key if isinstance(key, str) and not looks_like_id(key) else ANY_KEY for key in pointer)


def is_formula_key(key: str | int) -> bool:
    return isinstance(key, str) and key.endswith(("formula", "Formula"))


@lru_cache(maxsize=_REMEMBERED)
def _kind_of_whole(text: str) -> Kind | None:
    for kind, pattern in _WHOLE_VALUES.items():
        if pattern.fullmatch(text):
            return kind
    return None


@lru_cache(maxsize=_REMEMBERED)
def _may_be_rolled(text: str) -> bool:
    return bool(_ROLL.search(text))


class _Collector:
    def __init__(self, document: Document) -> None:
        self._found: list[_Stored] = []
        self._own_ids: set[str] = set()
        self._ids: list[tuple[Pointer, str]] = []
        self._not_links = conventions_of(document.system).not_links
        depth = len(document.pointer)
        skipped = [passage.pointer[depth:] for passage in document.passages]
        skipped += [child.pointer[depth:] for child in document.children]
        # Old records have `data` where `fields()` has `system`.
        self._skipped = {("system", *each[1:]) if each[:1] == (document.data_key,) else each for each in skipped}

    def collect(self, data: Data) -> tuple[_Stored, ...]:
        self._walk({key: value for key, value in data.items() if key not in _BOOKKEEPING}, ())
        for pointer, text in self._ids:
            is_own = pointer[-1] != "_id" and text in self._own_ids
            self._add("own id" if is_own else "id", pointer, text)
        return tuple(self._found)

    def _walk(self, container: Any, pointer: Pointer) -> None:
        # This loop sees millions of values, so it does as little as it can for most of them.
        for key, value in container.items() if type(container) is dict else enumerate(container):
            if not value:
                continue
            kind = type(value)
            if kind is str:
                # Most strings are one short word, and only a formula can be that.
                if len(value) >= _ID_LENGTH or not value.isalpha() or is_formula_key(key):
                    self._read(value, (*pointer, key))
            elif kind is dict or kind is list:
                # An entry under a position or an id may be a document, or may be named elsewhere.
                if not isinstance(key, str) or len(key) == _ID_LENGTH or key == "_stats":
                    self._enter_special(value, (*pointer, key))
                else:
                    self._walk(value, (*pointer, key))

    def _enter_special(self, container: Any, pointer: Pointer) -> None:
        if isinstance(key := pointer[-1], str):
            self._own_ids.add(key)
        if key != "_stats" and pointer not in self._skipped:
            self._walk(container, pointer)

    def _read(self, text: str, pointer: Pointer) -> None:
        if text.isdigit() or pointer in self._skipped:
            return
        if len(text) == _ID_LENGTH and looks_like_id(text):
            self._read_id(text, pointer)
        elif pointer[-1] == "key" and pointer[-3:-2] == ("changes",):
            self._add("effect key", pointer, text)
        elif kind := _kind_of_whole(text):
            self._add(kind, pointer, text)
        else:
            self._read_parts(text, pointer)

    def _read_id(self, text: str, pointer: Pointer) -> None:
        if pointer[-1] == "_id":
            self._own_ids.add(text)
            # Such an id only repeats its entry's key, or is that of a scene's wall or the like.
            if text in pointer or pointer[0] != "system":
                return
        self._ids.append((pointer, text))

    def _read_parts(self, text: str, pointer: Pointer) -> None:
        if "Compendium." in text:
            for uuid in _PACK_UUID.finditer(text):
                self._add("uuid", pointer, uuid[0], uuid.start())
        if pointer[0] == "command":
            for call in _PACK_IN_CODE.finditer(text):
                self._add("pack", pointer, call[1], call.start(1))
        is_code = pointer[0] in ("command", "flags")
        if is_code or len(text) > LONGEST_FORMULA:
            return
        if is_formula_key(pointer[-1]) or _may_be_rolled(text):
            self._add("formula", pointer, text)
        if "@" in text:
            for path, start in roll_data_in(text):
                self._add("reference", pointer, path, start)

    def _add(self, kind: Kind, pointer: Pointer, text: str, start: int = 0) -> None:
        field = field_of(pointer)
        if kind not in _LINKS or self._is_followed(field):
            self._found.append((kind, pointer, field, text, start))

    def _is_followed(self, field: str) -> bool:
        return not _HISTORY.search(field) and not (self._not_links and self._not_links.match(field))


def roll_data_in(text: str) -> Iterator[tuple[str, int]]:
    """Yields the path of each `@` reference in a text, and where it starts. Links and addresses are not references."""
    for reference in references_in(text):
        is_address = text[: reference.start][-1:].isalnum() and text[reference.start - 1] != "d"
        is_link = reference.path[0].isupper() and text.startswith("[", reference.end)
        path = reference.path.rstrip(".")
        if path and not is_address and not is_link:
            yield path, text.index(path, reference.start)
