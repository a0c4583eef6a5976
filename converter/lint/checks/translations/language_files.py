"""Language files beside the one that they were translated from: their keys, placeholders and tags."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from converter.lint.check import Context
from converter.lint.checks.translations.coverage import not_translated, untranslated_notes
from converter.lint.checks.translations.keys import repeats_in
from converter.lint.checks.translations.messages import coverage, listed, start_of
from converter.lint.translated.language_files import PLURAL_FORMS, PairedLanguage
from converter.lint.translated.project import Translations
from converter.markup.tags import BLOCKS, VOID
from converter.model import Fault, Fix, Passage, Severity, Span
from converter.offsets import Edit

# Braces after a bracket are the label of an enricher.
_PLACEHOLDER = re.compile(r"(?<!\])\{\{?[^{}]+\}\}?")
_NAMED = re.compile(r"\{+[\w.-]+\}+")
_MAY_OMIT_NUMBER = ("zero", "one", "two")


def find(context: Context) -> Iterator[Fault]:
    for language in context.translations.languages:
        originals = language.originals()
        for passage, original in originals.items():
            for fault in (*_placeholders(passage, original, language), *_unbalanced_tags(passage, original)):
                yield replace(fault, source_text=start_of(original), translated_text=start_of(passage))
        yield from _missing(language, originals, context.translations)
        yield from _orphans(language, originals)
        for file in language.translation.files:
            yield from repeats_in(file)


def _placeholders(passage: Passage, original: Passage, language: PairedLanguage) -> Iterator[Fault]:
    if "{" not in passage.html and "{" not in original.html:
        return
    theirs, ours = _placeholders_in(original), list(_PLACEHOLDER.finditer(passage.html))
    offered = theirs + _of_other_plural_forms(passage.field, language)
    lost = [name for name in theirs if name not in passage.html]
    unknown = [found for found in ours if found[0] not in offered and found[0] not in original.html]
    if unknown:
        yield _unknown(passage, unknown, lost, has_values=bool(offered))
    elif lost and passage.field.rpartition(".")[2] not in _MAY_OMIT_NUMBER:
        message = f"the source has {listed(lost)}, and this does not"
        where = Span(passage, 0, len(passage.html))
        yield Fault("translation-placeholder", "warning", message, where, "Put it back.", text=lost[0])


def _placeholders_in(passage: Passage) -> list[str]:
    return [name for name in dict.fromkeys(_PLACEHOLDER.findall(passage.html)) if _NAMED.fullmatch(name)]


def _of_other_plural_forms(key: str, language: PairedLanguage) -> list[str]:
    group, _, form = key.rpartition(".")
    forms = [language.source.get(f"{group}.{each}") for each in PLURAL_FORMS if form in PLURAL_FORMS]
    return [name for passage in forms if passage for name in _placeholders_in(passage)]


def _unknown(passage: Passage, unknown: list[re.Match[str]], lost: list[str], has_values: bool) -> Fault:
    found, fix = unknown[0], None
    message = f"the source has no {found[0]}, so the game may show {'undefined' if has_values else 'it as typed'}"
    advice = "Remove it, or check whether the source has changed."
    if lost:
        message = f"this has {listed([each[0] for each in unknown])} where the source has {listed(lost)}"
        advice = f"Write {listed(lost)}: the name in the braces is not translated."
    if len(lost) == len(unknown) == 1:
        is_same_word = re.sub(r"\s", "", found[0]).lower() == lost[0].lower()
        fix = Fix((Edit(*found.span(), lost[0]),), safe=is_same_word)
    severity: Severity = "error" if lost else "warning"
    return Fault("translation-placeholder", severity, message, Span(passage, *found.span()), advice, fix)


def _unbalanced_tags(passage: Passage, original: Passage) -> Iterator[Fault]:
    if "<" not in passage.html and "<" not in original.html:
        return
    theirs, ours = _open_tags(original), _open_tags(passage)
    name = next((name for name in (*ours, *theirs) if ours[name] and ours[name] != theirs[name]), None)
    where = Span(passage, 0, len(passage.html))
    if name:
        message = f"this has a <{name}> that is not closed" if ours[name] > 0 else f"this has a </{name}> with no start"
        # A browser closes a block at the end of the string, and nothing shows.
        severity: Severity = "note" if ours[name] > 0 and name in BLOCKS else "warning"
        yield Fault("translation-markup", severity, message, where, "Keep the tags of the source.", text=name)
    elif lost := [name for name in theirs if name not in ours]:
        message = f"the source has the tag <{lost[0]}>, and this does not"
        yield Fault("translation-markup", "note", message, where, "Keep the tags of the source.", text=lost[0])


def _open_tags(passage: Passage) -> Counter[str]:
    """Counts, for each tag that a string has, how many more start than end."""
    counts: Counter[str] = Counter()
    for token in passage.parsed.tokens:
        if token.kind in ("start", "end") and token.name not in (*VOID, "p", "li"):
            counts[token.name] += 1 if token.kind == "start" else -1
    return counts


def _missing(
    language: PairedLanguage, originals: dict[Passage, Passage], translations: Translations
) -> Iterator[Fault]:
    file, total = language.translation.files[0], len(language.source)
    pairs = [translations.pairs[passage] for passage in originals if language.is_asked_for]
    present = set(originals.values())
    lacking = [key for key, passage in language.source.items() if passage not in present]
    done = len(present - {pair.source.passage for pair in not_translated(pairs)})
    is_half_done = 2 * done >= total
    yield from untranslated_notes(pairs, is_half_done)
    if done < total:
        name = file.name.rpartition("/")[2]
        advice = f"Still to add: {listed(lacking)}." if lacking else None
        yield Fault("translation-missing", "note", coverage(name, done, total), file, advice, text=name)
    if language.is_asked_for and is_half_done:
        for key in lacking:
            source_text = start_of(language.source[key])
            yield Fault(
                "translation-missing", "note", f"{key} has no translation", file, text=key, source_text=source_text
            )


def _orphans(language: PairedLanguage, originals: dict[Passage, Passage]) -> Iterator[Fault]:
    """Notes the keys that the source lacks. They do no harm, and may be for Foundry itself or for another package."""
    orphans = [passage for passage in language.translation.strings.values() if passage not in originals]
    advice = "Remove it, unless it is a key of Foundry or of another package."
    if language.is_asked_for:
        for passage in orphans:
            message = f"the source has no key {passage.field}"
            yield Fault(
                "translation-orphan",
                "note",
                message,
                Span(passage),
                advice,
                text=passage.field,
                translated_text=start_of(passage),
            )
    elif orphans:
        message = f"the source does not have {listed([passage.field for passage in orphans])}"
        yield Fault("translation-orphan", "note", message, Span(orphans[0]), advice, text=orphans[0].field)
