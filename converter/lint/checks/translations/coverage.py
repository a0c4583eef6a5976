"""Strings that have no translation, or are still in the language of the source."""

from collections.abc import Iterable, Iterator

from converter.foundry.mapping import SourceTexts, is_id
from converter.foundry.overlay import Sources, file_of_pack, pack_id
from converter.lint.check import Context
from converter.lint.checks.translations.messages import called, coverage, listed, start_of
from converter.lint.translated.packs import PairedPack
from converter.lint.translated.pairs import Pair
from converter.lint.translated.project import Translations
from converter.lint.translated.renames import key_for
from converter.lint.translated.texts import WORD
from converter.model import Document, Fault, Pack, Passage

_CODE = "translation-missing"
_MOST_NOTES_AT_THE_START = 20
_LEAST_KEPT_NAMES = 4

_Place = tuple[Document, str]
"""A string of the source, by its document and field."""


def find(context: Context) -> Iterator[Fault]:
    translations = context.translations
    if not translations.sources:
        return
    # Babele translates an actor's item by the entry of the item that it is a copy of.
    originals = (match.original for pack in translations.packs for match in pack.matches)
    items = {each.name for each in originals if each and not each.parent and each.kind in ("Item", "Entry")}
    for pack in translations.packs:
        if pack.source and not pack.lacks_ids():
            yield from _Coverage(pack, pack.source, translations, items).faults()
    yield from _packs_without_a_file(translations)


def not_translated(pairs: list[Pair]) -> list[Pair]:
    """Gives the pairs that do not count as translated.

    A name that equals its source may be kept on purpose. It counts, unless most names do
    or its entry's text is untranslated too.
    """
    in_source_language = [pair for pair in pairs if pair.untranslated]
    others = [pair for pair in pairs if not pair.untranslated and _has_words(pair.source.passage)]
    kept = [pair for pair in others if pair.is_unchanged]
    if not _are_most(kept, others):
        kept = _names_beside(kept, in_source_language)
    return in_source_language + kept


def _are_most(kept: list[Pair], pairs: list[Pair]) -> bool:
    """Whether so many strings equal their source that they cannot have been kept on purpose."""
    short_strings = sum(pair.translation.passage.role != "body" for pair in pairs)
    return len(kept) == len(pairs) or len(kept) >= max(_LEAST_KEPT_NAMES, short_strings / 2)


def _names_beside(kept: list[Pair], texts: list[Pair]) -> list[Pair]:
    """Gives the names of the entries that have one of the `texts` unchanged."""
    entries = {pair.translation.passage.document for pair in texts if pair.is_unchanged}
    names = (pair for pair in kept if pair.translation.passage.role == "name")
    return [pair for pair in names if pair.translation.passage.document in entries]


def untranslated_notes(pairs: list[Pair], is_half_done: bool) -> Iterator[Fault]:
    """Notes each text that is still in the language of the source, or only the first while most are."""
    texts = [pair for pair in pairs if pair.untranslated]
    are_too_many = not is_half_done and len(texts) > _MOST_NOTES_AT_THE_START
    for pair in texts[:1] if are_too_many else texts:
        blocks = pair.untranslated
        if pair.is_unchanged or len(blocks) == len(pair.translation.blocks):
            message = "this text is still in the language of the source"
        elif len(blocks) == 1:
            message = "this paragraph is still in the language of the source"
        else:
            message = f"this paragraph and {len(blocks) - 1} more are still in the language of the source"
        if are_too_many:
            message += f", as are {len(texts) - 1} more texts in this file"
        where = pair.translation.span_of(range(blocks[0], blocks[0] + 1))
        yield pair.fault("translation-untranslated", "note", message, "Translate it.", where=where)


class _Coverage:
    def __init__(self, pack: PairedPack, source: Pack, translations: Translations, items: set[str]) -> None:
        self._source, self._items, self._file = source, items, file_of_pack(pack.translation)
        self._by_id = any(is_id(entry.id) for entry in pack.translation.documents[:1])
        self._pairs = [translations.pairs[passage] for passage in pack.originals]
        self._entries = {match.original: match.entry for match in pack.matches if match.original}
        self._covered_by_namesakes = pack.namesakes()
        self._done = _places(pack.originals.values())
        if pack.inherited:
            self._covered_by_namesakes |= pack.inherited.namesakes()
            self._done |= _places(pack.inherited.originals.values())
        self._copied = _places(pair.source.passage for pair in not_translated(self._pairs))

    def faults(self) -> Iterator[Fault]:
        wanted = {document: list(self._strings(document)) for document in self._source.documents}
        done = self._done - self._copied
        gaps = {document: [each for each in places if each not in done] for document, places in wanted.items()}
        total, lacking = sum(map(len, wanted.values())), sum(map(len, gaps.values()))
        is_half_done = 2 * lacking <= total
        yield from untranslated_notes(self._pairs, is_half_done)
        if not lacking:
            return
        name = pack_id(self._source)
        advice = f"Still to do: {listed([called(document) for document, places in gaps.items() if places])}."
        yield Fault(_CODE, "note", coverage(name, total - lacking, total), self._file, advice, text=name)
        # While most is still to do, a note for each entry would only bury the faults.
        if is_half_done:
            for document, places in gaps.items():
                yield from self._gaps_in(document, [each for each in places if each not in self._done])

    def _strings(self, document: Document) -> Iterator[_Place]:
        is_copy = document.kind == "Item" and document.parent and document.name in self._items
        if (
            document.kind == "Folder"
            or document in self._covered_by_namesakes
            or (is_copy and document not in self._entries)
        ):
            return
        yield from ((document, each.field) for each in SourceTexts(document).strings() if _has_words(each))
        for child in document.children:
            yield from self._strings(child)

    def _gaps_in(self, document: Document, places: list[_Place]) -> Iterator[Fault]:
        if not places:
            return
        if entry := self._entries.get(document):
            parts = [_field_name(owner, field, document) for owner, field in places]
            message = f"{called(document)} has no translation for its {listed(list(dict.fromkeys(parts)))}"
            yield Fault(_CODE, "note", message, entry, text=entry.id, source_text=_start_of(*places[0]))
        else:
            key = key_for(document, self._by_id)
            message, advice = f"{called(document)} has no translation", f'Add an entry "{key}".'
            yield Fault(_CODE, "note", message, self._file, advice, text=key, source_text=_start_of(*places[-1]))


def _places(passages: Iterable[Passage]) -> set[_Place]:
    return {(passage.document, passage.field) for passage in passages}


def _has_words(passage: Passage) -> bool:
    is_plain = "<" not in passage.html and "[" not in passage.html
    return bool(WORD.search(passage.html if is_plain else passage.parsed.visible.text))


def _field_name(owner: Document, field: str, root: Document) -> str:
    name = ".".join(step for step in field.split(".") if step not in ("system", "value") and not is_id(step))
    return name if owner is root else f"{name} of {called(owner)}"


def _start_of(document: Document, field: str) -> str:
    return next(start_of(each) for each in SourceTexts(document).strings() if each.field == field)


def _packs_without_a_file(translations: Translations) -> Iterator[Fault]:
    """Notes the packs that have no translation. Where one file was asked about, the others may well exist."""
    if not translations.packs or not any(package.roots for package in translations.packages):
        return
    present = {name.rpartition("/")[2] for package in translations.packages for name in package.files}
    translated = {pack.source for pack in translations.packs}
    for source in Sources(pack for package in translations.sources for pack in package.packs).packs:
        name = pack_id(source)
        if source not in translated and "." in name and f"{name}.json" not in present:
            message = f"{name} is 0% translated: there is no file {name}.json"
            yield Fault(_CODE, "note", message, file_of_pack(source), text=name)
