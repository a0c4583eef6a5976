"""Tells English from other languages, for the checks that know only English."""

import re

WORD = re.compile(r"[^\W\d_]+")

# Frequent in English, and not words of its neighbours.
_COMMON_WORD = re.compile(r"(?i)\b(?:the|and|your?|with|that|this|from|their|they|its?|to|of|by|when|which|can|are)\b")
_LEAST_SHARE = 0.08
_SENTENCE_END = re.compile(r"(?:^|[.!?:]\s|\n)\W*$")
_LETTERS_ONLY = bytes(byte if bytes([byte]).isalpha() else ord(" ") for byte in range(256)).lower()


def ascii_words(text: str) -> list[bytes]:
    """Gives the runs of ASCII letters in lower case. This is many times quicker than a regular expression."""
    return text.encode(errors="replace").translate(_LETTERS_ONLY).split()


def is_english(prose: str) -> bool:
    return len(_COMMON_WORD.findall(prose)) >= _LEAST_SHARE * len(WORD.findall(prose))


def starts_a_sentence(word: re.Match[str]) -> bool:
    return bool(_SENTENCE_END.search(word.string[max(word.start() - 20, 0) : word.start()]))
