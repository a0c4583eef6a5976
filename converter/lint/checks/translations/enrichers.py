"""Links and enrichers that a translation lost or altered. Their order is free, and so is adding one."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import OSA

from converter.foundry.index import Index
from converter.foundry.links import link_of
from converter.lint.check import Context
from converter.lint.checks.translations.labels import label_faults
from converter.lint.checks.translations.messages import listed
from converter.lint.translated.enrichers import Use, code_of, uses_in, written
from converter.lint.translated.pairs import Pair
from converter.lint.translated.project import ENRICHER_WORD
from converter.lint.translated.texts import DIGITS
from converter.markup.enrichers import Enricher
from converter.model import Fault, Fix, Severity, Span
from converter.offsets import Edit
from converter.systems import SYSTEMS, system_named
from converter.systems.display import RenderContexts, display

_CODE = "translation-enricher"
_LISTED = 3


class _Pairing(NamedTuple):
    """The uses that are left of each side, and those that were paired."""

    lost: list[Use]
    added: list[Use]
    paired: list[tuple[Use, Use]]


def find(pair: Pair, context: Context) -> Iterator[Fault]:
    if pair.is_unchanged:
        return
    if "[" not in pair.source.html and "data-" not in pair.source.html:
        return
    theirs, ours = (list(uses_in(text, pair, context.index)) for text in (pair.source, pair.translation))
    in_place = _pair_by(theirs, ours, lambda use: (use.meaning, use.region))
    moved = _pair_by(in_place.lost, in_place.added, lambda use: use.meaning)
    yield from label_faults(pair, [*in_place.paired, *moved.paired], context.translations)
    lost, added = _without_declared(moved.lost, moved.added, ours, context)
    renamed = _pair_by(lost, added, lambda use: use.enricher.body.lower())
    reworded = _pair_by(renamed.lost, renamed.added, lambda use: (use.region, use.enricher.name.lower()[:5]))
    for old, new in (*renamed.paired, *reworded.paired):
        yield from _altered(pair, old, new, context)
    yield from _lost(pair, reworded.lost, reworded.added, ours)


def _pair_by(theirs: list[Use], ours: list[Use], key: Callable[[Use], Hashable]) -> _Pairing:
    waiting: dict[Hashable, deque[Use]] = defaultdict(deque)
    for use in theirs:
        waiting[key(use)].append(use)
    paired = [(waiting[key(use)].popleft(), use) for use in ours if waiting[key(use)]]
    gone, found = {old.enricher for old, _ in paired}, {new.enricher for _, new in paired}
    lost = [use for use in theirs if use.enricher not in gone]
    return _Pairing(lost, [use for use in ours if use.enricher not in found], paired)


def _without_declared(
    lost: list[Use], added: list[Use], ours: list[Use], context: Context
) -> tuple[list[Use], list[Use]]:
    """Sets the project's own enrichers aside. They may hold anything, and may replace one that has the same body."""
    own = [use for use in added if context.declares(use.enricher.name)]
    kept = {use.enricher.name for use in ours if context.declares(use.enricher.name)}
    lost = _pair_by(lost, own, lambda use: use.enricher.body).lost
    return [use for use in lost if use.enricher.name not in kept], [use for use in added if use not in own]


def _altered(pair: Pair, old: Use, new: Use, context: Context) -> Iterator[Fault]:
    known = context.translations.enricher_words
    # Broken brackets have a code of their own.
    if new.enricher.problem or _is_mended(old, new, known) or _show_the_same(old.enricher, new.enricher, pair):
        return
    was, now = written(old.enricher), written(new.enricher)
    new_words = _words(new.enricher) - _words(old.enricher)
    severity: Severity = "warning"
    advice, fix = f"Write {was}, as the source does.", None
    if not link_of(new.enricher) and any(word not in known for word in new_words):
        # A word that no enricher of the source has was translated, and will not work.
        severity, advice = "error", f"Write {was}: only a label in braces is translated."
        fix = _restoring(old.enricher, new.enricher, pair)
    elif new_words and old.enricher.body.startswith("@") and _numbers(old) == _numbers(new):
        severity, advice = "note", "Check that it shows the same value."
    where = Span(pair.translation.passage, new.enricher.start, new.enricher.end)
    message = f"this has {now} where the source has {was}"
    yield pair.fault(_CODE, severity, message, advice, where=where, source_offset=old.enricher.start, fix=fix)


def _is_mended(old: Use, new: Use, known: Counter[str]) -> bool:
    """Whether the source's does not work, or only the translation's is known to."""
    if old.works is False or (new.works and not old.works):
        return True
    return _is_corrected(old.enricher, new.enricher, known)


def _words(enricher: Enricher) -> set[str]:
    return set(ENRICHER_WORD.findall(f"{enricher.name} {code_of(enricher)}"))


def _numbers(use: Use) -> list[str]:
    return sorted(DIGITS.findall(code_of(use.enricher)))


def _show_the_same(old: Enricher, new: Enricher, pair: Pair) -> bool:
    """Whether the system reads two spellings alike, as it does `dex` and `dexterity`."""
    document = pair.source.passage.document
    system = pair.translation.passage.document.system
    renderers = [system_named(system).renderer(each) for each in (old, new)]
    if system not in SYSTEMS or not all(renderers) or old.body.lower() == new.body.lower():
        return False
    # With no labels and no other documents, a translated word cannot show the same as its original.
    context = RenderContexts(Index([])).of(document)
    shown = [display(each._replace(label=None, body=code_of(each)), context).lower() for each in (old, new)]
    return shown[0] == shown[1] and "@" not in old.body


def _is_corrected(old: Enricher, new: Enricher, known: Counter[str]) -> bool:
    """Whether the translator mended a typo: a word that is rare in the source became a near and commoner one."""
    old_words, new_words = _words(old) - _words(new), _words(new) - _words(old)
    if len(old_words) != 1 or len(new_words) != 1 or DIGITS.findall(old.body) != DIGITS.findall(new.body):
        return False
    typo, word = old_words.pop(), new_words.pop()
    is_near = OSA.distance(typo.lower(), word.lower()) <= 1
    return is_near and (known[word] >= known[typo] or word == typo.lower())


def _restoring(old: Enricher, new: Enricher, pair: Pair) -> Fix | None:
    """Gives the fix that puts the source's code back, unless the source may be the one that is wrong."""
    html = pair.translation.html
    if old.body == new.body:
        start = html.index(new.name, new.start)
        return Fix((Edit(start, start + len(new.name), old.name),), safe=old.name.lower() == new.name.lower())
    start = html.find(new.body, new.start, new.end)
    may_be_correction = OSA.distance(old.body.lower(), new.body.lower()) <= 1
    if start < 0 or may_be_correction or old.name != new.name or old.body not in pair.source.html:
        return None
    return Fix((Edit(start, start + len(new.body), old.body),), safe=False)


def _lost(pair: Pair, lost: list[Use], added: list[Use], ours: list[Use]) -> Iterator[Fault]:
    """Reports what is gone: one warning for all that the text lacks, and one note for what may be on purpose."""
    unused_additions = Counter(use.region for use in added)
    kept = {(use.meaning, use.region) for use in ours}
    missing: list[Use] = []
    doubtful: list[Use] = []
    for use in lost:
        if use.works is False and unused_additions[use.region]:
            # The translator has written another in place of one that does not work.
            unused_additions[use.region] -= 1
            continue
        if pair.explains_loss_at(use.enricher.start):
            continue
        # A translator may write a pronoun for a second mention, or plain words for a value that is looked up.
        is_doubtful = use.works is False or (use.meaning, use.region) in kept or use.enricher.body.startswith("@")
        if is_doubtful:
            doubtful.append(use)
        else:
            missing.append(use)
    if missing:
        advice = "Put it back." if len(missing) == 1 else "Put them back."
        yield _lacking(pair, missing, "here, and this does not", advice)
    if doubtful:
        advice = "That may be on purpose: it is a second mention, only shows a value, or does not work in the source."
        yield replace(_lacking(pair, doubtful, "more often than this", advice), severity="note")


def _lacking(pair: Pair, uses: list[Use], ending: str, advice: str) -> Fault:
    names = list(dict.fromkeys(written(use.enricher) for use in uses))
    message = f"the source has {listed(names, _LISTED)} {ending}"
    return pair.fault(_CODE, "warning", message, advice, source_offset=uses[0].enricher.start, text=names[0])
