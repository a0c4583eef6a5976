"""Resolves the language keys that stand for the names of packages, packs, folders and documents."""

from collections.abc import Sequence

from converter.model import Package
from converter.sheets.words import Language
from converter.systems.display import RenderContexts


def localize_names(packages: Sequence[Package], contexts: RenderContexts) -> None:
    """Replaces each name that is a language key by its string, as Foundry does when it shows the name."""
    for package in packages:
        for pack in package.packs:
            if not pack.documents:
                continue
            labels = contexts.labels(contexts.label_language(pack.documents[0]))
            localize = Language(labels, labels).localize
            package.title, pack.label = localize(package.title), localize(pack.label)
            pack.folder_path = tuple(map(localize, pack.folder_path))
            for document in (member for primary in pack.documents for member in primary.walk()):
                document.name = localize(document.name)
