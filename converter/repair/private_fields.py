"""Finds the fields that are for the game master alone, and takes them out of a document's data."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from converter.foundry.document_types import document_types
from converter.model import Document, Package, Passage
from converter.systems.core import is_private

Path = tuple[str, ...]
"""The steps to a field. `*` is any key or position."""

# The last step of a path such as `notes.value` says nothing of what the field is.
_GENERIC_STEPS = frozenset(("*", "value", "text", "content", "description"))


class GmOnlyFields:
    """The `gmOnlyFields` that the manifests of some packages declare."""

    def __init__(self, packages: Iterable[Package]) -> None:
        self._paths: dict[tuple[str, str], list[Path]] = defaultdict(list)
        for package in packages:
            for declared in document_types(package):
                for path in declared.paths("gmOnlyFields"):
                    self._paths[declared.kind, declared.subtype].append(("system", *path.split(".")))
        self._names = {_telling_step(path) for paths in self._paths.values() for path in paths}

    def __bool__(self) -> bool:
        return bool(self._paths)

    def paths_in(self, document: Document) -> list[Path]:
        return self._paths.get((document.kind, document.subtype), [])

    def covers(self, passage: Passage) -> bool:
        """Whether a passage is in such a field. A translation has its own paths, so there the name decides."""
        if passage.document.pack.form == "translation":
            return not self._names.isdisjoint(passage.field.split("."))
        return any(_starts_with(path_of(passage), path) for path in self.paths_in(passage.document))


def mark_gm_only(packages: Sequence[Package]) -> None:
    """Marks the passages in `gmOnlyFields` as private. A system's manifest counts for its modules too."""
    declared = GmOnlyFields(packages)
    if not declared:
        return
    for package in packages:
        for passage in package.passages():
            passage.private = passage.private or declared.covers(passage)


def path_of(passage: Passage) -> Path:
    """Gives the path of a passage in `Document.fields()`."""
    first, *rest = passage.field.split(".")
    return ("system" if first == passage.document.data_key else first, *rest)


def paths_to(name: str, data: Any, above: Path = ()) -> Iterator[Path]:
    """Yields the path of each field with that name, at any depth. The name is in lower case."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            path = (*above, str(key))
            yield from [path] if path[-1].lower() == name else paths_to(name, value, path)


def public_data(data: Any, private: Sequence[Path], public_text: Callable[[str], str]) -> Any:
    """Copies `data` without the `private` paths, the fields with a private name, and the secrets in its strings."""
    if isinstance(data, str):
        return public_text(data)
    if isinstance(data, list):
        # Other fields refer to the members of a list by position, so a private member leaves a gap.
        public = _public_members(enumerate(data), private, public_text)
        return [public.get(position) for position in range(len(data))]
    if isinstance(data, dict):
        return _public_members(data.items(), private, public_text)
    return data


def _public_members(
    members: Iterable[tuple[Any, Any]], private: Sequence[Path], public_text: Callable[[str], str]
) -> dict[Any, Any]:
    public = {}
    for key, value in members:
        below = [path[1:] for path in private if path[0] in ("*", str(key))]
        if () not in below and not _has_private_name(key, value):
            public[key] = public_data(value, below, public_text)
    return public


def _has_private_name(key: object, value: object) -> bool:
    """Whether a field's name marks it as private. A switch such as `hidden: true` and a random id do not count."""
    if not value or isinstance(value, bool) or not isinstance(key, str):
        return False
    is_id = isinstance(value, dict) and value.get("_id") == key
    return not is_id and is_private(key)


def _telling_step(path: Path) -> str:
    return next(step for step in reversed(path) if step not in _GENERIC_STEPS)


def _starts_with(path: Path, prefix: Path) -> bool:
    return len(path) >= len(prefix) and all(step in ("*", own) for step, own in zip(prefix, path, strict=False))
