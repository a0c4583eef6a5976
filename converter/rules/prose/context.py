"""Keeps what a reader of a page has in mind on coming to a sentence."""

from dataclasses import dataclass, field

from converter.arithmetic.expression import variables_of
from converter.markup.outline import Block
from converter.rules.prose.arithmetic import Sentence, sentence_of
from converter.rules.prose.claims import Claim
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lines import WHOLE_BLOCK, Line
from converter.rules.prose.naming import Draft, title_of
from converter.rules.prose.remainder import MIXED_UNITS, completed
from converter.rules.prose.subjects import opening_condition
from converter.rules.prose.tokens import LONGEST_SENTENCE


@dataclass(slots=True)
class Context:
    drafts: list[Draft] = field(default_factory=list)
    """The rules so far. A formula that could not be read whole is among them, with no expression."""
    variables: set[str] = field(default_factory=set)
    """Those that their formulas use."""
    headings: list[tuple[int, str]] = field(default_factory=list)
    """Level and text, outermost first."""
    term: str = ""
    """What the block stands under, short of a heading: the term of a definition list, or a line that is all bold."""
    label: str = ""
    """The block's own label, or else that term."""
    previous: tuple[Block, Line] | None = None
    """The last sentence, not counting the items of a list that it introduces."""
    latest: Draft | None = None
    """The formula that a sentence may add to."""
    distance: int = 0
    """How many sentences ago that formula was."""
    follows_a_rule: bool = False
    """True if the last line or list item stated a rule."""

    @property
    def heading(self) -> str:
        return title_of(self.headings[-1][1])[0] if self.headings else ""

    def begin_section(self, block: Block) -> None:
        is_heading = block.kind == "heading"
        if is_heading:
            self.headings = [*(outer for outer in self.headings if outer[0] < block.level), (block.level, block.text)]
        self.term = "" if is_heading or block.cell else block.text
        self.previous = self.latest = None

    def previous_sentence(self) -> Sentence:
        if not self.previous or self.previous[1].end - self.previous[1].start > LONGEST_SENTENCE:
            return Sentence("")
        block, line = self.previous
        return sentence_of(block.text[line.start : line.end])

    def add(self, claim: Claim, block: Block, sentence: Sentence, line: Line = WHOLE_BLOCK) -> Draft:
        """Records a claim. Every claim comes through here, and loses its expression unless that was read whole."""
        if claim.expression:
            whole = completed(sentence, Phrase(claim.expression, claim.end))
            whole = None if sentence.has(MIXED_UNITS, claim.start, claim.end) else whole
            claim.expression, claim.end = whole or (None, len(sentence))
        start, end = sentence.span(0, len(sentence))
        span = block.offsets.span(line.start + start, line.start + end)
        headings = tuple(heading for _, heading in self.headings)
        opening = opening_condition(sentence, claim.start)
        draft = Draft(claim, sentence.text(0, len(sentence)), *span, headings, line.title or self.label, opening)
        self.drafts.append(draft)
        if claim.kind == "formula" and not claim.condition:
            self.latest, self.distance = draft if claim.expression else None, 0
            self.variables.update(variables_of(claim.expression) if claim.expression else ())
        return draft
