"""Words inside an enricher that its system does not know, such as a misspelled condition."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from converter.facts import Text, TextFact
from converter.foundry.index import squashed
from converter.foundry.links import link_of
from converter.foundry.suggestions import one_slip_from
from converter.lint.check import Context, PackageCheck
from converter.model import Fault, Fix, Passage, Severity, Span
from converter.offsets import Edit
from converter.profile import Profile
from converter.systems import SYSTEMS, system_named
from converter.systems.core import CORE

# A word that is no key, no part of a path or an id, and long enough for one slip to be telling.
_PLAIN_WORD = re.compile(r"(?<![\w@.-])[A-Za-z]{4,15}(?![\w.=:(-])")
_LEAST_USES_TO_TRUST = 5


class _Argument(NamedTuple):
    start: int
    end: int
    """Of its enricher."""
    enricher: str
    word: str
    kind: str = ""
    """What it should be. This and the rest are known only for a system that is built in."""
    meant: str | None = None
    tables: tuple[str, ...] = ()


@TextFact
def _doubtful_arguments(text: Text) -> tuple[_Argument, ...]:
    """Gives the words that a built-in system lacks. Of any other system, it gives all."""
    system, found = system_named(text.system), []
    for enricher in text.parsed.enrichers:
        if enricher.problem or link_of(enricher) or CORE.renderer(enricher):
            continue
        place = enricher.start, enricher.end, enricher.name.lower()
        if text.system not in SYSTEMS:
            found += [_Argument(*place, word) for word in _PLAIN_WORD.findall(enricher.body.partition("#")[0])]
        elif system.renderer(enricher):
            for word, kind, known, tables in system.arguments(enricher):
                found.append(_Argument(*place, word, kind, one_slip_from(word, sorted(known)), tables))
    return tuple(found)


def _find(context: Context) -> Iterator[Fault]:
    of_other_systems = defaultdict(list)
    for passage, arguments in context.texts.having(_doubtful_arguments):
        for argument in arguments:
            if not argument.kind:
                of_other_systems[passage.document.system, argument.enricher].append((passage, argument))
            elif fault := _judged(passage, argument, context.profiles.of(passage.document)):
                yield fault
    for uses in of_other_systems.values():
        yield from _slips(uses, context.profiles.of(uses[0][0].document))


def _judged(passage: Passage, argument: _Argument, profile: Profile) -> Fault | None:
    registered = _keys_of(profile, argument.tables)
    # A word that differs only in case is reported by a system to which case matters.
    ignores_case = system_named(passage.document.system).ignores_case
    if argument.word in registered or (ignores_case and squashed(argument.word) in map(squashed, registered)):
        return None
    meant = argument.meant or one_slip_from(argument.word, registered)
    # Until the system has run, our list may be older than it is.
    severity: Severity = "warning" if meant or registered else "note"
    message = f'{passage.document.system} has no {argument.kind} "{argument.word}"'
    return _fault(passage, argument, severity, message, meant)


def _keys_of(profile: Profile, tables: Collection[str]) -> list[str]:
    """Gives the keys that a running system has in some of its tables."""
    all_tables = profile.tables | {"conditions": profile.conditions} if profile.running else {}
    return [key for name in tables for key in all_tables.get(name, ())]


def _slips(uses: list[tuple[Passage, _Argument]], profile: Profile) -> Iterator[Fault]:
    """Finds, among the uses of one enricher, a rare word that is one slip from a condition or from a common word."""
    counts = Counter(argument.word.lower() for _, argument in uses)
    registered = {key.lower() for key in _keys_of(profile, [*profile.tables, "conditions"])}
    conditions = [key for key in _keys_of(profile, ["conditions"]) if key.lower() in counts]
    common = [word for word, count in counts.items() if count >= _LEAST_USES_TO_TRUST]
    # An enricher that names one condition may name any.
    trusted = [*common, *(profile.conditions if conditions else ())]
    for passage, argument in uses:
        word = argument.word.lower()
        meant = one_slip_from(word, trusted) if counts[word] == 1 and word not in registered else None
        if meant and meant.lower().removesuffix("s") != word.removesuffix("s"):
            message = f'"{argument.word}" is used nowhere else in this enricher, and is nearly "{meant}"'
            yield _fault(passage, argument, "warning", message, meant)


def _fault(passage: Passage, argument: _Argument, severity: Severity, message: str, meant: str | None) -> Fault:
    span = Span(passage, argument.start, argument.end)
    if not meant:
        return Fault("enricher-argument", severity, message, span, "Correct it, unless a module adds it.")
    body_start = passage.html.index("[", argument.start) + 1
    typed = re.compile(rf"(?<![\w/]){re.escape(argument.word)}\b").search(passage.html, body_start, argument.end)
    fix = Fix((Edit(*typed.span(), meant),), safe=meant.lower() == argument.word.lower()) if typed else None
    return Fault("enricher-argument", severity, message, span, f'Did you mean "{meant}"?', fix)


CHECK = PackageCheck(_find, facts=(_doubtful_arguments,))
