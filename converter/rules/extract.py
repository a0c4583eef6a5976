"""From passages to rule records, and to faults for the formulas that cannot be read."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from html import unescape
from typing import NamedTuple

from converter.markup.outline import UNKNOWN, outline
from converter.model import Fault, Passage, Span
from converter.rules.declared import declared_formulas
from converter.rules.expression import Expression, FormulaError, format_expression, variables_of
from converter.rules.grammar import check_size, parse
from converter.rules.names import rule_id
from converter.rules.prose import reader
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.naming import Draft
from converter.rules.prose.procedures import value_at
from converter.rules.prose.tokens import LONGEST_SENTENCE, Sentence
from converter.rules.records import NO_NAME, Bound, Rule, RuleKind, Source
from converter.rules.sections import FormulaSection, sections_in
from converter.workers import Workers


class Statement(NamedTuple):
    """A rule as one text states it, before it has an id and a source. Offsets are into the HTML."""

    kind: RuleKind
    name: str
    expression: str | None
    variables: tuple[str, ...]
    text: str
    start: int
    end: int
    aliases: tuple[str, ...] = ()
    unit: str | None = None
    condition: str | None = None
    bound: Bound | None = None


class Unreadable(NamedTuple):
    message: str
    text: str
    start: int
    end: int


class Extraction(NamedTuple):
    statements: tuple[Statement, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()


# Tags and the bodies of enrichers, whose signs are no cue.
_MARKUP = re.compile(r"<[^<>]*+>|\[\[[^\[\]]*+\]\]\{?|@\w++\[[^\[\]]*+\]\{|\[(?<=\w\[)[^\[\]]*+\]|\}")
_IN_WORDS = re.compile(
    r"\b(?:plus|minus|times|half|twice|divided|multiplied|rounded|average|(?:high|low|great)e(?:r|st)) ", re.I
)
_LONGEST_QUOTE = 200


def extract(html: str, title: str) -> Extraction:
    """What one text states. `title` names a formula that has no label or heading of its own."""
    if "formula" not in html and not may_hold_a_rule(_bare_text(html)):
        return Extraction()
    blocks = outline(html)
    statements = list(_statements(reader.read(blocks, title)))
    ends = sorted(statement.end for statement in statements)
    unread = [line for line in declared_formulas(blocks) if not _is_read(line, ends)]
    unreadable = []
    for section in (*sections_in(blocks), *unread):
        try:
            statements.append(_equation(section._replace(name=section.name or title or NO_NAME)))
        except FormulaError as error:
            unreadable.append(_unreadable(section, error))
    return Extraction(tuple(sorted(statements, key=lambda statement: statement.start)), tuple(unreadable))


def _bare_text(html: str) -> str:
    """Spaced as it is read, since the cues look at what stands next to a sign."""
    return " ".join(unescape(_MARKUP.sub(" ", html)).split())


def _is_read(line: FormulaSection, ends: list[int]) -> bool:
    index = bisect_left(ends, line.start + 1)
    return index < len(ends) and ends[index] <= line.end


def _statements(drafts: list[Draft]) -> Iterator[Statement]:
    for draft in drafts:
        claim, expression = draft.claim, draft.claim.expression
        with suppress(FormulaError):
            if expression:
                check_size(expression)
            yield Statement(
                claim.kind,
                draft.name,
                format_expression(expression) if expression else None,
                (claim.cause,) if claim.cause else variables_of(expression) if expression else (),
                draft.text,
                draft.start,
                draft.end,
                draft.aliases,
                claim.unit,
                draft.condition,
                claim.bound,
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
        format_expression(expression),
        variables_of(expression),
        text,
        section.start,
        section.end,
    )


def _in_words(equation: str) -> Expression | None:
    """The equation grammar would take "half your Wits" for a name."""
    if len(equation) > LONGEST_SENTENCE or not _IN_WORDS.search(equation):
        return None
    sentence = Sentence(equation)
    value = value_at(Arithmetic(sentence), 0)
    return value.expression if value and value.end == len(sentence) else None


def _unreadable(section: FormulaSection, error: FormulaError) -> Unreadable:
    subject = f"The formula for {section.name}" if section.name else "This formula"
    place = f" (at character {error.offset + 1})" if error.offset else ""
    text = " ".join(section.equation.split())[:_LONGEST_QUOTE]
    return Unreadable(f"{subject} cannot be read: {error}{place}.", text, section.start, section.end)


def start_extraction(passages: Sequence[Passage], workers: Workers) -> Callable[[], tuple[list[Rule], list[Fault]]]:
    """Call the result for every rule in order, without its line, and a fault for each formula that cannot be read."""
    pending = workers.start("Extracting rules", _extract, ((passage.html, _title(passage)) for passage in passages))
    return lambda: _records(passages, pending())


def _records(
    passages: Sequence[Passage], extractions: dict[tuple[str, str], Extraction]
) -> tuple[list[Rule], list[Fault]]:
    found: list[tuple[Statement, Span]] = []
    faults: list[Fault] = []
    for passage in passages:
        statements, unreadable = extractions[passage.html, _title(passage)]
        found += ((statement, Span(passage, statement.start, statement.end)) for statement in statements)
        faults += (
            Fault("formula-syntax", "error", message, Span(passage, start, end), text=text or None)
            for message, text, start, end in unreadable
        )
    ids = _unique([_id(statement) for statement, _ in found])
    return [_rule(*pair, unique) for pair, unique in zip(found, ids, strict=True)], faults


def _title(passage: Passage) -> str:
    """A loose file is named after the file, which is no name for a rule."""
    return "" if passage.document.kind == "Text" else passage.document.name


def _extract(html_and_title: tuple[str, str]) -> Extraction:
    return extract(*html_and_title)


def _id(statement: Statement) -> str:
    """An influence is a variant by its cause, so that it never takes the id of the formula that it speaks of."""
    is_influence = statement.kind == "influence"
    return rule_id(
        statement.name, f"from {statement.variables[0]}" if is_influence else statement.condition, statement.bound
    )


def _unique(ids: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    clashes: Counter[str] = Counter()
    for wanted in ids:
        unique = wanted
        while unique in taken:
            clashes[wanted] += 1
            unique = f"{wanted}-{clashes[wanted] + 1}"
        taken[unique] = None
    return list(taken)


def _rule(statement: Statement, span: Span, unique_id: str) -> Rule:
    fields = {name: value for name, value in statement._asdict().items() if name not in ("start", "end")}
    return Rule(id=unique_id, source=Source(span.passage.file.name, span.passage.key, None), span=span, **fields)
