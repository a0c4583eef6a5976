"""Pairs the strings of language files with those of the language that they were translated from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from converter.foundry.languages import SOURCE_LANGUAGE
from converter.model import Package, Passage
from converter.read.languages import Language, read_languages

PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")


@dataclass(eq=False)
class PairedLanguage:
    translation: Language
    source: dict[str, Passage]
    is_asked_for: bool
    """Its source was given with `--source`. Otherwise it is one of a package's own languages."""

    def originals(self) -> dict[Passage, Passage]:
        """Gives the string of the source for each translated string."""
        found = ((passage, original_of(key, self.source)) for key, passage in self.translation.strings.items())
        return {passage: original for passage, original in found if original}


def original_of(key: str, source: dict[str, Passage]) -> Passage | None:
    """Finds the string for a key. A language may have plural forms that the source lacks."""
    group, _, form = key.rpartition(".")
    return source.get(key) or (source.get(f"{group}.other") if form in PLURAL_FORMS else None)


def paired_languages(packages: Sequence[Package], sources: Sequence[Package]) -> Iterator[PairedLanguage]:
    translated = [package for package in packages if _has_other_languages(package)]
    given = source_strings(sources) if translated else {}
    given_files = {passage.file.path for passage in given.values()}
    for package in translated:
        languages = read_languages(package)
        own = next((each.strings for each in languages if each.code == SOURCE_LANGUAGE), {})
        for language in languages:
            is_a_source = language.code == SOURCE_LANGUAGE or language.files[0].path in given_files
            if not is_a_source and (own or given):
                yield PairedLanguage(language, own | given, is_asked_for=bool(given))


def source_strings(sources: Sequence[Package]) -> dict[str, Passage]:
    """Gives the English strings of the sources, or those of a source's only language."""
    strings: dict[str, Passage] = {}
    for package in sources:
        languages = read_languages(package)
        for language in languages:
            if language.code == SOURCE_LANGUAGE or len(languages) == 1:
                strings |= language.strings
    return strings


def _has_other_languages(package: Package) -> bool:
    return any(code != SOURCE_LANGUAGE for code, _ in package.language_files)
