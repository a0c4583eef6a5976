"""Starts the profiles from what packages declare: manifests, template.json and language files. It reads no data."""

from collections.abc import Sequence
from typing import Any

from converter.foundry.document_types import document_types, names_in, objects_in
from converter.model import Package
from converter.profile.model import FieldProfile, Kind, Profile, Profiles, TypeProfile
from converter.profile.usage import kind_of

DEFAULT_LANGUAGE = "en"

_FIELD_KINDS: dict[str, Kind] = {"htmlFields": "html", "filePathFields": "file"}


def read_profiles(packages: Sequence[Package], language: str | None = None) -> Profiles:
    """Gives a profile for each system that the packages are or use. Labels are in `language`, or else in English."""
    profiles = Profiles()
    # A module's language file overrides its system's, as in Foundry.
    for package in sorted(packages, key=lambda package: package.kind != "system"):
        for system in _systems_of(package):
            profile = profiles.declare(system)
            profile.strings.update(_strings(package, language))
            profile.english.update(package.languages.get(DEFAULT_LANGUAGE, {}))
            _read_template(profile, package.template)
            _read_document_types(profile, package)
    for profile in profiles.systems.values():
        for known in profile.types.values():
            label_type(profile, known)
    return profiles


def label_type(profile: Profile, known: TypeProfile) -> None:
    """Gives a type the label that Foundry shows for it, unless it has one."""
    key = f"TYPES.{known.kind}.{known.subtype}"
    key_before_v11 = f"{known.kind.upper()}.Type{known.subtype[:1].upper()}{known.subtype[1:]}"
    known.label = known.label or profile.strings.get(key) or profile.strings.get(key_before_v11, "")


def _systems_of(package: Package) -> list[str]:
    systems = {document.system for pack in package.packs for document in pack.documents}
    if package.kind == "system":
        systems.add(package.id)
    return sorted(systems)


def _strings(package: Package, language: str | None) -> dict[str, str]:
    """Gives the strings of one language, with those of English, or of the package's first language, in its gaps."""
    fallback = package.languages.get(DEFAULT_LANGUAGE) or next(iter(package.languages.values()), {})
    return fallback | package.languages.get(language or DEFAULT_LANGUAGE, {})


def _read_template(profile: Profile, template: dict[str, Any]) -> None:
    for kind, definition in objects_in(template):
        shared = dict(objects_in(definition.get("templates")))
        own = dict(objects_in(definition))
        for subtype in names_in(definition.get("types")):
            defaults = dict(own.get(subtype, {}))
            included = names_in(defaults.pop("templates", None))
            system = profile.declare(kind, subtype).declare("system")
            for name in included:
                _set_defaults(system, shared.get(name, {}))
            _set_defaults(system, defaults)


def _set_defaults(field: FieldProfile, default: object) -> None:
    field.kind = kind_of(default)
    if isinstance(default, dict):
        for key, value in default.items():
            _set_defaults(field.fields.setdefault(key, FieldProfile()), value)
    else:
        field.default = default


def _read_document_types(profile: Profile, package: Package) -> None:
    for declared in document_types(package):
        known = profile.declare(declared.kind, declared.subtype)
        for setting, field_kind in _FIELD_KINDS.items():
            for path in declared.paths(setting):
                known.declare(f"system.{path}").kind = field_kind
        for path in declared.paths("gmOnlyFields"):
            known.declare(f"system.{path}").private = True
