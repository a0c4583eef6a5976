"""Sentences that finish the formula before them: "Round fractions up.", "Add your Kin bonus to this base."."""

from typing import NamedTuple

from converter.arithmetic.expression import Binary, Expression, Number
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import UNNAMED, Claim, Subject
from converter.rules.prose.combinations import addends
from converter.rules.prose.notes import Phrase, bare_note_at
from converter.rules.prose.procedures import SO_FAR, procedure_at
from converter.rules.prose.subjects import FIND, goal_at
from converter.rules.prose.tokens import Sentence

_IS_THE = (
    r"(?:this|that|the)(?: final| resulting)?(?: result| total| sum| number| value| remainder| difference)? "
    r"(?:is|gives(?: you)?|becomes|equals|will be) |that's "
)


class Sequel(NamedTuple):
    expression: Expression
    subject: Subject | None = None
    """The name that the finished value is given."""


def sequel(reader: Arithmetic, so_far: Expression, *, follows_a_step: bool) -> Sequel | None:
    sentence = reader.sentence
    if note := bare_note_at(sentence, Phrase(so_far, sentence.skip(r"\( |(?:remember to|you) ", 0)), reader.sum):
        is_whole_sentence = note.end >= len(sentence) - 1 or sentence.has(r"round\w* ", 0, note.end)
        while further := bare_note_at(sentence, note, reader.sum):
            note = further
        return Sequel(note.expression) if is_whole_sentence else None
    more = _added_to_it(reader, so_far)
    if not more and (follows_a_step or sentence.has(f"^(?:then|next|finally) |^(?:divide|multiply) by |{SO_FAR}")):
        more = procedure_at(reader, 0, so_far)
    if not more:
        return None
    goal = sentence.match(f"(?:, )?to {FIND}", more.end)
    if not goal and more.end < len(sentence):
        return None  # what follows is likely a condition
    return Sequel(more.expression, goal_at(sentence, goal) if goal else None)


def _added_to_it(reader: Arithmetic, so_far: Expression) -> Phrase | None:
    """As in "A and B are added to this base", "To this, add A"."""
    sentence = reader.sentence
    if at := sentence.match(r"to (?:this|that) (?:\w+ )??(?:, )?(?=(?:you )?add )", 0):
        return procedure_at(reader, at, so_far)
    for verb, end in sentence.find(rf"(?:is|are) (?:then )?(?:added to|subtracted from) {SO_FAR}"):
        terms = reader.listed_sum(0)
        if terms and sentence.skip(r"per \w+ ", terms.end) == verb:
            for term in addends(terms.expression):
                so_far = Binary("+" if sentence.has("added ", verb, end) else "-", so_far, term)
            return Phrase(so_far, end)
    return None


def result_name(sentence: Sentence) -> Subject | None:
    """As in "The result is your Guard."."""
    at = sentence.match(rf"{_IS_THE}|(?:write|record|note|enter) (?:down )?{SO_FAR}?(?:this )?(?:in|as|under) ", 0)
    subject = goal_at(sentence, at) if at else None
    return subject if subject and subject.name else None


def replacement_floor(sentence: Sentence) -> Claim | None:
    """As in "If the result is negative, set it to 1": a lower limit on the value that was just defined."""
    condition = r"if [^,]*(?:negative |(?:less|lower) than # |below # |# or (?:less|lower) )[^,]*, "
    at = sentence.match(rf"{condition}(?:set|treat|count|raise|it) (?:\S+ ){{0,4}}?(?:to|as|becomes|is) (?=# )", 0)
    return Claim("limit", UNNAMED, Number(sentence[at].value), 0, at + 1, bound="min") if at else None
