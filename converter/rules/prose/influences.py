"""One value's bearing on another: "Might affects Guard", "Each point of Might raises Health by 3"."""

from collections.abc import Iterator

from converter.arithmetic.expression import Binary, Negate, Number
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import Claim, Subject
from converter.rules.prose.nouns import Noun, is_verb, noun_at
from converter.rules.prose.tokens import Sentence

_AFFECTS = r"(?:also )?(?:affects|influences|contributes to|modifies) "
_AFFECTED = r"(?:is|are) (?:affected|influenced|modified) by "
_PARTS = ("component", "part", "portion")


def influences(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    yield from _per_point(reader)
    for verb, at in sentence.find(f"{_AFFECTS}|{_AFFECTED}"):
        first = noun_at(sentence, 0)
        if (
            not first
            or sentence[0].word in ("the", "this", "a", "an", "that", "each")
            or not _is_a_stat(sentence, first)
        ):
            continue
        if first.end != verb and sentence[verb - 1].word != "and":
            continue
        for other in _listed_stats(sentence, at):
            cause, effect = (other, first) if sentence.match(_AFFECTED, verb) else (first, other)
            yield Claim(
                "influence", Subject(effect.name), None, other.start, other.end, cause=reader.variable(cause).name
            )


def _is_a_stat(sentence: Sentence, noun: Noun) -> bool:
    return noun.is_capitalised and "of" not in noun.words and sentence[noun.start].word not in ("a", "an")


def _listed_stats(sentence: Sentence, start: int) -> Iterator[Noun]:
    """The capitalised head of each item. "The use of Heavy weapons" is no value; "the size of your Focus" is."""
    at: int | None = start
    while at is not None:
        noun = noun_at(sentence, sentence.skip("(?:the )?(?:size|amount|number) of ", at))
        if noun and (part := next((word for word in noun.words[1:] if word in _PARTS), None)):
            noun = noun._replace(words=noun.words[: noun.words.index(part)])
        if noun and _is_a_stat(sentence, noun) and not is_verb(sentence, noun.end):
            yield noun
        gap = next(sentence.find(r"(?:, )?(?:and|as well as) |, |(?:which|that|but|when|if) ", at), None)
        at = gap[1] if gap and sentence[gap[0]].word in (",", "and", "as") else None


def _per_point(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    for start, at in sentence.find(r"(?:each|every) (?:point|rank|dot|level) (?:of|in) "):
        verb = next(
            sentence.find(r"(?:increases|raises|reduces|lowers|decreases|adds|grants|gives(?: you)?) ", at), None
        )
        cause = noun_at(sentence, at)
        if not verb or not cause or cause.end != verb[0]:
            continue
        effect = noun_at(sentence, sentence.skip(r"(?:\+ )?# (?:to )?", verb[1]))
        if not effect:
            continue
        number = effect.end + 1 if sentence[effect.end].word == "by" else sentence.skip(r"\+ ", verb[1])
        if sentence[number].kind != "number":
            continue
        size = Number(sentence[number].value)
        lowers = sentence[verb[0]].word in ("reduces", "lowers", "decreases")
        variable = reader.variable(cause)
        name = " ".join(effect.words[effect.words[0] == "base" :]) or effect.name
        expression = Binary("*", Negate(size) if lowers else size, variable)
        yield Claim("influence", Subject(name), expression, start, max(number + 1, effect.end), cause=variable.name)
