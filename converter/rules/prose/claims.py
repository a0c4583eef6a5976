"""What a sentence says of a value, and the tests that keep out what only looks like a formula."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from converter.arithmetic.expression import Binary, Expression, Variable, variables_of, walk
from converter.arithmetic.notation import UNITS
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import COMPARATIVE, Words
from converter.rules.records import Bound, RuleKind


class Subject(NamedTuple):
    name: str
    """Empty if the sentence leaves that to its label or heading."""
    aliases: tuple[str, ...] = ()
    qualifier: str | None = None
    """What may tell it from a namesake: "with a bow"."""
    fallback: str | None = None
    """What to call it if there is no label or heading either."""
    is_effect: bool = False
    """True for one feature's effect, such as the hit points that it restores; false for a value of the whole game."""
    is_tentative: bool = False
    """True if the claim becomes a rule only when the next sentence names its result."""
    unit: str | None = None

    def also(self, *names: str | None) -> "Subject":
        """Returns the subject with more aliases."""
        return self._replace(aliases=(*self.aliases, *filter(None, names)))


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
    """In tokens. Two claims may not cover the same words."""
    unit: str | None = None
    bound: Bound | None = None
    condition: str | None = None
    cause: str | None = None


A_THING = r"an? (?![#§+] |base |third |quarter |fifth |tenth |half |number )"
"""The start of "a sword +1", which is no value."""
LEAD_IN = r"= |equals? (?:to )?|up to "
TAIL = r"(?:(?:in |per )?[a-z%]+ ){0,2}(?:per \w+ )?$|[>≥] |(?:, )?and (?:write|record|note|enter) "
"""What may follow a formula that stands alone: a unit, or the thing it counts."""

_COMPARED = rf"(?:\( )?or (?:{COMPARATIVE}|above |below |under |over )(?!than )|= (?:- )?# |of # (?=[,)] |is |plus |$)"
# These open a formula even if its inputs are plain words: "10 + half the harm dealt".
_SURE_OPENING = r"(?:\( )?# (?:(?:(?:plus|or) (?:half|twice)|times) the |(?:, )?\+ |(?:\* \w+|% of(?: base)?) \w+ $)"
_LOOK_ALIKE = re.compile(
    r"""[^\d+]+\ [-+−–]\d\w* | .*\w\ [-+−–]\d+\ /\ .*             # Dagger +1; Wits +1 / Grace +0
    | .*,\ \+[A-Za-z].* | the\ \w+,\ plus\ [A-Z]\w+               # Sword, +light; the Twins, plus Bram
    | \D*\w[-−–]\d+ | [A-Z\d]+-\ ?[A-Za-z]+ | \D+\ [-–]\ \d{3,}   # MK-2; 18-HD; Tales - 1000
    | (?:\d+|\D*[a-z])\+\ (?!the|your|half)\D+                    # 7+ Fine detail; Second+ Use
    | (?:.*\ rolls|[Rr]oll|Ctrl|Alt|Cmd)\ ?\+\D+                  # roll+Wits; Ctrl + Click
    | \D+/[01] | [^\d+]*[^\d\s]/[^\d\s][^\d+]*                    # Model/1; Fire/Cold
    | Half\ [A-Z]\w+\ (?:or|(?!Level|Score)[A-Z]).* | Double\ [A-Z][a-z]+  # Half Moon Blade; Double Range""",
    re.VERBOSE,
)
# These are formulas only if their names are measures: "4x Crab", "Arrows x20", "Bread - 2 days", "Fire - Cold".
_THINGS = re.compile(
    r"\d+[x×] [A-Z].*|\D+s [x×]\d+|\D+ [-–] \(?\d+ ?\D+|\d+ [-–] [A-Z]\w+ \D+|[^\d+×*]+ [-–/] [^\d+×*]+"
)
_UNIT = str(Words(*UNITS))
_NO_NAMES = UNITS | {"it", "result", "total", "amount", "number", "normal", "roll", "value"}


def formula(sentence: Sentence, subject: Subject, start: int, value: Phrase) -> Claim:
    unit = subject.unit or unit_of(sentence, start, value.end)
    return Claim("formula", subject, value.expression, start, value.end, unit)


def unit_of(sentence: Sentence, start: int, end: int) -> str | None:
    """Finds the unit after or inside a value. That of "4 + Vigor per level" is "per level"."""
    for at, _ in reversed(sentence.find(_UNIT, start, end + 3)):
        is_counted = sentence[at + 1].word == "of" or sentence.has("(?:per|each|every) ", at - 3, at - 1)
        is_attached = at == end or sentence[at - 1].word in (("in", "#", "§", ")") if at < end else ("in",))
        if is_attached and not is_counted:
            return sentence[at].text
    rate = sentence.match(r"(?:per|for each|for every) (?:(?!and |or |of )[a-z]+ )??(?:level|rank|point|die) ", end)
    return sentence.text(end, rate) if rate else None


def has_inputs(sentence: Sentence, value: Phrase) -> bool:
    """Whether a value depends on something, and is neither compared nor the working of an example."""
    names = variables_of(value.expression)
    if names in ((), ("result",)) or sentence.match(_COMPARED, value.end):
        return False
    is_described = sentence.match(r"(?:you|they|it|s?he|that|the|before|in|\w+ed) ", value.end)  # "the sum you lost"
    return value.is_worked_out or names[0] not in _NO_NAMES or value.nouns[0].is_owned or bool(is_described)


def is_a_quantity(sentence: Sentence, start: int, value: Phrase) -> bool:
    """Whether a lone name is worth a record: "your Wits" and "the damage dealt" are, and "a hit" is not."""
    word = sentence[start].word
    is_definite = word in ("the", "any") or (word not in ("a", "an") and value.names_a_term)
    return is_definite and not sentence.has("table |chart ", start, value.end)


def stands_alone(sentence: Sentence, start: int, value: Phrase) -> bool:
    """Whether a value is a formula by its looks alone."""
    is_marked = value.names_a_term or sentence.match(f"{_SURE_OPENING}|the difference ", start)
    is_a_dice_pool = sentence.has(r"[a-z]\S* \+ (?:\w+ ){1,2}(?:check|contest|test)s? ", start, value.end + 1)
    if not is_marked or is_a_dice_pool or not value.is_worked_out or not has_inputs(sentence, value):
        return False
    are_things = is_a_look_alike(sentence, start, value, _THINGS) and not all(noun.is_measure for noun in value.nouns)
    return not (are_things or is_a_look_alike(sentence, start, value) or is_a_list(sentence, start, value))


def is_a_look_alike(sentence: Sentence, start: int, value: Phrase, pattern: re.Pattern[str] = _LOOK_ALIKE) -> bool:
    """Whether a value, without its asides, is a name with a sign in it, such as "Dagger +1" or "Fire/Cold"."""
    return bool(pattern.fullmatch(re.sub(r"(?<![-–]) (?:\([^()+]*\)|\(.*\)$)", "", sentence.text(start, value.end))))


def is_a_list(sentence: Sentence, start: int, value: Phrase) -> bool:
    """Whether "plus" means "and", as in "Lore, plus 3 skills" and "a share plus their meals"."""
    if sentence.has("[-+*/] |minus |less ", start, value.end) or not sentence.has("plus ", start, value.end):
        return False
    if sentence[start].kind == "word" and sentence.has(r", plus # (?!(?:\w+ ){0,3}(?:per|for) )[a-z]\S* ", start):
        return True
    has_only_names = all(isinstance(node, Binary | Variable) for node in walk(value.expression))
    return has_only_names and not all(noun.is_term for noun in value.nouns)
