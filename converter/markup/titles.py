"""Which lines of a plain text are titles, and which titles stand under which."""

import re
from typing import NamedTuple


class Title(NamedTuple):
    text: str
    mark: str
    """The hashes or underline that it was written with, if any."""
    body: list[str]
    """The lines between it and the next title."""


_DIVISION = re.compile(r"(?i:(book|part|chapter|appendix|section|step)) (?:\d+|[IVXLC]+|[A-Z]|[A-Z][a-z]+(?=:))\b:?")
_OUTLINE_NUMBER = re.compile(r"\d+(?:\.\d+)+\.? |\d+[.)] ")
_ABBREVIATED = re.compile(r"\([^\W\d_][\w/]{0,11}\)$")
_NOT_IN_A_TITLE = re.compile(r"[=+×÷*:;<>\[\]{}@|]|[.,!…。][\"'”’)]*$|\s[-−–x]?\d+$|\d ?[x/] ?\w|\dd\d")
_STATEMENT = re.compile(r"\b(?:is|are|equals?|has|have|plus|minus)\b")
# What a web page leaves among its text when it is copied.
_NAVIGATION = frozenset(("table of contents", "back to top"))

_LONGEST = 70
_MOST_WORDS = 10
_MOST_WORDS_IN_SENTENCE_CASE = 5
_LONGEST_MINOR_WORD = 4
_MOST_ANNOUNCED = 12
_TOP_LEVEL, _BOTTOM_LEVEL = 2, 6


def is_title(line: str) -> bool:
    if len(line) > _LONGEST or line.lower() in _NAVIGATION:
        return False
    prefix = _DIVISION.match(line) or _OUTLINE_NUMBER.match(line)
    name = line[prefix.end() :].strip(" -–—") if prefix else line
    if not name:
        return True
    if not name[0].isalpha() or name[0].islower() or _NOT_IN_A_TITLE.search(name) or _STATEMENT.search(name):
        return False
    return _is_short_enough(name.split())


def _is_short_enough(words: list[str]) -> bool:
    in_title_case = not any(word[0].islower() and len(word) > _LONGEST_MINOR_WORD for word in words)
    return len(words) <= (_MOST_WORDS if in_title_case and not words[-1].islower() else _MOST_WORDS_IN_SENTENCE_CASE)


def levels_of(titles: list[Title]) -> list[int]:
    """Gives each title its level. A new style goes one deeper and a known one returns to its level."""
    styles = [_style(title) for title in titles]
    _set_apart_subtitles(titles, styles)
    levels: list[int] = []
    above: list[str] = []
    for style in styles:
        if style in above:
            del above[above.index(style) :]
        elif style in ("book", "part", "chapter", "appendix"):
            above = [outer for outer in above if outer in ("book", "part")]
        elif above and above[-1] == "abbreviated":
            above.pop()  # one term's entry has no sections
        above.append(style)
        levels.append(min(_TOP_LEVEL + len(above) - 1, _BOTTOM_LEVEL))
    return levels


def _style(title: Title) -> str:
    if title.mark:
        return title.mark
    if division := _DIVISION.match(title.text):
        return division[1].lower()
    if number := _OUTLINE_NUMBER.match(title.text):
        return f"numbered {number[0].strip('.) ').count('.')}"
    if _ABBREVIATED.search(title.text):
        return "abbreviated"
    return "capitals" if title.text.isupper() else "plain"


def _set_apart_subtitles(titles: list[Title], styles: list[str]) -> None:
    """Gives subtitles a style of their own, where they look like the title above them.

    A first title with no text stands above the rest. A title whose text names the next few stands above those.
    """
    if len(titles) > 1 and not titles[0].body and titles[0].text != titles[1].text and styles[0] == styles[1]:
        styles[0] = "opening"
    for index, title in enumerate(titles):
        if styles[index] not in ("plain", "capitals"):
            continue
        body, end = " ".join(title.body), index + 1
        last = min(end + _MOST_ANNOUNCED, len(titles))
        while end < last and styles[end] == styles[index] and titles[end].text in body:
            end += 1
        if (announced := end - index - 1) > 1:
            styles[index + 1 : end] = ["announced"] * announced
