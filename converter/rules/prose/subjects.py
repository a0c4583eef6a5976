"""Finds the value that a sentence is about."""

from converter.arithmetic.notation import LENGTH_UNITS, TIME_UNITS
from converter.rules.prose.claims import UNNAMED, Subject
from converter.rules.prose.nouns import Noun, is_content, is_verb, noun_at, noun_before
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import (
    ADVERBS,
    ANAPHORS,
    ANYONE,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    SUBORDINATORS,
    VERBS,
)

FIND = (
    r"(?:determin(?:e|es|ing)|calculat(?:e|ing)|find(?:ing)?(?: out)?|get|comput(?:e|ing)|(?:figure|work) out"
    r"|figure|obtain|derive|generate) "
)

_BOUNDARIES = frozenset((",", ":", ";", "—", "-", "(", "but", "so", "then", "where", '"', "“"))
_LINKS = frozenset(("of", "to", "on", "per", "for", "against", "with", "in", "from", "and", "or"))
_LONGEST_QUALIFIER = 8
_LONGEST_NAME = 6
_LONGEST_ALIAS = 40
_ARTICLE = r"an? (?:number|amount) of |(?<!of )(?<!on )(?<!to )(?<!for )(?<!per )(?<!from )(?<!against )an? (?!day )"


def subject_before(sentence: Sentence, verb: int) -> Subject | None:
    """The subject of the verb at a token; None if its clause is a condition, which defines nothing."""
    end = verb
    while sentence[end - 1].word in ADVERBS or sentence[end - 1].word in ("each", "then"):
        end -= 1
    if sentence[end - 1].word in ("which", "that") and end > 1:
        end -= 1 + (sentence[end - 2].word in ",(")
        noun = noun_before(sentence, end)
        is_near = noun and sentence[noun.start - 1].word != "of"
        return subject_at(sentence, noun.start, end) if noun and is_near else object_before(sentence, end)
    start = clause_start(sentence, end)
    if sentence[start].word in SUBORDINATORS or sentence.has("^(?:(?:as|so) long as|should) |whose ", start, end):
        return None
    if start == end and sentence[end - 1].word == "(":
        return object_before(sentence, end - 1)
    if start == end:
        # "Guard, the number to beat, equals", "Guard protects you and equals", "Guard: equals"
        return (subject_at(sentence, 0, end) if sentence[0].word not in SUBORDINATORS else None) or UNNAMED
    is_it = sentence[end - 1].word == "it" and not sentence.match(r"to \w+ it ", end - 3)  # not "The DC to find it"
    if is_it and (first := next(sentence.find("(?:is|equals) ", 0, start), None)):
        # "Guard is 8 + Wits, but in armor it is"
        subject = subject_before(sentence, first[0])
        return subject._replace(qualifier=sentence.text(start, end - 1) or None) if subject else UNNAMED
    if is_it or (sentence[start].word in ("this", "these", "that", "they") and start + 1 == end):
        return UNNAMED
    if sentence[start].word in PREPOSITIONS or _has_main_verb(sentence, start, end):
        return object_before(sentence, end)
    return subject_at(sentence, start, end) or object_before(sentence, end)


def clause_start(sentence: Sentence, end: int) -> int:
    at = end
    while at > 0 and sentence[at - 1].word not in _BOUNDARIES:
        word = sentence[at - 1].word
        if word in ("and", "while", "that") and _starts_a_clause(sentence, at, end):
            break
        if _lacks_a_comma(sentence, at):
            break
        if word in SUBORDINATORS and at == 1:
            return 0
        if word in SUBORDINATORS and at < end and not sentence[at].word.endswith(("ing", "ed")):  # not "when swimming"
            return at - 1
        at = (sentence.opener_of(at - 1) or 0) if word == ")" else at - 1
    return sentence.skip("(?:and |or |otherwise |however |thus |also |finally )+", at) if at < end else at


def _lacks_a_comma(sentence: Sentence, at: int) -> bool:
    """Whether the main clause starts here, in "When you are hidden | your Guard is"."""
    follows_a_condition = sentence[0].word in SUBORDINATORS and sentence[at].word in ("your", "their")
    return follows_a_condition and is_content(sentence, at - 1) and any(is_verb(sentence, i) for i in range(at))


def _starts_a_clause(sentence: Sentence, at: int, end: int) -> bool:
    if at == end or sentence[at].word in DETERMINERS or sentence[at].word in ("it", "they"):
        # "The DC for this check and any later attempt equals"
        is_listed = at < end and sentence.has("(?:for|of) ", 0, at) and not any(is_verb(sentence, i) for i in range(at))
        return not is_listed and not sentence.has("(?:if|when|unless) [^,]*$", 0, at)
    return sentence[at - 1].word == "and" and sentence.has("(?:is|are|equals?|=) ", 0, at)


def _has_main_verb(sentence: Sentence, start: int, end: int) -> bool:
    """Whether the stretch is a clause of its own, and not a subject with a relative clause."""
    if sentence[start].word in PRONOUNS:
        return True
    noun = noun_at(sentence, start)
    return is_verb(sentence, noun.end if noun else start) and (not noun or noun.end < end)


def subject_at(sentence: Sentence, start: int, end: int) -> Subject | None:
    """The phrase at `start`, with the words up to `end` as its qualifier."""
    if sentence.match("how (?:many|much|far|high|long) ", start):
        return _asked_for(sentence, start + 1)
    noun = noun_at(sentence, start)
    if not noun or noun.end > end:
        return None
    if noun.name.lower() in ANAPHORS | {"base"} and sentence[noun.end].word in ("for", "to"):
        if noun.name.lower() in ("formula", "calculation", "value", "score"):
            at = sentence.skip(r"(?:calculat|determin|find|comput)\w* ", noun.end + 1)
            return subject_at(sentence, at, end)
        noun = _extended(sentence, noun)
    if sentence[noun.end].word == "per":
        noun = _extended(sentence, noun)
    qualifier = sentence.text(noun.end, end).strip("(), :—-") if end - noun.end <= _LONGEST_QUALIFIER else ""
    if noun.name.lower() in ANAPHORS:
        return Subject("", qualifier=qualifier or None, fallback=noun.name)
    if noun.name.lower().removesuffix("s") in ANYONE:
        return None
    return Subject(_shortened(noun), noun.alias, qualifier or " ".join(noun.owners) or None)


def _asked_for(sentence: Sentence, at: int) -> Subject:
    """As in "how | many spells you know", "how | far you can jump"."""
    word = sentence[at].word
    if counted := noun_at(sentence, at + 1) if word in ("many", "much") else None:
        return Subject(f"number of {counted.name}" if word == "many" else counted.name)
    verb = next((sentence[end].word for _, end in sentence.find("(?:can|may) ", at)), "")
    measure = {"far": "distance", "high": "height", "long": "duration"}.get(word, "capacity")
    return Subject(f"{verb} {measure}".strip())


def _extended(sentence: Sentence, noun: Noun) -> Noun:
    more = noun_at(sentence, noun.end + 1)
    return noun._replace(words=(*noun.words, sentence[noun.end].word, *more.words), end=more.end) if more else noun


def _shortened(noun: Noun) -> str:
    """A long name loses its last complement."""
    links = [index for index, word in enumerate(noun.words) if word in ("of", "in")]
    return " ".join(noun.words[: links[-1]]) if links and len(noun.words) > _LONGEST_NAME else noun.name


def object_before(sentence: Sentence, end: int) -> Subject | None:
    """What a verb gives in "you gain a bonus to your attack rolls | equal to"."""
    if sentence.match("of (?:them|these) ", end - 2):
        return UNNAMED
    start = _object_start(sentence, end)
    if at := sentence.match(
        r"(?:an? |the )?(?:total |maximum |additional )?(?:number|amount) of (?:additional )?", start
    ):
        counted = sentence[at]
        if counted.word == "times":
            return Subject("number of uses", sentence.text(at, end)[:_LONGEST_ALIAS], is_local=True)
        if counted.kind == "dice":
            return Subject("number of dice", is_local=True)
        if extent := extent_in(counted.word, sentence, start):
            return extent
    subject = subject_at(sentence, start, end)
    is_had = sentence[start - 1].word in ("has", "have", "with", "and") and not at
    if subject and sentence.has("carry |carries ", 0, start):
        subject = subject._replace(alias=subject.alias or "carrying capacity")
    return subject._replace(is_local=not is_had) if subject else None


def _object_start(sentence: Sentence, end: int) -> int:
    start = end
    while start > 0 and _is_in_an_object(sentence, start - 1):
        start = (sentence.opener_of(start - 1) or 0) if sentence[start - 1].word == ")" else start - 1
    # "slots equal to your Might and | spells equal to", "begins play with | Luck"
    is_second = sentence[start - 1].word in ("equal", "half", "twice", "plus", "+", "times", "*")
    openers = [at for _, at in sentence.find("and " if is_second else "(?:play|game|out|off) with ", start, end)]
    openers += (at for at, _ in sentence.find(_ARTICLE, start, end))
    last = noun_before(sentence, end)
    if openers:
        start = max(openers)
    elif last and not is_verb(sentence, start - 1) and _is_a_clause(sentence, start, last):
        start = last.start
    return sentence.skip("(?:(?:with|to|of|for|in|on|from|and|or) )+", start)


def measured_in(unit: str | None) -> str:
    return "duration" if unit in TIME_UNITS else "distance" if unit in LENGTH_UNITS else ""


def extent_in(unit: str | None, sentence: Sentence, start: int) -> Subject | None:
    """How long or how far one can do what the words before `start` say."""
    if not (name := measured_in(unit)):
        return None
    action = _action(sentence, start)
    return Subject(name, f"number of {unit}" + (f" to {action}" if action else ""), action, is_local=True)


def _action(sentence: Sentence, end: int) -> str | None:
    """For example, "hold your breath" in "You can hold your breath for | a number of"."""
    start = max((at for _, at in sentence.find("(?:can|may) ", 0, end)), default=0)
    end -= 2 if sentence.match("up to ", end - 2) else 0
    end -= sentence[end - 1].word == "for"
    return sentence.text(start, end) if start and 0 < end - start <= _LONGEST_NAME else None


def _is_a_clause(sentence: Sentence, start: int, last: Noun) -> bool:
    """Whether an unknown verb stands between `start` and the last phrase, as in "the ward absorbs your damage"."""
    return last.start > start and sentence[last.start - 1].word not in _LINKS


def _is_in_an_object(sentence: Sentence, at: int) -> bool:
    token = sentence[at]
    if sentence[at - 1].word in ("you", "they", "he", "she", "it", "can", "may", "must", "also") and at:
        return token.word in DETERMINERS  # anything else is a verb
    if token.word in ("and", "or"):
        return is_content(sentence, at + 1) and is_content(sentence, at - 1) and sentence[at + 1].word not in VERBS
    return (
        is_content(sentence, at)
        or token.kind in ("owner", "dice")
        or token.word in DETERMINERS | _LINKS | {")", "times"}
    )


def goal_at(sentence: Sentence, at: int) -> Subject | None:
    """What is sought in "to find | your Guard"."""
    noun = noun_at(sentence, at)
    if sentence.match("(?:it|this|them) ", at) and not noun:
        return UNNAMED
    return subject_at(sentence, at, noun.end if noun else at)


def change_before(sentence: Sentence, by: int) -> Subject:
    """As in "Your Speed increases | by an amount equal to", "reduce the damage | by"."""
    verbs = list(sentence.find(r"(?:increas|rais|reduc|decreas|lower)\w+ ", 0, by))
    if not verbs:
        return UNNAMED
    verb, after = verbs[-1]
    changed = (
        subject_at(sentence, after, by)
        if after < by
        else subject_before(sentence, verb - (sentence[verb - 1].word in ("is", "are")))
    )
    change = "increase" if sentence.match(r"(?:increas|rais)\w+ ", verb) else "reduction"
    return Subject(f"{changed.name if changed else ''} {change}".strip(), is_local=True)


def opening_condition(sentence: Sentence, before: int) -> str | None:
    """The words before the first comma of "While unarmored, your Guard is" or "With a bow, it is"."""
    comma = next((start for start, _ in sentence.find(", ", 0, before)), None)
    opens = sentence.match("(?:if|when|while|without|unless|with|for|at|in|against|on) ", 0)
    if not opens or not comma or comma > _LONGEST_QUALIFIER:
        return None
    return sentence[0].word + " " + sentence.text(1, comma)
