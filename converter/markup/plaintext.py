"""Gives plain text the structure that its reader sees: headings, lists, tables and labelled paragraphs.

Editors and clipboards add and drop blank lines freely, so structure is read from the shape of each line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby, pairwise
from typing import Literal

from converter.markup.titles import Title, is_title, levels_of

_BULLET = re.compile(r"[-*+–—]\s+|[·•◦▪■●○‣∙\uf0b7\uf0a7]\s*")
_NUMBER = re.compile(r"(\d{1,3})[.)]\s+")
_HASHES = re.compile(r"(#{1,6})\s+")
_RULE = re.compile(r"[-=_*~]{3,}")
_LABEL = re.compile(r"(?:[^\s:.,;=]{1,30} ){0,3}[^\s:.,;=]{1,30}:(?= |$)")
_CLAUSE_WORD = re.compile(r"\b(?:is|are|equals?|if|as|by|you|your|following)\b")
_CLOSED = re.compile(r"[.!?:…。][\"'”’)\]]*$")
_DANGLING = re.compile(r"(?:[,+×÷=]|\b(?:a|an|the|of|to|and|or|by|plus|minus|times|your|their|its))$")

_CONTINUING = ("plus ", "minus ", "times ", "divided ", "multiplied ", "rounded ")

# Lines are wrapped by hand or by a page at widths like these.
_WRAP_WIDTHS = range(40, 133)
_FULL = 0.9
_LONGEST_BARE_ITEM = 80
_MOST_STACKED_TITLES = 3
_DEEPEST_LIST = 8


@dataclass(slots=True)
class _Line:
    kind: Literal["text", "title", "item", "row", "rule"]
    text: str
    indent: int = 0
    mark: str = ""
    """The bullet or number of an item; the hashes or underline of a title."""
    after_blank: bool = False

    @property
    def number(self) -> int | None:
        return int(self.mark[:-1]) if self.mark[:1].isdigit() else None

    def take_mark_as_text(self) -> None:
        self.kind, self.text, self.mark = "text", f"{self.mark} {self.text}", ""


def to_html(text: str) -> str:
    """Turns plain text into HTML with the same words in order. Only list markers and underlines are dropped."""
    lines = _apply_underlines(list(_unwrap(list(_read(text)))))
    _find_bare_lists(lines)
    _find_titles(lines)
    levels = iter(levels_of(_titles(lines)))
    blocks: list[str] = []
    for kind, group in groupby(lines, lambda line: line.kind):
        run = list(group)
        if kind == "item":
            blocks.append(_lists(run))
        elif kind == "row" and len(run) > 1:
            blocks.append(_table(run))
        elif kind == "title":
            blocks += (_element(f"h{next(levels)}", _escaped(line.text)) for line in run)
        elif kind == "rule":
            blocks.append("<hr>")
        else:
            blocks += (_element("p", _labelled(line.text)) for line in run)
    return "\n".join(blocks)


def _read(text: str) -> Iterator[_Line]:
    after_blank = False
    for raw in text.splitlines():
        if raw.strip():
            line = _classify(raw.rstrip())
            line.indent, line.after_blank = len(raw) - len(raw.lstrip()), after_blank
            yield line
        after_blank = not raw.strip()


def _classify(raw: str) -> _Line:
    text = " ".join(raw.split())
    if _RULE.fullmatch(text):
        return _Line("rule", text)
    if hashes := _HASHES.match(text):
        return _Line("title", text[hashes.end() :], mark=hashes[1])
    marker = _BULLET.match(text) or _NUMBER.match(text)
    if marker and text[marker.end() :]:
        return _Line("item", text[marker.end() :], mark=marker[0].strip())
    return _Line("row", raw) if "\t" in raw.strip() else _Line("text", text)


def _unwrap(lines: list[_Line]) -> Iterator[_Line]:
    """Joins the lines of each hard-wrapped paragraph or item."""
    width = max((len(line.text) for line in lines), default=0)
    is_wrapped = width in _WRAP_WIDTHS and any(_breaks_a_sentence(*pair) for pair in pairwise(lines))
    if is_wrapped:
        _unmark_wrapped_signs(lines, width)

    def runs_on(line: _Line, following: _Line) -> bool:
        return _breaks_a_sentence(line, following) or (is_wrapped and _fills(line, following, width))

    start = 0
    for end, line in enumerate(lines, 1):
        if end == len(lines) or not runs_on(line, lines[end]):
            lines[start].text = " ".join(part.text for part in lines[start:end])
            yield lines[start]
            start = end


def _unmark_wrapped_signs(lines: list[_Line], width: int) -> None:
    """Reads a dash or a sign as text, and not as a bullet, where the wrap fell just before it."""
    for line, following in pairwise(lines):
        is_open = line.kind == "text" and not _CLOSED.search(line.text) and len(line.text) > width * _FULL
        if is_open and following.mark in ("-", "+", "–", "—") and not following.after_blank:
            following.take_mark_as_text()


def _may_run_on(line: _Line, following: _Line) -> bool:
    return line.kind in ("text", "item") and following.kind == "text" and not _label_of(following.text)


def _breaks_a_sentence(line: _Line, following: _Line) -> bool:
    ending = line.text[-12:]
    if not _may_run_on(line, following) or _CLOSED.search(ending):
        return False
    is_equation = "=" in line.text and "=" in following.text
    runs_on = len(line.text) >= _WRAP_WIDTHS.start and following.text[0].islower() and not is_equation
    return (
        runs_on
        or following.text.startswith(_CONTINUING)
        or bool(_DANGLING.search(line.text, len(line.text) - len(ending)))
    )


def _fills(line: _Line, following: _Line, width: int) -> bool:
    """Whether the next word had no room on this line."""
    if not _may_run_on(line, following) or following.after_blank:
        return False
    if _CLOSED.search(line.text) and is_title(following.text):
        return False
    return len(line.text) + 1 + len(following.text.partition(" ")[0]) > width * _FULL


def _apply_underlines(lines: list[_Line]) -> list[_Line]:
    kept: list[_Line] = []
    for line in lines:
        if line.kind == "rule" and kept and kept[-1].kind == "text" and is_title(kept[-1].text):
            kept[-1].kind, kept[-1].mark = "title", line.text[0]
        else:
            kept.append(line)
    return kept


def _find_bare_lists(lines: list[_Line]) -> None:
    """Marks short unfinished lines after a colon as a list, since copying from a web page drops the bullets."""
    introduced = False
    for is_short, group in groupby(lines, _is_fragment):
        run = list(group)
        if is_short and introduced:
            if is_title(run[-1].text) and not is_title(run[0].text):
                run.pop()
            if len(run) > 1:
                for line in run:
                    line.kind = "item"
        introduced = run[-1].text.endswith(":")


def _is_fragment(line: _Line) -> bool:
    return line.kind == "text" and len(line.text) <= _LONGEST_BARE_ITEM and not _CLOSED.search(line.text)


def _find_titles(lines: list[_Line]) -> None:
    # A numbered line with prose on both sides is a numbered title, not a list of one.
    for before, line, after in zip([None, *lines], lines, lines[1:], strict=False):
        follows_an_item = before is not None and before.kind == "item"
        stands_alone = after.kind == "text" and not follows_an_item
        if line.number and stands_alone and is_title(line.text):
            line.take_mark_as_text()
    for titled, group in groupby(lines[:-1], lambda line: line.kind == "text" and is_title(line.text)):
        if not titled:
            continue
        run = list(group)
        # A long stack of titles is a list of names, of which only the last can head what follows.
        titles = run if len(run) <= _MOST_STACKED_TITLES else run[-1:]
        for line in titles:
            line.kind = "title"


def _titles(lines: list[_Line]) -> list[Title]:
    titles: list[Title] = []
    for line in lines:
        if line.kind == "title":
            titles.append(Title(line.text, line.mark, []))
        elif titles:
            titles[-1].body.append(line.text)
    return titles


def _lists(items: list[_Line]) -> str:
    parts: list[str] = []
    opened: list[tuple[int, str]] = []
    for item in items:
        tag = "ul" if item.number is None else "ol"
        while len(opened) > 1 and item.indent < opened[-1][0]:
            parts.append(f"</li></{opened.pop()[1]}>")
        is_sibling = bool(opened) and (item.indent <= opened[-1][0] + 1 or len(opened) == _DEEPEST_LIST)
        if is_sibling and opened[-1][1] == tag:
            parts.append("</li>")
        else:
            if is_sibling:
                parts.append(f"</li></{opened.pop()[1]}>")
            parts.append(f"<{tag}>" if item.number in (None, 1) else f'<ol start="{item.number}">')
            opened.append((item.indent, tag))
        parts.append(f"<li>{_labelled(item.text)}")
    return "".join(parts + [f"</li></{tag}>" for _, tag in reversed(opened)])


def _table(rows: list[_Line]) -> str:
    def row(line: _Line, tag: str) -> str:
        return _element("tr", "".join(_element(tag, _escaped(cell)) for cell in line.text.split("\t")))

    body = "".join(row(line, "td") for line in rows[1:])
    return _element("table", _element("thead", row(rows[0], "th")) + _element("tbody", body))


def _label_of(text: str) -> str:
    label = _LABEL.match(text)
    return label[0] if label and not text[0].islower() and not _CLAUSE_WORD.search(label[0]) else ""


def _labelled(text: str) -> str:
    text = " ".join(text.split())
    label = _label_of(text)
    return (_element("strong", _escaped(label)) if label else "") + escape(text[len(label) :], quote=False)


def _escaped(text: str) -> str:
    return escape(" ".join(text.split()), quote=False)


def _element(tag: str, html: str) -> str:
    return f"<{tag}>{html}</{tag}>"
