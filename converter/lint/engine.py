"""Calls each check with what it looks at."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from typing import TypeVar

from converter.facts import Data, DocumentFact, Fact, Text, TextFact
from converter.lint.check import (
    Context,
    DocumentCheck,
    PackageCheck,
    PairCheck,
    RulesCheck,
    RulesContext,
    TextCheck,
    TextFault,
)
from converter.lint.checks import CHECKS
from converter.lint.stated import StatedRules
from converter.model import Document, Fault, Span

SomeCheck = TypeVar("SomeCheck")


def _checks(kind: type[SomeCheck], wanted: Collection[str] | None = None) -> list[SomeCheck]:
    """Gives the checks of one kind that can report a wanted code."""
    of_kind = [(check, codes) for check, codes in CHECKS if isinstance(check, kind)]
    return [check for check, codes in of_kind if wanted is None or not codes.isdisjoint(wanted)]


_TEXT_CHECKS, _DOCUMENT_CHECKS = _checks(TextCheck), _checks(DocumentCheck)


# These two run all their checks, wanted or not, so that what is cached serves any choice of codes.
@TextFact
def _text_faults(text: Text) -> tuple[TextFault, ...]:
    return tuple(fault for check in _TEXT_CHECKS for fault in check.find(text))


@DocumentFact
def _document_faults(document: Document, data: Data) -> tuple[Fault, ...]:
    return tuple(fault for check in _DOCUMENT_CHECKS for fault in check.find(document, data))


FACTS: tuple[Fact, ...] = (
    _text_faults,
    _document_faults,
    *(fact for check in _checks(PackageCheck) for fact in check.facts),
    *(fact for check in _checks(RulesCheck) for fact in check.facts),
)
"""All that the checks want the workers to work out."""


def run_checks(context: Context, stated: StatedRules, wanted: Collection[str]) -> Iterator[Fault]:
    """Runs the checks that can report a wanted code."""
    if _checks(TextCheck, wanted):
        yield from _check_texts(context)
    if _checks(DocumentCheck, wanted):
        yield from _check_documents(context)
    for package_check in _checks(PackageCheck, wanted):
        yield from package_check.find(context)
    for pair_check in _checks(PairCheck, wanted):
        for pair in context.translations.to_check():
            yield from pair_check.find(pair, context)
    if _checks(RulesCheck, wanted):
        yield from _check_rules(context, stated, wanted)


def _check_rules(context: Context, stated: StatedRules, wanted: Collection[str]) -> Iterator[Fault]:
    yield from stated.extracted.faults
    validation = stated.validation if "formula-mismatch" in wanted else None
    known = {field.name: getattr(context, field.name) for field in fields(context)}
    with_rules = RulesContext(**known, rules=stated.extracted.rules, validation=validation)
    with_rules.texts = context.texts
    for check in _checks(RulesCheck, wanted):
        yield from check.find(with_rules)


def _check_texts(context: Context) -> Iterator[Fault]:
    for passage, faults in context.texts.having(_text_faults):
        for code, severity, message, start, end, suggestion, fix in faults:
            yield Fault(code, severity, message, Span(passage, start, end), suggestion, fix)


def _check_documents(context: Context) -> Iterator[Fault]:
    for _, faults in context.documents.having(_document_faults):
        yield from faults
