"""The repair stage: mends every passage, and reports each repair."""

from collections.abc import Iterator
from functools import lru_cache

from converter.model import Fault, Fix, Passage, Span
from converter.repair.balance import Repair, TooDeepError
from converter.repair.text import Repaired, repair

_TEXTS_REMEMBERED = 10_000


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def try_repair(html: str) -> Repaired | str | None:
    """Gives the repair, the reason why the text is refused, or None if it is sound."""
    try:
        return repair(html)
    except TooDeepError as error:
        return str(error)


def repair_passage(passage: Passage) -> list[Fault]:
    """Mends a passage and gives the faults to report. One that is refused is removed from its document."""
    outcome = None if passage.role == "name" else try_repair(passage.html)
    if outcome is None:
        return []
    if isinstance(outcome, str):
        passage.document.passages.remove(passage)
        return [Fault("input-unreadable", "error", outcome, Span(passage, in_raw=True))]
    faults = list(_faults(passage, outcome))
    passage.html, passage.origins = outcome.html, (*outcome.origins, *passage.origins)
    return faults


def _faults(passage: Passage, repaired: Repaired) -> Iterator[Fault]:
    is_fixable = passage.markup == "html" and repaired.grade != "harmful"
    for each, is_visible in repaired.damage:
        span = Span(passage, each.start, each.end).as_saved()
        if passage.flattened:
            advice = "Do nothing. This is a diff, and the clean copy above it is used."
            yield Fault("html-broken", "warning", each.message, span, advice)
            continue
        fix = Fix((each.edit,), safe=repaired.grade == "safe") if is_fixable else None
        yield Fault("html-broken", "error" if is_visible else "note", each.message, span, _advice(passage, each), fix)
    if repaired.unclear_secret is not None:
        span = Span(passage, *repaired.unclear_secret).as_saved()
        message = "a browser hides this from players, though it seems to stand outside the secret or comment"
        advice = "Check where the secret ends. Until then, the rest of this text counts as secret."
        yield Fault("html-broken", "warning", message, span, advice)


def _advice(passage: Passage, repair: Repair) -> str:
    html, (start, end, replacement) = passage.html, repair.edit
    mended = html[repair.start : start] + replacement + html[end : repair.end]
    action = f"Write {mended}" if mended.strip() else "Remove it"
    if start == end:
        action = f"Add {replacement}"
    return f"{action}, then check that the text reads as meant."
