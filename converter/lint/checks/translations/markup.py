"""Secrets and other structure that a translation lost. Paragraphs and emphasis are the translator's to arrange."""

from collections.abc import Iterator

from converter.lint.check import Context
from converter.lint.translated.alignment import length_of
from converter.lint.translated.pairs import Pair
from converter.lint.translated.structure import Loss
from converter.lint.translated.texts import Text
from converter.markup.scanner import scan
from converter.markup.tags import BLOCKS
from converter.model import Fault, Span

_CODE = "translation-markup"


def find(pair: Pair, _: Context) -> Iterator[Fault]:
    if pair.is_unchanged:
        return
    yield from _revealed(pair)
    yield from _hidden(pair)
    if pair.losses:
        first = pair.losses[0]
        message = "; ".join(map(_described, pair.losses))
        advice = "Keep the tags of the source, and translate the words between them."
        # The part that is gone is most likely one whose words are gone too.
        gone = (offset for offset in first.offsets if not pair.region_at(pair.source, offset).translation)
        offset = next(gone, first.offsets[0])
        yield pair.fault(_CODE, "warning", message, advice, source_offset=offset, text=first.part)
    elif _stops_early(pair):
        message = "this has fewer paragraphs than the source, and is not half as long"
        advice = "Check whether the source has grown since it was translated."
        yield pair.fault(_CODE, "note", message, advice, text="paragraph")


def _described(loss: Loss) -> str:
    plural = f"{loss.part}es" if loss.part.endswith("box") else f"{loss.part}s"
    part = loss.part if loss.in_source == 1 else plural
    return f"the source has {loss.in_source} {part}, and this has {loss.in_translation}"


def _stops_early(pair: Pair) -> bool:
    if len(pair.translation.blocks) >= len(pair.source.blocks):
        return False
    return 2 * _open_length(pair.translation) < _open_length(pair.source)


def _open_length(text: Text) -> int:
    return sum(length_of(block.text) for number, block in enumerate(text.blocks) if not text.is_secret(number))


def _revealed(pair: Pair) -> Iterator[Fault]:
    """Finds a secret whose translation is not one. A secret that is left out altogether shows nothing."""
    source, translation = pair.source, pair.translation
    if not source.secrets:
        return
    offsets = [source.extents[block][0] for block in _secret_only_in(source, translation, pair)]
    # A secret inside a paragraph cannot be followed, so those are counted.
    if len(translation.secrets) < len(source.secrets):
        offsets += [start for start in _inline_secrets(source) if pair.region_at(source, start).translation]
    if offsets:
        secret = max(start for start, _ in source.secrets if start <= offsets[0])
        opening = source.html[secret : secret + scan(source.html[secret:])[0].end]
        message = "players will see text that the source keeps secret"
        advice = f"Put it inside {opening}, as the source does."
        yield pair.fault(_CODE, "error", message, advice, source_offset=offsets[0], text="secret")


def _hidden(pair: Pair) -> Iterator[Fault]:
    if pair.source.secrets or not pair.translation.secrets:
        return
    if blocks := _secret_only_in(pair.translation, pair.source, pair):
        where = Span(pair.translation.passage, *pair.translation.extents[blocks[0]])
        message = "this hides text from players that the source shows them"
        yield pair.fault(_CODE, "warning", message, "Remove the secret around it.", where=where, text="secret")


def _secret_only_in(text: Text, other: Text, pair: Pair) -> list[int]:
    """Lists the secret blocks of one side whose words stand on the other side, outside any secret."""
    found = []
    for region in pair.regions:
        own, facing = region if text is pair.source else reversed(region)
        secret = [block for block in own if text.is_secret(block)]
        shown = [block for block in facing if not other.is_secret(block)]
        is_all_shown = len(shown) == len(facing)
        if secret and shown and (is_all_shown or len(secret) == len(own)):
            found += secret
    return found


def _inline_secrets(text: Text) -> list[int]:
    """Gives the start of each secret that is only a part of a paragraph."""
    starts = {start for start, _ in text.secrets}
    return [tag.start for tag in text.passage.parsed.tokens if tag.start in starts and tag.name not in BLOCKS]
