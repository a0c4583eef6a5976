"""Looks at the words after a value, so that a formula is read whole or not at all."""

from converter.arithmetic.expression import Binary
from converter.arithmetic.notation import TIME_UNITS, may_be_fractional
from converter.markup.visible import UNKNOWN
from converter.rules.prose import lexicon
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import EACH, OWNER, Words
from converter.rules.prose.notes import ROUNDING, note_at
from converter.rules.prose.nouns import has_verb, is_verb
from converter.rules.prose.procedures import SO_FAR, procedure_at

OPERATION = (
    rf"\+ (?!# )|(?<=, )- # for |[*^] |/ # |plus |minus |less (?:[#§] |half |{OWNER})|{lexicon.TIMES_A_VALUE}"
    rf"|multipl\w+ |divided by |{Words(*lexicon.POSTFIXES, 'twice, thrice, root of, scaled')}"
    r"|(?:over|above|beyond|past|below|by|in excess of|power of) (?:# (?![a-z%])|the (?:first|second) |\d+th )"
)
"""Words that do arithmetic."""

_TIME = r"(?:sec|min|hour|hr|day|week|month|year|round|rnd|turn)"
MIXED_UNITS = rf"(?!{lexicon.IN_TWO_UNITS})# ({_TIME})\w* (?:, )?(?:\+|plus) # (?!\1){_TIME}\w* "
"""Terms that cannot be brought to one unit: "1 hour + 10 rounds per level"."""

_CUT_SHORT = (
    rf"[-+/^] (?![a-z]+ [a-z])|[#§{UNKNOWN}] |\( (?:[-+*/] |plus |minus |times )|(?:, )?or .*whichever (?!\w+ first )"
    rf"|(?:, )?n?or {lexicon.COMPARATIVE}than |, - # (?:% )?{EACH}|\w+ \+ # $|after that |(?<=% )of |, if positive "
    rf"|(?<=[#§%] )for (?:each|every) |(?<=§ )per |(?<=§ )(?:\w+ ){{1,4}}{EACH}|{EACH}# (?!{Words(*TIME_UNITS)})"
)
_A_LATE_TERM = rf"(?:, )?(?:minus |plus (?={OWNER}|half |another |an (?:additional|extra) |[#§] (?!feet |met)))"
_MAY_ADD = r"and (?:half |twice )?(?:your|their) "
_NOTE = (
    rf"(?:[,(] )?(?:(?:and|but) )?(?:{ROUNDING})|[,(] (?:but )?(?:at least|at most|(?:no|never) \w+ than) "
    r"|(?:[,(] (?:(?:up )?to |with |for )?(?:an? )?|(?:up )?to an? |with an? )(?:minimum|min|maximum|max) "
    r"|(?:as well as|along with|together with) (?!an? |any other )(?:\S+ ){0,3}(?:bonus|modifier|penalt)\w* "
    rf"|[,(] rounded |or (?:part|fraction|portion) thereof |(?:, |and |then )+(?:multiply|divide|halve) {SO_FAR}"
)
_STEP = rf"(?:, (?:and )?|and |then )(?:then )?(?:(?:add|subtract) (?!{SO_FAR}|the rolls )|multiply |divide |halve )"
_OTHER_VALUE = r"[#§=:;] |(?:equals?|half|twice|double) "
_OTHER_CLAUSE = lexicon.CONJUNCTIONS - {"then", "or"} | {"which", ")", "—"}


def completed(sentence: Sentence, value: Phrase) -> Phrase | None:
    """Adds the notes and terms that come later in the sentence. Gives None if arithmetic is left that belongs to it."""
    while not _is_cut_short(sentence, value.end):
        at = _next_arithmetic(sentence, value)
        if at is None:
            return value
        if not (longer := _resumed(sentence, Phrase(value.expression, at))):
            break
        value = longer
    return None


def _resumed(sentence: Sentence, value: Phrase) -> Phrase | None:
    """Reads on after other words, as in "damage equal to your level | to the foe | minus its Armor"."""
    if longer := note_at(sentence, value) or procedure_at(sentence, value.end, value.expression):
        return longer
    # After a sum, "times 2" could mean the last term or the whole.
    is_a_scaling = not sentence.match("(?:, )?plus ", value.end) and not isinstance(value.expression, Binary)
    is_clear = is_a_scaling or sentence.match(_A_LATE_TERM, value.end)
    longer = sentence.continued(value)
    return longer if is_clear and longer.end > value.end else None


def _is_cut_short(sentence: Sentence, end: int) -> bool:
    is_unopened = sentence[end].word == ")" and sentence.opener_of(end) is None
    if is_unopened or (sentence[end].word == "(" and sentence.closer_of(end) is None):
        return sentence.has("[+*/] ", 0 if is_unopened else end)
    if sentence.match(_MAY_ADD, end):
        return not has_verb(sentence, end, len(sentence)) and not sentence.has("equal |[#§] ", end)
    return sentence.match(_CUT_SHORT, end) is not None


def _next_arithmetic(sentence: Sentence, value: Phrase) -> int | None:
    """Finds the next note or operation that belongs to a value. An operation in a later clause does not."""
    at, is_same_clause = value.end, True
    while at < len(sentence) and not sentence.match(lexicon.SPECIAL_CASE, at):
        if sentence.match(f"{_NOTE}|(?:, )?(?:and )?(?:{OPERATION})" if is_same_clause else _NOTE, at):
            return at
        if sentence.match(_STEP, at) and procedure_at(sentence, at, value.expression):
            return at  # ", then add 2", but not "and add your Might to damage"
        if sentence.match(_OTHER_VALUE, at):
            return _late_rounding(sentence, value, at)
        is_same_clause &= sentence[at].word not in _OTHER_CLAUSE and not is_verb(sentence, at)
        at = (sentence.closer_of(at) or at) + 1 if sentence[at].word == "(" else at + 1
    return None


def _late_rounding(sentence: Sentence, value: Phrase, start: int) -> int | None:
    """Finds the rounding in "half your level for 1 minute (rounded down)", where nothing else has a fraction."""
    at = sentence.first(rf"[,(] (?:{ROUNDING})", start)
    has_a_rival = at and sentence.has(f"half |/ |equals? |divid\\w+ |{EACH}|# (?:of|%) |by # ", start - 1, at)
    return at if may_be_fractional(value.expression) and not has_a_rival else None
