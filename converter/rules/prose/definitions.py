"""Sentences that say what a value is: "Guard equals 10 + Wits", "Set your Luck to your Charm x 5"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from converter.arithmetic.expression import Variable
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    UNNAMED,
    Claim,
    Subject,
    formula,
    is_a_quantity,
    is_whole,
    is_worked_out,
    stands_alone,
)
from converter.rules.prose.copulas import BE, CALCULATED, COMPARING, COPULA, STATED
from converter.rules.prose.measurements import measurements
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_verb, noun_at, noun_before
from converter.rules.prose.procedures import value_at
from converter.rules.prose.subjects import (
    clause_start,
    goal_at,
    subject_at,
    subject_before,
)
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.variants import variants
from converter.rules.prose.words import ANAPHORS

_IS_ARITHMETIC = r"[+*±] |plus |minus |# times |(?:multiplied by|divided by|per) # |for (?:each|every) "
_LIKENESS = r"(?:half|twice|double|# times) (?:the )?(?:size|height|length|width|age) of [^+]*$"
_LOOKED_UP = r"based on .*(?:table|chart) "
_SUBTRACTS = re.compile(r"[A-Z]\w+ [-−–] (?:the |your |their |[A-Z])")


def definitions(reader: Arithmetic) -> Iterator[Claim]:
    yield from _copulas(reader)
    yield from measurements(reader)
    yield from _value_first(reader)
    yield from _settings(reader)


def _copulas(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    for verb, start in sentence.find(COPULA):
        value = value_at(reader, start)
        if sentence[verb].word == "=" and (reverse := _reversed(reader, verb)):
            yield reverse
        if not value or not is_whole(reader, value) or sentence.has(COMPARING, 0, verb):
            continue
        if sentence[verb - 1].word in ("<", ">") or _follows_a_number(sentence, verb):
            continue
        if sentence[verb - 1].word == "that" and is_verb(sentence, value.end):
            continue  # "A die that equals your rank is a hit"
        if _is_credible(reader, verb, start, value) and (subject := subject_before(sentence, verb)):
            if pair := _pair(sentence, subject, verb):
                # Placed on the subject, since two claims may not take the same words.
                yield replace(formula(reader, pair[0], verb, value), start=verb - 1, end=verb)
            yield from variants(reader, pair[1] if pair else subject, verb, value)


def _pair(sentence: Sentence, subject: Subject, verb: int) -> tuple[Subject, Subject] | None:
    """The two values in "Body and Mind Guard are each"."""
    words = (subject.qualifier or "").split()
    is_shared = subject.name and sentence.has("(?:each|both) ", verb - 1, verb + 2)
    if not is_shared or len(words) < 2 or words[0] != "and":
        return None
    shared = words[2:][-1:] if " " not in subject.name else []
    return Subject(" ".join([subject.name, *shared])), Subject(" ".join(words[1:]))


def _follows_a_number(sentence: Sentence, verb: int) -> bool:
    """As in "2 + 3 = 5" and "6 = a hit", but not "Health at level 1 is"."""
    return sentence[verb - 1].kind in ("number", "dice") and sentence[verb - 2].word not in ("level", "rank", "tier")


def _is_credible(reader: Arithmetic, verb: int, start: int, value: Phrase) -> bool:
    sentence = reader.sentence
    is_stated = sentence.match(STATED, verb) is not None
    if is_worked_out(value):
        is_sum = sentence.has(_IS_ARITHMETIC, start, value.end)
        is_sum |= bool(_SUBTRACTS.search(sentence.text(start, value.end)))
        if is_stated or sentence.match(CALCULATED, verb):
            return is_sum or reader.names_a_term(value) or sentence.has("# ", start, value.end)
        if sentence.match(_LIKENESS, start) or sentence.match(_LOOKED_UP, start - 2):
            return False
        if sentence.match(r"an? (?![#§] |base |third |quarter |fifth |tenth |number )", start):
            return False
        # "is Sword +1"
        is_bonus = sentence.has(r"[+-] # $", start, value.end) and not reader.nouns_of(value)[-1].is_measure
        return stands_alone(reader, start, value) or (is_sum and not is_bonus)
    if not isinstance(value.expression, Variable) or sentence.match("an? ", start):
        return False
    noun = reader.nouns[value.expression.name]
    if sentence[verb].word == "=":
        left = noun_before(sentence, verb)
        is_glossary = left and _is_short_for(left.name, noun.name)
        return bool(left and left.is_term and noun.is_term and not is_glossary) and sentence[value.end].kind != "word"
    if is_stated:
        return noun.words[-1] not in ("type", "name", "kind") and is_a_quantity(reader, start, value)
    # "Your Soak is your Brawn", "Soak is the character's Brawn score"
    if not sentence.match(BE, verb) or not noun.is_owned or value.end < len(sentence):
        return False
    left = noun_at(sentence, clause_start(sentence, verb))
    is_named = left and left.name.lower() not in ANAPHORS and (left.is_owned or left.is_measure or left.words[1:])
    return bool(is_named) and noun.is_capitalised and (noun.is_measure or bool(left and left.is_owned))


def _is_short_for(short: str, name: str) -> bool:
    """As "GRD" and "Grd" are for "Guard"."""
    letters = iter(name.lower())
    is_contraction = short.isupper() or all(letter in letters for letter in short.lower())
    return is_contraction and short[0] == name[0] and not name.isupper()


def _reversed(reader: Arithmetic, sign: int) -> Claim | None:
    """As in "Might + Grace = Guard"."""
    sentence = reader.sentence
    start = clause_start(sentence, sign)
    while sentence[start - 1].word == "-":  # a minus here, and no dash
        start = clause_start(sentence, start - 1)
    left, right = reader.value(start), reader.value(sign + 1)
    if not left or left.end != sign or not right or not isinstance(right.expression, Variable):
        return None
    subject = subject_at(sentence, sign + 1, right.end)
    is_formula = subject and stands_alone(reader, start, left._replace(end=len(sentence)))
    return Claim("formula", subject, left.expression, start, right.end) if subject and is_formula else None


def _settings(reader: Arithmetic) -> Iterator[Claim]:
    """As in "Set your Luck to your Charm x 5"."""
    sentence = reader.sentence
    for verb, at in sentence.find(r"(?:set|record|calculate|compute) (?=your |their |the )"):
        noun = noun_at(sentence, at)
        start = sentence.match("(?:to|at|as) ", noun.end) if noun else None
        value = value_at(reader, start) if start else None
        if noun and start and value and stands_alone(reader, start, value):
            yield formula(reader, Subject(noun.name, noun.alias), verb, value)


def _value_first(reader: Arithmetic) -> Iterator[Claim]:
    """As in "The average of Might and Grace gives your Guard"."""
    sentence = reader.sentence
    for verb, at in sentence.find(r"(?:gives(?: you)?|determines|yields|is|equals) (?=your |their |the \w+'s )"):
        value = reader.value(0)
        if value and sentence.skip(", ", value.end) == verb and stands_alone(reader, 0, value):
            yield formula(reader, goal_at(sentence, at) or UNNAMED, 0, value)
