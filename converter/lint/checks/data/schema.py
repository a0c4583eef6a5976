"""Holds a path against the schemas of a running system."""

from collections.abc import Sequence

from converter.lint.checks.data.vocabulary import Miss, Path, is_slip
from converter.profile import FieldProfile, TypeProfile

_PLAIN_KINDS = ("number", "boolean", "text", "html", "formula")


def miss_in_schemas(path: Path, types: Sequence[TypeProfile]) -> Miss | None:
    """Gives the step at which a path leaves the last of these types' schemas, or None if one of them may have it."""
    if path[0] != "system" or not types or not all(known.exact for known in types):
        return None
    fields = [known.root for known in types]
    for position, step in enumerate(path):
        inner = [child for field in fields if (child := field.child(step))]
        if not inner:
            return _miss(path, position, fields) if all(map(_is_complete, fields)) else None
        fields = inner
    return None


def _miss(path: Path, position: int, holders: list[FieldProfile]) -> Miss:
    for key in sorted({key for holder in holders for key in holder.fields}):
        if is_slip(path[position], key):
            return Miss(position, (*path[:position], key, *path[position + 1 :]))
    return Miss(position)


def _is_complete(field: FieldProfile) -> bool:
    """Whether all that can be inside a field is known."""
    return field.closed or (field.kind in _PLAIN_KINDS and not field.derived)
