"""Lays a Babele translation over its source, entry by entry, as Babele does when the game runs."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from converter.foundry.mapping import SourceTexts
from converter.model import Document, File, Pack, Package, dig


class Match(NamedTuple):
    entry: Document
    original: Document | None
    namesakes: Sequence[Document] = ()
    """The other documents that its key fits, and that Babele will lay it over too."""


def pack_id(pack: Pack) -> str:
    """Gives `<package>.<pack>`, as far as it is known."""
    return f"{pack.package.id}.{pack.name}" if pack.form == "compendium" else pack.name


def translations_in(packages: Iterable[Package]) -> list[Pack]:
    return [pack for package in packages for pack in package.packs if pack.form == "translation"]


def file_of_pack(pack: Pack) -> File:
    """Gives the file of a translation, or the first file of another pack."""
    return pack.file or pack.documents[0].file


def file_place(pack: Pack) -> tuple[Path | None, str | None]:
    """Gives where a translation's file is, however the path to it was spelled."""
    file = file_of_pack(pack)
    return file.path and file.path.resolve(), file.member


class Sources:
    """The packs that translations may be of."""

    def __init__(self, packs: Iterable[Pack]) -> None:
        self.packs = [pack for pack in packs if pack.documents]
        self._by_id: dict[str, list[Pack]] = defaultdict(list)
        for pack in self.packs:
            self._by_id[pack_id(pack)].append(pack)
        self._item_names = {
            document.id: document.name for pack in self.packs for document in pack.documents if document.kind == "Item"
        }

    def pack_for(self, translation: Pack) -> Pack | None:
        """Finds a translation's source by the name of its file, or else, as for `fr.json`, by its entries."""
        names = filter(None, (translation.name, translation.name.partition(".")[2]))
        found = [pack for name in names for pack in self._by_id.get(name, ())]
        if not found and self._cannot_match_by_name(translation):
            found = self._sharing_most_with(translation)
        own_place = file_place(translation)
        return next((pack for pack in found if pack.form != "translation" or file_place(pack) != own_place), None)

    def _cannot_match_by_name(self, translation: Pack) -> bool:
        is_one_unnamed_source = len(self.packs) == 1 and "." not in pack_id(self.packs[0])
        return "." not in translation.name or is_one_unnamed_source

    def _sharing_most_with(self, translation: Pack) -> list[Pack]:
        keys = {entry.id for entry in translation.documents}
        shared = {pack: sum(not keys.isdisjoint(keys_of(each)) for each in pack.documents) for pack in self.packs}
        most = max(shared.values(), default=0)
        return [pack for pack, count in shared.items() if count == most > 0]

    def matches(self, entries: Sequence[Document], originals: Sequence[Document]) -> Iterator[Match]:
        """Pairs sibling entries with what they translate. An entry with no key goes by its place."""
        used = {entry.id for entry in entries}
        by_key = _by_key(originals, used, keys_of)
        if any((_class_of(entry), entry.id) not in by_key for entry in entries):
            # A source id is slow to read, and few files use one.
            by_key = _by_key(originals, used, _keys_with_source_id)
        uses: Counter[tuple[str, str]] = Counter()
        for entry in entries:
            key = (_class_of(entry), entry.id)
            if key not in by_key and entry.id in self._item_names and entry.parent:
                # An export has no source ids, but an actor's item has the name of the item that it is a copy of.
                key = (key[0], self._item_names[entry.id])
            found, earlier = by_key.get(key, []), uses[key]
            uses[key] += 1
            namesakes = found[1:] if entry.id and not earlier else ()
            yield Match(entry, found[earlier] if earlier < len(found) else None, namesakes)


def keys_of(document: Document) -> list[str]:
    """Lists what a translation may call a document, in the order that Babele tries."""
    keys = [document.id, document.name, range_key(document)]
    if document.original:
        keys += keys_of(document.original)
    return [key for key in dict.fromkeys(keys) if key]


def range_key(document: Document) -> str:
    """Gives the key of a table's result, such as `1-3` or `4-4`."""
    bounds = document.fields().get("range") if document.kind == "TableResult" else None
    return "-".join(map(str, bounds)) if isinstance(bounds, list) else ""


def source_id(document: Document) -> str:
    """Gives the id of the document that it was copied from, which is the last key that Babele tries."""
    fields = document.untranslated.fields()
    uuid = dig(fields, "_stats.compendiumSource") or dig(fields, "flags.core.sourceId")
    return uuid.rpartition(".")[2] if isinstance(uuid, str) else ""


def _keys_with_source_id(document: Document) -> list[str]:
    return [key for key in dict.fromkeys((*keys_of(document), source_id(document))) if key]


def _class_of(document: Document) -> str:
    """Gives the class to match by. The outermost entries need none, as they are all of one class."""
    return document.kind if document.parent else ""


def _by_key(
    originals: Sequence[Document], used: set[str], keys: Callable[[Document], list[str]]
) -> Mapping[tuple[str, str], list[Document]]:
    """Gives the documents that each key reaches.

    A document takes the first of its keys that is `used`. A later key reaches it only if it reaches nothing else.
    """
    reached: dict[tuple[str, str], list[Document]] = defaultdict(list)
    overruled: dict[tuple[str, str], list[Document]] = {}
    for original in originals:
        if original.kind == "Folder":
            continue
        kind, is_taken = _class_of(original), False
        reached[kind, ""].append(original)
        for key in keys(original):
            if is_taken:
                overruled.setdefault((kind, key), [original])
            else:
                reached[kind, key].append(original)
            is_taken = is_taken or key in used
    return overruled | reached


def bind(packages: Sequence[Package], others: Sequence[Package]) -> None:
    """Gives each translated entry its `original`, and copies from that what Babele files lack, such as ownership."""
    own = [pack for package in packages for pack in package.packs if pack.form == "compendium"]
    packs = [*(pack for package in others for pack in package.packs), *own]
    # The packs themselves come first: an export has no order, folders or ownership to give.
    sources = Sources(sorted(packs, key=lambda pack: pack.form == "translation"))
    _inherit_settings(translations_in(packages))
    for pack in translations_in(packages):
        if source := sources.pack_for(pack):
            pack.private = source.private
            _bind(pack.documents, source.documents, sources)


def extended_by(translation: Pack, translations: Sequence[Pack]) -> list[Pack]:
    """Lists the translations in its folder that it inherits from through `extends`, nearest first."""
    if not translation.extends:
        return []
    folder = posixpath.dirname(file_of_pack(translation).name)
    beside = {each.name: each for each in translations if posixpath.dirname(file_of_pack(each).name) == folder}
    found = [translation]
    for pack in found:  # The list grows, so the loop reaches the parents' own parents.
        found += [beside[name] for name in pack.extends if name in beside and beside[name] not in found]
    return found[1:]


def _inherit_settings(translations: Sequence[Pack]) -> None:
    for pack in translations:
        for parent in extended_by(pack, translations):
            pack.mapping = parent.mapping | pack.mapping
            pack.folder_names = parent.folder_names | pack.folder_names


def _bind(entries: list[Document], originals: list[Document], sources: Sources) -> None:
    for entry, original, _ in list(sources.matches(entries, originals)):
        if original:
            _inherit(entry, original)
            _bind(entry.children, original.children, sources)
            places = {child: place for place, child in enumerate(original.children)}
            entry.children.sort(key=lambda child: places.get(child.untranslated, len(places)))


def _inherit(entry: Document, original: Document) -> None:
    entry.original = original
    if not any(passage.field == "name" for passage in entry.passages):
        entry.name = original.name or entry.name
    for member in entry.walk():
        member.system = original.system or member.system
    if original.pack.form == "translation":
        return
    entry.kind, entry.subtype, entry.sort = original.kind, original.subtype, original.sort
    entry.ownership, entry.packed, entry.folder = original.ownership, original.packed, original.folder
    texts = SourceTexts(original)
    for passage in entry.passages:
        source = texts.replaced_by(passage)
        if source and source in original.passages:
            passage.role, passage.label, passage.private = source.role, source.label, source.private
