"""Finds worked examples that disagree with their formulas."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from converter.arithmetic.names import words_of
from converter.lint.book.example import Example
from converter.lint.book.kinship import is_common
from converter.lint.book.paragraphs import Paragraph, example_paragraphs
from converter.lint.book.rulebook import Rulebook, Stated
from converter.lint.check import Code, RulesCheck, RulesContext
from converter.model import Fault, Passage, Span
from converter.rules.join import owner_of
from converter.rules.names import rule_id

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


def find(context: RulesContext) -> Iterable[Fault]:
    by_pack = defaultdict(list)
    for passage, _ in context.texts.having(example_paragraphs):
        if passage.document.pack in context.books:
            by_pack[passage.document.pack].append(passage)
    for pack, passages in by_pack.items():
        yield from _faults_in_pack(passages, context.books[pack])


def _faults_in_pack(passages: list[Passage], book: Rulebook) -> Iterator[Fault]:
    formulas = [stated for stated in book.rules if stated.rule.kind == "formula"]
    book_words = _naming_words(stated for stated in formulas if not owner_of(stated.document))
    by_passage = defaultdict(list)
    for stated in formulas:
        by_passage[stated.span.passage].append(stated)
    for passage in passages:
        yield from _faults_in_passage(passage, by_passage[passage], book_words, book)


def _faults_in_passage(passage: Passage, own: list[Stated], book_words: set[str], book: Rulebook) -> Iterator[Fault]:
    own_words = _naming_words(own)
    by_section = defaultdict(list)
    for stated in own:
        by_section[book.statement(stated).headings].append(stated)
    for paragraph in example_paragraphs(passage):
        if not own and not paragraph.is_labelled:
            continue
        words = set(words_of(paragraph.text))
        beside = by_section[paragraph.headings]
        topic = beside[0] if paragraph.is_labelled and len(beside) == 1 else None
        can_be_judged = paragraph.is_labelled and (topic or "=" in paragraph.text or words & book_words)
        # Beside Guard's formula, "With Wits 2, your Guard is 12" needs no label to be an example.
        if can_be_judged or words & own_words:
            example = Example(paragraph, passage.document, book, topic)
            yield from _faults(example, paragraph, passage, beside)


def _naming_words(formulas: Iterable[Stated]) -> set[str]:
    """Gives the last word of each name. An example that has none of them names none of the formulas."""
    words: set[str] = set()
    for rule, _ in formulas:
        # "The damage" could be any damage.
        if not (is_common(rule.name) and rule.name.islower()):
            words.update(rule_id(name).rpartition("-")[2] for name in (rule.name, *rule.aliases))
    return words


def _faults(example: Example, paragraph: Paragraph, passage: Passage, formulas: list[Stated]) -> Iterator[Fault]:
    for figure, message, advice in example.mistakes():
        start, end = paragraph.offsets.span(figure.start, figure.end)
        is_part_of_a_rule = any(span.start <= start < span.end for _, span in formulas)
        if not is_part_of_a_rule:
            yield Fault("rule-example", "warning", message, Span(passage, start, end), advice)


CHECKS = (RulesCheck(find, facts=(example_paragraphs,)),)
