"""Sentences that tell how to work a value out: "To find your Guard, add ...", "Roll 1d20 and add ..."."""

from collections.abc import Iterator

from converter.rules.expression import dice_of
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    Claim,
    Subject,
    formula,
    is_whole,
    is_worked_out,
    names_a_term,
)
from converter.rules.prose.procedures import STEP, procedure_at
from converter.rules.prose.subjects import FIND, clause_start, goal_at, subject_at
from converter.rules.prose.tokens import Sentence


def instructions(reader: Arithmetic) -> Iterator[Claim]:
    """As in "To find your Guard, add ...", "Find your Guard by adding ...", "Add ... to find your Guard"."""
    sentence = reader.sentence
    for start, _ in sentence.find(STEP):
        value = procedure_at(reader, start)
        if not value or not is_whole(reader, value) or not is_worked_out(value):
            continue
        if (
            sentence[clause_start(sentence, start)].word in ("if", "when", "whenever")
            and sentence[start - 1].word != "to"
        ):
            continue
        is_roll = bool(dice_of(value.expression)) and sentence.match(r"roll\w* ", start) and names_a_term(reader, value)
        subject = _purpose(sentence, start, value.end)
        if not subject and is_roll:
            subject = _occasion(sentence, start, value.end)
        if subject:
            yield formula(reader, subject, start, value)


def _purpose(sentence: Sentence, start: int, end: int) -> Subject | None:
    after = (
        rf"(?:, )?(?:in order )?to {FIND}|[,;:—-] (?:and )?(?:this|that|the (?:result|total|sum)) (?:is"
        r"|gives(?: you)?|becomes) "
    )
    if at := sentence.match(rf"{after}|(?:, )?(?:giving|yielding) (?:you )?", end):
        return goal_at(sentence, at)
    for _, at in sentence.find(FIND, 0, start):
        if (
            sentence[start - 1].word in (",", "by", ":", "you", "simply", "just", "first")
            or sentence[at - 2].word == "to"
        ):
            return goal_at(sentence, at)
    if sentence.match("for (?:your|their) ", 0) and sentence[start - 1].word == ",":
        return subject_at(sentence, 1, start - 1)
    return None


def _occasion(sentence: Sentence, start: int, end: int) -> Subject:
    """What a roll is for."""
    if sentence[end].word in ("for", "as") and (subject := goal_at(sentence, end + 1)):
        return subject
    for _, at in sentence.find(r"(?:mak(?:e|es|ing)|attempts?|performs?|for|rolls?|rolling) ", 0, start):
        if subject := goal_at(sentence, at):
            return subject
    if sentence[0].word == "to" and sentence[2].word == ",":
        return Subject(f"{sentence[1].word} roll")
    return Subject("", fallback="roll")
