"""Keys of a translation that fit nothing in the source, fit too much, or are repeated."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import fuzz, process

from converter.foundry.classes import CHILDREN
from converter.foundry.links import ID
from converter.foundry.mapping import field_steps, is_id
from converter.foundry.overlay import file_of_pack, pack_id
from converter.lint.check import Context
from converter.lint.checks.translations.messages import called, listed, start_of
from converter.lint.translated.packs import PairedPack, bodies_in
from converter.lint.translated.project import Translations
from converter.lint.translated.renames import Successor, key_for, successors
from converter.model import Document, Fault, File, Pack, Severity, Span, dig
from converter.read.files import UnreadableError, read_text
from converter.read.repeated_keys import repeated_keys
from converter.systems import system_named

_CODE = "translation-orphan"


def find(context: Context) -> Iterator[Fault]:
    translations = context.translations
    if not translations.sources:
        return
    extended = {name for pack in translations.packs for name in pack.translation.extends}
    in_use = {
        match.entry
        for pack in translations.packs
        if pack.inherited
        for match in pack.inherited.matches
        if match.original
    }
    is_partial = _source_lacks_what_it_links_to(translations)
    for pack in translations.packs:
        if pack.source:
            yield from _faults_in(pack, pack.source, translations, in_use, is_partial)
        elif pack.translation.documents and pack.translation.name not in extended:
            yield _without_source(pack.translation, context)


def find_repeats(context: Context) -> Iterator[Fault]:
    for pack in context.translations.packs:
        # This reads the file again, and a key in it may be the name of what players must not see.
        if not pack.translation.package.withheld:
            yield from repeats_in(file_of_pack(pack.translation))


def repeats_in(file: File) -> Iterator[Fault]:
    try:
        repeats = repeated_keys(read_text(file)) if file.name.lower().endswith(".json") else []
    except (UnreadableError, ValueError):  # it has changed since it was read
        return
    for key, position, later_line, is_same in repeats:
        severity: Severity = "note" if is_same else "warning"
        ending = "with the same value" if is_same else "and only that one is used"
        message = f'the key "{key}" is repeated on line {later_line}, {ending}'
        advice = "Keep one of them. If they are for two documents with one name, use their ids as keys."
        yield Fault("translation-duplicate", severity, message, file, advice, text=key, position=position)


def _faults_in(
    pack: PairedPack, source: Pack, translations: Translations, in_use: set[Document], is_partial: bool
) -> Iterator[Fault]:
    if pack.lacks_ids():
        message = "this file has ids as keys and its source has names, so they cannot be compared"
        advice = "Add --with and the path of the packs, which have both."
        yield Fault(_CODE, "warning", message, file_of_pack(pack.translation), advice)
        return
    originals = {entry: original for entry, original, _ in pack.matches if original}
    taken = {*originals.values(), *pack.namesakes()}
    for parent, orphans in _orphans(pack, originals, in_use).items():
        siblings = parent.children if parent else source.documents
        renamed = successors(orphans, _free(siblings, taken), translations.earlier_entries)
        for entry in orphans:
            fault = _orphan(entry, parent, source, renamed.get(entry))
            if is_partial and not parent and is_id(entry.id):
                advice = (
                    "This source links to documents that it lacks. If its release has them, give that with --source."
                )
                fault = replace(fault, severity="note", suggestion=advice)
            yield fault
    yield from _misplaced(pack, _free(source.documents, taken))
    yield from _orphan_fields(pack)
    yield from _ambiguous(pack)


def _free(documents: list[Document], taken: set[Document]) -> list[Document]:
    return [each for each in documents if each not in taken and each.kind != "Folder"]


def _source_lacks_what_it_links_to(translations: Translations) -> bool:
    """Whether the source itself mentions an orphan's id, as a checkout does whose release adds documents."""
    matches = (match for pack in translations.packs for match in pack.matches if not match.entry.parent)
    orphans = {match.entry.id for match in matches if not match.original}
    texts = (passage.html for package in translations.sources for passage in package.passages())
    return any(map(is_id, orphans)) and any(not orphans.isdisjoint(ID.findall(text)) for text in texts)


def _misplaced(pack: PairedPack, untranslated: list[Document]) -> Iterator[Fault]:
    """Finds entries that a missing brace has put inside the entry before them."""
    by_key = {key: each for each in untranslated for key in (each.id, each.name)}
    for passage in pack.unpaired:
        key, *rest = field_steps(passage)
        if rest and not passage.document.parent and (original := by_key.pop(str(key), None)):
            message = f'the entry for {called(original)} is inside "{passage.document.id}", so it is never shown'
            yield Fault(_CODE, "warning", message, Span(passage), "Move it up one level.", text=str(key))


def _without_source(translation: Pack, context: Context) -> Fault:
    translations = context.translations
    known = [pack_id(pack) for package in translations.sources for pack in package.packs]
    package = translation.name.partition(".")[0]
    # A project may translate several packages, of which only one was supplied.
    is_covered = len(known) > 1 and any(name.startswith(f"{package}.") for name in known)
    is_expected = is_covered or not any(pack.source for pack in translations.packs)
    is_unread = any(pack.incomplete for pack in context.index.packs.get(translation.name, ()))
    severity: Severity = "warning" if is_expected and not is_unread else "note"
    near = process.extractOne(translation.name, known, scorer=fuzz.ratio, score_cutoff=80)
    advice = "Give its source with --source too."
    if near and near[0] != translation.name:
        advice = f"Did you mean {near[0]}.json?"
    message = f"the source has no documents of a pack {translation.name or 'with these entries'}"
    return Fault(_CODE, severity, message, file_of_pack(translation), advice, text=translation.name)


def _orphans(
    pack: PairedPack, originals: dict[Document, Document], in_use: set[Document]
) -> dict[Document | None, list[Document]]:
    """Groups the entries that have no original by the original of their parent."""
    by_parent = defaultdict(list)
    for entry, original, _ in pack.matches:
        parent = originals[entry.parent] if entry.parent else None
        if not original and entry not in in_use and (not parent or _can_hold(parent, entry.kind)):
            by_parent[parent].append(entry)
    return by_parent


def _can_hold(original: Document, kind: str) -> bool:
    """Whether children of that class are read at all. A project's converter may reach any data."""
    if original.pack.form == "translation" or kind in CHILDREN.get(original.kind, {}).values():
        return True
    parts = system_named(original.system).parts
    return any(isinstance(dig(original.fields(), path), list) for path, held in parts.items() if held == kind)


def _orphan(entry: Document, parent: Document | None, source: Pack, successor: Successor | None) -> Fault:
    place = called(parent) if parent else pack_id(source)
    message = f'{place} has no "{entry.id}" in the source, so this translation is never shown'
    if not entry.id:
        message = f"this entry has no id, and {place} has nothing at its place in the list, so it is never shown"
    advice, source_name = "Remove the entry, or change its key to the name or id of a document.", None
    if successor:
        key = key_for(successor.document, by_id=is_id(entry.id))
        advice, source_name = f'If it was renamed, change the key to "{key}".', successor.document.name or key
    # A file of the source that could not be read may be the very original.
    severity: Severity = "note" if source.incomplete else "warning"
    return Fault(
        _CODE,
        severity,
        message,
        entry,
        advice,
        text=entry.id,
        source_text=source_name,
        translated_text=entry.name or None,
    )


def _orphan_fields(pack: PairedPack) -> Iterator[Fault]:
    """Notes the texts whose field is empty in the source. A field that pairs nowhere is the project's own."""
    usual = {(passage.document.kind, passage.field) for passage in pack.originals}
    for passage in pack.unpaired:
        if passage.role == "body" and (passage.document.kind, passage.field) in usual:
            message = f"the source has no {passage.field} here, so this translates nothing"
            advice = "Remove it, unless you added it on purpose or the release has more than this source."
            yield Fault(_CODE, "note", message, Span(passage), advice, text=passage.field)


def _ambiguous(pack: PairedPack) -> Iterator[Fault]:
    for entry, originals in pack.ambiguous.items():
        what = "pages" if entry.kind == "JournalEntryPage" else "documents"
        message = f'the key "{entry.id}" matches {len(originals)} {what} that differ, and all get this one translation'
        ids = [f'"{original.id}"' for original in originals if original.id != entry.id]
        advice = "Give each its own entry, with its id as the key" + (f": {listed(ids)}." if ids else ".")
        theirs = " | ".join(map(_start_of, originals[:3]))
        yield Fault(
            "translation-ambiguous",
            "warning",
            message,
            entry,
            advice,
            text=entry.id,
            source_text=theirs,
            translated_text=_start_of(entry),
        )


def _start_of(document: Document) -> str:
    return next(map(start_of, bodies_in(document)), "")
