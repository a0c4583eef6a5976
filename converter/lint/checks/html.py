"""Damaged tags, which the repair stage finds, and the debris that editors and pastes leave."""

import re
from collections.abc import Iterator

from converter.facts import Text
from converter.lint.check import Code, TextCheck, TextFault
from converter.markup.elements import Element
from converter.markup.scanner import Token
from converter.model import Fix
from converter.offsets import Edit

CODES = (
    Code(
        "html-broken",
        "error",
        "A mangled, unclosed or stray tag.",
        "A browser hides the words after a tag that lacks its `>`, and runs an unclosed style on to the end of the "
        "page. Damage that a browser shows as meant is only a note. The text is repaired before it is converted. "
        "`--fix` makes the same repair in the source, if a browser then shows and hides the same words.",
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


_LONGEST_GAP = 100
_MAYBE_EMPTY = re.compile(r"<p>(?:\s|&nbsp;|<br ?/?>)*+</p>")
# The editor itself keeps an empty paragraph in an empty cell or item.
_END_OF_CELL = re.compile(r"\s*+</(?:t[dh]|li|d[dt])>")
# In Thai and the scripts of East Asia, a space of no width shows where a line may break.
_INVISIBLE = re.compile("(?<![\u0e00-\u1cff\u2e80-\ud7ff])[\u200b\u2060\ufeff]+")
_PASTED = re.compile(r"""<o:p>|class="?Mso|mso-|docs-internal-guid|Apple-converted|font-family""")
_ESCAPED_QUOTES = re.compile(r"""=(?:"\\(?:&quot;|")([^"\\<>]*+)\\(?:&quot;|")"|\\"([^"\\<>]*+)\\")""")


def _debris(message: str, start: int, end: int, advice: str, fix: Fix | None = None) -> TextFault:
    return TextFault("html-debris", "note", message, start, end, advice, fix)


def _empty_paragraphs(text: Text) -> Iterator[TextFault]:
    html = text.html
    if not _MAYBE_EMPTY.search(html) or _MAYBE_EMPTY.fullmatch(html.strip()):
        return
    for element in text.parsed.elements:
        if _MAYBE_EMPTY.fullmatch(html, element.start, element.end) and not _END_OF_CELL.match(html, element.end):
            yield _debris("an empty paragraph", element.start, element.end, "Remove it.", _removal(element, html))


def _removal(paragraph: Element, html: str) -> Fix | None:
    """Removes a paragraph with the white space before it, so that no blank line is left in the file."""
    before = html[max(paragraph.start - _LONGEST_GAP, 0) : paragraph.start]
    after = html[paragraph.end : paragraph.end + _LONGEST_GAP]
    if before.strip()[-1:] not in ("", ">") and after.strip()[:1] not in ("", "<"):
        return None  # it is all that parts two lines
    start = paragraph.start - len(before) + len(before.rstrip(" \t\r\n"))
    end = paragraph.end if start else paragraph.end + len(after) - len(after.lstrip(" \t\r\n"))
    # A line break or a no-break space makes a blank line, which the author may want.
    has_height = bool(html[paragraph.content_start : paragraph.content_end].strip(" \t\r\n"))
    return Fix((Edit(start, end, ""),), safe=not has_height)


def _invisible_characters(text: Text) -> Iterator[TextFault]:
    if text.html.isascii() or not _INVISIBLE.search(text.html):
        return
    for token in _tokens(text, "text"):
        for found in _INVISIBLE.finditer(text.html, token.start, token.end):
            message = f"the invisible character U+{ord(found[0][0]):04X}"
            yield _debris(message, *found.span(), "Remove it.", Fix((Edit(*found.span(), ""),)))


def _pasted_styles(text: Text) -> Iterator[TextFault]:
    """Reports the first tag with pasted styles, and no more, as a paste has one on every line."""
    if not _PASTED.search(text.html):
        return
    for tag in _tokens(text, "start"):
        if _PASTED.search(text.html, tag.start, tag.end):
            yield _debris("styles pasted from another program", tag.start, tag.end, "Clear the formatting.")
            return


def _escaped_quotes(text: Text) -> Iterator[TextFault]:
    if "\\" not in text.html:
        return
    for tag in _tokens(text, "start"):
        for found in _ESCAPED_QUOTES.finditer(text.html, tag.start, tag.end):
            plain = f'="{found[1] or found[2] or ""}"'
            fix = Fix((Edit(*found.span(), plain),))
            yield _debris("escaped quotes in an attribute", *found.span(), f"Write {plain}.", fix)


def _tokens(text: Text, kind: str) -> list[Token]:
    return [token for token in text.parsed.tokens if token.kind == kind]


CHECKS = tuple(map(TextCheck, (_empty_paragraphs, _invisible_characters, _pasted_styles, _escaped_quotes)))
