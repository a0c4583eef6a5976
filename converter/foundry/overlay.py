"""Lays a Babele translation over its source, entry by entry, as Babele does when the game runs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from converter.foundry.mapping import SourceTexts
from converter.model import Document, Pack, Package


class Match(NamedTuple):
    entry: Document
    original: Document | None
    namesakes: Sequence[Document] = ()
    """The other documents that its key fits, and that Babele will lay it over too."""


def pack_id(pack: Pack) -> str:
    """`<package>.<pack>`, as far as it is known."""
    return f"{pack.package.id}.{pack.name}" if pack.form == "compendium" else pack.name


def translations_in(packages: Iterable[Package]) -> list[Pack]:
    return [pack for package in packages for pack in package.packs if pack.form == "translation" and pack.documents]


def file_place(pack: Pack) -> tuple[Path | None, str | None]:
    """Where a translation's file is, however the path to it was spelled."""
    file = pack.documents[0].file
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
        """By the name of its file or else, as with `fr.json` and `en.json`, the only one that has its entries."""
        names = filter(None, (translation.name, translation.name.partition(".")[2]))
        found = [pack for name in names for pack in self._by_id.get(name, ())]
        if not found and ("." not in translation.name or (len(self.packs) == 1 and "." not in pack_id(self.packs[0]))):
            found = self._sharing_most_with(translation)
        own_file = file_place(translation)
        return next((pack for pack in found if pack.form != "translation" or file_place(pack) != own_file), None)

    def _sharing_most_with(self, translation: Pack) -> list[Pack]:
        keys = {entry.id for entry in translation.documents}
        shared = {pack: sum(not keys.isdisjoint(keys_of(each)) for each in pack.documents) for pack in self.packs}
        most = max(shared.values(), default=0)
        return [pack for pack, count in shared.items() if count == most > 0]

    def matches(self, entries: Sequence[Document], originals: Sequence[Document]) -> Iterator[Match]:
        """Siblings with what each translates. An id wins over a name, and an entry with no key goes by its place."""
        by_key = _by_key(originals, {entry.id for entry in entries})
        uses: Counter[tuple[str, str]] = Counter()
        for entry in entries:
            key = (_class_of(entry), entry.id)
            if key not in by_key and entry.id in self._item_names and entry.parent:
                # An actor's item also answers to the id of the item that it is a copy of.
                key = (key[0], self._item_names[entry.id])
            found, earlier = by_key.get(key, []), uses[key]
            uses[key] += 1
            namesakes = found[1:] if entry.id and not earlier else ()
            yield Match(entry, found[earlier] if earlier < len(found) else None, namesakes)


def keys_of(document: Document) -> list[str]:
    """What a translation may call a document, in the order that Babele tries."""
    keys = [document.id, document.name]
    if document.kind == "TableResult" and isinstance(bounds := document.fields().get("range"), list):
        keys += ["-".join(map(str, bounds)), "-".join(dict.fromkeys(map(str, bounds)))]
    if document.original:
        keys += keys_of(document.original)
    return [key for key in dict.fromkeys(keys) if key]


def _class_of(document: Document) -> str:
    """A translation does not say what its outermost entries are, and they are all of one class anyway."""
    return document.kind if document.parent else ""


def _by_key(originals: Sequence[Document], used: set[str]) -> Mapping[tuple[str, str], list[Document]]:
    by_id: dict[tuple[str, str], list[Document]] = defaultdict(list)
    by_name: dict[tuple[str, str], list[Document]] = defaultdict(list)
    overruled: dict[tuple[str, str], list[Document]] = {}
    for original in (each for each in originals if each.kind != "Folder"):
        kind = _class_of(original)
        by_id[kind, original.id].append(original)
        by_name[kind, ""].append(original)
        for key in (key for key in keys_of(original) if key != original.id):
            if original.id and original.id in used:
                overruled.setdefault((kind, key), [original])
            else:
                by_name[kind, key].append(original)
    return overruled | by_name | {key: found for key, found in by_id.items() if key[1]}


def bind(packages: Sequence[Package], others: Sequence[Package]) -> None:
    """Gives each translated entry its `original`, and from that what a translation does not hold."""
    own = [pack for package in packages for pack in package.packs if pack.form == "compendium"]
    packs = [*(pack for package in others for pack in package.packs), *own]
    # The packs themselves come first: an export has no order, folders or ownership to give.
    sources = Sources(sorted(packs, key=lambda pack: pack.form == "translation"))
    for pack in translations_in(packages):
        if source := sources.pack_for(pack):
            pack.private = source.private
            _bind(pack.documents, source.documents, sources)


def _bind(entries: list[Document], originals: list[Document], sources: Sources) -> None:
    for entry, original, _ in list(sources.matches(entries, originals)):
        if original:
            _inherit(entry, original)
            _bind(entry.children, original.children, sources)
            places = {child: place for place, child in enumerate(original.children)}
            entry.children.sort(key=lambda child: places.get(child.original or child, len(places)))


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
    texts, own = SourceTexts(original), set(original.passages)
    for passage in entry.passages:
        if (source := texts.replaced_by(passage)) in own and source:
            passage.role, passage.label, passage.private = source.role, source.label, source.private
