"""Sentences that hand a value over: "You start with 10 + Vigor hit points", "one slot for every 2 levels"."""

from collections.abc import Iterator

from converter.arithmetic.expression import Number
from converter.arithmetic.notation import TIME_UNITS, UNITS, may_be_fractional
from converter.rules.prose.arithmetic import Arithmetic
from converter.rules.prose.claims import (
    UNNAMED,
    Claim,
    Subject,
    formula,
    is_whole,
    is_worked_out,
    stands_alone,
    unit_of,
)
from converter.rules.prose.notes import Phrase, note_at
from converter.rules.prose.nouns import Noun, noun_at, noun_before
from converter.rules.prose.subjects import change_before, clause_start, extent_in, measured_in
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import ANYONE, CONDITIONALS, POSSESSIVES

# Each verb with the name of what it measures, for a sentence that counts only in units or in nothing.
_VERBS = {
    r"carry|carries": "carrying capacity",
    r"lifts?": "lift capacity",
    r"drags?|push(?:es)?": "drag capacity",
    r"jumps?|leaps?": "jump distance",
    r"(?:moves?|runs?|travels?|swims?|climbs?|sprints?)(?: at)?": "movement",
    r"costs?|pays?|spends?|charges": "cost",
    r"(?:sells?|sold) for": "sale price",
    r"lasts?(?: for)?": "duration",
    r"heals?|healed": "healing",
    r"deals?|dealing|inflicts?|does|causes?": "damage",
    r"(?:can|may) (?!(?:also|only|then) )\w+(?: to)?(?= (?:up to |no more than )?(?:\( )?(?:[#§] |\w+ [+*/] ))": "",
    r"(?:starts?|begins?)(?: play| the game| out| off| each \w+)? with|has|have|gains?|gets?|receives?|regains?|"
    r"recovers?|restores?|takes?|suffers?|loses?|endures?|holds?|knows?|prepares?|learns?|grants?(?: you)?|"
    r"gives?(?: you)?|sustains?|earns?|requires?|needs?|clears?|absorbs?|generates?|provides?|controls?|"
    r"affects?|and|,(?= # )": "",
}
_ANY_VERB = rf"(?:{'|'.join(_VERBS)}) (?:up to |no more than |as (?:much|far) as |a (?:total|maximum) of |an? (?=\+ ))?"
# "has | a Guard of 10 + Wits" is an apposition.
_NAME_OF = r"an? (?:[a-z]+ ){1,3}of (?!your |their |the |its )"
# "your Might in items"
_COUNTED_IN = r"(?:your|their) (?:\w+ ){1,2}(?:\( [^)]*\) )?in (?:\w+ )?(?:\w+s|kg|feet|damage) "
_GRADED = (
    r"(?:per|each|every) (?:\S+ ){0,2}(?:levels?|ranks?|tiers?|dots?|points?|die|dice) |\+ |plus "
    r"|(?:full|rounded|rounding) "
)
_COMPUTES = (
    r"[-+*/] |plus |minus |times |multiplied |divided |per |for each |for every "
    r"|(?:half|twice|double|#) (?:of )?(?:your|their|its|his|her|the \S+'s) |% of "
)


def grants(reader: Arithmetic) -> Iterator[Claim]:
    yield from _fronted_rates(reader)
    yield from _objects(reader)
    yield from _amounts(reader)


def _objects(reader: Arithmetic) -> Iterator[Claim]:
    sentence = reader.sentence
    measure: str | None = None
    for verb, start in sentence.find(_ANY_VERB):
        is_continued = sentence[verb].word in ("and", ",")
        if is_continued and measure is None:
            continue
        value = None if sentence.match(_NAME_OF, start) else reader.value(start)
        if not value or not is_whole(reader, value) or _is_a_condition(sentence, verb):
            continue
        if not is_continued:
            measure = _measured_by(sentence, verb)
        if not _is_computed(reader, start, value, measure or ""):
            continue
        if claim := _granted(reader, verb, start, value, measure):
            is_had = sentence.match(r"(?:has|have|and|,|start\w*|begin\w*) ", verb) or (
                measure and "capacity" in measure
            )
            claim.subject = claim.subject._replace(is_local=not is_had)
            yield claim


def _measured_by(sentence: Sentence, verb: int) -> str:
    return next((name for words, name in _VERBS.items() if sentence.match(f"(?:can |may )?(?:{words}) ", verb)), "")


def _is_computed(reader: Arithmetic, start: int, value: Phrase, measure: str) -> bool:
    sentence = reader.sentence
    if not is_worked_out(value):
        is_a_maximum = "capacity" in measure or sentence[start - 2].word == "up"
        return is_a_maximum and bool(sentence.match(_COUNTED_IN, start))
    if sentence.match("(?:half|twice|double) ", start) and not sentence.has(r"\+ |plus ", start, value.end):
        # "Takes half damage" and "moves up to half its speed" define nothing.
        is_a_price = measure in ("cost", "sale price") and sentence.has("(?:price|cost|value) ", start, value.end)
        return measure.endswith(("capacity", "distance")) or is_a_price or bool(sentence.match(_COUNTED_IN, start + 1))
    if sentence.has("(?:per|for each|for every) ", start, value.end):
        # "1 point for each foe" is a tally; "1 slot per level" and "1 slot per 2 tons" are rates.
        return may_be_fractional(value.expression) or sentence.has(_GRADED, start, value.end + 1)
    return sentence.has(_COMPUTES, start, value.end) and stands_alone(reader, start, value)


def _fronted_rates(reader: Arithmetic) -> Iterator[Claim]:
    """As in "For every 5 points of Might, you gain 1 slot"."""
    sentence = reader.sentence
    start = sentence.match("for (?:each|every) ", 0)
    for _, at in sentence.find(rf"{_ANY_VERB}(?:an? )?(?:\+ )?(?=# )", start) if start else ():
        value, counted = reader.for_each(Number(sentence[at].value), start or 0), noun_at(sentence, at + 1)
        if value and counted and reader.names_a_term(value) and not _is_an_increment(counted):
            subject = Subject(measured_in(counted.name) or counted.name, is_local=True)
            yield Claim("formula", subject, value.expression, 0, counted.end)


def _as_many(things: str) -> Subject:
    return Subject(f"number of {things}", is_local=True) if things else UNNAMED


def _is_an_increment(counted: Noun) -> bool:
    return counted.words[0].lower() in ("extra", "additional")


def _amounts(reader: Arithmetic) -> Iterator[Claim]:
    """After a preposition: "for 2 + Wits rounds", "against 10 + Grace", "by 5 + level", "as many as your Charm"."""
    sentence = reader.sentence
    for before, start in sentence.find(r"(?:for|within|against|versus|vs|by|up to) |as many (?:\w+ ){0,4}?as "):
        value, word = reader.value(start), sentence[before].word
        if not value or not is_whole(reader, value) or _is_a_condition(sentence, before):
            continue
        if (
            word == "as"
            and reader.names_a_term(value)
            and (sentence[start].word in POSSESSIVES or is_worked_out(value))
        ):
            yield formula(reader, _as_many(sentence.text(before + 2, start - 1)), start, value)
        if not sentence.has(r"[+*] |plus |times ", start, value.end) or not stands_alone(reader, start, value):
            continue
        unit = unit_of(sentence, start, value.end)
        if word == "by" and sentence.has(r"(?:increas|rais|reduc|decreas|lower)\w+ ", 0, before):
            yield formula(reader, change_before(sentence, before), start, value)
        elif word in ("against", "versus", "vs") and sentence[start].kind == "number":
            yield formula(reader, Subject("difficulty", "target number", is_local=True), start, value)
        elif extent := extent_in(unit, sentence, start):
            yield formula(reader, extent, start, value)


def _is_a_condition(sentence: Sentence, verb: int) -> bool:
    return sentence[clause_start(sentence, verb)].word in CONDITIONALS


def _granted(reader: Arithmetic, verb: int, start: int, value: Phrase, measure: str | None) -> Claim | None:
    sentence = reader.sentence
    first = reader.factor(start)
    leading = sentence.skip(r"(?:\+ )?[#§] (?:points? of )?", start)
    counted = noun_at(sentence, leading) if first and start < leading < first.end else None
    if not counted and (counted := noun_at(sentence, sentence.skip("(?:points? )?(?:of|in) ", value.end))):
        value = Phrase(value.expression, counted.end)
        value = note_at(sentence, value, reader.sum) or value
    if not counted and sentence[start - 1].word in ("has", "have") and (share := _share_of_another(reader, value)):
        return formula(reader, Subject(share), start, value)
    if counted and counted.name in ("die", "dice") and counted.end < value.end:
        return None
    if counted and _is_an_increment(counted) and first and isinstance(first.expression, Number):
        return None  # an increment to something else
    if counted and counted.words[0].lower() not in UNITS:
        if measure == "healing" and counted.name == "damage":
            return formula(reader, Subject(measure), start, value)
        alias = measure if measure and measure != "damage" else None
        return formula(reader, Subject(counted.name, counted.alias or alias), start, value)
    unit = unit_of(sentence, start, value.end)
    is_time_taken = unit in TIME_UNITS and sentence.match("(?:takes?|requires?) ", verb)
    name = "time" if is_time_taken else measure or measured_in(unit)
    if giver := _giver(sentence, verb):
        return formula(reader, Subject(f"{giver} {name or 'amount'}", name or None), start, value)
    is_an_amount = name or unit or sentence.match(r"[#§] \+ ", start)
    return formula(reader, Subject(name, fallback=unit), start, value) if is_an_amount else None


def _giver(sentence: Sentence, verb: int) -> str | None:
    """The subject of "A repair | costs", if it is a thing with a short name."""
    noun = noun_before(sentence.until(verb), verb)
    is_a_thing = (
        noun and noun.start == clause_start(sentence, verb) and noun.words[-1].lower().removesuffix("s") not in ANYONE
    )
    return noun.name if noun and is_a_thing and len(noun.words) <= 2 else None


def _share_of_another(reader: Arithmetic, value: Phrase) -> str | None:
    """The value that is meant in "has one-half the master's hit points"."""
    noun, *others = reader.nouns_of(value)
    return noun.name if noun.owners and noun.is_measure and not others else None
