"""Works out which paragraphs of a translation stand for which of its source."""

import math
import re
from typing import NamedTuple

from converter.lint.translated.texts import DIGITS, Text

MOST_COMPARISONS = 40_000
"""Two texts whose numbers of blocks multiply to more than this are compared as wholes."""

# How many blocks of the source and of the translation one step may take.
_STEPS = ((1, 1), (1, 0), (0, 1), (2, 1), (1, 2))
# The costs of a step. Leaving out a game master's note is common, so it is cheap.
_LEFT_OUT, _SECRET_LEFT_OUT, _JOINED, _OTHER_KIND = 1.1, 0.2, 0.7, 0.5
_PER_LENGTH, _PER_ANCHOR = 1.5, 0.8
_SHORT = 12
_WHOLE_WORD_SIGN = re.compile(r"[\u3040-\ud7ff]")


class Region(NamedTuple):
    """Blocks of the source, and those that translate them. Either may be empty."""

    source: range
    translation: range


class _Shape(NamedTuple):
    """The features of a block that stay the same in any language."""

    kind: str
    length: int
    anchors: frozenset[str]
    """Its numbers and the bodies of its enrichers."""
    is_secret: bool


def align(source: Text, translation: Text) -> list[Region]:
    """Divides both texts into regions, in order."""
    theirs, ours = range(len(source.blocks)), range(len(translation.blocks))
    too_long = len(theirs) * len(ours) > MOST_COMPARISONS
    if _have_one_outline(source, translation, ignore_secrets=too_long):
        return [Region(range(number, number + 1), range(number, number + 1)) for number in theirs]
    if too_long:
        return [Region(theirs, ours)]
    return _with_gaps_joined(_cheapest(_shapes(source), _shapes(translation)))


def length_of(text: str) -> int:
    """Measures a text in Latin letters. One Chinese, Japanese or Korean sign is worth about three."""
    return len(text) + 2 * len(_WHOLE_WORD_SIGN.findall(text))


def _have_one_outline(source: Text, translation: Text, ignore_secrets: bool) -> bool:
    if [block.kind for block in source.blocks] != [block.kind for block in translation.blocks]:
        return False
    return ignore_secrets or len(source.secrets) == len(translation.secrets)


def _shapes(text: Text) -> list[_Shape]:
    anchors = [set(DIGITS.findall(block.text)) for block in text.blocks]
    for enricher in text.enrichers:
        if anchors:
            anchors[text.block_at(enricher.start)].add(enricher.body.lower())
    return [
        _Shape(block.kind, length_of(block.text), frozenset(anchors[number]), text.is_secret(number))
        for number, block in enumerate(text.blocks)
    ]


def _cheapest(theirs: list[_Shape], ours: list[_Shape]) -> list[Region]:
    """Finds the cheapest series of steps through both texts, by dynamic programming."""
    best = {(0, 0): (0.0, (0, 0))}
    for row in range(len(theirs) + 1):
        for column in range(len(ours) + 1):
            starts = [(row - down, column - across) for down, across in _STEPS]
            ways = [
                (best[start][0] + _cost(theirs[start[0] : row], ours[start[1] : column]), start)
                for start in starts
                if start in best
            ]
            if ways:
                best[row, column] = min(ways)
    regions = []
    end = (len(theirs), len(ours))
    while end != (0, 0):
        start = best[end][1]
        regions.append(Region(range(start[0], end[0]), range(start[1], end[1])))
        end = start
    return regions[::-1]


def _cost(theirs: list[_Shape], ours: list[_Shape]) -> float:
    if not theirs or not ours:
        return _SECRET_LEFT_OUT if (theirs or ours)[0].is_secret else _LEFT_OUT
    old, new = _joined(theirs), _joined(ours)
    cost = _PER_LENGTH * abs(math.log((old.length + _SHORT) / (new.length + _SHORT)))
    if old.anchors or new.anchors:
        shared = len(old.anchors & new.anchors) / len(old.anchors | new.anchors)
        cost += _PER_ANCHOR * (0.5 - 1.5 * shared)
    if old.kind != new.kind:
        cost += _OTHER_KIND
    if len(theirs) != len(ours):
        cost += _JOINED
    return cost


def _joined(shapes: list[_Shape]) -> _Shape:
    if len(shapes) == 1:
        return shapes[0]
    first, second = shapes
    kind = first.kind if first.kind == second.kind else "mixed"
    return _Shape(kind, first.length + second.length, first.anchors | second.anchors, first.is_secret)


def _with_gaps_joined(regions: list[Region]) -> list[Region]:
    """Makes one region of each run of blocks that only one side has."""
    joined: list[Region] = []
    for region in regions:
        last = joined[-1] if joined else None
        if last and not (last.source or region.source):
            joined[-1] = Region(last.source, range(last.translation.start, region.translation.stop))
        elif last and not (last.translation or region.translation):
            joined[-1] = Region(range(last.source.start, region.source.stop), last.translation)
        else:
            joined.append(region)
    return joined
