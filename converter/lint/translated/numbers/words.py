"""Reads numbers in words, and finds which language's words to look for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

from text_to_num import Occurence, Token, find_numbers  # type: ignore[import-untyped]

from converter.lint.translated.numbers.languages import LANGUAGES
from converter.model import Passage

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
_LONGEST_NUMBER, _LONGEST_WORD = 12, 60
_SCALES = (100, 1000, 10**6, 10**9)
_WORDS_REMEMBERED = 50_000
_SAMPLED_TEXTS = 200
_LEAST_COMMON = 0.12


class Spelled(NamedTuple):
    start: int
    end: int
    values: tuple[float, ...]
    is_cardinal: bool
    """Surely a number, as "three" is and "a" or "double" need not be."""


class _Token(Token):  # type: ignore[misc]
    """A word, as text2num takes it."""

    def __init__(self, word: str) -> None:
        self._word = word

    def text(self) -> str:
        return self._word


class Vocabulary:
    """The number words of one language, and of English. If the language is not known, those of all."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.is_known = bool(code)
        self._codes = [each for each in dict.fromkeys((code, "en")) if each in LANGUAGES] if code else list(LANGUAGES)
        self._common = frozenset(LANGUAGES[code].common.split() if code in LANGUAGES else ())
        self._hints = [
            (tuple(map(float, values.split(","))), re.compile(pattern))
            for each in self._codes
            for values, pattern in (hint.split("=") for hint in LANGUAGES[each].hints.split())
        ]
        self._hinted = lru_cache(maxsize=_WORDS_REMEMBERED)(self._values_of)

    def find(self, text: str) -> Iterator[Spelled]:
        words = list(_WORD.finditer(text))
        reached = 0
        for place, word in enumerate(words):
            values = self._hinted(word[0])
            if not values:
                continue
            number = self._number_at(words[place : place + _LONGEST_NUMBER]) if word.start() >= reached else None
            if number:
                reached = number.end
                yield number
            # "Twenty and five" may be two numbers after all.
            if not number or number.end > word.end():
                yield Spelled(*word.span(), values, False)
        for han in _HAN.finditer(text):
            yield Spelled(*han.span(), _HAN_HINTS.get(han[0]) or _han_readings(han[0]), False)

    def scale_at(self, text: str, offset: int) -> tuple[float, int]:
        """Gives the "million" after a number, or 1, and where it ends."""
        word = _WORD.match(text, offset + 1 if text.startswith(" ", offset) else offset)
        if word and self._hinted(word[0]):
            number = self._number_at([word])
            if number and number.values[0] in _SCALES:
                return number.values[0], word.end()
        return 1, offset

    def has_arithmetic(self, name: str) -> bool:
        return any(each.values != (1,) for each in self.find(name))

    def is_language_of(self, words: Sequence[str]) -> bool:
        """Whether a sentence, in lower case, is plainly in this language."""
        common = [word for word in words if word in self._common]
        return len(set(common)) >= 3 and len(common) >= 2 * _LEAST_COMMON * len(words)

    def _number_at(self, words: list[re.Match[str]]) -> Spelled | None:
        """Reads the cardinal number that starts with the first of the words, if one does."""
        run = words[:1]
        for word in words[1:]:
            if word.string[run[-1].end() : word.start()] not in (" ", "-"):
                break
            run.append(word)
        for code in self._codes:
            found = _read([word[0] for word in run], code)
            if found and not found.is_ordinal:
                is_sure = self.is_known and found.value > 1
                return Spelled(run[0].start(), run[found.end - 1].end(), (found.value,), is_sure)
        return None

    def _values_of(self, word: str) -> tuple[float, ...]:
        """Gives each number that one word may stand for."""
        lower = unicodedata.normalize("NFC", word.lower())
        found = [value for values, pattern in self._hints if pattern.fullmatch(lower) for value in values]
        found += _roman_values(word)
        for code in self._codes:
            found += _values_by_stem(lower, code)
        return tuple(dict.fromkeys(found))


def _read(words: list[str], code: str) -> Occurence | None:
    found = find_numbers([_Token(word) for word in words], code, 0)
    return found[0] if found and found[0].start == 0 else None


def _values_by_stem(word: str, code: str) -> list[float]:
    """Reads a number word, which may have an ending, as "sixfold" and "dreimal" do."""
    endings = LANGUAGES[code].endings
    for length in range(min(len(word), _LONGEST_WORD), 1, -1):
        has_ending = length == len(word) or re.fullmatch(endings, word[length:])
        if has_ending and (found := _read([word[:length]], code)):
            return [found.value]
    return []


def _roman_values(word: str) -> list[float]:
    roman = _ROMAN.fullmatch(word)
    if not roman or not (roman[1] or roman[2]):
        return []
    ones = {"IX": 9, "IV": 4}.get(roman[2]) or 5 * roman[2].count("V") + roman[2].count("I")
    return [10 * len(roman[1]) + ones]


def _han_readings(numeral: str) -> tuple[float, ...]:
    """Reads a Chinese numeral. Two digits in a row are also a rough range: 二三 is "two or three"."""
    digits = [_HAN_DIGITS[each] for each in numeral if each in _HAN_DIGITS]
    return (han_value(numeral), *(digits if len(digits) == len(numeral) == 2 else ()))


def han_value(numeral: str, lead: float = 0) -> float:
    """Gives the value of 三千二百, or of 万5000 after a `lead` in digits."""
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


def vocabulary_of(passages: Iterable[Passage], stated_code: str) -> Vocabulary:
    """Finds the language of some texts by their commonest words. Where those leave doubt, the stated one is taken."""
    sample = " ".join(passage.parsed.text[:2000] for passage in islice(passages, _SAMPLED_TEXTS)).lower()
    words = Counter(_WORD.findall(sample))
    if len(_UNSPACED.findall(sample)) > words.total():
        return _vocabulary("ja")
    scores = {code: sum(words[word] for word in each.common.split()) for code, each in LANGUAGES.items()}
    best = max(scores, key=scores.__getitem__)
    is_clear = scores[best] >= max(_LEAST_COMMON * words.total(), 3)
    stated = re.split("[-_]", stated_code.lower())[0]
    # A translation that is under way is mostly still English.
    if is_clear and not (best == "en" and stated):
        return _vocabulary(best)
    return _vocabulary(stated if stated in (*LANGUAGES, *_UNSPACED_CODES) else "")


@cache
def _vocabulary(code: str) -> Vocabulary:
    return Vocabulary(code)
