"""Reads a list together with the sentence that introduces it."""

from collections.abc import Sequence

from converter import limits
from converter.arithmetic.expression import Expression, variables_of
from converter.markup.outline import Block
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Claim, Subject
from converter.rules.prose.combinations import Phrase, joined, variable
from converter.rules.prose.context import Context
from converter.rules.prose.grants import GIVES, given_for_each
from converter.rules.prose.lexicon import COPULA
from converter.rules.prose.notes import bare_note_at
from converter.rules.prose.nouns import is_verb, noun_before
from converter.rules.prose.procedures import procedure_at
from converter.rules.prose.remainder import completed
from converter.rules.prose.subjects import FIND, goal_at, subject_before
from converter.rules.prose.tokens import LONGEST_SENTENCE

_ANNOUNCES_A_SUM = (
    r"(?:(?:the )?(?:sum|total) of |add(?:ing)? (?:up |together )?)(?:the following |these )?(?:\w+ )?(?:together )?: $"
)
_EACH_LEVEL = r"(?:each|every|per) (?=(?:[\w'#]+ ){0,2}(?:levels?|ranks?|tiers?|points?|dots?) )"


def read_list(context: Context, items: Sequence[Block]) -> list[Block]:
    """Adds the formulas that a list states to the context, and gives the items that it has used."""
    is_too_long = len(items) >= limits.FORMULA_OPERATORS or any(len(item.text) > LONGEST_SENTENCE for item in items)
    if not context.previous or not context.previous[0].text.endswith(":") or is_too_long:
        return []
    introduction = context.previous_sentence()
    if items[1:] and (claim := _one_formula(introduction, items)):
        block, line = context.previous
        draft = context.add(claim, block, introduction, line._replace(label=""))
        draft.text += " " + "; ".join(item.text for item in items)
        return list(items)
    taken = []
    for item in items:
        sentence = Sentence(item.text)
        if claim := _for_each_level(introduction, sentence) or _case(context, introduction, sentence):
            context.add(claim, item, sentence)
            taken.append(item)
    return taken


def _one_formula(introduction: Sentence, items: Sequence[Block]) -> Claim | None:
    """Reads the terms under "Your Guard is the sum of:", or the steps under "To find your Guard:"."""
    end = len(introduction)
    start = introduction.first(_ANNOUNCES_A_SUM)
    verbs = [verb for verb, after in introduction.find(COPULA) if after >= (start or end)]
    subjects = [subject_before(introduction, verb) for verb in verbs]
    subjects += (goal_at(introduction, at) for _, at in introduction.find(FIND))
    if start is None and not subjects:
        return None
    expression = _steps(items) if start is None else _sum(items)
    if not expression or not variables_of(expression):
        return None
    return Claim("formula", next(filter(None, subjects), UNNAMED), expression, start or 0, end)


def _sum(items: Sequence[Block]) -> Expression | None:
    terms = []
    for item in items:
        sentence = Sentence(item.text)
        value = sentence.value(sentence.skip("plus ", 0))
        whole = completed(sentence, value) if value else None
        if not whole or is_verb(sentence, whole.end) or sentence.has("[:,] (?!if )", whole.end):
            return None
        terms.append(whole.expression)
    return joined("+", terms)


def _steps(items: Sequence[Block]) -> Expression | None:
    so_far = None
    for item in items:
        sentence = Sentence(item.text)
        step = procedure_at(sentence, 0, so_far)
        if so_far and not step:
            step = bare_note_at(sentence, Phrase(so_far, 0))
        if not step or step.end < len(sentence):
            return None
        so_far = step.expression
    return so_far


def _for_each_level(introduction: Sentence, item: Sentence) -> Claim | None:
    """Reads "+2 Health" under "For each level, you gain:"."""
    counted = next((end for _, end in introduction.find(_EACH_LEVEL)), None)
    return given_for_each(introduction, counted, item, item.skip(f"(?:you )?{GIVES}", 0)) if counted else None


def _case(context: Context, introduction: Sentence, sentence: Sentence) -> Claim | None:
    """Reads "Wizards use Wits" under a formula that ends in the input which it explains: "... of their Key Stat:"."""
    name = noun_before(introduction, len(introduction) - 1) if context.latest and context.distance <= 1 else None
    verb = sentence.first("(?:uses?|:) ")
    value = sentence.value(verb + 1) if name and verb else None
    if not name or not verb or not value or value.end < len(sentence) or not value.names_a_term:
        return None
    if variable(name).name not in context.variables:
        return None
    case = sentence.text(0, verb)
    return Claim("formula", Subject(name.name), value.expression, verb, value.end, condition=case)
