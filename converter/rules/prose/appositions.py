"""A name and its value side by side, with no verb between them."""

import re
from collections.abc import Iterator

from converter.arithmetic.expression import dice_of
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    UNNAMED,
    Claim,
    Subject,
    formula,
    stands_alone,
)
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_abbreviation, is_verb, noun_before
from converter.rules.prose.subjects import FIND, clause_start, goal_at, object_before, subject_at
from converter.rules.prose.tokens import Sentence, Token


def appositions(reader: Arithmetic) -> Iterator[Claim]:
    """As in "a check (1d20 + Wits)", "DC 10 + level", "a Guard of 10 + Wits", "Guard: 10 + Wits"."""
    for before, start in reader.sentence.find(r"\( |of |at |\w+ (?=[#§] (?:\+|plus) )"):
        value = (
            reader.value(start)
            if reader.sentence[before].word in ("(", "of", "at") or _names_a_number(reader.sentence[before])
            else None
        )
        if value and stands_alone(reader, start, value) and (subject := _beside(reader.sentence, before, value)):
            yield formula(reader, subject, before, value)
    yield from _after_colons(reader)


def _names_a_number(token: Token) -> bool:
    return is_abbreviation(token.text) or token.word == "difficulty"


def _beside(sentence: Sentence, before: int, value: Phrase) -> Subject | None:
    if sentence[before].word not in ("(", "of", "at"):
        return Subject(sentence[before].text)
    aside = sentence.opener_of(before - 1) if sentence.match(r"\) \( ", before - 1) else None  # "Lore (any) (Wits x 2)"
    if not (noun := noun_before(sentence, before) or (noun_before(sentence, aside) if aside else None)):
        return None
    if sentence[before].word == "(":
        fills_the_brackets = sentence[value.end].word == ")" and sentence[value.end + 1].kind != "sign"
        is_named = fills_the_brackets and bool(noun.is_term or dice_of(value.expression))
    elif sentence[before].word == "at":  # "Guard starts at 8 + Wits and Pace at 4 + Grace"
        is_named = sentence[noun.start - 1].word in ("and", ",") and sentence.has("(?:starts?|begins?) at ", 0, before)
    else:
        is_modifier = value.end == before + 4 and bool(re.search(r"\w[-+−–]\d+$", sentence.text(before, value.end)))
        is_had = sentence[noun.start].word in ("a", "an") or sentence[noun.start - 1].word in ("has", "have")
        is_named = is_had and noun.name not in ("maximum", "minimum") and not is_modifier
    return Subject(noun.name, noun.alias) if is_named else None


def _after_colons(reader: Arithmetic) -> Iterator[Claim]:
    """As in "Use this to find your Guard: 10 + Wits", and the second of "Guard: 10 + Wits, Pace: 4 + Grace"."""
    sentence = reader.sentence
    for colon, start in sentence.find("[:—] "):
        value = reader.value(start)
        if not value or not stands_alone(reader, start, value) or is_verb(sentence, value.end):
            continue
        goals = [goal_at(sentence, at) for _, at in sentence.find(FIND, 0, colon)]
        clause = clause_start(sentence, colon)
        subject = goals[-1] if goals else subject_at(sentence, clause, colon) or object_before(sentence, colon)
        yield formula(reader, subject or UNNAMED, colon, value)
