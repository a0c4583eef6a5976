"""Settles what each rule of a passage is called, and which conditions tell its namesakes apart."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from converter.arithmetic.expression import variables_of
from converter.arithmetic.names import words_of
from converter.markup.outline import Block
from converter.rules.names import match_key
from converter.rules.prose.claims import Claim
from converter.rules.prose.lexicon import BASE, MEASURES, VAGUE_NAMES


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

    @property
    def is_unread(self) -> bool:
        return self.claim.expression is None and self.claim.kind != "influence"


_NUMBERING = re.compile(r"^(?:step \w+[:.]|\d+(?:\.\d+)*[.)]?) +", re.IGNORECASE)
_ORDER = re.compile(
    r"^(?:calculat|determin|comput|find|set|figur|record)(?:e|ing|ting)? (?:your |the )?(?=\w)", re.IGNORECASE
)
_ASIDE = re.compile(r" ?[(\[]([^()\[\]]{1,60})[)\]]$")
_ABBREVIATION = re.compile(r"\(([A-Z]{2,5})s?\)")
_WHOLES = MEASURES - VAGUE_NAMES
_LONGEST_TITLE = 80


def title_of(heading: str) -> tuple[str, str | None]:
    """Splits a heading into its title and its aside: "3. Set Guard (GRD)" gives "Guard" and "GRD"."""
    title = _ORDER.sub("", _NUMBERING.sub("", heading[:_LONGEST_TITLE].strip(" :.")))
    aside = _ASIDE.search(title)
    if aside and aside.start():
        title = title[: aside.start()]
    return title.title() if title.isupper() and len(title) > 5 else title, aside[1] if aside else None


def name_all(drafts: list[Draft], blocks: Iterable[Block]) -> list[Draft]:
    """Sets the name and condition of each draft, and drops repeats and drafts that have no name."""
    spelled_out = _abbreviations(blocks) if drafts else {}
    namesakes: dict[Hashable, list[Draft]] = defaultdict(list)
    for draft in drafts:
        _name(draft, spelled_out)
        namesakes[match_key(draft.name), draft.claim.kind, draft.claim.bound].append(draft)
    distinct: dict[Hashable, Draft] = {}
    for draft in drafts:
        claim, key = draft.claim, match_key(draft.name)
        if claim.kind != "influence":
            draft.condition = claim.condition or _condition(draft, namesakes[key, claim.kind, claim.bound]) or None
        if draft.is_unread and not claim.subject.is_tentative:
            distinct[draft.start] = draft
        elif draft.name:
            distinct.setdefault((key, draft.condition, claim.kind, claim.expression, claim.bound, claim.cause), draft)
    return list(distinct.values())


def _name(draft: Draft, spelled_out: dict[str, str]) -> None:
    subject = draft.claim.subject
    topic, short = title_of(draft.label or "".join(draft.headings[-1:]))
    stated = subject.name if subject.name or subject.is_tentative else topic or subject.fallback or ""
    name = spelled_out.get(stated, stated)
    draft.name = topic if name == short or _is_wording_of(name, topic) else name
    names = [name, stated, *subject.aliases, short if draft.name == topic and str(short).isupper() else None]
    others = dict.fromkeys(filter(None, names))
    draft.aliases = tuple(other for other in others if match_key(other) != match_key(draft.name))


def _is_wording_of(name: str, topic: str) -> bool:
    """Whether a name is the topic with "starting" before it, or with a word such as "capacity" after it."""
    words = words_of(name)
    if words[1:] and words[0] in BASE - {"base"}:
        del words[0]
    wordings = [words, words[:-1]] if words[2:] and words[-1] in _WHOLES else [words]
    return bool(topic) and any(match_key(" ".join(wording)) == match_key(topic) for wording in wordings)


def _abbreviations(blocks: Iterable[Block]) -> dict[str, str]:
    """Finds the term that each abbreviation stands for, as in "your Guard score (GRD)"."""
    found: dict[str, str] = {}
    for block in blocks:
        for short in _ABBREVIATION.finditer(block.text):
            before = block.text[max(short.start() - _LONGEST_TITLE, 0) : short.start()]
            term = re.search(rf"\b({short[1][0]}[a-z]+(?: [A-Z][a-z]+){{0,3}})(?: score| rating| value)? $", before)
            if term:
                found.setdefault(short[1], term[1])
    return found


def _condition(draft: Draft, namesakes: list[Draft]) -> str | None:
    """Chooses the condition that tells a rule from its namesakes: words of its sentence, or else its feature."""
    claim, key = draft.claim, match_key(draft.name)
    places = [title_of(place)[0] for place in filter(None, (*draft.headings, draft.label))]
    feature = next((place for place in reversed(places) if match_key(place) != key), None)
    stated = draft.opening or claim.subject.qualifier
    if claim.expression and key in map(match_key, variables_of(claim.expression)):
        return stated or _what_differs(feature, draft, namesakes[0])
    if stated and (namesakes[1:] or str(draft.opening).startswith(("if ", "when ", "while ", "without "))):
        return stated
    return feature or claim.subject.qualifier if _is_local(draft, places[-1:] == [feature]) else None


def _is_local(draft: Draft, is_in_a_feature: bool) -> bool:
    """Whether a name means something only in the feature that states it."""
    belongs_to_it = bool(draft.label) or draft.claim.subject.is_effect
    return (belongs_to_it and is_in_a_feature) or VAGUE_NAMES.issuperset(words_of(draft.name))


def _what_differs(feature: str | None, variant: Draft, first: Draft) -> str:
    """Returns the words of a variant's title that the first rule's titles lack: "Rolled" for "Rolled wards"."""
    shared = set() if first is variant else set(words_of(" ".join(first.headings[-2:])))
    own = [word.partition("/")[0] for word in (feature or "").split() if word.lower() not in shared]
    return " ".join(own) or "modified"
