"""A Babele translation held against its source."""

from collections.abc import Iterator

from converter.lint.check import Context
from converter.lint.checks.translations import coverage, formulas, markup
from converter.lint.checks.translations.codes import CODES
from converter.lint.checks.translations.enrichers import EnricherDrift
from converter.lint.checks.translations.numbers import drift as numbers
from converter.lint.checks.translations.numbers.words import vocabulary_of
from converter.lint.checks.translations.pairs import paired_packs
from converter.lint.checks.translations.texts import Text
from converter.model import Fault

__all__ = ["CODES", "find"]


def find(context: Context) -> Iterator[Fault]:
    if not context.sources:
        return
    packs, enrichers = list(paired_packs(context)), EnricherDrift(context)
    yield from coverage.find(packs, context)
    for pack in packs:
        if not pack.source:
            continue
        vocabularies = vocabulary_of(pack.source), vocabulary_of(pack.translation)
        for pair in (each for each in pack.pairs if each.source.html != each.translation.html):
            source, translation = Text(pair.source), Text(pair.translation)
            yield from enrichers.between(source, translation)
            yield from markup.between(source, translation)
            yield from formulas.between(source, translation, vocabularies)
            yield from numbers.between(source, translation, vocabularies)
