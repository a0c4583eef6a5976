"""The repair stage: mends every passage, and reports each repair."""

from collections.abc import Iterator, Sequence

from converter.model import Fault, Fix, Package, Passage, Span
from converter.repair.balance import Repair, TooDeepError
from converter.repair.tags import apply_repairs, find_repairs
from converter.workers import Workers


def repair_passages(packages: Sequence[Package], workers: Workers) -> list[Fault]:
    passages = [passage for package in packages for passage in package.passages() if passage.role != "name"]
    repairs = workers.each("Repairing", _repairs_or_refusal, (passage.html for passage in passages))
    faults = []
    for passage in passages:
        found = repairs[passage.html]
        if isinstance(found, str):
            faults.append(Fault("input-unreadable", "error", found, Span(passage, in_raw=True)))
            passage.document.passages.remove(passage)
        elif found:
            faults += _reported(passage, found)
            passage.html, offsets = apply_repairs(passage.html, found)
            passage.origins = (offsets, *passage.origins)
    return faults


def _repairs_or_refusal(html: str) -> list[Repair] | str:
    try:
        return find_repairs(html)
    except TooDeepError as error:
        return str(error)


def _reported(passage: Passage, repairs: list[Repair]) -> Iterator[Fault]:
    for start, end, message, edit in repairs:
        span = Span(passage, start, end).as_saved()
        if passage.flattened:
            advice = "Nothing needs doing: this is the diff, and the clean copy above it is used."
            yield Fault("html-broken", "warning", message, span, advice)
            continue
        if edit.start == edit.end:
            advice = f"Add {edit.replacement}"
        else:
            mended = passage.html[start : edit.start] + edit.replacement + passage.html[edit.end : end]
            advice = f"Write {mended}" if mended.strip() else "Remove it"
        fix = Fix((edit,)) if passage.markup == "html" else None
        yield Fault("html-broken", "error", message, span, f"{advice}, then check that the text reads as meant.", fix)
