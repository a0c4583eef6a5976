"""Links and enrichers that a translation lost, added or altered. Their labels and their order are free."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz

from converter.foundry.index import Index
from converter.foundry.links import Link, link_of, options_of, pasted_links
from converter.lint.check import Context
from converter.lint.checks.translations.texts import Text, are_aligned
from converter.markup.enrichers import Enricher
from converter.model import Document, Fault, Fix, Severity, Span
from converter.offsets import Edit
from converter.systems import SYSTEMS, system_named
from converter.systems.core import CORE
from converter.systems.display import is_registered

# What stands inside the brackets and is nevertheless for people to read.
_PROSE_OPTION = re.compile(
    r"""\b(?:alt|caption|flavor|label|name|rangeLabel|resultLabel|title)(?:=(?!true|false)(?:"[^"]*"|\S+)|:[^|]*)"""
)
_ROLL_FLAVOUR = re.compile(r"\[[^\[\]]*\]|#.*|\s+")
_ID = re.compile(r"[A-Za-z0-9]{16}")


class _Use(NamedTuple):
    enricher: Enricher
    meaning: Hashable
    """Equal for two that do the same in the game."""
    block: int
    is_broken: bool
    is_declared: bool


class EnricherDrift:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._introduced: set[str] = set()

    def between(self, source: Text, translation: Text) -> Iterator[Fault]:
        if not any("[" in text.html or "data-" in text.html for text in (source, translation)):
            return
        aligned = are_aligned(source, translation)
        # Both are read from the translation's place, so that one link cannot come to two ends.
        theirs, ours = (list(self._uses(text, translation.passage.document, aligned)) for text in (source, translation))
        lost, added, _ = _paired(theirs, ours, lambda use: (use.meaning, use.block))
        lost, added, _ = _paired(lost, added, lambda use: use.meaning)
        lost, added = _without_declared(lost, added, ours)
        lost, added, altered = _without_altered(lost, added)
        yield from (_altered(old, new, translation) for old, new in altered)
        added = [use for use in added if not self._is_habit(use, theirs, translation.passage.document)]
        yield from _differences(lost, added, theirs, ours, translation, aligned)

    def _is_habit(self, use: _Use, theirs: list[_Use], origin: Document) -> bool:
        """An undeclared enricher of the project's own is reported where it first appears, not at every use."""
        name = use.enricher.name
        if is_registered(use.enricher, origin.system) or any(other.enricher.name == name for other in theirs):
            return False
        is_first = name not in self._introduced
        self._introduced.add(name)
        return not is_first

    def _uses(self, text: Text, origin: Document, aligned: bool) -> Iterator[_Use]:
        pasted = [Enricher(link.start, link.end, "@", "UUID", link.target) for link in pasted_links(text.html)]
        for enricher in (*text.enrichers, *pasted):
            is_declared = self._context.declares(enricher.name)
            if link := link_of(enricher):
                meaning, is_broken = _link_meaning(link, enricher, origin, self._context.index)
            else:
                meaning = _meaning(enricher, origin)
                is_broken = origin.system in SYSTEMS and not is_registered(enricher, origin.system) and not is_declared
            block = text.block_at(enricher.start) if aligned else 0
            yield _Use(enricher, meaning, block, is_broken or bool(enricher.problem), is_declared)


def _link_meaning(link: Link, enricher: Enricher, origin: Document, index: Index) -> tuple[Hashable, bool]:
    """The anchor is left out: it may follow a translated heading, and has a check of its own."""
    status, document, _ = index.resolve_untranslated(link, origin)
    if status != "found" and (entry := index.translated_target(link)):
        status, document = "found", entry
    target = (document.original or document) if document and status == "found" else None
    # A token or an activity resolves to what holds it, and the class after a pack's name is optional.
    ids = tuple(step for step in link.target.split(".") if _ID.fullmatch(step))
    place = (target, ids[-1:] if ids and ids[-1] != target.id else ()) if target else _short_uuid(link.target)
    options = options_of(_PROSE_OPTION.sub("", enricher.body)) if link.embed else None
    settings = options and frozenset(
        word for word in (*options.words, *options.pairs.items()) if not _names(word, link)
    )
    return (link.embed, place, settings), status in ("dead", "malformed")


def _short_uuid(uuid: str) -> str:
    steps = uuid.split(".")
    return ".".join(steps[:3] + steps[4:]) if steps[0] == "Compendium" and len(steps) % 2 else uuid


def _names(option: Sequence[str], link: Link) -> bool:
    return (option if isinstance(option, str) else option[1]).startswith(link.target)


@lru_cache(maxsize=1)
def _translated_names(root: Document) -> dict[str, str]:
    """The original name of each of its parts, by the translated one."""
    return {entry.name: entry.original.name for entry in root.children if entry.original}


def _meaning(enricher: Enricher, origin: Document) -> Hashable:
    name = enricher.sigil + enricher.name
    if CORE.renderer(enricher):
        return name.lower().replace("/roll", "/r"), _ROLL_FLAVOUR.sub("", enricher.body).lower()
    body = _PROSE_OPTION.sub("", enricher.body.partition("#")[0] if enricher.sigil == "[[" else enricher.body)
    # Where an enricher finds a document by its name, it has to use the translated one.
    if enricher.sigil == "[[":
        body = _translated_names(origin.root).get(body.strip(), body)
    if system_named(origin.system).ignores_case and origin.system in SYSTEMS:
        name, body = name.lower(), body.lower()
    return name, tuple(sorted(re.findall(r"[^\s|+]+", body)))


def _paired(
    theirs: list[_Use], ours: list[_Use], key: Callable[[_Use], Hashable]
) -> tuple[list[_Use], list[_Use], list[tuple[_Use, _Use]]]:
    """What is left of each side, and the pairs that have one key."""
    waiting: dict[Hashable, deque[_Use]] = defaultdict(deque)
    for use in theirs:
        waiting[key(use)].append(use)
    pairs = [(waiting[key(use)].popleft(), use) for use in ours if waiting[key(use)]]
    gone, found = {old.enricher for old, _ in pairs}, {new.enricher for _, new in pairs}
    return (
        [use for use in theirs if use.enricher not in gone],
        [use for use in ours if use.enricher not in found],
        pairs,
    )


def _without_declared(lost: list[_Use], added: list[_Use], ours: list[_Use]) -> tuple[list[_Use], list[_Use]]:
    """The project's own enrichers may hold anything, and may stand in for one that has the same body."""
    own = [use for use in added if use.is_declared]
    lost, _, _ = _paired(lost, own, lambda use: use.enricher.body)
    kept = {use.enricher.name for use in ours}
    lost = [use for use in lost if not (use.is_declared and use.enricher.name in kept)]
    return lost, [use for use in added if not use.is_declared]


def _without_altered(lost: list[_Use], added: list[_Use]) -> tuple[list[_Use], list[_Use], list[tuple[_Use, _Use]]]:
    altered = []
    likenesses: tuple[Callable[[_Use], Hashable], ...] = (
        lambda use: use.enricher.body.lower(),
        lambda use: (use.block, use.enricher.name.lower()),
    )
    for likeness in likenesses:
        lost, added, pairs = _paired(lost, added, likeness)
        # Mending what is broken in the source is no drift, and broken brackets are reported as such.
        altered += [(old, new) for old, new in pairs if not (old.is_broken or new.enricher.problem)]
    return lost, added, altered


def _differences(
    lost: list[_Use], added: list[_Use], theirs: list[_Use], ours: list[_Use], translation: Text, aligned: bool
) -> Iterator[Fault]:
    unmatched = Counter(use.block for use in lost if use.is_broken)
    for use in added:
        unmatched[use.block] -= 1
    added = [use for use in added if unmatched[use.block] < 0]
    kept, known = ({(use.meaning, use.block) for use in uses} for uses in (ours, theirs))
    for use in lost:
        where = translation.span_of_block(use.block) if aligned else translation.whole()
        written = _written(use.enricher)
        # A pronoun may well take the place of a second mention.
        is_repeat = (use.meaning, use.block) in kept
        severity: Severity = "note" if is_repeat or use.is_broken else "warning"
        message = f"the source has {written} {'more often than this' if is_repeat else 'here, and this does not'}"
        advice = "It does not work in the source, so this may be meant." if use.is_broken else f"Put {written} back."
        yield Fault("translation-enricher", severity, message, where, advice, text=written)
    for use in (each for each in added if (each.meaning, each.block) not in known):
        where = Span(translation.passage, use.enricher.start, use.enricher.end)
        advice = "Remove it or, if the project registers it, list it under enrichers in compendium.toml."
        advice = "Remove it, or check whether the source has changed." if link_of(use.enricher) else advice
        yield Fault(
            "translation-enricher", "warning", f"the source has no {_written(use.enricher)} here", where, advice
        )


def _altered(old: _Use, new: _Use, translation: Text) -> Fault:
    was, now = _written(old.enricher), _written(new.enricher)
    start, fix = new.enricher.start, None
    can_replace = translation.html.startswith(now, start) and not set("<>&") & set(was)
    if can_replace and not _may_be_correction(old.enricher, new.enricher, translation.passage.document.system):
        fix = Fix((Edit(start, start + len(now), was),), safe=old.enricher.body == new.enricher.body)
    where = Span(translation.passage, start, new.enricher.end)
    advice = f"Write {was}: only a label in braces is translated."
    return Fault("translation-enricher", "error", f"{now} stands where the source has {was}", where, advice, fix)


def _may_be_correction(old: Enricher, new: Enricher, system: str) -> bool:
    """Tells whether the translator may have mended a slip of the source, which a fix must not bring back."""
    if old.body == new.body:
        return is_registered(new, system) or old.name.lower() != new.name.lower()
    return fuzz.ratio(old.body.lower(), new.body.lower()) >= 90


def _written(enricher: Enricher) -> str:
    if enricher.sigil == "[[":
        return f"[[{' '.join(filter(None, (enricher.name, enricher.body)))}]]"
    return f"{enricher.sigil}{enricher.name}[{enricher.body}]"
