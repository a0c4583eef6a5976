"""Sentences that tell how to work a value out: "To find your Guard, add ...", "Roll 1d20 and add ..."."""

from collections.abc import Iterator

from converter.arithmetic.expression import dice_of
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    Claim,
    Subject,
    formula,
    is_whole,
    is_worked_out,
)
from converter.rules.prose.notes import Phrase, note_at
from converter.rules.prose.nouns import noun_at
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
        is_roll = bool(dice_of(value.expression)) and sentence.match(r"roll\w* ", start) and reader.names_a_term(value)
        subject = _purpose(sentence, start, value.end)
        if not subject and is_roll:
            subject = _occasion(sentence, start, value.end)
        if subject:
            yield formula(reader, subject, start, _with_late_note(reader, value))


def unnamed_steps(reader: Arithmetic) -> Iterator[Claim]:
    """As in "To strike, subtract Guard from Aim.", which is a rule if the next sentence names its result."""
    for _, start in reader.sentence.find(f", (?={STEP})"):
        value = procedure_at(reader, start)
        if value and value.end == len(reader.sentence) and is_whole(reader, value) and is_worked_out(value):
            yield formula(reader, Subject("", is_tentative=True), start, value)


def _with_late_note(reader: Arithmetic, value: Phrase) -> Phrase:
    """As in "halve your Wits | to find your Edge (minimum 1)"."""
    at = reader.sentence.match(f"(?:, )?to {FIND}", value.end)
    goal = noun_at(reader.sentence, at) if at else None
    return (goal and note_at(reader.sentence, Phrase(value.expression, goal.end), reader.sum)) or value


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
    if sentence[end].word == "for" and (noun := noun_at(sentence, end + 1)) and noun.end == len(sentence):
        is_a_name = noun.is_measure and (noun.is_owned or noun.is_capitalised)
        return Subject(noun.name, noun.alias) if is_a_name else None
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
