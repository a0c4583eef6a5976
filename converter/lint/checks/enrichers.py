"""Enrichers that Foundry will show as typed."""

import re
from collections.abc import Iterator

from converter.facts import Text
from converter.foundry.links import link_of
from converter.lint.check import Code, TextCheck, TextFault
from converter.lint.checks.text import arguments, inner_ids, unknown_enrichers
from converter.lint.checks.text.near_enrichers import SPACE, near_enrichers
from converter.lint.checks.text.rolls import roll_fault
from converter.lint.checks.text.unknown_enrichers import LINK_NAMES, written
from converter.lint.samples import module_with
from converter.markup.enrichers import Enricher
from converter.model import Fix, Severity
from converter.offsets import Edit
from converter.systems import SYSTEMS, system_named
from converter.systems.display import is_plain_text, is_registered

CODES = (
    Code(
        "enricher-malformed",
        "error",
        "An enricher with unbalanced brackets, a broken label or a formula that cannot be rolled.",
        "Foundry shows it as typed, or the roll fails. It looks for enrichers within one run of text, so a tag inside "
        "one breaks it too. The docs show its readable words.",
        bad={"trap.html": "<p>It deals [[/r 2d6] damage for [[/r 1d]] rounds.</p>"},
        good={"trap.html": "<p>It deals [[/r 2d6]] damage for [[/r 1d4]] rounds.</p>"},
    ),
    Code(
        "enricher-unknown",
        "error",
        "An enricher that the game system does not register.",
        "A near miss of a known name is an error, and any other name a warning, since a module may register it: list "
        "those under `enrichers` in compendium.toml. For a system that this tool does not know, only near misses of "
        "Foundry's own names, and of names that the package uses ten times as often, are reported. "
        "With `--run-system`, the system's own patterns decide.",
        bad=module_with("<p>Its glare leaves you @Conditon[blinded].</p>", "crucible"),
        good=module_with("<p>Its glare leaves you @Condition[blinded].</p>", "crucible"),
    ),
    Code(
        "enricher-argument",
        "warning",
        "An unknown condition, ability, skill or damage type inside an enricher.",
        "The enricher then shows as typed, or rolls the wrong thing. A word that is not near a known one is a note, "
        "unless `--run-system` has given the system's own lists. For a system that this tool does not know, a word "
        "is reported if it is used once and is one slip from a word that the same enricher has often. "
        "An id that names no part of the same item or actor is reported too.",
        bad=module_with("<p>Its glare leaves you @Condition[blindde].</p>", "crucible"),
        good=module_with("<p>Its glare leaves you @Condition[blinded].</p>", "crucible"),
    ),
)

_SPACE_BEFORE_LABEL = re.compile(rf"{SPACE}(?=\{{[^{{}}<]{{1,100}}\}})")
_LABEL_WITHOUT_OPENING = re.compile(r"[(\[]?([^{}<\[\]]{1,100}+\})")


def _malformed_in(text: Text) -> Iterator[TextFault]:
    for enricher in text.parsed.enrichers:
        if not is_plain_text(enricher, text.system) and (fault := _malformed(enricher, text)):
            yield fault
    yield from near_enrichers(text, (*LINK_NAMES, *system_named(text.system).enrichers))


def _malformed(enricher: Enricher, text: Text) -> TextFault | None:
    is_known = is_registered(enricher, text.system)
    # A system that we do not know may look for its enrichers across tags.
    if enricher.problem and (is_known or text.system in SYSTEMS or not enricher.is_split):
        return _unreadable(enricher, text.html, "error" if is_known else "warning")
    if not is_known:
        return None
    return roll_fault(enricher, text.html, text.system) or _misplaced_label(enricher, text)


def _unreadable(enricher: Enricher, html: str, severity: Severity) -> TextFault:
    message = f"this {enricher.sigil}{enricher.name} will show as typed: {enricher.problem}"
    fix = Fix((enricher.mend,)) if enricher.mend else None
    return TextFault(
        "enricher-malformed", severity, message, enricher.start, enricher.end, _advice(enricher, html), fix
    )


def _advice(enricher: Enricher, html: str) -> str:
    typed = html[enricher.start : enricher.end]
    if mend := enricher.mend:
        return f"Write {html[enricher.start : mend.start]}{mend.replacement}{html[mend.end : enricher.end]}"
    if enricher.is_split:
        return "Move the tags out of it, so that they stand around it."
    if typed.endswith("{"):
        return "Add } at the end of its label."
    if "[" in enricher.body:
        return f"Close each bracket in {typed}"
    return f"Write {typed}{']]' if enricher.sigil == '[[' else ']'}"


def _misplaced_label(enricher: Enricher, text: Text) -> TextFault | None:
    name = enricher.sigil + enricher.name
    if enricher.label and name in system_named(text.system).unlabelled:
        message = f"{written(name)} takes no label, so {text.system} shows the braces"
        return TextFault("enricher-malformed", "note", message, enricher.start, enricher.end, "Remove the label.")
    if enricher.label or not link_of(enricher):
        return None
    if gap := _SPACE_BEFORE_LABEL.match(text.html, enricher.end):
        message, fix = "there is a space between this link and its label", Fix((Edit(*gap.span(), ""),))
        return TextFault("enricher-malformed", "error", message, enricher.start, gap.end(), "Remove the space.", fix)
    if label := _LABEL_WITHOUT_OPENING.match(text.html, enricher.end):
        message, fix = "the label of this link lacks its {", Fix((Edit(enricher.end, label.start(1), "{"),), safe=False)
        return TextFault(
            "enricher-malformed", "error", message, enricher.start, label.end(), f"Write {{{label[1]}", fix
        )
    return None


CHECKS = (TextCheck(_malformed_in), unknown_enrichers.CHECK, arguments.CHECK, inner_ids.CHECK)
