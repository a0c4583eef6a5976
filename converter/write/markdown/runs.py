"""Inline content as flat runs of styled text, nested again in the one form that Markdown can write."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from converter.write.markdown.marks import BREAK, CLOSE, OPEN

_SPACES = re.compile(r"[\t\r\n\f][ \t\r\n\f]*| [ \t\r\n\f]+")
_BARE_URL = re.compile(r"""(\bhttps?://[^\s<>"]*[^\s<>".,;:!?)\]'’”])""")


class Style(NamedTuple):
    name: str
    href: str = ""


Styles = tuple[Style, ...]


class Run(NamedTuple):
    html: str
    styles: Styles = ()


def styled(styles: Styles, style: Style) -> Styles:
    """Adds a style, unless it is there. Code stays innermost, as nothing can be marked up inside it."""
    if any(each.name == style.name for each in styles):
        return styles
    return (*styles[:-1], style, styles[-1]) if styles and styles[-1].name == "code" else (*styles, style)


def linked_runs(text: str, styles: Styles) -> Iterator[Run]:
    """Splits a text into runs, with each bare address as a link, as Foundry shows it."""
    linkable = not any(style.name in ("a", "code") for style in styles)
    for number, part in enumerate(_BARE_URL.split(text) if linkable else (text,)):
        yield Run(escape(part, quote=False), styled(styles, Style("a", part)) if number % 2 else styles)


def nested(runs: list[Run]) -> str:
    """Gives the HTML of some runs, with neighbours of one style joined.

    White space and breaks move outside the styles, and are dropped at either end.
    """
    if len(runs) == 1 and not runs[0].styles and runs[0].html != BREAK:
        return _collapsed(runs[0].html.strip())
    parts: list[str] = []
    gap = ""  # The white space and breaks since the last words.
    open_styles: Styles = ()
    kept = 0  # How many of the open styles all runs since then have too.
    for html, styles in runs:
        if not html:
            continue
        while open_styles[:kept] != styles[:kept]:
            kept -= 1
        words = html.strip()
        if not words or html == BREAK:
            gap += html
            continue
        before, _, after = html.partition(words)
        parts += _closed(open_styles[kept:])
        if parts:
            parts.append(_separator(gap + before))
        parts += [*map(_opening, styles[kept:]), words]
        gap, open_styles, kept = after, styles, len(styles)
    return _collapsed("".join([*parts, *_closed(open_styles)]))


def _separator(gap: str) -> str:
    """Gives what stands between two runs of words: their line breaks if they have any, and else their white space."""
    return BREAK * gap.count(BREAK) if BREAK in gap else gap


def _collapsed(html: str) -> str:
    # The pattern stops at every space, so looking first is several times quicker.
    is_regular = "  " not in html and "\n" not in html and "\t" not in html and "\r" not in html and "\f" not in html
    return html if is_regular else _SPACES.sub(" ", html)


def _opening(style: Style) -> str:
    return f'<a href="{escape(style.href)}">' if style.name == "a" else OPEN.get(style.name) or f"<{style.name}>"


def _closed(styles: Styles) -> list[str]:
    return [CLOSE.get(style.name) or f"</{style.name}>" for style in reversed(styles)]
