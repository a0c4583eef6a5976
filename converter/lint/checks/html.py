"""Damaged tags, which the repair stage finds, and the debris that editors and pastes leave."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from converter.lint.check import Code, Context
from converter.markup.tags import TAG
from converter.model import Fault, Fix, Span
from converter.offsets import Edit

CODES = (
    Code(
        "html-broken",
        "error",
        "A mangled, unclosed or stray tag.",
        "A browser hides the words after a tag that lacks its `>`, and runs an unclosed style on to the end of the "
        "page. The text is repaired before it is converted, and `--fix` makes the same repair in the source. End tags "
        "that HTML lets you leave out, such as `</li>`, are no fault.",
        bad={"inn.html": "<h3>Guests</h43><p><strong>Few come.</p>"},
        good={"inn.html": "<h3>Guests</h3><p><strong>Few come.</strong></p>"},
    ),
    Code(
        "html-debris",
        "note",
        "Leftovers of an editor or a paste.",
        "Empty paragraphs, a word processor's styles, quotes that were escaped twice, and invisible characters, which "
        "make searches miss.",
        bad={"inn.html": '<p><span style="font-family: Arial">Few come.</span></p><p></p>'},
        good={"inn.html": "<p>Few come.</p>"},
    ),
)


class _Debris(NamedTuple):
    start: int
    end: int
    message: str
    suggestion: str
    replacement: str | None


# The editor itself keeps an empty paragraph in an empty cell or item.
_EMPTY_PARAGRAPH = re.compile(r"<p>(?:\s|&nbsp;|<br ?/?>)*+</p>(?!\s*</(?:t[dh]|li|d[dt])>)")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\x00-\x08\x0b\x0e-\x1f]+")
_PASTED = re.compile(r"""<(?:o:p>|\w+ [^<>]*?(?:class="?Mso|mso-|docs-internal-guid|Apple-converted|font-family))""")
_PASTED_CUES = ("o:p>", "Mso", "mso-", "docs-internal", "Apple-", "font-family")
_ESCAPED_QUOTES = re.compile(r"""=(?:"\\(?:&quot;|")([^"\\<>]*+)\\(?:&quot;|")"|\\"([^"\\<>]*+)\\")""")


def find(context: Context) -> Iterator[Fault]:
    debris_in = cache(lambda html: list(_debris(html)))
    for passage in context.passages:
        for start, end, message, suggestion, replacement in debris_in(passage.html):
            fix = None if replacement is None else Fix((Edit(start, end, replacement),))
            yield Fault("html-debris", "note", message, Span(passage, start, end), suggestion, fix)


def _debris(html: str) -> Iterator[_Debris]:
    for found in _EMPTY_PARAGRAPH.finditer(html):
        if found[0] != html.strip():
            yield _Debris(*found.span(), "an empty paragraph", "Remove it.", "")
    for found in () if html.isascii() and html.isprintable() else _INVISIBLE.finditer(html):
        yield _Debris(*found.span(), f"the invisible character U+{ord(found[0][0]):04X}", "Remove it.", "")
    if any(cue in html for cue in _PASTED_CUES) and (pasted := _PASTED.search(html)):
        end = (TAG.match(html, pasted.start()) or pasted).end()
        yield _Debris(pasted.start(), end, "styles pasted from another program", "Clear the formatting.", None)
    for found in _ESCAPED_QUOTES.finditer(html) if "\\" in html else ():
        plain = f'="{found[1] or found[2] or ""}"'
        yield _Debris(*found.span(), "escaped quotes in an attribute", f"Write {plain}.", plain)
