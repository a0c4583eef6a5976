"""Reads Markdown as rulebooks are kept in it: on GitHub, in Obsidian and in Foundry's own journal pages."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline

_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(?:[\w\"'-][^\n:]*+:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_ENRICHER = re.compile(
    r"(?:[@&][A-Za-z]\w{1,40}\[(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+\]"
    r"|\[\[(?=/|@|\(|lookup\s|\d*d\d|\d+\s*[-+*/])(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+\]\])"
    r"(?:\{[^{}\n]*+\})?"
)
_WIKILINK = re.compile(r"!?\[\[(?P<target>[^\[\]|\n]++)(?:\|(?P<label>[^\[\]\n]*+))?\]\](?!\()")

_DEEPEST_BLOCK = 20


def to_html(text: str) -> str:
    """Turns Markdown into HTML. Front matter is dropped, and a wikilink becomes its label."""
    html: str = _parser().render(without_front_matter(text))
    return html


def without_front_matter(text: str) -> str:
    front_matter = _FRONT_MATTER.match(text)
    return text[front_matter.end() :] if front_matter else text


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    from converter.markup.markdown_features import add_features
    from converter.markup.times_signs import keep_times_signs

    # A list opens two levels at once.
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_BLOCK + 2}).enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "too_deep", _too_deep)
    parser.inline.ruler.after("text", "literal", _literal)
    parser.inline.ruler2.before("balance_pairs", "times_signs", keep_times_signs)
    add_features(parser)
    return parser


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads what is nested too deeply as a paragraph, since markdown-it would drop it."""
    from markdown_it.rules_block import paragraph

    return state.level >= _DEEPEST_BLOCK and paragraph(state, start, end, silent)


def _literal(state: StateInline, silent: bool) -> bool:
    """Takes as plain words what Markdown would otherwise find links or emphasis in."""
    place = (state.src, state.pos, state.posMax)
    if found := _ENRICHER.match(*place):
        words = found[0]
    elif found := _WIKILINK.match(*place):
        words = found["label"] or found["target"].rpartition("/")[2].replace("#", " ").strip()
    else:
        return False
    if not silent:
        state.pending += words
    state.pos = found.end()
    return True
