"""Decides which function of a reference each rule is compared with."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache

from converter.arithmetic.names import words_of
from converter.references.reference import Function, Reference
from converter.rules.calc import is_local
from converter.rules.names import match_key, rule_id
from converter.rules.records import Rule


def pair(rules: Sequence[Rule], reference: Reference) -> list[Function | None]:
    """Gives a function or None for each rule. It is found by the rule's name, or else by an alias."""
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
        paired |= _pair_namesakes(group, by_key[key])
    # A later version of this program may give another name or condition to the same sentence.
    renamed = _Places(_unused(reference, paired.values()))
    paired |= renamed.take(_without(dict(enumerate(rules)), paired), _is_read_differently)
    if reference.has_older_readings:
        paired |= renamed.take(_without(dict(enumerate(rules)), paired), lambda rule, stored: rule.text == stored.text)
    return [paired.get(index) for index in range(len(rules))]


def unpaired(reference: Reference, paired: Iterable[Function | None]) -> list[Function]:
    """Lists the required functions that no rule was paired with. Copies of one stored rule count as one."""
    distinct = {_identity(function): function for function in _unused(reference, paired)}
    return [function for function in distinct.values() if not function.is_optional]


def _unused(reference: Reference, paired: Iterable[Function | None]) -> list[Function]:
    used = {_identity(function) for function in paired if function}
    return [function for function in reference.functions if _identity(function) not in used]


@lru_cache(maxsize=1 << 14)
def _key(name: str, condition: str | None, bound: str | None) -> str:
    return match_key(rule_id(name, condition, bound))


def _identity(function: Function) -> Hashable:
    """Gives the same value for all copies of a rule, which a rules.json of release 0.1 stores separately."""
    return (match_key(function.name), function.rule.expression) if function.rule else function


def _pair_namesakes(rules: dict[int, Rule], functions: list[Function]) -> dict[int, Function]:
    """Pairs rules of one name with the stored rules of that name. Their ids are no guide, as those can change."""
    if len(functions) == 1 or not functions[0].rule:
        return dict.fromkeys(rules, functions[0])
    places = _Places(functions)
    paired = places.take(rules, lambda rule, stored: rule.expression == stored.expression)
    paired |= places.take(_without(rules, paired), lambda rule, stored: True)
    by_formula = {_formula(function): function for function in functions}
    for index, rule in _without(rules, paired).items():
        if rule.expression in by_formula:
            paired[index] = by_formula[rule.expression]
    used = set(map(_formula, paired.values()))
    remaining = [function for formula, function in by_formula.items() if formula not in used]
    # A page's rule may have moved and changed at once. The rule of another item is another rule.
    remaining = [function for function in remaining if function.rule and not is_local(function.rule)]
    moved = [index for index, rule in _without(rules, paired).items() if not is_local(rule)]
    return paired | dict(zip(moved, remaining, strict=False))


def _is_read_differently(rule: Rule, stored: Rule) -> bool:
    """Whether only the name differs, and only in part. A wholly new name is the author's change."""
    shares_a_word = not set(words_of(rule.name)).isdisjoint(words_of(stored.name))
    return shares_a_word and rule.expression == stored.expression


def _formula(function: Function) -> str | None:
    return function.rule.expression if function.rule else None


def _without(rules: dict[int, Rule], paired: dict[int, Function]) -> dict[int, Rule]:
    return {index: rule for index, rule in rules.items() if index not in paired}


class _Places:
    """The stored rules, by the key of each text that stated them."""

    def __init__(self, functions: Iterable[Function]) -> None:
        self._stored: dict[str, list[Function]] = defaultdict(list)
        for function in functions:
            if function.rule:
                for key in _keys_of_texts(function.rule):
                    self._stored[key].append(function)

    def take(self, rules: dict[int, Rule], fits: Callable[[Rule, Rule], bool]) -> dict[int, Function]:
        """Pairs rules with stored rules of the same texts. In each text, a stored rule is taken only once."""
        paired: dict[int, Function] = {}
        for index, rule in rules.items():
            for key in _keys_of_texts(rule):
                stored = self._stored[key]
                fitting = [each for each in stored if each.rule and fits(rule, each.rule)]
                if fitting:
                    stored.remove(fitting[0])
                    paired.setdefault(index, fitting[0])
        return paired


def _keys_of_texts(rule: Rule) -> tuple[str, ...]:
    return rule.source.key, *rule.copies
