"""Sentences that define a value: "Guard equals ...", "To find your Guard, add ...", "a check (1d20 + Wits)"."""

from collections.abc import Iterator

from converter.rules.expression import Variable, dice_of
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
from converter.rules.prose.nouns import is_abbreviation, noun_at, noun_before
from converter.rules.prose.procedures import STEP, procedure_at, with_steps
from converter.rules.prose.subjects import clause_start, object_before, subject_at, subject_before
from converter.rules.prose.tokens import Sentence

_ADVERB = r"(?:(?:always|also|usually|normally|typically|generally|initially|simply|just|now|then|each|both|instead) )*"
_BE = rf"(?:is|are|(?:will|would|should|must|shall) {_ADVERB}be|becomes?|(?:starts?|begins?)(?: out| off| play)?) {_ADVERB}"
_FOLLOWS = r"(?:(?:the following|this|the) (?:formula |equation |calculation |way )?(?=: |$)|follows |so )?(?:[:,] )?"
_DERIVED = r"(?:calculated|determined|computed|derived|found|figured(?: out)?|obtained|worked out|given|generated|set|defined)"
_STATED = (
    rf"(?:{_BE})(?:(?:equal|equivalent|identical) to|the same as|set (?:equal )?(?:to|at)) |equals (?:to )?|= "
    rf"|(?:will|should|must|each|always|both) equal |(?<=s )equal (?!to |or )"
)
_CALCULATED = rf"(?:{_BE}|can be ){_DERIVED} (?:(?:as|by|from|with|using|like|in|thus|according to) )?"
_LOOSE = rf"{_BE}(?:at |as |with |based on |worth )?|(?:comes|amounts|defaults) to "
COPULA = rf"(?:{_STATED}|{_CALCULATED}|{_LOOSE}){_FOLLOWS}"
FIND = r"(?:determin(?:e|es|ing)|calculat(?:e|ing)|find(?:ing)?(?: out)?|get|comput(?:e|ing)|(?:figure|work) out|figure|obtain|derive|generate) "
_COMPARING = r"(?:than|exceeds?|beats?|meets?|above|below|under|over|less|greater|higher|lower) (?:, )?or $|not $"
_TRIED = r"(?:rolls?|rolling|rolled|result|totals?|scores?) $"


def definitions(reader: Arithmetic) -> Iterator[Claim]:
    """Surest first. The caller drops a claim on words that an earlier one took."""
    yield from _copulas(reader)
    yield from _equal_to(reader)
    yield from _instructions(reader)
    yield from _appositions(reader)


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
        if sentence[verb - 1].word in ("<", ">") or sentence[verb - 1].kind in ("number", "dice") and _is_tally(sentence, verb):
            continue
        if _is_credible(reader, verb, start, value) and (subject := subject_before(sentence, verb)):
            yield formula(reader, subject, verb, value)


def _is_tally(sentence: Sentence, verb: int) -> bool:
    """Whether the left side is a number, as in "2 + 3 = 5" and "6 = a hit", and not "Health at level 1 =" ."""
    return sentence[verb - 2].word not in ("level", "rank", "tier")


def _is_credible(reader: Arithmetic, verb: int, start: int, value: Phrase) -> bool:
    sentence = reader.sentence
    is_stated = sentence.match(_STATED, verb) is not None
    if is_worked_out(value):
        is_symbolic = sentence.has(r"[+*] |plus ", start, value.end)
        is_sure = is_stated or sentence.match(_CALCULATED, verb)
        if is_sure:
            return is_symbolic or names_a_term(reader, value) or sentence[verb].word != "="or sentence.has("# ", start, value.end)
        return stands_alone(reader, start, value) or (is_symbolic and not sentence.has(r"[+-] # $", start, value.end))
    if not isinstance(value.expression, Variable) or sentence.match("an? ", start):
        return False
    noun = reader.nouns[value.expression.name]
    if sentence[verb].word == "=":
        left = noun_before(sentence, verb)
        return bool(left and left.is_term and noun.is_term) and sentence[value.end].kind != "word"
    if is_stated:
        return noun.is_term or sentence[start].word == "the"
    # "Your Soak is your Brawn score"
    is_plain = sentence.match(rf"{_BE}(?:at )?(?:your|their|its|his|her) ", verb) and value.end == len(sentence)
    return bool(is_plain) and noun.is_capitalised and sentence[clause_start(sentence, verb)].word in ("your", "their")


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


def _equal_to(reader: Arithmetic) -> Iterator[Claim]:
    """ "You gain a bonus equal to your level"."""
    sentence = reader.sentence
    for words, start in sentence.find(f"(?:equal to|equaling|equalling|equivalent to) {_FOLLOWS}"):
        value = value_at(reader, start)
        if not value or not is_whole(reader, value) or sentence.has(f"{_COMPARING}|{_BE}$", 0, words):
            continue
        is_named = sentence[start].word == "the" or (names_a_term(reader, value) and not sentence.match("an? ", start))
        if not (is_worked_out(value) or (is_named and sentence[words].word != "equivalent")):
            continue
        if sentence[clause_start(sentence, words)].word in ("if", "unless", "until", "whether", "when", "whenever"):
            continue
        if subject := _measured(sentence, words):
            yield formula(reader, subject, words, value)


def _measured(sentence: Sentence, words: int) -> Subject | None:
    before = sentence[words - 1].word
    if not words or before in (":", "—", "-"):
        return subject_before(sentence, words)
    end = words - (before in (",", "("))
    if by := next(sentence.find(r"by (?:an? )?(?:amount|number|value|number of \w+) $", 0, end), None):
        return _changed(sentence, by[0])
    # "a number of spells you can prepare equal to"
    relative = next(sentence.find(r"(?:(?:that |which )?(?:you|it|they|he|she) (?:\w+ ){1,3}|each \w+ |a day )$", 0, end), None)
    subject = object_before(sentence, end)
    return subject or (object_before(sentence, relative[0]) if relative else None)


def _changed(sentence: Sentence, by: int) -> Subject:
    """ "Your Speed increases | by an amount equal to", "reduce the damage | by"."""
    verbs = list(sentence.find(r"(?:increas|rais|reduc|decreas|lower)\w+ ", 0, by))
    if not verbs:
        return UNNAMED
    verb, after = verbs[-1]
    changed = subject_at(sentence, after, by) if after < by else subject_before(sentence, verb - (sentence[verb - 1].word in ("is", "are")))
    change = "increase" if sentence.match(r"(?:increas|rais)\w+ ", verb) else "reduction"
    return Subject(f"{changed.name if changed else ''} {change}".strip())


def _instructions(reader: Arithmetic) -> Iterator[Claim]:
    """ "To find your Guard, add ...", "Find your Guard by adding ...", "Add ... to find your Guard"."""
    sentence = reader.sentence
    for start, _ in sentence.find(STEP):
        value = procedure_at(reader, start)
        if not value or not is_whole(reader, value) or not is_worked_out(value):
            continue
        is_roll = bool(dice_of(value.expression)) and sentence.match(r"roll\w* ", start) and names_a_term(reader, value)
        subject = _purpose(sentence, start, value.end)
        if not subject and is_roll:
            subject = _occasion(sentence, start, value.end)
        if subject:
            yield formula(reader, subject, start, value)


def _purpose(sentence: Sentence, start: int, end: int) -> Subject | None:
    after = rf"(?:, )?(?:in order )?to {FIND}|[,;:—-] (?:and )?(?:this|that|the (?:result|total|sum)) (?:is|gives(?: you)?|becomes) "
    if at := sentence.match(rf"{after}|(?:, )?(?:giving|yielding) (?:you )?", end):
        return goal_at(sentence, at)
    for _, at in sentence.find(FIND, 0, start):
        if sentence[start - 1].word in (",", "by", ":", "you", "simply", "just", "first") or sentence[at - 2].word == "to":
            return goal_at(sentence, at)
    if sentence.match("for (?:your|their) ", 0) and sentence[start - 1].word == ",":
        return subject_at(sentence, 1, start - 1)
    return None


def goal_at(sentence: Sentence, at: int) -> Subject | None:
    noun = noun_at(sentence, at)
    if sentence.match("(?:it|this|them) ", at) and not noun:
        return UNNAMED
    return subject_at(sentence, at, noun.end if noun else at)


def _occasion(sentence: Sentence, start: int, end: int) -> Subject:
    """What a roll is for."""
    if sentence[end].word in ("for", "as") and (subject := goal_at(sentence, end + 1)):
        return subject
    for _, at in sentence.find(r"(?:mak(?:e|es|ing)|attempts?|performs?|for|rolls?|rolling) ", 0, start):
        if subject := goal_at(sentence, at):
            return subject
    if sentence[0].word == "to" and sentence[2].word == ",":
        return Subject(f"{sentence[1].word} roll")
    return Subject("", fallback="roll")


def _appositions(reader: Arithmetic) -> Iterator[Claim]:
    """A name and its value side by side: "a check (1d20 + Wits)", "DC 10 + level", "a Guard of 10 + Wits"."""
    sentence = reader.sentence
    for before, start in sentence.find(r"\( |of |\w+ (?=[#§] (?:\+|plus) )"):
        word = sentence[before]
        if word.kind == "word" and word.word != "of" and not (is_abbreviation(word.text) or word.word == "difficulty"):
            continue
        value = reader.value(start)
        if not value or not stands_alone(reader, start, value):
            continue
        if word.word == "(":
            noun = noun_before(sentence, before) if sentence[value.end].word == ")" else None
            is_named = noun and (noun.is_term or dice_of(value.expression)) and sentence[value.end + 1].kind != "sign"
            subject = subject_at(sentence, noun.start, noun.end) if noun and is_named else None
        elif word.word == "of":
            noun = noun_before(sentence, before)
            is_named = noun and sentence[noun.start].word in ("a", "an") and noun.name not in ("maximum", "minimum")
            is_named = is_named and not sentence.match(r"\w+ [-+] # (?![-+*/] )", start)
            subject = Subject(noun.name, noun.alias) if noun and is_named else None
        else:
            subject = Subject(word.text)
        if subject:
            yield formula(reader, subject, before, value)
