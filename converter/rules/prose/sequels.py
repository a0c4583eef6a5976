"""Reads sentences that finish the formula before them: "Round fractions up.", "Add your Kin bonus to this base."."""

from fractions import Fraction

from converter.arithmetic.expression import Call, Expression, Number, Variable
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import Claim, Subject
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import CONDITIONALS, Words
from converter.rules.prose.notes import ROUNDING, bare_note_at
from converter.rules.prose.procedures import SO_FAR, passive_step, procedure_at
from converter.rules.prose.remainder import completed
from converter.rules.prose.subjects import FIND, goal_at

_NAMES_THE_RESULT = (
    r"(?:(?:this|that|the)(?: final| resulting)?(?: result| total| sum| number| value| remainder| difference)?"
    r"|(?:the |any )?(?:remaining|leftover) [^,]*?|what(?:ever)? (?:remains|is left(?: over)?))"
    r" (?:is|gives(?: you)?|becomes|equals|will be) (?:called )?(?!\w+ed )"
    rf"|that's |(?:write|record|note|enter) (?:down )?{SO_FAR}?(?:this )?(?:in|as|under) "
)
_CARRIES_ON = rf"^(?:then|next|finally) (?!(?:halve|double) your )|^\w+ by |^(?:add|subtract) (?:your |# $)|{SO_FAR}"
_MUST_BE_READ = (
    rf"(?!.* {Words(*CONDITIONALS, 'while, for, against, may, can, instead, on')})"
    rf"(?:(?:then|next|finally) (?:, )?)?(?:add|subtract|multiply|divide|halve|double) .*?{SO_FAR}"
)


def finish(sentence: Sentence, claim: Claim) -> bool:
    """Applies a sentence to the formula before it, and takes any name that it gives. Tells whether it changed it."""
    if not (so_far := claim.expression):
        return False
    more = _sequel(sentence, so_far)
    is_nameless = not claim.subject.name and not isinstance(so_far, Variable)  # not a bare "Take your Might"
    subject = _result_name(sentence, is_a_step=bool(more)) if more or is_nameless else None
    claim.subject = subject or claim.subject
    if subject and sentence.match("any remaining ", 0):  # there may be none left, but never less
        claim.expression = Call("max", (so_far, Number(Fraction(0))))
    elif more or sentence.match(_MUST_BE_READ, 0):
        claim.expression = more.expression if more else None
    return claim.expression is not so_far or subject is not None


def _result_name(sentence: Sentence, *, is_a_step: bool) -> Subject | None:
    """Returns the name in "The result is your Guard" and in "Add 2 to this to find your Guard"."""
    at = sentence.match(f".*? to {FIND}" if is_a_step else _NAMES_THE_RESULT, 0)
    subject = goal_at(sentence, at) if at else None
    return subject if subject and subject.name else None


def _sequel(sentence: Sentence, so_far: Expression) -> Phrase | None:
    start = sentence.skip(r"(?:\( )?(?:remember to |you |always |in (?:both|either|each|all) cases? , )?", 0)
    if note := bare_note_at(sentence, Phrase(so_far, start)):
        is_all = note.end >= len(sentence) - 1 or sentence.has(ROUNDING, 0, note.end)
        return completed(sentence, note) if is_all else None
    start = sentence.skip(r"to (?:this|that) (?:\w+ )??(?:, )?(?=(?:you )?add )", 0)
    steps = procedure_at(sentence, start, so_far) if sentence.has(_CARRIES_ON) else None
    more = passive_step(sentence, so_far) or steps
    # Anything else after the steps is likely a condition.
    return more if more and sentence.match(f"$|(?:, )?to {FIND}", more.end) is not None else None
