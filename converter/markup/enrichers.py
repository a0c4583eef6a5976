"""Finds enrichers in HTML: `@Name[body]{label}`, `&Name[body]{label}` and `[[/name body]]{label}`."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from html import unescape
from operator import attrgetter
from typing import NamedTuple

from converter import limits
from converter.markup.scanner import Token, scan, without_tags
from converter.markup.tags import INLINE
from converter.offsets import Edit


class Enricher(NamedTuple):
    start: int
    end: int
    sigil: str
    """`@`, `&` or `[[`."""
    name: str
    """`UUID`, `Reference`, `/r`, `lookup`; empty for a bare roll such as `[[2d6]]`."""
    body: str
    label: str | None = None
    problem: str | None = None
    """Why Foundry will show it as typed. The other fields then hold what the author seems to have meant."""
    mend: Edit | None = None
    """The edit that corrects the problem, where there is only one answer."""
    is_split: bool = False
    """Whether its problem is a tag inside it or inside its label."""


_NAMED = r"(?:@(?:[a-z][a-z0-9]{1,20}\.)?|&(?:amp;)?)[A-Za-z][A-Za-z0-9]{1,40}\["
# Inside an enricher, `@level[fire]` is roll data with a flavour.
_CAPITALISED = r"(?:@|&(?:amp;)?)(?:[A-Z][A-Za-z0-9]{1,40}|ref)\["
_DEEPEST_BRACKET = 4
_OPENER = re.compile(rf"\[\[(?!\[)|{_NAMED}")
_INLINE_TAG = rf"</?(?:{'|'.join(sorted(INLINE))})\b[^<>]*+>"
_TEXT = r"<(?![a-zA-Z/!])"
# An enricher cannot reach past a block's tag or the start of another enricher.
_ROLL_REACH = re.compile(rf"(?:[^<\[\]\n]++|\](?!\])|\[(?!\[)|{_TEXT}|{_INLINE_TAG})*+")
_NAMED_REACH = re.compile(rf"(?:[^<@&\[\]]++|(?!{_CAPITALISED})[@&]|{_TEXT}|{_INLINE_TAG})*+")
_LABEL = re.compile(rf"\{{((?:[^<{{}}]++|{_TEXT}|{_INLINE_TAG})*+)(\}}?)")
_COMMAND = re.compile(r"(/[A-Za-z][\w-]*|[A-Za-z]{2,}(?=\s+[^\s+*/(-]))\s*")
_MEANT_BODY = re.compile(r"[^{}<]*?(?:\}++|\]++(?!,)|(?=\{))|[^\s<]*?(?=[.,;:)]?(?:\s|<|$))")
_MISCLOSED_LABEL = re.compile(r"[^\[\]]*+\]|[^()]*+\)")


def find_enrichers(html: str) -> tuple[Enricher, ...]:
    """Finds the enrichers in a short piece of HTML, such as a label. For a passage, use `parsed.enrichers`."""
    return enrichers_among(html, scan(html)) if "[" in html else ()


def enrichers_among(html: str, tokens: Sequence[Token]) -> tuple[Enricher, ...]:
    """Finds the enrichers that start in text tokens, as Foundry searches no attribute, comment or script."""
    found = []
    cursor = 0
    while opener := _OPENER.search(html, cursor):
        token = tokens[bisect_right(tokens, opener.start(), key=attrgetter("start")) - 1]
        if token.kind != "text":
            cursor = token.end
            continue
        read = _roll if opener[0] == "[[" else _named
        if enricher := read(html, opener):
            found.append(_with_label(html, enricher))
            cursor = found[-1].end
        else:
            cursor = opener.end()
    return tuple(found)


def _roll(html: str, opener: re.Match[str]) -> Enricher | None:
    start = opener.end()
    reach = _reach(_ROLL_REACH, html, start)
    command = _COMMAND.match(html, start, reach)
    name, body_start = (command[1], command.end()) if command else ("", start)
    blank = Enricher(opener.start(), start, "[[", name, "")
    if html.startswith("]]", reach):
        # With three brackets the first belongs to the formula: [[/r 1d6[cold]]].
        close = reach + 1 if html.startswith("]]]", reach) else reach
        return _closed(blank, html[body_start:close], close + 2) if close > start else None
    if name.startswith("/") or html.startswith("@", body_start):
        return _unclosed(blank, html, body_start, reach, "]]")
    return None


def _named(html: str, opener: re.Match[str]) -> Enricher | None:
    name = opener[0][1:-1].removeprefix("amp;")
    before = html[max(opener.start() - 1, 0) : opener.start()]
    follows_a_word = before.isascii() and before.isalnum()
    if follows_a_word and name.islower() and name != "ref":
        return None  # an address or an abbreviation, followed by a footnote mark
    blank = Enricher(opener.start(), opener.end(), opener[0][0], name, "")
    cursor, depth = opener.end(), 1
    while (cursor := _reach(_NAMED_REACH, html, cursor)) < opener.end() + limits.ENRICHER_LENGTH:
        bracket = html[cursor : cursor + 1]
        # A UUID holds no bracket, so these open something else.
        opens_a_roll = name == "UUID" and html.startswith("[[", cursor)
        if bracket not in ("[", "]") or depth > _DEEPEST_BRACKET or opens_a_roll:
            break
        depth += 1 if bracket == "[" else -1
        cursor += 1
        if not depth:
            return _closed(blank, html[opener.end() : cursor - 1], cursor)
    return _unclosed(blank, html, opener.end(), cursor, "]")


def _reach(pattern: re.Pattern[str], html: str, start: int) -> int:
    match = pattern.match(html, start, start + limits.ENRICHER_LENGTH)
    return match.end() if match else start


def _closed(blank: Enricher, body: str, end: int) -> Enricher:
    if _has_tag(body):
        return blank._replace(end=end, body=_plain(body), problem="a tag splits it", is_split=True)
    return blank._replace(end=end, body=_plain(body))


def _unclosed(blank: Enricher, html: str, start: int, reach: int, closer: str) -> Enricher:
    meant = _MEANT_BODY.match(html, start, reach)
    end = meant.end() if meant else start
    body = html[start:end].rstrip("]}")
    mend = None
    if "[" not in body and (html[end - 1] in "]}" or html.startswith("{", end)):
        mend = Edit(start + len(body), end, closer)
    problem = "its brackets do not balance" if "[" in body else f"it is not closed with {closer}"
    return blank._replace(end=end, body=_plain(body), problem=problem, mend=mend)


def _with_label(html: str, enricher: Enricher) -> Enricher:
    label = _LABEL.match(html, enricher.end, enricher.end + limits.ENRICHER_LENGTH)
    if not label:
        return enricher
    labelled = _with_closed_label(enricher, label) if label[2] else _with_unclosed_label(enricher, label)
    if not enricher.problem:
        return labelled
    # The first problem is the one to report.
    return labelled._replace(problem=enricher.problem, is_split=enricher.is_split, mend=enricher.mend or labelled.mend)


def _with_closed_label(enricher: Enricher, label: re.Match[str]) -> Enricher:
    words = label[1]
    labelled = enricher._replace(end=label.end(), label=_plain(words) or None)
    if not words:
        return labelled._replace(problem="its label is empty", mend=Edit(label.start(), label.end(), ""))
    if _has_tag(words):
        return labelled._replace(problem="a tag splits its label", is_split=True)
    return labelled


def _with_unclosed_label(enricher: Enricher, label: re.Match[str]) -> Enricher:
    unclosed = enricher._replace(end=label.start(1), problem="its label is not closed with }")
    misclosed = _MISCLOSED_LABEL.match(label[1])
    if not misclosed:
        return unclosed
    end = label.start(1) + misclosed.end()
    return unclosed._replace(end=end, label=_plain(misclosed[0][:-1]) or None, mend=Edit(end - 1, end, "}"))


def _has_tag(html: str) -> bool:
    return without_tags(html) != html


def _plain(html: str) -> str:
    return unescape(without_tags(html)).strip()


_ID = re.compile(r"(?:^|\.)[A-Za-z0-9]{16}(?![A-Za-z0-9])")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ROLL_FLAVOUR = re.compile(r"\[([^\[\]]*)\]?")


@lru_cache(maxsize=4096)
def spaced(identifier: str) -> str:
    """`shieldCharge` and `shield-charge` as words."""
    return " ".join(re.split(r"[\s_-]+", _CAMEL_HUMP.sub(" ", identifier))).strip()


def shown_formula(body: str) -> str:
    """A roll without its comment, and with flavour as words: `2d4[fire] # Burn` gives `2d4 fire`."""
    return " ".join(_ROLL_FLAVOUR.sub(r" \1 ", body.partition("#")[0]).replace("]", "").split()).replace(" ,", ",")


def readable(enricher: Enricher) -> str:
    """What can be said of an enricher without knowing its system or its target; empty if that is nothing."""
    if enricher.label:
        return enricher.label
    body = enricher.body
    if _ID.search(body) or body.startswith("@"):
        return ""
    if enricher.name in ("UUID", "Compendium"):
        return body.rpartition(".")[2]
    if enricher.sigil == "[[" and not enricher.name.startswith("/"):
        body = f"{enricher.name} {body}"
    words = shown_formula(body.replace("|", " ")).split()
    return " ".join(word.rpartition("=")[2] for word in words if not word.endswith(("=true", "=false")))
