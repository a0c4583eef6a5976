"""Reads sentences that say what a value is: "Guard equals 10 + Wits", "You gain a bonus equal to your level"."""

from collections.abc import Iterator

from converter.rules.prose import claims, lexicon, subjects
from converter.rules.prose.amounts import name_of_amount
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import Claim, Subject, has_inputs, stands_alone
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import BE, CALCULATED, COMPARING, STATED
from converter.rules.prose.nouns import Noun, is_verb, noun_at
from converter.rules.prose.procedures import value_at
from converter.rules.prose.remainder import OPERATION
from converter.rules.prose.subjects import clause_start, object_before, subject_before
from converter.rules.prose.variants import variants

# After a plain "is", these start a likeness, a value from a table, or a kind of thing.
_NO_VALUE = (
    r"(?:half|twice|double|# times) (?:as |(?:\S+ ){0,2}(?:size|height|length|width|age) [^+]*$)"
    rf"|(?<=based on ).*(?:table|chart) |{claims.A_THING}"
)
_BEFORE_NO_DEFINITION = rf"{COMPARING}|[<>] $|(?<!level )(?<!rank )(?<!tier )[#§] (?:† )?$"
_AT_MOST = r"(?:up to|no (?:more|greater|higher) than) (?=your |their |its |half |twice |the (?:sum|total) )"
_A_STAT = r"(?!you |they |it |the (?!(?:\S+ ){0,2}(?:score|rating|level|rank|modifier|bonus) ))"
_EQUAL_TO = (
    rf"(?:{lexicon.EQUAL_TO}(?:to |at least )?|equal in (?:\S+ ){{1,6}}?to |{_AT_MOST}"
    rf"|(?<!half )(?<!twice )(?<!times )as many (?:\w+ ){{1,4}}as (?:\w+ ha(?:s|ve) |{_A_STAT})){lexicon.FOLLOWS}"
)
# As in "a bonus | until the next dawn | equal to" and "the runes | you can carve | equal to".
_AFTER_THE_OBJECT = r"(?:[,(:—-] |as (?:being )?|until the [^,]*|(?:that )?(?:you|it|they) can \w+ |each \w+ )$"
_AN_AMOUNT = r"(?<=(?:by|at|or) )an? (?:amount|number|value|rate|period) $|(?<=by )a number of \w+ $"
_AN_EXTENT = r"(?:number of|an? (?:weight|distance)|carry \w+(?= $)) (?:\S+ ){0,2}$"
# A comparison, a verb that `copulas` has judged, or the second term of "2 spells plus more spells | equal to".
_BEFORE_NO_MEASURE = rf"{COMPARING}|(?:{BE}|was |were |be |(?:[#§]|once) (?:\w+ ){{0,3}}(?:, )?plus (?:\w+ ){{1,6}})$"
_WITH_ARITHMETIC = (
    rf"(?:{STATED}|{CALCULATED}(?:(?<=as )|(?<=by ))|equal to )(?=(?:(?!and |but )[^,;:= ]+ )*?(?:{OPERATION}))"
)
_NAMES_IT = (
    r"(?:gives(?: you)?|determines|yields|represents|is|equals|becomes) (?:called |known as |(?=your |their |the ))|= "
)


def copulas(sentence: Sentence) -> Iterator[Claim]:
    """Reads "Guard equals 10 + Wits" and "Your Guard is found by adding 10 to your Wits"."""
    for verb, start in sentence.find(lexicon.COPULA):
        value = value_at(sentence, start)
        if not value or not has_inputs(sentence, value) or _is_no_definition(sentence, verb, value):
            continue
        is_credible = _is_credible if value.is_worked_out else _is_credible_name
        if is_credible(sentence, verb, start, value) and (subject := subject_before(sentence, verb)):
            first, *others = _each_of(sentence, subject.also(subjects.dimension_near(sentence, start)), verb)
            yield from variants(sentence, first, verb, value)
            yield from (Claim("formula", other, value.expression, value.end, value.end) for other in others)


def _is_no_definition(sentence: Sentence, verb: int, value: Phrase) -> bool:
    """Whether a verb compares, as in "A die that equals your rank is a hit", or follows a number."""
    is_relative = sentence[verb - 1].word == "that" and is_verb(sentence, value.end)
    return is_relative or sentence.has(_BEFORE_NO_DEFINITION, 0, verb)


def _each_of(sentence: Sentence, subject: Subject, verb: int) -> list[Subject]:
    """Splits a joint subject, as in "Body and Mind Guard are each". Any other subject is left whole."""
    link, *words = (subject.qualifier or "").split(" ")
    if link != "and" or not sentence.has("(?:each|both) ", verb - 1, verb + 2):
        return [subject]
    shared = words[1:][-1:] if " " not in subject.name else []
    return [Subject(" ".join([subject.name, *shared])), Subject(" ".join(words))]


def _is_credible(sentence: Sentence, verb: int, start: int, value: Phrase) -> bool:
    """Whether arithmetic after a verb is meant as such. After a plain "is", that takes more."""
    if sentence.match(f"{STATED}|{CALCULATED}", verb):
        return value.names_a_term or sentence.has("[#+*] |plus |minus ", start, value.end)
    first = value.nouns[0]
    is_an_adjective = first.start == start and not first.is_term and sentence[start].word not in lexicon.DETERMINERS
    if is_an_adjective or sentence.match(_NO_VALUE, start):
        return False
    is_a_bonus = (first.start > start or not first.is_measure) and claims.is_a_look_alike(sentence, start, value)
    return not is_a_bonus and (value.names_a_term or sentence.has("# |difference ", start, value.end))


def _is_credible_name(sentence: Sentence, verb: int, start: int, value: Phrase) -> bool:
    """Whether a verb makes one value equal to another, as in "Your Soak is your Brawn", but not in "GRD = Guard"."""
    noun = value.nouns[0]
    if noun.head in ("type", "name", "kind") or not claims.is_a_quantity(sentence, start, value):
        return False
    if sentence[verb].word != "=" and sentence.match(STATED, verb):
        is_a_likeness = sentence.match(r"an? (?:\w+ ){1,2}is ", clause_start(sentence, verb))  # "A roar is equal to"
        return (sentence.has("equals? ", verb, start) and not is_a_likeness) or noun.is_measure or noun.is_owned
    left = noun_at(sentence, clause_start(sentence, verb))
    return bool(left and sentence[value.end].kind != "word" and _are_two_stats(left, sentence[verb].word, noun))


def _are_two_stats(left: Noun, verb: str, right: Noun) -> bool:
    if verb == "=":
        is_a_legend = len(left.words) == 1 and left.name[0] == right.name[0]
        return left.is_term and right.is_term and not is_a_legend
    is_a_stat = (left.is_owned or left.is_measure) and left.name not in lexicon.ANAPHORS
    return is_a_stat and right.is_owned and (right.is_capitalised or right.is_measure)


def measurements(sentence: Sentence) -> Iterator[Claim]:
    """Reads "a bonus equal to your level" and "a number of hounds up to your rank"."""
    for words, start in sentence.find(_EQUAL_TO):
        value = value_at(sentence, start)
        if not value or not has_inputs(sentence, value) or not _measures(sentence, words):
            continue
        is_a_likeness = sentence.match(r"(?<!to )(?:an?|the|any) (?:roll|result) equal |\S+ \S+ equivalent ", words - 2)
        if value.is_worked_out or (not is_a_likeness and claims.is_a_quantity(sentence, start, value)):
            subject = _measured(sentence, words, value) or Subject("", is_effect=True)
            if sentence[start - 1].word == "least":
                subject = subject._replace(name=f"minimum {subject.name}".strip())
            yield from variants(sentence, subject, words, value)


def _measures(sentence: Sentence, words: int) -> bool:
    """Whether "equal to" gives the size of a thing, and is not part of a comparison or a condition."""
    is_only_a_bound = sentence.match(_AT_MOST, words) and not sentence.has(_AN_EXTENT, 0, words)
    is_compared = sentence.has(f"{_BEFORE_NO_MEASURE}|^(?:an?|any) (?:roll|result) $", 0, words)
    return not (is_only_a_bound or is_compared or subjects.is_in_a_condition(sentence, words))


def _measured(sentence: Sentence, words: int, value: Phrase) -> Subject | None:
    """Finds what is "equal to" the value. If that is only "an amount", the words before it say of what."""
    if things := sentence.match("as many ", words):
        return subjects.subject_at(sentence, things, value.end)
    if amount := sentence.first(_AN_AMOUNT, 0, words):
        return name_of_amount(sentence, amount, value) or object_before(sentence, amount - 1)
    return object_before(sentence, sentence.first(_AFTER_THE_OBJECT, 0, words) or words)


def value_first(sentence: Sentence) -> Iterator[Claim]:
    """Reads "The average of Might and Grace gives your Guard" and "Might + Grace = Guard"."""
    for verb, at in sentence.find(_NAMES_IT):
        start = max((end for _, end in sentence.find(": ", 0, verb)), default=0)
        value, name = sentence.value(start), noun_at(sentence, at)
        if value and name and sentence.skip(", ", value.end) == verb and stands_alone(sentence, start, value):
            yield Claim("formula", subjects.goal_at(sentence, at) or claims.UNNAMED, value.expression, start, name.end)


def unread_definitions(sentence: Sentence) -> Iterator[Claim]:
    """Yields a claim with no expression where "equals" is followed by arithmetic that was not read."""
    for verb, start in sentence.find(_WITH_ARITHMETIC):
        is_working = sentence[verb].word == "=" and not sentence.has(r"[a-z]{3,} [-+*/] |\w+ [-+*/] [a-z]{3,} ", start)
        is_compared = sentence.has(f"{COMPARING}|[#§)] $", 0, verb) or sentence.has(f"or {lexicon.COMPARATIVE}", verb)
        if not (is_working or is_compared or subjects.is_in_a_condition(sentence, verb)):
            yield Claim("formula", claims.UNNAMED, None, verb, len(sentence))
