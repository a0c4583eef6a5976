"""Tests quickly whether text could hold a rule. Most text holds none, and this spares it the grammar."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from unicodedata import normalize

from converter.rules.prose import lexicon
from converter.rules.prose.lexicon import CUES, EACH, IDIOMS, Words

# Cues are matched in text that has `#` for each digit and a space for each mark.
_PLAIN = bytes.maketrans(b".,:;()[]*-\n0123456789", b"           ##########")
_COMMON = lexicon.FUNCTION_WORDS | lexicon.AUXILIARIES
_NO_VALUES = _COMMON - lexicon.VALUE_OPENERS | {""}
_NUMBER = rf"(?:\S*#[^# ]* |{Words(*lexicon.CARDINALS, 'another')})"
_AMOUNT = re.compile(rf" {_NUMBER} *(?:\S+ +){{0,6}}$", re.IGNORECASE)
_CONSTANT = re.compile(rf".{{1,60}} (?:of|is|are|equals|to) +(?:#|{Words(*lexicon.CARDINALS)})")
# A sign with a name or a bracket beside it, as in "Wits + 2" and "2 + Wits", but not "2d6 + 2" or "+2 to hit".
_SIGN = re.compile(
    r"""[-−–+×*/÷=←½¼⅓%xX^²$✕·⁄±](?:
    (?<=[=←÷^²✕⁄±]) | (?<=[½¼⅓×])(?:(?<!\d.) | \ ?[^\W\d]{3})
    | (?<=\w·)\w | (?<=\$)[^$]{0,80}\\ | (?<=%)\ (?:of|\() | (?<=/)\d+th
    | (?<=\+)(?<!evel\ \d\+)(?!\ feet)(?:\ ?(?!d\d)[^\W\d] | \ ?[(\[\#&] | /- | \ ?\d+\ ?[*/x])
    | (?<=[^\W\d]\+) | (?<=[^\W\d]\ \+)\  | (?<=[).]\ \+)
    | (?<=[*/])(?:(?<!\d/)\ ?[\d(] | \d+\ (?:of|[A-Za-z]{3}) | (?<=\ .)\  | (?<=\d.)(?![Dd]ay)[A-Za-z])
    | (?<=[xX])(?:(?<=[\d\ A-Z)].)[\ \d(] | (?<=[\d\ A-Z)]x)[A-Z] | \d)
    | (?<=[-−–])(?:(?<=\ .)(?<!\ a\ .)(?<!ive\ .)[\ \d] | (?<=[\dA-Z].)[A-Z]{2} | (?<=[A-Z].)\d))""",
    re.VERBOSE,
)
_SLASHED_RATE = re.compile(r"\d ?[A-Za-z.'’]+/\w|\+1/[a-z]|/ ?(?:level|lvl|rank)")
_REACH = 80  # characters around a cue


def _by_rarest_word() -> dict[bytes, list[str]]:
    """Files each cue under that of its words which is least likely to be in a text."""
    index = defaultdict(list)
    for cue in sorted(CUES, key=len, reverse=True):
        index[max(cue.split(), key=lambda word: (word not in _COMMON, len(word))).encode()].append(cue)
    return index


_CUES = _by_rarest_word()


@lru_cache(maxsize=10_000)  # a paragraph is asked about twice, and is often one sentence
def may_hold_a_rule(text: str) -> bool:
    """Whether text has a sign, or one of the lexicon's `CUES` with the right words around it."""
    # Bytes are translated many times faster than a string.
    line = normalize("NFKC", f" {text} ").replace("’", "'").encode("ascii", "replace").translate(_PLAIN)
    lower = line.lower()
    for word in _CUES.keys() & lower.split():
        if any(found[1] and _is_meant(line, *found.span(1)) for found in _pattern_for(word).finditer(lower)):
            return True
    return bool(_SIGN.search(text) or ("/" in text and _SLASHED_RATE.search(text)))


@cache
def _pattern_for(word: bytes) -> re.Pattern[bytes]:
    """Compiles the cues that are filed under a word. Its idioms come first, so that they hide the cues in them."""
    idioms = "|".join(idiom for idiom in IDIOMS if word.decode() in idiom.split()) or "(?!)"
    return re.compile(f" (?:(?:{idioms})(?![a-z])|({'|'.join(_CUES[word])})(?= ))".encode())


def _is_meant(line: bytes, start: int, end: int) -> bool:
    """Whether the words around a cue are those that the grammar needs with it."""
    cue = line[start:end].decode().lower()
    before, after = line[max(start - _REACH, 0) : start].decode(), line[end + 1 : end + _REACH].decode()
    words = after.partition("  ")[0].split(" ")[:3]
    has_a_capital = any(word[:1].isupper() for word in words)
    opens_a_clause = before[-2:].isspace()
    if cue in lexicon.CUES_BEFORE_A_VALUE:
        return words[0] not in _NO_VALUES
    if cue in lexicon.CUES_BEFORE_A_TERM:
        return has_a_capital or not {"modifier", "bonus", "score", "level"}.isdisjoint(words)
    if cue in lexicon.BASE:
        return _CONSTANT.match(after) is not None
    if cue == "per" and not (has_a_capital or "+" in before or lexicon.GRADES.intersection(words)):
        return False
    if cue in EACH:
        return opens_a_clause or _AMOUNT.search(before) is not None
    return opens_a_clause or cue not in lexicon.CUES_THAT_OPEN
