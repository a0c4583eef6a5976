"""A text taken apart once for all the comparisons."""

from bisect import bisect_right
from functools import cached_property

from converter.markup.enrichers import Enricher, find_enrichers
from converter.markup.outline import UNKNOWN, Block, outline
from converter.model import Passage, Span
from converter.offsets import Edit, apply_edits
from converter.rules.sections import FormulaSection, sections_in
from converter.systems.display import is_plain_text


class Text:
    def __init__(self, passage: Passage) -> None:
        self.passage, self.html = passage, passage.html

    @cached_property
    def enrichers(self) -> list[Enricher]:
        return [each for each in find_enrichers(self.html) if not is_plain_text(each, self.passage.document.system)]

    @cached_property
    def blocks(self) -> list[Block]:
        """With a blank for each enricher, whose words are not the translator's prose."""
        blanks = [Edit(each.start, each.end, UNKNOWN.ljust(each.end - each.start)) for each in self.enrichers]
        return outline(apply_edits(self.html, blanks)[0] if blanks else self.html)

    @cached_property
    def formulas(self) -> list[FormulaSection]:
        return list(sections_in(self.blocks))

    def block_at(self, offset: int) -> int:
        """The number of the block at an offset into the HTML."""
        return max(bisect_right(self._block_starts, offset) - 1, 0)

    def span_of_block(self, number: int) -> Span:
        block = self.blocks[number]
        return Span(self.passage, *block.offsets.span(0, len(block.text)))

    def whole(self) -> Span:
        return Span(self.passage, 0, len(self.html))

    @cached_property
    def _block_starts(self) -> list[int]:
        return [block.offsets.span(0, 1)[0] for block in self.blocks]


def are_aligned(source: Text, translation: Text) -> bool:
    """Whether their paragraphs, items and cells seem to answer each other one by one."""
    return bool(source.blocks) and [each.kind for each in source.blocks] == [each.kind for each in translation.blocks]
