"""Pairs the entries and strings of each translated pack with those of its source."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from converter.foundry.mapping import SourceTexts, is_id
from converter.foundry.overlay import Match, Sources, extended_by, file_place, translations_in
from converter.model import Document, Pack, Package, Passage


@dataclass(eq=False)
class PairedPack:
    translation: Pack
    source: Pack | None
    matches: list[Match] = field(default_factory=list)
    """Of every entry at any depth, but not of those inside one that has no original."""
    originals: dict[Passage, Passage] = field(default_factory=dict)
    """The string of the source for each translated string."""
    unpaired: list[Passage] = field(default_factory=list)
    """Strings of entries whose original has no such string."""
    ambiguous: dict[Document, Sequence[Document]] = field(default_factory=dict)
    """Entries whose key fits documents that say different things. Which of them was translated cannot be known."""
    inherited: "PairedPack | None" = None
    """The same for the entries that it takes from other files through `extends`."""

    def lacks_ids(self) -> bool:
        """Whether it is keyed by id and its source is an export keyed by name, so that nothing can be paired."""
        if not self.source or self.source.form != "translation" or any(match.original for match in self.matches):
            return False
        by_id = bool(self.matches) and all(is_id(entry.id) for entry in self.translation.documents)
        return by_id and not all(is_id(original.id) for original in self.source.documents)

    def namesakes(self) -> set[Document]:
        """Gives the documents that get the translation of another one with their name."""
        shared = {each for match in self.matches for each in match.namesakes}
        return shared.union(*self.ambiguous.values())

    def add(self, entries: Sequence[Document], originals: Sequence[Document], sources: Sources) -> None:
        for match in sources.matches(entries, originals):
            self.matches.append(match)
            if _is_ambiguous(match) and match.original:
                self.ambiguous[match.entry] = (match.original, *match.namesakes)
            elif match.original:
                self._add_strings(match.entry, match.original)
                if match.entry.children:
                    self.add(match.entry.children, match.original.children, sources)

    def _add_strings(self, entry: Document, original: Document) -> None:
        texts = SourceTexts(original)
        for passage in entry.passages:
            if source := texts.replaced_by(passage):
                self.originals[passage] = source
            else:
                self.unpaired.append(passage)


def paired_packs(packages: Sequence[Package], source_packages: Sequence[Package]) -> Iterator[PairedPack]:
    """Pairs each translation with a pack of the sources or, if there are none, with the one that it was laid over."""
    translations = translations_in(packages)
    if source_packages:
        sources = Sources(pack for package in source_packages for pack in package.packs)
    else:
        originals = (entry.original for pack in translations for entry in pack.documents)
        sources = Sources(dict.fromkeys(original.pack for original in originals if original))
    # A project keeps its export beside its translations, so one path can lead to both.
    exports = {file_place(pack) for pack in translations_in(source_packages)}
    for pack in translations:
        if file_place(pack) not in exports:
            yield _paired(pack, sources, extended_by(pack, translations))


def passages_in(documents: Iterable[Document]) -> Iterator[Passage]:
    """Yields the strings of some documents, and of the documents inside them."""
    return (passage for document in documents for member in document.walk() for passage in member.passages)


def bodies_in(document: Document) -> Iterator[Passage]:
    """Yields the running texts of a document and of those inside it, without their names and other short strings."""
    return (passage for passage in passages_in([document]) if passage.role == "body")


def _paired(translation: Pack, sources: Sources, parents: list[Pack]) -> PairedPack:
    source = sources.pack_for(translation)
    paired = PairedPack(translation, source)
    if source:
        paired.add(translation.documents, source.documents, sources)
    if source and parents:
        # The nearest file that has a key wins.
        by_key = {entry.id: entry for pack in (*reversed(parents), translation) for entry in pack.documents}
        paired.inherited = PairedPack(translation, source)
        paired.inherited.add([each for each in by_key.values() if each.pack in parents], source.documents, sources)
    return paired


def _is_ambiguous(match: Match) -> bool:
    if not match.original or not match.namesakes or not _texts_of(match.entry):
        return False
    return any(_texts_of(namesake) != _texts_of(match.original) for namesake in match.namesakes)


def _texts_of(document: Document) -> list[str]:
    return [passage.html for passage in bodies_in(document)]
