"""Teaches markdown-it the footnotes, task lists and callouts of GitHub, Obsidian and MkDocs.

Each becomes HTML that adds no word to the text, and that the Markdown writer turns back into the same feature.
"""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

_CALLOUT_LINE = re.compile(r"\[!(?P<kind>[\w-]+)\][+-]?[ \t]*(?P<title>[^\n]*)\n?")
_TITLE_CLASS = "admonition-title"


def add_features(parser: MarkdownIt) -> None:
    parser.use(tasklists_plugin).use(admon_plugin)
    # Left in its place, a footnote that nothing refers to is kept too.
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.add_render_rule("footnote_ref", _footnote_mark)
    parser.add_render_rule("footnote_reference_open", _footnote_start)
    parser.add_render_rule("footnote_reference_close", lambda *_: "</div>\n")
    parser.core.ruler.after("block", "callouts", _mark_callouts)


def _footnote_mark(_renderer: object, tokens: Sequence[Token], number: int, *_: object) -> str:
    return f'<span data-footnote="{escape(tokens[number].meta["label"])}"></span>'


def _footnote_start(_renderer: object, tokens: Sequence[Token], number: int, *_: object) -> str:
    return f'<div data-footnote="{escape(tokens[number].meta["label"])}">\n'


def _mark_callouts(state: StateCore) -> None:
    """Gives both kinds of callout one form: a block with `data-callout`, whose first paragraph may be its title."""
    tokens: list[Token] = []
    for token in state.tokens:
        if token.type == "admonition_open":
            token.attrs = {"data-callout": token.meta["tag"]}
        opens_a_quote = [each.type for each in tokens[-2:]] == ["blockquote_open", "paragraph_open"]
        first_line = _CALLOUT_LINE.match(token.content) if opens_a_quote else None
        if first_line:
            tokens[-2].attrs = {"data-callout": first_line["kind"].lower()}
            tokens[-1:-1] = _title_tokens(first_line["title"])
            token.content = token.content[first_line.end() :]
            tokens[-1].hidden = not token.content
        is_end_of_hidden = token.type == "paragraph_close" and tokens[-2].hidden
        token.hidden |= is_end_of_hidden
        tokens.append(token)
    state.tokens = tokens


def _title_tokens(title: str) -> list[Token]:
    if not title:
        return []
    return [
        Token("admonition_title_open", "p", 1, attrs={"class": _TITLE_CLASS}, block=True),
        Token("inline", "", 0, content=title, children=[]),
        Token("admonition_title_close", "p", -1, block=True),
    ]
