"""One value that a book defines in two ways."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from converter.arithmetic.expression import Call, Expression, FormulaError, evaluate
from converter.arithmetic.grammar import parse
from converter.lint.book.equivalence import difference
from converter.lint.book.kinship import Setting, is_common, kinship, setting_of
from converter.lint.book.rulebook import Rulebook, Stated, rulebooks
from converter.lint.check import Code, Context
from converter.model import Fault, Severity
from converter.rules.calc import is_computable, names_of, title_of
from converter.rules.join import owner_of
from converter.rules.names import match_key
from converter.rules.records import NO_NAME
from converter.rules.wording import shown_number

CODES = (
    Code(
        "rule-conflict",
        "warning",
        "One value defined in two ways that differ, or a rule at odds with itself.",
        "Two definitions of one name give different values, or a value's limits contradict each other or the value. "
        "Other wording, abbreviations and rounding left unsaid are no difference. Nor is it a conflict when each item, "
        "spell, class or pack defines the name for itself, or a condition tells the two apart. Where the two may be "
        "about different things, as in two loose files, this is a note.",
        bad={"guard.txt": "Your Guard equals 10 + Wits.\n\nRemember that your Guard equals 8 + Wits.\n"},
        good={"guard.txt": "Your Guard equals 10 + Wits.\n\nRemember that your Guard equals Wits + 10.\n"},
    ),
)

# Comparing by value is slow, and a name that one section defines more often than this is an entry in a list.
_MOST_REDEFINITIONS = 10
_ADVICE = "Make the two agree or, if both are meant, say when each applies."


def find(context: Context) -> Iterable[Fault]:
    for book in rulebooks(context.rules).values():
        for namesakes in _namesakes(book):
            by_sort = defaultdict(list)
            for stated in namesakes:
                by_sort[stated.rule.kind, stated.rule.bound, stated.rule.unit].append(stated)
            for rivals in by_sort.values():
                yield from _redefinitions(rivals, book)
            yield from _broken_limits(namesakes, book)


def _namesakes(book: Rulebook) -> Iterator[list[Stated]]:
    """Rules that share an owner, a name and a condition."""
    rules = [stated for stated in book.rules if is_computable(stated.rule) and stated.rule.name != NO_NAME]
    meanings = {
        (owner_of(stated.document), match_key(alias)): stated.rule.name
        for stated in rules
        for alias in stated.rule.aliases
    }
    groups = defaultdict(list)
    for stated in rules:
        rule, owner = stated.rule, owner_of(stated.document)
        # "Guard equals Guard + 2" changes a value, and does not define it.
        if rule.condition or names_of(rule).isdisjoint(map(match_key, rule.variables)):
            name = meanings.get((owner, match_key(rule.name)), rule.name)
            groups[owner, match_key(name), match_key(rule.condition or "")].append(stated)
    return (group for group in groups.values() if len(group) > 1)


def _redefinitions(rivals: list[Stated], book: Rulebook) -> Iterator[Fault]:
    if len({stated.rule.expression for stated in rivals}) == 1:
        return
    by_setting: dict[Setting, list[Stated]] = defaultdict(list)
    for stated in rivals:
        by_setting[setting_of(stated, book)].append(stated)
    for first, *others in by_setting.values():
        for stated in others if len(others) <= _MOST_REDEFINITIONS else ():
            if not _is_about_the_moment(stated, book):
                yield from _conflict(stated, first, book, "warning")
    first, *others = (together[0] for together in by_setting.values())
    # Three ways to define a name are a pattern, not a slip.
    if len({stated.rule.expression for stated in (first, *others)}) == 2:
        for stated in others:
            if (relation := kinship(stated, first, book)) != "apart":
                yield from _conflict(stated, first, book, "warning" if relation == "same" else "note")


def _is_about_the_moment(stated: Stated, book: Rulebook) -> bool:
    """A phrase like "the damage" means another value in each sentence, unless that is what the section is about."""
    if not is_common(stated.rule.name):
        return False
    trail = book.sections(stated.span.passage).trail(stated.span.start)
    title = trail[-1].title.partition(" (")[0] if trail else stated.document.name
    return match_key(title) not in names_of(stated.rule) and not stated.rule.name.istitle()


def _conflict(later: Stated, earlier: Stated, book: Rulebook, severity: Severity) -> Iterator[Fault]:
    if later.rule.expression != earlier.rule.expression and (words := difference(later, earlier, book)):
        subject = title_of(later.rule)
        if later.rule.bound:
            subject = f"The {later.rule.bound}imum of {later.rule.name}"
        message = f"{subject} is {later.rule.expression} here, but {earlier.rule.expression} at {book.where(earlier)}"
        if later.rule.variables or earlier.rule.variables:
            message += f": {words}"
        yield Fault("rule-conflict", severity, message, later.span, _ADVICE)


def _broken_limits(namesakes: list[Stated], book: Rulebook) -> Iterator[Fault]:
    """A floor above the ceiling, a constant outside them, or a formula that brings a floor or ceiling of its own."""
    if not any(stated.rule.bound for stated in namesakes):
        return
    settings = [(setting_of(stated, book), stated.rule.unit) for stated in namesakes]
    limits: dict[object, tuple[Stated, Fraction]] = {}
    for stated, setting in zip(namesakes, settings, strict=True):
        if stated.rule.bound and (edge := _constant(parse(stated.rule.expression or ""))) is not None:
            limits.setdefault((setting, stated.rule.bound), (stated, edge))
    for stated, setting in zip(namesakes, settings, strict=True):
        for bound in ("max",) if stated.rule.bound else ("min", "max"):
            limit, edge = limits.get((setting, bound), (None, Fraction()))
            if limit and stated.rule.bound != bound and (claim := _claim_against(stated, bound, edge)):
                other = f"{shown_number(edge)} at {book.where(limit)}"
                message = f"{stated.rule.name} is {claim} here, but its {bound}imum is {other}"
                yield Fault("rule-conflict", "warning", message, stated.span, _ADVICE)


def _claim_against(stated: Stated, bound: str, edge: Fraction) -> str | None:
    expression = parse(stated.rule.expression or "")
    if (value := _constant(expression)) is not None:
        is_outside = value < edge if bound == "min" else value > edge
        return f"{'at least ' if stated.rule.bound else ''}{shown_number(value)}" if is_outside else None
    if isinstance(expression, Call) and expression.function == ("max" if bound == "min" else "min"):
        for own in map(_constant, expression.arguments):
            if own is not None and own != edge and not stated.rule.bound:
                return f"at {'least' if bound == 'min' else 'most'} {shown_number(own)}"
    return None


def _constant(expression: Expression) -> Fraction | None:
    try:
        return evaluate(expression, {})
    except FormulaError:
        return None
