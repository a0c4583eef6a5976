"""Warns where an edition for players is made without the files that say what is secret."""

import re
from collections.abc import Sequence

from converter.model import CompendiumError, Document, Fault, File, Package
from converter.systems import SYSTEMS

_MANIFEST_NAME = re.compile(r"(?:^|/)(?:module|system|world)(?:\.[\w-]+)?\.(?:json|ya?ml)$")


def require_readable_manifests(faults: Sequence[Fault]) -> None:
    """Refuses to go on where a manifest is there but damaged, since it may hide packs and fields from players."""
    for fault in faults:
        file = fault.where
        if fault.code == "input-unreadable" and isinstance(file, File) and _MANIFEST_NAME.search(file.name):
            raise CompendiumError(
                f"{file.name} cannot be read ({fault.message}), and it may hide things from players. Correct it first."
            )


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
