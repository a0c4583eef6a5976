"""A translated text beside the text that it translates."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from converter.lint.translated.alignment import Region, align
from converter.lint.translated.numbers.words import Vocabulary
from converter.lint.translated.structure import Loss, losses
from converter.lint.translated.texts import WORD, Text
from converter.model import Fault, Fix, Severity, Span

_LEAST_WORDS = 3
_LEAST_WORDS_IF_EDITED = 5
_SHARE_FROM_SOURCE = 0.85


class Vocabularies(NamedTuple):
    """The languages of the two sides."""

    source: Vocabulary
    translation: Vocabulary


class Pair:
    """Here and in the checks, `theirs` is of the source, and `ours` of the translation."""

    def __init__(self, source: Text, translation: Text, vocabularies: Vocabularies) -> None:
        self.source, self.translation, self.vocabularies = source, translation, vocabularies

    @property
    def is_unchanged(self) -> bool:
        return self.source.html == self.translation.html

    @cached_property
    def regions(self) -> list[Region]:
        return align(self.source, self.translation) or [Region(range(0), range(0))]

    def region_at(self, text: Text, offset: int) -> Region:
        """Gives the region at an offset into the HTML of one side."""
        return self.region_of(text, text.block_at(offset))

    def region_of(self, text: Text, block: int) -> Region:
        regions = self._translation_regions if text is self.translation else self._source_regions
        return regions.get(block, self.regions[0])

    @cached_property
    def losses(self) -> list[Loss]:
        return losses(self.source, self.translation)

    def explains_loss_at(self, offset: int) -> bool:
        """Whether what the source has there is gone with a larger part, so that it needs no finding of its own.

        That part is a secret that the translator left out, or a table or the like whose loss is reported.
        """
        region = self.region_at(self.source, offset)
        if self.source.is_in_secret(offset) and not (region.translation and self.translation.secrets):
            return True
        is_exact = len(region.source) == len(region.translation) == 1
        return not is_exact and bool(self.losses)

    @cached_property
    def untranslated(self) -> list[int]:
        """The blocks of the translation that are still in the language of the source."""
        theirs = {block.text for block in self.source.blocks}
        known = {word for text in theirs for word in WORD.findall(text.lower())}
        return [
            number
            for number, block in enumerate(self.translation.blocks)
            if block.kind != "code" and self._is_in_source_language(block.text, block.text in theirs, known)
        ]

    def _is_in_source_language(self, text: str, is_copied: bool, source_words: set[str]) -> bool:
        words = WORD.findall(text)
        # Names and titles are often kept on purpose, and so are lists of them.
        is_prose = any(word.islower() and len(word) > 1 for word in words)
        if not is_prose or len(words) < (_LEAST_WORDS if is_copied else _LEAST_WORDS_IF_EDITED):
            return False
        lower = [word.lower() for word in words]
        if sum(word in source_words for word in lower) >= _SHARE_FROM_SOURCE * len(lower):
            return True
        # It may be an older wording of the source.
        source, translation = self.vocabularies
        return source.code != translation.code and source.is_language_of(lower)

    def fault(
        self,
        code: str,
        severity: Severity,
        message: str,
        suggestion: str,
        *,
        where: Span | None = None,
        source_offset: int | None = None,
        text: str | None = None,
        fix: Fix | None = None,
    ) -> Fault:
        """Makes a fault that quotes both sides, at a place in the translation, in the source, or in both."""
        source_text, translated_text = self.quotes(where.start if where else None, source_offset)
        if not where and source_offset is not None:
            where = self.translation.span_of(self.region_at(self.source, source_offset).translation)
        where = where or self.translation.whole()
        return Fault(
            code,
            severity,
            message,
            where,
            suggestion,
            fix,
            text,
            source_text=source_text,
            translated_text=translated_text,
        )

    def quotes(self, offset: int | None, source_offset: int | None = None) -> tuple[str, str]:
        """Gives the words of the source and of the translation, at an offset into either or into each."""
        if offset is None:
            theirs = ours = self.region_at(self.source, source_offset or 0)
            source_span, translated_span = self._spans(ours)
            offset = _as_far(source_offset or 0, source_span, translated_span)
        elif source_offset is None:
            theirs = ours = self.region_at(self.translation, offset)
            source_span, translated_span = self._spans(ours)
            source_offset = _as_far(offset, translated_span, source_span)
        else:
            theirs, ours = self.region_at(self.source, source_offset), self.region_at(self.translation, offset)
        return self.source.quoted(theirs.source, source_offset), self.translation.quoted(ours.translation, offset)

    def _spans(self, region: Region) -> tuple[Span, Span]:
        return self.source.span_of(region.source), self.translation.span_of(region.translation)

    @cached_property
    def _source_regions(self) -> dict[int, Region]:
        return {block: region for region in self.regions for block in region.source}

    @cached_property
    def _translation_regions(self) -> dict[int, Region]:
        return {block: region for region in self.regions for block in region.translation}


def _as_far(offset: int, span: Span, other: Span) -> int:
    """Gives the offset that is as far into `other` as `offset` is into `span`."""
    share = max(offset - span.start, 0) / max(span.end - span.start, 1)
    return other.start + int(share * (other.end - other.start))
