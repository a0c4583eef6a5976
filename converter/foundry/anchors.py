"""Heading anchors by Foundry's rule, which keeps most punctuation where GitHub's drops it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from converter.foundry.transliteration import transliterate
from converter.markup.enrichers import Enricher, find_enrichers
from converter.markup.parsed import parse
from converter.markup.scanner import without_tags
from converter.offsets import Edit, apply_edits

MAX_LENGTH = 64
"""In UTF-16 units, as JavaScript counts."""

_GAP = re.compile(r"[\s-]+")
_QUOTE = re.compile("['\"]")


class Heading(NamedTuple):
    start: int
    end: int
    """Of its opening tag."""
    text: str
    anchor: str
    own_id: bool


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """Gives the anchor that Foundry makes from the text of a heading."""
    whole = _QUOTE.sub("", _GAP.sub("-", transliterate(text).strip().lower()))
    units = whole.encode("utf-16-le", "replace")[: 2 * MAX_LENGTH]
    return units.decode("utf-16-le", "ignore")


def headings(html: str, words_of: Callable[[Enricher], str], title: str | None = None) -> Iterator[Heading]:
    """Yields the headings that have an anchor. Foundry slugs enriched text, and counts a shown `title` as the first."""
    parsed = parse(html)
    seen = Counter([slug(title)] if title else [])
    for heading in parsed.headings:
        tag, content = heading.tag, parsed.content_of(heading)
        if "data-no-toc" in tag.attribute_text:
            continue
        edits = [Edit(each.start, each.end, words_of(each)) for each in find_enrichers(content)]
        text = unescape(without_tags(apply_edits(content, edits)[0])).strip()
        own_id = unescape(tag.attributes.get("id", ""))
        base = own_id or slug(text)
        yield Heading(tag.start, tag.end, text, f"{base}${seen[base]}" if seen[base] else base, bool(own_id))
        seen[base] += 1
