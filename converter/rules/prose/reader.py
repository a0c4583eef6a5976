"""Walks the blocks of a passage, and tries each kind of statement on each sentence that may hold one."""

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby

from converter.markup.outline import Block
from converter.markup.visible import UNKNOWN
from converter.rules.names import match_key
from converter.rules.prose.appositions import appositions
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.bounds import DIES_IF, constants, fatal_thresholds, limits
from converter.rules.prose.claims import Claim, Subject
from converter.rules.prose.context import Context
from converter.rules.prose.cues import may_finish_a_rule, may_hold_a_rule
from converter.rules.prose.definitions import definitions
from converter.rules.prose.entries import entries
from converter.rules.prose.grants import grants
from converter.rules.prose.influences import influences
from converter.rules.prose.instructions import instructions, unnamed_steps
from converter.rules.prose.lines import Line, lines_of
from converter.rules.prose.lists import listed_formula
from converter.rules.prose.naming import Draft, name_all
from converter.rules.prose.nouns import is_verb, noun_at
from converter.rules.prose.procedures import STEP
from converter.rules.prose.sequels import replacement_floor, result_name, sequel
from converter.rules.prose.tables import table_claims
from converter.rules.prose.tokens import LONGEST_SENTENCE, Sentence

# Surest first: words that one kind has taken are not offered to the next.
_KINDS = (definitions, instructions, appositions, grants, limits, constants, influences, unnamed_steps)

_EXAMPLE = r"(?:for (?:example|instance)|e g|^example|^suppose|^imagine|^let's say) "
_IS_EXAMPLE = re.compile(r"(?:for |play |worked )?examples?\b", re.IGNORECASE)
_RESTATES = re.compile(r"(?:[Tt]hat is|[Ii]n other words|[Ff]or example), (?:add|take|subtract|multiply|divide) ")
_ANNOUNCING = (":", " is", " as", " follows.")
_REACH = 2
"""How many sentences after a formula may still add to it."""
_LONGEST_DRAFT = 1_000


def read(blocks: Sequence[Block], title: str) -> list[Draft]:
    """The rules that the blocks state, named and in reading order."""
    context = Context(headings=[(0, title)] if title else [])
    for (table, is_list), group in groupby(blocks, _container):
        run = list(group)
        taken = _read_table(context, run) if table is not None else _read_list(context, run) if is_list else set()
        for block in run:
            if id(block) not in taken and "formula" not in block.classes:
                _read_block(context, block)
    drafts = sorted(context.drafts, key=lambda draft: draft.start)
    if drafts:
        name_all(drafts, blocks)
    return _distinct([draft for draft in drafts if draft.name])


def _container(block: Block) -> tuple[int | None, bool]:
    return (block.cell.table, False) if block.cell else (None, block.kind == "item")


def _distinct(drafts: list[Draft]) -> list[Draft]:
    """A summary and the section that it sums up often state one rule."""
    first: dict[Hashable, Draft] = {}
    for draft in drafts:
        claim = draft.claim
        meaning = claim.kind, claim.expression, claim.bound, claim.cause
        first.setdefault((match_key(draft.name), draft.condition, meaning), draft)
    return list(first.values())


def _read_table(context: Context, cells: list[Block]) -> set[int]:
    context.label = ""
    taken = set()
    for block, sentence, claim in table_claims(cells):
        context.add(claim, block, sentence)
        taken.add(id(block))
    context.latest = None
    return taken


def _read_list(context: Context, items: list[Block]) -> set[int]:
    if not context.previous or not context.previous[0].text.endswith(":"):
        return set()
    introduction = context.previous_sentence()
    if not (claim := listed_formula(introduction, items)):
        return set()
    context.add(claim, context.previous[0], introduction).text += " " + "; ".join(item.text for item in items)
    return set(map(id, items))


def _read_block(context: Context, block: Block) -> None:
    is_cued = may_hold_a_rule(block.text)
    if block.kind in ("heading", "term") or (block.lead == len(block.text) and not is_cued):
        context.begin_section(block)
    if not is_cued and not context.latest and not block.text.endswith(_ANNOUNCING):
        context.previous = context.previous if block.kind == "item" else None
        return
    context.label = context.term
    for line in lines_of(block):
        if _IS_EXAMPLE.match(line.label):
            break
        if line.heads_block and line.title:
            context.label = line.title
        found = len(context.drafts)
        _read_line(context, block, line)
        if context.latest and _RESTATES.search(block.text, line.start, line.end):
            context.latest = None  # the steps that follow are the formula again, and no more of it
        context.follows_a_rule = len(context.drafts) > found
        if block.kind not in ("item", "heading") or line.end < len(block.text):
            context.previous = block, line
            context.distance += 1
    if block.kind == "definition":
        context.term = ""


def _read_line(context: Context, block: Block, line: Line) -> None:
    text = block.text[line.start : line.end]
    if len(text) > LONGEST_SENTENCE:
        return
    may_finish = context.latest and context.distance <= _REACH and not line.label and may_finish_a_rule(text)
    if _RESTATES.match(text):
        return
    if not (may_finish or line.is_declared or (line.label and context.latest) or may_hold_a_rule(text)):
        return
    reader = Arithmetic(Sentence(block.text, line.start, line.end))
    sentence = reader.sentence
    example = next((start for start, _ in sentence.find(_EXAMPLE)), len(sentence))
    if not example or (may_finish and _finish_latest(context, block, reader)):
        return
    taken: set[int] = set()
    for claim in _claims(context, block, line, reader):
        span = range(claim.start, claim.end)
        if claim.start < example and taken.isdisjoint(span) and sentence[claim.end].text != UNKNOWN:
            taken.update(span)
            if not (claim.subject.name or claim.subject.is_tentative or line.label):
                claim.subject = _antecedent(context, block, claim)
            context.add(claim, block, sentence, line.title)


def _claims(context: Context, block: Block, line: Line, reader: Arithmetic) -> Iterator[Claim]:
    yield from entries(context, block, line, reader)
    for kind in _KINDS:
        yield from kind(reader)
    if reader.sentence.has("- # "):
        is_introduced = block.kind == "item" and context.previous_sentence().has(f"{DIES_IF}: $")
        yield from fatal_thresholds(reader, is_introduced=is_introduced)


def _antecedent(context: Context, block: Block, claim: Claim) -> Subject:
    """What "it" stands for, where that is not simply the label or the heading."""
    if context.latest and context.distance <= 1 and (claim.kind == "limit" or context.is_inside(block)):
        return context.latest.claim.subject._replace(qualifier=claim.subject.qualifier)
    if context.is_inside(block):
        before = context.previous_sentence()
        noun = noun_at(before, 0)
        is_marked = noun and (noun.is_owned or noun.is_measure or noun.alias or block.lead)
        if noun and is_verb(before, noun.end) and (is_marked or not (context.label or context.heading)):
            return claim.subject._replace(name=noun.name, alias=noun.alias)
    return claim.subject


def _finish_latest(context: Context, block: Block, reader: Arithmetic) -> bool:
    """Applies a sentence that rounds, bounds, adds to or names the latest formula."""
    latest, sentence = context.latest, reader.sentence
    if not latest or not latest.claim.expression or len(latest.text) > _LONGEST_DRAFT:
        return False
    if floor := replacement_floor(sentence):
        floor.subject = latest.claim.subject
        context.add(floor, block, sentence).opening = None
        return True
    if not latest.claim.subject.name and (subject := result_name(sentence)):
        latest.claim.subject = subject
    follows_a_step = context.distance <= 1 and context.previous_sentence().has(f"(?:^|, ){STEP}")
    if not (more := sequel(reader, latest.claim.expression, follows_a_step=follows_a_step)):
        return False
    latest.claim.expression = more.expression
    latest.claim.subject = more.subject or latest.claim.subject
    latest.text += f". {sentence.text(0, len(sentence))}"
    context.distance = 0
    return True
