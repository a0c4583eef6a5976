"""Tests quickly whether text could hold a rule. Most text holds none, and this spares it the grammar."""

import re
from collections import defaultdict
from functools import lru_cache

from converter.rules.prose.lexicon import (
    AUXILIARIES,
    BASE,
    CARDINALS,
    CUES,
    EACH,
    FUNCTION_WORDS,
    IDIOMS,
    NOTE_WORD,
    Words,
)

_COMMON = FUNCTION_WORDS | AUXILIARIES
_PLAIN = bytes.maketrans(b".,:;()[]-*\n0123456789", b"           ##########")
_IDIOMS = [f" {idiom}{'' if idiom.endswith(('#', '#d')) else ' '}".encode() for idiom in sorted(IDIOMS)]
_AMOUNT = rf"(?<!by )(?<![#d])#+[^#d ]* |(?<!by) {Words(*CARDINALS, 'another')}"
_BASE_WORDS = [word.encode() for word in BASE]
_CONSTANT = re.compile(rf" {BASE}.{{1,60}} (?:of|is|are|equals|to) +(?:#|{Words(*CARDINALS)})".encode())
_RATE = re.compile(rf"(?:{_AMOUNT}) *(?:\S+ +){{0,6}}?{EACH}(?!day|turn)".encode())
# A sign with a name or a bracket beside it, as in "Wits + 2" and "2 + Wits", but not "2d6 + 2" or "+2 to hit".
_SIGN = re.compile(
    r"""[-−–+×*/÷=←½¼⅓%xX^²$✕·⁄±](?:
    (?<=[=←÷^²✕⁄±]) | (?<=[½¼⅓×])(?:(?<!\d.) | \ ?[^\W\d]{3})
    | (?<=\w·)\w | (?<=\$)[^$]{0,80}\\ | (?<=%)\ (?:of|\() | (?<=/)\d+th
    | (?<=\+)(?<!evel\ \d\+)(?:\ ?(?!d\d)[^\W\d] | \ ?[(\[\#&] | /- | \ ?\d+\ ?[*/x])
    | (?<=[^\W\d]\+) | (?<=[^\W\d]\ \+)\  | (?<=[).]\ \+)
    | (?<=[*/])(?:(?<!\d/)\ ?[\d(] | \d+\ [A-Za-z]{3} | (?<=\ .)\  | (?<=\d.)(?![Dd]ay)[A-Za-z])
    | (?<=[xX])(?:(?<=[\d\ A-Z)].)[\ \d(] | (?<=[\d\ A-Z)]x)[A-Z] | \d)
    | (?<=[-−–])(?:(?<=\ .)(?<!\ a\ .)(?<!ive\ .)[\ \d] | (?<=[\dA-Z].)[A-Z]{2} | (?<=[A-Z].)\d))""",
    re.VERBOSE,
)
_SLASHED_RATE = re.compile(r"\d ?[A-Za-z.'’]+/\w")
_SEQUEL = re.compile(rf"{str(NOTE_WORD).strip()}|fraction|result|total|remain|add|^(?:this|that|then|next|finally|at)")


def _by_rarest_word(phrases: Words) -> dict[bytes, list[tuple[set[bytes], bytes]]]:
    """Files each phrase, with the set of its words, under the word that is least likely to be in a text."""
    index = defaultdict(list)
    for phrase in phrases:
        rarest = max(phrase.split(), key=lambda word: (word not in _COMMON, len(word)))
        index[rarest.encode()].append((set(phrase.encode().split()), f" {phrase} ".encode()))
    return index


_CUES = _by_rarest_word(CUES)


@lru_cache(maxsize=256)  # a text, its only block and its only sentence are often one string
def may_hold_a_rule(text: str) -> bool:
    """Whether text has a phrase of the lexicon's `CUES`, a sign or a rate."""
    # Bytes are translated many times faster than a string. `casefold` also spells out ligatures.
    line = f" {text.casefold().replace('’', chr(39))} ".encode(errors="replace").translate(_PLAIN)
    words = set(line.split())
    found = [cue for word in words.intersection(_CUES) for parts, cue in _CUES[word] if parts <= words and cue in line]
    rest = _without_idioms(line) if found else b""
    if any(cue in rest for cue in found):
        return True
    if not words.isdisjoint(_BASE_WORDS) and _CONSTANT.search(line):
        return True
    opens_steps = "Take the" in text or ": take " in text
    return opens_steps or _has_a_rate(text, line) or bool(_SIGN.search(text))


def _has_a_rate(text: str, line: bytes) -> bool:
    if "For each" in text or "For every" in text or ("/" in text and _SLASHED_RATE.search(text)):
        return True
    return (b" per " in line or b" for e" in line) and bool(_RATE.search(line))


def _without_idioms(line: bytes) -> bytes:
    for idiom in _IDIOMS:
        line = line.replace(idiom, b" | ")
    return line


def may_finish_a_rule(sentence: str) -> bool:
    """Whether a sentence could round, bound, add to or name the formula before it."""
    return bool(_SEQUEL.search(sentence.lower()))
