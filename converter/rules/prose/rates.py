"""Reads so much for each of something: "1 for every 10 full points of Wits", "5 ft./2 levels"."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from converter.arithmetic.expression import Binary, Call, Dice, Expression, Negate, Number
from converter.arithmetic.notation import TIME_UNITS
from converter.rules.prose.combinations import Phrase, variable, with_number
from converter.rules.prose.lexicon import EACH, FURTHER, Words
from converter.rules.prose.nouns import noun_at
from converter.rules.prose.operands import excess_at
from converter.rules.prose.qualifiers import qualifier_end

if TYPE_CHECKING:
    from converter.rules.prose.arithmetic import Sentence

_ONE = Number(Fraction(1))
_FULL = r"(?:full|complete|whole) "
_OR_PART = r"(?:[,(] )?or (?:part|fraction|portion) (?:thereof )?(?:[,)] )?"
_SIZE = r"(?:#|(?<=every )(?:second|third|fourth|fifth|\d+\w\w)(?= level )) "
_STEP = rf"(?:{_FULL})?(?:{_SIZE})?(?:{_FULL})?(?:(?:points?|dots?|%) (?:{_OR_PART})?(?:of|in) |of )?"
_BEYOND = r"(?:(?:the )?\w+ ha(?:ve|s) )?(?:above|beyond|over|after|past|in excess of) (?:the )?(?:first (?=# ))?"
_SLASHED_TERM = r"/ (?:(?:# )?(?:levels?|lvl|ranks?) |(?<=^# / )\w+ (?:[,(] |$))"
_A_PART = r"% of \S+ (?:maximum|total|base) |(?:over|above|below|beyond) (?:your|their|its|his|her) $"
_OCCASIONS = rf"{Words(*TIME_UNITS)}(?!of )|(?:\w+ )?(?:rest|scene|session|encounter|night) |(?:hit|strike) (?![a-z])"
# The dice in "2D", an occasion, and things that each get a roll of their own.
_NOT_COUNTED = rf"(?<=# )d |(?<=per )(?:{_OCCASIONS})|(?:(?<=roll § for each )|(?<=§ for each of ))(?!(?:\w+ )?level )"


def rate_after(sentence: Sentence, first: int, value: Phrase) -> Phrase | None:
    """Reads what a number, a roll or a percentage is given for. The value starts at the token `first`."""
    amount = value.expression.operand if isinstance(value.expression, Negate) else value.expression
    if not isinstance(amount, Number | Dice) and not sentence.match("# (?:%|percent) of [^/]*$", first):
        return None
    # A slash means "per" after a unit and in "3/Rank", and is a division in "100 / Speed".
    is_tight = amount == _ONE or (sentence.touches(value.end) and sentence.match(_SLASHED_TERM, value.end))
    is_slashed = sentence[value.end].word == "/" and (is_tight or sentence[value.end - 1].word not in ("#", "§"))
    start = value.end + 1 if is_slashed else sentence.match(f"(?:more )?{EACH}", value.end)
    rate = for_each(sentence, amount, start) if start else None
    return Phrase(Negate(rate.expression), rate.end) if rate and amount is not value.expression else rate


def for_each(sentence: Sentence, amount: Expression, start: int) -> Phrase | None:
    """Reads what is counted at `start`, such as "10 full points of Wits", and multiplies the count by `amount`."""
    start = sentence.skip("each |every ", start)
    step = sentence[(sentence.match(f"(?:{_FULL})?{_SIZE}", start) or 0) - 1].value or Fraction(1)
    at = sentence.skip(_STEP, start)
    if not (counted := _counted(sentence, at)):
        return None
    end = sentence.skip(_OR_PART, counted.end)
    if step < 1 or sentence.has(_A_PART, start, end + 2):
        return None  # what is counted is only a part of the value that is named
    count = counted.expression if step == 1 else with_number(counted.expression, "/", step)
    if sentence.has(_OR_PART, start, end):
        count = Call("ceil", (count,))
    elif sentence.has(_FULL, start, at):
        count = Call("floor", (count,))
    return Phrase(count if amount == _ONE and step != 1 else Binary("*", amount, count), end)


def _counted(sentence: Sentence, start: int) -> Phrase | None:
    """Reads "levels", "levels beyond the first" or "points by which A exceeds B"."""
    if excess := excess_at(sentence, start):
        return excess
    noun = noun_at(sentence, start, as_value=True)
    if not noun or noun.name.lower() in TIME_UNITS or sentence.match(_NOT_COUNTED, start):
        return None
    beyond = sentence.match(_BEYOND, noun.end)
    count: Expression = variable(noun)
    if beyond and (base := sentence[beyond].value):
        # "Each additional level beyond the first" says the same thing twice.
        return Phrase(count if noun.words[0].lower() in FURTHER else with_number(count, "-", base), beyond + 1)
    return Phrase(count, qualifier_end(sentence, noun.end))
