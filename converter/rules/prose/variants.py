"""Reads one sentence that gives a formula for each of several cases."""

from collections.abc import Iterator

from converter.arithmetic.expression import Binary
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import Claim, Subject, formula, stands_alone
from converter.rules.prose.combinations import Named, Phrase
from converter.rules.prose.lexicon import NOTE_WORD

CASE = r"(?:for|if|when|while|with|in|against|at) (?:(?!and |or )[\w'#-]+ ){1,7}"


def variants(sentence: Sentence, subject: Subject, start: int, value: Phrase) -> Iterator[Claim]:
    """Yields one claim, or one for each case of "Wits x 2 for elves and Wits x 3 for others"."""
    claim = formula(sentence, subject, start, value)
    case, end = _case_after(sentence, value)
    while (at := sentence.match(r"(?:[,;] )?(?:and|or) |[,;] ", end)) and (other := sentence.value(at)):
        next_case, end = _case_after(sentence, other)
        other = _with_shared_terms(other, value)
        is_a_case = next_case and sentence[end].kind != "sign"  # not "or Sprint at 5 | x Pace"
        if not is_a_case or not (case or sentence[at - 1].word == "or") or not stands_alone(sentence, at, other):
            break
        claim.condition = case
        yield claim
        claim, case = formula(sentence, subject, at, other), next_case
        claim.condition = case
    yield claim


def _case_after(sentence: Sentence, value: Phrase) -> tuple[str | None, int]:
    """Returns the words of "for elves" or "(elves)", and where they end."""
    if end := sentence.match(f"{CASE}|otherwise ", value.end):
        return sentence.text(value.end, end), end
    opener = sentence.opener_of(value.end - 1) if sentence[value.end - 1].word == ")" else None
    if opener and sentence.match(rf"\( (?!{NOTE_WORD})(?:[a-z-]+ ){{1,4}}\) ", opener):
        return sentence.text(opener + 1, value.end - 1), value.end
    return None, value.end


def _with_shared_terms(other: Phrase, first: Phrase) -> Phrase:
    """Completes the second case of "level + Might (melee) or Grace (ranged)", which changes only the last term."""
    match first.expression, other.expression:
        case Binary(sign, rest, Named(noun=last)), Named(noun=noun) if last.is_capitalised and noun.is_capitalised:
            return Phrase(Binary(sign, rest, other.expression), other.end)
    return other
