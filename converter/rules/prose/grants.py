"""Reads sentences that hand a value over: "You start with 10 + Vigor hit points", "one slot for every 2 levels"."""

from collections.abc import Iterator
from itertools import chain

from converter.arithmetic.expression import Number
from converter.arithmetic.notation import TIME_UNITS, UNITS, may_be_fractional
from converter.rules.prose import claims, subjects
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import A_THING, Claim, Subject, formula, has_inputs, stands_alone
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import ANYONE, EACH, OPERATOR, POSSESSIVES
from converter.rules.prose.notes import ROUNDING
from converter.rules.prose.nouns import Noun, noun_at, noun_before
from converter.rules.prose.rates import for_each
from converter.rules.prose.subjects import is_in_a_condition, measured_in

# Each verb with the name of what it measures, for a sentence that counts only in units or in nothing.
_VERBS = {
    r"carry|carries": "carrying capacity",
    r"lifts?": "lift capacity",
    r"drags?|push(?:es)?": "drag capacity",
    r"jumps?|leaps?": "jump distance",
    r"(?:moves?|runs?|travels?|swims?|climbs?|sprints?|fly|flies)(?: at)?": "movement",
    r"costs?|costing|pays?|paying|spends?|charges": "cost",
    r"(?:sells?|sold) (?:for|at)|fetch(?:es)?": "sale price",
    r"weighs?|weighing": "weight",
    r"lasts?(?: for)?|lasting": "duration",
    r"heals?|healed|cures?": "healing",
    r"deals?|dealing|inflicts?|inflicting|does|doing|causes?": "damage",
    r"(?:can|may) (?!(?:also|only|then) )\w+(?: to)?(?= (?:up to |no more than )?(?:\( )?(?:[#§] |\w+ [+*/] ))": "",
    r"(?:starts?|begins?)(?: play| the game| out| off| each \w+)? with|has|have|gets?|loses?|takes?(?: up)?|taking"
    r"|(?:yield|gain|regain|recover|suffer|hold|know|learn|sustain|earn|need|clear|absorb|control|affect)(?:s|ing)?"
    r"|(?:receiv|restor|endur|prepar|requir|generat|provid|produc|creat)(?:es?|ing)"
    r"|(?:grant|give)s?(?: you| them| him| her| it| (?:the|an?|each) \w+(?= [#§]))?|at a rate of|and|,(?= # )"
    r"|(?:[a-z]{2,}[^su' ]s|will \w+)(?= (?:up to )?[#§] [^,]*(?:per|for each|for every) )": "",
}
_HEDGE = (
    r"up to |no more than |at most |as (?:much|far) as |a (?:total|maximum) of |only |about |roughly |approximately "
)
GIVES = rf"(?:{'|'.join(_VERBS)}) (?:back )?(?:{_HEDGE})?"
# "your Might in items"
_COUNTED_IN = r"(?:your|their) (?:\w+ ){1,2}(?:\( [^)]*\) )?in (?:\w+ )?(?:\w+s|kg|feet|damage) "
_GRADED = r"(?:per|each|every) (?:\S+ ){0,2}(?:levels?|ranks?|tiers?|dots?|points?|die|dice) |\+ |plus |full |round\w+ "
_SHARE = r"(?:(?:an? )?half|twice|double|triple|# times|# (?:%|percent)|(?:an? \w+|#) of|#(?= (?:the|your|their) )) "
_OWNED = r"(?:of )?(?:your|their|its|his|her|(?:the |an? )?(?:\w+ )?\S+'s) "
_COMPUTES = rf"{OPERATOR}|{EACH}|{_SHARE}|{_COUNTED_IN}"
_AMOUNT = (
    rf"(?:for|within|against|versus|vs|by|to|at|as far as|no more than) (?!{A_THING})(?=[^,]*?(?:{_COMPUTES}))"
    r"|as many (?:\w+ ){0,4}?as "
)
_OBJECT = rf"{GIVES}(?:an? (?=\+ ))?(?!{A_THING})(?=.*?(?:{_COMPUTES}))"


def grants(sentence: Sentence) -> Iterator[Claim]:
    if sentence.has(_COMPUTES + "|as many "):
        yield from chain(_fronted_rates(sentence), _objects(sentence), _amounts(sentence))


def _fronted_rates(sentence: Sentence) -> Iterator[Claim]:
    """Reads "For every 5 points of Might, you gain 1 slot"."""
    if start := sentence.match("for (?:each|every) ", 0):
        for _, at in sentence.find(rf"{GIVES}(?=(?:an? )?(?:\+ )?# )", start):
            if claim := given_for_each(sentence, start, sentence, at):
                yield claim


def given_for_each(sentence: Sentence, counted: int, gift: Sentence, at: int) -> Claim | None:
    """Joins what is counted, "2 levels", to what is given for it, "+1 slot". The claim's place is in `gift`."""
    at = gift.skip(r"(?:an? )?(?:\+ )?", at)
    thing = noun_at(gift, gift.skip("(?:points? of |to |more )?", at + 1))
    value = for_each(sentence, Number(gift[at].value), counted) if gift[at].kind == "number" else None
    if not value or not thing or not value.names_a_term:
        return None
    subject = Subject(measured_in(thing.name) or thing.name, is_effect=True)
    return Claim("formula", subject, value.expression, 0, thing.end)


def _objects(sentence: Sentence) -> Iterator[Claim]:
    """Reads the value after each verb, and after each "and" that carries such a verb on."""
    measure: str | None = None
    for verb, start in sentence.find(_OBJECT):
        if sentence[verb].word not in ("and", ","):
            measure = next(_VERBS[words] for words in _VERBS if sentence.match(f"(?:can |may )?(?:{words}) ", verb))
        if measure is None or not (value := sentence.value(start)) or not has_inputs(sentence, value):
            continue
        if _is_computed(sentence, start, value, measure) and not is_in_a_condition(sentence, verb):
            yield from _granted(sentence, verb, start, value, measure)


def _is_computed(sentence: Sentence, start: int, value: Phrase, measure: str) -> bool:
    if not value.is_worked_out:
        is_an_amount = measure.endswith(("capacity", "healing", "cost")) or sentence[start - 2].word == "up"
        return is_an_amount and bool(sentence.match(_COUNTED_IN, start))
    is_half = measure == "movement" and sentence[start].value == 1 / 2
    if (is_half or sentence.match("(?:half|twice|double) ", start)) and not sentence.has(
        r"\+ |plus ", start, value.end
    ):
        return _is_a_defined_share(sentence, start, value, measure)
    if sentence.has(f"{EACH}", start, value.end):
        # "1 point for each foe" is a tally, and "1 slot per level" and "1 slot per 2 tons" are rates.
        is_graded = sentence.has(_GRADED, start, value.end + 1) or value.nouns[0].is_capitalised
        return (is_graded or may_be_fractional(value.expression)) and not claims.is_a_list(sentence, start, value)
    return sentence.has(_COMPUTES, start, value.end) and stands_alone(sentence, start, value)


def _is_a_defined_share(sentence: Sentence, start: int, value: Phrase, measure: str) -> bool:
    """Tells "regains half your Vigor" from "takes half damage" and "moves half its speed", which define nothing."""
    is_a_price = measure in ("cost", "sale price") and value.nouns[0].is_measure
    is_a_step = measure == "movement" and not sentence.match("(?<=at )(?:twice|double) ", start)
    is_owned = sentence.match(_OWNED, start + 1) and not is_a_step and not sentence.has("normal |usual |time ", start)
    return bool(is_a_price or is_owned) or measure.endswith(("capacity", "distance")) or sentence.has(ROUNDING, start)


def _granted(sentence: Sentence, verb: int, start: int, value: Phrase, measure: str) -> Iterator[Claim]:
    counted = _counted(sentence, start, value)
    if counted and counted.words[0].lower() not in UNITS:
        subject = _named(counted, measure)
    else:
        subject = _uncounted(sentence, verb, start, value, measure)
    is_had = sentence.match(r"(?:has|have|and|,|start\w*|begin\w*) ", verb) or "capacity" in measure
    if subject.name or subject.fallback or sentence.match(r"[#§] \+ ", start):
        yield formula(sentence, subject._replace(is_effect=not is_had), start, value)


def _named(counted: Noun, measure: str) -> Subject:
    if counted.name == "damage":
        return Subject("healing" if measure == "healing" else "damage")
    return Subject(counted.name, counted.alias or (None if measure in ("", "damage") else measure))


def _counted(sentence: Sentence, start: int, value: Phrase) -> Noun | None:
    """Finds what is given, in "6 | hit points + Vigor" or in "6 + Vigor | hit points"."""
    first = sentence.factor(start)
    inside = sentence.skip(r"(?:\+ )?[#§] (?:points? of |to )?", start)
    counted = noun_at(sentence, inside) if first and start < inside < first.end else None
    if counted and counted.head != "die" and not sentence.match(_SHARE, start):
        return counted
    return noun_at(sentence, sentence.skip("(?:points? )?(?:of|in) (?!the |an? )|as ", value.end))


def _uncounted(sentence: Sentence, verb: int, start: int, value: Phrase, measure: str) -> Subject:
    """Names an amount by its verb or its unit or, failing those, by the value that it is a share of."""
    unit = claims.unit_of(sentence, start, value.end)
    is_time_taken = unit in TIME_UNITS and sentence.match("(?:takes?|requires?) ", verb)
    name = "time" if is_time_taken else measure or measured_in(unit)
    if not name and sentence.has(r"\+ |adds ", verb, start + 1) and sentence[value.end].word == "to":
        return Subject(f"bonus {sentence.text(value.end, (noun_at(sentence, value.end + 1) or value).end)}".strip())
    if not name and sentence.match(_SHARE, start):
        return Subject(value.nouns[0].name)
    if giver := _giver(sentence, verb):
        return Subject(f"{giver} {name or 'amount'}", name or None)
    return Subject(name, fallback=unit)


def _giver(sentence: Sentence, verb: int) -> str | None:
    """Returns the subject of "A repair | costs" or "A repair, which | costs", if it is a thing with a short name."""
    is_relative = sentence.match(", which ", verb - 2) is not None
    noun = noun_before(Sentence(sentence.text(0, verb)), verb - 2 * is_relative)
    if not noun or len(noun.words) > 2 or noun.head.removesuffix("s") in ANYONE:
        return None
    return noun.name if is_relative or noun.start == subjects.clause_start(sentence, verb) else None


def _amounts(sentence: Sentence) -> Iterator[Claim]:
    """Reads a value after a preposition: "for 2 + Wits rounds", "against 10 + Grace", "as many as your Charm"."""
    for before, start in sentence.find(_AMOUNT):
        value = sentence.value(start)
        if not value or not value.names_a_term or is_in_a_condition(sentence, before):
            continue
        if sentence.match("as many ", before):
            things = sentence.text(before + 2, start - 1)
            if has_inputs(sentence, value) and (sentence[start].word in POSSESSIVES or value.is_worked_out):
                yield formula(sentence, Subject(things and f"number of {things}", is_effect=True), start, value)
        elif stands_alone(sentence, start, value) and (subject := _amount_of(sentence, before, start, value)):
            yield formula(sentence, subject, start, value)


def _amount_of(sentence: Sentence, before: int, start: int, value: Phrase) -> Subject | None:
    word = sentence[before].word
    if word == "by":
        is_an_increment = sentence.has(f"{EACH}|/ ", start, value.end)  # "rises by 1 for every 2 points"
        return None if is_an_increment else subjects.change_before(sentence, before)
    if word == "for" and sentence.has("(?:cost|price) ", start, value.end):
        return Subject("cost", is_effect=True)
    if word in ("against", "versus", "vs") and sentence[start].kind == "number":
        return Subject("difficulty", "target number", is_effect=True)
    return subjects.extent_in(claims.unit_of(sentence, start, value.end), sentence, start)


def shares(sentence: Sentence) -> Iterator[Claim]:
    """Reads a share that no verb of ours hands over, and names it after the value that it is a share of.

    It must be exact in some way: "use half your level, rounded down", "running at 3 times their speed".
    """
    for start, after in sentence.find(f"(?<!than )(?<!equal to ){_SHARE}"):
        value = sentence.value(start)
        if (
            not value
            or not value.is_worked_out
            or not has_inputs(sentence, value)
            or is_in_a_condition(sentence, start)
        ):
            continue
        is_exact = sentence.has(ROUNDING, start) or sentence.match(f"(?:at|uses?) # times {_OWNED}", start - 1)
        is_added = sentence.match("adds? ", start - 1) and sentence.match(_OWNED, after)
        link = sentence.match("(?:, )?to ", value.end) if is_added else None
        target = noun_at(sentence, link) if link else None
        if target or is_exact:
            name = f"bonus to {target.name}" if target else value.nouns[0].name
            yield formula(sentence, Subject(name, is_effect=True), start, value)
