"""Tells the language of a translation, and narrows the input to one language."""

import re
from collections.abc import Sequence
from dataclasses import replace

from converter.foundry.overlay import Sources, file_of_pack, translations_in
from converter.model import CompendiumError, Pack, Package

SOURCE_LANGUAGE = "en"
"""Foundry falls back to it, so every package has its labels in it."""

_CODE = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")


def is_same_language(one: str, other: str) -> bool:
    """Compares two codes, so that `pt_BR` is `pt-br`."""
    return one.lower().replace("_", "-") == other.lower().replace("_", "-")


def language_of(translation: Pack) -> str:
    """Gives the code that its folders or its package's manifest state, or nothing."""
    *folders, name = file_of_pack(translation).name.split("/")
    declared = list(translation.package.languages)
    for part in (name.rpartition(".")[0], *reversed(folders[-2:])):
        if _CODE.fullmatch(part) or part in declared:
            return part
    foreign = [code for code in declared if code != SOURCE_LANGUAGE]
    return foreign[0] if len(foreign) == 1 else ""


def in_one_language(
    packages: Sequence[Package], others: Sequence[Package], code: str
) -> tuple[list[Package], list[Package]]:
    """Gives the packages to publish in one language, and those that only supply link targets and labels.

    Translations into other languages are taken out of `packages`. If there are translations into this one, the packs
    that they translate become link targets.
    """
    translations = translations_in(packages)
    languages = {pack: language_of(pack) for pack in translations}
    _check_is_offered(code, [*packages, *others], set(languages.values()))
    chosen = [pack for pack in translations if is_same_language(languages[pack] or code, code)]
    own = Sources(pack for package in packages for pack in package.packs if pack.form == "compendium")
    originals = {own.pack_for(pack) for pack in chosen}
    targets = []
    for package in packages:
        untranslated = [pack for pack in package.packs if pack.form != "translation"]
        package.packs = [pack for pack in package.packs if pack.form != "translation" or pack in chosen]
        if not originals.isdisjoint(untranslated):
            targets.append(replace(package, packs=untranslated))
            package.packs = [pack for pack in package.packs if pack in chosen]
    return list(packages), [*targets, *others]


def _check_is_offered(code: str, packages: Sequence[Package], of_translations: set[str]) -> None:
    offered = of_translations.union(*(package.languages for package in packages))
    has_own_packs = any(pack.form == "compendium" for package in packages for pack in package.packs)
    if has_own_packs and not of_translations:
        offered.add(SOURCE_LANGUAGE)
    if "" not in offered and not any(is_same_language(code, each) for each in offered):
        choices = f"; it has {', '.join(sorted(offered))}" if offered else ""
        raise CompendiumError(f"the input has no texts or labels in the language {code}{choices}")
