"""Judges edits to a text by what a browser makes of it before and after them."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from converter.markup import browser
from converter.markup.parsed import Parsed, parse
from converter.offsets import Edit, apply_edits


def is_harmless(html: str, edits: Sequence[Edit], safe: bool) -> bool:
    """Whether the edits keep all secrets, comments and scripts. If `safe`, they must also keep the words shown.

    An edit of the wording alone, such as a corrected enricher, is meant to change the words that it replaces.
    """
    parsed = parse(html)
    of_wording = [edit for edit in edits if _changes_only_wording(parsed, edit)]
    if len(of_wording) == len(edits):
        return True
    meant = browser.content(apply_edits(html, of_wording)[0])
    result = browser.content(apply_edits(html, edits)[0])
    return result == meant if safe else result.hides_all_of(meant)


def _changes_only_wording(parsed: Parsed, edit: Edit) -> bool:
    html, tokens = parsed.html, parsed.tokens
    if "<" in edit.replacement or "<" in html[max(edit.start - 1, 0) : edit.end]:
        return False
    token = tokens[bisect_right(tokens, edit.start, key=attrgetter("start")) - 1]
    is_between_tokens = edit.start == edit.end == token.start
    return is_between_tokens or (token.kind == "text" and edit.end <= token.end)
