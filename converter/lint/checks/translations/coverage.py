"""Texts that have no translation, translations that have no source, and keys that fit too much."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz, process

from converter.foundry.classes import CHILDREN
from converter.foundry.index import squashed
from converter.foundry.links import ID, links_in
from converter.foundry.overlay import pack_id
from converter.lint.check import Context
from converter.lint.checks.translations.pairs import PairedPack
from converter.model import Document, Fault, Pack, Severity, Span, dig
from converter.systems import system_named

_LISTED = 5
_NEAR_KEY = 70
# Each orphan is held against each untranslated sibling, so past this many comparisons no near key is sought.
_MOST_COMPARISONS = 250_000


def find(packs: Sequence[PairedPack], context: Context) -> Iterator[Fault]:
    # Babele translates an actor's item by the entry of the item that it is a copy of.
    items = {
        original.name
        for pack in packs
        for _, original, _ in pack.matches
        if original and not original.parent and original.kind in ("Item", "Entry")
    }
    for pack in packs:
        if not pack.source:
            yield _without_source(pack.translation, context, alone=not any(each.source for each in packs))
        elif _lacks_ids(pack, pack.source):
            message = "this file is keyed by id and its source by name, so they cannot be held against each other"
            advice = "Add --with and the path of the packs, which have both."
            yield Fault("translation-orphan", "warning", message, pack.translation.documents[0].file, advice)
        else:
            yield from _missing(pack, pack.source, items)
            yield from _orphan_entries(pack, pack.source)
            yield from _orphan_fields(pack)
            yield from _ambiguous(pack)
    yield from _untranslated_packs(packs, context)


def _without_source(translation: Pack, context: Context, alone: bool) -> Fault:
    known = [pack_id(pack) for package in context.sources for pack in package.packs]
    package = translation.name.partition(".")[0]
    is_covered = any(name.startswith(f"{package}.") for name in known) and len(known) > 1
    # A project may translate several packages, of which only one was supplied.
    severity: Severity = "warning" if (is_covered or alone) and not _is_declared(translation, context) else "note"
    near = process.extractOne(translation.name, known, scorer=fuzz.ratio, score_cutoff=80)
    is_renamed = near and near[0] != translation.name
    advice = f"Did you mean {near[0]}.json?" if near and is_renamed else "Give its source with --source too."
    message = f"the source has no documents of a pack {translation.name or 'with these entries'}"
    return Fault("translation-orphan", severity, message, translation.documents[0].file, advice, text=translation.name)


def _is_declared(translation: Pack, context: Context) -> bool:
    return any(pack.incomplete for pack in context.index.packs.get(translation.name, ()))


def _is_id(key: str) -> bool:
    return bool(ID.fullmatch(key)) and not key.istitle()


def _lacks_ids(pack: PairedPack, source: Pack) -> bool:
    if source.form != "translation" or any(match.original for match in pack.matches):
        return False
    by_id = all(_is_id(entry.id) for entry in pack.translation.documents)
    return by_id and not all(_is_id(original.id) for original in source.documents)


def _missing(pack: PairedPack, source: Pack, items: set[str]) -> Iterator[Fault]:
    entries = {original: entry for entry, original, _ in pack.matches if original}
    done = {(pair.source.document, pair.source.field) for pair in pack.pairs}
    served = {namesake for match in pack.matches for namesake in match.namesakes}
    served.update(original for originals in pack.ambiguous.values() for original in originals)

    def strings(document: Document) -> Iterator[tuple[Document, str]]:
        is_copy = document.kind == "Item" and document.parent and document.name in items and document not in entries
        if document.kind != "Folder" and not is_copy and document not in served:
            yield from ((document, field) for field in _fields_of(document))
            for child in document.children:
                yield from strings(child)

    wanted = {document: list(strings(document)) for document in source.documents}
    gaps = {document: left for document, each in wanted.items() if (left := [one for one in each if one not in done])}
    total, lacking = sum(map(len, wanted.values())), sum(map(len, gaps.values()))
    if not gaps:
        return
    file, share = pack.translation.documents[0].file, 100 * (total - lacking) // total
    message = f"{pack_id(source)} is {share}% translated: {total - lacking} of {total} strings"
    advice = f"Still to do: {_listed([_called(document) for document in gaps])}."
    yield Fault("translation-missing", "note", message, file, advice, text=pack_id(source))
    # While most is still to do, a note for each entry would only bury the faults.
    for document, left in gaps.items() if share >= 50 else ():
        if entry := entries.get(document):
            parts = [field if owner is document else f"{field} of {_called(owner)}" for owner, field in left]
            message = f"{_called(document)} has no translation for its {_listed(parts)}"
            yield Fault("translation-missing", "note", message, entry, text=entry.id)
        else:
            key = _key_for(document, pack.translation.documents[0])
            message, advice = f"{_called(document)} has no translation", f'Add an entry "{key}".'
            yield Fault("translation-missing", "note", message, file, advice, text=key)


def _fields_of(document: Document) -> list[str]:
    """An export holds just what its project translates. Of a pack, that is taken to be what a sheet shows."""
    if document.pack.form == "translation":
        return [passage.field for passage in document.passages]
    has_name = bool(document.name) and document.kind != "TableResult"
    return ["name"] * has_name + [passage.field for passage in document.passages if passage.role == "body"]


def _untranslated_packs(packs: Sequence[PairedPack], context: Context) -> Iterator[Fault]:
    """Not where a single file was asked about: the others may well exist."""
    present = {name.rpartition("/")[2] for package in context.packages for name in package.files}
    translated = {pack.source for pack in packs}
    for source in (
        (pack for package in context.sources for pack in package.packs)
        if any(package.roots for package in context.packages)
        else ()
    ):
        name = f"{pack_id(source)}.json"
        if source.documents and source not in translated and "." in pack_id(source) and name not in present:
            message = f"{pack_id(source)} is 0% translated: there is no file {name}"
            yield Fault("translation-missing", "note", message, source.documents[0].file, text=pack_id(source))


def _orphan_entries(pack: PairedPack, source: Pack) -> Iterator[Fault]:
    originals = {entry: original for entry, original, _ in pack.matches if original}
    taken = set(originals.values())
    by_parent: dict[Document | None, list[Document]] = defaultdict(list)
    for entry, original, _ in pack.matches:
        parent = originals[entry.parent] if entry.parent else None
        if not original and (not parent or _can_hold(parent, entry.kind)):
            by_parent[parent].append(entry)
    for parent, orphans in by_parent.items():
        siblings = parent.children if parent else source.documents
        free = [each for each in siblings if each not in taken and each.kind != "Folder"]
        successors = _successors(orphans, free, has_parent=bool(parent))
        for entry in orphans:
            place = _called(parent) if parent else pack_id(source)
            message = f'{place} has no "{entry.id}" in the source, so this translation is never shown'
            advice = "Remove the entry, or key it by the name or id of a document."
            if successor := successors.get(entry):
                advice = f'If it was renamed, change the key to "{_key_for(successor, entry)}".'
            # A file of the source that could not be read may be the very original.
            severity: Severity = "note" if source.incomplete else "warning"
            yield Fault("translation-orphan", severity, message, entry, advice, text=entry.id)


def _can_hold(original: Document, kind: str) -> bool:
    """Whether children of that class are read at all. A project's converter may reach any data."""
    if original.pack.form == "translation" or kind in CHILDREN.get(original.kind, {}).values():
        return True
    parts = system_named(original.system).parts
    return any(isinstance(dig(original.fields(), path), list) for path, held in parts.items() if held == kind)


def _successors(orphans: list[Document], free: list[Document], has_parent: bool) -> dict[Document, Document]:
    """What each orphan is probably called now: by what no language changes, a near key, or for want of another."""
    by_mark: dict[frozenset[str], list[Document]] = defaultdict(list)
    for document in free:
        by_mark[_marks(document)].append(document)
    by_key = {squashed(key): each for each in free for key in (each.id, each.name) if key}
    keys = list(by_key) if len(orphans) * len(by_key) <= _MOST_COMPARISONS else []
    found = {}
    for entry in orphans:
        alike = by_mark.get(marks, []) if (marks := _marks(entry)) else []
        key = squashed(entry.id.rstrip("0") if _is_id(entry.id) else entry.id)
        near = process.extractOne(key, keys, scorer=fuzz.WRatio, score_cutoff=_NEAR_KEY)
        if successor := by_key.get(key) or (alike[0] if len(alike) == 1 else near and by_key[near[0]]):
            found[entry] = successor
    if len(orphans) == len(free) == 1 and not found and (not has_parent or orphans[0].kind == free[0].kind):
        return {orphans[0]: free[0]}
    return found


def _marks(document: Document) -> frozenset[str]:
    """The ids of its actions and the targets of its links."""
    links = (link.target for each in document.walk() for text in each.passages for link in links_in(text.html))
    return frozenset((*links, *(child.id for child in document.children if child.kind == "Action")))


def _orphan_fields(pack: PairedPack) -> Iterator[Fault]:
    """A field that pairs nowhere is the project's own, and nothing is known of it."""
    usual = {(pair.translation.document.kind, pair.translation.field) for pair in pack.pairs}
    for passage in pack.unpaired:
        if passage.role == "body" and (passage.document.kind, passage.field) in usual:
            message = f"the source has no {passage.field} here, so this translates nothing"
            yield Fault("translation-orphan", "warning", message, Span(passage), "Remove it.", text=passage.field)


def _ambiguous(pack: PairedPack) -> Iterator[Fault]:
    for entry, originals in pack.ambiguous.items():
        what = "pages" if entry.kind == "JournalEntryPage" else "documents"
        message = f'the key "{entry.id}" matches {len(originals)} {what} that differ, and all get this one translation'
        ids = [f'"{original.id}"' for original in originals if original.id != entry.id]
        advice = f"Give each an entry keyed by its id{f': {_listed(ids)}' if ids else ''}."
        yield Fault("translation-ambiguous", "warning", message, entry, advice, text=entry.id)


def _key_for(original: Document, like: Document) -> str:
    """In the manner of another entry: by id or by name."""
    by_id = _is_id(like.id) or original.kind == "Action" or not _is_id(original.id)
    return original.id if original.id and (by_id or not original.name) else original.name


def _called(document: Document) -> str:
    return f'"{document.name or document.id}"'


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_LISTED]) + (f" and {len(names) - _LISTED} more" if len(names) > _LISTED else "")
