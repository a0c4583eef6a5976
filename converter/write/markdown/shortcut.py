"""Writes the plainest blocks without building a tree, through the same methods that markdownify calls.

Most blocks are one line of text and links, or a table of such lines. `benchmarks/shortcut.py` measures the gain, and a
property test holds the result equal to markdownify's.
"""

import re
from html import unescape

from converter.write.markdown import marks
from converter.write.markdown.converter import IN_CELL, Converter, Parents
from converter.write.markdown.tables import Cell, is_bold, pipe_table

_PAGE_LINK = re.compile(f'<a href="({marks.PAGE}[^"]*+)">([^<]*+)</a>')
_LINE = rf'(?:[^<]++|<a href="{marks.PAGE}[^"]*+">[^<]*+</a>)*+'
_SIMPLE_BLOCK = re.compile(rf'<(?:p|h(?P<level>\d) anchor="(?P<anchor>[^"]*+)")>(?P<content>{_LINE})</(?:p|h\d)>')
_SIMPLE_CELL = re.compile(rf"<(t[dh])>(?:<p>)?({_LINE})(?:</p>)?</t[dh]>")
_SIMPLE_TABLE = re.compile(rf"<table>(?:<tr>(?:<t[dh]>(?:<p>)?{_LINE}(?:</p>)?</t[dh]>)++</tr>)++</table>")


def convert_if_simple(block: str, converter: Converter) -> str | None:
    """Gives the Markdown of a block from `tidy`, or None if it needs a tree."""
    if found := _SIMPLE_BLOCK.fullmatch(block):
        text = _line(found["content"], converter, set())
        if found["level"]:
            return converter.heading(int(found["level"]), text, unescape(found["anchor"]), _words(found["content"]))
        return converter.paragraph(text)
    return _table(block, converter) if _SIMPLE_TABLE.fullmatch(block) else None


def _table(table: str, converter: Converter) -> str:
    found = [_SIMPLE_CELL.findall(row) for row in table.split("</tr>")[:-1]]
    rows = [
        [Cell(converter.cell_line(_line(html, converter, {IN_CELL})), name == "th") for name, html in row]
        for row in found
    ]
    opens_in_bold = all(is_bold(_words(html)) for name, html in found[0] if name != "th")
    return pipe_table(rows, opens_in_bold)


def _line(html: str, converter: Converter, parents: Parents) -> str:
    parts = []
    cursor = 0
    for link in _PAGE_LINK.finditer(html):
        label = converter.with_emphasis(converter.process_text(unescape(link[2]), parents))
        parts.append(converter.process_text(unescape(html[cursor : link.start()]), parents))
        parts.append(marks.link(unescape(link[1]), label, IN_CELL in parents))
        cursor = link.end()
    parts.append(converter.process_text(unescape(html[cursor:]), parents))
    return "".join(parts)


def _words(line: str) -> str:
    return unescape(_PAGE_LINK.sub(r"\2", line))
