"""Reads a value that is given as steps: "subtract 10 from your Wits, then halve the result", "by adding A to B"."""

from converter.arithmetic.expression import Binary, Expression
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.combinations import Phrase, combined, joined, parts_of, with_number
from converter.rules.prose.lexicon import PASSIVE_STEPS, POSTFIXES, STEPS, Words
from converter.rules.prose.notes import note_at
from converter.rules.prose.series import listed, share_noun

_OPERATIONS = {verb: operation for operation, verbs in STEPS.items() for verb in verbs}
_OPENING = r"(?:tak(?:es?|ing)|roll(?:s|ing)?|us(?:es?|ing)|(?:start|begin)\w* (?:with|at|from)) "
STEP = f"(?:{Words(*_OPERATIONS)}|{_OPENING})"
SO_FAR = (
    r"(?:(?:the|this|that|your) (?:resulting |final |new |die |dice )?"
    r"(?:total|result|sum|number|value|figure|amount|product|roll|base) (?!of )"
    r"|(?:it|this|that|them) (?=by |to |and |in |is |[,(] |$))"
)
"""Words for the value that the steps have reached."""
_THEN = r"(?:[,;] )?(?:and )?(?:(?:then|next|finally|now|first|simply|just|you|they) (?:, )?)*"
_TARGETS = {"+": "(?:to|with) (?!get |find |determine |calculate |see )", "-": "from "}
_PASSIVE = rf"(?:is|are) (?:then )?{Words(*PASSIVE_STEPS)}"


def value_at(sentence: Sentence, start: int) -> Phrase | None:
    """Reads a value in either form, as a phrase or as steps."""
    is_order = sentence.match(STEP, start) and not sentence.match("(?:total|sum|double|triple) ", start)
    return (is_order and procedure_at(sentence, start)) or sentence.value(start)


def procedure_at(sentence: Sentence, start: int, so_far: Expression | None = None) -> Phrase | None:
    """Reads the steps from `start`. They carry on from `so_far`, if that is given."""
    result = None
    while step := _step(sentence, sentence.skip(_THEN, start), so_far):
        result = step
        while note := note_at(sentence, result):
            result = note
        so_far, start = result
    return result


def passive_step(sentence: Sentence, so_far: Expression | None = None) -> Phrase | None:
    """Reads a sentence such as "A and B are added to this base" or "The total is then divided by 2"."""
    for verb, at in sentence.find(_PASSIVE)[:1]:
        start = sentence.skip(_THEN, 0)
        is_the_result = sentence.match(SO_FAR, start)
        first = _operand(sentence, start, so_far) if is_the_result else _addition(sentence, "+", start, None)
        second = _operand(sentence, at, so_far)
        is_whole = first and sentence.skip(r"per \w+ ", first.end) == verb
        if first and second and is_whole and so_far in (None, first.expression, second.expression):
            sign = PASSIVE_STEPS[sentence.text(at - 2, at).lower()]
            left, right = (second, first) if sign in "+-" else (first, second)
            parts = parts_of(right.expression) if sign == "+" else [right.expression]
            return sentence.continued(Phrase(joined(sign, [left.expression, *parts]), second.end))
    return None


def _step(sentence: Sentence, start: int, so_far: Expression | None) -> Phrase | None:
    if not (at := sentence.match(STEP, start)):
        return None
    operation = _OPERATIONS.get(sentence[start].word)
    at = sentence.skip(r"(?:together|up|in) (?:: )?", at)
    if not operation:
        return None if so_far else sentence.value(at)
    if operation in POSTFIXES:
        whole = _operand(sentence, at, so_far) or (so_far and Phrase(so_far, at))
        return Phrase(with_number(whole.expression, *POSTFIXES[operation]), whole.end) if whole else None
    if operation == "mean":
        items = listed(sentence, sentence.skip("of ", at))
        mean = combined("mean", share_noun(items))
        return Phrase(mean, items[-1].end) if mean else None
    return (_scaling if operation in "*/" else _addition)(sentence, operation, at, so_far)


def _operand(sentence: Sentence, at: int, so_far: Expression | None) -> Phrase | None:
    """Reads "the result", or else a sum of terms."""
    end = sentence.match(SO_FAR, at)
    return Phrase(so_far, end) if so_far and end else sentence.sum(at)


def _scaling(sentence: Sentence, sign: str, at: int, so_far: Expression | None) -> Phrase | None:
    left = Phrase(so_far, at) if so_far and sentence[at].word == "by" else _operand(sentence, at, so_far)
    if not left or (so_far and left.expression is not so_far):
        return None
    if end := sentence.match("in half ", left.end):
        return Phrase(with_number(left.expression, "/", 2), end)
    by = sentence.match(r"(?:\( [^()+*/]*\) )?(?:by|times|with|and(?!.* between )) ", left.end)
    right = sentence.product(by) if by else None
    return Phrase(Binary(sign, left.expression, right.expression), right.end) if right else None


def _addition(sentence: Sentence, sign: str, at: int, so_far: Expression | None) -> Phrase | None:
    """Reads "add | A and B", "add | A to B" and "subtract | A from the result"."""
    items = listed(sentence, at)
    if not items or sentence.has("or ", items[0].end, items[-1].end) or (so_far and sentence.match(SO_FAR, at)):
        return None
    parts, end = share_noun(items), sentence.skip(r"together |\( see [^()]*\) ", items[-1].end)
    link = sentence.match(_TARGETS[sign], end)
    target = _operand(sentence, link, so_far) if link else None
    base, end = target or (so_far, end)
    if so_far not in (None, base) or not (base or sign == "+"):
        return None
    return Phrase(joined(sign, list(filter(None, [base, *parts] if so_far or sign == "-" else [*parts, base]))), end)
