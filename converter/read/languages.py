"""Reads language files, such as `lang/de.json`, string by string, so that a fault in one can be traced to its line."""

from typing import NamedTuple

from converter.foundry.languages import SOURCE_LANGUAGE
from converter.model import Document, File, Pack, Package, Passage
from converter.read.babele import strings_in
from converter.read.files import UnreadableError
from converter.read.structured import read_data


class Language(NamedTuple):
    """The strings of one package in one language."""

    code: str
    files: list[File]
    strings: dict[str, Passage]
    """By their dotted keys."""


def read_languages(package: Package) -> list[Language]:
    """Reads each language of a package. A translation module often keeps an English file too, without declaring it."""
    files: dict[str, list[File]] = {}
    for code, file in package.language_files:
        files.setdefault(code, []).append(file)
    if SOURCE_LANGUAGE not in files and (beside := _english_beside(package)):
        files[SOURCE_LANGUAGE] = beside
    return [_language(package, code, own) for code, own in files.items()]


def _english_beside(package: Package) -> list[File]:
    names = []
    for code, file in package.language_files:
        parts = file.name.split("/")
        parts[-2:] = [
            part.replace(code, SOURCE_LANGUAGE, 1) if part.partition(".")[0] == code else part for part in parts[-2:]
        ]
        names += ["/".join(parts)] if parts != file.name.split("/") else []
    return [package.files[name] for name in dict.fromkeys(names) if name in package.files]


def _language(package: Package, code: str, files: list[File]) -> Language:
    files = [file._replace(syntax="json" if file.name.lower().endswith(".json") else "yaml") for file in files]
    strings = {}
    for file in files:
        strings.update(_strings(package, code, file))
    # A label that was changed since it was read has had a secret taken out.
    labels = package.languages.get(code, {})
    return Language(code, files, {key: each for key, each in strings.items() if labels.get(key, each.raw) == each.raw})


def _strings(package: Package, code: str, file: File) -> dict[str, Passage]:
    try:
        data = read_data(file)
    except UnreadableError:  # reported when the package was read
        return {}
    document = Document("Text", "", code, file, system=package.id if package.kind == "system" else "")
    Pack(code, "", package, "translation", file=file).add(document)
    for pointer, text in strings_in(data):
        key = ".".join(map(str, pointer))
        if text.strip():
            document.passages.append(Passage(document, key, text, text, file, pointer, role="unshown", babele_key=key))
    return {passage.field: passage for passage in document.passages}
