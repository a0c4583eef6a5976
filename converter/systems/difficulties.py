"""Finds the DCs in enrichers that only the game master may see.

Each is given as a span of the text. Without that span, the enricher still reads as a check.
An enricher that is damaged, or stands in the label of another, is searched too.
"""

import re
from collections.abc import Iterator

from converter import limits

Spans = Iterator[tuple[int, int]]

_BODY = rf"(?:(?!\]\]|\[\[/|@Check\[|</p>).){{0,{limits.ENRICHER_LENGTH}}}+"
_COMMAND = re.compile(rf"\[\[/?(?P<name>[a-z]+)(?P<body>{_BODY})", re.IGNORECASE | re.DOTALL)
_CHECK = re.compile(
    rf"@Check\[(?P<body>(?:\[[^\[\]]*+\]|(?!@Check\[|</p>)[^\]]){{0,{limits.ENRICHER_LENGTH}}}+)", re.IGNORECASE
)

_HIDE_DC = re.compile(r"\bhideDC\b(?!=\"?false)", re.IGNORECASE)
_SHOW_DC = re.compile(r"\bshow-?DC[:=]\s*(\w+)", re.IGNORECASE)
_DC_OPTION = re.compile(
    r"""\b(?<!-)(?:dc|difficulty-class)=(?:"[^"]*"|&quot;.*?&quot;|[^\s<\]]*)  # dc=15
    | (?<=[\s>;])\d+(?=[\s<&\]]|$)                                             # a bare 15""",
    re.IGNORECASE | re.VERBOSE,
)
_DC_PARAMETER = re.compile(r"\bdc:[^|<]*", re.IGNORECASE)


def marked_dcs(html: str) -> Spans:
    """Finds the DCs that their enrichers mark as hidden, with `hideDC`, `showDC:gm` or `show-dc=gm`."""
    return _hidden_dcs(html, shown_by_default=True)


def dcs_not_marked_public(html: str) -> Spans:
    """Finds the hidden DCs of a system that shows a DC to players only with `showDC:all` or `show-dc=all`."""
    return _hidden_dcs(html, shown_by_default=False)


def marks_a_hidden_dc(html: str) -> bool:
    """Whether a text has `hideDC`, which hides a DC that may be stored in the document's data."""
    return bool(_HIDE_DC.search(html))


def _hidden_dcs(html: str, shown_by_default: bool) -> Spans:
    spans = set()
    for check in _CHECK.finditer(html):
        if not _is_shown(check["body"], shown_by_default):
            spans |= {dc.span() for dc in _DC_PARAMETER.finditer(html, *check.span("body"))}
    for command in _COMMAND.finditer(html):
        is_action = command["name"].lower() == "act"
        if not _is_shown(command["body"], shown_by_default or not is_action):
            spans |= {dc.span() for dc in _DC_OPTION.finditer(html, *command.span("body"))}
    return _without_overlaps(spans)


def _is_shown(body: str, by_default: bool) -> bool:
    if _HIDE_DC.search(body):
        return False
    stated = _SHOW_DC.search(body)
    return stated[1].lower() == "all" if stated else by_default


def _without_overlaps(spans: set[tuple[int, int]]) -> Spans:
    reached = 0
    for start, end in sorted(spans):
        if end > reached:
            yield max(start, reached), end
            reached = end
