"""Numbers in words, and which language's words to look for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from converter.lint.checks.translations.numbers.languages import LANGUAGES, Language
from converter.markup.tags import TAG
from converter.model import Pack

HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "億": 10**8, "亿": 10**8}
_HAN_DIGITS = {character: value for value, character in enumerate("〇一二三四五六七八九")} | {"零": 0, "两": 2, "兩": 2}
_HAN_HINTS: dict[str, tuple[float, ...]] = {
    "半": (0.5, 2, 50),
    "ダース": (12,),
    "ふた": (2,),
    "ひと": (1,),
    "みっ": (3,),
}
_HAN_HINTS |= dict.fromkeys("倍両双雙", (2, 200))
_HAN = re.compile(rf"[{''.join((*_HAN_DIGITS, *HAN_SCALES))}]{{1,20}}|{'|'.join(_HAN_HINTS)}")
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})(?:e|er|re|ème)?")
_WORD = re.compile(r"[^\W\d_\u2e80-\ud7ff²³]+")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]")
_UNSPACED_CODES = ("ja", "jp", "zh", "cn")
_LONGEST_NUMBER = 12
_SAMPLED_TEXTS = 200
_LEAST_COMMON = 0.12


class Spelled(NamedTuple):
    start: int
    end: int
    values: tuple[float, ...]
    is_cardinal: bool
    """Surely a number, as "three" is and "a" or "double" need not be."""


class Vocabulary:
    """The number words of one language or, if it is not known, of all."""

    def __init__(self, languages: Sequence[Language], is_known: bool) -> None:
        self.is_known = is_known
        self._languages = languages
        self._cardinals: dict[str, int] = {}
        for language in languages:
            lists = ((language.units, range(20)), (language.tens, range(20, 100, 10)))
            for words, values in (*lists, (language.scales, (100, 1000, 10**6))):
                for spellings, value in zip(words.split(), values, strict=False):
                    self._cardinals |= dict.fromkeys(spellings.split("|"), value)
        self._stem = re.compile("|".join(sorted(self._cardinals, key=len, reverse=True)) or "(?!)")
        self._joiners = {language.joiner for language in languages}
        self._hints = [
            (tuple(map(float, values.split(","))), re.compile(pattern))
            for language in languages
            for values, pattern in (hint.split("=") for hint in language.hints.split())
        ]
        self._hinted = lru_cache(maxsize=50_000)(self._hinted_by)

    def find(self, text: str) -> Iterator[Spelled]:
        run: list[re.Match[str]] = []
        for word in _WORD.finditer(text):
            is_cardinal = word[0].lower() in self._cardinals
            if run and is_cardinal and not (len(run) < _LONGEST_NUMBER and self._are_joined(run[-1], word)):
                yield from self._read(run)
                run = []
            if is_cardinal:
                run.append(word)
            elif values := self._hinted(word[0]):
                yield Spelled(*word.span(), values, False)
        yield from self._read(run)
        for han in _HAN.finditer(text):
            yield Spelled(*han.span(), _HAN_HINTS.get(han[0]) or _han_readings(han[0]), False)

    def scale_at(self, text: str, offset: int) -> tuple[int, int]:
        """The "million" after a number, or 1, and where it ends."""
        word = _WORD.match(text, offset + text.startswith(" ", offset))
        scale = self._cardinals.get(word[0].lower(), 1) if word else 1
        return (scale, word.end()) if word and scale >= 100 else (1, offset)

    def has_arithmetic(self, name: str) -> bool:
        return any(each.values != (1,) for each in self.find(name))

    def _are_joined(self, before: re.Match[str], after: re.Match[str]) -> bool:
        gap = after.string[before.end() : after.start()] if after.start() - before.end() <= 5 else "."
        if gap.strip(" -") not in self._joiners | {""}:
            return False
        first, second = (self._cardinals[word[0].lower()] for word in (before, after))
        is_sum = first >= 10 and second < first and first % 10 == 0
        return is_sum or (gap in " -" and (second >= 100 or (first, second) == (4, 20)))

    def _read(self, run: list[re.Match[str]]) -> Iterator[Spelled]:
        parts = [self._cardinals[word[0].lower()] for word in run]
        if parts:
            total = _total(parts)
            yield Spelled(run[0].start(), run[-1].end(), (total,), self.is_known and total > 1)
        # "Twenty and five" may be two numbers after all.
        yield from (Spelled(*word.span(), (part,), False) for word, part in zip(run, parts, strict=True) if run[1:])

    def _hinted_by(self, word: str) -> tuple[float, ...]:
        lower = unicodedata.normalize("NFC", word.lower())
        found = [value for values, pattern in self._hints if pattern.fullmatch(lower) for value in values]
        if (roman := _ROMAN.fullmatch(word)) and (roman[1] or roman[2]):
            ones = {"IX": 9, "IV": 4}.get(roman[2]) or 5 * roman[2].count("V") + roman[2].count("I")
            found.append(10 * len(roman[1]) + ones)
        for language in self._languages:
            found += self._derived(lower, language)
        return tuple(dict.fromkeys(found))

    def _derived(self, word: str, language: Language) -> list[float]:
        """As "sixth" and "fünfundzwanzig" are, from number words."""
        parts: list[int] = []
        rest = word
        while (stem := self._stem.match(rest)) and len(parts) < (_LONGEST_NUMBER if language.compounds else 1):
            parts.append(self._cardinals[stem[0]])
            rest = rest[stem.end() :]
            rest = rest.removeprefix(language.joiner) if language.compounds else rest
        return [_total(parts)] if parts and (not rest or re.fullmatch(language.endings, rest)) else []


def _total(parts: Iterable[int]) -> float:
    done = current = 0
    for part in parts:
        if part >= 1000:
            done, current = done + (current or 1) * part, 0
        elif part == 100:
            current = (current or 1) * part
        elif part == 20 and current % 100 == 4:
            current += 76  # quatre-vingt
        else:
            current += part
    return done + current


def _han_readings(numeral: str) -> tuple[float, ...]:
    """Two digits in a row are also a rough range: 二三 is "two or three"."""
    digits = [_HAN_DIGITS[each] for each in numeral if each in _HAN_DIGITS]
    return (han_value(numeral), *(digits if len(digits) == len(numeral) == 2 else ()))


def han_value(numeral: str, lead: float = 0) -> float:
    """Of 三千二百, or of 万5000 after a `lead` in digits."""
    done, section, digits = 0.0, 0.0, lead
    for character in numeral:
        scale = HAN_SCALES.get(character)
        if not scale:
            digits = digits * 10 + (int(character) if character.isdecimal() else _HAN_DIGITS[character])
        elif scale < HAN_SCALES["万"]:
            section, digits = section + (digits or 1) * scale, 0
        else:
            done, section, digits = done + (section + digits or 1) * scale, 0, 0
    return done + section + digits


def vocabulary_of(pack: Pack) -> Vocabulary:
    """By its commonest words or, where it has too few, by the name of its folder."""
    texts = (passage.html for document in pack.documents for each in document.walk() for passage in each.passages)
    sample = TAG.sub(" ", " ".join(text[:2000] for text in islice(texts, _SAMPLED_TEXTS))).lower()
    words = Counter(_WORD.findall(sample))
    if len(_UNSPACED.findall(sample)) > words.total():
        return _vocabulary("ja")
    scores = {code: sum(words[word] for word in each.common.split()) for code, each in LANGUAGES.items()}
    best = max(scores, key=scores.__getitem__)
    folders = [re.split("[-_]", part)[0] for part in pack.documents[0].file.name.lower().split("/")[-3:-1]]
    named = next((code for code in reversed(folders) if code in (*LANGUAGES, *_UNSPACED_CODES)), "")
    is_clear = scores[best] >= max(_LEAST_COMMON * words.total(), 3)
    # A translation that is under way is mostly still English.
    return _vocabulary(named if named and (best == "en" or not is_clear) else best if is_clear else "")


@cache
def _vocabulary(code: str) -> Vocabulary:
    if not code:
        return Vocabulary(list(LANGUAGES.values()), is_known=False)
    return Vocabulary([LANGUAGES[each] for each in dict.fromkeys(("en", code)) if each in LANGUAGES], is_known=True)
