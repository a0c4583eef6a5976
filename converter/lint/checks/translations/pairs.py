"""Each translated text beside the text that it translates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.foundry.mapping import SourceTexts
from converter.foundry.overlay import Match, Sources, file_place, translations_in
from converter.lint.check import Context
from converter.model import Document, Pack, Passage


class Pair(NamedTuple):
    source: Passage
    translation: Passage


@dataclass
class PairedPack:
    translation: Pack
    source: Pack | None
    matches: list[Match] = field(default_factory=list)
    """Of every entry at any depth, short of those inside one that has no original."""
    pairs: list[Pair] = field(default_factory=list)
    unpaired: list[Passage] = field(default_factory=list)
    """Texts of entries whose original has no such text."""
    ambiguous: dict[Document, Sequence[Document]] = field(default_factory=dict)
    """Entries whose key fits documents that say different things. Which of them was translated cannot be known."""


def paired_packs(context: Context) -> Iterator[PairedPack]:
    """Against `--source` or, without one, against whatever the translations were laid over."""
    translations = translations_in(context.packages)
    if context.sources:
        sources = Sources(pack for package in context.sources for pack in package.packs)
    else:
        originals = (entry.original for pack in translations for entry in pack.documents)
        sources = Sources(dict.fromkeys(original.pack for original in originals if original))
    # A project keeps its export beside its translations, so one path can lead to both.
    exports = {file_place(pack) for pack in translations_in(context.sources)}
    for pack in (each for each in translations if file_place(each) not in exports):
        paired = PairedPack(pack, sources.pack_for(pack))
        if paired.source:
            _pair(pack.documents, paired.source.documents, sources, paired)
        yield paired


def _pair(entries: list[Document], originals: list[Document], sources: Sources, paired: PairedPack) -> None:
    for match in sources.matches(entries, originals):
        entry, original, namesakes = match
        paired.matches.append(match)
        if not original:
            continue
        if namesakes and _has_more_than_names(entry) and len(set(map(_texts_of, (original, *namesakes)))) > 1:
            paired.ambiguous[entry] = (original, *namesakes)
            continue
        texts = SourceTexts(original)
        for passage in entry.passages:
            if source := texts.replaced_by(passage):
                paired.pairs.append(Pair(source, passage))
            else:
                paired.unpaired.append(passage)
        if entry.children:
            _pair(entry.children, original.children, sources, paired)


def _has_more_than_names(entry: Document) -> bool:
    return any(passage.role == "body" for member in entry.walk() for passage in member.passages)


def _texts_of(document: Document) -> tuple[str, ...]:
    return tuple(passage.html for member in document.walk() for passage in member.passages if passage.role == "body")
