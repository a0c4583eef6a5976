"""Reads sentences that finish the formula before them: "Round fractions up.", "Add your Kin bonus to this base."."""

from converter.arithmetic.expression import Expression, Number
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import Claim, Subject
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import ABOVE, BELOW, CONDITIONALS, HIGHER, LOWER, Words
from converter.rules.prose.notes import ROUNDING, bare_note_at
from converter.rules.prose.procedures import SO_FAR, STEP, passive_step, procedure_at
from converter.rules.prose.remainder import completed
from converter.rules.prose.subjects import FIND, goal_at
from converter.rules.records import Bound

_NAMES_THE_RESULT = (
    r"(?:(?:this|that|the)(?: final| resulting)?(?: result| total| sum| number| value| remainder| difference)?"
    r"|(?:the |any )?(?:remaining|leftover) [^,]*?) (?:is|gives(?: you)?|becomes|equals|will be) (?:called )?(?!\w+ed )"
    rf"|that's |(?:write|record|note|enter) (?:down )?{SO_FAR}?(?:this )?(?:in|as|under) "
)
_CARRIES_ON = rf"^(?:then|next|finally) |^(?:divide|multiply) by |{SO_FAR}"
_MUST_BE_READ = rf"(?:(?:then|next|finally) (?:, )?)?(?:add|subtract|multiply|divide|halve|double) .*?{SO_FAR}"
_IN_SOME_CASES = rf"{Words(*CONDITIONALS, 'while, for, against, may, can, instead, on')}"
_OUT_OF_RANGE: dict[Bound, str] = {"min": rf"negative |{BELOW}# |# or {LOWER}", "max": rf"{ABOVE}# |# or {HIGHER}"}
_REPLACED = r"[^,]*, (?:set|treat|count|raise|reduce|it) (?:\S+ ){0,4}?(?:to|as|becomes|is) (?=# )"


def sequel(sentence: Sentence, so_far: Expression, *, follows_a_step: bool) -> Phrase | None:
    """Applies this sentence to the formula before it. Returns None if the sentence does not change that formula."""
    start = sentence.skip(r"(?:\( )?(?:remember to |you |always |in (?:both|either|each|all) cases? , )?", 0)
    if note := bare_note_at(sentence, Phrase(so_far, start)):
        is_all = note.end >= len(sentence) - 1 or sentence.has(ROUNDING, 0, note.end)
        return completed(sentence, note) if is_all else None
    more = passive_step(sentence, so_far)
    if not more and (follows_a_step or sentence.has(_CARRIES_ON)):
        more = procedure_at(sentence, sentence.skip(r"to (?:this|that) (?:\w+ )??(?:, )?(?=(?:you )?add )", 0), so_far)
    # Anything else after the steps is likely a condition.
    return more if more and sentence.match(f"$|(?:, )?to {FIND}", more.end) is not None else None


def is_an_unread_sequel(sentence: Sentence) -> bool:
    """Whether a sentence that `sequel` could not read changes the formula in every case."""
    return sentence.match(_MUST_BE_READ, 0) is not None and not sentence.has(_IN_SOME_CASES)


def result_name(sentence: Sentence) -> Subject | None:
    """Returns the name in "The result is your Guard" and in "Add 2 to this to find your Guard"."""
    at = sentence.match(f"{_NAMES_THE_RESULT}|(?={STEP}|.* (?:is|are) ).*? to {FIND}", 0)
    subject = goal_at(sentence, at) if at else None
    return subject if subject and subject.name else None


def replacement(sentence: Sentence, subject: Subject) -> Claim | None:
    """Reads "If the result is negative, set it to 1" or "If it is above 9, treat it as 9" as a limit."""
    for bound, condition in _OUT_OF_RANGE.items():
        if at := sentence.match(f"if [^,]*(?:{condition}){_REPLACED}", 0):
            return Claim("limit", subject, Number(sentence[at].value), 0, at + 1, bound=bound)
    return None
