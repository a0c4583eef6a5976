"""Writes what a running system has registered into its game profile."""

from copy import deepcopy

from converter.profile import ANY_KEY, EnricherPattern, FieldProfile, Profile, TypeProfile
from converter.profile.usage import kind_of
from converter.sandbox.answers import Blank, Data

_STATED = ("kind", "label", "choices", "only_choices", "minimum", "maximum", "integer", "default", "private", "closed")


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


def add_blank(known: TypeProfile, blank: Blank, tables: dict[str, dict[str, str]]) -> None:
    """Adds the keys that a new document starts with, and the values that preparation gives it."""
    _add_members(known.declare("system"), "system", blank.data["system"], blank.values.get("system"), tables)


def _field(description: Data) -> FieldProfile:
    field = FieldProfile(**{key: description[key] for key in _STATED if key in description})
    field.fields = {key: _field(inner) for key, inner in description.get("fields", {}).items()}
    field.variants = {key: _field(inner) for key, inner in description.get("variants", {}).items()}
    return field


def _add_members(field: FieldProfile, name: str, saved: object, values: object, tables: dict[str, Data]) -> None:
    if not isinstance(values, dict) or field.variants:
        return
    stored = saved if isinstance(saved, dict) else {}
    for key, value in values.items():
        member = field.fields.get(key) or _new_member(field, key, value, is_stored=key in stored)
        member.label = member.label or _label_inside(value) or tables.get(name, {}).get(key, "")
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


def _label_inside(value: object) -> str:
    label = value.get("label") if isinstance(value, dict) else None
    return label if isinstance(label, str) else ""
