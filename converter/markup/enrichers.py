"""Finds enrichers in HTML: `@Name[body]{label}`, `&Name[body]{label}` and `[[/name body]]{label}`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from converter import limits
from converter.markup.tags import INLINE, TAG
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
    """What puts the problem right, where there is only one answer."""


_NAMED = r"(?:@(?:[a-z][a-z0-9]{1,20}\.)?|&(?:amp;)?)[A-Za-z][A-Za-z0-9]{1,40}\["
# Inside an enricher, `@level[fire]` is roll data with a flavour.
_CAPITALISED = r"(?:@|&(?:amp;)?)(?:[A-Z][A-Za-z0-9]{1,40}|ref)\["
_DEEPEST_BRACKET = 4
# Foundry searches text only, so a comment or a tag with a bracket in it is matched just to be passed over.
_OPENER = re.compile(rf"<!--.*?(?:-->|\Z)|<[a-zA-Z][^<>\[]*+\[[^<>]*+>|\[\[(?!\[)|{_NAMED}", re.DOTALL)
_INLINE_TAG = rf"</?(?:{'|'.join(sorted(INLINE))})\b[^<>]*+>"
_TEXT = r"<(?![a-zA-Z/!])"
# An enricher cannot reach past a block's tag or the start of another enricher.
_ROLL_REACH = re.compile(rf"(?:[^<\[\]\n]++|\](?!\])|\[(?!\[)|{_TEXT}|{_INLINE_TAG})*+")
_NAMED_REACH = re.compile(rf"(?:[^<@&\[\]]++|(?!{_CAPITALISED})[@&]|{_TEXT}|{_INLINE_TAG})*+")
_LABEL = re.compile(rf"\{{((?:[^<{{}}]++|{_TEXT}|{_INLINE_TAG})*+)(\}}?)")
_COMMAND = re.compile(r"(/[A-Za-z][\w-]*|[A-Za-z]{2,}(?=\s+[^\s+*/(-]))\s*")
_MEANT_BODY = re.compile(r"[^{}<]*?(?:(?P<brace>\})|\]++(?!,)|(?=\{))|[^\s<]*?(?=[.,;:)]?(?:\s|<|$))")
_MISCLOSED_LABEL = re.compile(r"[^\[\]]*+\]|[^()]*+\)")
_TEXTS_REMEMBERED = 20_000
_SPLIT = "a tag splits it"


def find_enrichers(html: str) -> tuple[Enricher, ...]:
    """Each enricher in order, malformed ones included. Those inside a label are left to a call on that label."""
    return _remembered(html) if "[" in html else ()


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def _remembered(html: str) -> tuple[Enricher, ...]:
    """Several stages ask about the same texts."""
    return tuple(_scan(html))


def _scan(html: str) -> Iterator[Enricher]:
    cursor = 0
    while opener := _OPENER.search(html, cursor):
        enricher = None
        if opener[0] == "[[":
            enricher = _roll(html, opener)
        elif opener[0][0] != "<":
            enricher = _named(html, opener)
        cursor = opener.end()
        if enricher:
            enricher = _with_label(html, enricher)
            cursor = enricher.end
            yield enricher


def _roll(html: str, opener: re.Match[str]) -> Enricher | None:
    start = opener.end()
    reach = _reach(_ROLL_REACH, html, start)
    command = _COMMAND.match(html, start, reach)
    name, body_start = (command[1], command.end()) if command else ("", start)
    blank = Enricher(opener.start(), start, "[[", name, "")
    if html.startswith("]]", reach):
        # With three brackets the first belongs to the formula: [[/r 1d6[cold]]].
        close = reach + html.startswith("]]]", reach)
        return _closed(blank, html[body_start:close], close + 2) if close > start else None
    if name.startswith("/") or html.startswith("@", body_start):
        return _unclosed(blank, html, body_start, reach, "]]")
    return None


def _named(html: str, opener: re.Match[str]) -> Enricher | None:
    name = opener[0][1:-1].removeprefix("amp;")
    before = html[max(opener.start() - 1, 0) : opener.start()]
    if name.islower() and before.isascii() and before.isalnum() and name != "ref":
        return None  # an address or an abbreviation, followed by a footnote mark
    blank = Enricher(opener.start(), opener.end(), opener[0][0], name, "")
    cursor, depth = opener.end(), 1
    while (cursor := _reach(_NAMED_REACH, html, cursor)) < opener.end() + limits.ENRICHER_LENGTH:
        bracket = html[cursor : cursor + 1]
        # A UUID holds no bracket, so this one opens something else.
        if bracket not in ("[", "]") or depth > _DEEPEST_BRACKET or (name == "UUID" and html.startswith("[[", cursor)):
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
    return blank._replace(end=end, body=_plain(body), problem=_SPLIT if "<" in body and TAG.search(body) else None)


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
    words, end, problem, mend = label[1], label.end(), None, None
    if not label[2]:
        problem = "its label is not closed with }"
        if misclosed := _MISCLOSED_LABEL.match(words):
            words, end = misclosed[0][:-1], label.start(1) + misclosed.end()
            mend = Edit(end - 1, end, "}")
        else:
            words, end = "", label.start(1)
    elif not words:
        problem, mend = "its label is empty", Edit(label.start(), end, "")
    elif "<" in words and TAG.search(words):
        problem = "a tag splits its label"
    return enricher._replace(
        end=end, label=_plain(words) or None, problem=enricher.problem or problem, mend=enricher.mend or mend
    )


def _plain(html: str) -> str:
    return unescape(TAG.sub("", html) if "<" in html else html).strip()


_ID = re.compile(r"(?:^|\.)[A-Za-z0-9]{16}(?![A-Za-z0-9])")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ROLL_FLAVOUR = re.compile(r"\[([^\[\]]*)\]?")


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
