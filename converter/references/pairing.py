"""Which function of a reference each rule is to be compared with."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from converter.references.reference import Function, Reference
from converter.rules.names import match_key, rule_id
from converter.rules.records import Rule

# Ids such as `dc-2` shift whenever a rule is added, so between releases these say better which rule is which.
_LIKENESSES: tuple[Callable[[Rule], Hashable], ...] = (
    lambda rule: (rule.source.key, rule.expression),
    lambda rule: rule.source.key,
    lambda rule: rule.expression,
    lambda rule: None,
)


def pair(rules: Sequence[Rule], reference: Reference) -> list[Function | None]:
    """A function or None for each rule: by id and, for a function that no id finds, by an alias."""
    by_key: dict[str, list[Function]] = defaultdict(list)
    for function in reference.functions:
        by_key[match_key(function.name)].append(function)
    keys = [_key(rule.name, rule.condition, rule.bound) for rule in rules]
    unclaimed = by_key.keys() - set(keys)
    namesakes: dict[str, dict[int, Rule]] = defaultdict(dict)
    for index, (rule, key) in enumerate(zip(rules, keys, strict=True)):
        if key not in by_key:
            aliases = (_key(alias, rule.condition, rule.bound) for alias in rule.aliases)
            key = next((alias for alias in aliases if alias in unclaimed), key)
        if key in by_key:
            namesakes[key][index] = rule
    paired: dict[int, Function] = {}
    for key, group in namesakes.items():
        functions = by_key[key]
        paired |= dict.fromkeys(group, functions[0]) if len(functions) == 1 else _pair_namesakes(group, functions)
    return [paired.get(index) for index in range(len(rules))]


@lru_cache(maxsize=1 << 14)
def _key(name: str, condition: str | None, bound: str | None) -> str:
    return match_key(rule_id(name, condition, bound))


def _pair_namesakes(rules: dict[int, Rule], functions: list[Function]) -> dict[int, Function]:
    paired: dict[int, Function] = {}
    for likeness in _LIKENESSES:
        waiting: dict[Hashable, deque[Function]] = defaultdict(deque)
        for function in functions:
            waiting[likeness(function.rule) if function.rule else None].append(function)
        for index, rule in rules.items():
            if index not in paired and (alike := waiting.get(likeness(rule))):
                paired[index] = alike.popleft()
        functions = [function for alike in waiting.values() for function in alike]
    return paired
