"""Describes the faults that extraction reports, and finds the formulas that the reference contradicts."""

from collections.abc import Iterable

from converter.lint.check import Code, RulesCheck, RulesContext
from converter.model import Fault
from converter.rules.calc import title_of


def _page(equation: str) -> dict[str, str]:
    parts = f'<p class="value">Soak</p><p class="equals">=</p><p class="equation">{equation}</p>'
    return {"soak.html": f'<section class="formula">{parts}</section>\n'}


CODES = (
    Code(
        "formula-syntax",
        "error",
        "A formula that does not parse.",
        "The text marks this as a formula, but it cannot be read as one, so it is neither recorded nor validated. "
        "The message gives the cause, such as a bracket left open or an operator with nothing after it.",
        bad=_page("(Brawn + Armor / 2"),
        good=_page("(Brawn + Armor) / 2"),
    ),
    Code(
        "formula-unread",
        "note",
        "Arithmetic in prose that gave no rule.",
        "A sentence is recorded as a rule only if all its numbers, operators, limits and rounding are understood. This "
        "one was not, so it is not checked. Nothing has to be wrong with it. To have it checked, write it as an "
        "equation, or in one of the wordings that docs/extraction.md lists.",
        bad={"guard.txt": "Your Guard equals 10 plus your Wits, scaled by the phase of the moon.\n"},
        good={"guard.txt": "Your Guard equals (10 + Wits) x Moon Phase.\n"},
    ),
    Code(
        "formula-mismatch",
        "error",
        "A formula that disagrees with the reference.",
        "The formula gives a different value from the game's for some character, or uses different variables. The "
        "message shows the smallest such character. The reference is the one given with --reference, or else the "
        "system's own code with --run-system, or else the built-in one that fits the text. Where the two differ only "
        "by rounding that the text leaves unsaid, this is a note.",
        bad=_page("Brawn + 1"),
        good=_page("Brawn"),
        arguments=(".", "--reference", "genesys"),
    ),
)

_ROUNDED = {"floor": "rounded down", "ceil": "rounded up", "round": "rounded to the nearest whole number"}


def find(context: RulesContext) -> Iterable[Fault]:
    if not context.validation:
        return
    reference = context.validation.reference
    for result in context.validation.results:
        if not result.rule:
            continue
        name = title_of(result.rule)
        for span in result.rule.spans:
            if result.status == "mismatch":
                message = f"{name} disagrees with the reference {reference}: {result.explanation}"
                if result.binding:
                    message += f" (using {result.binding})"
                advice = "Correct the formula or, if the text is right, the reference."
                yield Fault("formula-mismatch", "error", message, span, advice)
            elif result.rounding:
                message = f"{name} is {_ROUNDED[result.rounding]} in the reference {reference}, but not in the text"
                yield Fault("formula-mismatch", "note", message, span, f'Add "{_ROUNDED[result.rounding]}".')


CHECKS = (RulesCheck(find),)
