"""Enrichers that Foundry will show as typed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from converter.foundry.links import LEGACY_CLASSES, link_of
from converter.foundry.suggestions import nearest
from converter.lint.check import Code, Context
from converter.lint.samples import module_with
from converter.markup.enrichers import Enricher, find_enrichers
from converter.model import Fault, Fix, Severity, Span
from converter.offsets import Edit
from converter.systems import SYSTEMS, system_named
from converter.systems.core import CORE, ROLL_COMMANDS
from converter.systems.display import is_plain_text, is_registered

CODES = (
    Code(
        "enricher-malformed",
        "error",
        "An enricher with unbalanced brackets, a broken label or mistyped dice.",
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
        "Foundry's own names are reported.",
        bad=module_with("<p>Its glare leaves you @Conditon[blinded].</p>", "crucible"),
        good=module_with("<p>Its glare leaves you @Condition[blinded].</p>", "crucible"),
    ),
)

_CORE_NAMES = ("@UUID", "@Embed", "@Compendium", *(f"@{kind}" for kind in LEGACY_CLASSES))
_DICE_COMMANDS = frozenset(f"[[/{command}" for command in (*ROLL_COMMANDS, "damage", "heal", "healing")) | {"@Damage"}
_FLAVOUR = re.compile(r"\[[^\[\]]*\]|#.*|@[\w.-]+|\bactivity=\w+")
# A comment counts for nothing, a flavour is no number, and roll data may be one.
_STAND_INS = {"#": "", "[": " \0"}
_BAD_DICE = (
    (re.compile(r"\b\d+d(?![\w(%{\0])"), "its dice have no number of sides"),
    (re.compile(r"\b\d*(?:dd\d+|d0+|d[lIO]\d+|d\d+[oO]+)\b|\b[lI]d\d+\b"), "its dice are mistyped"),
    (re.compile(r"[−–×÷]"), "Foundry's dice know only the signs + - * /"),
    (re.compile(r"[+*/-]\s*$|^\s*$"), "its formula is not finished"),
)
_HABIT = 5
_SIGNS = str.maketrans("−–×÷", "--*/")
_NEARLY = re.compile(
    r"UUID(?:\[(?<![@\w]UUID\[)|\s*[({](?=\.|\w+\.))"
    rf"|\[/(?<!\[\[/)(?:{'|'.join(ROLL_COMMANDS)}) [^\[\]<]{{1,100}}\]"
)
_GAP = r"(?:\s|&nbsp;)"
_LOOSE_BODY = re.compile(rf"(@[A-Za-z]{{2,40}})({_GAP}++)\[")
_LOOSE_LABEL = re.compile(rf"{_GAP}(?=\{{[^{{}}<]{{1,100}}\}})")


class _Flaw(NamedTuple):
    code: str
    severity: Severity
    message: str
    start: int
    end: int
    suggestion: str
    fix: Fix | None = None


def find(context: Context) -> Iterator[Fault]:
    flaws_in = cache(lambda html, system: list(_flaws(html, system, context)))
    strangers: dict[str, list[Fault]] = defaultdict(list)
    for passage in context.passages:
        for flaw in flaws_in(passage.html, passage.document.system):
            span = Span(passage, flaw.start, flaw.end)
            fault = Fault(flaw.code, flaw.severity, flaw.message, span, flaw.suggestion, flaw.fix)
            if (flaw.code, flaw.severity) == ("enricher-unknown", "warning"):
                strangers[flaw.message].append(fault)
            else:
                yield fault
    # A name that is used again and again is no slip, and one finding says as much as hundreds.
    for message, uses in strangers.items():
        yield from uses if len(uses) < _HABIT else [replace(uses[0], message=f"{message}, used {len(uses)} times")]


def _flaws(html: str, system: str, context: Context) -> Iterator[_Flaw]:
    for enricher in find_enrichers(html):
        if is_plain_text(enricher, system) or (context.declares(enricher.name) and not enricher.problem):
            continue
        known = is_registered(enricher, system)
        if enricher.problem and (known or system in SYSTEMS or "tag" not in enricher.problem):
            yield _malformed(enricher, html, "error" if known else "warning")
        elif not known:
            yield from _unknown(enricher, html, system)
        elif not enricher.label and (gap := _LOOSE_LABEL.match(html, enricher.end)) and link_of(enricher):
            message, fix = "a space parts this link from its label", Fix((Edit(*gap.span(), ""),))
            yield _Flaw("enricher-malformed", "error", message, enricher.start, gap.end(), "Remove the space.", fix)
        elif (name := enricher.sigil + enricher.name) in _DICE_COMMANDS:
            yield from _bad_dice(enricher, html, "error" if system in SYSTEMS else "warning")
        elif enricher.label and name in system_named(system).unlabelled:
            message = f"{_written(name)} takes no label, so {system} shows the braces"
            yield _Flaw("enricher-malformed", "note", message, *enricher[:2], "Remove the label.")
    yield from _near_misses(html, system)


def _near_misses(html: str, system: str) -> Iterator[_Flaw]:
    """What was meant as an enricher, and is not one at all."""
    for found in _LOOSE_BODY.finditer(html):
        if found[1] in _CORE_NAMES or found[1] in system_named(system).enrichers:
            message, fix = f"a space parts {found[1]} from its bracket", Fix((Edit(*found.span(2), ""),))
            yield _Flaw("enricher-malformed", "error", message, *found.span(), "Remove the space.", fix)
    for found in _NEARLY.finditer(html) if "UUID" in html or "[/" in html else ():
        form = "[[/r 1d6]]" if found[0][0] == "[" else "@UUID[...]{label}"
        if form[0] == "[" or found[0].endswith("D[") or html.endswith("@", 0, found.start()):
            yield _Flaw("enricher-malformed", "error", "this is nearly an enricher", *found.span(), f"Write {form}.")


def _malformed(enricher: Enricher, html: str, severity: Severity) -> _Flaw:
    start, end, mend = enricher.start, enricher.end, enricher.mend
    if mend:
        advice = f"Write {html[start : mend.start]}{mend.replacement}{html[mend.end : end]}"
    else:
        advice = "Put the tags around it." if "tag" in str(enricher.problem) else "Close each bracket and brace."
    message = f"this {enricher.sigil}{enricher.name} will show as typed: {enricher.problem}"
    return _Flaw("enricher-malformed", severity, message, start, end, advice, mend and Fix((mend,)))


def _unknown(enricher: Enricher, html: str, system: str) -> Iterator[_Flaw]:
    name = enricher.sigil + enricher.name
    candidates = (
        [*system_named(system).enrichers, *CORE.enrichers, *_CORE_NAMES] if system in SYSTEMS else _CORE_NAMES[:3]
    )
    near = nearest(name, [each for each in candidates if each.startswith(enricher.sigil)], least=85)
    message = f"{system if system in SYSTEMS else 'Foundry'} has no enricher {_written(name)}"
    if near:
        at = html.index(enricher.name, enricher.start + 1)
        fix = Fix((Edit(at, at + len(enricher.name), near.removeprefix(enricher.sigil)),), near.lower() == name.lower())
        yield _Flaw("enricher-unknown", "error", message, *enricher[:2], f"Did you mean {_written(near)}?", fix)
    elif system in SYSTEMS:
        advice = "If a module registers it, list it under enrichers in compendium.toml."
        yield _Flaw("enricher-unknown", "warning", message, *enricher[:2], advice)


def _bad_dice(enricher: Enricher, html: str, severity: Severity) -> Iterator[_Flaw]:
    formula = _FLAVOUR.sub(lambda found: _STAND_INS.get(found[0][0], "\0"), enricher.body.partition("|")[0])
    # A system's own command may take its whole formula from the item.
    if not formula.strip() and not CORE.renderer(enricher):
        return
    problem = next((problem for pattern, problem in _BAD_DICE if pattern.search(formula)), None)
    if formula.count("(") != formula.count(")"):
        problem = "its parentheses do not balance"
    if problem:
        typed = html[enricher.start : enricher.end]
        dice = re.split(r"[#{]", typed, maxsplit=1)[0]
        edit = Edit(enricher.start, enricher.start + len(dice), dice.translate(_SIGNS))
        fix = Fix((edit,)) if "signs" in problem else None
        advice = f"Write {edit.replacement}{typed[len(dice) :]}" if fix else "Write dice as 2d6 + 1."
        yield _Flaw("enricher-malformed", severity, f"this roll will fail: {problem}", *enricher[:2], advice, fix)


def _written(name: str) -> str:
    return f"{name}]]" if name.startswith("[[") else name
