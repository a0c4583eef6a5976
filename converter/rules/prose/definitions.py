"""Sentences that say what a value is: "Guard equals 10 + Wits", "You gain a bonus equal to your level"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from converter.rules.expression import Variable
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    UNNAMED,
    Claim,
    Subject,
    formula,
    is_whole,
    is_worked_out,
    names_a_term,
    stands_alone,
)
from converter.rules.prose.notes import Phrase
from converter.rules.prose.nouns import is_verb, noun_at, noun_before
from converter.rules.prose.procedures import STEP, procedure_at, with_steps
from converter.rules.prose.subjects import (
    change_before,
    clause_start,
    goal_at,
    object_before,
    subject_at,
    subject_before,
)
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import ANAPHORS, CONDITIONALS

_ADVERB = r"(?:(?:always|also|usually|normally|typically|generally|initially|simply|just|now|then|each|both|instead) )*"
_BE = (
    rf"(?:is|are|(?:will|would|should|must|shall) {_ADVERB}be|becomes?"
    rf"|(?:starts?|begins?)(?: out| off| play)?) {_ADVERB}"
)
_FOLLOWS = (
    r"(?:(?:the following|this|the) (?:formula |equation |calculation |way )?(?=: |$)|(?:as )?follows |so )?(?:[:,] )?"
)
_DERIVED = (
    r"(?:calculated|determined|computed|derived|found|figured(?: out)?|obtained|worked out|decided|given"
    r"|generated|set|defined)"
)
_STATED = (
    rf"(?:{_BE})(?:(?:equal|equivalent|identical) to|the same as|set (?:equal )?(?:to|at)) |equals (?:to )?|= "
    r"|(?:will|should|must|each|always|both) equal |(?<=s )equal (?!to |or )"
    r"|equal (?=your |their |the |# |half |twice )|(?:^|(?<=: ))(?:the )?same as "
)
_CALCULATED = rf"(?:{_BE}|can be ){_DERIVED} (?:(?:as|by|from|with|using|like|in|thus|according to) )?"
_LOOSE = rf"{_BE}(?:(?<!is )(?<!are )(?:at|as) |based on |worth |(?:made up|composed) of )?"
_LOOSE += r"|(?:comes|amounts|defaults) to |consists of |totals? (?=(?:m?cr )?# )|comprises "
COPULA = rf"(?:{_STATED}|{_CALCULATED}|{_LOOSE}){_FOLLOWS}"
_SUBTRACTS = re.compile(r"[A-Z]\w+ [-−] [A-Z]")
_COMPARING = r"(?:than|exceeds?|beats?|meets?|above|below|under|over|less|greater|higher|lower) (?:, )?or $|not $"
_CASE = r"(?:for|if|when|while|with|in|against) (?:(?!and |or )[\w'-]+ ){1,7}"


def definitions(reader: Arithmetic) -> Iterator[Claim]:
    yield from _copulas(reader)
    yield from _equal_to(reader)
    yield from _value_first(reader)
    yield from _settings(reader)


def value_at(reader: Arithmetic, start: int) -> Phrase | None:
    """A value in either form, as a phrase or as steps."""
    sentence = reader.sentence
    is_order = sentence.match(STEP, start) and not sentence.match("(?:total|sum|average|double|triple) ", start)
    value = procedure_at(reader, start) if is_order else None
    value = value or reader.value(start)
    return with_steps(reader, value) if value else None


def _copulas(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    for verb, start in sentence.find(COPULA):
        value = value_at(reader, start)
        if sentence[verb].word == "=" and (reverse := _reversed(reader, verb)):
            yield reverse
        if not value or not is_whole(reader, value) or sentence.has(_COMPARING, 0, verb):
            continue
        if sentence[verb - 1].word in ("<", ">") or (
            sentence[verb - 1].kind in ("number", "dice") and _is_tally(sentence, verb)
        ):
            continue
        if _is_credible(reader, verb, start, value) and (subject := subject_before(sentence, verb)):
            if pair := _pair(sentence, subject, verb):
                yield replace(formula(reader, pair[0], verb, value), start=verb - 1, end=verb)
            yield from variants(reader, pair[1] if pair else subject, verb, value)


def _pair(sentence: Sentence, subject: Subject, verb: int) -> tuple[Subject, Subject] | None:
    """The two values in "Body and Mind Guard are each"."""
    words = (subject.qualifier or "").split()
    if (
        words[:1] != ["and"]
        or not words[1:]
        or not subject.name
        or not sentence.has("(?:each|both) ", verb - 1, verb + 2)
    ):
        return None
    shared = words[2:][-1:] if " " not in subject.name else []
    return Subject(" ".join([subject.name, *shared])), Subject(" ".join(words[1:]))


def variants(reader: Arithmetic, subject: Subject, start: int, value: Phrase) -> Iterator[Claim]:
    """One claim, or one for each of "Wits x 2 for elves and Wits x 3 for others"."""
    sentence = reader.sentence
    claim = formula(reader, subject, start, value)
    case = _case_after(sentence, value)
    if not case and sentence.match("(?:, )?or .* (?:if|when) ", value.end):
        case = "", value.end
    while case and (at := sentence.match(r"(?:, )?(?:and|or) |, ", case[1])):
        other = reader.value(at)
        following = _case_after(sentence, other) if other else None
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
    if opener and sentence.match(r"\( (?!round|min|max)(?:[a-z-]+ ){1,4}\) ", opener):
        return sentence.text(opener + 1, value.end - 1), value.end
    return None


def _is_tally(sentence: Sentence, verb: int) -> bool:
    """Whether the left side is a number, as in "2 + 3 = 5" and "6 = a hit", and not "Health at level 1 =" ."""
    return sentence[verb - 2].word not in ("level", "rank", "tier")


def _is_credible(reader: Arithmetic, verb: int, start: int, value: Phrase) -> bool:
    sentence = reader.sentence
    is_stated = sentence.match(_STATED, verb) is not None
    if is_worked_out(value):
        is_sum = sentence.has(r"[+*] |plus |minus |# times |per # ", start, value.end)
        is_sum |= bool(_SUBTRACTS.search(sentence.text(start, value.end)))
        if is_stated or sentence.match(_CALCULATED, verb):
            return is_sum or names_a_term(reader, value) or sentence.has("# ", start, value.end)
        if sentence.match(r"an? (?![#§] |base |third |quarter |fifth |tenth |number )", start):
            return False
        return stands_alone(reader, start, value) or (is_sum and not sentence.has(r"[+-] # $", start, value.end))
    if not isinstance(value.expression, Variable) or sentence.match("an? ", start):
        return False
    noun = reader.nouns[value.expression.name]
    if sentence[verb].word == "=":
        left = noun_before(sentence, verb)
        is_glossary = left and left.name.isupper() and left.name[0] == noun.name[0] and not noun.name.isupper()
        return bool(left and left.is_term and noun.is_term and not is_glossary) and sentence[value.end].kind != "word"
    if is_stated:
        return noun.words[-1] not in ("type", "name", "kind") and _is_a_quantity(reader, start, value)
    # "Your Soak is your Brawn", "Soak is the character's Brawn score"
    if not sentence.match(f"{_BE}", verb) or not noun.is_owned or value.end < len(sentence):
        return False
    left = noun_at(sentence, clause_start(sentence, verb))
    is_named = left and left.name.lower() not in ANAPHORS and (left.is_owned or left.is_measure or left.words[1:])
    return bool(is_named) and noun.is_capitalised and (noun.is_measure or bool(left and left.is_owned))


def _is_a_quantity(reader: Arithmetic, start: int, value: Phrase) -> bool:
    """Whether a lone name is worth a record: "your Wits" and "the damage dealt" are; "a hit" and "the rest" are not."""
    word = reader.sentence[start].word
    return word not in ("a", "an") and (names_a_term(reader, value) or (word == "the" and value.end > start + 2))


def _reversed(reader: Arithmetic, sign: int) -> Claim | None:
    """ "Might + Grace = Guard"."""
    sentence = reader.sentence
    start = clause_start(sentence, sign)
    left, right = reader.value(start), reader.value(sign + 1)
    if not left or left.end != sign or not right or not isinstance(right.expression, Variable):
        return None
    subject = subject_at(sentence, sign + 1, right.end)
    is_formula = subject and stands_alone(reader, start, left._replace(end=len(sentence)))
    return Claim("formula", subject, left.expression, start, right.end) if subject and is_formula else None


def _settings(reader: Arithmetic) -> Iterator[Claim]:
    """ "Set your Luck to your Charm x 5"."""
    sentence = reader.sentence
    for verb, at in sentence.find(r"(?:set|record|calculate|compute) (?=your |their |the )"):
        noun = noun_at(sentence, at)
        start = sentence.match("(?:to|at|as) ", noun.end) if noun else None
        value = value_at(reader, start) if start else None
        if noun and start and value and stands_alone(reader, start, value):
            yield formula(reader, Subject(noun.name, noun.alias), verb, value)


def _value_first(reader: Arithmetic) -> Iterator[Claim]:
    """ "The average of Might and Grace gives your Guard"."""
    sentence = reader.sentence
    for verb, at in sentence.find(r"(?:gives(?: you)?|determines|yields|is|equals) (?=your |their |the \w+'s )"):
        value = reader.value(0)
        if value and sentence.skip(", ", value.end) == verb and stands_alone(reader, 0, value):
            yield formula(reader, goal_at(sentence, at) or UNNAMED, 0, value)


def _equal_to(reader: Arithmetic) -> Iterator[Claim]:
    """ "You gain a bonus equal to your level"."""
    sentence = reader.sentence
    for words, start in sentence.find(
        f"(?:equal to|equaling|equalling|equivalent to|(?<=s )up to(?= your | their )) {_FOLLOWS}"
    ):
        value = value_at(reader, start)
        if not value or not is_whole(reader, value) or sentence.has(f"{_COMPARING}|{_BE}$", 0, words):
            continue
        if sentence[words].word == "up" and not sentence.has("number of ", words - 4, words):
            continue
        if not is_worked_out(value) and (
            sentence[words].word == "equivalent" or not _is_a_quantity(reader, start, value)
        ):
            continue
        if is_verb(sentence, value.end) and not any(is_verb(sentence, at) for at in range(words)):
            continue  # "A roll equal to your skill is a critical hit"
        clause = clause_start(sentence, words)
        if sentence[clause].word in CONDITIONALS and not (clause and sentence.has("(?:and|or|to) ", clause, words)):
            continue
        if subject := _measured(sentence, words):
            yield formula(reader, subject, words, value)


def _measured(sentence: Sentence, words: int) -> Subject | None:
    before = sentence[words - 1].word
    if not words or before in (":", "—", "-"):
        return subject_before(sentence, words)
    end = words - (before in (",", "("))
    if by := next(sentence.find(r"by (?:an? )?(?:amount|number|value|number of \w+) $", 0, end), None):
        return change_before(sentence, by[0])
    # "a number of spells you can prepare equal to"
    relative = next(
        sentence.find(r"(?:(?:that |which )?(?:you|it|they|he|she) (?:\w+ ){1,3}|each \w+ |a day )$", 0, end), None
    )
    subject = object_before(sentence, end)
    return subject or (object_before(sentence, relative[0]) if relative else None)
