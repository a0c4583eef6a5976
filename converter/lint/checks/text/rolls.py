"""Inline rolls that Foundry cannot roll."""

import re

from converter.arithmetic.rolls import FormulaError, parse_roll
from converter.lint.check import TextFault
from converter.markup.enrichers import Enricher
from converter.model import Fix, Severity
from converter.offsets import Edit
from converter.systems import SYSTEMS
from converter.systems.core import CORE
from converter.systems.data.dice import COMMANDS_WITH_DICE

_FLAVOUR = re.compile(r"\[[^\[\]]*\]|#.*")
_OUTSIDE_FLAVOUR = re.compile(r"[^\[\]]++(?!\])")
_DICE_WORD = re.compile(r"(?<![\w@.)-])(?:\d+d+|[lI]?d+(?=\d))\w*+(?![(@%{])")
_MISTYPED_DICE = re.compile(r"\b\d*(?:dd\d+|d0+|d[lIO]\d+|d\d+[oO]+)\b|\b[lI]d\d+\b")
_TYPOGRAPHIC_SIGNS = str.maketrans("−–×÷", "--*/")
_MISTYPED_COMMAND = re.compile(r"^\[\[r?/ +")
_WORDS_AFTER_DICE = re.compile(r"(?P<dice>[^a-ce-zA-CE-Z]*\d\)?) (?P<words>[^\W\d_]+(?: [^\W\d_]+)*)")


def roll_fault(enricher: Enricher, html: str, system: str) -> TextFault | None:
    """Gives the fault of an enricher that rolls dice, if it has one."""
    formula = enricher.body.partition("#")[0].strip()
    if CORE.renderer(enricher):
        problem = _formula_problem(formula)
    elif enricher.sigil + enricher.name in COMMANDS_WITH_DICE:
        # These mix a formula with words, so only the words that look like dice are parsed.
        problem = _command_problem(_FLAVOUR.sub(" ", formula.partition("|")[0]))
    else:
        return None
    if not problem:
        return None
    # A system that we do not know may have a class of rolls that reads more.
    severity: Severity = "error" if system in SYSTEMS else "warning"
    advice, fix = _remedy(enricher, html, formula)
    message = f"this roll will fail: {problem}"
    return TextFault("enricher-malformed", severity, message, enricher.start, enricher.end, advice, fix)


def _formula_problem(formula: str) -> str | None:
    if mistyped := _MISTYPED_DICE.search(_FLAVOUR.sub(" ", formula)):
        return f'the dice "{mistyped[0]}" are mistyped'
    try:
        parse_roll(formula)
    except FormulaError as error:
        return str(error)
    return None


def _command_problem(words: str) -> str | None:
    if words.count("(") != words.count(")"):
        return "its parentheses do not balance"
    if words.translate(_TYPOGRAPHIC_SIGNS) != words:
        return "Foundry knows only the signs + - * /"
    if words.rstrip().endswith(("+", "-", "*", "/")):
        return "its formula is not finished"
    return next(filter(None, map(_formula_problem, _DICE_WORD.findall(words))), None)


def _remedy(enricher: Enricher, html: str, formula: str) -> tuple[str, Fix | None]:
    typed = html[enricher.start : enricher.end]
    with_plain_signs = typed.replace(formula, _with_plain_signs(formula), 1)
    is_certain = with_plain_signs != typed
    mended = with_plain_signs if is_certain else _guess(enricher, typed, formula)
    if mended == typed:
        return f'Correct the formula "{formula}".' if formula else "Give it a formula.", None
    return f"Write {mended}", Fix((Edit(enricher.start, enricher.end, mended),), safe=is_certain)


def _with_plain_signs(formula: str) -> str:
    """Replaces the typographic signs of a formula, but not those in the words between its square brackets."""
    return _OUTSIDE_FLAVOUR.sub(lambda found: found[0].translate(_TYPOGRAPHIC_SIGNS), formula)


def _guess(enricher: Enricher, typed: str, formula: str) -> str:
    """Gives what was probably meant by `[[r/ 1d4]]` or by `[[/r 1d4 rounds]]`, and else the roll as typed."""
    if not enricher.name:
        return _MISTYPED_COMMAND.sub("[[/r ", typed)
    parts = _WORDS_AFTER_DICE.fullmatch(formula)
    if parts and CORE.renderer(enricher) and typed.endswith(f"{formula}]]"):
        return f"{typed.removesuffix(f'{formula}]]')}{parts['dice']}]] {parts['words']}"
    return typed
