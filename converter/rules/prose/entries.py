"""Reads lines that are a value and little else, named by a label, by the sentence before them or by their heading."""

from collections.abc import Iterator

from converter.arithmetic.expression import variables_of
from converter.markup.outline import Block
from converter.rules.names import match_key
from converter.rules.prose import claims
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Claim, Subject
from converter.rules.prose.combinations import Phrase, variable, with_number
from converter.rules.prose.context import Context
from converter.rules.prose.lexicon import COPULA
from converter.rules.prose.lines import Line, lists_things
from converter.rules.prose.nouns import is_abbreviation, is_verb, noun_at
from converter.rules.prose.procedures import SO_FAR, STEP, value_at
from converter.rules.prose.subjects import FIND, goal_at, opening_condition, subject_before
from converter.rules.prose.variants import variants
from converter.rules.records import NO_NAME

_OWN_CLAUSE = r"^(?:you|it|they|if|when|while) |^[^(,]* (?:is|are|can|must) "


def entries(context: Context, block: Block, line: Line, sentence: Sentence) -> Iterator[Claim]:
    if adjustment := _adjustment(context, line, sentence):
        yield adjustment
    if (block.kind in ("heading", "header", "cell") and not line.label) or lists_things(line.label):
        return
    start = sentence.skip(claims.LEAD_IN, 0)
    is_a_clause = not line.label and sentence.has(_OWN_CLAUSE)
    value = None if is_a_clause else value_at(sentence, start)
    if not value or not _fills_the_line(line, sentence, value):
        return
    if line.is_declared and (value.is_worked_out or value.end == len(sentence)):
        yield from variants(sentence, Subject("", fallback=NO_NAME), 0, value)
    elif subject := _subject(context, block, line, sentence, start, value):
        yield from variants(sentence, subject, 0, value)


def _fills_the_line(line: Line, sentence: Sentence, value: Phrase) -> bool:
    """Whether the value is all of the line. After a label, an explanation may follow a formula with signs."""
    is_a_clause = is_verb(sentence, value.end) or sentence.match(f"(?:, )?to {FIND}", value.end)
    if is_a_clause or not claims.has_inputs(sentence, value):
        return False
    is_explained = bool(line.label) and sentence.has("[+*/] |plus |per ", 0, value.end)
    return is_explained or sentence.match(claims.TAIL, value.end) is not None


def _subject(
    context: Context, block: Block, line: Line, sentence: Sentence, start: int, value: Phrase
) -> Subject | None:
    is_stated = start > 0 and sentence[0].word != "up" and value.is_worked_out
    if not (is_stated or claims.stands_alone(sentence, start, value) or _is_next_entry(context, line, sentence, value)):
        return None
    introduced = None if line.label else _introduced(context.previous_sentence())
    if not introduced and sentence.match(STEP, 0):
        return _of_steps(line, sentence)
    return introduced or _of_a_line(context, block, line, sentence, value)


def _is_next_entry(context: Context, line: Line, sentence: Sentence, value: Phrase) -> bool:
    """Whether a line is one more in a list of labelled formulas, as "Soak: Brawn" and "Pace: Grace +2" can be."""
    if not (line.label and context.follows_a_rule and context.latest and context.latest.label):
        return False
    is_known = context.variables.issuperset(variables_of(value.expression))
    are_stats = all(is_abbreviation(noun.name) for noun in value.nouns)
    return (is_known or are_stats) and value.end == len(sentence)


def _introduced(sentence: Sentence) -> Subject | None:
    """Finds the name in an introduction such as "Your Guard is:" or "Use this to find your Guard:"."""
    for verb, _ in sentence.find(f"(?:{COPULA})$"):
        if subject := subject_before(sentence, verb):
            return subject._replace(qualifier=opening_condition(sentence, verb) or subject.qualifier)
    if sentence[len(sentence) - 1].word != ":":
        return None
    return next((goal_at(sentence, at) for _, at in sentence.find(FIND)), None) or UNNAMED


def _of_steps(line: Line, order: Sentence) -> Subject | None:
    """Names steps that make a value. "Add your Might to damage" and "Double your speed" only change one."""
    if order.match(STEP + SO_FAR, 0):
        return None  # a step of something else
    is_labelled_multiple = line.label and order.match("(?:double|triple) ", 0)
    if is_labelled_multiple or order.has(f"(?:and|then|,) {STEP}|^(?:total|sum|average) "):
        return UNNAMED
    has_target = order.has(f"(?:to|from) (?!{SO_FAR}|[#§] |(?:the|a) (?:near|min|max))")
    return claims.TENTATIVE if has_target or order.match("(?:double|triple|halve) ", 0) else UNNAMED


def _of_a_line(context: Context, block: Block, line: Line, sentence: Sentence, value: Phrase) -> Subject | None:
    if not line.label and sentence.match(r"# \+ ", 0) and sentence.touches(1) and not sentence.touches(2):
        return None  # "7+ Fine detail" is a row of a table
    if line.label and not line.label[0].isalpha():  # "7-9: 3 + Might damage"
        counted = noun_at(sentence, value.end)
        return Subject(counted.name) if counted else UNNAMED
    return UNNAMED if line.label or not context.is_inside(block) or sentence.has("[#§] ") else None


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
