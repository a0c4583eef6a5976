"""Reads what an operator works on: a number, dice, a name, a bracket, "half of ...", "the average of ..."."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from converter.arithmetic.expression import FUNCTIONS, Binary, Call, Expression, FormulaError, Negate, Number
from converter.arithmetic.names import word_set
from converter.arithmetic.notation import TIME_UNITS, UNITS, dice
from converter.rules.prose import lexicon
from converter.rules.prose.combinations import Phrase, combined, parts_of, scaled, variable, with_number
from converter.rules.prose.lexicon import COMPARATIVE, DENOMINATORS, EACH, HIGHER, OPERATOR, OWNER, SECONDS, Words
from converter.rules.prose.notes import ROUNDING, note_at
from converter.rules.prose.nouns import Noun, is_content, is_verb, noun_at, noun_before
from converter.rules.prose.qualifiers import qualifier_end
from converter.rules.prose.series import listed, share_noun

if TYPE_CHECKING:
    from converter.rules.prose.arithmetic import Sentence

_LEAD_IN = (
    r"(?:an? (?:number|amount|value|bonus) (?:of (?:\w+ ){1,3})?|(?<=plus )(?:additional|extra) (?:\w+ ){1,2})?"
    rf"equal to |either |the (?:result|value) of |(?:a|the|#) roll of (?={OWNER})|the (?=half (?:of )?{OWNER})"
)
_AGGREGATES = {kind: rf"(?:{OWNER}|an? )?{words}" for kind, words in lexicon.AGGREGATES.items()}
_AGGREGATES["max"] += rf"|whichever is (?:the )?{HIGHER}(?:of|[,:]) "
_AGGREGATES["min"] += rf"|whichever is (?:the )?{lexicon.LOWER}(?:of|[,:]) "
_ANY_AGGREGATE = "|".join(_AGGREGATES.values())
_FRACTION = rf"(?:an? )?half (?:as (?:much|many) (?:\w+ ){{0,2}}?as )?|an? {Words(*DENOMINATORS)}(?=of |{OWNER})"
_COMPOUND = (
    rf"[-+#] |{_FRACTION}|{Words(*lexicon.MULTIPLES)}|{_ANY_AGGREGATE}|the {lexicon.FUNCTIONS_OF}"
    r"|(?:\w+ ){1,4}by which |(?:\w+ )?\( "
)
_BEFORE_A_NUMBER = (
    rf"(?:an? |{OWNER})(?:base )?(?=[#§] )|(?:[$£€¥]|m?cr) (?=# )|(?:an additional|an extra|another|a further"
    r"|(?:(?:an?|the) (?:base|roll)|(?<=or )a m(?:ax|in)imum(?: \w+)?) of) (?:\+ )?(?=[#§] )"
)
_ONE_MORE = rf"(?:another|an additional|an extra) (?=(?:\w+ ){{0,3}}{EACH})"
# What a number counts, as in "6 hit points + Vigor" and "30 for one target, plus".
_COUNTED = (
    r"(?:(?:\w+ ){1,2}?(?:of|in|to|per(?= day)) (?:\w+ ){1,2}?|(?:[\w-]+ ){1,3}?)(?=(?:, )?(?:\+|plus|minus|multiplied"
    rf"|whichever|times (?:your|their|its|the)|per(?! {Words(*TIME_UNITS, 'night')})|for each|for every) "
    r"|\( whichever |/ (?:# )?(?:\w+ )?(?:levels?|lvl|ranks?) )"
)
_IN_A_COUNT = "of |more |away |from |you |in |to |per day |(?:is|are) (?:required|needed) "
_FOR_THE_FIRST = rf"(?:for|at) (?:#|the first|first|1st) (?:\w+ )?(?=(?:, )?(?:plus|\+|and) [^,]*{EACH})"
_BY_WHICH = r"(?:the )?(?:number of )?\w+ by which |points? (?:that )?(?=(?:\S+ ){1,4}(?:exceeds|is above|is over) )"
_CHOOSES = f"{COMPARATIVE}(?!than )|(?:maximum|minimum|middle|median) of "
_NAME_LEFT_OUT = rf"(?:his or her |{OWNER})own (?![a-z])|yours |that of |{OWNER}(?:\w+ )?\w+'s (?![a-z#§(])"
_LAST_VERB = r"(?:(?:is|are|equals?) )+(?!.*(?:is|are|equals?) )"
_NO_VALUES = COMPARATIVE | word_set("another same further special other extra none see varies difference root choice")
_NO_NAME = rf"(?:this|that) {Words(*lexicon.ANAPHORS)}|(?:the )?(?:following|rest of) |(?:an? )?\d\S* "


def operand_at(sentence: Sentence, start: int) -> Phrase | None:
    """Reads one operand, with its exponent."""
    start = sentence.skip(_LEAD_IN, start)
    kinds = (_function, _part, _offset, _aggregate, excess_at, _bracket) if sentence.match(_COMPOUND, start) else ()
    base = next(filter(None, (read(sentence, start) for read in (*kinds, _atom))), None)
    if base and sentence.match("(?:squared|cubed|[²³]) ", base.end):
        return Phrase(with_number(base.expression, *lexicon.POSTFIXES[sentence[base.end].word]), base.end + 1)
    power = base and sentence.match(r"\^ |(?:raised )?to the power of ", base.end)
    if base and power and (exponent := sentence.factor(power)):
        return Phrase(Binary("**", base.expression, exponent.expression), exponent.end)
    return base


def _function(sentence: Sentence, start: int) -> Phrase | None:
    """Reads a sign or one of the lexicon's `FUNCTIONS_OF`, with its operand."""
    at = sentence.match(f"[-+] |the {lexicon.FUNCTIONS_OF}", start)
    if not at or not (operand := sentence.factor(at)):
        return None
    word, value = sentence[min(start + 1, at - 1)].word, operand.expression
    results = {"+": value, "-": Negate(value), "absolute": Call("abs", (value,)), "square": with_number(value, "**", 2)}
    results["tens"] = Call("floor", (with_number(value, "/", 10),))
    return Phrase(results[word], operand.end)


def _part(sentence: Sentence, start: int) -> Phrase | None:
    """Reads "half your level", "twice Wits", "50% of the price" and "half (round down) of the arrows"."""
    if not (found := _share(sentence, start)):
        return None
    share, aside = found
    at = sentence.skip(rf"(?:\( (?:{ROUNDING}|[#%/ ]+(?:th )?)\) )?(?:of )?", aside)
    whole = sentence.factor(at) if sentence[at].kind != "sign" else None
    if not whole or (sentence.match("an? ", at) and not sentence.has(r"\S+'s? ", at, whole.end)):
        return None  # "half a ton" is an amount, and no formula
    part = Phrase(scaled(whole.expression, share), aside)
    note = note_at(sentence, part) if at > aside + 1 else None
    return Phrase((note or part).expression, whole.end)


def _share(sentence: Sentence, start: int) -> tuple[Fraction, int] | None:
    token = sentence[start]
    if end := sentence.match(_FRACTION, start):
        return Fraction(1, DENOMINATORS.get(token.word) or DENOMINATORS[sentence[start + 1].word]), end
    if token.word in lexicon.MULTIPLES:
        return Fraction(lexicon.MULTIPLES[token.word]), sentence.skip(r"as (?:much|many) (?:\w+ ){0,2}?as ", start + 1)
    if end := sentence.match(r"# (?:%|percent) (?=(?:\( [^()]*\) )?of )", start):
        return token.value / 100, end
    is_fraction = token.value.denominator > 1 and not set(token.text) & set(".,")
    return (token.value, start + 1) if is_fraction and sentence[start + 1].word not in UNITS else None


def _offset(sentence: Sentence, start: int) -> Phrase | None:
    """Reads "2 less than your Wits"."""
    at = sentence.match(rf"# (?:\w+ )?{COMPARATIVE}than ", start)
    if not at or not (base := sentence.product(at)) or not (base.names_a_term or at == start + 3):
        return None
    sign = "+" if sentence[at - 2].word in HIGHER else "-"
    return Phrase(with_number(base.expression, sign, sentence[start].value), base.end)


def _aggregate(sentence: Sentence, start: int) -> Phrase | None:
    """Reads "the sum of A and B", "the best of A/B" and "the average of (A + B)"."""
    kind = next((kind for kind, words in _AGGREGATES.items() if sentence.match(words, start)), None)
    if not kind:
        return None
    at = sentence.skip("either |both |the following : ", sentence.skip(_AGGREGATES[kind], start))
    items, is_a_sum = listed(sentence, at), kind in ("sum", "mean")
    parts = share_noun(items)
    if len(items) == 1 and (whole := sentence.sum(at) if is_a_sum else sentence.product(at)):
        items, parts = [whole], parts_of(whole.expression, "+" if is_a_sum else "/")
    expression = combined(kind, parts)
    return Phrase(expression, items[-1].end) if expression else None


def excess_at(sentence: Sentence, start: int) -> Phrase | None:
    """Reads "the amount by which A exceeds B"."""
    at = sentence.match(_BY_WHICH, start)
    more = sentence.sum(at) if at else None
    at = sentence.match("(?:exceeds|exceeded|beats?|is above|is over) ", more.end) if more else None
    less = sentence.sum(at) if at else None
    return Phrase(Binary("-", more.expression, less.expression), less.end) if more and less else None


def _bracket(sentence: Sentence, start: int) -> Phrase | None:
    """Reads "(A + B)" and "max(A, B)"."""
    function = sentence[start].word.replace("ceiling", "ceil")
    is_call = function in FUNCTIONS
    at = start + is_call
    arguments: list[Expression] = []
    while sentence[at].word == ("," if arguments else "(") and (inner := sentence.value(at + 1)):
        arguments.append(inner.expression)
        at = inner.end
    if not arguments or sentence[at].word != ")" or (function in ("min", "max")) != (len(arguments) > 1):
        return None
    return Phrase(Call(function, tuple(arguments)) if is_call else arguments[0], _unit_end(sentence, at + 1))


def _atom(sentence: Sentence, start: int) -> Phrase | None:
    start = sentence.skip(_BEFORE_A_NUMBER, start)
    if sentence[start].kind == "number":
        is_a_range = sentence.match("(?<![*/] )# - # ", start) and sentence[start].value < sentence[start + 2].value
        is_a_code = sentence.match("# [a-z] ", start) and sentence[start + 1].text.isupper()  # "2D"
        return None if sentence.touches(start + 1) and (is_a_range or is_a_code) else _number(sentence, start)
    if end := sentence.match(_ONE_MORE, start):
        return Phrase(Number(Fraction(1)), _counted_end(sentence, end))
    if sentence[start].kind != "dice":
        return _name(sentence, start)
    try:
        return Phrase(dice(sentence[start].text), _counted_end(sentence, sentence.skip("roll ", start + 1)))
    except FormulaError:
        return None


def _number(sentence: Sentence, start: int) -> Phrase | None:
    number, after = Number(sentence[start].value), sentence[start + 1]
    if unit := sentence.match(lexicon.IN_TWO_UNITS, start):
        number = Number(number.value * SECONDS[after.word] / SECONDS[sentence[unit].word])
    is_factor = after.word == "(" or (after.text[:1].isupper() and after.word not in UNITS)
    is_coefficient = is_factor and sentence.touches(start + 1)
    # In "1 Hit Die + Vigor", the size of the die is an input.
    is_a_die = sentence.match(rf"(?!extra |additional |more )\w+ die (?={OPERATOR})", start + 1)
    at = start + 1 if is_coefficient or is_a_die else sentence.match("# times ", start)
    if at and (factor := sentence.factor(at)):
        return factor if is_a_die and number.value == 1 else Phrase(Binary("*", number, factor.expression), factor.end)
    end = _counted_end(sentence, sentence.skip(r"% (?=\w+ per |chance (?:\w+ ){0,3}(?:, )?plus )", start + 1))
    return Phrase(number, sentence.skip(_FOR_THE_FIRST, end))


def _name(sentence: Sentence, start: int) -> Phrase | None:
    if noun := _same_measure(sentence, start) or _earlier_value(sentence, start):
        return Phrase(variable(noun), noun.end)
    noun = noun_at(sentence, start, as_value=True)
    if not noun or noun.head in _NO_VALUES or sentence.match(_NO_NAME, start):
        return None
    noun = _with_alternative(sentence, noun)
    # Only a value that is known to be one can have a qualifier. "Set your Luck" and "are hired for" start with none.
    is_known = noun.is_measure or sentence[start].word in lexicon.DETERMINERS or (noun.is_term and noun.end > 1)
    return Phrase(variable(noun), qualifier_end(sentence, noun.end) if is_known else noun.end)


def _same_measure(sentence: Sentence, start: int) -> Noun | None:
    """Reads a value whose name is left out: "a level equal to half | her own", "its Speed minus | the mount's"."""
    end = sentence.match(_NAME_LEFT_OUT, start)
    link = end and (sentence.first("(?:[-+]|plus|minus|less) $", 0, start) or sentence.first(_LAST_VERB, 0, start))
    measure = noun_before(sentence, link) if link else None
    if not end or not measure or not measure.is_term:
        return None
    if sentence[end - 1].word == "of":
        owner = noun_at(sentence, end)
        return Noun(measure.words[-1:], start, owner.end, owner.words, is_owned=True) if owner else None
    owners = tuple(token.text for token in sentence.tokens[start + 1 : end] if sentence[end - 1].kind == "owner")
    return Noun(measure.words[-2:], start, end, owners, is_owned=True)


def _earlier_value(sentence: Sentence, start: int) -> Noun | None:
    """Reads the end of "Once you know the total cost, divide | that number"."""
    end = sentence.match("(?:the|that|this) (?:number|value|figure) (?=by )", start)
    earlier = end and noun_at(sentence, sentence.match(r"(?:once|after) (?:\w+ ){0,3}?(?=the |your )", 0) or -1)
    return earlier._replace(end=end) if end and earlier else None


def _with_alternative(sentence: Sentence, noun: Noun) -> Noun:
    """Makes one variable of "Might or Grace modifier", where nothing says which of the two to take."""
    last = sentence.match(r"(?:, \w+ )+(?:, )?or |or |(?:/ \w+ )*/ ", noun.end)
    if not last or not (noun.is_capitalised or noun.is_measure) or sentence.has(_CHOOSES):
        return noun
    other = noun_at(sentence, last, as_value=True)
    if not other or not other.is_capitalised or is_verb(sentence, other.end):
        return noun
    between = [token.text for token in sentence.tokens[noun.end : last] if token.text[0].isupper()]
    is_a_choice = sentence.touches(noun.end) and (between or len(noun.words) == 1 < len(other.words))
    if sentence[noun.end].word == "/" and not is_a_choice:
        return noun  # a division
    return noun._replace(words=(*noun.words, *between, "or", *other.words), end=other.end)


def _unit_end(sentence: Sentence, at: int) -> int:
    """Skips a unit, which may be any short word that touches its number. A raised digit after it is no power."""
    is_unit = sentence[at].word in UNITS or (sentence.touches(at) and sentence.match("[a-z]{1,3} ", at))
    return sentence.skip("(?:pieces? |radius )?(?:[¹²³] )?", at + 1) if is_unit else at


def _counted_end(sentence: Sentence, start: int) -> int:
    end = sentence.match(_COUNTED, start)
    if end and all(is_content(sentence, at) or sentence.match(_IN_A_COUNT, at) for at in range(start, end)):
        return end
    return _unit_end(sentence, start)
