"""Splits text into sentences and a sentence into tokens, and matches patterns over the tokens."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate
from typing import Literal
from unicodedata import normalize

from converter.arithmetic.notation import PLAIN_SIGNS, VULGAR, numeral
from converter.rules.prose.lexicon import CARDINALS, DENOMINATORS, ORDINALS
from converter.rules.prose.tex import without_tex


@dataclass(frozen=True, slots=True)
class Token:
    kind: Literal["word", "owner", "number", "dice", "sign", "mark", "end"]
    """An `owner` is a word with a possessive ending."""
    text: str
    word: str
    """What patterns see: the text in lower case, `#` for a number and `§` for dice."""
    value: Fraction = Fraction(0)
    """Of a number, and of an ordinal such as "3rd"."""


# Past this a sentence is a list or noise. The bound keeps all work on a text linear in its length.
LONGEST_SENTENCE = 700

_SIGNS = PLAIN_SIGNS | str.maketrans("–[]{}【】←@_", "-()()()=  ")
_QUOTED = re.compile(r""" ["“']([A-Za-z][A-Za-z ]{0,40})["”'](?![A-Za-z])""")
_TIMES = re.compile(
    r"x(?:(?<=[\d)\s]x)(?=[\s\d(A-Z])|(?<=[A-Z]{2}x)(?=[\d ])|(?<=[a-z]{3}x)(?=\d))"
    r"|X(?:(?<=[\d)] X)(?= )|(?<=\dX)(?=\d)|(?<= X)(?= ?\d))"
)
# The star of a footnote, "Sure Feet* (Ex)", and the plus of "12+ ranks" are no operators.
_NO_SIGN = re.compile(
    r"\*(?<=[a-z]\*)(?=[ ,.)]|$)|\+(?:(?<=evel \d\+)|(?<=evel \d\d\+))"
    r"|\+(?<=\d\+)(?= (?:[a-z]+[^s ]s|on|or|and|to|feet|dice)\b|[,.:)]|$)"
)
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TOKEN = re.compile(
    rf"""(?P<plain>(?!(?i:{_ONES}|mins?)\ )[A-Za-z][a-z]*+(?=[\ ,):]|\.$))
    |(?P<minutes>(?<=\d\ )min(?:s\b|\.?(?=/|\ \+)))|(?P<it>\b[Ii]t(?='s\b))|(?P<is>(?<=\b[Ii]t)'s\b)
    |(?P<dice>\d{{0,3}}[dD](?:[1-9]\d{{0,2}}(?:\b|(?=[a-z]p\b))|[1-9]\d?(?=s\b)s|%))
    |(?P<mixed>(?:\d(?:-\ ?|\ ))?(?<![\d/])[1-9]/(?:10{{1,2}}|20|[2-9]
        |[1-9]\d{{1,3}}(?=th|\ (?:of|the|your|its)\ ))(?:th|rd)?s?\b(?!/)
        |(?i:one[-\ ]and[-\ ](?:a|one)[-\ ]half))
    |(?P<part>(?i:(?:{_ONES})[-\ ]\ ?(?:{"|".join(DENOMINATORS)})s?\b(?!-)))
    |(?P<word>(?:\d+\^?(?:st|nd|rd|th)\b\^?|\d+-(?=[a-z]{{2}})(?!d\d)|(?![{VULGAR}²³¹])[^\W\d_])
        (?:[^\W\d²³¹]|[\u0300-\u036f]|'(?=\w)|(?<=s)'|(?<=[a-z])-(?=[^\W\d])(?![dD]\d)|-(?=[a-z]{{2}})
        |(?<=[^\W\d]{{2}})-\s(?=[a-z]{{2}})(?!(?:and|or|to|the|your|their|half)\b)|(?<=his)/(?=her)|(?<=[A-Z]{{3}})\d\b)*+
        (?:(?<=[a-z]{{5}})\d{{3,}})?(?:\.(?=\ ?[a-z+*/,-]|\ \([a-z]))?)
    |(?P<number>\d{{0,9}}[{VULGAR}]|\d{{1,3}}(?:,\d{{3}}){{1,4}}(?!\d)|\d{{0,9}}\.\d{{1,9}}|(?<![(,])\d,\d\d?\b(?!,)|\d{{1,15}})
    |(?P<ft>(?<=\d)['′](?!\w))|(?P<inches>(?<=\d)["″”](?=\ (?:[+x*]|plus|per)))|(?P<count>\#(?=\ of\ ))
    |(?P<mark>\S)""",
    re.VERBOSE,
)
_BREAK = re.compile(
    r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\b[Mm]in\.)(?<!\b[Mm]ax\.)[\"”’)]?\s++(?![a-z+×*/−–-]|\([a-z])"
    r"|;\s(?![^()]{0,80}\)|this is|the (?:total|result) is)|\n(?<![-+×*/÷=−]\n)(?<![-+×*/÷=−] \n)"
    r"(?![+×*/÷=−]|- |plus |minus |times |divided |multiplied |rounded )|\s(?:[|•]\s|/\s(?=\w+:))"
)


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each sentence. A line break ends a sentence unless an operator carries it on."""
    start = 0
    for gap in _BREAK.finditer(text):
        yield start, gap.start() + len(gap[0].rstrip().rstrip(";|•/").rstrip())
        start = gap.end()
    yield start, len(text)


class Tokens:
    """`sentence[i]` is a token; past either end it is one of the kind `end`, so that looking around is always safe.

    A pattern is a regular expression over the tokens' `word`s, each followed by one space.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        plain = _TIMES.sub("*", (without_tex(source) if "$" in source else source).translate(_SIGNS))
        self._matches = list(_TOKEN.finditer(_NO_SIGN.sub("†", _QUOTED.sub(r"  \1 ", plain))))
        self.tokens = [_token(found.lastgroup, found[0]) for found in self._matches]
        while self.tokens and self.tokens[-1].text in ".!?*†‡¹":
            self.tokens.pop()
        self._length = len(self.tokens)
        words = [token.word for token in self.tokens]
        self._line = " ".join(["", *words, ""])
        self._offsets = list(accumulate([len(word) + 1 for word in words], initial=1))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int) -> Token:
        return self.tokens[index] if 0 <= index < self._length else _END

    def match(self, pattern: str, at: int) -> int | None:
        """Matches a pattern at the token `at`. Returns the index of the token after the match, or None."""
        if 0 <= at <= self._length and (found := _compiled(pattern).match(self._line, self._offsets[at] - 1)):
            return bisect_left(self._offsets, found.end())
        return None

    def skip(self, pattern: str, at: int) -> int:
        return self.match(pattern, at) or at

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
        """Lists the start and end of each match."""
        matches, (at, last) = [], self._stretch(start, end)
        while found := _compiled(pattern).search(self._line, at, last):
            matches.append((bisect_left(self._offsets, found.start() + 1), bisect_left(self._offsets, found.end())))
            at = max(found.end() - 1, found.start() + 1)
        return matches

    def first(self, pattern: str, start: int = 0, end: int | None = None) -> int | None:
        """Searches for a pattern, and returns the index of the first token of the first match."""
        found = _compiled(pattern).search(self._line, *self._stretch(start, end))
        return bisect_left(self._offsets, found.start() + 1) if found else None

    def touches(self, at: int) -> bool:
        """Whether a token follows the one before it with no space."""
        return 0 < at < self._length and self._matches[at - 1].end() == self._matches[at].start()

    def has(self, pattern: str, start: int = 0, end: int | None = None) -> bool:
        return _compiled(pattern).search(self._line, *self._stretch(start, end)) is not None

    def _stretch(self, start: int, end: int | None) -> tuple[int, int]:
        first = self._offsets[min(start, self._length)] - 1 if start > 0 else 0
        return first, len(self._line) if end is None or end >= self._length else self._offsets[max(end, 0)]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Returns the place of a range of tokens in the source."""
        end = min(end, self._length)
        return (self._matches[start].start(), self._matches[end - 1].end()) if 0 <= start < end else (0, 0)

    def text(self, start: int, end: int) -> str:
        """Returns the source text of a range of tokens."""
        return " ".join(self.source[slice(*self.span(start, end))].split())

    def closer_of(self, opener: int) -> int | None:
        return self._balanced_at(range(opener, len(self)))

    def opener_of(self, closer: int) -> int | None:
        return self._balanced_at(range(closer, -1, -1))

    def _balanced_at(self, indexes: range) -> int | None:
        depths = accumulate((self[at].word == "(") - (self[at].word == ")") for at in indexes)
        return next((at for at, depth in zip(indexes, depths, strict=True) if not depth), None)


_END = Token("end", "", "")
_START = re.compile(r"(?<![\[\\])\^(?!])")


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compiles a pattern so that it matches whole tokens only. The space that it opens with makes a search quick."""
    return re.compile(f" (?:{_START.sub('(?<=^ )', pattern)})(?<= )")


@lru_cache(maxsize=20_000)
def _token(group: str | None, text: str) -> Token:
    """Makes the token for what one group of `_TOKEN` has matched."""
    match group:
        case "word" | "plain":
            return _word(text.removesuffix("."))
        case "it" | "is" | "ft" | "inches" | "minutes" | "count":  # the group says which word the text stands for
            word = group.replace("count", "number")
            return Token("word", word, word)
        case "dice":
            return Token("dice", text.removesuffix("s"), "§")
        case "number":
            return Token("number", text, "#", numeral(text))
        case "mixed":
            *whole, numerator, denominator = map(int, re.findall(r"\d+", text) or (1, 1, 2))
            return Token("number", text, "#", sum(whole) + Fraction(numerator, denominator))
        case "part":
            count, part = re.split("[- ]+", text.casefold().removesuffix("s"))
            return Token("number", text, "#", CARDINALS.get(count, Fraction(1)) / DENOMINATORS.get(part, 1))
    return Token("sign" if text in "-+*/^" else "mark", text, "¤" if text in "#§" else text)


def _word(text: str) -> Token:
    text = text.replace("- ", "")  # a word that was hyphenated at the end of a line
    if not text.isascii():
        text = normalize("NFKC", text)  # ligatures
    word = text.lower()
    parts = word.split("-")
    if parts[0] in CARDINALS and parts[-1] in CARDINALS and len(parts) <= 2:
        return Token("number", text, "#", sum((CARDINALS[part] for part in parts), Fraction(0)))
    if word.endswith(("'s", "s'")) and word not in ("that's", "here's"):
        return Token("owner", text.removesuffix("'s").removesuffix("'"), word)
    digits = word.rstrip("stndrh^")
    return Token("word", text, word, Fraction(int(digits[:9]) if digits.isdecimal() else ORDINALS.get(word, 0)))
