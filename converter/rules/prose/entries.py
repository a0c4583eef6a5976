"""Lines that are a value and little else, named by a label, by the sentence before them or by their heading."""

from collections.abc import Iterator

from converter.arithmetic.expression import Binary, Number, Variable, variables_of
from converter.arithmetic.names import variable_name, words_of
from converter.markup.outline import Block
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import LEAD_IN, TAIL, UNNAMED, Claim, Subject, is_whole, is_worked_out, stands_alone
from converter.rules.prose.context import Context
from converter.rules.prose.copulas import COPULA
from converter.rules.prose.lines import Line, lists_things
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_abbreviation, is_verb, noun_at
from converter.rules.prose.procedures import SO_FAR, STEP, value_at
from converter.rules.prose.subjects import FIND, goal_at, opening_condition, subject_before
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.variants import variants
from converter.rules.records import NO_NAME


def entries(context: Context, block: Block, line: Line, reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    if adjustment := _adjustment(context, line, sentence):
        yield adjustment
    if (block.kind in ("heading", "header", "cell") and not line.label) or lists_things(line.label):
        return
    start = sentence.skip(LEAD_IN, 0)
    value = value_at(reader, start)
    if not value or not is_whole(reader, value) or not _fills_the_line(line, sentence, value):
        return
    is_declared = line.is_declared and (is_worked_out(value) or value.end == len(sentence))
    if not (is_declared or stands_alone(reader, start, value) or _is_next_entry(context, line, reader, value)):
        return
    if subject := Subject("", fallback=NO_NAME) if is_declared else _subject(context, block, line, sentence, value):
        yield from variants(reader, subject, 0, value)


def _fills_the_line(line: Line, sentence: Sentence, value: Phrase) -> bool:
    """After a label, words of explanation may follow a formula that has signs."""
    if is_verb(sentence, value.end) or sentence.match(f"(?:, )?to {FIND}", value.end):
        return False
    return sentence.match(TAIL, value.end) is not None or (bool(line.label) and sentence.has("[+*/] ", 0, value.end))


def _is_next_entry(context: Context, line: Line, reader: Arithmetic, value: Phrase) -> bool:
    """In a list of labelled formulas, "Soak: Brawn" and "Pace: Grace +2" are two more."""
    if not (line.label and context.follows_a_rule and context.latest and context.latest.label):
        return False
    names = variables_of(value.expression)
    is_known = context.variables.issuperset(names) or all(is_abbreviation(reader.nouns[name].name) for name in names)
    return is_known and value.end == len(reader.sentence)


def _subject(context: Context, block: Block, line: Line, sentence: Sentence, value: Phrase) -> Subject | None:
    if not line.label and (introduced := _introduced(context.previous_sentence())):
        return introduced
    if sentence.match(STEP + SO_FAR, 0):
        return None  # a step of something else
    if sentence.match(STEP, 0) and not sentence.match("(?:total|sum|average) ", 0):
        is_a_value = _is_a_recipe(sentence) or (line.label and sentence.match("(?:double|triple) ", 0))
        return UNNAMED if is_a_value else Subject("", is_tentative=True)
    if line.label and not line.label[0].isalpha():  # "7-9: 3 + Might damage"
        counted = noun_at(sentence, value.end)
        return Subject(counted.name) if counted else UNNAMED
    return UNNAMED if line.label or not context.is_inside(block) or sentence.has("[#§] ") else None


def _introduced(sentence: Sentence) -> Subject | None:
    """What "Your Guard is:" or "Use this to find your Guard:" announces."""
    for verb, _ in sentence.find(f"(?:{COPULA})$"):
        if subject := subject_before(sentence, verb):
            return subject._replace(qualifier=opening_condition(sentence, verb) or subject.qualifier)
    if sentence[len(sentence) - 1].word != ":":
        return None
    return next((goal_at(sentence, at) for _, at in sentence.find(FIND)), None) or UNNAMED


def _is_a_recipe(order: Sentence) -> bool:
    """Whether steps make a value, unlike "Add your Might to damage" and "Double your speed", which change one."""
    if order.has(f"(?:and|then|,) {STEP}"):
        return True
    has_target = order.has(f"(?:to|from) (?!{SO_FAR}|[#§] |(?:the|a) (?:near|min|max))")
    return not has_target and not order.match("(?:double|triple|halve) ", 0)


def _adjustment(context: Context, line: Line, sentence: Sentence) -> Claim | None:
    """Under the heading and formula of Dodge, "Heavy armor: -5 Dodge" is a variant of it."""
    if not (line.label and context.latest and (at := sentence.match(r"[-+] # (?:to )?(?=\w)", 0))):
        return None
    name = context.heading
    if words_of(sentence.text(at, len(sentence))) != words_of(name) or not variable_name(name):
        return None
    expression = Binary(sentence[0].word, Variable(variable_name(name)), Number(sentence[1].value))
    return Claim("formula", Subject(name), expression, 0, len(sentence), condition=line.label.partition("/")[0])
