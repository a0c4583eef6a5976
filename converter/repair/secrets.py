"""Keeps repair from letting a secret out: whatever a browser hides in the damaged text stays hidden."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from converter.markup import browser
from converter.markup.parsed import parse
from converter.markup.secrets import comment_spans, may_hold_secret, secret_spans
from converter.offsets import Edit, OffsetMap

Stretch = tuple[int, int]

_OPENING, _CLOSING = '<section class="secret">', "</section>"


def first_leak(saved: str, repaired: str, offsets: OffsetMap | None) -> int | None:
    """Gives the first offset in `repaired` that is in no secret, though a browser hides it in either text."""
    if not any(map(may_hold_secret, {saved, repaired})):
        return None
    hidden = list(browser.secret_stretches(repaired))
    if offsets:
        hidden += _moved(_merged([*browser.secret_stretches(saved), *comment_spans(saved)]), offsets)
    secrets = _merged(secret_spans(repaired))
    starts = [start for start, _ in secrets]
    for start, end in sorted(hidden):
        index = bisect_right(starts, start) - 1
        outside = max(start, secrets[index][1]) if index >= 0 else start
        if repaired[outside:end].strip():
            return outside
    return None


def hide_from(html: str, leak: int) -> list[Edit]:
    """Gives the edits that put a secret around the outermost element at `leak` and all that follows it."""
    around = (element.start for element in parse(html).elements if element.start <= leak < element.end)
    token_start = max(token.start for token in parse(html).tokens if token.start <= leak)
    start = min(around, default=token_start)
    return [Edit(start, start, _OPENING), Edit(len(html), len(html), _CLOSING)]


def _merged(stretches: Iterable[Stretch]) -> list[Stretch]:
    merged: list[Stretch] = []
    for start, end in sorted(stretches):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _moved(stretches: list[Stretch], offsets: OffsetMap) -> Iterator[Stretch]:
    """Gives the parts of the repaired text that were copied from these stretches of the saved one."""
    ends = [end for _, end in stretches]
    for at, (length, source_start, source_end) in zip(offsets.starts, offsets.pieces, strict=True):
        is_copied = length == source_end - source_start
        index = bisect_right(ends, source_start)
        while is_copied and index < len(stretches) and stretches[index][0] < source_end:
            start, end = stretches[index]
            yield at + max(start - source_start, 0), at + min(end - source_start, length)
            index += 1
