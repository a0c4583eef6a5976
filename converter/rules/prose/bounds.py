"""Reads limits and constants: "Vigor can never exceed twice your Health", "Everyone has a base Pace of 6"."""

from collections.abc import Iterator
from dataclasses import replace

from converter.arithmetic.expression import Number
from converter.rules.prose import lexicon
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Claim, Subject, unit_of
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import ABOVE, BELOW, BOUNDED, HIGHER, LOWER, MOVES
from converter.rules.prose.nouns import noun_at
from converter.rules.prose.subjects import goal_at, subject_at, subject_before
from converter.rules.prose.variants import CASE
from converter.rules.records import Bound

_NEVER = rf"(?:(?:can|may|must|will|should) (?=never ))?{lexicon.NEVER}(?:ever )?"
_MOVED = rf"{_NEVER}{MOVES}(?:(?:reduced|raised|increased|lowered) )?"
_MOVED_TO = rf"{_MOVED}(?:(?<!be )(?:(?!by )\S+ ){{1,6}}?)??(?:to )?"
_LIMITS: dict[Bound, str] = {
    "max": rf"{_NEVER}exceeds? |{_MOVED_TO}{ABOVE}|(?:(?:is|are|must|must always) )?{BOUNDED['max']}",
    "min": rf"{_MOVED_TO}{BELOW}|(?:(?:is|are|must) )?{BOUNDED['min']}",
}
_OUT_OF_RANGE: dict[Bound, str] = {"min": rf"negative |{BELOW}# |# or {LOWER}", "max": rf"{ABOVE}# |# or {HIGHER}"}
_REPLACED = r"[^,]*, (?:set|treat|count|raise|reduce|it) (?:\S+ ){0,4}?(?:to|as|becomes|is) (?=# )"
_OUTCOME = r"(?:die|dies|dead|killed|slain|destroyed|unconscious|incapacitated|dying) (?:if|when|once) "
_REACHES = r"(?:(?:drops?|falls?|(?:is|are) reduced) to|reach(?:es)?) (?=- )"


def limits(sentence: Sentence) -> Iterator[Claim]:
    """Reads "Pace cannot drop below 1" and "If the result is negative, treat it as 1"."""
    for bound, pattern in _LIMITS.items():
        if at := sentence.match(f"if [^,]*(?:{_OUT_OF_RANGE[bound]}){_REPLACED}", 0):
            yield Claim("limit", UNNAMED, Number(sentence[at].value), 0, at + 1, bound=bound)
        for verb, start in sentence.find(pattern):
            moved = sentence.match(f"{_MOVED}(?<!be )(?!{ABOVE}|{BELOW})", verb)  # "never raise | your Vigor above"
            subject = (moved and goal_at(sentence, moved)) or subject_before(sentence, verb)
            value = sentence.value(start)
            if subject and value and _is_a_limit(sentence, subject, verb, value):
                unit = unit_of(sentence, start, value.end)
                yield Claim("limit", subject, value.expression, verb, value.end, unit, bound)


def _is_a_limit(sentence: Sentence, subject: Subject, verb: int, value: Phrase) -> bool:
    """Tells a limit from a prerequisite, such as "Might must be at least 13 to wear this"."""
    if sentence.match("must (?:always )?be ", verb) and (value.end < len(sentence) or not subject.name):
        return False
    return value.names_a_term if value.nouns else bool(subject.name) or value.end == len(sentence)


def constants(sentence: Sentence) -> Iterator[Claim]:
    for start, at in sentence.find(rf"{lexicon.BASE}(?:(?:value|score|rating) (?:in|of) (?!# ))?"):
        noun = noun_at(sentence, at)
        if not noun or (sentence[noun.end].word == "of" and not sentence.has("(?:has|have|with) an? $", 0, start)):
            continue
        if number := sentence.match("(?:of|is equal to|is|are|equals) ", noun.end):
            yield from _constant(sentence, Subject(noun.name, noun.aliases), start, number)
    for verb, number in sentence.find(rf"(?<!\( ){lexicon.STARTS_AT}"):
        subject = subject_before(sentence, verb)
        if subject and subject.name and sentence.has(r"(?:your|their|\S+'s) ", 0, verb):
            yield from _constant(sentence, subject, verb, number)


def _constant(sentence: Sentence, subject: Subject, start: int, number: int) -> Iterator[Claim]:
    """Yields a constant, and its value in each other case: "..., or up to 30 metres when sprinting"."""
    value = sentence.value(number)
    is_a_number = value and sentence.match("(?:[-+] )?# ", number) and not value.is_worked_out
    if not value or not is_a_number or sentence.match(r"(?:or|to) |[-+*/] ", value.end):
        return
    claim = Claim("constant", subject, value.expression, start, value.end, unit_of(sentence, number, value.end))
    yield claim
    for _, at in sentence.find("or (?:up to )?(?=# )", value.end):
        other = sentence.factor(at)
        if other and (end := sentence.match(CASE, other.end)):
            case, unit = sentence.text(other.end, end), unit_of(sentence, at, other.end)
            yield replace(claim, expression=other.expression, start=at, end=end, unit=unit, condition=case)


def thresholds(sentence: Sentence, introduction: Sentence) -> Iterator[Claim]:
    """Reads "You die if your Health drops to -10". The outcome may be in the introduction to a list."""
    for verb, number in sentence.find(_REACHES):
        outcomes = [(introduction[at].word, 0) for at, _ in introduction.find(f"{_OUTCOME}: $")]
        outcomes += [(sentence[at].word, end) for at, end in sentence.find(_OUTCOME, 0, verb)]
        for outcome, start in outcomes[-1:]:
            subject, value = subject_at(sentence, start, verb), sentence.value(number)
            condition = "at death" if outcome in ("die", "dies", "dead", "killed", "slain") else f"when {outcome}"
            if subject and value and not value.nouns:
                yield Claim("constant", subject, value.expression, verb, value.end, condition=condition)
