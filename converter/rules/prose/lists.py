"""A sum whose terms are the items of a list: "Your Guard is the sum of:"."""

from collections.abc import Sequence

from converter import limits
from converter.markup.outline import Block
from converter.rules.expression import Expression, variables_of
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import UNNAMED, Claim
from converter.rules.prose.combinations import total_of
from converter.rules.prose.definitions import COPULA
from converter.rules.prose.nouns import is_verb
from converter.rules.prose.subjects import FIND, goal_at, subject_before
from converter.rules.prose.tokens import LONGEST_SENTENCE, Sentence

_ANNOUNCES = (
    r"(?:(?:the )?(?:sum|total) of |add(?:ing)? (?:up |together )?)(?:the following |these )?(?:\w+ )?(?:together )?: $"
)


def listed_sum(introduction: Sentence, items: Sequence[Block]) -> Claim | None:
    """The claim's place is in `introduction`."""
    start = next((start for start, _ in introduction.find(_ANNOUNCES)), None)
    if start is None or not 1 < len(items) < limits.FORMULA_OPERATORS:
        return None
    terms = [term for item in items if (term := _term(item))]
    if len(terms) < len(items) or not variables_of(total := total_of(terms)):
        return None
    subjects = [subject_before(introduction, verb) for verb, end in introduction.find(COPULA) if end == start]
    subjects += (goal_at(introduction, at) for _, at in introduction.find(FIND))
    return Claim("formula", next(filter(None, subjects), UNNAMED), total, start, len(introduction))


def _term(item: Block) -> Expression | None:
    if len(item.text) > LONGEST_SENTENCE:
        return None
    sentence = Sentence(item.text)
    value = Arithmetic(sentence).value(sentence.skip("plus ", 0))
    is_all = value and not is_verb(sentence, value.end) and not sentence.has("[:,] (?!if )", value.end)
    return value.expression if value and is_all else None
