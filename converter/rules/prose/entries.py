"""Reads lines that are a value and little else, named by a label, by the sentence before them or by their heading."""

from collections.abc import Iterator

from converter.arithmetic.expression import variables_of
from converter.markup.outline import Block
from converter.rules.names import match_key
from converter.rules.prose import claims
from converter.rules.prose.amounts import things_counted
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Claim, Subject
from converter.rules.prose.combinations import Phrase, variable, with_number
from converter.rules.prose.context import Context
from converter.rules.prose.lexicon import COPULA
from converter.rules.prose.lines import Line, lists_things
from converter.rules.prose.nouns import is_abbreviation, is_verb, noun_at
from converter.rules.prose.procedures import SO_FAR, STEP, value_at
from converter.rules.prose.subjects import introduced
from converter.rules.prose.variants import variants
from converter.rules.records import NO_NAME

_TARGET = f"(?:to|from) (?!{SO_FAR}|[#§] |(?:the|a) (?:near|min|max))|^(?:double|triple|halve) "
_A_CLAUSE = r"(?:you|it|they|if|when|while|on|as|after|this) |[^(,]* (?:is|are|can|can't|must|lets|increases|makes) "


def entries(context: Context, block: Block, line: Line, sentence: Sentence) -> Iterator[Claim]:
    if adjustment := _adjustment(context, line, sentence):
        yield adjustment
    if (block.kind in ("heading", "header", "cell") and not line.label) or lists_things(line.label):
        return
    start = sentence.skip(claims.LEAD_IN, 0)
    value = None if not line.label and sentence.match(_A_CLAUSE, 0) else value_at(sentence, start)
    if not value or not claims.has_inputs(sentence, value) or not _fills_the_line(line, sentence, value):
        return
    if line.is_declared:
        yield from variants(sentence, Subject("", fallback=NO_NAME), 0, value)
    elif claims.stands_alone(sentence, start, value) or _is_next_entry(context, line, value):
        yield from variants(sentence, _subject(context, line, sentence, value), 0, value)


def _fills_the_line(line: Line, sentence: Sentence, value: Phrase) -> bool:
    """Whether the value is all of the line. After a label, an explanation may follow a formula with signs."""
    is_explained = line.label and sentence.has("[+*/] |plus |per ", 0, value.end)
    return bool(is_explained or sentence.match(claims.TAIL, value.end)) and not is_verb(sentence, value.end)


def _subject(context: Context, line: Line, sentence: Sentence, value: Phrase) -> Subject:
    before = context.previous_sentence()
    if not line.label and before.has(f"(?:: |{COPULA})$") and (subject := introduced(before, len(before))):
        return subject
    counted = things_counted(sentence, sentence.skip(STEP, 0), value)
    if counted and line.label and not line.label[0].isalpha():
        return Subject(counted.name)  # "7-9: 3 + Might damage"
    # "Add your Might to damage" only changes a value, unless its result is named later.
    is_a_change = sentence.match(STEP, 0) and sentence.has(_TARGET) and not sentence.has(f"(?:and|then|,) {STEP}")
    return claims.TENTATIVE if is_a_change else UNNAMED.also(counted.name if counted else None)


def _is_next_entry(context: Context, line: Line, value: Phrase) -> bool:
    """Whether a line is one more in a list of labelled formulas, as "Soak: Brawn" and "Pace: Grace +2" can be."""
    is_known = context.variables.issuperset(variables_of(value.expression))
    are_stats = all(is_abbreviation(noun.name) and len(noun.name) == 3 for noun in value.nouns)
    return bool(line.label) and context.follows_a_rule and (is_known or are_stats)


def _adjustment(context: Context, line: Line, sentence: Sentence) -> Claim | None:
    """Reads a labelled modifier to the latest formula, such as "Heavy armor: -5 to Dodge", as a variant of it."""
    at = sentence.match(r"[-+] # (?:bonus |penalty )?(?:to |on )?", 0)
    noun = noun_at(sentence, at) if at and line.label else None
    if not noun or noun.end < len(sentence) or not context.latest:
        return None
    if match_key(noun.name) != match_key(context.latest.claim.subject.name or context.heading):
        return None
    expression = with_number(variable(noun), sentence[0].word, sentence[1].value)
    return Claim("formula", Subject(noun.name), expression, 0, noun.end, condition=line.label.partition("/")[0])
