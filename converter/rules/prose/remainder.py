"""Looks at the words after a value, so that a formula is read whole or not at all."""

from __future__ import annotations

from typing import TYPE_CHECKING

from converter.arithmetic.notation import TIME_UNITS, may_be_fractional
from converter.markup.visible import UNKNOWN
from converter.rules.prose import lexicon
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import EACH, NOTE_WORD, OWNER, Words
from converter.rules.prose.notes import ROUNDING, note_at
from converter.rules.prose.nouns import has_verb, is_verb
from converter.rules.prose.tokens import Sentence

if TYPE_CHECKING:
    from converter.rules.prose.arithmetic import Arithmetic

OPERATION = (
    rf"\+ (?!# )|[*^] |/ # |plus |minus |less (?:[#§] |half |{OWNER})|times (?!per |a |each |equal )|multipl\w+ "
    rf"|divided by |{Words(*lexicon.POSTFIXES, 'twice, thrice, whichever, root of, scaled')}"
    r"|(?:over|above|beyond|past|below|by|in excess of|power of) (?:# (?![a-z%])|the (?:first|second|third) )"
)
"""Words that do arithmetic."""

_QUALIFIER = (
    r"(?:you|they|it|he|she|that|which|for|in|with|from|on|of|to|at(?! your)|against|per|being|based|the|your|if|as"
    r"|by|when|among|given|taken|an? \w+ has|(?!squared|cubed|halved|doubled|tripled|scaled)\w{2,}ed) "
)
_JOINS = r"(?:or|and) (?=(?:[\w'-]+ ){1,3}\+ )|or (?=(?:[\w'-]+ ){4,9}\+ (?!.*(?:if|when|while|for) ))"
_GOES_ON = rf"(?:, )?(?:\+|plus|minus|multiplied by|divided by|rounded) |[*/] |- # |\) [-+*/] |\( {NOTE_WORD}"
_NEXT_STEP = r"(?:, )?(?:and )?then |(?:, |and |, and )(?:add|subtract|multiply|divide|halve)(?:ing)? |by # "
_CHOOSES = r"(?:[,(] )?whichever |(?<!\) )(?:, )?or [^,]*[,(] whichever "
_NO_QUALIFIER = rf"{_GOES_ON}|to (?:an? m\w+|get|find|determine) |for (?:\S+ ){{1,3}}[+*] # {Words(*TIME_UNITS)}"
_ENDS_A_QUALIFIER = (
    r"(?:and|or|but|is|are|equals?|then|if|when|min|minimum|max|maximum|to (?:a|get|find|determine)) "
    r"|(?<!you )(?:takes?|deals?|gains?) |by (?!the |your )"
)
_LONGEST_QUALIFIER = 12

_CUT_SHORT = (
    rf"[-+/^] (?![a-z]+ [a-z])|[#§{UNKNOWN}] |\( (?:[-+*/] |plus |minus |times )|(?:, )?or .*whichever "
    rf"|(?:, )?n?or {lexicon.COMPARATIVE}than "
    rf"|(?<=[#§%] )for (?:each|every) |(?<=§ )per |(?<=§ )(?:\w+ ){{1,4}}{EACH}|{EACH}# (?!{Words(*TIME_UNITS)})"
)
_MAY_ADD = r"and (?:half |twice )?(?:your|their) "
_NOTE = (
    rf"(?:[,(] )?(?:(?:and|but) )?(?:{ROUNDING})|[,(] (?:but )?(?:at least|at most|no \w+ than) "
    r"|(?:[,(] (?:(?:up )?to |with |for )?(?:an? )?|(?:up )?to an? |with an? )(?:minimum|min|maximum|max) "
)
# What holds only in some cases is no part of the base rule: ", plus 2 if you are mounted", ", doubled for giants".
_SPECIAL_CASE = (
    r", (?:and )?(?:plus|minus|[-+]) [^,(]*(?:if|when|while|against) (?!any |app)"
    r"|(?:, )?(?:halved|doubled|tripled) (?:if|when|while|against|for|on|in) "
)
_OTHER_VALUE = r"[#§=:;] |(?:equals?|half|twice|double) "
_OTHER_CLAUSE = lexicon.CONJUNCTIONS - {"then"} | {"which", ")", "—"}


def qualifier_end(sentence: Sentence, start: int, *, in_a_list: bool = False) -> int:
    """Skips words that only say which value is meant: "the level | of the spell that you cast | + 2".

    Gives `start` unless the arithmetic goes on after them.
    """
    if not _starts_a_qualifier(sentence, start):
        return start
    goes_on = f"{_GOES_ON}|{_CHOOSES}"
    if in_a_list:
        goes_on = "and (?:your|their) "
    elif sentence[start].word in lexicon.PRONOUNS | {"that"} or sentence.match(r"\w+ed |of each |an? \w+ has ", start):
        # Only here, since in "add your Wits to your Grace, then halve it", "to your Grace" is part of the step.
        goes_on += f"|{_NEXT_STEP}|to (?:get|find) "
    at = start + 1
    while at <= start + _LONGEST_QUALIFIER and not sentence.match(goes_on, at):
        if sentence[at].word == "(" and (closer := sentence.closer_of(at)):
            at = closer
        elif sentence[at].kind not in ("word", "owner") or sentence.match(_ENDS_A_QUALIFIER, at):
            return start
        at += 1
    is_complete = sentence[at - 1].word not in ("as", "to", "at", "of", "the", "a", "your")
    return at if is_complete and sentence.match(goes_on, at) else start


def _starts_a_qualifier(sentence: Sentence, at: int) -> bool:
    is_joined = sentence.match(_JOINS, at) and sentence.has("[=+] ", 0, at) and sentence[at + 1].text.islower()
    return bool(is_joined or sentence.match(_QUALIFIER, at)) and not sentence.match(_NO_QUALIFIER, at)


def completed(reader: Arithmetic, value: Phrase) -> Phrase | None:
    """Adds the notes and terms that come later in the sentence. Gives None if arithmetic is left that belongs to it."""
    sentence = reader.sentence
    while not _is_cut_short(sentence, value.end):
        at = _next_arithmetic(sentence, value)
        if at is None:
            return value
        rest = Phrase(value.expression, at)
        longer = note_at(reader, rest) or (
            sentence.match(", plus (?:an? |another )?(?:additional )?[#§] ", at) and reader.continued(rest)
        )
        if not longer or longer.end == at:
            return None
        value = longer
    return None


def _is_cut_short(sentence: Sentence, end: int) -> bool:
    if sentence[end].word == ")":
        return sentence.opener_of(end) is None and sentence.has("[+*/] ")
    if sentence[end].word == "(" and sentence.closer_of(end) is None:
        return sentence.has("[+*/] ", end)
    if sentence.match(_MAY_ADD, end):
        return not has_verb(sentence, end, len(sentence)) and not sentence.has("equal |[#§] ", end)
    return sentence.match(_CUT_SHORT, end) is not None


def _next_arithmetic(sentence: Sentence, value: Phrase) -> int | None:
    """Finds the next note or operation that belongs to a value. An operation in a later clause does not."""
    is_same_clause = True
    at = value.end
    while at < len(sentence) and not sentence.match(_SPECIAL_CASE, at):
        if sentence.match(_NOTE, at) or (is_same_clause and sentence.match(f"(?:, )?(?:and )?(?:{OPERATION})", at)):
            return at
        if sentence.match(_OTHER_VALUE, at):
            return _late_rounding(sentence, value, at)
        if sentence[at].word in _OTHER_CLAUSE or is_verb(sentence, at):
            is_same_clause = False
        at = (sentence.closer_of(at) or at) + 1 if sentence[at].word == "(" else at + 1
    return None


def _late_rounding(sentence: Sentence, value: Phrase, start: int) -> int | None:
    """Finds the rounding in "half your level for 1 minute (rounded down)", where nothing else has a fraction."""
    at = sentence.first(rf"[,(] (?:{ROUNDING})", start)
    has_a_rival = at and sentence.has(f"half |/ |equals? |divid\\w+ |{EACH}|# (?:of|%) ", start, at)
    return at if may_be_fractional(value.expression) and not has_a_rival else None
