"""markdownify, taught to write the subset of HTML that `tidy` makes so that it renders as the HTML did."""

import re
from html import escape, unescape
from textwrap import indent
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from converter.write.flavors import Flavor
from converter.write.markdown import inline, marks
from converter.write.markdown.tables import Cell, html_table, pipe_table

Context = set[str]
"""The names of the tags around an element, and the flags below."""

_IN_CELL = "_cell"
_IN_HTML = "_html"
_AT_TOP: Context = set()
_IN_PIPE_CELL = {_IN_CELL}
_BREAKS = re.compile(f"{marks.BREAK}+")
_HARMLESS = re.compile(r"[^\\*`\[\]_&<~$^#=%]*")
_PAGE_LINK = re.compile(f'<a href="({marks.PAGE}[^"]*+)">([^<]*+)</a>')
_LINE = rf'(?:[^<]++|<a href="{marks.PAGE}[^"]*+">[^<]*+</a>)*+'
_SIMPLE_BLOCK = re.compile(rf'<(?:p|h(?P<level>\d) anchor="(?P<anchor>[^"]*+)")>(?P<content>{_LINE})</(?:p|h\d)>')
_SIMPLE_CELL = re.compile(rf"<(t[dh])>(?:<p>)?({_LINE})(?:</p>)?</t[dh]>")
_SIMPLE_TABLE = re.compile(rf"<table>(?:<tr>(?:<t[dh]>(?:<p>)?{_LINE}(?:</p>)?</t[dh]>)++</tr>)++</table>")
_BOLD = re.compile(f"{marks.OPEN['strong']}.*?{marks.CLOSE['strong']}")
_CELL_BREAK = "\x17"
_NEEDLESS_BREAK = re.compile(
    f"^{_CELL_BREAK}+|{_CELL_BREAK}+(?=$|<[uo]l|<table)|(?:(?<=</[uo]l>)|(?<=</table>)){_CELL_BREAK}+"
)


def _as_tag(_: Any, el: Tag, text: str, parent_tags: Context) -> str:
    return f"<{el.name}>{text}</{el.name}>"


def _block(text: str, parent_tags: Context) -> str:
    return f"{_CELL_BREAK}{text}{_CELL_BREAK}" if _IN_CELL in parent_tags else f"\n\n{text}\n\n"


def _on_one_line(text: str) -> str:
    text = text.strip(_CELL_BREAK)
    return re.sub(f"{_CELL_BREAK}+", "<br>", _NEEDLESS_BREAK.sub("", text)) if _CELL_BREAK in text else text


def as_text(words: str, flavor: Flavor) -> str:
    """Plain words as Markdown, for the few that never were HTML."""
    return _escaped(" ".join(marks.RESERVED.sub("", words).split()), flavor)


def _escaped(text: str, flavor: Flavor) -> str:
    return text if _HARMLESS.fullmatch(text) else flavor.escaped.sub(flavor.escape, inline.escape_text(text))


def _children(el: Tag) -> list[Tag]:
    return [child for child in el.contents if isinstance(child, Tag)]


class _Tag(Tag):
    def find_parent(self, name: Any = None, *_: Any, **__: Any) -> Tag | None:
        """markdownify asks this of every tag, and the general search that answers takes a third of its time."""
        parent = self.parent
        while parent is not None and parent.name != name:
            parent = parent.parent
        return parent


class Converter(MarkdownConverter):
    def __init__(self, flavor: Flavor) -> None:
        super().__init__()
        self._flavor = flavor

    def convert_blocks(self, blocks: list[str]) -> dict[str, str]:
        # Most blocks are a line of text and links, or a grid of those. A tree is most of their cost and of no use.
        simple = {block: self._simple_block(found) for block in blocks if (found := _SIMPLE_BLOCK.fullmatch(block))}
        simple |= {block: self._simple_table(block) for block in filter(_SIMPLE_TABLE.fullmatch, blocks)}
        others = [block for block in blocks if block not in simple]
        html = "".join(f"<div>{block}</div>" for block in others)
        soup = BeautifulSoup(html, "lxml", element_classes={Tag: _Tag}, multi_valued_attributes=None)
        converted = (self.process_tag(each, set()).strip("\n") for each in _children(soup.body or soup))
        return simple | dict(zip(others, converted, strict=True))

    def _simple_block(self, block: re.Match[str]) -> str:
        text = self._simple_line(block["content"], _AT_TOP)
        if block["level"]:
            return self._heading(int(block["level"]), text, unescape(block["anchor"]), _words(block["content"]))
        return self._paragraph(text)

    def _simple_table(self, table: str) -> str:
        found = [_SIMPLE_CELL.findall(row) for row in table.split("</tr>")[:-1]]
        rows = [
            [Cell(self._cell_line(self._simple_line(html, _IN_PIPE_CELL)), name == "th") for name, html in row]
            for row in found
        ]
        return pipe_table(rows, all(_is_bold(_words(html)) for name, html in found[0] if name != "th"))

    def _simple_line(self, html: str, context: Context) -> str:
        if "<" not in html:
            return self.process_text(unescape(html), context)
        first, *rest = map(unescape, _PAGE_LINK.split(html))
        parts = [self.process_text(first, context)]
        for href, label, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            link = marks.link(href, self._line(self.process_text(label, context)), _IN_CELL in context)
            parts += [link, self.process_text(after, context)]
        return "".join(parts)

    def process_tag(self, node: Tag, parent_tags: Context | None = None) -> str:
        # A table needs all its cells at once, and converts them itself.
        if node.name == "table":
            return self._table(node, parent_tags or set())
        text: str = super().process_tag(node, parent_tags)  # type: ignore[misc]
        return text

    def process_text(self, el: str, parent_tags: Context) -> str:
        if "_noformat" in parent_tags:
            return str(el)
        if _IN_HTML in parent_tags:
            return inline.with_tags(escape(el, quote=False))
        text = _escaped(el, self._flavor)
        return text.replace("|", "\\|") if _IN_CELL in parent_tags else text

    convert_sub = convert_sup = convert_u = convert_mark = convert_ruby = convert_rt = _as_tag

    def convert_code(self, el: Tag, text: str, parent_tags: Context) -> str:
        if _IN_HTML in parent_tags:
            return f"<code>{escape(text, quote=False)}</code>"
        # The dialects disagree on a pipe in code in a table, and on a bracket in code in a link.
        if (_IN_CELL in parent_tags and "|" in text) or ("a" in parent_tags and re.search(r"[\[\]]", text)):
            return f"<code>{self.process_text(text, parent_tags)}</code>"
        fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"

    def convert_a(self, el: Tag, text: str, parent_tags: Context) -> str:
        href = str(el["href"])
        if _IN_HTML in parent_tags:
            return f'<a href="{escape(_address(href))}">{text}</a>'
        label = self._line(text)
        if href.startswith(marks.PAGE):
            return marks.link(href, label, _IN_CELL in parent_tags)
        address = _address(href)
        if el.string == href == address and not _children(el) and "&" not in href:
            return f"<{address}>"
        return marks.link(address, label, in_table=False)

    def convert_img(self, el: Tag, text: str, parent_tags: Context) -> str:
        address, alt = _address(str(el["src"])), str(el["alt"])
        if _IN_HTML in parent_tags:
            return f'<img src="{escape(address)}" alt="{escape(alt)}">'
        return f"![{self.process_text(alt, parent_tags)}]({address})"

    def _line(self, text: str) -> str:
        return inline.with_emphasis(text, self._flavor.strikethrough)

    def convert_p(self, el: Tag, text: str, parent_tags: Context) -> str:
        return _block(self._cell_line(text) if _IN_CELL in parent_tags else self._paragraph(text), parent_tags)

    def _cell_line(self, text: str) -> str:
        return self._line(text).replace(marks.BREAK, "<br>")

    def _paragraph(self, text: str) -> str:
        lines = self._line(text)
        if marks.BREAK in lines:
            # A line that held nothing but its break would end the paragraph.
            lines = _BREAKS.sub(lambda breaks: "<br>" * (len(breaks[0]) - 1) + "  \n", lines)
        return inline.escape_line_starts(lines)

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: Context) -> str:  # noqa: N802
        return _block(self._heading(n, text, str(el["anchor"]), el.get_text()), parent_tags)

    def _heading(self, level: int, text: str, anchor: str, words: str) -> str:
        line = re.sub(r"(?<!\\)#$", r"\\#", self._line(text))
        return f"{'#' * level} {line}{marks.heading(level, anchor, marks.EMPHASIS.sub('', words))}"

    def convert_hr(self, el: Tag, text: str, parent_tags: Context) -> str:
        # Three hyphens after a list's marker would make one rule of both.
        return _block("<hr>" if _IN_CELL in parent_tags else "___" if "li" in parent_tags else "---", parent_tags)

    def convert_pre(self, el: Tag, text: str, parent_tags: Context) -> str:
        if _IN_CELL in parent_tags:
            lines = (self.convert_code(el, line, parent_tags) for line in text.split("\n") if line.strip())
            return _block("<br>".join(lines), parent_tags)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
        return _block(f"{fence}\n{text}\n{fence}", parent_tags)

    def convert_blockquote(self, el: Tag, text: str, parent_tags: Context) -> str:
        if _IN_CELL in parent_tags:
            return text
        return _block(super().convert_blockquote(el, text, parent_tags).strip("\n"), parent_tags)  # type: ignore[misc]

    def convert_callout(self, el: Tag, text: str, parent_tags: Context) -> str:
        title = self.process_text(str(el["title"]), parent_tags)
        if _IN_CELL in parent_tags:
            return _block(f"<strong>{title}</strong>", parent_tags) + text if title else text
        is_nested = not parent_tags.isdisjoint(("li", "blockquote", "callout", "details"))
        return _block(self._flavor.callout(str(el["kind"]), title, text.strip("\n"), is_nested), parent_tags)

    def convert_summary(self, el: Tag, text: str, parent_tags: Context) -> str:
        return self.convert_p(el, text, parent_tags)

    def convert_details(self, el: Tag, text: str, parent_tags: Context) -> str:
        summary, _, body = text.strip("\n").partition("\n\n")
        return text if _IN_CELL in parent_tags else _block(self._flavor.details(summary, body), parent_tags)

    def convert_li(self, el: Tag, text: str, parent_tags: Context) -> str:
        """Ends each item with a NUL, for the list to number and indent."""
        if _IN_CELL in parent_tags:
            return f"<li>{_on_one_line(text)}</li>"
        text = text.strip("\n")
        return f"{text.replace(chr(10) * 2, chr(10), 1) if _leads_into_list(el) else text}\0"

    def _list(self, el: Tag, text: str, parent_tags: Context) -> str:
        start = int(str(el.get("start", "1")))
        if _IN_CELL in parent_tags:
            return f"<{el.name}{f' start={start}' if start != 1 else ''}>{text}</{el.name}>"
        items = []
        for number, item in enumerate(text.split("\0")[:-1], start):
            marker = f"{number}. " if el.name == "ol" else "- "
            first, newline, rest = item.partition("\n")
            items.append(f"{marker}{first}{newline}{indent(rest, ' ' * self._flavor.list_indent(marker))}".rstrip(" "))
        is_tight = all(len(item.contents) <= 1 + _leads_into_list(item) for item in _children(el))
        return _block(("\n" if is_tight else "\n\n").join(items), parent_tags)

    convert_ul = convert_ol = _list

    def convert_gap(self, el: Tag, text: str, parent_tags: Context) -> str:
        return "" if _IN_CELL in parent_tags else _block("<!-- -->", parent_tags)

    def _table(self, el: Tag, parent_tags: Context) -> str:
        tags = [_children(row) for row in _children(el)]
        is_merged = any(cell.attrs for row in tags for cell in row)
        has_links = is_merged and any(key in str(el) for key in (f'"{marks.PAGE}', f'"{marks.ASSET}'))
        as_html = is_merged and _IN_CELL not in parent_tags and (self._flavor.links_from_html or not has_links)
        context = parent_tags | {_IN_CELL} | ({_IN_HTML} if as_html else set())
        rows = [[self._cell(cell, context) for cell in row] for row in tags]
        if as_html or _IN_CELL in parent_tags:
            table = html_table(rows, "\n" if as_html else "")
            return _block(table, parent_tags) if as_html else table
        opens_in_bold = all(_is_bold(cell.get_text()) for cell in tags[0] if cell.name != "th")
        return _block(pipe_table(rows, opens_in_bold), parent_tags)

    def _cell(self, el: Tag, context: Context) -> Cell:
        text = _on_one_line("".join(self.process_tag(block, context) for block in _children(el)))
        return Cell(text, el.name == "th", int(str(el.get("colspan", "1"))), int(str(el.get("rowspan", "1"))))


def _leads_into_list(item: Tag) -> bool:
    """Whether the item is a paragraph and then a list, which can follow with no blank line if it counts from 1."""
    names = [getattr(child, "name", None) for child in item.contents]
    return names in (["p", "ul"], ["p", "ol"]) and _children(item)[1].get("start", "1") == "1"


def _words(line: str) -> str:
    return unescape(_PAGE_LINK.sub(r"\2", line) if "<" in line else line)


def _is_bold(words: str) -> bool:
    return not _BOLD.sub("", words).strip()


def _address(url: str) -> str:
    if url.startswith((marks.PAGE, marks.ASSET)):
        return marks.url(url)
    return quote(url, safe="/:?#@!$&'+,;=%~", errors="replace")
