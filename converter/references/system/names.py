"""Finds the paths of a document that a rule's name or variable can mean, by their keys and labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from converter.arithmetic.names import word_set, words_of
from converter.profile import Profile, TypeProfile
from converter.references.reference import snake_case

Words = tuple[str, ...]

PARTIAL = 10
"""The doubt of a path that lacks an important word of the name."""

# Words that add nothing to a name, in a text or in a path.
_FILLERS = word_set(
    "a an the of your their its his her value score rating total current character creature hero player pc"
)
# Words that a text adds to a name, and code often leaves out.
_OFTEN_DROPPED = word_set("base bonus modifier point number amount maximum max normal standard")
_MAXIMUM = word_set("max maximum")
_SHORTEST_PREFIX = 3
_LABEL_SUFFIX = re.compile(r"\.(?:label|name|long|full|title)$", re.IGNORECASE)


class Candidate(NamedTuple):
    """A path that a name can mean. Candidates sort from the best to the worst."""

    doubt: int
    """0 if the name and the path say the same thing, and more for each word that only one of them has."""
    length: int
    path: str


class Vocabulary:
    """The labels that a system has for the keys in its paths: from its tables, and from its language files."""

    def __init__(self, profile: Profile) -> None:
        self._labels: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """By key in lower case: each label, and the same in English."""
        for table in profile.tables.values():
            for key, label in table.items():
                self._labels[key.lower()].append((label, label))
        for path, label in (profile.english | profile.strings).items():
            key = _LABEL_SUFFIX.sub("", path).rpartition(".")[2]
            self._labels[key.lower()].append((label, profile.english.get(path, label)))

    def names_of(self, key: str, own_label: str) -> frozenset[Words]:
        """Gives all that a key can be called, given the label of its own field."""
        own = name_words(snake_case(key))
        names = {own}
        for label, english in self._labels.get(key.lower(), ()):
            if _spells_out(name_words(english), own):
                names |= {name_words(label), name_words(english)}
        if own_label:
            names.add(name_words(own_label))
        # Once `str` is known to be short for Strength, it is not taken for Stride.
        return frozenset(name for name in names if not any(_is_start_of(name, other) for other in names))


class PathIndex:
    """The paths of one type of document, with all that each key in them can be called."""

    def __init__(self, paths: Iterable[str], type_profile: TypeProfile, vocabulary: Vocabulary) -> None:
        self._paths = {path: _prefixes(path) for path in paths}
        self._found: dict[tuple[Words, bool], list[Candidate]] = {}
        self._names: dict[str, frozenset[Words]] = {}
        for prefix in {prefix for prefixes in self._paths.values() for prefix in prefixes}:
            field = type_profile.field_at(prefix)
            self._names[prefix] = vocabulary.names_of(prefix.rpartition(".")[2], field.label if field else "")

    def candidates(self, name: str, is_value: bool = False) -> list[Candidate]:
        """Lists the paths that a name can mean, best first. The name of a value can also mean its maximum."""
        key = name_words(name), is_value
        if key not in self._found:
            self._found[key] = self._search(*key)
        return self._found[key]

    def _search(self, words: Words, is_value: bool) -> list[Candidate]:
        covered = {prefix: _covered(words, names) for prefix, names in self._names.items()}
        if not any(covered.values()):
            return []
        found = []
        for path, prefixes in self._paths.items():
            places = set().union(*(covered[prefix] for prefix in prefixes))
            missing = [word for place, word in enumerate(words) if place not in places]
            if _is_enough(words, missing, is_value):
                extra = self._extra_keys(words, prefixes, is_value)
                gap = _gap([bool(covered[prefix]) for prefix in prefixes])
                lacking = sum(1 if word in _OFTEN_DROPPED else PARTIAL for word in missing)
                doubt = lacking + 2 * extra + max(gap - 1, 0)
                found.append(Candidate(doubt, _length(path), path))
        return sorted(found)

    def pattern_of(self, name: str, path: str) -> Candidate | None:
        """Puts `*` in place of the one key that follows a part of a name, as `traits.*.value` for `trait`."""
        words = name_words(name)
        prefixes = self._paths[path]
        for before, prefix in pairwise(prefixes):
            if self._is_named(words, before) and not self._is_named(words, prefix):
                rest = prefixes[prefixes.index(prefix) + 1 :]
                return Candidate(2 * self._extra_keys(words, rest, False), 0, f"{before}.*{path.removeprefix(prefix)}")
        return None

    def _is_named(self, words: Words, prefix: str) -> bool:
        return any(name and _covers_all(words, name) for name in self._names[prefix])

    def _extra_keys(self, words: Words, prefixes: Sequence[str], is_value: bool) -> int:
        """Counts the keys at the end of a path that the name does not account for, as `bonus` in `guard.bonus`."""
        extra = 0
        for prefix in reversed(prefixes):
            if self._is_named(words, prefix):
                break
            is_neutral = () in self._names[prefix] or (is_value and prefix.rpartition(".")[2] in _MAXIMUM)
            if not is_neutral:
                extra += 1
        return extra


@lru_cache(maxsize=1 << 14)
def name_words(name: str) -> Words:
    """Gives the words of a name that carry its meaning, in the singular."""
    return tuple(_singular(word) for word in words_of(name) if word not in _FILLERS)


def _spells_out(label: Words, key: Words) -> bool:
    """Whether a label is a long form of a key. The same key in another table may mean something else."""
    if not key or not label:
        return False
    if key[0] in _short_forms(label) and len(key) == 1:
        return len(_short_forms(label)[key[0]]) == len(label)
    has_only_optional_extras = len(label) >= len(key) and _OFTEN_DROPPED.issuperset(label[len(key) :])
    return has_only_optional_extras and all(map(_has_letters_of, label, key))


def _has_letters_of(word: str, short: str) -> bool:
    """Whether a word starts as a short one does and has its letters in order, as `perception` has `prc`."""
    return re.match(".*?".join(map(re.escape, short)), word) is not None


def _is_start_of(name: Words, other: Words) -> bool:
    return len(name) == len(other) == 1 and len(name[0]) < len(other[0]) and _are_alike(name[0], other[0])


def abbreviations_in(names: Iterable[str]) -> dict[str, str]:
    """Maps initials to the name that most often has them, as `pb` to `proficiency_bonus`."""
    found = {}
    for name, _ in reversed(Counter(names).most_common()):
        words = name_words(name)
        if len(words) > 1:
            found["".join(word[0] for word in words)] = name
    return found


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return word.removesuffix("ies") + "y"
    if word.endswith(("sses", "nuses")):
        return word.removesuffix("es")
    is_plural = word.endswith("s") and not word.endswith(("ss", "us")) and len(word) > _SHORTEST_PREFIX
    return word.removesuffix("s") if is_plural else word


def _prefixes(path: str) -> list[str]:
    keys = path.split(".")
    prefixes = [".".join(keys[: end + 1]) for end in range(len(keys))]
    return [prefix for prefix in prefixes if prefix != "system"]


def _length(path: str) -> int:
    """Ranks equal candidates: short paths first, and those under `system` before the document's own shortcuts."""
    return path.count(".") + (0 if path.startswith("system.") else 10)


def _gap(is_named: Sequence[bool]) -> int:
    """Counts the keys between those that a name accounts for. One is usual, as in `abilities.dex.mod`."""
    named = [place for place, each in enumerate(is_named) if each]
    return named[-1] - named[0] + 1 - len(named)


def _is_enough(words: Words, missing: Sequence[str], is_value: bool) -> bool:
    """Whether a path has enough of a name. It may lack the optional words, and one other word that is not the last.

    A variable also needs its first word, as that tells a spell's level from a character's.
    """
    important = [word for word in words if word not in _OFTEN_DROPPED] or list(words)
    lacking = [word for word in important if word in missing]
    dispensable = important[:-1] if is_value else important[1:-1]
    return bool(words) and len(lacking) <= 1 and set(lacking) <= set(dispensable)


@lru_cache(maxsize=1 << 16)
def _covered(words: Words, names: frozenset[Words]) -> frozenset[int]:
    """Gives the places of the words that one name of a key accounts for, taking the name that accounts for most."""
    return max((_places(words, name) for name in sorted(names)), key=len)


def _covers_all(words: Words, name: Words) -> bool:
    return len(_places(name, words)) == len(name)


def _places(words: Words, others: Words) -> frozenset[int]:
    """Gives the places of those `words` that `others` has too: as they are, shortened, joined, or as initials."""
    places = {place for place, word in enumerate(words) if any(_are_alike(word, other) for other in others)}
    short_forms = _short_forms(others)
    places.update(place for place, word in enumerate(words) if word in short_forms)
    for short_form, span in _short_forms(words).items():
        if short_form in others:
            places.update(span)
    return frozenset(places)


@lru_cache(maxsize=1 << 14)
def _short_forms(words: Words) -> dict[str, range]:
    """Maps the initials of each run of words, and the run written as one word, to the places of that run."""
    forms = {}
    for start in range(len(words)):
        for end in range(start + 2, len(words) + 1):
            run = words[start:end]
            forms["".join(run)] = forms["".join(word[0] for word in run)] = range(start, end)
    return forms


def _are_alike(word: str, other: str) -> bool:
    """Whether two words are equal, or one is the start of the other, as `dex` is of `dexterity`."""
    shorter, longer = sorted((word, other), key=len)
    return shorter == longer or (len(shorter) >= _SHORTEST_PREFIX and longer.startswith(shorter))
