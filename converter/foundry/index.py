"""What a link leads to, among the packages that were supplied."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from converter.foundry.classes import CHILDREN, EMBEDDED_CLASSES, PACK_CLASSES, WORLD_CLASSES
from converter.foundry.links import ID, Link
from converter.foundry.mapping import is_part
from converter.model import Document, Pack, Package

Status = Literal["found", "guessed", "dead", "malformed", "world", "unchecked", "withheld"]

WORLD = "the world"
_PUNCTUATION = re.compile(r"[\W_]+")


class Target(NamedTuple):
    status: Status
    """`guessed`: by its label, for want of ids. `world`: from a pack to outside any pack. `withheld`: from players."""
    document: Document | None = None
    """If `dead`, the innermost document on the way that does exist."""
    detail: str = ""
    """What is missing, wrong or not supplied."""


@lru_cache(maxsize=8192)
def squashed(name: str) -> str:
    """Gives a name without its case, spaces and punctuation."""
    return _PUNCTUATION.sub("", name).casefold()


class _Siblings:
    """Documents by id and by name. The first of two that share one wins."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._by_id: dict[str, list[Document]] = defaultdict(list)
        self._by_name: dict[str, list[Document]] = defaultdict(list)
        self.lacks_ids = False
        for document in documents:
            self.lacks_ids |= document.id in ("", document.name)
            self._by_id[document.id].append(document)
            self._by_name[document.name].append(document)

    def find(self, kind: str | None, key: str, by_name: bool = False) -> Document | None:
        """Finds a document of one class or, with no `kind`, of any class but Folder."""
        for document in (self._by_name if by_name else self._by_id).get(key, ()):
            fits = document.kind in (kind, "Entry") if kind else document.kind != "Folder"
            if fits:
                return document
        return None


class Index:
    """Resolves links. `packages` are the input, and come before the `others`, which are only targets."""

    def __init__(
        self,
        packages: Sequence[Package],
        others: Sequence[Package] = (),
        linked_by_name: Container[str] = (),
        redirects: Mapping[str, str] | None = None,
    ) -> None:
        self.packages = [*packages, *others]
        self._linked_by_name = linked_by_name
        """The systems whose sources have names in their UUIDs."""
        self._redirects = redirects or {}
        """The pack that a system opens in place of one whose package is not installed."""
        self.translations = _by_original(packages)
        self._all_packs = [pack for package in self.packages for pack in package.packs]
        self._undeclared_packs = [pack for pack in self._all_packs if pack.form != "compendium"]
        self.packs: dict[str, list[Pack]] = defaultdict(list)
        """Declared packs by `<package>.<pack>`."""
        for pack in self._all_packs:
            if pack.form == "compendium":
                self.packs[f"{_id_in_uuids(pack.package)}.{pack.name}"].append(pack)
        self._supplied = set(map(_id_in_uuids, self.packages))
        self._withheld = _Siblings(document for package in self.packages for document in package.withheld)
        self._scopes: dict[object, _Siblings] = {}

    def resolve(self, link: Link, origin: Document) -> Target:
        """Gives the target as a reader of `origin` gets it: translated, if it has been."""
        target = self.resolve_untranslated(link, origin)
        if target.status == "found" and target.document in self.translations:
            own = self._by_language.get((target.document, origin.pack.folder_path))
            return Target("found", own or self.translations[target.document])
        if target.status != "found" and self.is_withheld(link):
            return Target("withheld")
        if target.status == "unchecked" and origin.pack.form == "translation" and (guess := self._spelled_by(link)):
            return Target("guessed", guess)
        return target

    def resolve_untranslated(self, link: Link, origin: Document) -> Target:
        origin = origin.untranslated
        parts = link.target.split(".")
        if len(parts) < 2 or not parts[-1]:
            return Target("malformed", detail="a UUID is a class and an id, or Compendium, a pack and an id")
        if not parts[0]:
            return self._relative(parts, origin)
        if parts[0] == "Compendium":
            return self._in_pack(parts, link.by_name or origin.system in self._linked_by_name)
        if parts[0] in WORLD_CLASSES or link.by_name:
            return self._in_world(parts, link.by_name, origin)
        return Target("malformed", detail=f"{parts[0]} is not a document class")

    def is_withheld(self, link: Link) -> bool:
        """Whether it leads to, or into, a document that was taken out."""
        steps = link.target.split(".")
        by_id = any(self._withheld.find(None, step) for step in steps if ID.fullmatch(step))
        return by_id or bool(self._withheld.find(None, steps[-1], by_name=True))

    def find(self, uuid: str, origin: Document) -> Document | None:
        target = self.resolve(Link(0, 0, uuid), origin)
        return target.document if target.status == "found" else None

    def named(self, name: str) -> list[Document]:
        """Gives the documents of that name, ignoring case and punctuation."""
        return self._by_name.get(squashed(name), [])

    def translated_as(self, name: str) -> Document | None:
        """Gives an entry by its translated name, which is what the running game finds it by."""
        return self._by_translated_name.get(name)

    def translated_target(self, link: Link) -> Document | None:
        return self.translated_as(link.target.rpartition(".")[2]) if link.by_name else None

    def having_id(self, identifier: str) -> list[Document]:
        return self._by_id.get(identifier, [])

    def _in_pack(self, parts: list[str], by_name: bool) -> Target:
        if len(parts) < 4:
            return Target("malformed", detail="a compendium UUID needs a package, a pack and an id")
        package, pack = parts[1], f"{parts[1]}.{parts[2]}"
        kind, path = (parts[3], parts[4:]) if parts[3] in PACK_CLASSES and parts[4:] else (None, parts[3:])
        if pack in self.packs:
            return self._in_declared_pack(pack, kind, path, by_name)
        if package in self._supplied:
            return Target("dead", detail=f"{package} has no pack {parts[2]}")
        if found := self._redirected(pack, kind, path, by_name) or self._without_manifest(pack, kind, path, by_name):
            return found
        # A lone id of the wrong length proves nothing: a few real documents have one.
        problem = None if by_name or len(path) == 1 else _shape_problem(path)
        return Target("malformed", detail=problem) if problem else Target("unchecked", detail=package)

    def _in_declared_pack(self, pack: str, kind: str | None, path: list[str], by_name: bool) -> Target:
        # Foundry asks the pack for the id, whatever class the UUID names.
        kind = kind if kind == "Folder" else None
        scope = self._scope(pack, self.packs[pack])
        target = self._descend(scope, kind, path, by_name, pack)
        # The target may be in a file that was not read, or may get its id from the package's build.
        may_be_unseen = scope.lacks_ids or any(each.incomplete for each in self.packs[pack])
        is_unsure = target.status == "dead" and not target.document and may_be_unseen
        return Target("unchecked", detail=pack) if is_unsure else target

    def _redirected(self, pack: str, kind: str | None, path: list[str], by_name: bool) -> Target | None:
        """Finds the target in the pack that a system opens instead. A miss proves nothing about the pack named."""
        other = self._redirects.get(pack, "")
        target = self._in_declared_pack(other, kind, path, by_name) if other in self.packs else None
        return target if target and target.status == "found" else None

    def _without_manifest(self, pack: str, kind: str | None, path: list[str], by_name: bool) -> Target | None:
        """Finds the target in the unlisted packs and translations, which keep their ids."""
        namesakes = (each for each in self._undeclared_packs if each.name in (pack, pack.partition(".")[2]))
        target = self._descend(self._scope(("named", pack), namesakes), kind, path, by_name, pack)
        if target.status != "found":
            # In a pack of another name, only an id is proof enough.
            target = self._descend(self._scope("undeclared", self._undeclared_packs), kind, path, False, pack)
        return target if target.status == "found" else None

    def _in_world(self, parts: list[str], by_name: bool, origin: Document) -> Target:
        kind, path = parts[0], parts[1:]
        if origin.root.kind == "Adventure":
            target = self._descend(self._children(origin.root), kind, path, by_name, "the adventure")
            if target.status != "dead" or target.document:
                return _unless_partial(target, origin)
        worlds = (pack for pack in self._all_packs if pack.form in ("world", "loose", "unlisted"))
        target = self._descend(self._scope(WORLD, worlds), kind, path, by_name, WORLD)
        package = origin.pack.package
        if target.status == "malformed":
            return target
        if origin.pack.form == "compendium" and package.kind != "world":
            return Target("world")
        if target.status == "dead" and (kind not in PACK_CLASSES or not (target.document or package.kind == "world")):
            return Target("unchecked", detail=WORLD)
        return target

    def _relative(self, parts: list[str], origin: Document) -> Target:
        # Each further leading dot starts one parent higher.
        dots = next(number for number, part in enumerate(parts) if part)
        lineage, path = list(origin.lineage()), parts[dots:]
        if dots > len(lineage):
            return Target("malformed", detail="it has more leading dots than its document has parents")
        start = lineage[dots - 1]
        if len(path) % 2 == 0:
            target = self._below(start, path)
        elif start.parent:
            target = self._descend(self._children(start.parent), start.kind, path, False, start.parent.name)
            target = target._replace(document=target.document or start.parent)
        else:
            pack = start.pack
            twins = self.packs.get(f"{pack.package.id}.{pack.name}", [pack])
            target = self._descend(self._scope(pack, twins), start.kind, path, False, pack.label or "this folder")
            if target.status == "dead" and pack.form in ("loose", "unlisted"):
                return Target("unchecked", detail=WORLD)
        return _unless_partial(target, origin)

    def _descend(self, scope: _Siblings, kind: str | None, path: list[str], by_name: bool, place: str) -> Target:
        if document := scope.find(kind, path[0]):
            return self._below(document, path[1:])
        named = scope.find(kind, ".".join(path), by_name=True)
        if named and by_name:
            return Target("found", named)
        if not by_name and (problem := _shape_problem(path)):
            return Target("malformed", detail=problem)
        return Target("dead", detail=f"{place} has no {kind or 'document'} {'.'.join(path) if by_name else path[0]}")

    def _below(self, document: Document, path: list[str]) -> Target:
        if not path:
            return Target("found", document)
        if len(path) % 2:
            return Target("malformed", detail="each part after the first id needs both a class and an id")
        kind = path[0]
        if kind in CHILDREN.get(document.kind, {}).values() or document.kind == "Entry":
            target = self._descend(self._children(document), kind, path[1:], False, document.name)
            return target._replace(document=target.document or document)
        if document.kind == "JournalEntry" or kind in EMBEDDED_CLASSES:
            return Target("malformed", detail=f"a {document.kind} holds no {kind}")
        # Tokens, activities and their like have no text; what holds them is the nearest thing to show.
        return Target("found", document)

    def _spelled_by(self, link: Link) -> Document | None:
        """Finds a translated entry by a hand-made id such as `moonRules0000000`, or else by the link's label."""
        *_, kind, identifier = ["", *link.target.split(".")]
        for name in (identifier.rstrip("0"), link.label or ""):
            matches = [
                document
                for document in self.named(name)
                if document.pack.form == "translation"
                and document not in self.translations
                and not is_part(document)
                and (kind not in EMBEDDED_CLASSES or document.kind in (kind, "Entry"))
            ]
            if name and len(matches) == 1:
                return matches[0]
        return None

    def _children(self, document: Document) -> _Siblings:
        if document not in self._scopes:
            self._scopes[document] = _Siblings(document.children)
        return self._scopes[document]

    def _scope(self, key: object, packs: Iterable[Pack]) -> _Siblings:
        if key not in self._scopes:
            self._scopes[key] = _Siblings(document for pack in packs for document in pack.documents)
        return self._scopes[key]

    @cached_property
    def _documents(self) -> list[Document]:
        return [document for package in self.packages for document in package.documents()]

    @cached_property
    def _by_name(self) -> dict[str, list[Document]]:
        found = defaultdict(list)
        for document in self._documents:
            name = squashed(document.name)
            found[name].append(document)
            is_keyed_by_name = document.pack.form == "translation" and not ID.fullmatch(document.id)
            if is_keyed_by_name and squashed(document.id) != name:
                found[squashed(document.id)].append(document)
        found.pop("", None)
        return found

    @cached_property
    def _by_language(self) -> dict[tuple[Document | None, tuple[str, ...]], Document]:
        """The translations by their original and their folder, since each language has a folder of its own."""
        return {(each.original, each.pack.folder_path): each for each in self._documents if each.original}

    @cached_property
    def _by_translated_name(self) -> dict[str, Document]:
        return {entry.name: entry for entry in self.translations.values() if entry.name}

    @cached_property
    def _by_id(self) -> dict[str, list[Document]]:
        found = defaultdict(list)
        for document in self._documents:
            found[document.id].append(document)
        return found


def _id_in_uuids(package: Package) -> str:
    return "world" if package.kind == "world" else package.id


def _by_original(packages: Sequence[Package]) -> dict[Document, Document]:
    """Gives each translated entry by the document that it translates."""
    packs = [pack for package in packages for pack in package.packs if pack.form == "translation"]
    entries = (entry for pack in packs for root in pack.documents for entry in root.walk())
    return {entry.original: entry for entry in entries if entry.original}


def _unless_partial(target: Target, origin: Document) -> Target:
    """Takes a dead link in a translation as unchecked, since a translation lists only what was translated."""
    if target.status == "dead" and origin.pack.form == "translation":
        return Target("unchecked", detail=origin.pack.name.partition(".")[0] or "the source")
    return target


def _shape_problem(path: list[str]) -> str | None:
    if len(path) % 2 == 0:
        return "each part after the first id needs both a class and an id"
    wrong = next((part for part in path[::2] if not ID.fullmatch(part)), None)
    return None if wrong is None else f'"{wrong}" is not an id of 16 letters and digits'
