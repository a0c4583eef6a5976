"""Writes or updates a folder of Babele files, one for each pack."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from converter.foundry.languages import SOURCE_LANGUAGE, language_of
from converter.foundry.overlay import Sources, file_of_pack, pack_id, translations_in
from converter.lint.findings import file_of
from converter.lint.translated.packs import paired_packs
from converter.lint.translated.project import Translations
from converter.model import CompendiumError, Pack, Package, Passage
from converter.read.babele import MAPPING_FILES, PACK_FOLDERS, strings_in
from converter.read.inputs import read_inputs
from converter.translate.entries import Changes, Merger, Options, add_names
from converter.translate.fields import Fields
from converter.translate.files import Data, JsonFile, cannot_update, save_changed
from converter.translate.record import Copied, Record

_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|]|^\.')
_BABELE_KEYS = frozenset(("entries", "extends", "label", "folders", "mapping"))


@dataclass(frozen=True)
class Extraction:
    written: list[str]
    """The names of the files that were made or changed."""
    backups: list[str]
    """The names of the copies that were kept of files which lost a translation."""
    changes: Changes


def extract(packages: Sequence[Package], folder: Path, options: Options, since: Sequence[Package] = ()) -> Extraction:
    """Writes the texts of the packages' packs. Nothing is written unless all that the folder holds can be read."""
    packages = [_only_compendia(package) for package in packages]
    sources = Sources(pack for package in packages for pack in package.packs)
    if not sources.packs:
        raise CompendiumError("there are no packs to extract: give the folder that has the package's manifest")
    if folder.is_file():
        raise CompendiumError(f"{folder} is a file; -o needs a folder")
    record = Record(folder)
    pack_files = {pack: JsonFile(folder / _file_name(f"{pack_id(pack)}.json"), record) for pack in sources.packs}
    mappings = _mappings_file(folder, record)

    existing = _translations_in(folder)
    fields = Fields(mappings.data)
    earlier_entries = Translations(existing, since=since).earlier_entries
    merger = Merger(sources, fields, options, earlier_entries, _earlier_strings(existing, since))
    translations = _learn(existing, packages, fields)
    for pack, file in pack_files.items():
        translation = translations.get(pack_id(pack))
        _check_is_understood(file, translation)
        replaced_before = merger.changes.replaced
        _update(file.data, translation, pack, merger)
        if merger.changes.replaced > replaced_before:
            file.keep_backup()
    fields.drop_unused_classes()

    files = [*pack_files.values(), *_pack_folder_files(packages, folder, record, options), mappings]
    backups = [file.backup.name for file in files if file.backup]
    return Extraction(save_changed(files, record), backups, merger.changes)


def _only_compendia(package: Package) -> Package:
    return replace(package, packs=[pack for pack in package.packs if pack.form == "compendium"])


def _mappings_file(folder: Path, record: Record) -> JsonFile:
    paths = [folder / name for name in MAPPING_FILES]
    file = JsonFile(next(filter(Path.exists, paths), paths[0]), record)
    for key, fields in file.data.items():
        is_class = key[:1].isupper()
        if is_class and not isinstance(fields, dict):
            raise cannot_update(file.path, f'the mapping of "{key}" should be an object')
    return file


def _translations_in(folder: Path) -> list[Package]:
    """Reads the Babele files that stand right in the folder."""
    if not any(folder.glob("*.json")):
        return []
    packages, faults = read_inputs([str(folder)])
    for fault in faults:
        path = file_of(fault).path
        if fault.code == "input-unreadable" and path and path.parent.resolve() == folder.resolve():
            raise cannot_update(path, fault.message, fault.position)
    for package in packages:
        package.packs = [pack for pack in translations_in([package]) if _folder_of(pack) == folder.resolve()]
    return packages


def _folder_of(translation: Pack) -> Path | None:
    path = file_of_pack(translation).path
    return path and path.parent.resolve()


def _learn(existing: list[Package], packages: Sequence[Package], fields: Fields) -> dict[str, Pack]:
    """Shows `fields` how the existing files name theirs, and gives those files by the names of their packs."""
    for pack in paired_packs(existing, packages):
        for translated, source in pack.originals.items():
            fields.learn(translated, source)
    return {pack.name: pack for pack in translations_in(existing)}


def _earlier_strings(existing: list[Package], since: Sequence[Package]) -> dict[Passage, Passage]:
    """Gives the string that each existing one stood for in an older source.

    A string that equals it is replaced. So Babele files that may be an older translation are not asked.
    """
    sources = [replace(package, packs=list(filter(_is_untranslated, package.packs))) for package in since]
    packs = paired_packs(existing, sources) if sources else ()
    return {ours: theirs for pack in packs for ours, theirs in pack.originals.items()}


def _is_untranslated(pack: Pack) -> bool:
    return pack.form != "translation" or language_of(pack) == SOURCE_LANGUAGE


def _check_is_understood(file: JsonFile, translation: Pack | None) -> None:
    """Refuses a file that is something else, or whose entries were not read. Added entries would overrule those."""
    if file.data and _BABELE_KEYS.isdisjoint(file.data):
        raise cannot_update(file.path, "it is not a Babele file")
    if not translation and any(strings_in(file.data.get("entries"))):
        cause = "it is a link that leads out of the folder" if file.path.is_symlink() else "its entries cannot be read"
        raise cannot_update(file.path, cause)


def _update(data: Data, translation: Pack | None, pack: Pack, merger: Merger) -> None:
    # What a file inherits is translated already, and a copy of the source would overrule that.
    if "extends" in data:
        merger = replace(merger, options=replace(merger.options, fill=False))
    if merger.options.fill:
        _update_label(data, pack, merger)
        add_names(data, "folders", [each.name for each in pack.documents if each.kind == "Folder"])
        data.setdefault("entries", {})
    if "entries" in data:
        entries = translation.documents if translation else []
        data["entries"] = merger.merged(data["entries"], entries, pack.documents, merger.options.by_id)


def _update_label(data: Data, pack: Pack, merger: Merger) -> None:
    # The manifest's label may be a key of the language file.
    label = Copied(pack.package.languages.get(SOURCE_LANGUAGE, {}).get(pack.label, pack.label))
    saved = data.get("label", label)
    if isinstance(saved, Copied) or saved == label:
        data["label"] = label
    elif merger.options.force:
        data["label"] = label
        merger.changes.replaced += 1


def _pack_folder_files(
    packages: Sequence[Package], folder: Path, record: Record, options: Options
) -> Iterator[JsonFile]:
    for package in packages:
        names = [name for pack in package.packs for name in pack.folder_path]
        if names and options.fill:
            file = JsonFile(folder / _file_name(f"{package.id}.{PACK_FOLDERS}"), record)
            add_names(file.data, "entries", names)
            yield file


def _file_name(name: str) -> str:
    if _UNSAFE_IN_A_NAME.search(name):
        raise CompendiumError(f"{name!r} cannot be the name of a file; change the id or pack name in the manifest")
    return name
