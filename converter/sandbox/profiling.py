"""Writes what a running system has registered into its game profile."""

from copy import deepcopy

from converter.profile import ANY_KEY, EnricherPattern, FieldProfile, Profile, TypeProfile
from converter.profile.usage import kind_of
from converter.sandbox.answers import Blank, Data, Unknown


def add_registrations(profile: Profile, description: Data) -> None:
    """Adds the tables, conditions and enrichers."""
    profile.tables.update(description["tables"])
    profile.conditions.update(description["conditions"])
    profile.enrichers = [EnricherPattern(**each) for each in description["enrichers"]]
    profile.running = True


def add_schema(known: TypeProfile, schema: Data) -> None:
    """Replaces what was known of a type's `system` by its schema. What the manifest calls private stays so."""
    declared = known.declare("system")
    known.root.fields["system"] = _field(schema)
    known.exact = True
    for path, field in declared.walk("system"):
        if field.private and (found := known.field_at(path)):
            found.private = True


def add_blank(known: TypeProfile, blank: Blank | Unknown, tables: dict[str, dict[str, str]]) -> None:
    """Adds the keys that a new document starts with, and the values that preparation gives it."""
    if isinstance(blank, Unknown):
        # Preparation may add any key.
        for _, field in known.root.walk():
            field.closed = False
        return
    _add_members(known.declare("system"), "system", blank.data["system"], blank.values.get("system"), tables)


def _field(description: Data) -> FieldProfile:
    field = FieldProfile(**{key: value for key, value in description.items() if key not in ("fields", "variants")})
    field.fields = {key: _field(inner) for key, inner in description.get("fields", {}).items()}
    field.variants = {key: _field(inner) for key, inner in description.get("variants", {}).items()}
    return field


def _add_members(field: FieldProfile, name: str, saved: object, values: object, tables: dict[str, Data]) -> None:
    if not isinstance(values, dict) or field.variants:
        return
    stored = saved if isinstance(saved, dict) else {}
    labels = _own_labels(values) | tables.get(name, {})
    for key, value in values.items():
        member = field.fields.get(key) or _new_member(field, key, value, is_stored=key in stored)
        member.label = member.label or labels.get(key, "")
        _add_members(member, key, stored.get(key), value, tables)


def _new_member(field: FieldProfile, key: str, value: object, is_stored: bool) -> FieldProfile:
    """Adds a key to an object. Where keys are free, it is one of the usual ones, and has the schema of all."""
    if ANY_KEY in field.fields:
        member = deepcopy(field.fields[ANY_KEY])
        member.label = ""
    else:
        member = FieldProfile(kind_of(value), derived=not is_stored)
    field.fields[key] = member
    return member


def _own_labels(values: Data) -> dict[str, str]:
    """Gives the `label` of each member of a table, such as the skills. Elsewhere a `label` is a value put in words."""
    members = {key: value for key, value in values.items() if isinstance(value, dict)}
    labels = {key: value["label"] for key, value in members.items() if isinstance(value.get("label"), str)}
    are_alike = len({frozenset(value) for value in members.values()}) == 1
    return labels if are_alike and len(set(labels.values())) > 1 else {}
