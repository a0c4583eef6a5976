"""The enricher patterns that a running system has registered, as Python's regular expressions."""

import re

from converter.profile import Profile

_GROUP_NAME = re.compile(r"\(\?<(?=[A-Za-z_])")
_BACK_REFERENCE = re.compile(r"\\k<(\w+)>")
# A word that is no group's name, no escape such as \w and no range such as a-z.
_WORD = re.compile(r"(?<![\\<\w-])[A-Za-z]{3,}")
_FLAGS = {"i": re.IGNORECASE, "m": re.MULTILINE, "s": re.DOTALL}


def registered_patterns(profile: Profile) -> list[re.Pattern[str]] | None:
    """Gives a system's patterns, or None unless it has run and all of them can be used here."""
    if not profile.running or not profile.enrichers:
        return None
    try:
        return [_compiled(pattern.source, pattern.flags) for pattern in profile.enrichers]
    except re.error:
        return None


def words_in(patterns: list[re.Pattern[str]]) -> list[str]:
    """Gives the plain words of some patterns, among which are the names of their enrichers."""
    return sorted({word for pattern in patterns for word in _WORD.findall(pattern.pattern)})


def _compiled(source: str, flags: str) -> re.Pattern[str]:
    source = _BACK_REFERENCE.sub(r"(?P=\1)", _GROUP_NAME.sub("(?P<", source)).replace("[^]", r"[\s\S]")
    # In JavaScript, \w and \d match only ASCII.
    options = re.ASCII
    for letter in flags:
        options |= _FLAGS.get(letter, re.NOFLAG)
    return re.compile(source, options)
