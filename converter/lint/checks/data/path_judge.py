"""Decides whether an effect key or an `@` reference names nothing, by all that is known of its game system."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from converter.facts import Data, DocumentFact
from converter.foundry.suggestions import nearest
from converter.lint.checks.data.mentions import documents_of_kind
from converter.lint.checks.data.schema import miss_in_schemas
from converter.lint.checks.data.vocabulary import Miss, Path, Vocabulary
from converter.model import DataField, Document, Package, Severity, Span
from converter.profile import Profile
from converter.profile.usage import sample_of
from converter.systems.data import conventions_of

_OWNERS = ("Actor", "Item")
_DOCUMENTS_OF_EACH_TYPE = 20


class Use(NamedTuple):
    """An effect's key, or a reference without its `@`."""

    text: str
    where: Span | DataField
    document: Document
    is_effect_key: bool = False

    @property
    def steps(self) -> Path:
        return tuple(self.text.strip().split("."))

    @property
    def path(self) -> Path:
        """The steps from the root of a record. Roll data starts as a copy of `system`, which once was `data`."""
        if not self.is_effect_key:
            return ("system", *self.steps)
        return ("system", *self.steps[1:]) if self.steps[0] == "data" else self.steps

    def written(self, path: Path) -> str:
        """Gives a path as this use would write it."""
        return ".".join(path if self.is_effect_key else path[1:])


@DocumentFact
def defined_paths(document: Document, data: Data) -> tuple[str, ...]:
    """Gives the paths that an item adds to its owner, such as a class's scale values."""
    return tuple(conventions_of(document.system).defined_paths(data)) if document.kind == "Item" else ()


class Verdict(NamedTuple):
    """Why a path names nothing, and what was probably meant."""

    cause: str
    correct: str | None = None
    is_sure: bool = False
    severity: Severity = "warning"


class PathJudge:
    """Judges the paths of one game system."""

    def __init__(self, uses: list[Use], profile: Profile, packages: Sequence[Package]) -> None:
        owners = [each for each in documents_of_kind(packages, *_OWNERS) if each.system == profile.system]
        defined = {f"system.{path}" for document in owners for path in defined_paths(document)}
        self._fully_defined = {tuple(path.split(".")[:-1]) for path in defined if path.endswith(".")}
        self._types = [known for known in profile.types.values() if known.kind in _OWNERS and known.subtype != "base"]
        self._verdicts: dict[tuple[object, ...], Verdict | None] = {}
        self._vocabulary = Vocabulary(_distinct_paths(uses), _known_paths(profile, defined), _sample_records(owners))

    def verdict(self, use: Use) -> Verdict | None:
        """Gives what is wrong with a path, if anything. Equal paths are judged once."""
        key = use.text, use.is_effect_key, use.is_effect_key and use.document.subtype
        if key not in self._verdicts:
            self._verdicts[key] = self._judge(use)
        return self._verdicts[key]

    def _judge(self, use: Use) -> Verdict | None:
        if use.text != use.text.strip():
            return Verdict("it has a space at its start or end", use.text.strip(), is_sure=True)
        if self._lacks_system(use):
            return Verdict('it lacks "system." at its start', f"system.{use.text}")
        miss_in_package = self._undefined(use.path) or self._vocabulary.near_miss(use.path)
        miss = miss_in_package or self._outside_schemas(use)
        if not miss or _may_be_shortcut(use, miss):
            return None
        above = use.written(use.path[: miss.position])
        cause = f'there is no "{use.path[miss.position]}"' + (f" in {above}" if above else "")
        if miss.correct:
            return Verdict(cause, use.written(miss.correct))
        # A system derives some values only for an actor with certain items, and the schema does not list those.
        may_be_derived = not miss_in_package and not use.is_effect_key
        return Verdict(cause, severity="note" if may_be_derived else "warning")

    def _lacks_system(self, use: Use) -> bool:
        is_plain_effect = use.is_effect_key and use.document.subtype in ("", "base")
        is_outside = use.path[0] not in self._vocabulary.certain_steps(()) and len(use.path) > 1
        return is_plain_effect and is_outside and self._vocabulary.has(("system", *use.path))

    def _outside_schemas(self, use: Use) -> Miss | None:
        if use.is_effect_key:
            return miss_in_schemas(use.path, self._types)
        # Roll data starts as a copy of an actor's `system`, but has more names at its top.
        miss = miss_in_schemas(use.path, [known for known in self._types if known.kind == "Actor"])
        return miss if miss and miss.position > 1 else None

    def _undefined(self, path: Path) -> Miss | None:
        """Gives the step that an item would have to define and does not, such as a class's scale value."""
        for position, step in enumerate(path):
            if path[:position] in self._fully_defined:
                steps = self._vocabulary.certain_steps(path[:position])
                if step not in steps:
                    near = nearest(step, sorted(steps))
                    return Miss(position, (*path[:position], near, *path[position + 1 :]) if near else None)
        return None


def _may_be_shortcut(use: Use, miss: Miss) -> bool:
    """Whether a reference only lacks its first step. Many systems offer `@str.mod` for `@abilities.str.mod`."""
    return not use.is_effect_key and miss.correct is not None and miss.correct[2:] == use.steps


def _distinct_paths(uses: list[Use]) -> list[Path]:
    """Gives each path once for each name of a document that uses it, so that copies of an item count as one."""
    distinct = {}
    for use in uses:
        owner = use.document.parent if use.is_effect_key and use.document.parent else use.document
        distinct[owner.name, use.text] = use
    return [use.path for use in distinct.values()]


def _known_paths(profile: Profile, defined: set[str]) -> list[Path]:
    paths = [path.rstrip(".") for path in defined]
    paths += [f"system.{path}" for path in conventions_of(profile.system).references]
    paths += [path for known in profile.types.values() for path, _ in known.root.walk()]
    return [tuple(path.split(".")) for path in paths]


def _sample_records(documents: list[Document]) -> list[Data]:
    types = defaultdict(list)
    for document in documents:
        types[document.kind, document.subtype].append(document)
    return [document.fields() for group in types.values() for document in sample_of(group, _DOCUMENTS_OF_EACH_TYPE)]
