"""What a sentence says of a value, and the tests that keep look-alikes out."""

from dataclasses import dataclass
from typing import NamedTuple

from converter.arithmetic.expression import Binary, Call, Expression, Negate, Number, Variable, variables_of, walk
from converter.arithmetic.names import word_set
from converter.arithmetic.notation import TIME_UNITS, UNITS
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import Noun
from converter.rules.prose.tokens import Sentence
from converter.rules.records import Bound, RuleKind


class Subject(NamedTuple):
    name: str
    """Empty if the sentence leaves that to its label or heading."""
    alias: str | None = None
    qualifier: str | None = None
    """What may tell it from a namesake: "with a bow"."""
    fallback: str | None = None
    """What to call it if there is no label or heading either."""
    is_local: bool = False
    """Whether it is an effect of one feature, such as the hit points that it restores, and no value of the game."""
    is_tentative: bool = False
    """Whether it is a rule only if the next sentence names it."""


UNNAMED = Subject("")


@dataclass(slots=True)
class Claim:
    kind: RuleKind
    subject: Subject
    expression: Expression | None
    start: int
    end: int
    """In tokens."""
    unit: str | None = None
    bound: Bound | None = None
    condition: str | None = None
    cause: str | None = None


LEAD_IN = r"= |equals? (?:to )?|up to "
TAIL = r"(?:(?:in |per )?[a-z%]+ ){0,2}(?:per \w+ )?$|(?:, )?and (?:write|record|note|enter) "
"""What may follow a formula that stands alone: a unit, or the thing it counts."""

_CUT_SHORT = (
    r"[-+/^] (?![a-z]+ [a-z])|\* \S+ |[#§=] |(?:, )?(?:plus|minus|multiplied|divided) (?!# (?:if|when) )"
    r"|(?:, )?or .*whichever "
    r"|(?:(?!and |or |but |if |when )[a-z][\w'-]* ){1,6}(?:\+ (?!# )|plus (?:your|their) )"
    r"|(?<=§ )(?:per|for each|for every) "
    r"|(?<=[#%] )for (?:each|every) "
    r"|(?:beyond|in excess of) (?:# |the (?:first|second|third) )"
)
_COMPARED = r"or (?:more|less|higher|lower|greater|fewer|better|above|below|under|over) "
_KEYS = word_set("ctrl alt cmd")
_IN_FLUX = word_set("it result total amount number same following other normal roll value")


def formula(reader: Arithmetic, subject: Subject, start: int, value: Phrase) -> Claim:
    counted = (subject.alias or "").removeprefix("number of ").partition(" to ")[0]
    unit = counted if counted in UNITS else unit_of(reader.sentence, start, value.end)
    return Claim("formula", subject, value.expression, start, value.end, unit)


def unit_of(sentence: Sentence, start: int, end: int) -> str | None:
    if sentence[end].word in UNITS:
        return sentence[end].text
    for at in range(min(end + 2, len(sentence) - 1), start - 1, -1):
        before = sentence[at - 1]
        follows_a_value = at < end and (before.kind in ("number", "dice") or before.word == ")")
        is_rate = sentence[at + 1].word == "of" or sentence.has("(?:per|each|every) ", at - 3, at - 1)
        if sentence[at].word in UNITS and (follows_a_value or before.word == "in") and not is_rate:
            return sentence[at].text
    return None


def is_whole(reader: Arithmetic, value: Phrase) -> bool:
    """Whether the value was read to its end and depends on something. Part of a formula is a wrong formula."""
    names = variables_of(value.expression)
    if reader.sentence.has("§ / levels? ", 0, value.end):
        return False  # so many dice per level, which an expression cannot say
    if _is_misbracketed(reader.sentence, value.end):
        return False
    if not names or names[0] in _KEYS or reader.sentence.match(f"{_CUT_SHORT}|{_COMPARED}", value.end):
        return False
    return is_worked_out(value) or not (names[0] in _IN_FLUX or names[0] in UNITS)


def _is_misbracketed(sentence: Sentence, end: int) -> bool:
    if sentence[end].word == ")":
        return sentence.opener_of(end) is None and sentence.has("[+*/] ")
    return sentence[end].word == "(" and sentence.closer_of(end) is None and sentence.has("[+*/] ", end)


def is_worked_out(value: Phrase) -> bool:
    """Whether it does more than name another value."""
    expression = value.expression.operand if isinstance(value.expression, Negate) else value.expression
    return isinstance(expression, Binary | Call)


def is_a_quantity(reader: Arithmetic, start: int, value: Phrase) -> bool:
    """Whether a lone name is worth a record: "your Wits" and "the damage dealt" are; "a hit" and "the rest" are not."""
    word = reader.sentence[start].word
    return word not in ("a", "an") and (reader.names_a_term(value) or (word == "the" and value.end > start + 2))


def stands_alone(reader: Arithmetic, start: int, value: Phrase) -> bool:
    """Whether it is a formula by its looks alone, unlike "Dagger +1", "Arrows x20", "Fire/Cold" or "3/day"."""
    sentence = reader.sentence
    if not is_whole(reader, value) or not is_worked_out(value):
        return False
    nouns = reader.nouns_of(value)
    if sentence[start].text in ("Half", "Double") and nouns[0].words[1:] and _is_a_title(nouns[0]):
        return False  # "Half Moon Blade"
    signs = [at for at in range(start, value.end) if sentence[at].kind == "sign"]
    if any(_is_modifier(sentence, at) for at in signs[:1]) and len(signs) == 1 and len(nouns) == 1:
        return False
    has_number = any(not isinstance(node, Variable | Binary) for node in walk(value.expression))
    if not has_number and signs and all(sentence[at].word in "/-" for at in signs):
        return _is_spaced(sentence, signs[0]) and all(noun.is_measure for noun in nouns)
    match value.expression:
        case Binary("/", Number(), Variable()) | Binary("+", Variable("roll"), Variable()):
            return False
        case Binary("*", Variable(), Number()) | Binary("*", Number(), Variable()) if not nouns[0].is_measure:
            is_a_count = nouns[0].name.endswith("s") and not (signs and _is_spaced(sentence, signs[0]))
            return nouns[0].is_owned or (nouns[0].is_term and not is_a_count)
        case Binary("-", Variable(), Number()) if signs and sentence[signs[0] - 1].end == sentence[signs[0]].start:
            return False  # a model or a code, such as "MK-2"
        case Binary("-", Variable() | Number(), Variable() | Number()) if not nouns[0].is_measure:
            if sentence[value.end - 1].word in TIME_UNITS:
                return False  # "Bread - 2 days"
            return nouns[0].is_term and len(nouns[0].words) == 1 and (not signs or sentence[start].word != "the")
    return reader.names_a_term(value) and not any(noun.name.lower() in TIME_UNITS for noun in nouns)


def _is_a_title(noun: Noun) -> bool:
    return noun.words[0].istitle() and not (noun.is_measure or noun.is_owned)


def _is_spaced(sentence: Sentence, at: int) -> bool:
    return sentence[at - 1].end < sentence[at].start and sentence[at].end < sentence[at + 1].start


def _is_modifier(sentence: Sentence, at: int) -> bool:
    """Whether the sign belongs to the number after it, as in "Stealth +4"."""
    before, sign, after = sentence[at - 1], sentence[at], sentence[at + 1]
    return (
        sign.word in "+-" and after.kind in ("number", "dice") and sign.end == after.start and before.end < sign.start
    )
