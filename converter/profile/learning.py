"""Completes the profiles from the packages' own documents and scripts."""

from collections.abc import Callable, Sequence

from converter.model import File, Package
from converter.profile.declared import label_type
from converter.profile.labels import Labels
from converter.profile.model import Profile, Profiles
from converter.profile.scripts import settings_scripts, tables_in
from converter.profile.usage import documents_by_type, measure_usage, sample_of

SAMPLE_SIZE = 200
"""The most documents of one type that are read."""


def learn_from_scripts(profiles: Profiles, packages: Sequence[Package], read: Callable[[File], str]) -> None:
    """Adds the tables of labels that stand in each system's scripts. A system that is running has given its own."""
    for package in packages:
        if package.kind == "system" and not profiles.declare(package.id).running:
            for file in settings_scripts(package):
                _add_tables(profiles.declare(package.id), read(file))


def _add_tables(profile: Profile, script: str) -> None:
    for name, labels in tables_in(script, profile.strings):
        is_taken = name in profile.tables
        profile.tables[f"{name} {len(profile.tables)}" if is_taken else name] = labels


def learn_from_data(profiles: Profiles, packages: Sequence[Package]) -> None:
    """Adds the types and fields that the documents have, with their usage, and the labels that are still missing.

    What a manifest or a schema has stated is kept, so this comes last.
    """
    labels: dict[str, Labels] = {}
    for (system, kind, subtype), documents in documents_by_type(packages).items():
        profile = profiles.declare(system)
        if system not in labels:
            labels[system] = Labels(profile)
        known = profile.declare(kind, subtype)
        label_type(profile, known)
        measure_usage(known, sample_of(documents, SAMPLE_SIZE))
        labels[system].fill(known)
