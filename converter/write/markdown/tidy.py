"""Rebuilds any HTML from a small regular subset. Nothing is copied but text and vetted addresses, so no script passes.

In the subset all text stands in a `p` or a heading, inline tags hold no blocks, and `callout` has a kind and a title.
Emphasis and line breaks are the characters of `marks.py`.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import takewhile
from string import ascii_lowercase, ascii_uppercase

from lxml import etree

from converter import limits
from converter.markup.tags import BLOCKS, HEADINGS
from converter.write.markdown import marks
from converter.write.markdown.marks import BREAK
from converter.write.markdown.runs import Run, Style, Styles, linked_runs, nested, styled
from converter.write.markdown.styles import LINKABLE, Callout, Element, callout_of, is_a_secret, styles_of

_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
_TOO_DEEP = etree.XPath("/".join("*" * limits.HTML_DEPTH))
_INVISIBLE = re.compile("[\x7f\u00ad\u200b\ufeff\ufffe\uffff]")
_FRAME = re.compile(r"</?(?:html|head|body)\b[^<>]*>", re.IGNORECASE)
_DROPPED = frozenset(("script", "style", "title", "template", "rp", "colgroup"))
_SHOWABLE = re.compile(rf"https?:|data:image/(?:png|gif|jpeg|webp);|{marks.OWN_ADDRESS}", re.IGNORECASE)
# A third of all texts are a document's name in plain words, which need no parser.
_TITLE = re.compile(r'<(?P<name>h[1-6]) data-foundry-anchor="">(?P<words>[^<>&\s]++(?: [^<>&\s]++)*+)</(?P=name)>')
_COUNT = re.compile("[0-9]{1,8}")
_BOLD = Style("strong")
_MEDIA = ("img", "audio", "video", "iframe", "source")
_CHECKBOXES = {False: "<checkbox></checkbox>", True: "<checkbox checked></checkbox>"}
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx"
_LETTERS = {"a": ascii_lowercase, "A": ascii_uppercase, "i": _ROMAN.split(), "I": _ROMAN.upper().split()}
_CODE_LANGUAGE = re.compile(r"\blanguage-([\w+#-]{1,30})")
_RUN_BY_OBSIDIAN_PLUGINS = re.compile(r"dataviewjs|datacore|js-engine|meta-bind")
# Text that is copied from a PDF has this character where a hyphen ended a line.
_PDF_HYPHEN = re.compile(r"(?<=\w)(?:\x02|&#x?0*2;)(?=\w)")


def tidy(html: str) -> list[str]:
    """Rebuilds a text from the subset, and gives its top-level blocks."""
    if "\x02" in html or "&#" in html:
        html = _PDF_HYPHEN.sub("-", html)
    if not html.isprintable():
        html = marks.RESERVED.sub("", _INVISIBLE.sub("", html))
    html = _FRAME.sub("", marks.RESERVED_ENTITY.sub("", html))
    if title := _TITLE.fullmatch(html):
        return [f'<{title["name"]} anchor="">{title["words"]}</{title["name"]}>']
    body = etree.fromstring(f"<body>{html}".encode(errors="replace"), _PARSER)[0]
    # Each text is within the limit, but embeds stack them.
    if html.count("<") > limits.HTML_DEPTH:
        for element in _TOO_DEEP(body):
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

    def start_secret(self, styles: Styles) -> Styles:
        """Marks the start of a secret where no callout can stand, and gives the styles of its words."""
        styles = styled(styles, Style("mark"))
        self.add_text("(Secret) ", styles)
        return styles

    def add_content(self, element: Element, styles: Styles) -> None:
        self.add_text(element.text, styles)
        for child in element:
            self.add(child, styles)
            self.add_text(child.tail, styles)

    def add(self, element: Element, styles: Styles) -> None:
        name = str(element.tag)
        if name in _DROPPED:
            return
        if name in BLOCKS:
            self._add_block(element, name, styles_of(element, styles))
        else:
            self._add_inline(element, name, styles_of(element, styles))

    def _add_block(self, element: Element, name: str, styles: Styles) -> None:
        self.end_paragraph()
        callout = callout_of(element)
        build = _builder_for(element, name, callout)
        if build is _blocks and not callout:
            self.add_content(element, styles)
            self.end_paragraph()
        elif block := build(element, styles):
            # Two numbered lists in a row would be counted as one.
            if block.startswith("<ol") and self.blocks and self.blocks[-1].endswith("</ol>"):
                self.blocks.append("<gap></gap>")
            if callout:
                block = f'<callout kind="{callout.kind}" title="{callout.title}">{block}</callout>'
            self.blocks.append(block)

    def _add_inline(self, element: Element, name: str, styles: Styles) -> None:
        if is_a_secret(element):
            styles = self.start_secret(styles)
        if name == "br":
            self.runs.append(Run(BREAK))
        elif name in _MEDIA:
            self._add_media(element, name, styles)
        elif name == "input" and self._starts_a_task(element):
            self.runs.append(Run(_CHECKBOXES[element.get("checked") is not None]))
            self.add_text(" ", ())
        elif label := _footnote_label(element):
            self.runs.append(Run(f'<noteref label="{label}"></noteref>'))
        opening_quote, closing_quote = "“”" if name == "q" else ("", "")
        self.add_text(opening_quote, styles)
        self.add_content(element, styles)
        self.add_text(closing_quote, styles)

    def _add_media(self, element: Element, name: str, styles: Styles) -> None:
        source = element.get("src", "").strip()
        if name == "img" and _SHOWABLE.match(source):
            image = f'<img src="{escape(source)}" alt="{escape(element.get("alt", ""))}">'
            self.runs.append(Run(image, tuple(style for style in styles if style.name == "a")))
        elif name == "img":
            self.add_text(element.get("alt"), styles)
        elif LINKABLE.match(source):
            self.add_text(element.get("title") or name.title(), styled(styles, Style("a", source)))

    def _starts_a_task(self, element: Element) -> bool:
        is_first = not self.blocks and not any(run.html.strip() for run in self.runs)
        is_in_a_list = next(element.iterancestors("li"), None) is not None
        return element.get("type") == "checkbox" and is_first and is_in_a_list


def _builder_for(element: Element, name: str, callout: Callout | None) -> Callable[[Element, Styles], str]:
    if callout and name in ("blockquote", "section"):
        return _formulas if callout.kind == "formula" else _blocks
    if name == "div" and _footnote_label(element):
        return _footnote
    return _BUILDERS.get(name, _blocks)


def _footnote_label(element: Element) -> str:
    """Gives the label of a footnote or of its mark, in the letters that every flavour allows."""
    label = element.get("data-footnote")
    return re.sub(r"[\W_]", "-", label) if label else ""


def _footnote(element: Element, styles: Styles) -> str:
    return _wrapped("footnote", _blocks(element, styles), f' label="{_footnote_label(element)}"')


def _blocks(element: Element, styles: Styles) -> str:
    flow = _Flow()
    flow.add_content(element, styles)
    return flow.finish()


def _inline(element: Element, styles: Styles) -> str:
    """Puts its content on one line, for a place that can hold no blocks."""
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
    letters = _LETTERS.get(element.get("type", ""), "") if numbered and not start else ""
    if 0 < len(contents) <= len(letters):
        return lead + _lettered(contents, letters)
    members = "".join(f"<li>{content}</li>" for content in contents if content or (numbered and any(contents)))
    return lead + _wrapped(str(element.tag), members, f' start="{start}"' if _COUNT.fullmatch(start) else "")


def _lettered(contents: list[str], letters: Sequence[str]) -> str:
    """Writes each item after its letter, which the text may refer to. Markdown counts only in numbers."""
    items = []
    for letter, content in zip(letters, contents, strict=False):
        rest = content.removeprefix("<p>") if content.startswith("<p>") else f"</p>{content}"
        items.append(f"<li><p>({letter}) {rest}</li>")
    return f"<ul>{''.join(items)}</ul>"


def _definitions(element: Element, styles: Styles) -> str:
    """Makes a bullet of each term with its definition, as Markdown has no definition list."""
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
    flow = _Flow()
    # A row or a part of the table may be the secret, and only its cells can show that.
    holders = takewhile(lambda holder: holder.tag != "table", element.iterancestors())
    is_secret = any(map(is_a_secret, (element, *holders)))
    flow.add_content(element, flow.start_secret(styles) if is_secret else styles)
    return f"<{name}{spans}>{flow.finish()}</{name}>"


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
    if not code.strip():
        return ""
    language = _CODE_LANGUAGE.search(" ".join(each.get("class", "") for each in element.iter("pre", "code")))
    if not language or _RUN_BY_OBSIDIAN_PLUGINS.match(language[1]):
        return _wrapped("pre", escape(code, quote=False))
    return _wrapped("pre", escape(code, quote=False), f' language="{language[1]}"')


def _formulas(element: Element, styles: Styles) -> str:
    """Joins the three paragraphs of each formula (name, sign and equation) into one line."""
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
