"""Walks the blocks of a passage, and gives each sentence the context that a reader would have."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, groupby

from converter.markup.outline import UNKNOWN, Block
from converter.rules.expression import Binary, Expression, Number, Variable
from converter.rules.names import match_key, variable_name, words_of
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.bounds import DIES_IF, constants, fatal_thresholds, limits
from converter.rules.prose.claims import UNNAMED, Claim, Subject, formula, is_whole, is_worked_out, stands_alone
from converter.rules.prose.cues import may_hold_a_rule
from converter.rules.prose.definitions import COPULA, FIND, definitions, goal_at, value_at
from converter.rules.prose.grants import grants
from converter.rules.prose.influences import influences
from converter.rules.prose.lines import Line, is_formula_label, lines_of
from converter.rules.prose.naming import Draft, name_all, title_of
from converter.rules.prose.nouns import is_verb, noun_at
from converter.rules.prose.sequels import replacement_floor, result_name, sequel
from converter.rules.prose.subjects import opening_condition, subject_before
from converter.rules.prose.tables import TAIL, table_claims
from converter.rules.prose.tokens import Sentence

_EXAMPLE = r"(?:for (?:example|instance)|e g|example|suppose|imagine|let's say) "
_ASIDES = ("note", "benefit", "special", "effect", "normal", "value", "base", "result", "description")
_MOST_SEQUELS = 6


def read(blocks: Sequence[Block], title: str) -> list[Draft]:
    """The rules that the blocks state, named and in reading order."""
    page = _Page(title)
    for table, group in groupby(blocks, lambda block: block.cell and block.cell.table + 1):
        run = list(group)
        taken = page.read_table(run) if table else set()
        for block in run:
            if id(block) not in taken:
                page.read_block(block)
    drafts = sorted(page.drafts, key=lambda draft: draft.start)
    if drafts:
        name_all(drafts, blocks)
    # A summary and the section that it sums up often state one rule.
    distinct: dict[Hashable, Draft] = {}
    for draft in drafts:
        claim = draft.claim
        distinct.setdefault((match_key(draft.name), draft.condition, claim.kind, claim.expression, claim.bound, claim.cause), draft)
    return list(distinct.values())


class _Page:
    def __init__(self, title: str) -> None:
        self.drafts: list[Draft] = []
        self.headings = [(0, title)] if title else []
        self.term = ""
        """Of the definition list, or a paragraph that is all bold, that the block stands under."""
        self.label = ""
        self.previous: tuple[Block, Line] | None = None
        """The last sentence, not counting the items of a list that it introduces."""
        self.latest: Draft | None = None
        """The formula that a sentence may add to."""
        self.distance = 0
        """In sentences, since that formula."""
        self.sequels = 0

    def read_table(self, cells: list[Block]) -> set[int]:
        self.label, self.latest = "", None
        taken = set()
        for block, sentence, claim in table_claims(cells):
            self._add(block, sentence, claim)
            taken.add(id(block))
        return taken

    def read_block(self, block: Block) -> None:
        if "formula" in block.classes:
            return
        if block.kind == "heading":
            self.headings = [*(outer for outer in self.headings if outer[0] < block.level), (block.level, block.text)]
            self.term, self.previous, self.latest = "", None, None
        elif block.kind == "term" or (block.lead == len(block.text) and not may_hold_a_rule(block.text)):
            self.term, self.previous, self.latest = block.text * (not block.cell), None, None
            return
        self.label = self.term
        for line in lines_of(block):
            if line.label.lower().startswith("example"):
                break
            if line.heads_block and not is_formula_label(line.label) and line.label.lower() not in _ASIDES:
                self.label = line.label
            self._read_line(block, line)
            if block.kind not in ("item", "heading") or line.end < len(block.text):
                self.previous = block, line
                self.distance += 1
        if block.kind == "definition":
            self.term = ""

    def _read_line(self, block: Block, line: Line) -> None:
        text = block.text[line.start : line.end]
        follows_a_formula = self.latest and self.distance <= 2
        if not (may_hold_a_rule(text) or follows_a_formula or (line.label and self.latest) or is_formula_label(line.label)):
            return
        reader = Arithmetic(Sentence(block.text, line.start, line.end))
        sentence = reader.sentence
        if sentence.match(_EXAMPLE, 0) or (follows_a_formula and self._carry_on(block, reader)):
            return
        example = next((start for start, _ in sentence.find(_EXAMPLE)), len(sentence))
        taken: set[int] = set()
        claims = chain(
            self._bare(block, line, reader),
            definitions(reader),
            grants(reader),
            self._adjustment(line, reader),
            limits(reader),
            constants(reader),
            fatal_thresholds(reader, introduced=block.kind == "item" and self._introduction().has(f"{DIES_IF}: $")),
            influences(reader),
        )
        for claim in claims:
            span = range(claim.start, claim.end)
            if claim.start < example and taken.isdisjoint(span) and sentence[claim.end].text != UNKNOWN:
                taken.update(span)
                self._add(block, sentence, self._resolved(claim, block, line), line)

    def _add(self, block: Block, sentence: Sentence, claim: Claim, line: Line | None = None) -> Draft:
        span = block.offsets.span(sentence[0].start, sentence[len(sentence) - 1].end)
        headings = tuple(heading for _, heading in self.headings)
        is_own_label = line and line.label and not is_formula_label(line.label) and line.label.lower() not in _ASIDES
        label = line.label if line and is_own_label else self.label
        draft = Draft(claim, sentence.text(0, len(sentence)), *span, headings, label)
        draft.opening = opening_condition(sentence, claim.start)
        self.drafts.append(draft)
        if claim.kind == "formula" and not claim.condition:
            self.latest, self.distance, self.sequels = draft, 0, 0
        return draft

    def _introduction(self) -> Sentence:
        if not self.previous:
            return Sentence("")
        block, line = self.previous
        return Sentence(block.text, line.start, line.end)

    def _bare(self, block: Block, line: Line, reader: Arithmetic) -> Iterator[Claim]:
        """A value that is all of its line, named by a label, by the sentence before it or by the heading."""
        sentence = reader.sentence
        start = sentence.skip("= ", 0)
        value = value_at(reader, start)
        if not value or not is_whole(reader, value) or block.kind in ("heading", "header", "cell") and not line.label:
            return
        is_declared = is_formula_label(line.label) and (is_worked_out(value) or value.end == len(sentence))
        if is_verb(sentence, value.end) or sentence.match(TAIL, value.end) is None:
            return
        if not is_declared and not stands_alone(reader, start, value):
            return
        subject = None if line.label else self._introduced()
        is_order = sentence.match(r"(?:add|subtract|multiply|divide|double|halve|use|take) ", start)
        if subject or line.label or not (is_order or self.previous and self.previous[0] is block and not self.label):
            yield formula(reader, subject or UNNAMED, 0, value)

    def _introduced(self) -> Subject | None:
        """What "Your Guard is:" or "Use this to find your Guard:" announces."""
        sentence = self._introduction()
        for verb, _ in sentence.find(f"(?:{COPULA})$"):
            if subject := subject_before(sentence, verb):
                return subject._replace(qualifier=opening_condition(sentence, verb) or subject.qualifier)
        if sentence[len(sentence) - 1].word != ":":
            return None
        return next((goal_at(sentence, at) for _, at in sentence.find(FIND)), None) or UNNAMED

    def _resolved(self, claim: Claim, block: Block, line: Line) -> Claim:
        """ "It" is what the sentence before was about, if that is not simply the label or heading."""
        if claim.subject.name or line.label or not self.previous or self.previous[0] is not block:
            return claim
        before = self._introduction()
        noun = noun_at(before, 0)
        topic = title_of(self.label or (self.headings[-1][1] if self.headings else ""))[0]
        if noun and is_verb(before, noun.end) and (noun.is_owned or not topic or noun.is_measure):
            claim.subject = claim.subject._replace(name=noun.name, alias=noun.alias)
        return claim

    def _adjustment(self, line: Line, reader: Arithmetic) -> Iterator[Claim]:
        """ "Heavy armor: -5 Dodge", under the heading and formula of Dodge, is a variant of it."""
        sentence = reader.sentence
        if not (line.label and self.latest and self.headings and sentence.match("[-+] # ", 0)):
            return
        name = title_of(self.headings[-1][1])[0]
        if words_of(sentence.text(sentence.skip("to ", 2), len(sentence))) == words_of(name) and match_key(name):
            expression = Binary(sentence[0].word, Variable(variable_name(name)), Number(sentence[1].value))
            yield Claim("formula", Subject(name), expression, 0, len(sentence), condition=line.label.partition("/")[0])

    def _carry_on(self, block: Block, reader: Arithmetic) -> bool:
        """Applies a sentence that finishes the latest formula."""
        latest, sentence = self.latest, reader.sentence
        so_far: Expression | None = latest.claim.expression if latest else None
        if not latest or not so_far or self.sequels == _MOST_SEQUELS:
            return False
        if floor := replacement_floor(sentence):
            floor.subject = latest.claim.subject
            self._add(block, sentence, floor).opening = None
            return True
        if not latest.claim.subject.name and (subject := result_name(sentence)):
            latest.claim.subject = subject
        if not (more := sequel(reader, so_far)):
            return False
        latest.claim.expression = more.expression
        latest.claim.subject = more.subject or latest.claim.subject
        latest.text += f". {sentence.text(0, len(sentence))}"
        self.distance, self.sequels = 0, self.sequels + 1
        return True
