"""Lays a Babele translation over its source, entry by entry, as Babele does when the game runs."""

from collections import defaultdict
from collections.abc import Sequence

from converter.model import Document, Pack, Package


def pack_id(pack: Pack) -> str:
    """`<package>.<pack>`, as far as it is known."""
    return f"{pack.package.id}.{pack.name}" if pack.form == "compendium" else pack.name


def source_packs(translation: Pack, sources: Sequence[Package]) -> list[Pack]:
    """The packs that a translation may be of, the likeliest first."""
    names = (translation.name, translation.name.partition(".")[2])
    found = [
        pack for package in sources for pack in package.packs if pack is not translation and pack_id(pack) in names
    ]
    return [pack for pack in found if pack.name and pack.documents]


def keys_of(document: Document) -> list[str]:
    """What a translation may call a document, in the order that Babele tries."""
    keys = [document.id, document.name]
    if document.kind == "TableResult" and isinstance(bounds := document.fields().get("range"), list):
        keys.append("-".join(map(str, bounds)))
    return [key for key in keys if key]


def bind(packages: Sequence[Package], sources: Sequence[Package]) -> None:
    """Gives each translated entry its `original`, and from that what a translation does not hold."""
    for package in packages:
        own = Package("", "", "loose", [pack for pack in package.packs if pack.form == "compendium"])
        for pack in package.packs:
            if pack.form == "translation" and (found := source_packs(pack, [*sources, own])):
                pack.private = found[0].private
                _bind(pack.documents, found[0].documents)


def _bind(entries: list[Document], originals: list[Document]) -> None:
    by_key: dict[str, list[Document]] = defaultdict(list)
    for original in originals:
        by_key[original.id].insert(0, original)
        for key in keys_of(original)[1:]:
            by_key[key].append(original)
    for entry in entries:
        for original in by_key.get(entry.id, ()):
            if original.kind == entry.kind or ("Entry" in (entry.kind, original.kind) and original.kind != "Folder"):
                _inherit(entry, original)
                _bind(entry.children, original.children)
                break


def _inherit(entry: Document, original: Document) -> None:
    entry.original = original
    if original.pack.form == "translation":
        return
    entry.kind, entry.subtype, entry.sort = original.kind, original.subtype, original.sort
    entry.ownership, entry.packed, entry.folder = original.ownership, original.packed, original.folder
    if not any(passage.field == "name" for passage in entry.passages):
        entry.name = original.name
    for member in entry.walk():
        member.system = original.system
