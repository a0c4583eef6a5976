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
    """A style counts once, and code stays innermost, as nothing can be marked up inside it."""
    if any(each.name == style.name for each in styles):
        return styles
    return (*styles[:-1], style, styles[-1]) if styles and styles[-1].name == "code" else (*styles, style)


def linked_runs(text: str, styles: Styles) -> Iterator[Run]:
    """Foundry makes links of bare addresses."""
    linkable = not any(style.name in ("a", "code") for style in styles)
    for number, part in enumerate(_BARE_URL.split(text) if linkable else (text,)):
        yield Run(escape(part, quote=False), styled(styles, Style("a", part)) if number % 2 else styles)


def nested(runs: list[Run]) -> str:
    """Neighbours of one style are joined, and white space and breaks move outside the styles, or go at either end."""
    if len(runs) == 1 and not runs[0].styles and runs[0].html != BREAK:
        return _collapsed(runs[0].html.strip())
    parts: list[str] = []
    gap: list[str] = []
    opened: Styles = ()
    kept = 0
    for html, styles in filter(lambda run: run.html, runs):
        core = "" if html == BREAK else html.strip()
        before, _, after = html.partition(core) if core else (html, "", "")
        gap.append(before)
        while opened[:kept] != styles[:kept]:
            kept -= 1
        if core:
            between = "".join(gap) if parts else ""
            parts += [*_closed(opened[kept:]), BREAK * between.count(BREAK) or between]
            parts += [*map(_opening, styles[kept:]), core]
            gap, opened, kept = [after], styles, len(styles)
    return _collapsed("".join([*parts, *_closed(opened)]))


def _collapsed(html: str) -> str:
    # The pattern stops at every space, so looking first is several times quicker.
    is_regular = "  " not in html and "\n" not in html and "\t" not in html and "\r" not in html and "\f" not in html
    return html if is_regular else _SPACES.sub(" ", html)


def _opening(style: Style) -> str:
    return f'<a href="{escape(style.href)}">' if style.name == "a" else OPEN.get(style.name) or f"<{style.name}>"


def _closed(styles: Styles) -> list[str]:
    return [CLOSE.get(style.name) or f"</{style.name}>" for style in reversed(styles)]
