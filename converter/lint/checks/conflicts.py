"""Finds a value that a book defines in two ways."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction

from converter.arithmetic.expression import Call, Expression, FormulaError, evaluate
from converter.lint.book.equivalence import difference
from converter.lint.book.kinship import Setting, is_common, kinship, setting_of
from converter.lint.book.rulebook import Rulebook, Stated
from converter.lint.check import Code, RulesCheck, RulesContext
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
        "spell, class or pack defines the name for itself, when a condition tells the two apart, or when a sentence "
        'states an effect, such as "you regain Stamina equal to your level". Where the two may be about different '
        "things, as in two loose files, this is a note.",
        bad={"guard.txt": "Your Guard equals 10 + Wits.\n\nRemember that your Guard equals 8 + Wits.\n"},
        good={"guard.txt": "Your Guard equals 10 + Wits.\n\nRemember that your Guard equals Wits + 10.\n"},
    ),
)

# Comparing by value is slow, so only this many repeats of a name are compared.
_MOST_REDEFINITIONS = 10
_ADVICE = "Make the two agree or, if both are meant, say when each applies."


def find(context: RulesContext) -> Iterable[Fault]:
    for book in context.books.values():
        for namesakes in _namesakes(book):
            by_sort = defaultdict(list)
            for stated in namesakes:
                by_sort[stated.rule.kind, stated.rule.bound, stated.rule.unit].append(stated)
            for rivals in by_sort.values():
                yield from _redefinitions(rivals, book)
            yield from _broken_limits(namesakes, book)


def _namesakes(book: Rulebook) -> list[list[Stated]]:
    """Groups the definitions that share an owner, a name and a condition."""
    rules = [stated for stated in book.rules if _is_a_definition(stated, book)]
    full_names = {}
    for stated in rules:
        for alias in stated.rule.aliases:
            full_names[owner_of(stated.document), match_key(alias)] = stated.rule.name
    groups = defaultdict(list)
    for stated in rules:
        rule, owner = stated.rule, owner_of(stated.document)
        name = full_names.get((owner, match_key(rule.name)), rule.name)
        groups[owner, match_key(name), match_key(rule.condition or "")].append(stated)
    return [group for group in groups.values() if len(group) > 1]


def _is_a_definition(stated: Stated, book: Rulebook) -> bool:
    rule = stated.rule
    if not is_computable(rule) or rule.name == NO_NAME or book.statement(stated).is_effect:
        return False
    # "Guard equals Guard + 2" changes a value, and does not define it.
    return bool(rule.condition) or names_of(rule).isdisjoint(map(match_key, rule.variables))


def _redefinitions(rivals: list[Stated], book: Rulebook) -> Iterator[Fault]:
    if len({stated.rule.expression for stated in rivals}) == 1:
        return
    by_setting: dict[Setting, list[Stated]] = defaultdict(list)
    for stated in rivals:
        by_setting[setting_of(stated, book)].append(stated)
    for together in by_setting.values():
        yield from _within_a_section(together, book)
    yield from _between_sections([together[0] for together in by_setting.values()], book)


def _within_a_section(rivals: list[Stated], book: Rulebook) -> Iterator[Fault]:
    first, *others = rivals
    if not _is_one_against_another(rivals):
        return
    for stated in others[:_MOST_REDEFINITIONS]:
        # One sentence or table that gives two values means both, and a repeated label belongs to a list of entries.
        is_a_case = stated.span.start < first.span.end or stated.rule.condition or book.statement(stated).label
        if not is_a_case and _is_a_term(stated, book):
            yield from _conflict(stated, first, book, "warning")


def _between_sections(rivals: list[Stated], book: Rulebook) -> Iterator[Fault]:
    first, *others = rivals
    if not _is_one_against_another(rivals):
        return
    for stated in others[:_MOST_REDEFINITIONS]:
        relation = kinship(stated, first, book)
        if relation != "apart" and _is_a_term(stated, book):
            yield from _conflict(stated, first, book, "warning" if relation == "same" else "note")


def _is_one_against_another(rivals: list[Stated]) -> bool:
    """Whether there are just two expressions. Three ways to define a name are a list of cases, and no mistake."""
    return len({stated.rule.expression for stated in rivals}) == 2


def _is_a_term(stated: Stated, book: Rulebook) -> bool:
    """Tells a term of the game from a phrase like "the damage", which means another value in each sentence."""
    rule = stated.rule
    headings = book.statement(stated).headings
    title = headings[-1].partition(" (")[0] if headings else stated.document.name
    if match_key(title) in names_of(rule):
        return True
    if is_common(rule.name):
        return rule.name.istitle()
    return not rule.name.islower() or "your " + rule.name in rule.text.lower()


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
    """Finds a minimum above the maximum, a constant outside them, or a formula with another limit of its own."""
    together = defaultdict(list)
    for stated in namesakes:
        together[setting_of(stated, book), stated.rule.unit].append(stated)
    for group in together.values():
        for bound in ("min", "max"):
            limit = next((stated for stated in group if stated.rule.bound == bound), None)
            if limit:
                yield from _against_limit(group, limit, book)


def _against_limit(group: list[Stated], limit: Stated, book: Rulebook) -> Iterator[Fault]:
    bound, edge = limit.rule.bound, _constant(limit.rule.tree)
    if not bound or edge is None:
        return
    for stated in group:
        # A minimum is held against the maximum, and not the other way round as well.
        if stated.rule.bound in (bound, "max"):
            continue
        if claim := _value_outside(stated, bound, edge) or _own_limit(stated, bound, edge):
            other = f"{shown_number(edge)} at {book.where(limit)}"
            message = f"{stated.rule.name} is {claim} here, but its {bound}imum is {other}"
            yield Fault("rule-conflict", "warning", message, stated.span, _ADVICE)


def _value_outside(stated: Stated, bound: str, edge: Fraction) -> str | None:
    value = _constant(stated.rule.tree)
    if value is None or (value >= edge if bound == "min" else value <= edge):
        return None
    return f"at least {shown_number(value)}" if stated.rule.bound else shown_number(value)


def _own_limit(stated: Stated, bound: str, edge: Fraction) -> str | None:
    function, words = ("max", "at least") if bound == "min" else ("min", "at most")
    tree = stated.rule.tree
    if stated.rule.bound or not isinstance(tree, Call) or tree.function != function:
        return None
    for own in map(_constant, tree.arguments):
        if own is not None and own != edge:
            return f"{words} {shown_number(own)}"
    return None


def _constant(expression: Expression) -> Fraction | None:
    try:
        return evaluate(expression, {})
    except FormulaError:
        return None


CHECKS = (RulesCheck(find),)
