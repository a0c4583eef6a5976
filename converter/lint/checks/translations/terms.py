"""Terms that are not translated as the glossary says, and names that are translated in two ways."""

from collections.abc import Iterator

from converter.foundry.languages import language_of
from converter.lint.check import Context
from converter.lint.translated.inflection import folded, holds_related_word, holds_term
from converter.lint.translated.pairs import Pair
from converter.lint.translated.project import Translations
from converter.model import Fault

_CODE = "translation-term"


def find_against_glossary(context: Context) -> Iterator[Fault]:
    """Reports each term that a text translates in another way. Of the copies of a text, only one is checked."""
    translations = context.translations
    if not translations.glossary:
        return
    distinct: dict[tuple[str, str], Pair] = {}
    for pair in sorted(translations.to_check(), key=_depth):
        if not pair.is_unchanged:
            distinct.setdefault((pair.source.html, pair.translation.html), pair)
    for pair in distinct.values():
        yield from _other_words(pair, translations)


def _depth(pair: Pair) -> int:
    """Ranks an item of a pack before an actor's copy of it."""
    return len(list(pair.translation.passage.document.lineage()))


def _other_words(pair: Pair, translations: Translations) -> Iterator[Fault]:
    prose = pair.source.passage.parsed.visible
    translated = folded(pair.translation.passage.parsed.text)
    # A translator may put an enricher in place of a term, and the game then shows its own word for it.
    in_enrichers = " ".join(folded(each.body) for each in pair.translation.enrichers if not each.label)
    seen = set()
    for term, start in translations.terms.find(prose.text):
        allowed, offset = translations.glossary[term], prose.offsets.span(start, start + 1)[0]
        is_kept = any(holds_term(translated, each) for each in allowed) or folded(term) in in_enrichers
        if term not in seen and not is_kept and _has_other_word_at(pair, offset, allowed):
            seen.add(term)
            wanted = " or ".join(f'"{each}"' for each in allowed)
            message = f'the glossary translates "{term}" as {wanted}, and this does not use that'
            advice = f"Use {wanted}, or add your word to the glossary."
            yield pair.fault(_CODE, "note", message, advice, source_offset=offset, text=term)


def _has_other_word_at(pair: Pair, source_offset: int, allowed: list[str]) -> bool:
    """Whether the paragraph at an offset is translated, and has no word that is related to an allowed one."""
    blocks = pair.region_at(pair.source, source_offset).translation
    if all(block in pair.untranslated for block in blocks):
        return False
    _, start, end, _ = pair.translation.span_of(blocks)
    paragraph = folded(pair.translation.words(start, end))
    return not any(holds_related_word(paragraph, each) for each in allowed)


def find_among_names(context: Context) -> Iterator[Fault]:
    """Reports each translation of a name but the usual one: that of the pack's own item, or else the commonest.

    A page and an item of one name may well differ.
    """
    if not context.translations.sources:
        return
    for pairs in context.translations.names.values():
        groups: dict[tuple[str, str], list[Pair]] = {}
        for pair in pairs:
            if len(pairs) > 1 and not pair.is_unchanged:
                groups.setdefault(_scope_of(pair), []).append(pair)
        for group in groups.values():
            yield from _rarer_ways(group)


def _scope_of(pair: Pair) -> tuple[str, str]:
    entry = pair.translation.passage.document
    return language_of(entry.pack), "Item" if entry.kind == "Entry" else entry.kind


def _rarer_ways(pairs: list[Pair]) -> Iterator[Fault]:
    ways: dict[str, list[Pair]] = {}
    for pair in sorted(pairs, key=_depth):
        ways.setdefault(pair.translation.html, []).append(pair)
    usual, *rarer = sorted(ways, key=lambda name: (_depth(ways[name][0]), -len(ways[name])))
    for name in rarer:
        # A copy of an item may add to the name, as in "Shield +1".
        if not holds_term(folded(name), usual) and not holds_term(folded(usual), name):
            pair, example = ways[name][0], ways[usual][0].translation.passage
            place = f"{example.document.pack.name}, {example.key}"
            message = f'"{pair.source.html}" is "{name}" here, and "{usual}" in {place}'
            yield pair.fault(_CODE, "note", message, "If both are the same thing, give it one name.", text=name)
