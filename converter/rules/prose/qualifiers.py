"""Words that say which value is meant, and add nothing to it: "the level | of the spell that you cast | + 2"."""

from converter.arithmetic.notation import TIME_UNITS
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import NOTE_WORD, PRONOUNS

_OPENS = (
    r"(?:you|they|it|he|she|that|which|for|in|with|from|on|of|to|at|against|per|being|based|the|your|if|as|by|"
    r"when|among|given|taken|(?!squared|cubed|halved|doubled|tripled)\w{2,}ed) "
)
_JOINS = r"(?:or|and) (?=(?:[\w'-]+ ){1,3}\+ )|or (?=(?:[\w'-]+ ){4,9}\+ (?!.*(?:if|when|while|for) ))"
_GOES_ON = rf"(?:, )?(?:\+|plus|minus|multiplied by|divided by|rounded) |[*/] |- # |\) [-+*/] |\( {NOTE_WORD}"
_NEXT_STEP = (
    r"(?:, )?(?:and )?then |(?:, |and |, and )(?:add|subtract|multiply|divide|halve)(?:ing)? |by # "
    r"|to (?:get|find) "
)
_CHOOSES = r"(?:[,(] )?whichever |(?<!\) )(?:, )?or [^,]*[,(] whichever "
_ADDS_ANOTHER = r"and (?:your|their) "
# A new clause, or a bound, which is no qualifier.
_ENDS = (
    r"(?:and|or|but|is|are|equals?|then|if|when|min|minimum|max|maximum|to (?:a|get|find|determine)) "
    r"|(?<!you )(?:takes?|deals?|gains?|by) "
)
_FOR_A_TIME = rf"for (?:\S+ ){{1,3}}[+*] # (?:{'|'.join(TIME_UNITS)}) "
"""In "your breath | for Vigor x 5 seconds", a value of its own."""
_LONGEST = 12


def qualifier_end(sentence: Sentence, start: int, *, in_a_list: bool = False) -> int:
    """Where the value goes on after the qualifier at `start`; `start` itself if it does not go on."""
    is_joined = (
        sentence.match(_JOINS, start) and sentence.has(r"[=+] ", 0, start) and sentence[start + 1].text.islower()
    )
    if not (sentence.match(_OPENS, start) or is_joined) or sentence.match(
        rf"{_GOES_ON}|to (?:an? m\w+|get|find|determine) ", start
    ):
        return start
    if sentence.match(_FOR_A_TIME, start):
        return start
    # Before the next step, "to your Grace" is part of this one: "add your Wits to your Grace, then halve it".
    is_a_clause = sentence[start].word in PRONOUNS | {"that"}
    goes_on = _ADDS_ANOTHER if in_a_list else f"{_GOES_ON}|{_CHOOSES}" + f"|{_NEXT_STEP}" * is_a_clause
    at = start + 1
    for _ in range(_LONGEST):
        if sentence.match(goes_on, at):
            return start if sentence[at - 1].word in ("as", "to", "at", "of", "the", "a", "your") else at
        if sentence[at].word == "(" and (closer := sentence.closer_of(at)):
            at = closer
        elif sentence[at].kind not in ("word", "owner") or sentence.match(_ENDS, at):
            break
        at += 1
    return start
