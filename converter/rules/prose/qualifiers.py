"""Skips words that only say which value is meant: "the level | of the spell that you cast | + 2"."""

from converter.arithmetic.notation import TIME_UNITS
from converter.rules.prose.lexicon import NOTE_WORD, PRONOUNS, Words
from converter.rules.prose.tokens import Tokens

_QUALIFIER = (
    r"(?:you|they|it|he|she|that|which|for|in|with|from|on|of|to|at(?! your)|against|per|being|based|the|your|if|as"
    r"|by|when|among|given|taken|an? \w+ has|\w+ing (?:it|them|the)"
    r"|(?!squared|cubed|halved|doubled|tripled|scaled)\w{2,}ed) "
)
_GOES_ON = r"(?:, )?(?:\+|plus|minus|multiplied by|divided by|rounded) |times # "
_GOES_ON += rf"|[*/] |(?<!level )- # |\) [-+*/] |\( {NOTE_WORD}"
_NEXT_STEP = r"(?:, )?(?:and )?then |(?:, |and |, and )(?:add|subtract|multiply|divide|halve)(?:ing)? "
_CHOOSES = r"(?:[,(] )?whichever |(?<!\) )(?:, )?or [^,]*[,(] whichever "
_NO_QUALIFIER = rf"{_GOES_ON}|to (?:an? m\w+|get|find|determine) |for (?:\S+ ){{1,3}}[+*] # {Words(*TIME_UNITS)}"
_ENDS_A_QUALIFIER = (
    r"(?:and|or|but|within|than|half|is|are|equals?|then|if|when|min|minimum|max|maximum|to (?:a|get|find|determine)) "
    r"|(?<!you )(?:takes?|deals?|gains?) |by (?!the |your )|an? (?:\w+ ){1,3}of "
)
_LONGEST_QUALIFIER = 12


def qualifier_end(sentence: Tokens, start: int) -> int:
    """Skips a qualifier if more arithmetic follows it. Otherwise returns `start`."""
    if not sentence.match(f"(?!{_NO_QUALIFIER}){_QUALIFIER}", start):
        return start
    goes_on, at = f"{_GOES_ON}|{_CHOOSES}", start + 1
    if sentence.has(r"(?:multiply|multiplying|divide|dividing) (?:(?!by )\S+ )+$", 0, start):
        goes_on, at = f"{goes_on}|by ", start  # "multiply the fee | for a cabin | by"
    if sentence[start].word in PRONOUNS | {"that"} or sentence.match(r"\w+ed |of each |an? \w+ has ", start):
        # Only here, since in "add your Wits to your Grace, then halve it", "to your Grace" is part of the step.
        goes_on += f"|{_NEXT_STEP}|to (?:get|find) "
    while at <= start + _LONGEST_QUALIFIER and not sentence.match(goes_on, at):
        if sentence[at].word == "(" and (closer := sentence.closer_of(at)):
            at = closer
        elif sentence[at].kind not in ("word", "owner") or sentence.match(_ENDS_A_QUALIFIER, at):
            return start
        at += 1
    is_complete = sentence[at - 1].word not in ("as", "to", "at", "of", "the", "a", "your")
    return at if is_complete and sentence.match(goes_on, at) else start
