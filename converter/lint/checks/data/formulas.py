"""Roll formulas in fields that Foundry cannot roll."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from converter.arithmetic.rolls import FormulaError, parse_roll
from converter.lint.check import Code, Context, PackageCheck
from converter.lint.checks.data.mentions import Found, Mention, all_mentions, is_formula_key, mentions_in
from converter.lint.checks.data.vocabulary import is_slip
from converter.lint.samples import an_item, module_of
from converter.model import Document, Fault, Severity
from converter.systems.data import conventions_of

CODES = (
    Code(
        "data-formula",
        "warning",
        "A roll formula in a field or table that does not parse.",
        "The roll fails when it is made. A field holds formulas if the schema says so, if it is called `formula`, or "
        "if nearly all its values with dice or `@` references parse. Functions and modifiers that a system may have "
        "added are accepted. A text of over 1,000 characters is not taken for a formula.",
        bad=module_of(an_item("Lamp", {"burn": {"formula": "2s6 + 1"}})),
        good=module_of(an_item("Lamp", {"burn": {"formula": "2d6 + 1"}})),
    ),
)

_USUAL_FUNCTIONS = ("floor", "ceil", "round", "max", "min")
_LEAST_VALUES = 10
# The share of a field's values that must parse, for it to count as a field of formulas.
_SHARE_IF_NAMED_FORMULA = 0.8
_SHARE_FOR_A_SLIP = 0.9
_SHARE_FOR_WORDS = 0.99

_FLAVOR = re.compile(r"(?<=[\w)])\[[^\[\]]*\]")
# A field such as a duration or an effect's value may hold words or JSON as well as formulas.
_WORDS_OR_JSON = re.compile(r"(?<![\w.@-])[A-Za-z]{3,}(?![\w(]|\.\w)|^\s*[\[{]")


def _find(context: Context) -> Iterator[Fault]:
    fields: dict[tuple[str, str, str], list[Found]] = defaultdict(list)
    [formulas] = all_mentions(context, "formula")
    for document, mention in formulas:
        fields[document.system, document.kind, mention.field].append((document, mention))
    for (system, _, _), uses in fields.items():
        problems = {text: _problem(text, system) for text in {mention.text for _, mention in uses}}
        failing = [(document, mention) for document, mention in uses if problems[mention.text]]
        repeats = Counter(mention.text for _, mention in failing)
        for document, mention in failing:
            if _holds_formulas(document, mention, len(uses), len(failing), context):
                yield _fault(document, mention, problems[mention.text], repeats[mention.text])


def _fault(document: Document, mention: Mention, problem: str | None, repeats: int) -> Fault:
    # A word or a dash that stands in many documents says on purpose that there is no roll.
    is_placeholder = repeats >= _LEAST_VALUES and not re.search("[0-9@]", mention.text)
    severity: Severity = "note" if is_placeholder else "warning"
    message = f'"{mention.text}" is not a roll formula: {problem}'
    advice = "Use only dice, numbers, @references and functions. Words go in square brackets: 1d6[fire]."
    return Fault("data-formula", severity, message, mention.place_in(document), advice)


def _problem(formula: str, system: str) -> str | None:
    if not formula.strip():
        return None
    try:
        roll = parse_roll(conventions_of(system).rewrite_formula(formula))
    except FormulaError as error:
        return str(error)
    for extension in roll.extensions:
        for meant in _USUAL_FUNCTIONS:
            if extension.kind == "function" and is_slip(extension.name, meant):
                return f'there is no function "{extension.name}", but there is "{meant}"'
    return None


def _holds_formulas(document: Document, mention: Mention, values: int, failing: int, context: Context) -> bool:
    """Whether a field is for formulas, given how many of its values look like one and how many of those fail."""
    known = context.profiles.type_of(document).field_at(mention.pointer)
    is_table_formula = document.kind == "RollTable" and mention.field == "formula"
    if is_table_formula or (known and known.kind == "formula"):
        return True
    sound_share = 1 - failing / values
    if is_formula_key(mention.pointer[-1]):
        return values < _LEAST_VALUES or sound_share >= _SHARE_IF_NAMED_FORMULA
    has_words = _WORDS_OR_JSON.search(_FLAVOR.sub("", mention.text))
    return sound_share >= (_SHARE_FOR_WORDS if has_words else _SHARE_FOR_A_SLIP)


CHECKS = (PackageCheck(_find, facts=(mentions_in,)),)
