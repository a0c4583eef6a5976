"""Splits a block into sentences, each with the label that stands before it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from converter.arithmetic.names import word_set
from converter.markup.outline import Block
from converter.rules.prose.lexicon import DECLARING, LISTINGS
from converter.rules.prose.tokens import sentence_spans


class Line(NamedTuple):
    start: int
    end: int
    """Of the sentence in its block's text, without the label."""
    label: str = ""
    heads_block: bool = False
    """True if the label is the title of all that follows in the block."""

    @property
    def is_declared(self) -> bool:
        """Whether its label says that it is a formula."""
        return self.label.lower() in DECLARING

    @property
    def title(self) -> str:
        """Returns the label, or "" if it is a word such as "Note" that cannot name a rule."""
        return "" if self.label.lower() in DECLARING | _SIGNPOSTS else self.label


WHOLE_BLOCK = Line(0, 0)

_SIGNPOSTS = word_set("note benefit benefits special effect normal value base result description")
_LONGEST_LABEL = 60
_LABEL = re.compile(
    r"(?P<label>[^\s:=+.,—][^:=+.,—]{0,59}?|\d+\+)(?::| ?[—→]| [-–](?= (?:[Ee]qual|[Yy]our|[Tt]h|\d[^.]*[+×*/])))\s*"
)
# Elsewhere this dash could be a minus, but no heading names each item of a list.
_ITEM_LABEL = re.compile(r"(?P<label>(?:[^\W\d]|[ ()'’]){1,60}?) [-–] (?=[^.=:]{0,80}[+×*/÷]|(?i:add|hal[fv]|same as))")
_CLAUSE = re.compile(
    r"\b(?:is|are|equals?|equal to|as|you|follows|following|formula for|by|to (?:find|calculate|determine))\b", re.I
)
_STARTS_AN_ENTRY = re.compile(r" (?:[A-Z][^.=:+]{0,40}[=:]|\w{1,40} =)")
# A mark that sets a label off, or else a space that no verb, operator or left side follows.
_AFTER_A_LEAD = re.compile(r"(?:(?<=[:.])|\s*(?:[:.—]|[-–](?!\d)))\s*+(?=.)|\s++(?![-+×*/÷=−,a-z]|\([^=]{0,58}=)(?=.)")


def lists_things(label: str) -> bool:
    """Whether what stands under the label is "rope + lantern" and no sum."""
    return label.lower().rpartition(" ")[2] in LISTINGS


def lines_of(block: Block) -> Iterator[Line]:
    text = _with_meant_breaks(block)
    lead = _lead_label(block) or WHOLE_BLOCK
    for index, (start, end) in enumerate(sentence_spans(text[lead.start :])):
        start, end = start + lead.start, end + lead.start
        opens_an_item = block.kind == "item" and not start
        label = _LABEL.match(text, start, end) or (opens_an_item and _ITEM_LABEL.match(text, 0, end))
        if index == 0 and lead.label and not (label and label["label"].lower() in DECLARING):
            yield lead._replace(end=end)
        elif label and not _CLAUSE.search(label["label"]) and label[0].count("(") == label[0].count(")"):
            yield Line(label.end(), end, label["label"].strip(), heads_block=start == 0)
        else:
            yield Line(start, end)


def _lead_label(block: Block) -> Line | None:
    """Takes bold words at the start for a label, unless they are the subject of the sentence."""
    lead = block.text[: block.lead]
    gap = _AFTER_A_LEAD.match(block.text, block.lead) if 0 < len(lead) <= _LONGEST_LABEL else None
    if not gap or re.search("[=+]|,$", lead) or _CLAUSE.search(lead):
        return None
    return Line(gap.end(), 0, lead.rstrip(":.—–- "), heads_block=True)


def _with_meant_breaks(block: Block) -> str:
    """Keeps each line break of the source that comes before "Name =" or "Name:"."""
    breaks = [wrap for wrap in block.wraps if _STARTS_AN_ENTRY.match(block.text, wrap)]
    if not breaks or not re.search("[=:]", block.text[: breaks[0]]):
        return block.text
    characters = list(block.text)
    for wrap in breaks:
        characters[wrap] = "\n"
    return "".join(characters)
