"""What a sentence says of a value, and the tests that keep out what only looks like a formula."""

from dataclasses import dataclass
from typing import NamedTuple

from converter.arithmetic.expression import Binary, Dice, Expression, Number, Variable, variables_of, walk
from converter.arithmetic.notation import TIME_UNITS, UNITS
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import COMPARATIVE
from converter.rules.prose.nouns import Noun
from converter.rules.records import Bound, RuleKind


class Subject(NamedTuple):
    name: str
    """Empty if the sentence leaves that to its label or heading."""
    alias: str | None = None
    qualifier: str | None = None
    """What may tell it from a namesake: "with a bow"."""
    fallback: str | None = None
    """What to call it if there is no label or heading either."""
    is_effect: bool = False
    """True for one feature's effect, such as the hit points that it restores; false for a value of the whole game."""
    is_tentative: bool = False
    """True if the claim becomes a rule only when the next sentence names its result."""


UNNAMED = Subject("")
TENTATIVE = Subject("", is_tentative=True)


@dataclass(slots=True)
class Claim:
    kind: RuleKind
    subject: Subject
    expression: Expression | None
    """None for an influence of unstated size, and for a formula that could not be read."""
    start: int
    end: int
    """In tokens. Two claims may not cover the same words, unless they cover exactly the same."""
    unit: str | None = None
    bound: Bound | None = None
    condition: str | None = None
    cause: str | None = None


A_THING = r"an? (?![#§+] |base |third |quarter |fifth |tenth |half |number )"
"""The start of "a sword +1", which is no value."""
LEAD_IN = r"= |equals? (?:to )?|up to "
TAIL = r"(?:(?:in |per )?[a-z%]+ ){0,2}(?:per \w+ )?$|(?:, )?and (?:write|record|note|enter) "
"""What may follow a formula that stands alone: a unit, or the thing it counts."""

_COMPARED = rf"(?:\( )?or (?:{COMPARATIVE}|above |below |under |over )(?!than )|= (?:- )?# "
# These open a formula even if its inputs are plain words: "10 + half the harm dealt".
_SURE_OPENING = r"(?:\( )?# (?:(?:\+|plus|or) (?:half|twice) the |(?:\+|times) the |\+ # (?:per|for) )"
_KEYS = ("ctrl", "alt", "cmd")
_NO_NAMES = UNITS | {"it", "result", "total", "amount", "number", "normal", "roll", "value"}


def formula(sentence: Sentence, subject: Subject, start: int, value: Phrase) -> Claim:
    counted = (subject.alias or "").removeprefix("number of ").partition(" to ")[0]
    unit = counted if counted in UNITS else unit_of(sentence, start, value.end)
    return Claim("formula", subject, value.expression, start, value.end, unit)


def unit_of(sentence: Sentence, start: int, end: int) -> str | None:
    """Finds the unit after or inside a value. That of "4 + Vigor per level" is "per level"."""
    for at in range(min(end + 2, len(sentence) - 1), start - 1, -1):
        if sentence[at].word in UNITS and _is_the_unit(sentence, at, end):
            return sentence[at].text
    rate = sentence.match(r"(?:per|for each|for every) (?:(?!and |or |of )[a-z]+ )??(?:level|rank|point|die) ", end)
    return sentence.text(end, rate) if rate else None


def _is_the_unit(sentence: Sentence, at: int, end: int) -> bool:
    before = sentence[at - 1].word
    is_counted = sentence[at + 1].word == "of" or sentence.has("(?:per|each|every) ", at - 3, at - 1)
    return not is_counted and (at == end or before == "in" or (at < end and before in ("#", "§", ")")))


def has_inputs(sentence: Sentence, value: Phrase) -> bool:
    """Whether a value depends on something, and is neither compared nor the working of an example."""
    names = variables_of(value.expression)
    if not names or names[0] in _KEYS or sentence.match(_COMPARED, value.end):
        return False
    if sentence.has(r"§ (?:\w+ )?/ \w*levels? ", 0, value.end):
        return False  # so many dice per level, which an expression cannot say
    is_described = sentence.match(r"(?:you|they|it|he|she|that|\w+ed) ", value.end)  # "the amount you lost"
    return value.is_worked_out or names[0] not in _NO_NAMES or bool(is_described)


def is_a_quantity(sentence: Sentence, start: int, value: Phrase) -> bool:
    """Whether a lone name is worth a record: "your Wits" and "the damage dealt" are, and "a hit" is not."""
    word = sentence[start].word
    is_definite = word in ("the", "any") or (word not in ("a", "an") and value.names_a_term)
    return is_definite and not sentence.has("table |chart ", start, value.end)


def stands_alone(sentence: Sentence, start: int, value: Phrase) -> bool:
    """Whether a value is a formula by its looks alone, unlike "Dagger +1", "4x Crab" or "Fire/Cold"."""
    nouns = value.nouns
    is_marked = value.names_a_term or sentence.match(_SURE_OPENING, start)
    if not value.is_worked_out or not has_inputs(sentence, value) or not is_marked:
        return False
    if any(noun.name.lower() in TIME_UNITS for noun in nouns) or is_a_list(sentence, start, value):
        return False
    if sentence[start].text in ("Half", "Double") and sentence[start + 1].text.istitle():
        return len(nouns[0].words) == 1 and sentence[start - 1].word != "("  # not "Candle (Double Range)"
    return _is_arithmetic(sentence, start, value, nouns)


def is_a_list(sentence: Sentence, start: int, value: Phrase) -> bool:
    """Whether "plus" means "and", as in "Lore, plus 3 skills", or the signs are those of "Wits +1 / Grace +0"."""
    nouns = value.nouns
    if sign := sentence.first("[-+*/] ", start, value.end):
        is_a_modifier = sentence[start].kind == "word" and sentence.touches(sign + 1) and not sentence.touches(sign)
        is_alone = sign + 2 == value.end and sentence.match("[-+] [#§] ", sign)
        return is_a_modifier and bool(is_alone or sentence.match(r", \+ [a-z]\S* |\w+ [-+] # / ", sign - 1))
    if sentence[start].kind == "word" and sentence.has(r", plus # (?!(?:\w+ ){0,3}(?:per|for) )[a-z]\S* ", start):
        return True
    return sentence.has("plus |added to ", start, value.end) and not _are_values(value, nouns)


def _are_values(value: Phrase, nouns: list[Noun]) -> bool:
    is_difference = isinstance(value.expression, Binary) and value.expression.operator == "-"
    if is_difference or any(isinstance(node, Number | Dice) for node in walk(value.expression)):
        return True
    return all(noun.is_owned for noun in nouns) or all(noun.is_measure or noun.is_capitalised for noun in nouns)


def _is_arithmetic(sentence: Sentence, start: int, value: Phrase, nouns: list[Noun]) -> bool:
    """Tells a short formula from a name with a sign in it."""
    noun, sign = nouns[0], sentence.first("[-*/] ", start, value.end)
    if not sign:
        return noun.name != "roll"  # not a move, such as "roll + Wits"
    is_spaced = not sentence.touches(sign) and not sentence.touches(sign + 1)
    match value.expression:
        case Binary("/", Variable(), Number()):
            return sentence[sign + 1].value != 1  # not "Model/1"
        case Binary("*", Number(), Variable()) | Binary("*", Variable(), Number()):
            return _is_a_product(sentence, sign, noun)
        case Binary("-", Variable(), Number()) | Binary("-", Number(), Variable()):
            return _is_a_difference(sentence, sign, noun)
    is_only_slashes = all(_is_a_name_or_a_slash(node) for node in walk(value.expression))
    return not is_only_slashes or (is_spaced and all(noun.is_measure for noun in nouns))


def _is_a_name_or_a_slash(node: Expression) -> bool:
    return isinstance(node, Variable) or (isinstance(node, Binary) and node.operator in "/-")


def _is_a_product(sentence: Sentence, sign: int, noun: Noun) -> bool:
    """Tells "Wits x2" from a count of things, such as "Arrows x20" and "4x Crab"."""
    if sentence[sign - 1].kind == "number":
        return noun.is_measure or sentence.touches(sign) == sentence.touches(sign + 1)
    is_a_count = (noun.name.endswith("s") and sentence.touches(sign + 1)) or sentence[sign + 1].value == 1
    return noun.is_measure or not is_a_count


def _is_a_difference(sentence: Sentence, sign: int, noun: Noun) -> bool:
    """Tells "Wits - 2" from a code such as "MK-2", and from a dash, as in "Bread - 2 days"."""
    if sentence[sign - 1].kind == "word" and sentence.touches(sign) and sentence[sign + 1].kind == "number":
        return False
    is_one_word = len(noun.words) == 1 and len(noun.name) > 1
    return noun.is_measure or (is_one_word and sentence[sign + 2].word not in TIME_UNITS)
