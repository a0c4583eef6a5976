"""Walks the blocks of a passage, and tries each kind of statement on each sentence that may hold one."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from converter.arithmetic.expression import Call, Number, Variable
from converter.markup.outline import Block
from converter.rules.prose import bounds, sequels
from converter.rules.prose.appositions import appositions
from converter.rules.prose.arithmetic import Sentence, sentence_of
from converter.rules.prose.claims import Claim, Subject
from converter.rules.prose.context import Context
from converter.rules.prose.cues import may_finish_a_rule, may_hold_a_rule
from converter.rules.prose.definitions import definitions, unread_definitions
from converter.rules.prose.entries import entries
from converter.rules.prose.grants import grants, shares
from converter.rules.prose.influences import influences
from converter.rules.prose.instructions import instructions, unnamed_steps
from converter.rules.prose.lines import Line, lines_of
from converter.rules.prose.lists import read_list
from converter.rules.prose.naming import Draft, name_all
from converter.rules.prose.nouns import is_verb, noun_at
from converter.rules.prose.procedures import STEP
from converter.rules.prose.tables import table_claims
from converter.rules.prose.tokens import LONGEST_SENTENCE

# Surest first: words that one kind has taken are not offered to the next.
_KINDS = (definitions, instructions, appositions, grants, bounds.limits, bounds.constants, influences)
_LAST_KINDS = (shares, unnamed_steps, unread_definitions)

_EXAMPLE = r"(?:for (?:example|instance)|e g|^example|^ex|^suppose|^imagine|^let's say) "
_IS_EXAMPLE = re.compile(r"_?(?:for |play |worked )?examples?\b", re.IGNORECASE)
_RESTATES = re.compile(r"(?:[Tt]hat is|[Ii]n other words|[Ff]or example), (?:add|take|subtract|multiply|divide) ")
_ANNOUNCING = (":", " is", " as", " follows.")
_REACH = 2
"""How many sentences after a formula may still add to it."""
_LONGEST_DRAFT = 1_000


def read(blocks: Sequence[Block], title: str) -> list[Draft]:
    """Reads the rules that the blocks state, and the formulas that could not be read, in reading order."""
    context = Context(headings=[(0, title)] if title else [])
    for (table, is_list), group in groupby(blocks, _container):
        run = list(group)
        taken: list[Block] = []
        if table is not None:
            taken = _read_table(context, run)
        elif is_list:
            taken = read_list(context, run)
        taken_ids = set(map(id, taken))
        for block in run:
            if id(block) not in taken_ids and "formula" not in block.classes:
                _read_block(context, block)
    return name_all(sorted(context.drafts, key=lambda draft: draft.start), blocks)


def _container(block: Block) -> tuple[int | None, bool]:
    return (block.cell.table, False) if block.cell else (None, block.kind == "item")


def _read_table(context: Context, cells: list[Block]) -> list[Block]:
    context.label = ""
    taken = []
    for block, sentence, claim in table_claims(cells):
        context.add(claim, block, sentence)
        taken.append(block)
    context.latest = None
    return taken


def _read_block(context: Context, block: Block) -> None:
    is_cued = may_hold_a_rule(block.text)
    if block.kind in ("heading", "term") or (block.lead == len(block.text) and not is_cued):
        context.begin_section(block)
    if is_cued or (context.latest and context.distance <= _REACH) or block.text.endswith(_ANNOUNCING):
        _read_lines(context, block)
    elif block.kind != "item":
        context.previous = None
    if block.kind == "definition":
        context.term = ""


def _read_lines(context: Context, block: Block) -> None:
    context.label = context.term
    for line in lines_of(block):
        if _IS_EXAMPLE.match(line.label):
            break
        if line.heads_block and line.title:
            context.label = line.title
        found = len(context.drafts)
        text = block.text[line.start : line.end]
        if len(text) <= LONGEST_SENTENCE and not _RESTATES.match(text):
            _read_line(context, block, line, text)
        if context.latest and _RESTATES.search(text):
            context.latest = None  # the steps that follow are the formula again, and no more of it
        context.follows_a_rule = len(context.drafts) > found
        if block.kind not in ("item", "heading") or line.end < len(block.text):
            context.previous = block, line
            context.distance += 1


def _read_line(context: Context, block: Block, line: Line, text: str) -> None:
    latest = context.latest if context.distance <= _REACH else None
    is_cued = line.is_declared or (line.label and latest) or may_hold_a_rule(text)
    unfinished = None if line.label else latest
    if not is_cued and not (unfinished and may_finish_a_rule(text)):
        return
    sentence = sentence_of(text)
    is_a_sequel = unfinished and _finish(context, block, line, sentence, unfinished)
    if is_cued and not is_a_sequel and not text.endswith("?"):
        _add_claims(context, block, line, sentence)


def _add_claims(context: Context, block: Block, line: Line, sentence: Sentence) -> None:
    example = next((start for start, _ in sentence.find(_EXAMPLE)), len(sentence))
    taken: set[int] = set()
    last: tuple[range, str] = range(0), ""
    for claim in _claims(context, block, line, sentence):
        span = range(claim.start, claim.end)
        shares_a_value = span == last[0] and sentence.has("(?:each|both) ") and claim.subject.name != last[1]
        if claim.start < example and (taken.isdisjoint(span) or shares_a_value):
            last = span, claim.subject.name
            if not (claim.subject.name or claim.subject.is_tentative or line.label):
                claim.subject = _antecedent(context, block, claim)
            context.add(claim, block, sentence, line).has_steps = sentence.has(f"(?:^|[,:] ){STEP}")
            taken.update(range(claim.start, claim.end))


def _claims(context: Context, block: Block, line: Line, sentence: Sentence) -> Iterator[Claim]:
    yield from entries(context, block, line, sentence)
    for kind in (*_KINDS, *_LAST_KINDS):
        yield from kind(sentence)
    if sentence.has("- # "):
        yield from bounds.thresholds(sentence, context.previous_sentence() if block.kind == "item" else Sentence(""))


def _antecedent(context: Context, block: Block, claim: Claim) -> Subject:
    """Resolves "it" to the latest formula or the previous subject. Otherwise the label or heading names the rule."""
    is_near = context.distance == 0 and block.kind != "item" and not block.cell
    is_near |= context.distance == 1 and (claim.kind == "limit" or context.is_inside(block))
    if context.latest and is_near:
        return context.latest.claim.subject._replace(qualifier=claim.subject.qualifier)
    return _opening_subject(context, block, claim.subject) if context.is_inside(block) else claim.subject


def _opening_subject(context: Context, block: Block, unnamed: Subject) -> Subject:
    """Returns the subject of the sentence before, if that looks like a value."""
    before = context.previous_sentence()
    noun = noun_at(before, 0)
    if not noun or not is_verb(before, noun.end):
        return unnamed
    is_marked = noun.is_owned or noun.is_measure or noun.alias or block.lead
    has_other_name = context.label or context.heading
    return unnamed._replace(name=noun.name, alias=noun.alias) if is_marked or not has_other_name else unnamed


def _finish(context: Context, block: Block, line: Line, sentence: Sentence, latest: Draft) -> bool:
    """Applies a sentence that rounds, bounds, adds to or names the latest formula. Tells whether it was one."""
    claim = latest.claim
    if not claim.expression or len(latest.text) > _LONGEST_DRAFT:
        return False
    if limit := sequels.replacement(sentence, claim.subject):
        context.add(limit, block, sentence, line).opening = None
        return True
    follows_a_step = context.distance <= 1 and latest.has_steps
    more = sequels.sequel(sentence, claim.expression, follows_a_step=follows_a_step)
    _rename(claim, sentence, has_changed=bool(more))
    if not more and not sequels.is_an_unread_sequel(sentence):
        return False
    claim.expression = more.expression if more else None
    latest.text += f". {sentence.text(0, len(sentence))}"
    latest.has_steps, context.distance = True, 0
    return True


def _rename(claim: Claim, sentence: Sentence, *, has_changed: bool) -> None:
    """Renames a formula if a later sentence names its result: "This is your Heft"."""
    is_nameless = not claim.subject.name and not isinstance(claim.expression, Variable)  # not a bare "Take your Might"
    if (has_changed or is_nameless) and (subject := sequels.result_name(sentence)):
        claim.subject = subject
        if claim.expression and sentence.match("any remaining ", 0):  # there may be none left, but never less
            claim.expression = Call("max", (claim.expression, Number(Fraction(0))))
