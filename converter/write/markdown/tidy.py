"""Rebuilds any HTML from a small regular subset. Nothing is copied but text and vetted addresses, so no script passes.

In the subset all text stands in a `p` or a heading, inline tags hold no blocks, and `callout` has a kind and a title.
Emphasis and line breaks are the characters of `marks.py`.
"""

import re
from collections.abc import Callable, Iterator
from html import escape

from lxml import etree

from converter import limits
from converter.markup.secrets import is_secret
from converter.markup.tags import BLOCKS, HEADINGS
from converter.systems import CALLOUTS
from converter.write.markdown import marks
from converter.write.markdown.marks import BREAK
from converter.write.markdown.runs import Run, Style, Styles, linked_runs, nested, styled

Element = etree._Element

_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
_TOO_DEEP = etree.XPath("/".join("*" * limits.HTML_DEPTH))
_INVISIBLE = re.compile("[\x7f\u00ad\u200b\ufeff\ufffe\uffff]")
_FRAME = re.compile(r"</?(?:html|head|body)\b[^<>]*>", re.IGNORECASE)
_DROPPED = frozenset(("script", "style", "title", "template", "rp", "colgroup"))
_STYLE_NAMES = {
    **dict.fromkeys(("strong", "b"), "strong"),
    **dict.fromkeys(("em", "i", "cite", "dfn", "var", "figcaption"), "em"),
    **dict.fromkeys(("del", "s", "strike"), "del"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    **dict.fromkeys(("u", "ins"), "u"),
    **{name: name for name in ("sub", "sup", "mark", "ruby", "rt")},
}
_CSS_STYLES = {
    "strong": re.compile(r"font-weight:\s*(?:bold|[6-9]00)"),
    "em": re.compile(r"font-style:\s*italic"),
    "del": re.compile(r"text-decoration[\w-]*:\s*line-through"),
}
_NOT_BOLD = re.compile(r"font-weight:\s*normal")
_LINKABLE = re.compile(rf"(?:https?|mailto|obsidian|syrinscape-online):|{marks.OWN_ADDRESS}", re.IGNORECASE)
_SHOWABLE = re.compile(rf"https?:|data:image/(?:png|gif|jpeg|webp);|{marks.OWN_ADDRESS}", re.IGNORECASE)
# A third of all texts are a document's name in plain words, which need no parser.
_TITLE = re.compile(r'<(?P<name>h[1-6]) data-foundry-anchor="">(?P<words>[^<>&\s]++(?: [^<>&\s]++)*+)</(?P=name)>')
_COUNT = re.compile("[0-9]{1,8}")
_BOLD = Style("strong")


def tidy(html: str) -> list[str]:
    """Its top-level blocks."""
    if not html.isprintable():
        html = marks.RESERVED.sub("", _INVISIBLE.sub("", html))
    html = _FRAME.sub("", marks.RESERVED_ENTITY.sub("", html))
    if title := _TITLE.fullmatch(html):
        return [f'<{title["name"]} anchor="">{title["words"]}</{title["name"]}>']
    body = etree.fromstring(f"<body>{html}".encode(errors="replace"), _PARSER)[0]
    # Each text is within the limit, but embeds stack them.
    for element in _TOO_DEEP(body) if html.count("<") > limits.HTML_DEPTH else ():
        etree.strip_tags(element, "*")
    flow = _Flow()
    flow.add_content(body, ())
    flow.end_paragraph()
    return flow.blocks


class _Flow:
    """Collects blocks, making a paragraph of each stretch of inline content between them."""

    def __init__(self) -> None:
        self.blocks: list[str] = []
        self.runs: list[Run] = []

    def finish(self) -> str:
        self.end_paragraph()
        return "".join(self.blocks)

    def end_paragraph(self) -> None:
        if self.runs and (inline := nested(self.runs)):
            self.blocks.append(f"<p>{inline}</p>")
        self.runs = []

    def add_text(self, text: str | None, styles: Styles) -> None:
        if text and "://" in text:
            self.runs += linked_runs(text, styles)
        elif text:
            self.runs.append(Run(escape(text, quote=False), styles))

    def add_content(self, element: Element, styles: Styles) -> None:
        self.add_text(element.text, styles)
        for child in element:
            self.add(child, styles)
            self.add_text(child.tail, styles)

    def add(self, element: Element, styles: Styles) -> None:
        name = str(element.tag)
        if name in _DROPPED:
            return
        styles = _styles_of(element, name, styles)
        if name not in BLOCKS:
            self._add_inline(element, name, styles)
            return
        self.end_paragraph()
        build = _BUILDERS.get(name, _blocks)
        callout = _callout_of(element, name) if element.attrib or name == "aside" else None
        if callout and name in ("blockquote", "section"):
            build = _formulas if callout[0] == "formula" else _blocks
        if build is _blocks and not callout:
            self.add_content(element, styles)
            self.end_paragraph()
        elif block := build(element, styles):
            # Two numbered lists in a row would be counted as one.
            if block.startswith("<ol") and self.blocks and self.blocks[-1].endswith("</ol>"):
                self.blocks.append("<gap></gap>")
            self.blocks.append(
                f'<callout kind="{callout[0]}" title="{callout[1]}">{block}</callout>' if callout else block
            )

    def _add_inline(self, element: Element, name: str, styles: Styles) -> None:
        source = (element.get("src") or "").strip()
        if name == "br":
            self.runs.append(Run(BREAK))
        elif name == "img" and _SHOWABLE.match(source):
            image = f'<img src="{escape(source)}" alt="{escape(element.get("alt", ""))}">'
            self.runs.append(Run(image, tuple(style for style in styles if style.name == "a")))
        elif name == "img":
            self.add_text(element.get("alt"), styles)
        elif name in ("audio", "video", "iframe", "source") and _LINKABLE.match(source):
            self.add_text(element.get("title") or name.title(), styled(styles, Style("a", source)))
        elif element.attrib and is_secret(dict(element.attrib)):
            styles = styled(styles, Style("mark"))
            self.add_text("(Secret) ", styles)
        self.add_text("“" if name == "q" else "", styles)
        self.add_content(element, styles)
        self.add_text("”" if name == "q" else "", styles)


def _styles_of(element: Element, name: str, styles: Styles) -> Styles:
    if name not in _STYLE_NAMES and not element.attrib:
        return styles
    css = element.get("style", "")
    # Some word processors wrap a whole paste in a bold tag that is styled as not bold.
    if name in _STYLE_NAMES and not (name == "b" and _NOT_BOLD.search(css)):
        styles = styled(styles, Style(_STYLE_NAMES[name]))
    elif name == "a" and _LINKABLE.match(href := element.get("href", "").strip()):
        styles = styled(styles, Style("a", href))
    for style, pattern in _CSS_STYLES.items() if css else ():
        styles = styled(styles, Style(style)) if pattern.search(css) else styles
    return styles


def _callout_of(element: Element, name: str) -> tuple[str, str] | None:
    classes = element.get("class", "").split()
    if is_secret(dict(element.attrib)):
        return "secret", escape(element.get("data-title", "Secret"))
    if name not in ("section", "div", "aside", "blockquote"):
        return None
    if name == "section" and "formula" in classes:
        return "formula", "Formula"
    return next((CALLOUTS[each] for each in classes if each in CALLOUTS), ("note", "") if name == "aside" else None)


def _blocks(element: Element, styles: Styles) -> str:
    flow = _Flow()
    flow.add_content(element, styles)
    return flow.finish()


def _inline(element: Element, styles: Styles) -> str:
    """Its content on one line, for a place that can hold no blocks."""
    return re.sub(
        r"</?(?:h\d|[uo]l|li|blockquote|callout|pre|hr|details|summary|table|tr|t[dh]|p)\b[^>]*>",
        " ",
        _blocks(element, styles),
    ).strip()


def _wrapped(name: str, content: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{content}</{name}>" if content else ""


def _heading(element: Element, styles: Styles) -> str:
    if next(element.iterancestors("td", "th", "caption", "summary", "dt"), None) is not None:
        return _blocks(element, styled(styles, _BOLD))
    anchor = element.get("data-foundry-anchor", "-")
    words = " ".join(_inline(element, styles).replace(BREAK, " ").split())
    return _wrapped(str(element.tag), words, f' anchor="{escape(anchor)}"')


def _list(element: Element, styles: Styles) -> str:
    items: list[_Flow] = [_Flow()]
    items[0].add_text(element.text, styles)
    for child in element:
        # What stands between items, as a nested list often does, belongs to the item before it.
        if child.tag == "li":
            items.append(_Flow())
        items[-1].add(child, styles)
        items[-1].add_text(child.tail, styles)
    lead, *contents = (item.finish() for item in items)
    numbered, start = element.tag == "ol", element.get("start", "")
    members = "".join(f"<li>{content}</li>" for content in contents if content or (numbered and any(contents)))
    return lead + _wrapped(str(element.tag), members, f' start="{start}"' if _COUNT.fullmatch(start) else "")


def _definitions(element: Element, styles: Styles) -> str:
    """Markdown has no definition list. A bullet for each term keeps its definition under it."""
    items = [_Flow()]
    items[0].add_text(element.text, styles)
    for child in _through_wrappers(element):
        if child.tag == "dt":
            items.append(_Flow())
        items[-1].add(child, styled(styles, _BOLD) if child.tag == "dt" else styles)
        items[-1].add_text(child.tail, styles)
    lead, *contents = (item.finish() for item in items)
    return lead + _wrapped("ul", "".join(_wrapped("li", each.replace("</p><p>", BREAK, 1)) for each in contents))


def _through_wrappers(element: Element) -> Iterator[Element]:
    for child in element:
        is_wrapper = child.tag == "div" and not child.attrib and not f"{child.text or ''}{child.tail or ''}".strip()
        yield from child if is_wrapper else (child,)


def _table(element: Element, styles: Styles) -> str:
    around, rows = _Flow(), list[str]()

    def visit(parent: Element, in_head: bool) -> None:
        around.add_text(parent.text, styles)
        cells = []
        for child in parent:
            if child.tag in ("thead", "tbody", "tfoot", "tr"):
                visit(child, in_head or child.tag == "thead")
            elif child.tag in ("td", "th"):
                cells.append(_cell(child, "th" if in_head else str(child.tag), styles))
            else:
                around.add(child, styled(styles, _BOLD) if child.tag == "caption" else styles)
            around.add_text(child.tail, styles)
        rows.append(_wrapped("tr", "".join(cells)))

    visit(element, in_head=False)
    return around.finish() + _wrapped("table", "".join(rows))


def _cell(element: Element, name: str, styles: Styles) -> str:
    spans = "".join(
        f' {key}="{min(int(value), limits.TABLE_SPAN)}"'
        for key, value in element.items()
        if key in ("colspan", "rowspan") and _COUNT.fullmatch(value) and int(value) > 1
    )
    return f"<{name}{spans}>{_blocks(element, styles)}</{name}>"


def _details(element: Element, styles: Styles) -> str:
    summary = element.find("summary")
    title = "" if summary is None else " ".join(_inline(summary, styles).replace(BREAK, " ").split())
    if summary is not None:
        summary.clear(keep_tail=True)
    return f"<details><summary>{title or 'Details'}</summary>{_blocks(element, styles)}</details>"


def _code(element: Element, _: Styles) -> str:
    for line_break in element.iter("br"):
        line_break.text = "\n"
    code = "".join(map(str, element.itertext())).replace("\r\n", "\n").strip("\n")
    return _wrapped("pre", escape(code, quote=False)) if code.strip() else ""


def _formulas(element: Element, styles: Styles) -> str:
    """A name, a sign and an equation stand in three paragraphs, and read as one line."""
    flow = _Flow()
    flow.add_text(element.text, styles)
    for child in element:
        part = set(child.get("class", "").split()) & {"value", "equals", "equation"}
        if not part:
            flow.add(child, styles)
        else:
            for line_break in child.iter("br"):
                line_break.tag, line_break.text = "span", " "
            flow.add_content(child, styled(styles, _BOLD) if "value" in part else styles)
            flow.add_text(" ", styles)
        if "equation" in part:
            flow.end_paragraph()
        flow.add_text(child.tail, styles)
    return flow.finish()


_BUILDERS: dict[str, Callable[[Element, Styles], str]] = {
    **dict.fromkeys(HEADINGS, _heading),
    **dict.fromkeys(("ul", "ol"), _list),
    "blockquote": lambda element, styles: _wrapped("blockquote", _blocks(element, styles)),
    "details": _details,
    "dl": _definitions,
    "hr": lambda element, styles: "<hr>",
    "pre": _code,
    "table": _table,
}
