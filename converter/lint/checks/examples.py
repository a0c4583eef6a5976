"""Worked examples that disagree with their formulas."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from converter.arithmetic.names import words_of
from converter.lint.book.example import Example
from converter.lint.book.kinship import is_common
from converter.lint.book.rulebook import Rulebook, Stated, rulebooks
from converter.lint.book.sections import Heading, Sections
from converter.lint.check import Code, Context
from converter.markup.outline import outline
from converter.model import Fault, Pack, Passage, Span
from converter.rules.join import owner_of
from converter.rules.names import rule_id
from converter.rules.records import Rule

_PAGE = "Guard\n\nFormula: 10 + Wits + Grace\n\nExample: With Wits of 2 and Grace of 3, your Guard is {}.\n"

CODES = (
    Code(
        "rule-example",
        "warning",
        "A worked example that disagrees with its formula.",
        "The example's numbers, put into the formula, give another result than the example does; or it adds up other "
        "attributes than the formula names; or its own arithmetic is wrong. An example is held against the rule that "
        "it names, or else the formula of its section. Any rounding is accepted, and so is a bonus that it mentions.",
        bad={"guard.txt": _PAGE.format(16)},
        good={"guard.txt": _PAGE.format(15)},
    ),
)

# Without their first letters, which may be capitals.
_MARKERS = ("xample", "XAMPLE", "or instance", "uppose", "e.g.")
_SUPPOSITION = re.compile(r"\b(?:[Ww]ith|[Ii]f|whose) [^.\d]{0,50}\d")
_TWO_NUMBERS = re.compile(r"\d\D++\d")
_RESULT = re.compile(r"=\s*+(?:<\w+>)?[-−+]?\d")
_WORD = re.compile(r"\w+")
_LONGEST_EXAMPLE = 2_000


def find(context: Context) -> Iterable[Fault]:
    books = rulebooks(context.rules)
    formulas: dict[Passage, list[Stated]] = defaultdict(list)
    general: dict[Pack, set[str]] = defaultdict(set)
    for pack, book in books.items():
        for stated in (stated for stated in book.rules if stated.rule.kind == "formula"):
            formulas[stated.span.passage].append(stated)
            general[pack] |= set() if owner_of(stated.document) else _telltales(stated.rule)
    for passage in context.passages:
        pack = passage.document.pack
        if pack in books and (passage in formulas or _is_marked(passage.html)):
            yield from _faults(passage, books[pack], formulas.get(passage, []), general[pack])


def _telltales(rule: Rule) -> set[str]:
    """Words without which an example cannot name the rule. "The damage" could be any damage, so it has none."""
    if is_common(rule.name) and rule.name.islower():
        return set()
    return {word for name in (rule.name, *rule.aliases) for word in words_of(rule_id(name))[-1:]}


def _faults(passage: Passage, book: Rulebook, formulas: list[Stated], general: set[str]) -> Iterator[Fault]:
    html = passage.html
    local = {word for stated in formulas for word in _telltales(stated.rule)}
    # Beside Guard's formula, "With Wits 2, your Guard is 12" needs no label to be an example.
    offsets = [found.start() for found in _SUPPOSITION.finditer(html)] if local else []
    if not offsets and not _is_marked(html):
        return
    sections = book.sections(passage)
    by_section: dict[tuple[Heading, ...], list[Stated]] = defaultdict(list)
    for stated in formulas:
        by_section[sections.trail(stated.span.start)].append(stated)
    labelled = set(_labelled(html, sections))
    for start, end in sorted(labelled.union(map(sections.paragraph, offsets))):
        if end - start > _LONGEST_EXAMPLE or not _TWO_NUMBERS.search(text := html[start:end]):
            continue
        is_labelled, words = (start, end) in labelled, _WORD.findall(text.lower())
        beside = by_section[_section_of(start, sections)]
        topic = beside[0] if is_labelled and len(beside) == 1 else None
        if (
            topic
            or not local.isdisjoint(words)
            or (is_labelled and (_RESULT.search(text) or not general.isdisjoint(words)))
        ):
            yield from _slips(Span(passage, start, end), book, topic)


def _slips(paragraph: Span, book: Rulebook, topic: Stated | None) -> Iterator[Fault]:
    passage, start, end, _ = paragraph
    for block in outline(passage.html[start:end]):
        for figure, message, advice in Example(block.text, passage.document, book, topic).slips():
            first, last = block.offsets.span(figure.start, figure.end)
            yield Fault("rule-example", "warning", message, Span(passage, start + first, start + last), advice)


def _labelled(html: str, sections: Sections) -> Iterator[tuple[int, int]]:
    """Paragraphs that are said to be examples, in their own words or by a title just above."""
    offsets = [found.start() for marker in _MARKERS for found in re.finditer(re.escape(marker), html)]
    for start, end in set(map(sections.paragraph, offsets)):
        is_title = not _TWO_NUMBERS.search(html, start, end) and not html[start:end].rstrip().endswith(".")
        yield sections.paragraph_after(end) if is_title else (start, end)


def _section_of(offset: int, sections: Sections) -> tuple[Heading, ...]:
    """An example with a heading of its own belongs to the section before it."""
    trail = sections.trail(offset)
    return sections.before(trail[-1]) if trail and _is_marked(trail[-1].title) else trail


def _is_marked(text: str) -> bool:
    return any(marker in text for marker in _MARKERS)
