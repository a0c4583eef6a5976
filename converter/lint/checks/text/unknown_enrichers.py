"""Enrichers that the game system does not register."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import unescape

from converter.facts import Text, TextFact
from converter.foundry.links import LEGACY_CLASSES, link_of
from converter.foundry.suggestions import one_slip_from
from converter.lint.check import Context, PackageCheck
from converter.lint.checks.text.patterns import registered_patterns, words_in
from converter.markup.enrichers import Enricher
from converter.model import Fault, Fix, Passage, Severity, Span
from converter.offsets import Edit
from converter.systems import SYSTEMS, system_named
from converter.systems.core import CORE
from converter.systems.display import is_plain_text

_MAIN_LINKS = ("@UUID", "@Embed", "@Compendium")
LINK_NAMES = (*_MAIN_LINKS, *(f"@{kind}" for kind in LEGACY_CLASSES))

_LEAST_USES_TO_GROUP = 5
# Of a system that we do not know, a name is trusted if it is this many times as frequent as one that is like it.
_LEAST_USES_TO_TRUST = 10

Uses = dict[str, list[tuple[Passage, Enricher]]]
"""By the sigil and name of the enricher."""


def written(name: str) -> str:
    """Gives an enricher's sigil and name as a message shows them."""
    return f"{name}]]" if name.startswith("[[") else name


@TextFact
def _not_built_in(text: Text) -> tuple[Enricher, ...]:
    system = system_named(text.system)
    return tuple(each for each in _not_foundrys(text.parsed.enrichers, text.system) if not system.renderer(each))


def _not_foundrys(enrichers: Sequence[Enricher], system: str) -> Iterator[Enricher]:
    for enricher in enrichers:
        if not (enricher.problem or link_of(enricher) or CORE.renderer(enricher) or is_plain_text(enricher, system)):
            yield enricher


def _find(context: Context) -> Iterator[Fault]:
    by_system = defaultdict(list)
    for passage in context.passages:
        by_system[passage.document.system].append(passage)
    not_built_in = dict(context.texts.having(_not_built_in))
    for system, passages in by_system.items():
        if patterns := registered_patterns(context.profiles.of(passages[0].document)):
            yield from _by_patterns(system, _grouped(_unmatched(passages, patterns), context), patterns)
            continue
        uses = _grouped(((passage, each) for passage in passages for each in not_built_in.get(passage, ())), context)
        yield from _by_built_in_names(system, uses) if system in SYSTEMS else _by_usage(uses)


def _grouped(found: Iterator[tuple[Passage, Enricher]], context: Context) -> Uses:
    uses: Uses = defaultdict(list)
    for passage, enricher in found:
        uses[enricher.sigil + enricher.name].append((passage, enricher))
    return {name: own for name, own in uses.items() if not context.declares(own[0][1].name)}


def _unmatched(passages: list[Passage], patterns: list[re.Pattern[str]]) -> Iterator[tuple[Passage, Enricher]]:
    for passage in (each for each in passages if "[" in each.html):
        for enricher in _not_foundrys(passage.parsed.enrichers, passage.document.system):
            typed = unescape(passage.html[enricher.start : enricher.end])
            if not any(pattern.search(typed) for pattern in patterns):
                yield passage, enricher


def _by_patterns(system: str, uses: Uses, patterns: list[re.Pattern[str]]) -> Iterator[Fault]:
    """Judges the enrichers that match no pattern of the running system."""
    words = words_in(patterns)
    for name, own in uses.items():
        word = own[0][1].name.removeprefix("/")
        if word in words:
            message = f"{system} does not read {written(name)} in this form"
            yield from _faults(own, "error", message, "Check its brackets, and the words and spaces inside them.")
        else:
            prefix = name.removesuffix(word)
            yield from _unregistered(system, name, own, [*(prefix + each for each in words), *LINK_NAMES])


def _by_built_in_names(system: str, uses: Uses) -> Iterator[Fault]:
    known = [*system_named(system).enrichers, *CORE.enrichers, *LINK_NAMES]
    for name, own in uses.items():
        yield from _unregistered(system, name, own, known)


def _by_usage(uses: Uses) -> Iterator[Fault]:
    """Reports near misses of Foundry's own names, and of the names that the package itself uses most."""
    counts = Counter({name: len(own) for name, own in uses.items()})
    common = [name for name, count in counts.items() if count >= _LEAST_USES_TO_TRUST]
    for name, own in uses.items():
        if meant := one_slip_from(name, _MAIN_LINKS):
            yield from _near_misses(own, "error", f"Foundry has no enricher {written(name)}", meant)
            continue
        # Many systems ignore case.
        trusted = [each for each in common if counts[each] >= _LEAST_USES_TO_TRUST * len(own)]
        meant = one_slip_from(name, trusted)
        if meant and meant.lower() != name.lower():
            message = f"{written(name)} is rare here, and {written(meant)} is used {counts[meant]} times"
            yield from _near_misses(own, "warning", message, meant)


def _unregistered(system: str, name: str, own: list[tuple[Passage, Enricher]], known: list[str]) -> Iterator[Fault]:
    message = f"{system} has no enricher {written(name)}"
    if meant := one_slip_from(name, known):
        yield from _near_misses(own, "error", message, meant)
    else:
        advice = "If a module registers it, list it under enrichers in compendium.toml."
        yield from _faults(own, "warning", message, advice)


def _near_misses(own: list[tuple[Passage, Enricher]], severity: Severity, message: str, meant: str) -> Iterator[Fault]:
    for passage, enricher in own:
        fix = None
        if meant.startswith(enricher.sigil):
            start = passage.html.index(enricher.name, enricher.start + 1)
            edit = Edit(start, start + len(enricher.name), meant.removeprefix(enricher.sigil))
            fix = Fix((edit,), safe=edit.replacement.lower() == enricher.name.lower())
        span = Span(passage, enricher.start, enricher.end)
        yield Fault("enricher-unknown", severity, message, span, f"Did you mean {written(meant)}?", fix)


def _faults(own: list[tuple[Passage, Enricher]], severity: Severity, message: str, advice: str) -> list[Fault]:
    """Gives a fault for each use of a name, or one for all if the name is used too often to be a slip."""
    spans = [Span(passage, enricher.start, enricher.end) for passage, enricher in own]
    faults = [Fault("enricher-unknown", severity, message, span, advice) for span in spans]
    if len(faults) < _LEAST_USES_TO_GROUP:
        return faults
    return [replace(faults[0], message=f"{message}, used {len(faults)} times")]


CHECK = PackageCheck(_find, facts=(_not_built_in,))
