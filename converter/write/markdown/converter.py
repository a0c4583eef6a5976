"""markdownify, taught to write the subset of HTML that `tidy` makes so that it renders as the HTML did."""

import re
from html import escape
from textwrap import indent
from typing import Any
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from converter.write.flavors import Flavor
from converter.write.markdown import inline, marks
from converter.write.markdown.tables import Cell, html_table, is_bold, pipe_table

Parents = set[str]
"""The names of the tags around an element, and the flags below."""

IN_CELL = "_cell"
_IN_HTML = "_html"
_BREAKS = re.compile(f"{marks.BREAK}+")
_HARMLESS = re.compile(r"[^\\*`\[\]_&<~$^#=%]*")
_CELL_BREAK = "\x17"
_NEEDLESS_BREAK = re.compile(
    f"^{_CELL_BREAK}+|{_CELL_BREAK}+(?=$|<[uo]l|<table)|(?:(?<=</[uo]l>)|(?<=</table>)){_CELL_BREAK}+"
)


def _as_tag(_: Any, el: Tag, text: str, parent_tags: Parents) -> str:
    return f"<{el.name}>{text}</{el.name}>"


def _block(text: str, parent_tags: Parents) -> str:
    return f"{_CELL_BREAK}{text}{_CELL_BREAK}" if IN_CELL in parent_tags else f"\n\n{text}\n\n"


def _on_one_line(text: str) -> str:
    text = text.strip(_CELL_BREAK)
    return re.sub(f"{_CELL_BREAK}+", "<br>", _NEEDLESS_BREAK.sub("", text)) if _CELL_BREAK in text else text


def as_markdown(words: str, flavor: Flavor) -> str:
    """Escapes plain words for Markdown."""
    return _escaped(" ".join(marks.RESERVED.sub("", words).split()), flavor)


def _escaped(text: str, flavor: Flavor) -> str:
    return text if _HARMLESS.fullmatch(text) else flavor.escaped.sub(flavor.escape, inline.escape_text(text))


def _children(el: Tag) -> list[Tag]:
    return [child for child in el.contents if isinstance(child, Tag)]


class _Tag(Tag):
    def find_parent(self, name: Any = None, *_: Any, **__: Any) -> Tag | None:
        """Finds a parent by its name alone. The general search takes a third of markdownify's time."""
        parent = self.parent
        while parent is not None and parent.name != name:
            parent = parent.parent
        return parent


class Converter(MarkdownConverter):
    def __init__(self, flavor: Flavor) -> None:
        super().__init__()
        self._flavor = flavor

    def convert_blocks(self, blocks: list[str]) -> dict[str, str]:
        """Gives the Markdown of each block. They are parsed together, as starting the parser is slow."""
        html = "".join(f"<div>{block}</div>" for block in blocks)
        soup = BeautifulSoup(html, "lxml", element_classes={Tag: _Tag}, multi_valued_attributes=None)
        converted = (self.process_tag(each, set()).strip("\n") for each in _children(soup.body or soup))
        return dict(zip(blocks, converted, strict=True))

    def process_tag(self, node: Tag, parent_tags: Parents | None = None) -> str:
        # A table needs all its cells at once, and converts them itself.
        if node.name == "table":
            return self._table(node, parent_tags or set())
        text: str = super().process_tag(node, parent_tags)  # type: ignore[misc]
        return text

    def process_text(self, el: str, parent_tags: Parents) -> str:
        if "_noformat" in parent_tags:
            return str(el)
        if _IN_HTML in parent_tags:
            return inline.with_tags(escape(el, quote=False))
        text = _escaped(el, self._flavor)
        return text.replace("|", "\\|") if IN_CELL in parent_tags else text

    convert_sub = convert_sup = convert_u = convert_mark = convert_ruby = convert_rt = _as_tag

    def convert_code(self, el: Tag, text: str, parent_tags: Parents) -> str:
        if _IN_HTML in parent_tags:
            return f"<code>{escape(text, quote=False)}</code>"
        # The dialects disagree on a pipe in code in a table, and on a bracket in code in a link.
        if (IN_CELL in parent_tags and "|" in text) or ("a" in parent_tags and re.search(r"[\[\]]", text)):
            return f"<code>{self.process_text(text, parent_tags)}</code>"
        fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"

    def convert_a(self, el: Tag, text: str, parent_tags: Parents) -> str:
        href = str(el["href"])
        if _IN_HTML in parent_tags:
            return f'<a href="{escape(_address(href))}">{text}</a>'
        label = self.with_emphasis(text)
        if href.startswith(marks.PAGE):
            return marks.link(href, label, IN_CELL in parent_tags)
        address = _address(href)
        if el.string == href == address and not _children(el) and "&" not in href:
            return f"<{address}>"
        return marks.link(address, label, in_table=False)

    def convert_img(self, el: Tag, text: str, parent_tags: Parents) -> str:
        address, alt = _address(str(el["src"])), str(el["alt"])
        if _IN_HTML in parent_tags:
            return f'<img src="{escape(address)}" alt="{escape(alt)}">'
        return f"![{self.process_text(alt, parent_tags)}]({address})"

    def with_emphasis(self, text: str) -> str:
        return inline.with_emphasis(text, self._flavor.strikethrough)

    def convert_p(self, el: Tag, text: str, parent_tags: Parents) -> str:
        return _block(self.cell_line(text) if IN_CELL in parent_tags else self.paragraph(text), parent_tags)

    def cell_line(self, text: str) -> str:
        return self.with_emphasis(text).replace(marks.BREAK, "<br>")

    def paragraph(self, text: str) -> str:
        lines = self.with_emphasis(text)
        if marks.BREAK in lines:
            # A line that held nothing but its break would end the paragraph.
            lines = _BREAKS.sub(lambda breaks: "<br>" * (len(breaks[0]) - 1) + "  \n", lines)
        return inline.escape_line_starts(lines)

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: Parents) -> str:  # noqa: N802
        return _block(self.heading(n, text, str(el["anchor"]), el.get_text()), parent_tags)

    def heading(self, level: int, text: str, anchor: str, words: str) -> str:
        line = re.sub(r"(?<!\\)#$", r"\\#", self.with_emphasis(text))
        return f"{'#' * level} {line}{marks.heading(level, anchor, marks.EMPHASIS.sub('', words))}"

    def convert_hr(self, el: Tag, text: str, parent_tags: Parents) -> str:
        if IN_CELL in parent_tags:
            return _block("<hr>", parent_tags)
        # Three hyphens after a list's marker would make one rule of both.
        return _block("___" if "li" in parent_tags else "---", parent_tags)

    def convert_pre(self, el: Tag, text: str, parent_tags: Parents) -> str:
        if IN_CELL in parent_tags:
            lines = (self.convert_code(el, line, parent_tags) for line in text.split("\n") if line.strip())
            return _block("<br>".join(lines), parent_tags)
        fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
        return _block(f"{fence}{el.get('language', '')}\n{text}\n{fence}", parent_tags)

    def convert_blockquote(self, el: Tag, text: str, parent_tags: Parents) -> str:
        if IN_CELL in parent_tags:
            return text
        return _block(super().convert_blockquote(el, text, parent_tags).strip("\n"), parent_tags)  # type: ignore[misc]

    def convert_callout(self, el: Tag, text: str, parent_tags: Parents) -> str:
        title = self.process_text(str(el["title"]), parent_tags)
        if IN_CELL in parent_tags:
            return _block(f"<strong>{title}</strong>", parent_tags) + text if title else text
        is_nested = not parent_tags.isdisjoint(("li", "blockquote", "callout", "details"))
        return _block(self._flavor.callout(str(el["kind"]), title, text.strip("\n"), is_nested), parent_tags)

    def convert_summary(self, el: Tag, text: str, parent_tags: Parents) -> str:
        if self._flavor.summary_is_html and IN_CELL not in parent_tags:
            html = "".join(self.process_element(child, parent_tags | {_IN_HTML}) for child in el.contents)  # type: ignore[attr-defined]
            return _block(html, parent_tags)
        return self.convert_p(el, text, parent_tags)

    def convert_details(self, el: Tag, text: str, parent_tags: Parents) -> str:
        if IN_CELL in parent_tags:
            return text
        summary, _, body = text.strip("\n").partition("\n\n")
        return _block(self._flavor.details(summary, body), parent_tags)

    def convert_checkbox(self, el: Tag, text: str, parent_tags: Parents) -> str:
        is_checked = el.has_attr("checked")
        if IN_CELL in parent_tags:
            return "☑" if is_checked else "☐"
        return "[x]" if is_checked else "[ ]"

    def convert_noteref(self, el: Tag, text: str, parent_tags: Parents) -> str:
        return f"[^{el['label']}]"

    def convert_footnote(self, el: Tag, text: str, parent_tags: Parents) -> str:
        body = indent(text.strip("\n"), "    ").lstrip(" ")
        return _block(f"[^{el['label']}]: {body}", parent_tags)

    def convert_li(self, el: Tag, text: str, parent_tags: Parents) -> str:
        """Ends each item with a NUL, for the list to number and indent."""
        if IN_CELL in parent_tags:
            return f"<li>{_on_one_line(text)}</li>"
        text = text.strip("\n")
        if _leads_into_list(el):
            text = text.replace("\n\n", "\n", 1)
        return f"{text}\0"

    def _list(self, el: Tag, text: str, parent_tags: Parents) -> str:
        start = int(str(el.get("start", "1")))
        if IN_CELL in parent_tags:
            return f"<{el.name}{f' start={start}' if start != 1 else ''}>{text}</{el.name}>"
        items = []
        for number, item in enumerate(text.split("\0")[:-1], start):
            marker = f"{number}. " if el.name == "ol" else "- "
            first, newline, rest = item.partition("\n")
            items.append(f"{marker}{first}{newline}{indent(rest, ' ' * self._flavor.list_indent(marker))}".rstrip(" "))
        is_tight = all(len(item.contents) <= 1 or _leads_into_list(item) for item in _children(el))
        return _block(("\n" if is_tight else "\n\n").join(items), parent_tags)

    convert_ul = convert_ol = _list

    def convert_gap(self, el: Tag, text: str, parent_tags: Parents) -> str:
        return "" if IN_CELL in parent_tags else _block("<!-- -->", parent_tags)

    def _table(self, el: Tag, parent_tags: Parents) -> str:
        tags = [_children(row) for row in _children(el)]
        if IN_CELL in parent_tags:
            return html_table(self._rows(tags, parent_tags), separator="")
        has_merged_cells = any(cell.attrs for row in tags for cell in row)
        if has_merged_cells and self._works_as_html(el):
            rows = self._rows(tags, parent_tags | {IN_CELL, _IN_HTML})
            return _block(html_table(rows, separator="\n"), parent_tags)
        opens_in_bold = all(is_bold(cell.get_text()) for cell in tags[0] if cell.name != "th")
        return _block(pipe_table(self._rows(tags, parent_tags | {IN_CELL}), opens_in_bold), parent_tags)

    def _works_as_html(self, el: Tag) -> bool:
        """Whether its links and images would still work, and its footnotes, if it were written as HTML."""
        html = str(el)
        has_own_addresses = f'"{marks.PAGE}' in html or f'"{marks.ASSET}' in html
        return "<noteref" not in html and (self._flavor.links_from_html or not has_own_addresses)

    def _rows(self, tags: list[list[Tag]], parents: Parents) -> list[list[Cell]]:
        return [[self._cell(cell, parents) for cell in row] for row in tags]

    def _cell(self, el: Tag, parents: Parents) -> Cell:
        text = _on_one_line("".join(self.process_tag(block, parents) for block in _children(el)))
        return Cell(text, el.name == "th", int(str(el.get("colspan", "1"))), int(str(el.get("rowspan", "1"))))


def _leads_into_list(item: Tag) -> bool:
    """Whether the item is a paragraph and then a list, which can follow with no blank line if it counts from 1."""
    names = [getattr(child, "name", None) for child in item.contents]
    return names in (["p", "ul"], ["p", "ol"]) and _children(item)[1].get("start", "1") == "1"


def _address(url: str) -> str:
    if url.startswith((marks.PAGE, marks.ASSET)):
        return marks.url(url)
    return quote(url, safe="/:?#@!$&'+,;=%~", errors="replace")
