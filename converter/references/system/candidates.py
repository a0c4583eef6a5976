"""Proposes bindings for a rule from names and labels alone. Nothing here is confirmed yet."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import nsmallest
from itertools import product
from typing import NamedTuple

from converter.arithmetic.expression import Variable
from converter.arithmetic.names import word_set, words_of
from converter.profile import FieldProfile
from converter.references.binding import Binding, Choice, Input
from converter.references.system.experiment import paths_like
from converter.references.system.names import PARTIAL, Candidate, PathIndex, Vocabulary, name_words
from converter.references.system.subject import Subject
from converter.rules.records import Rule

MOST_VALUES = 12
MOST_PATHS_FOR_A_VARIABLE = 12
MOST_COMBINATIONS = 16

_CHOICES: dict[str, Choice] = dict.fromkeys(("highest", "greatest", "best", "largest"), "highest")
_CHOICES |= dict.fromkeys(("lowest", "worst", "smallest"), "lowest")
_BONUSES = word_set("bonus modifier penalty adjustment")
_ANY_OTHER = word_set("additional any applicable extra misc miscellaneous other situational special")
_NEARLY_AS_GOOD = 2
_DOUBTFUL = 3
_BRACKETS = re.compile(r"(.+?)\s*\((.+)\)")


class Proposal(NamedTuple):
    binding: Binding
    has_exact_value: bool
    """Whether the rule's name says the same as the path of the value."""
    doubtful: tuple[str, ...]
    """The variables that only resemble their paths."""


class _Source(NamedTuple):
    """One thing that a variable can stand for."""

    doubt: int
    input: Input | int


def name_and_condition(rule: Rule) -> tuple[str, str | None]:
    """Splits a name such as `Dodge (Heavy)`. Brackets around an abbreviation are no condition."""
    found = _BRACKETS.fullmatch(rule.name)
    if not found:
        return rule.name, rule.condition
    return found[1], rule.condition or (None if found[2].isupper() else found[2])


class Proposer:
    """Proposes bindings to one type of document."""

    def __init__(self, subject: Subject, vocabulary: Vocabulary, abbreviations: Mapping[str, str]) -> None:
        self.subject = subject
        self._vocabulary = vocabulary
        self._abbreviations = abbreviations
        self._sources: dict[str, list[_Source]] = {}

    @cached_property
    def _index(self) -> PathIndex:
        own = [path for path in self.subject.paths if not path.startswith("items.")]
        return PathIndex(own, self.subject.type_profile, self._vocabulary)

    def values(self, rule: Rule) -> list[Candidate]:
        """Lists the paths that the rule's name or an alias can mean, best first."""
        names = (name_and_condition(rule)[0], *rule.aliases)
        found = sorted(each for name in names for each in self._index.candidates(name, is_value=True))
        best = {each.path: each for each in reversed(found)}
        # Where `potency.weak` exists, "Weak Potency" does not mean `potency.strong`.
        whole = [each for each in best.values() if each.doubt < PARTIAL]
        # A formula that only repeats a variable matches many values by chance, so half a name is not enough for it.
        needs_whole_name = whole or isinstance(rule.tree, Variable) or name_and_condition(rule)[1]
        return sorted(whole if needs_whole_name else best.values())[:MOST_VALUES]

    def exact_paths(self, variable: str) -> list[str]:
        return [each.path for each in self._index.candidates(variable) if not each.doubt]

    def unknown_variables(self, rule: Rule) -> list[str]:
        """Lists the variables whose names mean nothing in this type of document."""
        return [each for each in rule.variables if not self._named(each) and not _as_zero(each, has_paths=False)]

    def proposals(self, rule: Rule) -> Iterator[Proposal]:
        """Yields bindings for the rule, the likeliest first."""
        values = self.values(rule)
        if not values or self.unknown_variables(rule):
            return
        combinations = filter(_is_usable, product(*map(self._sources_of, rule.variables)))
        for sources in nsmallest(MOST_COMBINATIONS, combinations, key=_total_doubt):
            inputs = {variable: source.input for variable, source in zip(rule.variables, sources, strict=True)}
            taken = {each.path for each in inputs.values() if isinstance(each, Input)}
            doubtful = _doubtful(rule.variables, sources)
            for value in values:
                if value.path not in taken:
                    binding = Binding(self.subject.setup, value.path, inputs, self._ranges(inputs))
                    yield Proposal(binding, not value.doubt, doubtful)

    def choice_for(self, condition: str) -> dict[str, str] | None:
        """Finds the one field that has a condition among its choices, as a category has `Heavy`."""
        words = name_words(condition)
        found = [
            {path: key}
            for path, field in self._text_fields.items()
            for key, label in field.choices.items()
            if words in (name_words(key), name_words(label))
        ]
        return found[0] if words and len(found) == 1 else None

    def selections(self, rule: Rule) -> dict[str, str]:
        """Fills the fields that choose a variable: for "casting trait", the field `casting` gets a trait's key."""
        fixed = {}
        for variable in rule.variables:
            qualifier, named = name_words(variable)[:1], self._named(variable)
            if not named or named[0].doubt < _DOUBTFUL or not isinstance(named[0].input, Input):
                continue
            fields = [path for path in self._text_fields if name_words(path.rpartition(".")[2]) == qualifier]
            holder = named[0].input.path.rpartition(".")[0]
            if fields:
                fixed[fields[0]] = holder.rpartition(".")[2]
        return fixed

    @cached_property
    def _text_fields(self) -> dict[str, FieldProfile]:
        fields = self.subject.type_profile.root.walk()
        return {path: field for path, field in fields if field.kind == "text" and not field.derived and "*" not in path}

    def _ranges(self, inputs: dict[str, Input | int]) -> dict[str, range]:
        ranges = {}
        for variable, source in inputs.items():
            if isinstance(source, Input):
                path = paths_like(source.path, self.subject.paths)[0]
                control = self.subject.direct_control_of(path)
                if control and control.path == path:
                    ranges[variable] = self.subject.usual_range(path)
        return ranges

    def _sources_of(self, variable: str) -> list[_Source]:
        if variable not in self._sources:
            named = self._named(variable)
            self._sources[variable] = self._movable(named) + _as_zero(variable, has_paths=bool(named))
        return self._sources[variable]

    def _movable(self, named: list[_Source]) -> list[_Source]:
        """Keeps the best source that can be moved, and those nearly as good, such as a score's modifier."""
        movable: list[_Source] = []
        for source in named[:MOST_PATHS_FOR_A_VARIABLE]:
            if movable and source.doubt > movable[0].doubt + _NEARLY_AS_GOOD:
                break
            if self._can_move(source, is_thorough=not movable and source.doubt <= 1):
                movable.append(source)
        return movable

    def _named(self, variable: str) -> list[_Source]:
        """Lists what a variable can mean: as written, or else spelled out, or else without its first words."""
        words = words_of(variable)
        if len(words) > 1 and words[0] in _CHOICES:
            return list(self._groups(" ".join(words[1:]), _CHOICES[words[0]]))
        wordings = [(0, variable), (0, self._abbreviations.get(variable, ""))]
        wordings += [(_DOUBTFUL, " ".join(words[start:])) for start in range(1, len(words) - 1)]
        for doubt, wording in wordings:
            if found := self._index.candidates(wording):
                return [_Source(doubt + each.doubt, Input(each.path)) for each in found]
        return []

    def _groups(self, name: str, choice: Choice) -> Iterator[_Source]:
        """Yields patterns such as `system.traits.*.value` for a name such as `trait`."""
        seen = set()
        for candidate in self._index.candidates(name):
            pattern = self._index.pattern_of(name, candidate.path)
            if pattern and pattern.path not in seen and len(paths_like(pattern.path, self.subject.paths)) > 1:
                seen.add(pattern.path)
                yield _Source(pattern.doubt, Input(pattern.path, choice))

    def _can_move(self, source: _Source, is_thorough: bool) -> bool:
        assert isinstance(source.input, Input)
        paths = paths_like(source.input.path, self.subject.paths)
        return all(map(self.subject.control_of if is_thorough else self.subject.direct_control_of, paths))


def is_any_other_bonus(variable: str) -> bool:
    """Whether a variable is a catch-all such as "special modifiers", which is 0 on a new document."""
    *qualifiers, noun = name_words(variable) or ("",)
    return noun in _BONUSES and _ANY_OTHER.issuperset(qualifiers) and (bool(qualifiers) or noun != "modifier")


def _as_zero(variable: str, has_paths: bool) -> list[_Source]:
    """Offers to hold a bonus at 0, which it usually is on a new document."""
    if is_any_other_bonus(variable):
        return [_Source(1, 0)]
    noun = (name_words(variable) or ("",))[-1]
    # A named modifier is part of the character, and holding it at 0 would leave much of the rule untried.
    return [_Source(_DOUBTFUL, 0)] if noun in _BONUSES and noun != "modifier" and not has_paths else []


def _doubtful(variables: tuple[str, ...], sources: tuple[_Source, ...]) -> tuple[str, ...]:
    pairs = zip(variables, sources, strict=True)
    return tuple(variable for variable, source in pairs if source.doubt and isinstance(source.input, Input))


def _total_doubt(sources: tuple[_Source, ...]) -> int:
    return sum(source.doubt for source in sources)


def _is_usable(sources: tuple[_Source, ...]) -> bool:
    """Whether some variable can be moved, and no two variables are the same path."""
    inputs = [source.input for source in sources if isinstance(source.input, Input)]
    return bool(inputs) and len(set(inputs)) == len(inputs)
