"""Tells the faults that a translator made from those that came with the source."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace

from converter.lint.check import Context
from converter.lint.checks.translations.formulas import parsed
from converter.lint.checks.translations.pairs import paired_packs
from converter.markup.enrichers import find_enrichers
from converter.model import Fault, Passage, Span
from converter.rules.sections import formula_sections

SourceLinter = Callable[[list[Passage], set[str]], Iterable[Fault]]
"""Gives the faults of those codes in those passages of the source."""

_TAG_NAME = re.compile(r"</?\w+")


def blame_source(faults: Sequence[Fault], context: Context, lint_source: SourceLinter) -> list[Fault]:
    """The same faults, with each that the source has in the same text turned into a note that says so."""
    suspects = [fault for fault in faults if _is_suspect(fault)]
    sources = (
        {each.translation: each.source for pack in paired_packs(context) for each in pack.pairs} if suspects else {}
    )
    codes = {fault.code for fault in suspects if _passage_of(fault) in sources}
    if not codes:
        return list(faults)
    theirs = Counter(
        (_passage_of(fault), _gist(fault))
        for fault in lint_source(list(dict.fromkeys(sources.values())), codes)
        if _is_suspect(fault)
    )
    return list(_judged(faults, sources, theirs))


def _judged(
    faults: Iterable[Fault], sources: dict[Passage, Passage], theirs: Counter[tuple[Passage | None, Hashable]]
) -> Iterator[Fault]:
    in_words = {source: _formulas_in_words(source) for source in sources.values()}
    excused: Counter[Hashable] = Counter()
    for fault in faults:
        passage = _passage_of(fault)
        if not passage or passage not in sources or not _is_suspect(fault):
            yield fault
            continue
        source, gist = sources[passage], _gist(fault)
        excused[passage, gist] += 1
        if excused[passage, gist] <= theirs[source, gist]:
            message = f"{fault.message.removesuffix('.')}; the source has this fault too, in {source.file.name}"
            yield replace(fault, severity="note", message=message)
        elif fault.code != "formula-syntax" or excused[passage, gist] > in_words[source]:
            yield fault


def _formulas_in_words(source: Passage) -> int:
    """Those are read only in English, so that their translations cannot be read is nobody's fault."""
    return sum(not parsed(section.equation) for section in formula_sections(source.html))


def _is_suspect(fault: Fault) -> bool:
    is_compared = fault.code.startswith("translation-") or fault.code == "input-unreadable"
    return fault.severity != "note" and not is_compared and isinstance(fault.where, Span)


def _passage_of(fault: Fault) -> Passage | None:
    return fault.where.passage if isinstance(fault.where, Span) else None


def _gist(fault: Fault) -> Hashable:
    """Its code, and as much of its text as translating leaves alone: an enricher without its label, or a tag."""
    assert isinstance(fault.where, Span)
    passage, start, end, _ = fault.where.as_saved()
    text = passage.raw[start:end]
    if fault.code.startswith(("link-", "enricher-")) and (enricher := next(iter(find_enrichers(text)), None)):
        # Where a bracket is missing, the words after it are taken for the body.
        return fault.code, enricher.name, enricher.problem or enricher.body.partition(" #")[0]
    tag = _TAG_NAME.match(text)
    return fault.code, tag[0] if tag else text if text.isalpha() else ""
