"""Reads one value's effect on another: "Might affects Guard", "Each point of Might raises Health by 3"."""

from collections.abc import Iterator
from itertools import takewhile

from converter.arithmetic.expression import Binary, Negate, Number
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import Claim, Subject
from converter.rules.prose.combinations import variable
from converter.rules.prose.lexicon import AFFECTED, AFFECTS, EACH_POINT
from converter.rules.prose.nouns import Noun, is_verb, noun_at

_LOWERS = r"(?:reduces|lowers|decreases) "
_BEFORE_THE_EFFECT = r"(?:(?:\+ )?# (?:to )?)?(?:your )?(?:base )?"
_CHANGES = rf"(?:increases|raises|adds|grants|gives)(?: you)? |{_LOWERS}"


def influences(sentence: Sentence) -> Iterator[Claim]:
    yield from _per_point(sentence)
    for verb, at in sentence.find(f"(?:also )?{AFFECTS}|{AFFECTED}"):
        first = None if sentence.match("(?:the|this|an?|that|each) ", 0) else noun_at(sentence, 0)
        if not first or not first.is_capitalised or (first.end != verb and sentence[verb - 1].word != "and"):
            continue
        for other in _listed_stats(sentence, at):
            cause, effect = (other, first) if sentence.match(f"{AFFECTED}", verb) else (first, other)
            yield Claim("influence", Subject(effect.name), None, other.start, other.end, cause=variable(cause).name)


def _listed_stats(sentence: Sentence, start: int) -> Iterator[Noun]:
    """Yields the name in each item. In one with "of", that is its leading capitals: "the Dodge part of Guard"."""
    end = sentence.first("(?:which|that|but|when|if) ", start)
    for at in (start, *(at for _, at in sentence.find("(?:, )?(?:and|as well as) |, ", start, end))):
        noun = noun_at(sentence, sentence.skip("(?:the )?(?:size|amount|number) of ", at))
        if noun and "of" in noun.words:
            noun = noun._replace(words=tuple(takewhile(str.istitle, noun.words)))
        if noun and noun.is_capitalised and not is_verb(sentence, noun.end):
            yield noun


def _per_point(sentence: Sentence) -> Iterator[Claim]:
    """Reads "Each point of Might raises Health by 3" and "Each rank in Lore adds +2 to Guard"."""
    for start, at in sentence.find(f"{EACH_POINT}"):
        cause = noun_at(sentence, at)
        after = sentence.match(_CHANGES, cause.end) if cause else None
        effect = noun_at(sentence, sentence.skip(_BEFORE_THE_EFFECT, after)) if after else None
        if not cause or not after or not effect:
            continue
        number = sentence.match("by ", effect.end) or sentence.skip(r"\+ ", after)
        if sentence[number].kind == "number":
            size = Number(sentence[number].value)
            expression = Binary("*", Negate(size) if sentence.match(_LOWERS, cause.end) else size, variable(cause))
            end = max(number + 1, effect.end)
            yield Claim("influence", Subject(effect.name), expression, start, end, cause=variable(cause).name)
