"""Reads sentences that tell how to work a value out: "To find your Guard, add ...", "Roll 1d20 and add ..."."""

from collections.abc import Iterator

from converter.arithmetic.expression import dice_of
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import TENTATIVE, UNNAMED, Claim, Subject, formula, has_inputs
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.nouns import noun_at
from converter.rules.prose.procedures import STEP, passive_step, procedure_at
from converter.rules.prose.remainder import completed
from converter.rules.prose.subjects import FIND, goal_at, is_in_a_condition, subject_at

_YIELDS = (
    rf"(?:, )?(?:in order )?to {FIND}|(?:, )?(?:giving|yielding) (?:you )?(?!them )"
    r"|[,;:—-] (?:and )?(?:this|that|the (?:result|total|sum)) (?:is|gives(?: you)?|becomes) "
)


def instructions(sentence: Sentence) -> Iterator[Claim]:
    """Reads "To find your Guard, add ...", "Find your Guard by adding ..." and "Add ... to find your Guard"."""
    for start, _ in sentence.find(f"(?<!the )(?<!their )(?<!your ){STEP}"):
        value = procedure_at(sentence, start)
        if value and sentence.has(", then ", value.end):
            value = completed(sentence, value) or value
        if not value or not value.is_worked_out or not has_inputs(sentence, value):
            continue
        if is_in_a_condition(sentence, start) and sentence[start - 1].word != "to":
            continue
        if subject := _purpose(sentence, start, value.end) or _without_a_purpose(sentence, start, value):
            yield formula(sentence, subject, start, value)


def unnamed_steps(sentence: Sentence) -> Iterator[Claim]:
    """Reads steps whose result is not named yet: "Take your Might.", "Soak is subtracted from damage."

    Such a sentence is a rule only if it, or one of the next, names the result.
    """
    steps = [(start, procedure_at(sentence, start)) for _, start in sentence.find(f"(?:^|[,:] )(?={STEP})")]
    for start, value in (*steps, (0, passive_step(sentence))):
        if value and has_inputs(sentence, value):
            subject = _purpose(sentence, start, value.end) if value.is_worked_out else None
            yield formula(sentence, subject or TENTATIVE, start, value)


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


def _without_a_purpose(sentence: Sentence, start: int, value: Phrase) -> Subject | None:
    """Names a roll after its occasion, and "multiply the cost by your level" after the value that it changes."""
    nouns = value.nouns
    if sentence.match(r"roll\w* ", start) and dice_of(value.expression) and value.names_a_term:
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
