"""Mistakes in the enrichers that a translation project registers itself, and declares under `[wordings]`."""

import re
from collections.abc import Iterator

from converter.lint.check import Context
from converter.lint.translated.pairs import Pair
from converter.model import Fault, Span

_NAMELESS_OPENING = re.compile(r"[^\w\s\[]\[")
_REST = r"[^\]<]{0,30}\]?"


def find(pair: Pair, context: Context) -> Iterator[Fault]:
    """Finds what starts like a declared pattern, and fits none."""
    wordings, html = context.translations.wordings, pair.translation.html
    fitting = {start for start, _, _ in wordings.find(html)}
    # A pattern with no square bracket at its start, such as "range {n} m", cannot be told from ordinary words.
    patterns = {_opening(each.start): each.pattern for each in reversed(wordings.declared) if "[" in each.start}
    for opening, pattern in patterns.items():
        for found in re.finditer(re.escape(opening) + _REST, html):
            if found.start() not in fitting and found[0] not in pair.source.html:
                where = Span(pair.translation.passage, *found.span())
                message = f"this does not fit the project's pattern {pattern}, so it will show as typed"
                yield pair.fault("translation-enricher", "error", message, f"Write it as {pattern}.", where=where)


def _opening(start: str) -> str:
    """Gives the start that marks a use. For `@[feet {n}]` that is `@[`, so a translated "feet" is found too."""
    nameless = _NAMELESS_OPENING.match(start)
    return nameless[0] if nameless else start
