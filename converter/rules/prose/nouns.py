"""Reads noun phrases. With no dictionary, a phrase is a run of words that are in none of the lexicon's classes."""

import re
from typing import NamedTuple

from converter.arithmetic.notation import UNITS
from converter.rules.prose import lexicon
from converter.rules.prose.lexicon import ANYONE, DETERMINERS, FUNCTION_WORDS, MEASURES, OPERATOR, POSSESSIVES
from converter.rules.prose.tokens import Tokens

SUBJECT_WORDS = ("you", "they", "he", "she", "it", "can", "may", "must", "you'll", "they'll")
"""The word after one of these is a verb."""

_VERBS = lexicon.VERBS | lexicon.AUXILIARIES
_OBJECT = rf"[#§] |{lexicon.OWNER}|an? |them "
_BEFORE_NOUNS = POSSESSIVES - {"her"} | {"the", "any"}
_PARTICIPLES = ("modified", "reduced", "increased", "added", "combined")
_ADVERB_ENDINGS = ("ically", "ntally", "ively", "ately", "ently", "antly", "ectly", "ously", "fully", "ingly", "edly")
_PLURAL_NAMES = (MEASURES | UNITS) - {"costs"}
_AFTER_A_NAME = r"[/=] |\* (?!# damage )|\+ (?!# \w)|is |equals "
# The last word of a name and the link to its complement. "Bonus" alone would say nothing in "bonus from armor".
_COMPLEMENT = (
    r"(?!(?:level|modifier|rank|score) (?:of|in) (?:\w+ )?(?:(?:damage|points|dice|h[pd]|xp) |\( \w+ \) .*damage $))"
    r"(?:\S+ of |(?:ranks?|levels?|dots|dice|points|rating|score|value) in |(?:gp|gold|credits) in (?=its |their |the )"
    rf"|points (?:above|below|over|beyond) (?!the (?:first|second) )|\S+ per (?=(?:day|hour|round|turn) {OPERATOR}))"
)
_OF_A_SUBJECT = r"(?:\S+ per |(?<=the )(?:total|base) (?:for|to) )(?=(?:\w+ ){1,3}(?:is |are |equals? |= |\( .* = ))"
_OF_A_LONE_VALUE = r"(?:bonus(?:es)?|modifiers?|penalty|penalties|score|value) (?:for(?! each| every)|from|based on) "
_OWN = r"(?:his or her|her or his|the|your|their|its|his|her) own |his or her |her or his |any (?:\S+ , )+or other "
_AFTER_THE_HEAD = re.compile(r" (?:of|in|on|for|from) .*| [a-z]{2,}[^e ]ed$")
_LAST_WORD = r"(?:modifier|mod|level|score|rating|tier|[a-z]) "  # a single letter, as in "3 + M | fire damage"
_THINGS = r"(?:\w+ )?(?:damage|hp|xp|\w+[^su]s) "
_LONGEST_RUN = 6
_LONGEST_ABBREVIATION = 5


class Noun(NamedTuple):
    words: tuple[str, ...]
    """As written, without determiners and without its owners."""
    start: int
    end: int
    owners: tuple[str, ...] = ()
    """As in "the spell's level". One that could be anyone is left out."""
    is_owned: bool = False
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return " ".join(self.words)

    @property
    def head(self) -> str:
        """Returns the phrase's main word in lower case, such as "level" for "Caster Level of the spell"."""
        return _AFTER_THE_HEAD.sub("", self.name).lower().rpartition(" ")[2]

    @property
    def is_capitalised(self) -> bool:
        return any(word[0].isupper() for word in self.words)

    @property
    def is_measure(self) -> bool:
        """Whether its words alone show it to be a quantity."""
        return self.head in MEASURES or any(map(is_abbreviation, self.words))

    @property
    def is_term(self) -> bool:
        """Whether it is written as a game writes the name of a value."""
        return self.is_owned or self.is_capitalised or self.is_measure


def is_abbreviation(word: str) -> bool:
    return 1 < len(word) <= _LONGEST_ABBREVIATION and word.removesuffix("s").isupper() and word[1].isupper()


def is_content(sentence: Tokens, at: int) -> bool:
    """Whether a token can be part of a name. Capitals make a name of Will or Heal."""
    token = sentence[at]
    if token.kind != "word" or token.word.endswith(_ADVERB_ENDINGS):
        return False
    if token.word in FUNCTION_WORDS:
        return _is_used_as_a_name(sentence, at)
    if token.word not in _VERBS:
        return not _is_used_as_a_verb(sentence, at)
    if token.text[0].isupper() and (at or token.word in ("will", "might") or sentence.match(_AFTER_A_NAME, 1)):
        return True
    return sentence[at - 1].word in _BEFORE_NOUNS or sentence.match("gain per ", at) is not None


def _is_used_as_a_name(sentence: Tokens, at: int) -> bool:
    """Whether a function word is none here: "IN" for Intellect, "Per x 5", "your modified Speed"."""
    token = sentence[at]
    if token.word in _PARTICIPLES:
        return sentence[at - 1].word in _BEFORE_NOUNS | {"total"}
    if token.text == "Per":
        return sentence[at + 1].word not in MEASURES | UNITS
    return is_abbreviation(token.text) and token.word in ("in", "to", "per", "as", "at", "an", "it", "we")


def _is_used_as_a_verb(sentence: Tokens, at: int) -> bool:
    """Whether an unknown word has the ending and the neighbours of "lulls" in "the song lulls 5"."""
    token = sentence[at]
    if not token.text.endswith("s") or token.text.endswith(("ss", "us")) or not token.text.islower():
        return False
    has_object = sentence.match(_OBJECT, at + 1) or sentence[at + 1].text[:1].isupper()
    is_counted = token.word in _PLURAL_NAMES or sentence.has("(?:of|many|#) ", at - 3, at)
    return bool(has_object) and not is_counted


def is_verb(sentence: Tokens, at: int) -> bool:
    word = sentence[at].word
    if word in _VERBS or word in ("equals", "="):
        return not is_content(sentence, at)
    return word not in FUNCTION_WORDS and _is_used_as_a_verb(sentence, at)


def has_verb(sentence: Tokens, start: int, end: int) -> bool:
    return any(is_verb(sentence, at) for at in range(start, end))


def noun_at(sentence: Tokens, start: int, *, as_value: bool = False) -> Noun | None:
    """Reads a phrase with its complements. A value ends before what it counts: "your Wits modifier | hit points"."""
    noun = _simple_noun(sentence, start, as_value)
    links = f"{_COMPLEMENT}|{_OF_A_LONE_VALUE if as_value else _OF_A_SUBJECT}"
    while noun and len(noun.words) <= _LONGEST_RUN and (at := sentence.match(links, noun.end - 1)):
        more = _simple_noun(sentence, at, as_value)
        if not more or (sentence[at - 1].word == "in" and not more.is_term and sentence[at].word not in DETERMINERS):
            break  # "your level | in feet"
        words = () if more.name.lower() in ANYONE else (sentence[at - 1].word, *more.owners, *more.words)
        noun = Noun(noun.words + words, start, more.end, noun.owners, noun.is_owned or more.is_owned, more.aliases)
    return noun


def _simple_noun(sentence: Tokens, start: int, as_value: bool) -> Noun | None:
    at, owners, is_owned = _past_owners(sentence, start)
    end = _run_end(sentence, at)
    if end == at:
        return None
    end = _value_end(sentence, at, end) if as_value else end
    words = tuple(token.text for token in sentence.tokens[at:end] if token.kind != "mark")
    if sentence.match(r"\( \w+ \) ", end) and is_abbreviation(sentence[end + 1].text):
        return Noun(words, start, end + 3, owners, is_owned, aliases=(sentence[end + 1].text,))
    return Noun(words, start, end, owners, is_owned)


def _past_owners(sentence: Tokens, at: int) -> tuple[int, tuple[str, ...], bool]:
    """Reads "your" or "the spell's". Gives the next token, the owners that matter, and whether there is any owner."""
    is_owned = False
    while sentence[at].word in DETERMINERS and not is_content(sentence, at):
        is_owned |= sentence[at].word in POSSESSIVES
        at = sentence.match(_OWN, at) or at + 1
    owners: list[str] = []
    while sentence[end := _run_end(sentence, at)].kind == "owner" and len(owners) < _LONGEST_RUN:
        if sentence[end].text.lower().removesuffix("s") not in ANYONE:
            owners += (token.text for token in sentence.tokens[at : end + 1])
        at, is_owned = sentence.skip(r"own |\( (?:[a-z]+ ){1,3}\) ", end + 1), True
    return at, tuple(owners), is_owned


def _run_end(sentence: Tokens, start: int) -> int:
    at = start
    while at - start < _LONGEST_RUN and is_content(sentence, at):
        at += 1
        # "Wits (Notice) modifier"
        aside = sentence[at].word == "(" and sentence.match(r"\( (?:\w+ ){1,3}\) ", at)
        if aside and sentence[at + 1].text[0].isupper() and sentence[aside].word in MEASURES | {"check"}:
            at = aside
    return at


def _value_end(sentence: Tokens, start: int, end: int) -> int:
    """Finds where the name of a value ends, and the things that it counts begin: "your Wits | pack slots"."""
    is_definite = sentence[start - 1].word in ("the", "that", "of") or sentence.match(OPERATOR, end)
    for at in range(start + 1, end):
        last, following = sentence[at - 1], sentence[at]
        may_end = last.word in ("bonus", "rank", "value") or last.text[0].isupper()
        is_plain = following.text.islower() or last.text.isupper()
        are_things = following.word in UNITS or (is_plain and not is_definite and sentence.match(_THINGS, at))
        if following.word not in MEASURES and (sentence.match(_LAST_WORD, at - 1) or (may_end and are_things)):
            return at
    return end


def noun_before(sentence: Tokens, end: int) -> Noun | None:
    """Reads the phrase that ends just before the token `end`."""
    start = end - 3 if sentence.match(r"\( \w+ \) ", end - 3) else end
    while is_content(sentence, start - 1) or sentence[start - 1].kind == "owner":
        start -= 1
    if sentence[start - 1].word in DETERMINERS:
        start -= 1
    noun = _simple_noun(sentence, start, as_value=False)
    return noun if noun and noun.end == end else None
