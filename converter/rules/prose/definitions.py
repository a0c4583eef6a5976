"""Reads sentences that say what a value is: "Guard equals 10 + Wits", "You gain a bonus equal to your level"."""

import re
from collections.abc import Iterator

from converter.rules.prose import claims, lexicon, subjects
from converter.rules.prose.arithmetic import Sentence
from converter.rules.prose.claims import Claim, Subject, formula, has_inputs, stands_alone
from converter.rules.prose.combinations import Phrase
from converter.rules.prose.lexicon import BE, CALCULATED, COMPARING, STATED
from converter.rules.prose.nouns import Noun, has_verb, is_verb, noun_at, noun_before
from converter.rules.prose.procedures import value_at
from converter.rules.prose.remainder import OPERATION
from converter.rules.prose.subjects import clause_start, object_before, subject_before
from converter.rules.prose.variants import variants

_IS_ARITHMETIC = r"[+*±] |plus |minus |# times |(?:multiplied by|divided by|per) # |for (?:each|every) "
_SUBTRACTS = re.compile(r"[A-Z]\w+ [-−–] (?:the |your |their |[A-Z])")
# After a plain "is", these start a likeness, a value from a table, or a kind of thing.
_NO_VALUE = (
    r"(?:half|twice|double|# times) (?:as |(?:\S+ ){0,2}(?:size|height|length|width|age) [^+]*$)"
    rf"|(?<=based on ).*(?:table|chart) |{claims.A_THING}"
)
_AT_MOST = r"(?:up to|no (?:more|greater|higher) than) (?=your |their |its |half |twice )"
_EQUAL_TO = rf"(?:{lexicon.EQUAL_TO}(?:to )?|equal in (?:\S+ ){{1,6}}?to |{_AT_MOST}){lexicon.FOLLOWS}"
# As in "a number of spells | you can prepare | equal to".
_RELATIVE_CLAUSE = r"(?:(?:that |which )?(?:you|it|they|he|she) (?:\w+ ){1,3}|each \w+ |a day )$"
# The thing measured ends early in "a number of runes | into your staff" and "a bonus | to Lore, Craft and Trade".
_BEFORE_A_DETOUR = (
    rf"{subjects.A_NUMBER_OF}(?:\w+ ){{1,3}}?(?=(?:into|onto|in|within|at|, per) (?:(?!equal |and )\S+ ){{1,5}}$)"
    r"|\w+ (?=(?:to|on|against) (?:(?:\w+ ){1,2}, )+(?:\w+ ){1,2}(?:, )?(?:and|or) (?:\w+ ){1,3}$|at a rate $)"
)
_WITH_ARITHMETIC = (
    rf"(?:{STATED}|{CALCULATED}(?:(?<=as )|(?<=by ))|equal to )(?=(?:(?!and |but )[^,;:= ]+ )*?(?:{OPERATION}))"
)
_SAME_RESULT = r"(?:roll|result) equal |\S+ equivalent "
_NAMES_IT = (
    r"(?:gives(?: you)?|determines|yields|represents|is|equals|becomes) (?=your |their |the |called |known as )|= "
)


def definitions(sentence: Sentence) -> Iterator[Claim]:
    for read in (_value_first, _copulas, _measurements, _settings):
        yield from read(sentence)


def _copulas(sentence: Sentence) -> Iterator[Claim]:
    for verb, start in sentence.find(lexicon.COPULA):
        value = value_at(sentence, start)
        if not value or not has_inputs(sentence, value) or _is_no_definition(sentence, verb, value):
            continue
        is_credible = _is_credible if value.is_worked_out else _is_credible_name
        if is_credible(sentence, verb, start, value) and (subject := subject_before(sentence, verb)):
            for each in _each_of(sentence, subject, verb):
                yield from variants(sentence, each, verb, value)


def _is_no_definition(sentence: Sentence, verb: int, value: Phrase) -> bool:
    """Whether a verb compares, or follows a number as in "2 + 3 = 5" and "9 dice = Veteran"."""
    if sentence[verb - 1].word == "that" and is_verb(sentence, value.end):
        return True  # "A die that equals your rank is a hit"
    if sentence[verb].word == "=" and sentence.has(r"(?:^|[,(] |like |or )(?:- )?# (?:† )?(?:\w+ ){1,2}$", 0, verb):
        return True
    return sentence.has(rf"{COMPARING}|[<>] $|(?<!level )(?<!rank )(?<!tier )[#§] (?:† )?$", 0, verb)


def _each_of(sentence: Sentence, subject: Subject, verb: int) -> list[Subject]:
    """Splits a joint subject, as in "Body and Mind Guard are each". Any other subject is left whole."""
    words = (subject.qualifier or "").split()
    is_shared = subject.name and sentence.has("(?:each|both) ", verb - 1, verb + 2)
    if not is_shared or len(words) < 2 or words[0] != "and":
        return [subject]
    shared = words[2:][-1:] if " " not in subject.name else []
    return [Subject(" ".join([subject.name, *shared])), Subject(" ".join(words[1:]))]


def _is_credible(sentence: Sentence, verb: int, start: int, value: Phrase) -> bool:
    """Whether arithmetic after a verb is meant as such. After a plain "is", that takes more."""
    is_sum = sentence.has(_IS_ARITHMETIC, start, value.end) or bool(_SUBTRACTS.search(sentence.text(start, value.end)))
    if sentence.match(f"{STATED}|{CALCULATED}", verb):
        return is_sum or value.names_a_term or sentence.has("# ", start, value.end)
    first = value.nouns[0]
    is_an_adjective = first.start == start and not first.is_term and sentence[start].word not in lexicon.DETERMINERS
    if is_an_adjective or sentence.match(_NO_VALUE, start):
        return False
    is_bonus = claims.is_a_list(sentence, start, value) and not value.nouns[-1].is_measure  # "is Sword +1"
    return stands_alone(sentence, start, value) or (is_sum and not is_bonus)


def _is_credible_name(sentence: Sentence, verb: int, start: int, value: Phrase) -> bool:
    """Whether a verb makes one value equal to another, as in "Your Soak is your Brawn"."""
    noun = value.noun
    if not noun or noun.head in ("type", "name", "kind") or not claims.is_a_quantity(sentence, start, value):
        return False
    if sentence[verb].word == "=":
        return _is_an_equation(noun_before(sentence, verb), noun) and sentence[value.end].kind != "word"
    if sentence.match(STATED, verb):
        return sentence.has("equals? ", verb, start) or noun.is_measure or noun.is_owned
    left = noun_at(sentence, clause_start(sentence, verb))
    return bool(sentence.match(BE, verb) and value.end == len(sentence) and left and _are_two_stats(left, noun))


def _are_two_stats(left: Noun, right: Noun) -> bool:
    if left.name.lower() in lexicon.ANAPHORS or not (right.is_owned and right.is_capitalised):
        return False
    return left.is_owned or (right.is_measure and (left.is_measure or len(left.words) > 1))


def _is_an_equation(left: Noun | None, right: Noun) -> bool:
    """Tells "Soak = Brawn" from a legend, such as "GRD = Guard" or "Grd = Guard"."""
    if not left or not left.is_term or not right.is_term:
        return False
    letters = iter(right.name.lower())
    is_short = left.name.isupper() or all(letter in letters for letter in left.name.lower())
    return not is_short or left.name[0] != right.name[0] or right.name.isupper()


def _measurements(sentence: Sentence) -> Iterator[Claim]:
    """Reads "a bonus equal to your level" and "a number of hounds up to your rank"."""
    for words, start in sentence.find(_EQUAL_TO):
        if sentence.match(_AT_MOST, words) and not sentence.has("number of ", words - 4, words):
            continue
        value = value_at(sentence, start)
        if not value or not has_inputs(sentence, value) or not _measures(sentence, words):
            continue
        is_a_copy = not sentence.match(_SAME_RESULT, words - 1) and claims.is_a_quantity(sentence, start, value)
        # "A roll equal to your skill is a critical hit"
        is_the_subject = is_verb(sentence, value.end) and not has_verb(sentence, 0, words)
        if (is_a_copy or value.is_worked_out) and (not is_the_subject or sentence.has(subjects.A_NUMBER_OF, 0, words)):
            yield from _measured(sentence, words, value)


def _measures(sentence: Sentence, words: int) -> bool:
    """Whether "equal to" gives the size of a thing, and is not part of a comparison or a condition."""
    clause = clause_start(sentence, words)
    # A sentence does not end in the condition that it opens with, even if the comma is missing.
    has_left_the_condition = sentence.has("(?:and|or|to) ", clause, words) if clause else not sentence.has(", ")
    is_a_condition = sentence[clause].word in lexicon.CONDITIONALS and not has_left_the_condition
    return not is_a_condition and not sentence.has(f"{COMPARING}|{BE}$|(?:was|were|be) $", 0, words)


def _measured(sentence: Sentence, words: int, value: Phrase) -> Iterator[Claim]:
    end = words - 1 if sentence[words - 1].word in (",", "(") else words
    subject: Subject | None
    if not words or sentence[words - 1].word in (":", "—", "-"):
        subject = subject_before(sentence, words)
    elif by := sentence.first(r"by (?:an? )?(?:amount|number|value|number of \w+) $", 0, end):
        subject = subjects.change_before(sentence, by) or claims.UNNAMED
    elif verb := sentence.first(f"{BE}(?:at|with) an? (?:value|score|rating) $", 0, end):
        subject = subject_before(sentence, verb)
    else:
        end = next((at for _, at in sentence.find(_BEFORE_A_DETOUR, 0, end)), end)
        subject = object_before(sentence, end) or object_before(sentence, sentence.first(_RELATIVE_CLAUSE, 0, end) or 0)
    yield from variants(sentence, subject or Subject("", is_effect=True), words, value)


def _settings(sentence: Sentence) -> Iterator[Claim]:
    """Reads "Set your Luck to your Charm x 5"."""
    for verb, at in sentence.find(r"(?:set|record|calculate|compute) (?=your |their |the )"):
        noun = noun_at(sentence, at)
        start = sentence.match("(?:to|at|as) ", noun.end) if noun else None
        if noun and start and (value := value_at(sentence, start)) and stands_alone(sentence, start, value):
            yield formula(sentence, Subject(noun.name, noun.alias), verb, value)


def _value_first(sentence: Sentence) -> Iterator[Claim]:
    """Reads "The average of Might and Grace gives your Guard" and "Might + Grace = Guard"."""
    for verb, at in sentence.find(_NAMES_IT):
        start = clause_start(sentence, verb - 1) if sentence[verb].word == "=" else 0
        while sentence[start - 1].word == "-":  # a minus here, and no dash
            start = clause_start(sentence, start - 1)
        at = sentence.skip("called |known as ", at)
        value, name = sentence.value(start), noun_at(sentence, at)
        if not value or not name or sentence.match(lexicon.OPERATOR, name.end):
            continue
        if sentence.skip(", ", value.end) == verb and stands_alone(sentence, start, value):
            yield Claim("formula", subjects.goal_at(sentence, at) or claims.UNNAMED, value.expression, start, name.end)


def unread_definitions(sentence: Sentence) -> Iterator[Claim]:
    """Yields a claim with no expression where "equals" is followed by arithmetic that was not read."""
    for verb, start in sentence.find(_WITH_ARITHMETIC):
        value = value_at(sentence, start)
        is_working = sentence[verb].word == "=" and not sentence.has(r"[a-z]{3,} [-+*/] |\w+ [-+*/] [a-z]{3,} ", start)
        is_compared = sentence.has(f"{COMPARING}|[#§)] $", 0, verb) or sentence.has(f"or {lexicon.COMPARATIVE}", verb)
        is_plain = value and value.end == len(sentence)
        if not (is_working or is_compared or is_plain or subjects.is_in_a_condition(sentence, verb)):
            yield Claim("formula", claims.UNNAMED, None, verb, len(sentence))
