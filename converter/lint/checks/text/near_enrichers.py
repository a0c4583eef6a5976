"""Text that was meant as an enricher, but that Foundry does not take for one."""

import re
from collections.abc import Container, Iterator

from converter.facts import Text
from converter.lint.check import TextFault
from converter.model import Fix
from converter.offsets import Edit
from converter.systems.core import ROLL_COMMANDS

SPACE = r"(?:\s|&nbsp;)"

_SPACE_BEFORE_BRACKET = re.compile(rf"(@[A-Za-z]{{2,40}})({SPACE}++)\[")
_LINK_WITHOUT_SIGIL = re.compile(r"UUID\[(?<![@\w]UUID\[)[^\[\]<]{0,200}+\]?")
_LINK_WITHOUT_BRACKET = re.compile(r"@UUID\s*+[({](?P<target>\w*+\.[\w.#-]{1,200}+)[)}\]]?")
_SINGLE_BRACKETS = re.compile(rf"\[/(?<!\[\[/)(?:{'|'.join(ROLL_COMMANDS)}) [^\[\]<]{{1,100}}\]\]?")
_CUE = re.compile(rf"UUID(?<!@UUID)|@UUID(?!\[)|\[/(?<!\[\[/)|@[A-Za-z]++{SPACE}++\[")


def near_enrichers(text: Text, known_names: Container[str]) -> Iterator[TextFault]:
    if not _CUE.search(text.html):
        return
    for token in text.parsed.tokens:
        if token.kind == "text":
            yield from _in_run(text.html, token.start, token.end, known_names)


def _in_run(html: str, start: int, end: int, known_names: Container[str]) -> Iterator[TextFault]:
    for found in _SPACE_BEFORE_BRACKET.finditer(html, start, end):
        if found[1] in known_names:
            message, fix = f"there is a space between {found[1]} and its bracket", Fix((Edit(*found.span(2), ""),))
            yield TextFault("enricher-malformed", "error", message, *found.span(), "Remove the space.", fix)
    for found in _LINK_WITHOUT_SIGIL.finditer(html, start, end):
        yield _rewritten(found, "this link lacks its @", f"@{found[0]}")
    for found in _LINK_WITHOUT_BRACKET.finditer(html, start, end):
        yield _rewritten(found, "a link needs square brackets", f"@UUID[{found['target']}]")
    for found in _SINGLE_BRACKETS.finditer(html, start, end):
        yield _rewritten(found, "a roll needs two brackets on each side", f"[{found[0].rstrip(']')}]]")


def _rewritten(found: re.Match[str], message: str, meant: str) -> TextFault:
    fix = Fix((Edit(*found.span(), meant),), safe=False)
    return TextFault("enricher-malformed", "error", message, *found.span(), f"Write {meant}", fix)
