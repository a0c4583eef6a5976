"""Reads the rules that one text states, from its prose and from the formulas that it marks as such."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from converter.arithmetic.expression import Expression, FormulaError, format_expression, variables_of
from converter.arithmetic.grammar import check_size, parse
from converter.markup.parsed import parse as parse_html
from converter.markup.visible import UNKNOWN
from converter.rules.declared import declared_formulas
from converter.rules.headings import Headings
from converter.rules.prose import reader
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.combinations import plain
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.lexicon import CUES, Words
from converter.rules.prose.naming import Draft
from converter.rules.prose.procedures import value_at
from converter.rules.prose.tokens import LONGEST_SENTENCE
from converter.rules.records import NO_NAME
from converter.rules.sections import FormulaSection, formula_sections
from converter.rules.statements import Extraction, Statement, Unreadable

# The bodies of enrichers, whose signs are no cue.
_ENRICHER = re.compile(r"\[\[[^\[\]]*+\]\]\{?|@\w++\[[^\[\]]*+\]\{|\[(?<=\w\[)[^\[\]]*+\]|\}")
_IN_WORDS = str(Words(*CUES, "over, minimum of, maximum of"))
_LONGEST_QUOTE = 200


def may_state_a_rule(html: str) -> bool:
    """Tells quickly whether a text is worth reading. Most are not."""
    return "formula" in html or any(map(_may_be_cued, parse_html(html).text.split("\n\n")))


@lru_cache(maxsize=10_000)  # a system repeats many paragraphs
def _may_be_cued(paragraph: str) -> bool:
    return may_hold_a_rule(" ".join((_ENRICHER.sub(" ", paragraph) if "[" in paragraph else paragraph).split()))


def extract(html: str, title: str) -> Extraction:
    """Reads what one text states. `title` names a formula that has no label or heading of its own."""
    if not may_state_a_rule(html):
        return Extraction()
    blocks = parse_html(html).blocks
    drafts = reader.read(blocks, title)
    statements = list(_statements(drafts))
    ends = sorted(statement.end for statement in statements)
    declared = [line for line in declared_formulas(blocks) if not _ends_in(ends, line)]
    unreadable = []
    for section in (*formula_sections(html), *declared):
        try:
            statements.append(_equation(section._replace(name=section.name or title or NO_NAME)))
        except FormulaError as error:
            unreadable.append(_unreadable(section, error))
    headings = Headings(blocks if statements else ())
    statements.sort(key=lambda statement: statement.start)
    placed = [statement._replace(headings=headings.above(statement.start)) for statement in statements]
    return Extraction(tuple(placed), tuple(unreadable), tuple(_unread(drafts, declared)))


def _unread(drafts: list[Draft], declared: list[FormulaSection]) -> Iterator[Unreadable]:
    """Yields the sentences that were not read whole, except those that the equation grammar has judged since."""
    judged = sorted(line.end for line in declared)
    for draft in drafts:
        if draft.is_unread and not _ends_in(judged, FormulaSection("", "", draft.start, draft.end + 1)):
            message = "This arithmetic could not be read whole, so it is not recorded and not checked"
            yield Unreadable(message, draft.text[:_LONGEST_QUOTE], draft.start, draft.end)


def _ends_in(ends: list[int], line: FormulaSection) -> bool:
    """Whether one of some sorted offsets is inside a line."""
    index = bisect_left(ends, line.start + 1)
    return index < len(ends) and ends[index] <= line.end


def _statements(drafts: list[Draft]) -> Iterator[Statement]:
    for draft in drafts:
        if draft.is_unread:
            continue
        with suppress(FormulaError):
            claim = draft.claim
            if claim.expression:
                check_size(claim.expression)
            tree = plain(claim.expression) if claim.expression else None
            yield Statement(
                claim.kind,
                draft.name,
                tree,
                format_expression(tree) if tree else None,
                (claim.cause,) if claim.cause else variables_of(tree) if tree else (),
                draft.text,
                draft.start,
                draft.end,
                draft.aliases,
                claim.unit,
                draft.condition,
                claim.bound,
                label=draft.label,
                is_effect=claim.subject.is_effect,
            )


def _equation(section: FormulaSection) -> Statement:
    if UNKNOWN in section.equation:
        raise FormulaError("it holds an enricher with no label", section.equation.index(UNKNOWN))
    expression = _in_words(section.equation) or parse(section.equation)
    check_size(expression)
    text = " ".join(section.equation.split())
    return Statement(
        "formula",
        section.name,
        expression,
        format_expression(expression),
        variables_of(expression),
        text,
        section.start,
        section.end,
    )


def _in_words(equation: str) -> Expression | None:
    """Reads an equation that has operators in words, since the equation grammar takes "half your Wits" for a name."""
    sentence = Sentence(equation if len(equation) <= LONGEST_SENTENCE else "")
    value = value_at(sentence, 0) if sentence.has(_IN_WORDS) else None
    return plain(value.expression) if value and value.end == len(sentence) else None


def _unreadable(section: FormulaSection, error: FormulaError) -> Unreadable:
    subject = f"The formula for {section.name}" if section.name else "This formula"
    place = f" (at character {error.offset + 1})" if error.offset else ""
    text = " ".join(section.equation.split())[:_LONGEST_QUOTE]
    return Unreadable(f"{subject} cannot be read: {error}{place}.", text, section.start, section.end)
