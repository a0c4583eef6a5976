"""What an element's name, classes and CSS mean for its text: a style, a link or a callout."""

import re
from html import escape
from typing import NamedTuple

from lxml import etree

from converter.markup.secrets import is_secret
from converter.systems import CALLOUTS
from converter.write.markdown import marks
from converter.write.markdown.runs import Style, Styles, styled

Element = etree._Element

LINKABLE = re.compile(rf"(?:https?|mailto|obsidian|syrinscape-online):|{marks.OWN_ADDRESS}", re.IGNORECASE)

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
_CALLOUT_KIND = re.compile(r"[a-z][a-z-]{0,30}")


class Callout(NamedTuple):
    kind: str
    title: str
    """As HTML."""


def styles_of(element: Element, styles: Styles) -> Styles:
    """Adds the element's own styles to those around it."""
    name = element.tag
    if name not in _STYLE_NAMES and not element.attrib:
        return styles
    css, href = element.get("style", ""), element.get("href", "").strip()
    # Some word processors wrap a whole paste in a bold tag that is styled as not bold.
    is_false_bold = name == "b" and _NOT_BOLD.search(css)
    if name in _STYLE_NAMES and not is_false_bold:
        styles = styled(styles, Style(_STYLE_NAMES[str(name)]))
    elif name == "a" and LINKABLE.match(href):
        styles = styled(styles, Style("a", href))
    for style, pattern in _CSS_STYLES.items():
        if css and pattern.search(css):
            styles = styled(styles, Style(style))
    return styles


def is_a_secret(element: Element) -> bool:
    # `attrib` would look each name up again, and refuses one such as `{{checked`.
    return bool(element.attrib) and is_secret(dict(element.items()))


def callout_of(element: Element) -> Callout | None:
    """Gives the callout that a block is, if any."""
    if is_a_secret(element):
        title = element.get("data-title", "Secret")
        return Callout("secret", escape(" ".join(title.split())))
    if element.tag not in ("section", "div", "aside", "blockquote"):
        return None
    if kind := element.get("data-callout"):
        return Callout(kind if _CALLOUT_KIND.fullmatch(kind) else "note", _take_title(element))
    classes = element.get("class", "").split()
    if element.tag == "section" and "formula" in classes:
        return Callout("formula", "Formula")
    for name in classes:
        if name in CALLOUTS:
            return Callout(*CALLOUTS[name])
    return Callout("note", "") if element.tag == "aside" else None


def _take_title(callout: Element) -> str:
    """Takes the title out of a callout that was written in Markdown, unless it holds more than plain words."""
    title = callout.find('p[@class="admonition-title"]')
    if title is None or len(title) or len(callout) == 1:
        return ""
    words = " ".join((title.text or "").split())
    title.clear(keep_tail=True)
    return escape(words)
