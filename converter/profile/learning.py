"""Completes the profiles from the packages' own documents and scripts."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Sequence

from converter.cache import NO_CACHE, Cache, key_of
from converter.model import Document, File, Package
from converter.profile.declared import label_type
from converter.profile.labels import Labels
from converter.profile.model import Profile, Profiles, TypeProfile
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


def learn_from_data(profiles: Profiles, packages: Sequence[Package], cache: Cache = NO_CACHE) -> None:
    """Adds the types and fields that the documents have, with their usage, and the labels that are still missing.

    What a manifest or a schema has stated is kept, so this comes last.
    """
    samples: dict[str, dict[tuple[str, str], list[Document]]] = defaultdict(dict)
    for (system, kind, subtype), documents in documents_by_type(packages).items():
        samples[system][kind, subtype] = sample_of(documents, SAMPLE_SIZE)
    for system, own_samples in samples.items():
        _learn_types(profiles.declare(system), own_samples, cache)


def _learn_types(profile: Profile, samples: dict[tuple[str, str], list[Document]], cache: Cache) -> None:
    """Completes each type from its sample, or takes it from the cache if nothing that it depends on has changed."""
    words = key_of(ascii((profile.strings, profile.english, profile.tables)).encode())
    labels = Labels(profile)

    def key_for(known: TypeProfile) -> bytes:
        return key_of(words, pickle.dumps(known), *(each.packed for each in samples[known.kind, known.subtype]))

    def learned(known: TypeProfile) -> TypeProfile:
        label_type(profile, known)
        measure_usage(known, samples[known.kind, known.subtype])
        labels.fill(known)
        return known

    types = [profile.declare(kind, subtype) for kind, subtype in samples]
    profile.types.update(zip(samples, cache.map(learned, types, key_for), strict=True))
