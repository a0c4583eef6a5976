"""Effect keys and `@` references that name nothing."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from converter.facts import Data, DocumentFact, Text, TextFact
from converter.foundry.suggestions import nearest
from converter.lint.check import Code, Context, Files, PackageCheck
from converter.lint.checks.data.mentions import all_mentions, documents_with_data, mentions_in, roll_data_in
from converter.lint.checks.data.names import find_mistyped_tags
from converter.lint.checks.data.samples import an_item, module_of
from converter.lint.checks.data.schema import miss_in_schemas
from converter.lint.checks.data.vocabulary import Miss, Path, Vocabulary
from converter.model import DataField, Document, Fault, Fix, Span, dig
from converter.offsets import Edit
from converter.profile import Profile
from converter.profile.usage import sample_of
from converter.sandbox import Loaded
from converter.systems.data import conventions_of
from converter.systems.data.base import entries


def _lamp_that_changes(key: str) -> Files:
    effect = {"name": "Bright", "changes": [{"key": key, "value": "30"}]}
    return module_of(an_item("Lamp", {"light": {"radius": 20}}, effects=[effect]))


CODES = (
    Code(
        "data-path",
        "warning",
        "An effect's key or an `@` reference that names nothing.",
        "Foundry says nothing: the effect changes nothing, and the reference counts as 0. With `--run-system`, effect "
        "keys are held against the system's schemas and derived values. Otherwise a path is reported if it is a near "
        "miss of one that the documents store or that the package uses far more often, or if it names a scale value "
        "that its class does not have. So is a tag such as `feat:sea-legs` that is one slip from a common one.",
        bad=_lamp_that_changes("system.light.raduis"),
        good=_lamp_that_changes("system.light.radius"),
    ),
)

_DOCUMENTS_OF_EACH_TYPE = 20
_MOST_STEPS = 20
_OWNERS = ("Actor", "Item")


class _Use(NamedTuple):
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
        """Return a path as this use would write it."""
        return ".".join(path if self.is_effect_key else path[1:])


@TextFact
def _references_in(text: Text) -> tuple[tuple[str, int], ...]:
    """Return the path and the start of each reference inside a text's enrichers and inline rolls."""
    found: list[tuple[str, int]] = []
    if "@" in text.html:
        for enricher in text.parsed.enrichers:
            start = enricher.start + len(enricher.sigil)
            found += [(path, start + offset) for path, offset in roll_data_in(text.html[start : enricher.end])]
    return tuple(found)


@DocumentFact
def _defined_paths(document: Document, data: Data) -> tuple[str, ...]:
    return tuple(conventions_of(document.system).defined_paths(data)) if document.kind == "Item" else ()


def _uses(context: Context) -> Iterator[_Use]:
    for document, mention in all_mentions(context, "effect key"):
        yield _Use(mention.text, mention.place_in(document), document, is_effect_key=True)
    for document, mention in all_mentions(context, "reference"):
        yield _Use(mention.text, mention.place_in(document), document)
    for passage in context.passages:
        for path, start in _references_in(passage):
            yield _Use(path, Span(passage, start, start + len(path)), passage.document)


def _find(context: Context) -> Iterator[Fault]:
    systems = defaultdict(list)
    for use in _uses(context):
        # A key such as `system.immune.[type]` is for the user, or the system, to fill in.
        has_blank = "[" in use.text or "{" in use.text
        if not has_blank and use.text.count(".") < _MOST_STEPS:
            systems[use.document.system].append(use)
    for system, uses in systems.items():
        judge = _Judge(uses, context.profiles.systems.get(system) or Profile(system), context)
        verdicts: dict[tuple[str, bool], _Verdict | None] = {}
        for use in uses:
            key = use.text, use.is_effect_key
            if key not in verdicts:
                verdicts[key] = judge.verdict(use)
        suspects = [(use, verdict) for use in uses if (verdict := verdicts[use.text, use.is_effect_key])]
        migrated = _migrated_keys([use.document for use, _ in suspects if use.is_effect_key], context)
        for use, verdict in suspects:
            is_migrated = use.is_effect_key and use.text not in migrated.get(use.document, [use.text])
            if not is_migrated:
                yield _fault(use, verdict)


def _migrated_keys(effects: list[Document], context: Context) -> dict[Document, list[object]]:
    """Return the keys that each effect has after the running system's migrations."""
    keys = {}
    for document, loaded in context.system.load(effects) if context.system else ():
        if document.kind == "ActiveEffect" and isinstance(loaded, Loaded):
            changes = loaded.data.get("changes") or dig(loaded.data, "system.changes")
            keys[document] = [change.get("key") for _, change in entries(changes)]
    return keys


class _Verdict(NamedTuple):
    cause: str
    correct: str | None = None
    is_sure: bool = False


class _Judge:
    """Judges the paths of one game system."""

    def __init__(self, uses: list[_Use], profile: Profile, context: Context) -> None:
        documents = documents_with_data(context.index.packages)
        owners = [each for each in documents if each.kind in _OWNERS and each.system == profile.system]
        defined = {f"system.{path}" for document in owners for path in _defined_paths(document)}
        self._fully_defined = {tuple(path.split(".")[:-1]) for path in defined if path.endswith(".")}
        self._types = [known for known in profile.types.values() if known.kind in _OWNERS and known.subtype != "base"]
        self._vocabulary = Vocabulary(_distinct_paths(uses), _known_paths(profile, defined), _sample_records(owners))

    def verdict(self, use: _Use) -> _Verdict | None:
        if use.text != use.text.strip():
            return _Verdict("it has a space at its start or end", use.text.strip(), is_sure=True)
        if self._lacks_system(use):
            return _Verdict('it lacks "system." at its start', f"system.{use.text}")
        miss = self._undefined(use.path) or self._vocabulary.near_miss(use.path) or self._outside_schemas(use)
        if not miss or _may_be_shortcut(use, miss):
            return None
        above = use.written(use.path[: miss.position])
        cause = f'there is no "{use.path[miss.position]}"' + (f" in {above}" if above else "")
        return _Verdict(cause, use.written(miss.correct) if miss.correct else None)

    def _lacks_system(self, use: _Use) -> bool:
        is_plain_effect = use.is_effect_key and use.document.subtype in ("", "base")
        is_outside = use.path[0] not in self._vocabulary.certain_steps(()) and len(use.path) > 1
        return is_plain_effect and is_outside and self._vocabulary.has(("system", *use.path))

    def _outside_schemas(self, use: _Use) -> Miss | None:
        miss = miss_in_schemas(use.path, self._types)
        # Roll data has more at its top than `system` has, and a system may put other things under the same names.
        return miss if miss and (use.is_effect_key or miss.position > 1) else None

    def _undefined(self, path: Path) -> Miss | None:
        """Return the step that an item would have to define and does not, such as a class's scale value."""
        for position, step in enumerate(path):
            if path[:position] in self._fully_defined:
                steps = self._vocabulary.certain_steps(path[:position])
                if step not in steps:
                    near = nearest(step, sorted(steps))
                    return Miss(position, (*path[:position], near, *path[position + 1 :]) if near else None)
        return None


def _may_be_shortcut(use: _Use, miss: Miss) -> bool:
    """Say whether a reference only lacks its first step. Many systems offer `@str.mod` for `@abilities.str.mod`."""
    return not use.is_effect_key and miss.correct is not None and miss.correct[2:] == use.steps


def _distinct_paths(uses: list[_Use]) -> list[Path]:
    """Return each path once for each name of a document that uses it, so that copies of an item count as one."""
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


def _fault(use: _Use, verdict: _Verdict) -> Fault:
    subject, sigil = ("effect key", "") if use.is_effect_key else ("reference", "@")
    message = f"the {subject} {sigil}{use.text} names nothing: {verdict.cause}"
    if not verdict.correct:
        return Fault("data-path", "warning", message, use.where, "Use a path that the system has.")
    fix = Fix((Edit(use.where.start, use.where.end, verdict.correct),), safe=verdict.is_sure)
    return Fault("data-path", "warning", message, use.where, f"Did you mean {sigil}{verdict.correct}?", fix)


CHECKS = (PackageCheck(_find, facts=(mentions_in, _references_in, _defined_paths)), PackageCheck(find_mistyped_tags))
