"""Limits and constants: "Vigor can never exceed twice your Health", "Everyone has a base Pace of 6"."""

from collections.abc import Iterator

from converter.arithmetic.expression import Negate, Number, variables_of
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import UNNAMED, Claim, Subject, is_whole, unit_of
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_content, noun_at
from converter.rules.prose.subjects import subject_at, subject_before
from converter.rules.records import Bound

DIES_IF = r"(?:dies?|dead|killed) (?:if|when|once) "

_NEVER = r"(?:cannot|can't|(?:can|may|must|will|should) (?:not|never)|never) (?:ever )?"
_ABOVE = r"(?:above|over|beyond|past|(?:to )?(?:more|higher|greater) than) "
_BELOW = r"(?:below|under|(?:to )?(?:less|lower|fewer) than) "
_MOVES = r"(?:be|go|goes|drop|drops|fall|falls|rise|rises|increase) (?:(?:reduced|raised|increased|lowered) )?"
_LIMITS: dict[Bound, str] = {
    "max": rf"{_NEVER}(?:exceeds? |{_MOVES}{_ABOVE})|(?:is|are) (?:capped at|at most) ",
    "min": rf"{_NEVER}{_MOVES}{_BELOW}|(?:is|are) always at least ",
}
_REQUIRED: dict[Bound, str] = {
    "max": rf"must (?:always )?be (?:at most |no {_ABOVE})",
    "min": rf"must (?:always )?be (?:at least |no {_BELOW})",
}
_BASE = r"(?:base|default|starting|initial) "


def limits(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    for bound, pattern in _LIMITS.items():
        for verb, start in sentence.find(pattern):
            yield from _limit(reader, subject_before(sentence, verb), bound, verb, start)
        for verb, start in sentence.find(_REQUIRED[bound]):
            # With more after it, "must be at least 13 to wear this" is a prerequisite.
            claims = _limit(reader, subject_before(sentence, verb), bound, verb, start)
            yield from (claim for claim in claims if claim.end == len(sentence) and claim.subject.name)
    # "You may never raise your Vigor above ..."
    for verb, at in sentence.find(rf"{_NEVER}(?:increase|raise|reduce|lower|bring) "):
        noun = noun_at(sentence, at)
        if noun and (value := sentence.match(f"{_ABOVE}|{_BELOW}", noun.end)):
            bound = "max" if sentence.match(_ABOVE, noun.end) else "min"
            yield from _limit(reader, subject_at(sentence, at, noun.end), bound, verb, value)


def _limit(reader: Arithmetic, subject: Subject | None, bound: Bound, verb: int, start: int) -> Iterator[Claim]:
    value = reader.value(start)
    if not subject or not value or (is_content(reader.sentence, value.end) and not subject.name):
        return
    if _is_number(value) or (is_whole(reader, value) and reader.names_a_term(value)):
        yield Claim(
            "limit", subject, value.expression, verb, value.end, unit_of(reader.sentence, start, value.end), bound
        )


def _is_number(value: Phrase) -> bool:
    return isinstance(value.expression, Number | Negate) and not variables_of(value.expression)


def constants(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    for start, at in sentence.find(_BASE):
        noun = noun_at(sentence, at)
        if not noun:
            continue
        # "default value in each defense rating"
        if noun.words[1:2] in (("in",), ("of",)) and noun.words[0] in ("value", "score", "rating"):
            noun = noun._replace(words=noun.words[2:])
        if sentence[noun.end].word == "of" and not sentence.has("(?:has|have|with) an? $", 0, start):
            continue
        if number := sentence.match("(?:of|is|are|equals|is equal to) ", noun.end):
            yield from _constant(reader, Subject(noun.name, noun.alias), start, number)
    for verb, number in sentence.find("(?:starts|begins) at "):
        subject = subject_before(sentence, verb)
        if subject and subject != UNNAMED and sentence.has(r"(?:your|their|\S+'s) ", 0, verb):
            yield from _constant(reader, subject, verb, number)


def _constant(reader: Arithmetic, subject: Subject, start: int, number: int) -> Iterator[Claim]:
    value = reader.value(number)
    if value and _is_number(value) and not reader.sentence.match(r"(?:or|to) |[-+*/] ", value.end):
        unit = unit_of(reader.sentence, number, value.end)
        yield Claim("constant", subject, value.expression, start, value.end, unit)


def fatal_thresholds(reader: Arithmetic, *, is_introduced: bool) -> Iterator[Claim]:
    """As in "You die if your Health drops to -10", or that clause as an item under "You die if:"."""
    sentence = reader.sentence
    for verb, number in sentence.find(r"(?:drops?|falls?|(?:is|are) reduced) to (?=- )|reach(?:es)? (?=- )"):
        opening = next((end for _, end in sentence.find(DIES_IF, 0, verb)), 0 if is_introduced else None)
        subject = subject_at(sentence, opening, verb) if opening is not None else None
        for claim in _constant(reader, subject, verb, number) if subject else ():
            claim.condition = "at death"
            yield claim
