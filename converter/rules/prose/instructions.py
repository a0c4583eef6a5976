"""Reads sentences that tell how to work a value out: "To find your Guard, add ...", "Roll 1d20 and add ..."."""

from collections.abc import Iterator

from converter.arithmetic.expression import dice_of
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import TENTATIVE, UNNAMED, Claim, Subject, formula, has_inputs, is_worked_out
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.nouns import noun_at
from converter.rules.prose.procedures import STEP, passive_step, procedure_at
from converter.rules.prose.remainder import completed
from converter.rules.prose.subjects import FIND, goal_at, is_in_a_condition, subject_at
from converter.rules.prose.tokens import Sentence

_YIELDS = (
    rf"(?:, )?(?:in order )?to {FIND}|(?:, )?(?:giving|yielding) (?:you )?(?!them )"
    r"|[,;:—-] (?:and )?(?:this|that|the (?:result|total|sum)) (?:is|gives(?: you)?|becomes) "
)


def instructions(reader: Arithmetic) -> Iterator[Claim]:
    """Reads "To find your Guard, add ...", "Find your Guard by adding ..." and "Add ... to find your Guard"."""
    sentence = reader.sentence
    for start, _ in sentence.find(f"(?<!the )(?<!their )(?<!your ){STEP}"):
        value = procedure_at(reader, start)
        if value and sentence.has(", then ", value.end):
            value = completed(reader, value) or value
        if not value or not is_worked_out(value) or not has_inputs(reader, value):
            continue
        if is_in_a_condition(sentence, start) and sentence[start - 1].word != "to":
            continue
        if subject := _purpose(sentence, start, value.end) or _without_a_purpose(reader, start, value):
            yield formula(reader, subject, start, value)


def unnamed_steps(reader: Arithmetic) -> Iterator[Claim]:
    """Reads steps whose result is not named yet: "Take your Might.", "Soak is subtracted from damage."

    Such a sentence is a rule only if it, or one of the next, names the result.
    """
    sentence = reader.sentence
    steps = [(start, procedure_at(reader, start)) for _, start in sentence.find(f"(?:^|[,:] )(?={STEP})")]
    for start, value in (*steps, (0, passive_step(reader))):
        if value and has_inputs(reader, value):
            subject = _purpose(sentence, start, value.end) if is_worked_out(value) else None
            yield formula(reader, subject or TENTATIVE, start, value)


def _purpose(sentence: Sentence, start: int, end: int) -> Subject | None:
    """Finds the value that the steps are said to give."""
    if at := sentence.match(_YIELDS, end):
        return goal_at(sentence, at)
    is_introduced = sentence[start - 1].word in (",", "by", ":", "you", "simply", "just", "first")
    for verb, at in sentence.find(FIND, 0, start):
        if (is_introduced and sentence[verb].word != "get") or sentence[verb - 1].word == "to":
            return goal_at(sentence, at) or (UNNAMED if sentence[verb].word != "get" else None)
    return _after_for(sentence, start, end)


def _after_for(sentence: Sentence, start: int, end: int) -> Subject | None:
    """Finds the name in "Add ... for your Grit score" and "For your Grit, add ..."."""
    noun = noun_at(sentence, end + 1) if sentence[end].word == "for" else None
    if noun and noun.end == len(sentence) and noun.is_measure and (noun.is_owned or noun.is_capitalised):
        return Subject(noun.name, noun.alias)
    is_fronted = sentence.match("for (?:your|their) ", 0) and sentence[start - 1].word == ","
    return subject_at(sentence, 1, start - 1) if is_fronted else None


def _without_a_purpose(reader: Arithmetic, start: int, value: Phrase) -> Subject | None:
    """Names a roll after its occasion, and "multiply the cost by your level" after the value that it changes."""
    sentence, nouns = reader.sentence, reader.nouns_of(value)
    if sentence.match(r"roll\w* ", start) and dice_of(value.expression) and reader.names_a_term(value):
        return _occasion(sentence, start, value.end)
    is_changed = sentence.match("(?:multiply|divide) the ", start) and nouns[0].is_measure
    return Subject(nouns[0].name, is_effect=True) if is_changed and start and nouns[1:] else None


def _occasion(sentence: Sentence, start: int, end: int) -> Subject:
    if sentence[end].word in ("for", "as") and (subject := goal_at(sentence, end + 1)):
        return subject
    for _, at in sentence.find(r"(?:mak(?:e|es|ing)|attempts?|performs?|for|rolls?|rolling) ", 0, start):
        if subject := goal_at(sentence, at):
            return subject
    if sentence.match(r"to \w+ , ", 0):
        return Subject(f"{sentence[1].word} roll")
    return Subject("", fallback="roll", is_effect=True)
