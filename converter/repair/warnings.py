"""Warns where an edition for players is made without the files that say what is secret."""

from collections.abc import Sequence

from converter.model import Document, Package
from converter.systems import SYSTEMS


def secrecy_warnings(packages: Sequence[Package], others: Sequence[Package] = ()) -> list[str]:
    """Names what was not supplied, and might have said that more is secret."""
    packs = [pack for package in packages for pack in package.packs if pack.documents]
    unlisted = [pack.name for pack in packs if pack.form == "unlisted"]
    unbound = [pack.name for pack in packs if pack.form == "translation" and not _has_source(pack.documents)]
    warnings = {
        "These packs came without their manifest, which may hide them from players: {}. "
        "Convert the folder that holds the manifest.": unlisted,
        "These translations came without their package, whose manifest may hide them from players: {}. "
        "Add --with and the path of that package.": unbound,
        "These game systems were not given, and their manifests may name fields for the game master only: {}. "
        "Add --with and the path of each.": _missing_systems(packages, others),
    }
    return [warning.format(", ".join(names)) for warning, names in warnings.items() if names]


def _has_source(entries: list[Document]) -> bool:
    return any(entry.original and entry.original.pack.form != "translation" for entry in entries)


def _missing_systems(packages: Sequence[Package], others: Sequence[Package]) -> list[str]:
    """Lists the systems of actors and items that were not supplied, and whose private fields are not built in."""
    documents = (document for package in packages for document in package.documents())
    used = {document.system for document in documents if document.kind in ("Actor", "Item")}
    return sorted(used - {"", *SYSTEMS, *(package.id for package in (*packages, *others))})
