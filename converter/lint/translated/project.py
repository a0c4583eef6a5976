"""All the translations of one run, and what can be learned from them as a whole."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from converter.foundry.languages import language_of
from converter.foundry.mapping import SourceTexts, is_id
from converter.lint.translated.language_files import PairedLanguage, original_of, paired_languages, source_strings
from converter.lint.translated.numbers.words import vocabulary_of
from converter.lint.translated.packs import PairedPack, paired_packs
from converter.lint.translated.pairs import Pair, Vocabularies
from converter.lint.translated.terms import Terms
from converter.lint.translated.texts import Text
from converter.model import Document, Package, Passage
from converter.read.glossary import Glossary
from converter.systems.wordings import Wordings

ENRICHER_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(eq=False)
class Translations:
    """Pairs translations with their sources. Each part is worked out when first used, so other runs pay nothing."""

    packages: Sequence[Package] = ()
    sources: Sequence[Package] = ()
    """What `--source` names."""
    since: Sequence[Package] = ()
    """An older revision of the sources."""
    glossary: Glossary = field(default_factory=dict)
    wordings: Wordings = field(default_factory=Wordings)

    @cached_property
    def packs(self) -> list[PairedPack]:
        return list(paired_packs(self.packages, self.sources))

    @cached_property
    def languages(self) -> list[PairedLanguage]:
        return list(paired_languages(self.packages, self.sources))

    @cached_property
    def pairs(self) -> dict[Passage, Pair]:
        """The pair of each translated string of a pack, and of a language file whose source was given."""
        pairs: dict[Passage, Pair] = {}
        for pack in self.packs:
            pairs |= self._pairs(pack.originals, language_of(pack.translation))
        for language in self.languages:
            if language.is_asked_for:
                pairs |= self._pairs(language.originals(), language.translation.code)
        return pairs

    def to_check(self) -> Iterable[Pair]:
        """Gives the pairs to compare. A package that is only supplied with `--with` is not compared with."""
        return self.pairs.values() if self.sources else ()

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.glossary, (pairs[0].source.html for pairs in self.names.values()))

    @cached_property
    def names(self) -> dict[str, list[Pair]]:
        """The pairs of all names, by the name in the source in lower case."""
        names = defaultdict(list)
        for passage, pair in self.pairs.items():
            if passage.role == "name":
                names[pair.source.html.lower()].append(pair)
        return dict(names)

    @cached_property
    def enricher_words(self) -> Counter[str]:
        """How many different enrichers of the source have each word, in their name or their brackets."""
        texts = {passage.html: passage for package in self.sources for passage in package.passages()}
        parsed = (passage.parsed for html, passage in texts.items() if "[" in html)
        written = {f"{each.name} {each.body}" for text in parsed for each in text.enrichers}
        return Counter(word for each in written for word in set(ENRICHER_WORD.findall(each)))

    @cached_property
    def earlier_entries(self) -> dict[Document, Document]:
        """The document of `since` that each entry's key fits."""
        matches = (match for pack in self._earlier_packs for match in pack.matches)
        return {match.entry: match.original for match in matches if match.original}

    @cached_property
    def earlier_strings(self) -> dict[Passage, Text]:
        """The string of `since` that each translated string stood for."""
        earlier = {ours: theirs for pack in self._earlier_packs for ours, theirs in pack.originals.items()}
        earlier.update(self._earlier_by_id())
        labels = source_strings(self.since) if self.languages else {}
        for language in self.languages:
            found = ((passage, original_of(key, labels)) for key, passage in language.translation.strings.items())
            earlier.update((passage, original) for passage, original in found if original)
        return {ours: Text(theirs, self.wordings) for ours, theirs in earlier.items()}

    def _earlier_by_id(self) -> Iterator[tuple[Passage, Passage]]:
        """Follows ids back, which finds the entries whose key has been changed to a new name since."""
        documents = (each for package in self.since for each in package.documents())
        by_id = {_lasting_id(each): each for each in documents if each.pack.form == "compendium" or is_id(each.id)}
        for passage, pair in self.pairs.items():
            before = by_id.get(_lasting_id(pair.source.passage.document))
            if before and (original := SourceTexts(before).replaced_by(passage)):
                yield passage, original

    @cached_property
    def _earlier_packs(self) -> list[PairedPack]:
        return list(paired_packs(self.packages, self.since)) if self.since else []

    def _pairs(self, originals: dict[Passage, Passage], language: str) -> dict[Passage, Pair]:
        # Long texts tell a language best.
        longest = sorted(originals, key=lambda passage: -len(passage.html))
        theirs = vocabulary_of((originals[passage] for passage in longest), "")
        vocabularies = Vocabularies(
            theirs if theirs.is_known else vocabulary_of((), "en"), vocabulary_of(longest, language)
        )
        return {
            ours: Pair(Text(original, self.wordings), Text(ours, self.wordings), vocabularies)
            for ours, original in originals.items()
        }


def _lasting_id(document: Document) -> Hashable:
    """Gives a document's UUID. An export has none, so there it gives the pack's name and the keys down to the entry."""
    if document.pack.form == "compendium":
        return document.uuid
    return _lasting_id(document.parent) if document.parent else document.pack.name, document.id
