"""A value given as steps: "subtract 10 from your Wits, then halve the result", or "by adding A to B"."""

from fractions import Fraction

from converter.arithmetic.expression import Binary, Expression, Number
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.combinations import combined, total_of
from converter.rules.prose.notes import Phrase, note_at

STEP = (
    r"(?:add(?:ing)?|sum(?:ming)?|total(?:l?ing)?|combin(?:e|ing)|subtract(?:ing)?|deduct(?:ing)?|multiply(?:ing)?|"
    r"divid(?:e|ing)|halv(?:e|ing)|doubl(?:e|ing)|tripl(?:e|ing)|averag(?:e|ing)|tak(?:e|ing)|roll(?:s|ing)?|"
    r"us(?:e|ing)|(?:start|begin)\w* (?:with|at|from)|adds|subtracts|multiplies|divides|takes) "
)
SO_FAR = (
    r"(?:(?:the|this|that|your) (?:resulting |final |new |die |dice )?(?:total|result|sum|number|value|figure"
    r"|amount|product|roll|base) "
    r"(?!of )|(?:it|this|that|them) (?=by |to |and |in |[,(] |$))"
)
_THEN = r"(?:[,;] )?(?:and )?(?:(?:then|next|finally|now|first|simply|just|you|they) (?:, )?)*"
_SIGNS = {"add": "+", "sum": "+", "tot": "+", "com": "+", "sub": "-", "ded": "-", "mul": "*", "div": "/"}
_FIXED = {"hal": ("/", 2), "dou": ("*", 2), "tri": ("*", 3)}


def value_at(reader: Arithmetic, start: int) -> Phrase | None:
    """A value in either form, as a phrase or as steps."""
    sentence = reader.sentence
    is_order = sentence.match(STEP, start) and not sentence.match("(?:total|sum|average|double|triple) ", start)
    value = procedure_at(reader, start) if is_order else None
    value = value or reader.value(start)
    return _with_steps(reader, value) if value else None


def procedure_at(reader: Arithmetic, start: int, so_far: Expression | None = None) -> Phrase | None:
    """The steps from `start`. They carry on from `so_far`, if that is given."""
    result = None
    while step := _step(reader, reader.sentence.skip(_THEN, start), so_far):
        result = step
        while note := note_at(reader.sentence, result, reader.sum):
            result = note
        so_far, start = result
    return result


def _with_steps(reader: Arithmetic, value: Phrase) -> Phrase:
    """As in "Wits + Grace, then divide by 2"."""
    if not reader.sentence.match(r"(?:, )?(?:and )?then |, (?=divide |multiply )", value.end):
        return value
    return procedure_at(reader, value.end, value.expression) or value


def _step(reader: Arithmetic, start: int, so_far: Expression | None) -> Phrase | None:
    sentence = reader.sentence
    if not (at := sentence.match(STEP, start)):
        return None
    verb = sentence[start].word[:3]
    at = sentence.skip(r"(?:together|up|in) (?:: )?", at)
    if verb in _FIXED:
        sign, factor = _FIXED[verb]
        whole = _operand(reader, at, so_far) or (Phrase(so_far, at) if so_far else None)
        return Phrase(Binary(sign, whole.expression, Number(Fraction(factor))), whole.end) if whole else None
    if verb == "ave":
        items = reader.listed(sentence.skip("of ", at))
        mean = combined("mean", reader.share_noun(items)) if items[1:] else None
        return Phrase(mean, items[-1].end) if mean else None
    if verb not in _SIGNS:
        return None if so_far else _opening(reader, at)
    if _SIGNS[verb] in "*/":
        return _scaling(reader, _SIGNS[verb], at, so_far)
    return _addition(reader, _SIGNS[verb], at, so_far)


def _opening(reader: Arithmetic, at: int) -> Phrase | None:
    """As in "take your Wits", "take your Wits and Grace and add them together"."""
    both = reader.listed_sum(at)
    if both and (
        end := reader.sentence.match(rf"{_THEN}add(?:ing)? (?:them|these|the #)(?: together| up)? ", both.end)
    ):
        return Phrase(both.expression, end)
    return reader.value(at)


def _operand(reader: Arithmetic, at: int, so_far: Expression | None) -> Phrase | None:
    if so_far and (end := reader.sentence.match(SO_FAR, at)):
        return Phrase(so_far, end)
    return reader.sum(at)


def _scaling(reader: Arithmetic, sign: str, at: int, so_far: Expression | None) -> Phrase | None:
    left = Phrase(so_far, at) if so_far and reader.sentence[at].word == "by" else _operand(reader, at, so_far)
    if left and (end := reader.sentence.match("in half ", left.end)):
        return Phrase(Binary("/", left.expression, Number(Fraction(2))), end)
    by = reader.sentence.match("(?:by|times|and|with) ", left.end) if left else None
    right = reader.product(by) if by else None
    return Phrase(Binary(sign, left.expression, right.expression), right.end) if left and right else None


def _addition(reader: Arithmetic, sign: str, at: int, so_far: Expression | None) -> Phrase | None:
    sentence = reader.sentence
    items = reader.listed(at)
    while items[1:] and sentence.match(STEP, _start_of_last(reader, items)):
        items.pop()
    if not items or sentence.has("or ", items[0].end, items[-1].end):
        return None
    parts, end = reader.share_noun(items), sentence.skip("together ", items[-1].end)
    if (note := note_at(sentence, Phrase(parts[-1], end), reader.sum)) and sentence[note.end].word in ("to", "from"):
        parts[-1], end = note
    joined = sentence.match("from " if sign == "-" else "(?:to|with) (?!get |find |determine |calculate |see )", end)
    if joined and (other := _operand(reader, joined, so_far)):
        if so_far and other.expression is not so_far:
            return None
        if sign == "+" and not so_far:
            return Phrase(total_of([*parts, other.expression]), other.end)
        so_far, end = other
    if so_far:
        return Phrase(_applied(so_far, sign, parts), end)
    is_a_total = parts[1:] or isinstance(parts[0], Binary) or sentence.has("all ", at, end)
    return Phrase(total_of(parts), end) if sign == "+" and is_a_total else None


def _start_of_last(reader: Arithmetic, items: list[Phrase]) -> int:
    return reader.sentence.skip("(?:, )?(?:and )?", items[-2].end)


def _applied(total: Expression, sign: str, parts: list[Expression]) -> Expression:
    for part in parts:
        total = Binary(sign, total, part)
    return total
