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
    """Whether two codes name one language, as `pt_BR` and `pt-br` do."""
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
    languages = {pack: language_of(pack) for pack in translations_in(packages)}
    _check_spelling(code, [*packages, *others])
    _check_is_offered(code, [*packages, *others], set(languages.values()))
    chosen = [pack for pack, language in languages.items() if is_same_language(language or code, code)]
    own = Sources(pack for package in packages for pack in package.packs if pack.form == "compendium")
    originals = {own.pack_for(pack) for pack in chosen}
    targets = [_narrow(package, chosen, originals) for package in packages]
    return list(packages), [*filter(None, targets), *others]


def _narrow(package: Package, chosen: list[Pack], originals: set[Pack | None]) -> Package | None:
    """Leaves a package the packs to publish. If its own packs are translated, gives those as a package apart."""
    untranslated = [pack for pack in package.packs if pack.form != "translation"]
    is_translated = not originals.isdisjoint(untranslated)
    kept = chosen if is_translated else [*chosen, *untranslated]
    package.packs = [pack for pack in package.packs if pack in kept]
    return replace(package, packs=untranslated) if is_translated else None


def _check_spelling(code: str, packages: Sequence[Package]) -> None:
    """Refuses a code that the manifest spells in another way, since labels are looked up by that spelling."""
    declared = {each for package in packages for each in package.languages}
    spelled = sorted(each for each in declared if is_same_language(code, each))
    if spelled and code not in declared:
        raise CompendiumError(f"the input calls that language {spelled[0]}; give --language {spelled[0]}")


def _check_is_offered(code: str, packages: Sequence[Package], of_translations: set[str]) -> None:
    offered = of_translations.union(*(package.languages for package in packages))
    if any(pack.form != "translation" for package in packages for pack in package.packs) and not of_translations:
        offered.add(SOURCE_LANGUAGE)
    if "" not in offered and not any(is_same_language(code, each) for each in offered):
        choices = ", ".join(sorted(offered))
        raise CompendiumError(f"the input has no texts or labels in the language {code}; it has {choices}")
