"""Reads a value that no "equals" announces: "You start with 10 + Vigor hit points", "a check (1d20 + Wits)".

The value must look like a formula by itself, and the words around it must say what it is the amount of.
"""

from collections.abc import Iterator

from converter.arithmetic.expression import Number, dice_of
from converter.arithmetic.names import word_set
from converter.arithmetic.notation import UNITS, may_be_fractional
from converter.rules.prose import claims, lexicon, subjects
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Claim, Subject, formula, has_inputs, stands_alone, unit_of
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import DETERMINERS, EACH, MEASURING_VERBS, OPERATOR, OWNER, VAGUE_NAMES, Words
from converter.rules.prose.notes import ROUNDING
from converter.rules.prose.nouns import SUBJECT_WORDS, Noun, is_abbreviation, is_content, is_verb, noun_at, noun_before
from converter.rules.prose.rates import for_each
from converter.rules.prose.subjects import clause_start, is_in_a_condition, subject_at

_SHARE = r"(?:(?:an? )?half|twice|double|triple|# (?:%|percent) of|a (?:\w+th|third|quarter)|#(?= of | the | your )) "
_COUNTED_IN = rf"(?!the ){OWNER}(?:\w+ ){{1,2}}(?:\( [^)]*\) )?in (?:\w+ )?{Words(*UNITS, 'points, damage, hp, items')}"
_COMPUTES = rf"{OPERATOR}|{lexicon.PLUS}|{EACH}|{_SHARE}|{_COUNTED_IN}|whichever "
_A_PLAIN_CONDITION = r"(?:when|whenever|if|while|as) (?:(?!per |each |plus |half |twice |times )[\w'#]+ )+, "
_OPENS_A_VALUE = rf"[#§($£€¥] |(?:another|a base) # |(?<![#§)] )\+ # (?!\w+ / )|{OWNER}|{_SHARE}"
_HEDGES = (
    r"(?:up to |no (?:more|longer|farther) than |at most |as (?:much|far|many) as |an? (?:total|maximum) of |do this "
    r"|at (?:a|the) rate of |only |about |roughly |approximately |back |up |either |(?:him|her|it|your|them)sel\w+ )*$"
)
_LINKS = word_set("( : — , for after in within against versus vs by to at of with as and or than them him her it")
_AFTER_A_SUBJECT = rf"{Words(*SUBJECT_WORDS)}[a-z]+ "
_SETS = r"(?:set|reset|record|calculate|compute|treat|count|increase|raise|reduce)s? (?=(?:\S+ ){1,4}(?:to|as) )"
# Here the value comes a little later: "has | Guard of Wits + 4", "to | double the", "by | 2, to a maximum of".
_NO_VALUE_YET = rf"{_SETS}|(?:has|have|with) (?:\w+ ){{1,3}}of |to (?:double|triple) |\S+ # (?:\w+ )?, (?:up )?to "
# A comparison, a verb that `definitions` has judged, or the rest of a value that could not be read.
_BEFORE_NO_AMOUNT = (
    r"(?:(?<!there )(?:is|are)|was|were|=|than|double|equals?|exceeds?|beats|(?:equal|added|compared) to"
    r"|(?:multiplied|divided) by|(?:long|well|such) as|plus an \w+|(?:per|each|every) (?:\S+ ){0,2}of) $"
)
# "1 point for each foe" is a tally, and "1 slot per level" is a rate.
_GRADED = rf"(?:per|each|every|/) (?:\S+ ){{0,2}}{lexicon.STEPS_OF_A_SCALE}|{EACH}\w+ of |\+ |plus |full |round\w+ "
# "Takes half the damage", "moves half its speed" and "drops to half its Health" define nothing.
_USUAL_SHARE = (
    rf"mov\w+ (?:at )?(?:up to )?(?:half|#) |(?<!up )to {_SHARE}|up to (?:half|#) (?:\S+ ){{1,3}}(?:speed|stride|pace) "
    rf"|{_SHARE}(?:\S+ ){{0,2}}(?:damage|time|the normal|the usual) |double (?!{OWNER})"
)
_INSIDE = rf"(?!{_SHARE})(?:another |a base |\+ )?[#§] (?!times |\w+ die {OPERATOR})(?:% )?(?:points? of |to |more )?"
_AS_A_STAT = rf"as (?={OWNER}|(?:\w+ ){{1,3}}(?:bonus|mod\w*|rank|level) )"
_BEFORE_THINGS = rf"{_AS_A_STAT}|(?:(?:points? |pounds? |lbs? |kg )?(?:of|in) |as )?(?!{Words(*DETERMINERS)})"
_MEASURES = lexicon.MEASURES | {"your", "height"}
_NO_THINGS = UNITS | word_set("cu sq square place addition order case well long")
_NO_NAMES = lexicon.ANAPHORS | {"average", "minimum", "base"}


def amounts(sentence: Sentence) -> Iterator[Claim]:
    yield from _fronted_rates(sentence)
    end = sentence.skip(_A_PLAIN_CONDITION, 0)
    for start in range(max((at + 2 for _, at in sentence.find(_COMPUTES)), default=0)):
        value = sentence.value(start) if start >= end and _may_start(sentence, start) else None
        if value and (value.is_worked_out or (start and sentence.match(_COUNTED_IN, start))):
            end = value.end  # no part of it is a value of its own
            is_a_rule = _is_stated(sentence, start, value) and _is_a_formula(sentence, start, value)
            if is_a_rule and (subject := name_of_amount(sentence, start, value)):
                yield formula(sentence, subject, start, value)


def _fronted_rates(sentence: Sentence) -> Iterator[Claim]:
    """Reads "For every 5 points of Might, you gain 1 slot"."""
    if counted := sentence.match("for (?:each|every) (?!.* following )", 0):
        for gift, _ in sentence.find(r"(?:an? )?(?:\+ )?# ", sentence.first(", ") or len(sentence)):
            is_given = _is_a_verb(sentence, gift - 1) or sentence.match(r"# (?:\w+ ){1,2}(?:is|are|can) ", gift)
            if is_given and (claim := given_for_each(sentence, counted, sentence, gift)):
                yield claim


def given_for_each(sentence: Sentence, counted: int, gift: Sentence, at: int) -> Claim | None:
    """Joins what is counted, "2 levels", to what is given for it, "+1 slot". The claim's place is in `gift`."""
    at = gift.skip(r"(?:an? )?(?:\+ )?", at)
    thing = noun_at(gift, gift.skip("(?:points? of |to |more )?", at + 1))
    value = for_each(sentence, Number(gift[at].value), counted) if gift[at].kind == "number" else None
    if not value or not thing or not value.names_a_term or sentence.match("above |beyond |over |below ", value.end):
        return None
    subject = subjects.extent_in(thing.name, gift, 0) or Subject(thing.name, is_effect=True)
    subject = subject.also(subjects.measured_by(gift, at - 1, thing.name))
    return Claim("formula", subject, value.expression, at, thing.end)


def _lead(sentence: Sentence, start: int) -> int:
    """Finds the word that governs a value, such as "carry" in "carry up to | twice your Might"."""
    end = start - 1 if sentence.match(r"an? (?:[+#§] |\w+ \* # % )", start - 1) else start
    return (sentence.first(_HEDGES, end - 8, end) or 0) - 1


def _is_a_verb(sentence: Sentence, at: int) -> bool:
    is_known = sentence[at].word in MEASURING_VERBS or is_verb(sentence, at)
    return is_known or sentence.match(_AFTER_A_SUBJECT, at - 1) is not None


def _may_start(sentence: Sentence, start: int) -> bool:
    """Whether a value at `start` would be whole, and not the end of a longer one."""
    is_open = sentence.match(_OPENS_A_VALUE, start) or is_abbreviation(sentence[start].text)
    if not is_open and not is_content(sentence, start):
        return False
    lead = _lead(sentence, start)
    if sentence.match(_NO_VALUE_YET, lead):
        return False
    if sentence[lead].word in _LINKS or _is_a_verb(sentence, lead) or (lead < 0 and is_open):
        return True
    is_an_aside = sentence[start].word == "(" and not sentence.match(OPERATOR, (sentence.closer_of(start) or 0) + 1)
    return bool(is_open) and not is_an_aside and is_content(sentence, lead)


def _is_stated(sentence: Sentence, start: int, value: Phrase) -> bool:
    """Whether the sentence gives the value, and does not compare with it or suppose it."""
    lead = _lead(sentence, start)
    is_supposed = is_in_a_condition(sentence, start) and not _apposed(sentence, lead, value)
    return has_inputs(sentence, value) and not is_supposed and not sentence.has(_BEFORE_NO_AMOUNT, 0, lead + 1)


def _is_a_formula(sentence: Sentence, start: int, value: Phrase) -> bool:
    if sentence.has(f"{EACH}|/ levels? ", start, value.end):
        is_graded = sentence.has(_GRADED, start, value.end + 1) or value.nouns[-1].is_capitalised
        return is_graded or may_be_fractional(value.expression)
    if sentence.match(_SHARE, start) and not sentence.has(r"\+ |plus ", start, value.end):
        is_marked = value.nouns[0].is_capitalised or not _MEASURES.isdisjoint(sentence.text(start, value.end).split())
        is_usual = sentence.has(_USUAL_SHARE, start - 4, value.end) or claims.is_a_look_alike(sentence, start, value)
        return (is_marked and not is_usual) or sentence.has(ROUNDING, start)
    return not value.is_worked_out or stands_alone(sentence, start, value)


def name_of_amount(sentence: Sentence, start: int, value: Phrase) -> Subject | None:
    """Names a value by the noun before it, by what it counts, or else by its verb or its unit."""
    lead = _lead(sentence, start)
    if sentence.has(r"# times? per |times (?:per|a|each) ", start, value.end + 2):
        return subjects.USES
    if apposed := _apposed(sentence, lead, value):
        return apposed.also(subjects.measured_by(sentence, lead, unit_of(sentence, start, value.end)))
    if sentence[lead].word == "by":
        return subjects.change_before(sentence, lead)
    subject = _measure(sentence, lead, start, value)
    if (counted := things_counted(sentence, start, value)) and not (counted.name == "points" and subject.name):
        is_healed = (counted.name, subject.name) == ("damage", "healing")
        subject = Subject("damage healed" if is_healed else counted.name, counted.aliases).also(subject.name)
    is_had = sentence.has(r"(?:has|have|starts?|begins?|carry|carries|lifts?) |(?:and|,) $", lead - 3, lead + 1)
    return subject._replace(is_effect=not is_had) if subject != UNNAMED else None


def _apposed(sentence: Sentence, lead: int, value: Phrase) -> Subject | None:
    """Finds the name in "a check (1d20 + Wits)", "DC 10 + level", "a Guard of 10 + Wits" and "set your Guard to"."""
    if sentence[lead].word in (":", "—"):
        goal = subjects.introduced(sentence, lead)
        return goal or subject_at(sentence, clause_start(sentence, lead), lead) or UNNAMED
    end = lead if sentence[lead].word in _LINKS else lead + 1
    noun = noun_before(sentence, end) or noun_before(sentence, sentence.first(r"\( [^()]*\) $", 0, end) or 0)
    is_a_verb = sentence[end - 1].word in MEASURING_VERBS and sentence[lead].word not in ("of", "(")
    if noun and not is_a_verb and noun.name not in _NO_NAMES and _is_its_name(sentence, noun, lead, value):
        return Subject(noun.name, noun.aliases)
    return None


def _is_its_name(sentence: Sentence, noun: Noun, lead: int, value: Phrase) -> bool:
    word, is_a_measure = sentence[lead].word, noun.is_measure or noun.head in VAGUE_NAMES
    has_a_base = sentence.match(r"[#§] (?:% )?(?:[+*]|plus|or) |(?<=of )# % of |(?<=range )# ", lead + 1) is not None
    if word == "(":
        return sentence[value.end].word == ")" and bool(noun.is_term or dice_of(value.expression))
    if word in ("of", "at"):
        return is_a_measure or has_a_base or sentence.has("(?:has|have|with|an?) ", noun.start - 1, noun.start + 1)
    if word in _LINKS:
        return word in ("to", "as") and sentence.match(_SETS, noun.start - 1) is not None
    is_a_name = is_a_measure or noun.name.istitle() or sentence.has("(?:gains?|has|have) $", 0, lead)
    return has_a_base and is_a_name


def things_counted(sentence: Sentence, start: int, value: Phrase) -> Noun | None:
    """Finds what is given, in "6 | hit points + Vigor" or in "6 + Vigor | hit points". A unit is not that."""
    first = sentence.factor(start)
    at = sentence.match(_INSIDE, start)
    if not (at and first and at < first.end):
        at = sentence.match(_BEFORE_THINGS, value.end)
    noun = noun_at(sentence, at) if at else None
    return noun if noun and noun.words[0].lower() not in _NO_THINGS else None


def _measure(sentence: Sentence, lead: int, start: int, value: Phrase) -> Subject:
    """Names an amount by its verb or by its unit. The subject of the verb, if it is a short name, goes before that."""
    unit = unit_of(sentence, start, value.end)
    square = sentence.first(r"(?:square|sq) (?:feet|foot|ft|yards?|met\w+|miles?) ", start, value.end + 2)
    extent = subjects.extent_in("square" if square else str(unit).lower(), sentence, start)
    if not (name := subjects.measured_by(sentence, lead, unit)):
        return extent or _uncounted(sentence, lead, start, value)
    verb = subjects.measuring_verb(sentence, lead) or 0
    subject = Subject(name).also(extent.name if extent else None)
    if name in ("movement", "healing"):
        return subject.also(f"{sentence[verb].word.removesuffix('s')} speed" if name == "movement" else "amount healed")
    end = sentence.first(f"(?:{lexicon.BE})$", 0, verb) or verb
    giver = subject_at(Sentence(sentence.text(0, end)), clause_start(sentence, end), end)
    is_short = giver and not giver.qualifier and 0 < len(giver.name.split()) <= 2
    return subject._replace(name=f"{giver.name} {name}").also(name) if giver and is_short else subject


def _uncounted(sentence: Sentence, lead: int, start: int, value: Phrase) -> Subject:
    """Names a target number, a bonus or, failing those, a share after the value that it is a share of."""
    if sentence[lead].word in ("against", "versus", "vs"):
        return Subject("difficulty", ("target number",))
    if sentence.match(r"for (?:(?!per |for )\S+ ){1,8}(?:cost|price) ", lead):
        return Subject("cost")
    link = sentence.first("(?:to|on) (?!a m)", start + 3, value.end + 2)
    target = noun_at(sentence, link + 1) if link and sentence.has(r"\+ # |adds? ", lead, start + 2) else None
    if target:
        return Subject(f"bonus to {target.name}")
    is_had = sentence.match("(?:use|gain|regain|recover|restore)s? |has |have ", lead)
    if (is_had or sentence.has(ROUNDING, start)) and sentence.match(f"{_SHARE}|# times ", start):
        return Subject(value.nouns[0].name)
    unit = unit_of(sentence, start, value.end)
    is_given = _is_a_verb(sentence, lead) and sentence.match(r"[#§] (?:\+|plus|times(?! the)) ", start)
    is_named_by_its_place = is_given or (unit and sentence[start].kind == "number")
    return Subject("", fallback=unit, is_effect=True) if is_named_by_its_place else UNNAMED
