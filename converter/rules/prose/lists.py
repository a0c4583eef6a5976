"""Reads a list together with the sentence that introduces it."""

from collections.abc import Sequence

from converter import limits
from converter.arithmetic.expression import variables_of
from converter.markup.outline import Block
from converter.rules.prose.amounts import given_for_each
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Claim, Subject
from converter.rules.prose.combinations import Phrase, variable
from converter.rules.prose.context import Context
from converter.rules.prose.notes import bare_note_at
from converter.rules.prose.nouns import noun_before
from converter.rules.prose.procedures import procedure_at
from converter.rules.prose.subjects import introduced
from converter.rules.prose.tokens import LONGEST_SENTENCE

_ANNOUNCES_A_SUM = (
    r"(?:(?:the )?(?:sum|total) of |add(?:ing)? (?:up |together )?)(?:the following |these )?(?:\w+ )?(?:together )?: $"
)
_EACH_LEVEL = r"(?:each|every|per) (?=(?:[\w'#]+ ){0,2}(?:levels?|ranks?|tiers?|points?|dots?) )"


def read_list(context: Context, items: Sequence[Block]) -> set[int]:
    """Adds the formulas that a list states to the context, and gives the indexes of the items that it has used."""
    is_too_long = len(items) >= limits.FORMULA_OPERATORS or any(len(item.text) > LONGEST_SENTENCE for item in items)
    if not context.previous or not context.previous[0].text.endswith(":") or is_too_long:
        return set()
    (block, line), introduction = context.previous, context.previous_sentence()
    if claim := _one_formula(introduction, items):
        context.add(claim, block, introduction, line).text += " " + "; ".join(item.text for item in items)
        return set(range(len(items)))
    taken = set()
    for index, item in enumerate(items):
        sentence = Sentence(item.text)
        if claim := _for_each_level(introduction, sentence) or _case(context, introduction, sentence):
            context.add(claim, item, sentence)
            taken.add(index)
    return taken


def _one_formula(introduction: Sentence, items: Sequence[Block]) -> Claim | None:
    """Reads the steps under "To find your Guard:", or the terms under "Your Guard is the sum of:" as steps."""
    terms = introduction.first(_ANNOUNCES_A_SUM)
    subject = introduced(introduction, terms - 1 if terms else len(introduction))
    if not subject and terms is None:
        return None
    so_far = None
    for item in items:
        sentence = Sentence(item.text if terms is None else f"add {item.text.removeprefix('plus ')}")
        step = procedure_at(sentence, 0, so_far) or (so_far and bare_note_at(sentence, Phrase(so_far, 0)))
        if not step or not sentence.match(r"(?:(?:, )?if .*|[,;] (?:and |plus )?)?$", step.end):
            return None
        so_far = step.expression
    claim = Claim("formula", subject or UNNAMED, so_far, 0, len(introduction))
    return claim if so_far and variables_of(so_far) else None


def _for_each_level(introduction: Sentence, item: Sentence) -> Claim | None:
    """Reads "+2 Health" under "For each level, you gain:"."""
    counted = next((end for _, end in introduction.find(_EACH_LEVEL)), None)
    gift = item.skip("(?:you )?(?:gain|get|add|receive) ", 0)
    return given_for_each(introduction, counted, item, gift) if counted else None


def _case(context: Context, introduction: Sentence, item: Sentence) -> Claim | None:
    """Reads "Wizards use Wits" under a formula that ends in the input which it explains: "... of their Key Stat:"."""
    name, verb = noun_before(introduction, len(introduction) - 1), item.first("(?:uses?|:) ")
    value = item.value(verb + 1) if verb and name and variable(name).name in context.variables else None
    if not name or not verb or not value or value.end < len(item) or not value.names_a_term:
        return None
    return Claim("formula", Subject(name.name), value.expression, verb, value.end, condition=item.text(0, verb))
