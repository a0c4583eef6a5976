"""What a sentence adds after a value: how to round it, what bounds it, and asides that change nothing."""

from collections.abc import Callable
from typing import NamedTuple

from converter.arithmetic.expression import Binary, Call, Dice, Expression, Number
from converter.arithmetic.notation import TIME_UNITS, may_be_fractional, rounded, rounding_in
from converter.rules.prose.combinations import addends, total_of
from converter.rules.prose.tokens import Sentence


class Phrase(NamedTuple):
    expression: Expression
    end: int


Reader = Callable[[int], Phrase | None]

_LINK = r"(?:[,;—-] )?(?:and |but |though |with |then |always |is |are )*"
_FRACTIONS = (
    r"(?:(?:all|any|the|off) )*(?:fractions?|fractional \w+|remainders?|decimals?|halves|results?|total|it|this) "
)
_ROUNDING = (
    rf"(?:{_FRACTIONS}(?:are |is |being )?)?round(?:ed|ing|s)? (?:{_FRACTIONS})?"
    r"(?:(?:up|down)(?:wards?)? |off |normally |nearest |(?<=rounded )(?=[,)] |$)|"
    rf"(?=to (?:the )?(?:nearest|closest|next) ))(?:(?:any |all )?fractions )?"
    rf"|(?:drop|ignor|discard|disregard)\w* {_FRACTIONS}|{_FRACTIONS}(?:are |is )?(?:dropped|ignored|discarded) "
)
_NEAREST = r"to (?:the )?(?:nearest |closest |next )(?:(?:whole|full|highest|lowest) )?(?:multiple of )?"
_IF_NEEDED = r"(?:if|as|where|when) (?:necessary|needed|required|usual|normal|always) "
_NEVER = (
    r"(?:it |which |this |(?:this|the) (?:\w+ )?(?:total|result|value|number) )?"
    r"(?:no|not|never|cannot|can't|can never|may not|may never) (?:to |ever )?(?:be |go |drop |fall )?"
)
_AT_LEAST = (
    r"(?:(?:down )?to |with )?(?:an? |the )?(?:minimum|min) (?:\. )?(?:(?:[a-z]+ ){0,3}?(?:of|is) |: |= )?"
    rf"|at least |{_NEVER}(?:(?:less|lower|fewer) than |below )"
)
_AT_MOST = (
    r"(?:(?:up )?to |with )?(?:an? |the )?(?:maximum|max|cap|limit) (?:\. )?(?:(?:[a-z]+ ){0,3}?(?:of|is) |: |= )?"
    rf"|at most |capped at |(?<=[,(] )up to (?=(?:\+ )?# |your |their )"
    rf"|{_NEVER}(?:(?:more|higher|greater) than |above |exceed(?:ing)? )"
)


def note_at(sentence: Sentence, value: Phrase, read: Reader) -> Phrase | None:
    """`value` as changed by the note that follows it. `read` reads the limit of a bound."""
    if sentence[value.end].word != "(":
        return bare_note_at(sentence, value, read)
    closer = sentence.closer_of(value.end)
    if closer is None:
        return None
    expression, at = value.expression, value.end + 1
    while at < closer:
        starts_a_part = at == value.end + 1 or sentence[at].word in (",", ";", "and", "but")
        note = (
            bare_note_at(sentence, Phrase(expression, at), read)
            if starts_a_part or expression != value.expression
            else None
        )
        expression, at = note or (expression, at + 1)
    aside = sentence.text(value.end, closer)
    if "round" not in aside.lower() and (function := rounding_in(aside)):  # a note in another language
        expression = rounded(expression, function)
    is_aside = sentence.has(r"[a-z]\S* ", value.end, closer) and not sentence.match(
        r"\( (?:[+*/] |plus |minus )", value.end
    )
    if expression is value.expression and (not is_aside or sentence.has("whichever ", value.end, closer)):
        return None
    return Phrase(expression, closer + 1)


def bare_note_at(sentence: Sentence, value: Phrase, read: Reader) -> Phrase | None:
    at = sentence.skip(_LINK, value.end)
    if sentence.match(r"and (?:can\S*|may) ", at - 1):
        return None  # a statement of its own, which gives a limit
    if at == value.end and at and sentence[at - 1].word != "(" and sentence.match(f"{_NEVER}|at ", at):
        return None  # "Luck can never be", "at least one of them"
    if sentence.match("with at (?:least|most) ", value.end):
        return None  # "the skills | with at least one rank"
    if sentence[at].word in ("each", "both"):
        parts = [_rounding(sentence, part, at + 1) for part in addends(value.expression)]
        done = [part for part in parts if part]
        return Phrase(total_of([part.expression for part in done]), done[0].end) if done else None
    return _rounding(sentence, value.expression, at) or _bound(sentence, value.expression, at, read)


def _rounding(sentence: Sentence, expression: Expression, start: int) -> Phrase | None:
    end = sentence.match(_ROUNDING, start)
    if not end:
        return None
    function = "floor"
    if sentence.has(r"up\w* ", start, end):
        function = "ceil"
    elif sentence.has(r"round\w* ", start, end) and not sentence.has(r"down\w* ", start, end):
        function = "round"
    if nearest := sentence.match(_NEAREST, end):
        step = sentence[nearest].value
        end = sentence.skip(r"(?:# )?(?:(?!plus|minus|and)[a-z]+ )?", nearest)
        if step and step != 1:
            steps = Call(function, (Binary("/", expression, Number(step)),))
            return Phrase(Binary("*", steps, Number(step)), end)
    is_moot = not may_be_fractional(expression)
    return Phrase(expression if is_moot else rounded(expression, function), sentence.skip(_IF_NEEDED, end))


def _bound(sentence: Sentence, expression: Expression, start: int, read: Reader) -> Phrase | None:
    for function, pattern, after in (("max", _AT_LEAST, "# (?:minimum|min) "), ("min", _AT_MOST, "# (?:maximum|max) ")):
        if end := sentence.match(after, start):
            return Phrase(Call(function, (expression, Number(sentence[start].value))), end)
        if not (at := sentence.match(pattern, start)):
            continue
        if sentence[at].word == "once":
            return Phrase(Call(function, (expression, Number(sentence[at].value + 1))), at + 1)
        at = sentence.skip(r"[a-z]+ (?=(?:\+ )?# )", at) if sentence[at].word not in ("half", "twice") else at
        if (limit := read(at)) and not _is_in_another_unit(sentence, at, limit.end):
            return Phrase(_bounded(sentence, expression, function, at, limit), limit.end)
    return None


def _is_in_another_unit(sentence: Sentence, start: int, end: int) -> bool:
    """As in "minutes equal to your Vigor (minimum 30 seconds)" and "d8s equal to your Wits (minimum 1d8)"."""
    units = {token.word.removesuffix("s") for token in sentence.tokens[:start] if token.word in TIME_UNITS}
    last = sentence[end - 1]
    is_other_time = last.word in TIME_UNITS and bool(units) and last.word.removesuffix("s") not in units
    return is_other_time or last.kind == "dice"


def _bounded(sentence: Sentence, expression: Expression, function: str, start: int, limit: Phrase) -> Expression:
    """In "14 + Grace (max 2)", "1d8 + level (max +5)" and "8 + rank (min 1) + Wits" the bound is on the last term."""
    if isinstance(expression, Binary) and expression.operator == "+":
        base, cap = expression.left, limit.expression
        is_small = isinstance(base, Number) and isinstance(cap, Number) and cap.value <= base.value
        is_signed = isinstance(base, Number | Dice) and sentence[start].word == "+"
        if (function == "min" and (is_small or is_signed)) or sentence.match(r"\) (?:\+|plus) ", limit.end):
            return Binary("+", base, Call(function, (expression.right, cap)))
    return Call(function, (expression, limit.expression))
