"""One sentence that gives a formula for each of several cases."""

from collections.abc import Iterator

from converter.arithmetic.expression import Binary, Variable
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    Claim,
    Subject,
    formula,
    stands_alone,
)
from converter.rules.prose.notes import Phrase
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import NOTE_WORD

_CASE = r"(?:for|if|when|while|with|in|against) (?:(?!and |or )[\w'-]+ ){1,7}"


def variants(reader: Arithmetic, subject: Subject, start: int, value: Phrase) -> Iterator[Claim]:
    """One claim, or one for each of "Wits x 2 for elves and Wits x 3 for others"."""
    sentence = reader.sentence
    claim = formula(reader, subject, start, value)
    case = _case_after(sentence, value)
    if not case and sentence.match("(?:, )?or .* (?:if|when|while|in|for|against) ", value.end):
        case = "", value.end
    while case and (at := sentence.match(r"(?:[,;] )?(?:and|or) |[,;] ", case[1])):
        other = reader.value(at)
        following = _case_after(sentence, other) if other else None
        other = other and _completed(reader, other, value)
        if not other or not following or not stands_alone(reader, at, other):
            break
        claim.condition = case[0] or None
        yield claim
        claim, case = formula(reader, subject, at, other), following
        claim.condition = case[0]
    yield claim


def _case_after(sentence: Sentence, value: Phrase) -> tuple[str, int] | None:
    """The words of "for elves" or "(elves)", and where they end."""
    if end := sentence.match(f"{_CASE}|otherwise ", value.end):
        return sentence.text(value.end, end), end
    opener = sentence.opener_of(value.end - 1) if sentence[value.end - 1].word == ")" else None
    if opener and sentence.match(rf"\( (?!{NOTE_WORD})(?:[a-z-]+ ){{1,4}}\) ", opener):
        return sentence.text(opener + 1, value.end - 1), value.end
    return None


def _completed(reader: Arithmetic, other: Phrase, first: Phrase) -> Phrase:
    """In "level + Might (melee) or Grace (ranged)", the second case changes only the last term."""
    match first.expression, other.expression:
        case Binary(sign, rest, Variable()), Variable(name) if reader.nouns[name].is_capitalised:
            return Phrase(Binary(sign, rest, other.expression), other.end)
    return other
