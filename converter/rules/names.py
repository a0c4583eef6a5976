"""Makes ids from the names of rules, and keys under which two spellings of a name meet."""

from functools import lru_cache

from converter.arithmetic.names import words_of

_TRAILING = frozenset(("score", "rating", "value"))


def rule_id(name: str, condition: str | None = None, bound: str | None = None) -> str:
    """Makes an id from a name: `Action Points` becomes `action-points`, or `action-points-min` with that bound."""
    return "-".join(_stem(name) + words_of(condition or "") + words_of(bound or "")) or "rule"


@lru_cache(maxsize=10_000)
def match_key(name: str) -> str:
    """Normalises a name for comparison, so that `Soak Value`, `soak`, `soak_rating` and `soakScore` match."""
    return "".join(_stem(_split_camel_case(name)))


def _split_camel_case(name: str) -> str:
    spaced = ""
    for character in name:
        if character.isupper() and spaced[-1:].islower():
            spaced += " "
        spaced += character
    return spaced


def _stem(name: str) -> list[str]:
    words = words_of(name)
    return words[:-1] if len(words) > 1 and words[-1] in _TRAILING else words
