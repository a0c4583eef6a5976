"""Rule records made straight from expressions, so that these tests do not rest on the extractor."""

from converter.arithmetic.expression import variables_of
from converter.arithmetic.grammar import parse
from converter.rules.names import rule_id
from converter.rules.records import Bound, Rule, Source


def record(
    name: str,
    expression: str,
    *,
    condition: str | None = None,
    bound: Bound | None = None,
    aliases: tuple[str, ...] = (),
    key: str = "page",
    suffix: str = "",
) -> Rule:
    variables = variables_of(parse(expression))
    kind = "limit" if bound else "formula" if variables else "constant"
    identifier = rule_id(name, condition, bound) + suffix
    source = Source("rules.txt", key, 1)
    return Rule(identifier, kind, name, aliases, expression, variables, None, condition, bound, expression, source)
