"""Sentences that measure a thing: "You gain a bonus equal to your level"."""

from collections.abc import Iterator

from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    Claim,
    Subject,
    formula,
    is_a_quantity,
    is_whole,
    is_worked_out,
)
from converter.rules.prose.copulas import BE, COMPARING, FOLLOWS
from converter.rules.prose.nouns import is_verb
from converter.rules.prose.procedures import value_at
from converter.rules.prose.subjects import (
    change_before,
    clause_start,
    object_before,
    subject_before,
)
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import CONDITIONALS

_AT_MOST = r"(?:(?<=s )|(?<=dice ))(?:up to|no (?:more|greater|higher) than) (?=your |their |half |twice )"
_EQUAL_TO = f"(?:(?:equal to|equaling|equalling|equivalent to) |{_AT_MOST}){FOLLOWS}"
# As in "a number of spells | you can prepare | equal to".
_RELATIVE_CLAUSE = r"(?:(?:that |which )?(?:you|it|they|he|she) (?:\w+ ){1,3}|each \w+ |a day )$"


def measurements(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    for words, start in sentence.find(_EQUAL_TO):
        value = value_at(reader, start)
        if not value or not is_whole(reader, value) or sentence.has(f"{COMPARING}|{BE}$", 0, words):
            continue
        if sentence.match(_AT_MOST, words) and not sentence.has("number of ", words - 4, words):
            continue
        is_plain_copy = sentence[words].word != "equivalent" and is_a_quantity(reader, start, value)
        if not is_worked_out(value) and not is_plain_copy:
            continue
        if is_verb(sentence, value.end) and not any(is_verb(sentence, at) for at in range(words)):
            continue  # "A roll equal to your skill is a critical hit"
        clause = clause_start(sentence, words)
        if sentence[clause].word in CONDITIONALS and not (clause and sentence.has("(?:and|or|to) ", clause, words)):
            continue
        if subject := _measured(sentence, words):
            yield formula(reader, subject, words, value)


def _measured(sentence: Sentence, words: int) -> Subject | None:
    before = sentence[words - 1].word
    if not words or before in (":", "—", "-"):
        return subject_before(sentence, words)
    end = words - (before in (",", "("))
    if by := next(sentence.find(r"by (?:an? )?(?:amount|number|value|number of \w+) $", 0, end), None):
        return change_before(sentence, by[0])
    if verb := next(sentence.find(f"{BE}(?:at|with) an? (?:value|score|rating) $", 0, end), None):
        subject = subject_before(sentence, verb[0])
        if subject and subject.name:
            return subject
    relative = next(sentence.find(_RELATIVE_CLAUSE, 0, end), None)
    subject = object_before(sentence, end)
    return subject or (object_before(sentence, relative[0]) if relative else None)
