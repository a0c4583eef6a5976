"""Settles what each rule of a passage is called, and which conditions tell its namesakes apart."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from converter.arithmetic.expression import variables_of
from converter.arithmetic.names import words_of
from converter.markup.outline import Block
from converter.rules.names import match_key
from converter.rules.prose.claims import Claim
from converter.rules.prose.words import VAGUE_NAMES


@dataclass(slots=True)
class Draft:
    """A claim with what its place on the page says of it."""

    claim: Claim
    text: str
    start: int
    end: int
    """In the HTML."""
    headings: tuple[str, ...] = ()
    """Outermost first. The document's title counts as one."""
    label: str = ""
    opening: str | None = None
    """A phrase such as "with a bow" that opens its sentence."""
    name: str = ""
    aliases: tuple[str, ...] = ()
    condition: str | None = None


_NUMBERING = re.compile(r"^(?:step \w+[:.]|\d+(?:\.\d+)*[.)]?) +", re.IGNORECASE)
_ORDER = re.compile(
    r"^(?:calculat|determin|comput|find|set|figur|record)(?:e|ing|ting)? (?:your |the )?(?=\w)", re.IGNORECASE
)
_ASIDE = re.compile(r" ?[(\[]([^()\[\]]{1,60})[)\]]$")
_ABBREVIATION = re.compile(r"\(([A-Z]{2,5})s?\)")
_AT_FIRST = ("starting", "default", "initial")
_CONTAINERS = ("capacity", "pool", "total")
_LONGEST_TITLE = 80


def title_of(heading: str) -> tuple[str, str | None]:
    """For example, "3. Set Guard (GRD)" gives "Guard" and "GRD"."""
    title = _ORDER.sub("", _NUMBERING.sub("", heading[:_LONGEST_TITLE].strip(" :.")))
    aside = _ASIDE.search(title)
    if aside and aside.start():
        title = title[: aside.start()]
    return title.title() if title.isupper() and len(title) > 5 else title, aside[1] if aside else None


def name_all(drafts: list[Draft], blocks: Iterable[Block]) -> None:
    """A draft that nothing on the page names is left with an empty name."""
    spelled_out = _abbreviations(blocks)
    for draft in drafts:
        _name(draft, spelled_out)
    namesakes: dict[tuple[str, str, str | None], list[Draft]] = defaultdict(list)
    for draft in drafts:
        namesakes[match_key(draft.name), draft.claim.kind, draft.claim.bound].append(draft)
    for group in namesakes.values():
        for draft in group:
            draft.condition = draft.claim.condition or _condition(draft, group[0], has_namesake=len(group) > 1)


def _name(draft: Draft, spelled_out: dict[str, str]) -> None:
    subject = draft.claim.subject
    topic, short = title_of(draft.label or (draft.headings[-1] if draft.headings else ""))
    name, aliases = subject.name or ("" if subject.is_tentative else topic) or subject.fallback or "", [subject.alias]
    if subject.name and (aside := _ASIDE.search(name)) and aside.start() and aside[1].isupper():
        name, aliases = name[: aside.start()], [aside[1]]
    if not subject.name and (pair := re.fullmatch(r"(\w+)/(\w+) (\w+?)s?", name)):
        name, aliases = f"{pair[1]} {pair[3]}", [f"{pair[2]} {pair[3]}"]
    if name in spelled_out:
        name, aliases = spelled_out[name], [name, *aliases]
    if name == short or _is_wording_of(name, topic):
        name, aliases = topic, [name, *aliases]
    if name == topic and short and short.isupper():
        aliases.append(short)
    draft.name = name
    draft.aliases = tuple(dict.fromkeys(alias for alias in aliases if alias and match_key(alias) != match_key(name)))


def _is_wording_of(name: str, topic: str) -> bool:
    """Under the heading "Wound Limit", "starting wound limit" is that value and not another."""
    words = words_of(name)
    words = words[len(words) > 1 and words[0] in _AT_FIRST :]
    shorter = words[:-1] if len(words) > 2 and words[-1] in _CONTAINERS else words
    return bool(topic) and match_key(topic) in (match_key(" ".join(words)), match_key(" ".join(shorter)))


def _abbreviations(blocks: Iterable[Block]) -> dict[str, str]:
    """From "your Guard score (GRD)": the capitalised words before it, from the one with its first letter."""
    found: dict[str, str] = {}
    for block in blocks:
        for short in _ABBREVIATION.finditer(block.text):
            before = block.text[max(short.start() - _LONGEST_TITLE, 0) : short.start()]
            term = re.search(rf"\b({short[1][0]}[a-z]+(?: [A-Z][a-z]+){{0,3}})(?: score| rating| value)? $", before)
            if term:
                found.setdefault(short[1], term[1])
    return found


def _condition(draft: Draft, first: Draft, *, has_namesake: bool) -> str | None:
    claim, key = draft.claim, match_key(draft.name)
    if claim.kind == "influence":
        return None
    places = [title_of(place)[0] for place in (*draft.headings, draft.label) if place]
    scope = next((place for place in reversed(places) if match_key(place) != key), None)
    if claim.kind == "formula" and claim.expression and key in map(match_key, variables_of(claim.expression)):
        return draft.opening or claim.subject.qualifier or _what_differs(scope, first if first is not draft else None)
    if draft.opening and (has_namesake or draft.opening.startswith(("if ", "when ", "while ", "without "))):
        return draft.opening
    if has_namesake and claim.subject.qualifier:
        return claim.subject.qualifier
    is_in_a_feature = draft.label and scope == places[-1] and key not in match_key(draft.label)
    is_topic = bool(places) and match_key(places[-1]) == key
    if is_in_a_feature or (claim.subject.is_local and not is_topic) or VAGUE_NAMES.issuperset(words_of(draft.name)):
        return scope or claim.subject.qualifier
    aside = title_of(draft.label)[1]
    return aside if has_namesake and aside and not aside.isupper() else None


def _what_differs(scope: str | None, base: Draft | None) -> str:
    """A variant under "Active/Reactive defenses" of a rule under "Defenses" is "Active"."""
    shared = {word for heading in (base.headings[-2:] if base else ()) for word in words_of(heading)}
    own = [word.partition("/")[0] for word in (scope or "").split() if word.lower() not in shared]
    return " ".join(own) or "modified"
