"""Finds labels for fields and their values, by Foundry's convention and by matching keys."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from converter.profile.model import ANY_KEY, FieldProfile, Profile, TypeProfile
from converter.profile.usage import is_option

_LONGEST_LABEL = 40

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_FIELD_KEY = re.compile(r"(.+?)\.FIELDS\.(.+)\.label")
_LABEL_ENDING = re.compile(r"\.(?:label|name|full|title)$", re.IGNORECASE)
_NOT_A_LABEL = re.compile(r"[{<\n]|[.!?:]$")
# Keys that say nothing without the key above them.
_VAGUE_KEYS = frozenset((ANY_KEY, "system", "value", "min", "max", "base", "type", "label", "name", "units", "mod"))


def words_of(key: str) -> list[str]:
    """Splits `ITEM.RarityVeryRare` into item, rarity, very and rare."""
    return [word.lower() for word in _WORD.findall(key)]


def _stems(keys: Iterable[str]) -> frozenset[str]:
    """Gives the starts of the keys' words, so that `abilities` meets `Ability`."""
    return frozenset(word.removesuffix("s")[:5] for key in keys if key not in _VAGUE_KEYS for word in words_of(key))


def _spells_out(label: str, key: str) -> bool:
    """Whether a label has the letters of a key in their order, as `Hit Points` has those of `hp`."""
    letters = iter(label.lower())
    return all(letter in letters for letter in key.removesuffix("s"))


class _Match(NamedTuple):
    """A string whose key ends with the words that were asked for."""

    family: str
    """The start of its key, which the labels of its kind share: `GAME.School` for `GAME.SchoolFire`."""
    label: str


class Labels:
    """A profile's strings and tables, indexed for finding labels."""

    def __init__(self, profile: Profile) -> None:
        self._tables = profile.tables
        self._models: dict[str, dict[str, str]] = {}
        """For each prefix of the convention `<prefix>.FIELDS.<path>.label`: the label of each path."""
        self._endings: dict[str, list[_Match]] = {}
        """By the last words of a key, in lower case and joined."""
        for key, text in profile.strings.items():
            if not text or len(text) > _LONGEST_LABEL or _NOT_A_LABEL.search(text):
                continue
            if found := _FIELD_KEY.fullmatch(key):
                steps = [step for step in found[2].split(".") if step != "element"]
                self._models.setdefault(found[1], {}).setdefault(".".join(steps), text)
            elif ".FIELDS." not in key:
                self._add_endings(_LABEL_ENDING.sub("", key), text, profile.english.get(key))
        self._top_keys = {prefix: {path.partition(".")[0] for path in paths} for prefix, paths in self._models.items()}

    def _add_endings(self, key: str, text: str, in_english: str | None) -> None:
        ending = ""
        for word in reversed(list(_WORD.finditer(key, key.rfind(".") + 1))):
            ending = word[0].lower() + ending
            if in_english is None or _spells_out(in_english, ending):
                self._endings.setdefault(ending, []).append(_Match(key[: word.start()], text))

    def fill(self, known: TypeProfile) -> None:
        """Gives each field of a type, and each of its usual values, a label if it has none and one can be found."""
        system = known.declare("system")
        for prefix in self._prefixes_naming(known):
            self._apply_model(system, self._models[prefix])
        self._fill(system, [known.subtype])

    def _prefixes_naming(self, known: TypeProfile) -> list[str]:
        """Gives the prefixes that end with the type's name, and then those that are for its whole class."""
        own, shared = [], []
        for prefix in self._models:
            steps = prefix.lower().split(".")
            if steps[-1] == known.subtype.lower():
                own.append(prefix)
            elif known.kind.lower() in (steps[-1], ".".join(steps[-2:]).removesuffix(".base")):
                shared.append(prefix)
        return own + shared

    def _prefixes_fitting(self, field: FieldProfile) -> list[str]:
        """Gives the prefixes that label mostly keys which this object has, the best fit first."""
        shared = {prefix: len(keys & field.fields.keys()) for prefix, keys in self._top_keys.items()}
        fitting = [prefix for prefix, count in shared.items() if count >= max(2, 0.7 * len(self._top_keys[prefix]))]
        return sorted(fitting, key=lambda prefix: -shared[prefix])

    def _apply_model(self, field: FieldProfile, labels: dict[str, str]) -> None:
        for path, inner in field.walk():
            if not inner.label and not path.endswith(ANY_KEY):
                inner.label = labels.get(path.replace(f"{ANY_KEY}.", ""), "")

    def _fill(self, field: FieldProfile, path: list[str]) -> None:
        """Labels what is inside a field. `path` is the type's name, and then the keys that lead to the field."""
        if field.fields:
            self._fill_keys(field, path)
        if field.kind == "text" and not field.choices:
            field.choices = self._family_labels(_options(field), path)
        for shape in (field, *field.variants.values()):
            for key, inner in shape.fields.items():
                self._fill(inner, [*path, key])

    def _fill_keys(self, field: FieldProfile, path: list[str]) -> None:
        for prefix in self._prefixes_fitting(field):
            self._apply_model(field, self._models[prefix])
        keys = [key for key in field.fields if key not in _VAGUE_KEYS]
        # The keys of an object are sometimes a table of the game, as the abilities are.
        family = self._family_labels(keys, path) if len(keys) > 2 else {}
        for key in keys:
            inner = field.fields[key]
            inner.label = inner.label or family.get(key) or self._single_label(key, path)

    def _matches(self, key: str) -> list[_Match]:
        return self._endings.get("".join(words_of(key)), [])

    def _single_label(self, key: str, path: Sequence[str]) -> str:
        """Gives the label of a string whose key ends with this key, and otherwise names only what is on the path."""
        # Deep in a document, the type's name misleads: a `dc` in a spell need not be the `SpellDC`.
        context = _stems(path[-2:])
        best, most_shared = "", -1
        for match in self._matches(key):
            # The first step of a key is the system's own name.
            stems = _stems(match.family.split(".")[1:]) - {"item", "actor"}
            if stems <= context and len(stems) > most_shared:
                best, most_shared = match.label, len(stems)
        return best

    def _family_labels(self, keys: Sequence[str], path: Sequence[str]) -> dict[str, str]:
        """Gives the labels of the table, or else the family of strings, that has most of these keys, if one fits."""
        families: dict[str, dict[str, str]] = {}
        for key in keys:
            for match in self._matches(key):
                families.setdefault(match.family, {}).setdefault(key, match.label)
        context = _stems([step for step in path[1:] if step not in _VAGUE_KEYS][-2:])
        return dict(_best_table(self._tables, set(keys), context) or _best_table(families, set(keys), context))


def _best_table(tables: dict[str, dict[str, str]], keys: set[str], context: frozenset[str]) -> dict[str, str]:
    """Gives the table that has most of the keys, preferring one whose name has words of the context."""
    scores = {}
    for name, labels in tables.items():
        if found := len(labels.keys() & keys):
            related = len(_stems([name]) & context)
            if _is_enough(found, len(keys), related > 0):
                scores[name] = (2 * found + 3 * related, -len(name))
    return tables[max(scores, key=scores.__getitem__)] if scores else {}


def _is_enough(found: int, wanted: int, is_related: bool) -> bool:
    """Whether a table has enough of the keys. It needs fewer if it is named like their field."""
    if is_related:
        return found >= wanted / 2
    return found >= max(3, 0.8 * wanted)


def _options(field: FieldProfile) -> list[str]:
    """Gives the usual values of a text field that could be keys of a table."""
    if not field.usage:
        return []
    return [str(value) for value, _ in field.usage.values if is_option(value)]
