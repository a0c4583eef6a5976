"""Reads a name and its value side by side, with no verb between them."""

from collections.abc import Iterator

from converter.arithmetic.expression import dice_of
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Claim, Subject, formula, stands_alone
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import OPERATOR, VAGUE_NAMES
from converter.rules.prose.nouns import Noun, is_abbreviation, is_verb, noun_before
from converter.rules.prose.subjects import FIND, clause_start, goal_at, object_before, subject_at

_LINK = rf"(?:\(|of|at) (?=[^.;]*?(?:{OPERATOR}|per |for e|half |twice |double |# ))"
_LINK += r"|\w+ (?=[#§] (?:% )?(?:\+|plus|or .*whichever) )"
_NO_NAMES = ("maximum", "minimum", "average", "total", "rate", "sum", "result", "number", "amount", "value")


def appositions(sentence: Sentence) -> Iterator[Claim]:
    """Reads "a check (1d20 + Wits)", "DC 10 + level", "a Guard of 10 + Wits" and "Guard: 10 + Wits"."""
    for link, start in sentence.find(_LINK):
        noun = _name_before(sentence, link)
        value = sentence.value(start) if noun else None
        if noun and value and stands_alone(sentence, start, value) and _belong_together(sentence, noun, link, value):
            yield formula(sentence, Subject(noun.name, noun.alias), link, value)
    yield from _after_colons(sentence)


def _name_before(sentence: Sentence, link: int) -> Noun | None:
    token = sentence[link]
    if token.word not in ("(", "of", "at"):
        is_a_number = is_abbreviation(token.text) or token.word == "difficulty"
        return Noun((token.text,), link, link + 1) if is_a_number else noun_before(sentence, link + 1)
    aside = sentence.opener_of(link - 1) if sentence.match(r"\) \( ", link - 1) else None  # "Lore (any) (Wits x 2)"
    return noun_before(sentence, link) or (noun_before(sentence, aside) if aside else None)


def _belong_together(sentence: Sentence, noun: Noun, link: int, value: Phrase) -> bool:
    word = sentence[link].word
    if word == "(":
        fills_the_brackets = sentence[value.end].word == ")" and sentence[value.end + 1].kind != "sign"
        return fills_the_brackets and bool(noun.is_term or dice_of(value.expression))
    starts_with_a_base = sentence.match(r"# (?:% )?(?:\+|plus) ", link + 1) is not None
    if word == "of":
        is_had = sentence.has("(?:has|have|with|an?) ", noun.start - 1, noun.start + 1)
        return noun.name not in _NO_NAMES and (is_had or starts_with_a_base or noun.name in VAGUE_NAMES)
    # "Guard starts at 8 + Wits and Pace at 4 + Grace"
    is_listed = sentence.has("(?:starts?|begins?) at .* at $", 0, link + 1)
    return is_listed or noun.is_measure or (starts_with_a_base and noun.words[-1].istitle() and noun.end > 1)


def _after_colons(sentence: Sentence) -> Iterator[Claim]:
    """Reads "Use this to find your Guard: 10 + Wits", and the second of "Guard: 10 + Wits, Pace: 4 + Grace"."""
    for colon, start in sentence.find("[:—] "):
        value = sentence.value(start)
        if not value or not stands_alone(sentence, start, value) or is_verb(sentence, value.end):
            continue
        if sentence.has(", plus ", start) and not sentence.has(r"[#§] |your |their |\S+'s ", start, value.end):
            continue  # "the crew, plus Bram"
        goals = [goal_at(sentence, at) for _, at in sentence.find(FIND, 0, colon)]
        clause = clause_start(sentence, colon)
        subject = goals[-1] if goals else subject_at(sentence, clause, colon) or object_before(sentence, colon)
        yield formula(sentence, subject or UNNAMED, colon, value)
