"""Goes over the faults in a translation: which came with the source, which are copies, and what the source says."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from converter.lint.translated.equations import parsed
from converter.lint.translated.packs import passages_in
from converter.lint.translated.project import Translations
from converter.markup.enrichers import find_enrichers
from converter.markup.scanner import scan
from converter.model import Fault, Passage, Span

_ABOUT_REFERENCES = ("link-dead", "link-anchor", "data-path")
_ABOUT_ONE_ENRICHER = ("enricher-unknown", "enricher-argument")


class Review:
    """Compares a translation's faults with its source's, which are those of `source_codes` in `source_passages`."""

    def __init__(self, faults: Sequence[Fault], translations: Translations) -> None:
        self._faults, self._translations = faults, translations
        self._originals = _originals(translations)
        self._compared = {pack.translation for pack in translations.packs if pack.originals and translations.sources}
        suspects = [fault for fault in faults if _may_be_inherited(fault) and _passage_of(fault) in self._originals]
        self.source_codes = {fault.code for fault in suspects}
        self.source_passages = list(dict.fromkeys(each for found in self._originals.values() for each in found))

    def faults(self, source_faults: Iterable[Fault]) -> list[Fault]:
        """Gives the faults to report. One that the source has too, or that repeats another, becomes a note."""
        if not self._originals and not self._translations.languages:
            return list(self._faults)
        faults = [fault for fault in _one_for_each_enricher(self._faults) if not self._is_local_notation(fault)]
        faults = [
            self._with_quotes(self._as_note_if_orphaned(fault))
            for fault in self._with_inherited_as_notes(faults, source_faults)
        ]
        return self._with_copies_as_notes(faults)

    def _with_inherited_as_notes(self, faults: Iterable[Fault], source_faults: Iterable[Fault]) -> Iterator[Fault]:
        theirs = Counter((_passage_of(each), _signature(each)) for each in source_faults if _may_be_inherited(each))
        seen: Counter[Hashable] = Counter()
        for fault in faults:
            passage = _passage_of(fault)
            if not passage or passage not in self._originals or not _may_be_inherited(fault):
                yield fault
                continue
            signature = _signature(fault)
            seen[passage, signature] += 1
            count = seen[passage, signature]
            source = next((each for each in self._originals[passage] if theirs[each, signature] >= count), None)
            if source:
                message = f"{fault.message.removesuffix('.')}; the source has this fault too, in {source.file.name}"
                yield replace(fault, severity="note", message=message)
            elif fault.code != "formula-syntax" or count > self._formulas_in_words(passage):
                yield fault

    def _formulas_in_words(self, passage: Passage) -> int:
        """Counts the formulas that its source states in words. Those are read only in English."""
        pair = self._translations.pairs.get(passage)
        return sum(not parsed(section.equation) for section in pair.source.formulas) if pair else 0

    def _is_local_notation(self, fault: Fault) -> bool:
        """Whether a formula that could not be read only has its language's own dice or function names."""
        where = fault.where
        if fault.code != "formula-syntax" or not isinstance(where, Span) or where.passage not in self._originals:
            return False
        pair = self._translations.pairs.get(where.passage)
        sections = pair.translation.formulas if pair else []
        return any(each.start <= where.start <= each.end and parsed(each.equation) for each in sections)

    def _as_note_if_orphaned(self, fault: Fault) -> Fault:
        """Makes a note of a broken reference in a text that translates nothing. That text is for another release."""
        passage = _passage_of(fault)
        is_reference = fault.code in _ABOUT_REFERENCES and fault.severity != "note"
        if is_reference and passage and passage not in self._originals and passage.document.pack in self._compared:
            return replace(fault, severity="note", message=f"{fault.message}; the source does not have this text")
        return fault

    def _with_quotes(self, fault: Fault) -> Fault:
        where = fault.where
        if fault.source_text is not None or not isinstance(where, Span):
            return fault
        pair = self._translations.pairs.get(where.passage)
        if not pair:
            return fault
        source_text, translated_text = pair.quotes(where.start)
        return replace(fault, source_text=source_text, translated_text=translated_text)

    def _with_copies_as_notes(self, faults: list[Fault]) -> list[Fault]:
        """Leaves one warning for a fault that each copy of an item has. The others keep their fixes."""
        for places in self._copies(faults):
            # The shortest key is the item itself, and not an actor's copy of it.
            first, *rest = sorted(places, key=lambda place: len(_key_of(faults[place])))
            for place in rest:
                message = f"{faults[place].message}; this is a copy of the fault in {_key_of(faults[first])}"
                faults[place] = replace(faults[place], severity="note", message=message)
            copies = "1 copy" if len(rest) == 1 else f"{len(rest)} copies"
            faults[first] = replace(faults[first], message=f"{faults[first].message} (and in {copies} of this text)")
        return faults

    def _copies(self, faults: list[Fault]) -> list[list[int]]:
        """Groups the places in `faults` of one fault in the translations of one text."""
        groups = defaultdict(list)
        seen: Counter[Hashable] = Counter()
        for place, fault in enumerate(faults):
            passage = _passage_of(fault)
            if fault.severity == "note" or not passage or passage not in self._originals:
                continue
            source = self._originals[passage][0]
            cause = (fault.code, fault.message, source.html, source.document.name or source.document.id)
            seen[passage, cause] += 1
            groups[cause, seen[passage, cause]].append(place)
        return [places for places in groups.values() if len(places) > 1]


def _originals(translations: Translations) -> dict[Passage, list[Passage]]:
    """Gives the strings of the source that each translated one may stand for. An ambiguous key has several."""
    originals = {ours: [theirs] for pack in translations.packs for ours, theirs in pack.originals.items()}
    for pack in translations.packs:
        for entry, namesakes in pack.ambiguous.items():
            theirs = list(passages_in(namesakes))
            originals.update((passage, theirs) for passage in passages_in([entry]))
    return originals


def _one_for_each_enricher(faults: Sequence[Fault]) -> list[Fault]:
    """Where an enricher is both unknown and unlike the source's, keeps the fault that names the source's."""
    spans = [(fault, fault.where) for fault in faults if isinstance(fault.where, Span)]
    altered = {span[:2] for fault, span in spans if fault.code == "translation-enricher" and fault.severity == "error"}
    repeats = {id(fault) for fault, span in spans if fault.code in _ABOUT_ONE_ENRICHER and span[:2] in altered}
    return [fault for fault in faults if id(fault) not in repeats]


def _may_be_inherited(fault: Fault) -> bool:
    is_about_the_pair = fault.code.startswith("translation-") or fault.code == "input-unreadable"
    return fault.severity != "note" and not is_about_the_pair and isinstance(fault.where, Span)


def _passage_of(fault: Fault) -> Passage | None:
    return fault.where.passage if isinstance(fault.where, Span) else None


def _key_of(fault: Fault) -> str:
    passage = _passage_of(fault)
    return passage.key if passage else ""


def _signature(fault: Fault) -> Hashable:
    """Gives a fault's code, and the part of its text that is not translated: an enricher's body, or a tag."""
    assert isinstance(fault.where, Span)
    passage, start, end, _ = fault.where.as_saved()
    text = passage.raw[start:end]
    enrichers = find_enrichers(text) if fault.code.startswith(("link-", "enricher-")) else ()
    if enrichers:
        # Where a bracket is missing, the words after it are taken for the body.
        return fault.code, enrichers[0].name, enrichers[0].problem or enrichers[0].body.partition(" #")[0]
    if text.startswith("<"):
        tag = scan(text)[0]
        return fault.code, tag.kind, tag.name
    return fault.code, text if text.isalpha() else ""
