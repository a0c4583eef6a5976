"""Effect keys and `@` references that name nothing."""

from collections import defaultdict
from collections.abc import Iterator

from converter.facts import Text, TextFact
from converter.lint.check import Code, Context, Files, PackageCheck
from converter.lint.checks.data.mentions import Found, all_mentions, mentions_in, roll_data_in
from converter.lint.checks.data.names import check_tags
from converter.lint.checks.data.path_judge import PathJudge, Use, Verdict, defined_paths
from converter.lint.samples import an_item, module_of
from converter.model import Document, Fault, Fix, Span, dig
from converter.offsets import Edit
from converter.sandbox import Loaded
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
        "keys are checked against the system's schemas and derived values. Otherwise a path is reported if it is a "
        "near miss of one that the documents store or that the package uses far more often, or if it names a "
        "scale value that its class does not have. So is a tag such as `feat:sea-legs` that is one slip from a "
        "common one. A reference that only the schema lacks is a note, as the system may derive it for some actors.",
        bad=_lamp_that_changes("system.light.raduis"),
        good=_lamp_that_changes("system.light.radius"),
    ),
)

_MOST_STEPS = 20


@TextFact
def _references_in(text: Text) -> tuple[tuple[str, int], ...]:
    """Gives the path and the start of each reference inside a text's enrichers and inline rolls."""
    found: list[tuple[str, int]] = []
    if "@" in text.html:
        for enricher in text.parsed.enrichers:
            start = enricher.start + len(enricher.sigil)
            found += [(path, start + offset) for path, offset in roll_data_in(text.html[start : enricher.end])]
    return tuple(found)


def _uses(keys: list[Found], references: list[Found], context: Context) -> Iterator[Use]:
    for document, mention in keys:
        yield Use(mention.text, mention.place_in(document), document, is_effect_key=True)
    for document, mention in references:
        yield Use(mention.text, mention.place_in(document), document)
    for passage, own in context.texts.having(_references_in):
        for path, start in own:
            yield Use(path, Span(passage, start, start + len(path)), passage.document)


def _can_be_judged(use: Use) -> bool:
    # A key such as `system.immune.[type]` is for the user, or the system, to fill in.
    has_blank = "[" in use.text or "{" in use.text
    return not has_blank and use.text.count(".") < _MOST_STEPS


def _find(context: Context) -> Iterator[Fault]:
    keys, references, tags = all_mentions(context, "effect key", "reference", "tag")
    yield from check_tags(tags)
    systems = defaultdict(list)
    for use in filter(_can_be_judged, _uses(keys, references, context)):
        systems[use.document.system].append(use)
    for system, uses in systems.items():
        judge = PathJudge(uses, context.profiles.declare(system), context.index.packages)
        suspects = [(use, verdict) for use in uses if (verdict := judge.verdict(use))]
        migrated = _migrated_keys([use.document for use, _ in suspects if use.is_effect_key], context)
        for use, verdict in suspects:
            is_migrated = use.is_effect_key and use.text not in migrated.get(use.document, [use.text])
            if not is_migrated:
                yield _fault(use, verdict)


def _migrated_keys(effects: list[Document], context: Context) -> dict[Document, list[object]]:
    """Gives the keys that each effect has after the running system's migrations."""
    keys = {}
    for document, loaded in context.system.load(effects) if context.system else ():
        if document.kind == "ActiveEffect" and isinstance(loaded, Loaded):
            changes = loaded.data.get("changes") or dig(loaded.data, "system.changes")
            keys[document] = [change.get("key") for _, change in entries(changes)]
    return keys


def _fault(use: Use, verdict: Verdict) -> Fault:
    subject, sigil = ("effect key", "") if use.is_effect_key else ("reference", "@")
    message = f"the {subject} {sigil}{use.text} names nothing: {verdict.cause}"
    if not verdict.correct:
        return Fault("data-path", verdict.severity, message, use.where, "Use a path that the system has.")
    fix = Fix((Edit(use.where.start, use.where.end, verdict.correct),), safe=verdict.is_sure)
    return Fault("data-path", "warning", message, use.where, f"Did you mean {sigil}{verdict.correct}?", fix)


CHECKS = (PackageCheck(_find, facts=(mentions_in, _references_in, defined_paths)),)
