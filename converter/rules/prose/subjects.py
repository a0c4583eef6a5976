"""Finds the value that a sentence is about."""

from converter.arithmetic.names import word_set
from converter.arithmetic.notation import LENGTH_UNITS, TIME_UNITS
from converter.rules.prose import lexicon
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import UNNAMED, Subject
from converter.rules.prose.lexicon import ANAPHORS, ANYONE, DETERMINERS, SUBORDINATORS
from converter.rules.prose.nouns import SUBJECT_WORDS, has_verb, is_content, is_verb, noun_at, noun_before

FIND = (
    r"(?:determin(?:e|es|ing)|calculat(?:e|ing)|find(?:ing)?(?: out)?|get|comput(?:e|ing)|(?:figure|work) out"
    r"|figure|obtain|derive|generate|see(?= how)) (?!that |whether |if )"
)
USES = Subject("number of uses", ("times",), is_effect=True)
A_NUMBER_OF = r"an? (?:total |maximum )?(?:number|amount) of "
# A verb, with what may stand between it and its value: "sell the gem for", "takes a day and".
_MEASURING_VERB = rf"{lexicon.Words(*lexicon.MEASURING_VERBS)}(?:(?:\S+ ){{0,4}}(?:for|at|and|him|her|it|them) )?$"
_ADVERB = lexicon.Words(*lexicon.ADVERBS, "each, then")
_CHANGE = rf"(?:is |are )?(?:{lexicon.GOES_UP}|{lexicon.GOES_DOWN})"

_BOUNDARIES = word_set(', : ; — - ( " “ but so then where')
_LINKS = word_set("of to on per for against with in from and or toward towards away between")
_ARTICLE = rf"{A_NUMBER_OF}|(?<!of )(?<!on )(?<!to )(?<!for )(?<!per )(?<!from )(?<!against )an? (?!day )"
_ARTICLE += r"|an? (?:difficulty|dc|tn|distance|radius|range|height|depth|duration) |(?<=against )(?:\w+ )?opposition "
_NUMBER_OF = r"(?:an? |the )?(?:total |maximum |additional )?(?:number|amount) of (?:additional )?"
# "The formula for finding | your Guard", "a d6 | Doom Pool"
_BEFORE_A_NAME = rf"(?:the )?(?:formula|calculation|value|score) (?:for|to) (?:{FIND})?|a § |a number of # |how m\w+ "
_CASE = r"(?:^|(?<=, and )|(?<=, but ))(?:if|when|while|without|unless|with|for|at|in|against|on) "
_CASE += r"(?!(?:particular|addition|general|short|fact|example|instance) , )(?:[^, ]+ ){1,7}, "
_A_CLAUSE = r"(?<!as )\w+ (?!\w+(?:ing|ed) |by )"  # "when you swim", but not "when swimming"
_OF_A_LIST = r"(?:the|your) (?:\w+ ){1,3}(?:to|for|on|of) (?:(?:[\w/]+ ){1,3}, )+(?:and|or) "  # "The DC for A, B, and"
_DIMENSIONS = {"long": "length", "wide": "width", "high": "height", "tall": "height", "deep": "depth"}
_DIMENSIONS |= {name: name for name in (*_DIMENSIONS.values(), "radius", "diameter")} | {"thick": "thickness"}
_A_DIMENSION = rf"{lexicon.Words(*LENGTH_UNITS)}(?:in )?{lexicon.Words(*_DIMENSIONS)}"
_QUANTITIES = dict.fromkeys(TIME_UNITS, "duration") | dict.fromkeys(LENGTH_UNITS, "distance")
_QUANTITIES |= dict.fromkeys(("kg", "kilograms", "lb", "lbs", "pounds"), "weight") | {"square": "area"}
_REACHES = r"(?:within|away|out to|(?:reach|extend|throw|hurl|teleport|see|sense|detect)\w{0,3}) "
_ASKED_FOR = {"far": "distance", "high": "height", "long": "duration"}
_LONGEST_QUALIFIER = 8
_LONGEST_NAME = 6


def subject_before(sentence: Sentence, verb: int) -> Subject | None:
    """Finds the subject of the verb at a token. Returns None if its clause is a condition, which defines nothing."""
    end = sentence.first(f"(?:{_ADVERB})+$", 0, verb) or verb
    if relative := sentence.first(r"(?:[,(] )?(?:which|that|\() $", 1, end):
        noun = noun_before(sentence, relative)
        is_near = noun and sentence[noun.start - 1].word != "of"
        return subject_at(sentence, noun.start, relative) if noun and is_near else object_before(sentence, relative)
    start = clause_start(sentence, end)
    if sentence[start].word in SUBORDINATORS or sentence.has("^(?:(?:as|so) long as|should) |whose ", start, end):
        return None
    if start == end or sentence.match(_OF_A_LIST, 0) == start:  # also "Guard protects you and equals"
        return subject_at(sentence, 0, end) or UNNAMED
    return _of_a_pronoun(sentence, start, end) or _of_a_clause(sentence, start, end)


def _of_a_pronoun(sentence: Sentence, start: int, end: int) -> Subject | None:
    """Resolves the pronoun "it" or "this", as in "Guard is 8 + Wits, but in armor it is"."""
    is_it = sentence[end - 1].word == "it" and not sentence.match(r"to \w+ it ", end - 3)  # not "The DC to find it"
    if not is_it and not (start + 1 == end and sentence[start].word in ("this", "these", "that", "they")):
        return None
    first = sentence.first("(?:is|equals) ", 0, start)
    subject = subject_before(sentence, first) if first else None
    return subject._replace(qualifier=sentence.text(start, end - 1) or None) if subject else UNNAMED


def _of_a_clause(sentence: Sentence, start: int, end: int) -> Subject | None:
    """Takes a clause's first noun phrase as the subject, or its last if the first has a verb of its own."""
    noun = noun_at(sentence, start)
    verb = noun.end if noun else start
    is_main = sentence[start].word in lexicon.PRONOUNS or (verb < end and is_verb(sentence, verb))
    first = None if is_main or sentence[start].word in lexicon.PREPOSITIONS else subject_at(sentence, start, end)
    return first or object_before(sentence, end)


def clause_start(sentence: Sentence, end: int) -> int:
    """Returns the first token of the clause that ends at `end`."""
    at = end
    while at > 0 and not _starts_a_clause(sentence, at, end):
        word = sentence[at - 1].word
        if word in SUBORDINATORS and (at == 1 or (at < end and sentence.match(_A_CLAUSE, at - 1))):
            return at - 1
        at = (sentence.opener_of(at - 1) or 0) if word == ")" else at - 1
    return sentence.skip("(?:and |or |otherwise |however |thus |also |finally )+", at) if at < end else at


def _starts_a_clause(sentence: Sentence, at: int, end: int) -> bool:
    link, word = sentence[at - 1].word, sentence[at].word
    if link in _BOUNDARIES:
        return True
    if link not in ("and", "while", "that"):
        # "When you are hidden | your Guard is"
        is_a_subject = word in ("your", "their") or (word in ("you", "he", "she", "they") and not sentence.has(", "))
        lacks_a_comma = is_a_subject and sentence[0].word in SUBORDINATORS
        return lacks_a_comma and is_content(sentence, at - 1) and has_verb(sentence, 0, at)
    if at < end and word not in DETERMINERS | {"it", "they"}:
        return sentence.has("(?:is|are|equals?|=|begins|starts) (?:.* )?(?:and|, while) $", 0, at)
    # The subject may go on: "The DC for this check and | any later one is", "The chance that | the rope holds is".
    goes_on = at < end and sentence.has("(?:for|of) |^the .*that ", 0, at) and not has_verb(sentence, 0, at)
    return not goes_on and not sentence.has("(?:if|when|unless) [^,]*$", 0, at)


def is_in_a_condition(sentence: Sentence, at: int) -> bool:
    """Whether a token is in a clause with "if". A sentence does not end in the one that it opens with."""
    clause = clause_start(sentence, at)
    has_left_it = sentence.has("(?:and|or|to) |until the end ", clause, at) if clause else not sentence.has(", ")
    return sentence[clause].word in lexicon.CONDITIONALS and not has_left_it


def subject_at(sentence: Sentence, start: int, end: int) -> Subject | None:
    """Reads the noun phrase at `start` as a subject, with the words up to `end` as its qualifier."""
    if sentence.match(f"(?:how many |{A_NUMBER_OF})times ", start):
        return USES
    if sentence.match("how (?:far|high|long) ", start):  # "how far you can jump"
        verbs = [sentence[at].word for _, at in sentence.find("(?:can|may) ", start)]
        return Subject(" ".join([*verbs[:1], _ASKED_FOR[sentence[start + 1].word]]))
    noun = noun_at(sentence, sentence.skip(_BEFORE_A_NAME, start))
    if not noun or noun.end > end or noun.head.removesuffix("s") in ANYONE:
        return None
    qualifier = sentence.text(noun.end, end).strip("(), :—-") if end - noun.end <= _LONGEST_QUALIFIER else ""
    if noun.name.lower() in ANAPHORS and not (noun.is_owned and qualifier) and sentence[end].word != "=":
        return Subject("", qualifier=qualifier, fallback=noun.name)
    return Subject(noun.name, noun.aliases, qualifier or " ".join(noun.owners))


def object_before(sentence: Sentence, end: int) -> Subject | None:
    """Finds the object that ends at `end`, as in "you gain a bonus to your attack rolls | equal to"."""
    start = sentence.first(rf"{A_NUMBER_OF}(?:(?!equal |plus |{_ARTICLE})\S+ ){{1,14}}$", 0, end)
    start = _object_start(sentence, end) if start is None else start
    counted = sentence.match(_NUMBER_OF, start)
    if counted and sentence[counted].kind == "dice":
        return Subject("number of dice", is_effect=True)
    subject = (counted and extent_in(sentence[counted].word, sentence, start)) or subject_at(sentence, start, end)
    if not subject:
        return None
    if not subject.name and sentence[start - 1].word == "with" and (thing := noun_before(sentence, start - 1)):
        subject = subject._replace(name=f"{thing.name} {subject.fallback}")  # "a ward with a value"
    if sentence.match(r"\w+ (?:and|or) (?:\w+ ){1,2}(?:equal |\( )", start):  # "heat and frost resistance"
        subject = subject._replace(name=f"{subject.name} {subject.qualifier}".partition(" (")[0], qualifier=None)
    subject = subject.also(measured_by(sentence, start - 1, subject.unit))
    is_had = sentence.has(r"(?:has|have|and|(?:start|begin).* with) \S+ $|with an? $", 0, start + 1)
    return subject._replace(is_effect=bool(counted) or not is_had)


def _object_start(sentence: Sentence, end: int) -> int:
    start = end
    while start > 0 and _is_in_an_object(sentence, start - 1):
        start = (sentence.opener_of(start - 1) or 0) if sentence[start - 1].word == ")" else start - 1
    # "slots equal to your Might and | spells equal to", "begins play with | Luck", "a hazard with | danger"
    is_second = sentence[start - 1].word in ("equal", "half", "twice", "plus", "+", "times", "*")
    link = "and " if is_second else r"(?:play|game|out|off) with |with (?=\w+[^s ] $)"
    openers = [at for _, at in sentence.find(link, start, end)] + [at for at, _ in sentence.find(_ARTICLE, start, end)]
    return sentence.skip("(?:(?:with|to|of|for|in|on|from|and|or) )+", max([start, *openers]))


def _is_in_an_object(sentence: Sentence, at: int) -> bool:
    token = sentence[at]
    if sentence[at - 1].word in (*SUBJECT_WORDS, "also") and not sentence.match("(?:grant|give)s? ", at - 2):
        return token.word in DETERMINERS  # anything else is a verb
    if joint := sentence.match(r"(?:, )?(?:and|or) |, (?=(?:\w+ ){1,2}(?:, \w+ )*, (?:and|or) )", at):
        is_a_complement = sentence.has(r"(?:to|on|against) (?:(?!you )(?:\w+ ){1,2}(?:, |$))+$", 0, at)
        joins_two_names = token.kind == "word" and is_content(sentence, at - 1)
        return is_content(sentence, joint) and (is_a_complement or joins_two_names)
    is_purpose = sentence.match(r"(?:to|from) (?:\w+ equal|#) ", at - 1)  # "time to recover equal", "to one foe"
    is_part = token.kind in ("owner", "dice") or token.word in DETERMINERS | _LINKS | {")", "times"}
    return bool(is_purpose) or is_part or is_content(sentence, at)


def measuring_verb(sentence: Sentence, lead: int) -> int | None:
    """Finds a verb such as "costs" or "weighs" at or just before a token."""
    return sentence.first(_MEASURING_VERB, lead - 5, lead + 1)


def measured_by(sentence: Sentence, lead: int, unit: str | None) -> str | None:
    """Names what the verb at or just before a token measures: "sell the gem for" gives "sale price"."""
    verb = measuring_verb(sentence, lead)
    name = None if verb is None else lexicon.MEASURING_VERBS[sentence[verb].word]
    if name == "time" and unit in ("gp", "sp", "cp", "gold", "silver", "coins", "credits"):
        return "cost"  # "takes a day and 50 gp per level"
    return name if (name in ("time", "duration")) == (unit in TIME_UNITS) else None


def extent_in(unit: str | None, sentence: Sentence, start: int) -> Subject | None:
    """Names an amount by its unit, as in "You can hold your breath for | a number of minutes"."""
    if not (name := _QUANTITIES.get(unit or "")):
        return None
    if name == "distance" and (dimension := dimension_near(sentence, start)):
        return Subject(dimension, (name,), is_effect=True, unit=unit)
    verb = max((at for _, at in sentence.find("(?:can|may) ", 0, start)), default=0)
    end = sentence.first("(?:for )?(?:up to )?$", verb, start) or start
    action = sentence.text(verb, end) if verb and end - verb <= _LONGEST_NAME else ""
    is_a_range = name == "distance" and sentence.has(_REACHES, start - 6, start + 12)
    synonym = "range" if is_a_range else "time" if name == "duration" else None
    counted = f"number of {unit} to {action}".removesuffix(" to ")
    return Subject(name, (counted,), action or None, is_effect=True, unit=unit).also(synonym)


def dimension_near(sentence: Sentence, start: int) -> str | None:
    """Finds which way a length is measured, as in "| 2 feet tall per rank" and "| Might x 5 feet in diameter"."""
    found = sentence.find(_A_DIMENSION, start, start + 6)
    return _DIMENSIONS[sentence[found[0][1] - 1].word] if found else None


def goal_at(sentence: Sentence, at: int) -> Subject | None:
    """Reads the name of the value to be worked out, as in "to find | your Guard"."""
    noun = noun_at(sentence, sentence.skip(_BEFORE_A_NAME, at))
    is_a_pronoun = sentence.match("(?:it|this|them|each) ", at)
    return subject_at(sentence, at, noun.end if noun else at) or (UNNAMED if is_a_pronoun else None)


def introduced(sentence: Sentence, colon: int) -> Subject | None:
    """Finds the name before a colon, as in "Use this to find your Guard:" and "Your Guard is:"."""
    if verb := sentence.first(f"(?:{lexicon.COPULA})$", 0, colon + 1):
        return subject_before(sentence, verb)
    goals = [goal_at(sentence, at) for _, at in sentence.find(FIND, 0, colon)]
    return goals[-1] if goals else None


def change_before(sentence: Sentence, by: int) -> Subject | None:
    """Names the change in "Your Speed increases | by" and "reduce the damage | by"."""
    for verb, after in sentence.find(_CHANGE, 0, by)[-1:]:
        changed = subject_at(sentence, after, by) if after < by else subject_before(sentence, verb)
        change = "reduction" if sentence.has(lexicon.GOES_DOWN, verb, after) else "increase"
        return Subject(f"{changed.name if changed else ''} {change}".strip(), is_effect=True)
    return None


def opening_condition(sentence: Sentence, before: int) -> str | None:
    """Finds a clause's opening condition: "While unarmored, your Guard is", "..., and at 9th level, it is"."""
    cases = [f"{sentence[at].word} {sentence.text(at + 1, end - 1)}" for at, end in sentence.find(_CASE, 0, before)]
    return cases[-1] if cases else None
