"""Walks the blocks of a passage, and tries each kind of statement on each sentence that may hold one."""

import re
from collections.abc import Sequence
from itertools import chain, groupby

from converter.markup.outline import Block
from converter.rules.prose.amounts import amounts
from converter.rules.prose.arithmetic import Sentence, sentence_of
from converter.rules.prose.bounds import constants, limits, thresholds
from converter.rules.prose.claims import Claim, Subject
from converter.rules.prose.context import Context
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.definitions import copulas, measurements, unread_definitions, value_first
from converter.rules.prose.entries import entries
from converter.rules.prose.influences import influences
from converter.rules.prose.instructions import instructions, unnamed_steps
from converter.rules.prose.lines import Line, lines_of
from converter.rules.prose.lists import read_list
from converter.rules.prose.naming import Draft, name_all
from converter.rules.prose.nouns import is_verb, noun_at
from converter.rules.prose.sequels import finish
from converter.rules.prose.tables import read_table
from converter.rules.prose.tokens import LONGEST_SENTENCE

# Surest first: words that one kind has taken are not offered to the next.
_KINDS = (value_first, copulas, measurements, instructions, limits, amounts, constants, influences)
_LAST_KINDS = (unnamed_steps, unread_definitions)

_OPENS_AN_EXAMPLE = re.compile(
    r"\W*_?(?:(?:for |play |worked )?examples?[:._]|ex[:.]|(?:\w+ )?suppose|imagine|let.s say)", re.I
)
_ILLUSTRATES = r"(?:for example|for instance|e g) (?=.*# )|^(?:\( )?(?:that is|in other words) , "
_SEQUEL = re.compile(r"round|min|max|frac|result|total|remain|add|subtr|multip|divid|halv|doubl|^(?:th|at|wh|wri)")
_ANNOUNCING = (":", " is", " as", " follows.")
_REACH = 2
"""How many sentences after a formula may still add to it."""


def read(blocks: Sequence[Block], title: str) -> list[Draft]:
    """Reads the rules that the blocks state, and the formulas that could not be read, in reading order."""
    context = Context(headings=[(0, title)] if title else [])
    # A run of blocks is the cells of one table, the items of a list, or paragraphs.
    for _, group in groupby(blocks, lambda block: block.cell.table if block.cell else block.kind):
        run = list(group)
        taken = read_table(context, run) if run[0].cell else read_list(context, run) if run[0].kind == "item" else ()
        for index, block in enumerate(run):
            if index not in taken and "formula" not in block.classes:
                _read_block(context, block)
    return name_all(sorted(context.drafts, key=lambda draft: draft.start), blocks)


def _read_block(context: Context, block: Block) -> None:
    is_cued = may_hold_a_rule(block.text)
    is_a_title = block.lead == len(block.text) and not is_cued and block.text[0] != "(" and "," not in block.text
    if block.kind in ("heading", "term") or is_a_title:
        context.begin_section(block)
    if is_cued or (context.latest and context.distance <= _REACH) or block.text.endswith(_ANNOUNCING):
        _read_lines(context, block)
    elif block.kind != "item":
        context.previous = None


def _read_lines(context: Context, block: Block) -> None:
    context.label = context.term
    for line in lines_of(block):
        text = block.text[line.start : line.end]
        if _OPENS_AN_EXAMPLE.match(f"{line.label}:" if line.label else text):
            break
        if line.heads_block and line.title:
            context.label = line.title
        found = len(context.drafts)
        if len(text) <= LONGEST_SENTENCE and not text.endswith("?"):
            _read_line(context, block, line, text)
        context.follows_a_rule = len(context.drafts) > found
        if block.kind not in ("item", "heading") or line.end < len(block.text):
            context.previous = block, line
            context.distance += 1


def _read_line(context: Context, block: Block, line: Line, text: str) -> None:
    latest = context.latest if context.distance <= _REACH else None
    may_go_on = latest and not line.label and len(latest.text) <= LONGEST_SENTENCE and _SEQUEL.search(text.lower())
    if latest and may_go_on and _extend(latest, text):
        context.distance = 0
        if "in both cases" in text.lower() and (first := _first_case(context, block)):
            _extend(first, text)
    elif line.is_declared or (line.label and latest) or may_hold_a_rule(text):
        _add_claims(context, block, line, sentence_of(text))


def _extend(draft: Draft, text: str) -> bool:
    """Applies a sentence to an earlier formula, and adds it to that formula's text. Tells whether it applied."""
    if not finish(sentence_of(text), draft.claim):
        return False
    draft.text = f"{draft.text}. {text.removesuffix('.')}"
    return True


def _first_case(context: Context, block: Block) -> Draft | None:
    """Returns the last draft but one, if it is a formula of this block."""
    if len(context.drafts) < 2:
        return None
    draft = context.drafts[-2]
    block_start, _ = block.offsets.span(0, 1)
    return draft if draft.claim.kind == "formula" and draft.start >= block_start else None


def _add_claims(context: Context, block: Block, line: Line, sentence: Sentence) -> None:
    example = sentence.first(_ILLUSTRATES)
    taken = set() if example is None else set(range(example, len(sentence)))
    introduction = context.previous_sentence() if block.kind == "item" else sentence_of("")
    kinds = (kind(sentence) for kind in _KINDS + _LAST_KINDS)
    for claim in chain(entries(context, block, line, sentence), *kinds, thresholds(sentence, introduction)):
        if taken.isdisjoint(range(claim.start, claim.end)):
            if not (claim.subject.name or claim.subject.is_tentative or line.label):
                claim.subject = _antecedent(context, block, claim)
            context.add(claim, block, sentence, line)
            taken.update(range(claim.start, claim.end))


def _antecedent(context: Context, block: Block, claim: Claim) -> Subject:
    """Resolves "it" to the latest formula or the previous subject. Otherwise the label or heading names the rule."""
    if context.latest and context.distance <= 1:
        return context.latest.claim.subject._replace(qualifier=claim.subject.qualifier)
    before = context.previous_sentence()
    noun = noun_at(before, 0) if context.previous and context.previous[0] is block else None
    if noun and is_verb(before, noun.end) and (noun.is_owned or noun.is_measure or not context.heading):
        return claim.subject._replace(name=noun.name, aliases=noun.aliases)
    return claim.subject
