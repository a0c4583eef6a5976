"""Labels of links that changed places, or that are still in the language of the source."""

from collections.abc import Iterator
from typing import NamedTuple

from converter.lint.translated.enrichers import Use
from converter.lint.translated.inflection import are_one_term
from converter.lint.translated.pairs import Pair
from converter.lint.translated.project import Translations
from converter.lint.translated.texts import WORD
from converter.model import Fault, Span

# Each label is compared with each other one in its paragraph.
_MOST_LINKS = 50


class _Labelled(NamedTuple):
    old: Use
    new: Use
    was: str
    now: str
    names: list[str]
    """The project's translations of its label in the source, and of the name of its target."""

    def may_be_called(self, label: str) -> bool:
        return any(are_one_term(label, name) for name in (self.was, *self.names))


def label_faults(pair: Pair, links: list[tuple[Use, Use]], translations: Translations) -> Iterator[Fault]:
    """Checks the labels of the enrichers that both sides have."""
    by_region: dict[int, list[_Labelled]] = {}
    for old, new in links:
        if old.enricher.label and new.enricher.label:
            names = _translated_names(old, translations)
            by_region.setdefault(new.region, []).append(
                _Labelled(old, new, old.enricher.label, new.enricher.label, names)
            )
    for labelled in by_region.values():
        if len(labelled) <= _MOST_LINKS:
            yield from _swapped(pair, labelled)
    untranslated = [link for labelled in by_region.values() for link in labelled if _is_untranslated(link, pair)]
    if untranslated:
        first = untranslated[0]
        more = f" (the first of {len(untranslated)})" if len(untranslated) > 1 else ""
        message = f'the label "{first.now}" is still in the language of the source{more}'
        advice = f'The project calls it "{first.names[0]}".' if first.names else "Translate the words in the braces."
        yield pair.fault("translation-untranslated", "note", message, advice, where=_span(first, pair))


def _translated_names(use: Use, translations: Translations) -> list[str]:
    originals = {name.lower() for name in (use.enricher.label, use.target and use.target.name) if name}
    pairs = (pair for name in sorted(originals) for pair in translations.names.get(name, ()))
    return list(dict.fromkeys(pair.translation.html for pair in pairs))


def _swapped(pair: Pair, labelled: list[_Labelled]) -> Iterator[Fault]:
    """Finds two links of which each has a label that fits the other, and does not fit itself."""
    misnamed = [link for link in labelled if not link.may_be_called(link.now)]
    for number, link in enumerate(misnamed):
        for other in misnamed[number + 1 :]:
            if other.may_be_called(link.now) and (link.may_be_called(other.now) or not link.names):
                message = f'the labels "{link.now}" and "{other.now}" have changed places'
                advice = f'In the source this link is "{link.was}". Move each link together with its label.'
                yield pair.fault("translation-enricher", "warning", message, advice, where=_span(link, pair))
                return


def _is_untranslated(link: _Labelled, pair: Pair) -> bool:
    if link.now != link.was or pair.translation.block_at(link.new.enricher.start) in pair.untranslated:
        return False
    if link.names:
        return not any(are_one_term(link.now, name) for name in link.names)
    return sum(len(word) > 1 for word in WORD.findall(link.now)) >= 2 and not link.now.istitle()


def _span(link: _Labelled, pair: Pair) -> Span:
    return Span(pair.translation.passage, link.new.enricher.start, link.new.enricher.end)
