"""Noun phrases. With no dictionary, a phrase is a run of words that belong to none of the closed classes."""

import re
from typing import NamedTuple

from converter.arithmetic.notation import UNITS
from converter.rules.prose.tokens import Sentence
from converter.rules.prose.words import (
    ANYONE,
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    MEASURES,
    POSSESSIVES,
    VERBS,
)

OPERATOR = r"(?:[-+*/^] |plus |minus |times (?!per |a |each |equal )|multiplied by |divided by )"

_OPENERS = POSSESSIVES | {"the", "a", "an", "them"}
_BEFORE_NOUNS = POSSESSIVES - {"her"} | {"the", "any"}
_LONGEST_RUN = 6
_MOST_COMPLEMENTS = 2
_LONGEST_ABBREVIATION = 5
_ADVERB_ENDINGS = ("ically", "ntally", "ively", "ately", "ently", "antly", "ectly", "ously", "fully", "ingly", "edly")
_AMOUNTS = ("damage", "points", "hp", "xp")
_AFTER_A_NAME = r"[*/=] |\+ (?!# \w)|is |equals "
_UNSPECIFIC = r"(?:bonus(?:es)?|modifiers?|penalty|penalties|score|rating|value) (?:for|from|based on) "
_RANKED = r"(?:ranks?|levels?|dots|dice|points|rating|score|value) in "


class Noun(NamedTuple):
    words: tuple[str, ...]
    """As written, without determiners and without its owners."""
    start: int
    end: int
    owners: tuple[str, ...] = ()
    """As in "the spell's level"; one that could be anyone is left out."""
    is_owned: bool = False
    is_capitalised: bool = False
    alias: str | None = None

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def is_measure(self) -> bool:
        """Whether its words alone show it to be a quantity."""
        head = re.split(" (?:of|in|on|for|from) ", self.name.lower())[0].rpartition(" ")[2]
        return head in MEASURES or is_abbreviation(self.words[-1])

    @property
    def is_term(self) -> bool:
        """Whether it is written as a game writes the name of a value."""
        return self.is_measure or self.is_owned or self.is_capitalised


def is_abbreviation(word: str) -> bool:
    return 1 < len(word) <= _LONGEST_ABBREVIATION and word.removesuffix("s").isupper() and word[1].isupper()


def is_content(sentence: Sentence, at: int) -> bool:
    """Whether the token can be part of a name. Capitals make a name of Will or Heal."""
    token = sentence[at]
    if token.kind != "word" or token.word.endswith(_ADVERB_ENDINGS):
        return False
    if token.word in FUNCTION_WORDS:
        is_short_name = is_abbreviation(token.text) and token.word in ("in", "to", "per", "as", "at", "an", "it", "we")
        return is_short_name or (token.text == "Per" and sentence[at + 1].word not in MEASURES | UNITS)
    if token.word not in AUXILIARIES and token.word not in VERBS:
        return not _stands_as_a_verb(sentence, at)
    if token.text[0].isupper() and (at or token.word in ("will", "might") or sentence.match(_AFTER_A_NAME, 1)):
        return True
    before, after = sentence[at - 1].word, sentence[at + 1].word
    return before in _BEFORE_NOUNS or (token.word == "gain" and after == "per")


def _stands_as_a_verb(sentence: Sentence, at: int) -> bool:
    """Whether an unknown word has the ending and the neighbours of "absorbs" in "the ward absorbs 5"."""
    token, before, after = sentence[at], sentence[at - 1], sentence[at + 1]
    if not token.text.endswith("s") or token.text.endswith(("ss", "us")) or not token.text.islower():
        return False
    has_object = after.kind in ("number", "dice") or after.word in _OPENERS or after.text[:1].isupper()
    has_object |= after.word == "you" and not is_verb(sentence, at + 2) and before.text[:1].isupper()
    has_subject = before.kind == "word" and before.word not in FUNCTION_WORDS - {"it", "he", "she"}
    is_counted = token.word in MEASURES or token.word in UNITS or sentence.has("(?:of|many|#) ", at - 3, at)
    return has_object and has_subject and not is_counted


def is_verb(sentence: Sentence, at: int) -> bool:
    word = sentence[at].word
    if word in VERBS or word in AUXILIARIES or word in ("equals", "="):
        return not is_content(sentence, at)
    return word not in FUNCTION_WORDS and _stands_as_a_verb(sentence, at)


def noun_at(sentence: Sentence, start: int, *, as_value: bool = False) -> Noun | None:
    """The phrase with its "of" complements. A value ends before what it counts: "your Wits modifier | hit points"."""
    noun = _simple_noun(sentence, start, as_value)
    for _ in range(_MOST_COMPLEMENTS):
        if not noun or not _takes_a_complement(sentence, noun, as_value):
            break
        link = sentence.skip("based ", noun.end)
        complement = _simple_noun(sentence, link + 1, as_value)
        if not complement or complement.name.lower() in ANYONE:
            return noun._replace(end=complement.end) if complement else noun
        is_counted = as_value and noun.words[-1] in ("level", "modifier") and complement.words[-1].lower() in _AMOUNTS
        is_plain = not complement.is_term and sentence[complement.start].word not in DETERMINERS
        if is_counted or (sentence[noun.end].word == "in" and is_plain):
            break
        noun = noun._replace(
            words=(*noun.words, sentence[link].word, *complement.owners, *complement.words),
            end=complement.end,
            is_owned=noun.is_owned or complement.is_owned,
            is_capitalised=noun.is_capitalised or complement.is_capitalised,
            alias=noun.alias or complement.alias,
        )
    return noun


def _takes_a_complement(sentence: Sentence, noun: Noun, as_value: bool) -> bool:
    """As in "level of the spell", "ranks in Stealth", and "bonus from armor", where "bonus" alone would say nothing."""
    is_bare = as_value and len(noun.words) == 1 and not noun.owners and sentence.match(_UNSPECIFIC, noun.end - 1)
    is_part = noun.name in UNITS and sentence.match("in (?:its|their|the) ", noun.end)  # "gp in its price"
    return bool(is_bare or is_part or sentence[noun.end].word == "of" or sentence.match(_RANKED, noun.end - 1))


def _simple_noun(sentence: Sentence, start: int, as_value: bool) -> Noun | None:
    at, is_owned = start, False
    while sentence[at].word in DETERMINERS and not is_content(sentence, at):
        is_owned |= sentence[at].word in POSSESSIVES
        at = sentence.match(r"(?:his or her|her or his) |(?:the|your|their|its) own ", at) or at + 1
    owners: list[str] = []
    end = _run_end(sentence, at)
    while sentence[end].kind == "owner" and len(owners) < _LONGEST_RUN:
        if sentence[end].text.lower().removesuffix("s") not in ANYONE:
            owners += (sentence[index].text for index in range(at, end + 1))
        at, is_owned = sentence.skip("own ", end + 1), True
        end = _run_end(sentence, at)
    if end == at:
        return None
    if as_value and (sentence[end - 1].word == "damage" or not sentence.match(OPERATOR, end)):
        is_definite = sentence[at - 1].word in ("the", "that", "of") or bool(sentence.match(OPERATOR, end))
        end = _value_end(sentence, at, end, is_definite)
    run = [sentence[index] for index in range(at, end) if sentence[index].kind != "mark"]
    is_capitalised = any(token.text[0].isupper() for token in run)
    alias = None
    if sentence.match(r"\( \w+ \) ", end) and _abbreviates(sentence[end + 1].text, run[0].text):
        alias, end = sentence[end + 1].text, end + 3
    return Noun(tuple(token.text for token in run), start, end, tuple(owners), is_owned, is_capitalised, alias)


def _abbreviates(short: str, first_word: str) -> bool:
    return is_abbreviation(short) or (len(short) <= _LONGEST_ABBREVIATION and short[:2] == first_word[:2])


def _run_end(sentence: Sentence, start: int) -> int:
    at = start
    while at - start < _LONGEST_RUN and is_content(sentence, at):
        if at > start and sentence.match(r"(?:combined|averaged) (?![a-z])", at):
            break
        at += 1
        # "Wits (Notice) modifier"
        aside = sentence.match(r"\( (?:\w+ ){1,3}\) ", at)
        if aside and sentence[at + 1].text[0].isupper() and sentence[aside].word in MEASURES | {"check"}:
            at = aside
    return at


def _value_end(sentence: Sentence, start: int, end: int, is_definite: bool) -> int:
    for at in range(start + 1, end):
        before, token = sentence[at - 1], sentence[at]
        if token.word in UNITS and (before.word in MEASURES or before.text[0].isupper()):
            return at
        if before.word in ("modifier", "mod", "level", "score", "rating", "tier") and token.word not in MEASURES:
            return at
        is_counted = sentence.match(r"(?:\w+ )?damage |\w+ points |\w+[^su]s ", at) and token.word not in MEASURES
        if is_abbreviation(before.text) and not is_definite and _ends_in_things(sentence, at, end):
            return at
        ends_a_term = before.text[0].isupper() or (before.word in ("bonus", "rank") and at > start + 1)
        if is_counted and token.text.islower() and ends_a_term and not is_definite:
            return at
    return end


def _ends_in_things(sentence: Sentence, start: int, end: int) -> bool:
    """As in "pack slots" and "HP", but not "skill ranks"."""
    words = [sentence[at].word for at in range(start, end)]
    return (words[-1].endswith("s") or words[-1] in _AMOUNTS) and MEASURES.isdisjoint(words)


def noun_before(sentence: Sentence, end: int) -> Noun | None:
    """The phrase that ends just before the token `end`."""
    start = end
    if sentence.match(r"\( \w+ \) ", end - 3):
        start -= 3
    while is_content(sentence, start - 1) or sentence[start - 1].kind == "owner":
        start -= 1
        if sentence[start - 1].word in ("you", "they", "he", "she", "it", "can", "may", "must"):
            start += 1  # that was a verb
            break
    start -= sentence[start - 1].word in DETERMINERS
    noun = _simple_noun(sentence, start, as_value=False)
    return noun if noun and noun.end == end else None
