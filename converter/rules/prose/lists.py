"""A formula spread over a list: the terms under "Your Guard is the sum of:", or steps, one to an item."""

from collections.abc import Sequence

from converter import limits
from converter.arithmetic.expression import Expression, variables_of
from converter.markup.outline import Block
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import UNNAMED, Claim
from converter.rules.prose.combinations import total_of
from converter.rules.prose.copulas import COPULA
from converter.rules.prose.notes import Phrase, bare_note_at
from converter.rules.prose.nouns import is_verb
from converter.rules.prose.procedures import procedure_at
from converter.rules.prose.subjects import FIND, goal_at, subject_before
from converter.rules.prose.tokens import LONGEST_SENTENCE, Sentence

_ANNOUNCES = (
    r"(?:(?:the )?(?:sum|total) of |add(?:ing)? (?:up |together )?)(?:the following |these )?(?:\w+ )?(?:together )?: $"
)


def listed_formula(introduction: Sentence, items: Sequence[Block]) -> Claim | None:
    """The claim's place is in `introduction`."""
    if not 1 < len(items) < limits.FORMULA_OPERATORS or any(len(item.text) > LONGEST_SENTENCE for item in items):
        return None
    start = next((start for start, _ in introduction.find(_ANNOUNCES)), None)
    subjects = [
        subject_before(introduction, verb)
        for verb, end in introduction.find(COPULA)
        if end >= (start or len(introduction))
    ]
    subjects += (goal_at(introduction, at) for _, at in introduction.find(FIND))
    if start is None and not subjects:
        return None
    expression = _steps(items) if start is None else _sum(items)
    if not expression or not variables_of(expression):
        return None
    return Claim("formula", next(filter(None, subjects), UNNAMED), expression, start or 0, len(introduction))


def _sum(items: Sequence[Block]) -> Expression | None:
    terms = []
    for item in items:
        sentence = Sentence(item.text)
        value = Arithmetic(sentence).value(sentence.skip("plus ", 0))
        if not value or is_verb(sentence, value.end) or sentence.has("[:,] (?!if )", value.end):
            return None
        terms.append(value.expression)
    return total_of(terms)


def _steps(items: Sequence[Block]) -> Expression | None:
    so_far = None
    for item in items:
        reader = Arithmetic(Sentence(item.text))
        step = procedure_at(reader, 0, so_far)
        if not step and so_far:
            step = bare_note_at(reader.sentence, Phrase(so_far, 0), reader.sum)
        if not step or step.end < len(reader.sentence):
            return None
        so_far = step.expression
    return so_far
