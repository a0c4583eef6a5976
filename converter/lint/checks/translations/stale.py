"""Strings whose source has changed since an older revision."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA, Indel

from converter.lint.check import Context
from converter.lint.translated.pairs import Pair
from converter.lint.translated.texts import Text
from converter.model import Fault, Severity

_CODE = "translation-stale"
_ADVICE = "Bring the translation up to date."
_LISTED, _QUOTED_WORDS = 3, 12
_WORDS_BETWEEN = 2
"""Changes that are this close are quoted as one."""
_SHORTEST_MISSPELLED = 5
_LETTERS = re.compile(r"[+-]?\d+|[^\W\d_]+|[*/×%<>=]")
_CODE_OR_NUMBER = re.compile(r"[@&]\w+\[[^\]]*\]|\[\[.*?\]\]|\d+")


class _Change(NamedTuple):
    old: str
    new: str
    block: int
    """Where it is in the present source."""


def find(pair: Pair, context: Context) -> Iterator[Fault]:
    before = context.translations.earlier_strings.get(pair.translation.passage)
    if not before or before.html == pair.source.html or pair.is_unchanged:
        return
    changes = _changes(before, pair.source)
    if not changes:
        if _markup_of(before) != _markup_of(pair.source):
            message = "the tags of the source have changed, and its words have not"
            yield pair.fault(_CODE, "note", message, "Check whether the translation needs the same tags.", text="")
        return
    translated = pair.translation.words(0, len(pair.translation.html))
    changes = [change for change in changes if not _is_followed(change, translated)]
    important = [change for change in changes if not _is_slight(change)]
    if changes:
        yield _fault(pair, important or changes, "warning" if important else "note")


def _fault(pair: Pair, changes: list[_Change], severity: Severity) -> Fault:
    listed = "; ".join(map(_described, changes[:_LISTED]))
    more = f"; and {len(changes) - _LISTED} more" if len(changes) > _LISTED else ""
    offset = None
    if pair.source.blocks:
        start, end = pair.source.extents[changes[0].block]
        offset = max(pair.source.html.find(changes[0].new[:20], start, end), start)
    message = f"the source has changed: {listed}{more}"
    return pair.fault(_CODE, severity, message, _ADVICE, source_offset=offset, text=listed)


def _changes(before: Text, now: Text) -> list[_Change]:
    old, new = _words_of(before), _words_of(now)
    stretches: list[tuple[slice, slice]] = []
    for step in Indel.opcodes([word for word, _ in old], [word for word, _ in new]):
        if step.tag == "equal":
            continue
        old_start, new_start = step.src_start, step.dest_start
        if stretches and old_start - stretches[-1][0].stop <= _WORDS_BETWEEN:
            old_start, new_start = (side.start for side in stretches.pop())
        stretches.append((slice(old_start, step.src_end), slice(new_start, step.dest_end)))
    changes = []
    for in_old, in_new in stretches:
        _, block = new[min(in_new.start, len(new) - 1)] if new else ("", 0)
        changes.append(_Change(_joined(old[in_old]), _joined(new[in_new]), block))
    return changes


def _words_of(text: Text) -> list[tuple[str, int]]:
    """Gives each word with the number of its block."""
    return [(word, block) for block, extent in enumerate(text.extents) for word in text.words(*extent).split()]


def _joined(words: list[tuple[str, int]]) -> str:
    return " ".join(word for word, _ in words)


def _markup_of(text: Text) -> list[tuple[str, str]]:
    return [(token.name, token.attribute_text) for token in text.passage.parsed.tokens if token.kind == "start"]


def _is_followed(change: _Change, translated: str) -> bool:
    """Whether only numbers or enrichers changed, and the translation has the new ones already."""
    if _LETTERS.findall(_CODE_OR_NUMBER.sub("", change.old)) != _LETTERS.findall(_CODE_OR_NUMBER.sub("", change.new)):
        return False
    old, new, ours = (set(_CODE_OR_NUMBER.findall(text)) for text in (change.old, change.new, translated))
    return old != new and new <= ours and ours.isdisjoint(old - new)


def _is_slight(change: _Change) -> bool:
    """Whether it is a change of case, punctuation or one letter, which a translation seldom has to follow."""
    if _CODE_OR_NUMBER.findall(change.old) != _CODE_OR_NUMBER.findall(change.new):
        return False
    old, new = ("".join(_LETTERS.findall(text.lower())) for text in (change.old, change.new))
    is_misspelling = len(new) >= _SHORTEST_MISSPELLED and (old + new).isalpha() and OSA.distance(old, new) == 1
    return old == new or is_misspelling


def _described(change: _Change) -> str:
    old, new = _shortened(change.old), _shortened(change.new)
    if old and new:
        return f'"{old}" is now "{new}"'
    return f'"{new}" is new' if new else f'"{old}" is gone'


def _shortened(text: str) -> str:
    words = text.split()
    return " ".join(words[:_QUOTED_WORDS]) + ("…" if len(words) > _QUOTED_WORDS else "")
