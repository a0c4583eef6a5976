"""Reads what a sentence adds after a value: how to round it, what bounds it, and asides that change nothing."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from converter.arithmetic.expression import Binary, Call, Dice, Expression, Number, variables_of
from converter.arithmetic.notation import TIME_UNITS, may_be_fractional, rounded, rounding_in
from converter.rules.prose import lexicon
from converter.rules.prose.combinations import Phrase, joined, parts_of, with_number
from converter.rules.prose.lexicon import ABOVE, BELOW, DENOMINATORS, NEVER, NOTE_WORD, OPERATOR, ROUNDED, SECONDS

if TYPE_CHECKING:
    from converter.rules.prose.arithmetic import Sentence

_LINK = r"(?:[,;—-] )?(?:and |but |though |with |for (?=a m)|then |always |is |are )*"
_FRACTIONS = (
    r"(?:(?:a|all|any|the|off|this|that) )*"
    r"(?:fractions?|fractional \w+|remainders?|decimals?|halves|results?|total|number|value|it|this) "
)
ROUNDING = (
    rf"(?:{_FRACTIONS}(?:are |is |being |should be )?(?:always )?)?{ROUNDED}(?:{_FRACTIONS})?"
    r"(?:(?:up|down)(?:wards?)? |off |normally |nearest |(?<=rounded )(?=[,)] |$)|"
    rf"(?=to (?:the )?(?:nearest|closest|next) ))(?:{_FRACTIONS}(?=[,)] |$))?"
    rf"|(?:drop|ignor|discard|disregard)\w* {_FRACTIONS}|{_FRACTIONS}(?:are |is )?(?:dropped|ignored|discarded) "
)
_NEAREST = r"to (?:the )?(?:nearest |closest |next )(?:(?:whole|full|highest|lowest) )?(?:multiple of )?"
_DICE_FOR_EACH = r"§ (?:\w+ ){0,4}(?:per|each|every) # "  # what is to be rounded is the number of dice, not the value
_IF_NEEDED = r"(?:if|as|where|when) (?:necessary|needed|required|usual|normal|always) "
_NEVER = (
    r"(?:it |which |this |(?:this|the) (?:\w+ )?(?:total|result|value|number) )?"
    rf"(?:no |not |(?:can |may )?{NEVER})(?:to |ever )?(?:be |go |drop |fall )?"
)
_OF = (
    r"(?:\. )?(?:(?:[a-z]+ ){0,3}?(?:of(?! \w+ equal)|is|equal to) |: |= "
    r"|(?=(?:\w+ )?[-+#§] |once |your |half |twice )|(?=[^(]*\) ))"
)
_BOUNDS = {
    "max": rf"(?:(?:down )?to |with )?(?:an? |the )?(?:minimum|min) {_OF}|at least |{_NEVER}{BELOW}"
    r"|(?=# (?:[a-z]+ )?min(?:imum)? (?!of ))",
    "min": rf"(?:(?:up )?to |with )?(?:an? |the )?(?:maximum|max|cap|limit) {_OF}|at most |capped at "
    rf"|(?<=[,(] )up to (?=(?:\+ )?# (?!\* |times |(?:\S+ ){{0,3}}(?:/|per) )|your |their )"
    rf"|{_NEVER}(?:{ABOVE}|exceed(?:ing)? )|(?=# (?:[a-z]+ )?max(?:imum)? (?!of ))",
}
# In "reduce the harm by your Ward, to a minimum of 1", the bound may be that of the harm or that of the reduction.
_CHANGED_BY = {"max": rf"{lexicon.GOES_DOWN}[^,]*by ", "min": rf"{lexicon.GOES_UP}[^,]*by "}
# "Luck can never be", "at least one of them" and "the skills with at least one rank" bound nothing before them.
_OWN_STATEMENT = (
    rf"and (?:can\S*|may|(?:the )?m\w+mum \w+ is(?! #)) |(?<!\( )(?<!^)(?:{_NEVER}|at )|with at (?:least|most) "
)
# "(plus your shield bonus)" is part of the sum, and "(+2 at 5th level)" is an illustration.
_CONTINUES = rf"(?!/ \w+ \( |[-+] # (?:, |(?!per |for e)(?:\w+ )?(?:at|for|if|when|in) )){OPERATOR}"
_NO_ASIDE = (
    rf"(?<=[(,;] )(?:{ROUNDING}|(?:to |with )?(?:an? )?{NOTE_WORD}(?:\S+ ){{0,3}}[#§] |to (?:a )?m\w+mum )|whichever "
)


def note_at(sentence: Sentence, value: Phrase) -> Phrase | None:
    """Applies the note that follows a value, with or without brackets."""
    if sentence[value.end].word != "(":
        return bare_note_at(sentence, value)
    if not (closer := sentence.closer_of(value.end)):
        return None
    if sentence.match(_CONTINUES, value.end + 1):
        inner = sentence.continued(Phrase(value.expression, value.end + 1))
        adds_an_input = inner.end == closer and variables_of(inner.expression)[1:]
        return Phrase(inner.expression, closer + 1) if adds_an_input else None
    expression = _notes_in_brackets(sentence, value, closer)
    aside = sentence.text(value.end, closer)
    if expression and "round" not in aside.lower() and (function := rounding_in(aside)):  # in another language
        expression = rounded(expression, function)
    if sentence.has("= ", value.end, closer):  # the working of an example
        expression = value.expression
    has_words = sentence.has(r"[a-z]\S* |[%=] ", value.end, closer)
    return Phrase(expression, closer + 1) if expression and has_words else None


def _notes_in_brackets(sentence: Sentence, value: Phrase, closer: int) -> Expression | None:
    """Applies each note in an aside. Returns None if the aside has a note that cannot be read."""
    expression, at = value.expression, value.end + 1
    while at < closer:
        starts_a_part = at == value.end + 1 or sentence[at].word in (",", ";", "and", "but")
        follows_a_note = expression is not value.expression
        if (starts_a_part or follows_a_note) and (note := bare_note_at(sentence, Phrase(expression, at))):
            expression, at = note
        elif sentence.match(_NO_ASIDE, at):
            return None
        else:
            at += 1
    return expression


def bare_note_at(sentence: Sentence, value: Phrase) -> Phrase | None:
    """Applies the rounding or the bound that follows a value without brackets."""
    if value.end >= len(sentence) or sentence.match(f"(?:, (?=and ))?(?:{_OWN_STATEMENT})", value.end):
        return None
    at = sentence.skip(_LINK, value.end)
    if sentence[at].word in ("each", "both"):
        parts = [part for term in parts_of(value.expression) if (part := _rounding(sentence, term, at + 1))]
        return Phrase(joined("+", [part.expression for part in parts]), parts[0].end) if parts else None
    return _rounding(sentence, value.expression, at) or _bound(sentence, value.expression, at)


def _rounding(sentence: Sentence, expression: Expression, start: int) -> Phrase | None:
    if not (end := sentence.match(ROUNDING, start)) or sentence.has(_DICE_FOR_EACH, 0, start):
        return None
    function = rounding_in(sentence.text(start, end)) or "floor"
    if nearest := sentence.match(_NEAREST, end):
        token = sentence[nearest]
        step = token.value if token.kind == "number" else Fraction(1, DENOMINATORS.get(token.word, 1))
        end = sentence.skip(r"(?:# )?(?:(?!plus|minus|and)[a-z%]+ )?", nearest)
        if step and step != 1:
            return Phrase(with_number(Call(function, (with_number(expression, "/", step),)), "*", step), end)
    if may_be_fractional(expression):
        expression = rounded(expression, function)
    return Phrase(expression, sentence.skip(_IF_NEEDED, end))


def _bound(sentence: Sentence, expression: Expression, start: int) -> Phrase | None:
    for function, pattern in _BOUNDS.items():
        if (at := sentence.match(pattern, start)) and (limit := _limit(sentence, at, expression)):
            if sentence.match("(?:your|their|its) (?:normal )?max(?:imum)? ", at):
                return Phrase(expression, limit.end)  # this bounds the pool that the value goes into
            is_unclear = sentence.match("(?:up |down )?to ", start) and sentence.has(_CHANGED_BY[function], 0, start)
            return None if is_unclear else Phrase(_bounded(sentence, expression, function, at, limit), limit.end)
    return None


def _limit(sentence: Sentence, start: int, bounded: Expression) -> Phrase | None:
    """Reads the value of a bound, in the unit of the value that it bounds. Returns None if it cannot be converted."""
    start = sentence.skip(r"(?!half |twice )[a-z]+ (?=(?:\+ )?# )", start)
    if end := sentence.match(r"once |\d+(?:st|nd|rd|th) (?:level )?(?=[,)] |$)", start):
        return Phrase(Number(max(sentence[start].value, Fraction(1))), end)
    limit = sentence.sum(start)
    if limit and isinstance(limit.expression, Dice):
        # "a number of d8s equal to your Wits (minimum 1d8)", "1d8 per rank (maximum 5d8)"
        one_die = Dice(1, limit.expression.sides)
        is_a_rate = bounded != one_die and parts_of(bounded, "*")[0] == one_die
        counts_dice = is_a_rate or sentence.has("number of § ", 0, start)
        return Phrase(Number(Fraction(limit.expression.count)), limit.end) if counts_dice else None
    if not limit or (unit := sentence[limit.end - 1].word.removesuffix("s")) not in TIME_UNITS:
        return limit
    units = [token.word.removesuffix("s") for token in sentence.tokens[:start] if token.word in TIME_UNITS] or [unit]
    if unit not in units and {unit, units[-1]} <= SECONDS.keys():
        return Phrase(Number(sentence[start].value * SECONDS[unit] / SECONDS[units[-1]]), limit.end)
    return limit if unit in units else None


def _bounded(sentence: Sentence, expression: Expression, function: str, start: int, limit: Phrase) -> Expression:
    """Applies a bound, to one term in "14 + Grace (max 2)", "1d8 + level (max +5)" and "8 + rank (min 1) + Wits"."""
    match expression, limit.expression:
        case Binary("*", Dice() as roll, count), cap if sentence[start].kind == "dice":
            return Binary("*", roll, Call(function, (count, cap)))
        case Binary("+", base, term), cap:
            is_small = isinstance(base, Number) and isinstance(cap, Number) and cap.value <= base.value
            is_signed = isinstance(base, Number | Dice) and sentence[start].word == "+"
            if (function == "min" and (is_small or is_signed)) or sentence.match(r"\) (?:\+|plus) ", limit.end):
                return Binary("+", base, Call(function, (term, cap)))
    return Call(function, (expression, limit.expression))
