"""The user's own enrichers: the table `[wordings]` of compendium.toml."""

import re
from collections.abc import Iterator, Mapping
from html import escape, unescape
from typing import NamedTuple

from converter.offsets import Edit

LONGEST_WORDING = 500
LONGEST_VALUE = 200

_PLACEHOLDER = re.compile(r"\{([A-Za-z_]\w*)\}", re.ASCII)
_NAME = re.compile(r"[A-Za-z][\w-]*")
_LABEL = r"(?:\{(?P<label>[^{}<>]{1,500})\})?"
_SIGNS = {"&": "&(?:amp;)?", "<": "&lt;", ">": "(?:>|&gt;)", " ": r"(?:\s|&nbsp;)++"}


class Wording(NamedTuple):
    pattern: str
    """As the user wrote it, such as `@[feet {n}]`."""
    words: str
    regex: re.Pattern[str]

    @property
    def start(self) -> str:
        """The fixed text before its first placeholder."""
        return _PLACEHOLDER.split(self.pattern)[0].strip()

    def shown(self, found: re.Match[str]) -> str:
        """Gives the plain text for one use. A label in braces replaces the wording, as in Foundry."""
        if found["label"]:
            return unescape(found["label"])
        return _PLACEHOLDER.sub(lambda name: unescape(found[f"_{name[1]}"]).strip(), self.words)


class Wordings:
    """Patterns with the words to show for them. Raises `ValueError` for one that cannot be used."""

    def __init__(self, table: Mapping[str, str] | None = None) -> None:
        self.declared = [_compiled(pattern, words) for pattern, words in (table or {}).items()]

    def __repr__(self) -> str:
        return f"Wordings({ {each.pattern: each.words for each in self.declared} })"

    @property
    def names(self) -> list[str]:
        """The first word of each pattern, which is the name of its enricher."""
        found = (_NAME.search(each.start) for each in self.declared)
        return [name[0] for name in found if name]

    def find(self, html: str) -> Iterator[tuple[int, int, str]]:
        """Yields the start, end and plain text of each use. Where two patterns fit, the first that is declared wins."""
        uses = [(found, each) for each in self.declared for found in each.regex.finditer(html)]
        reached = 0
        for found, wording in sorted(uses, key=lambda use: use[0].start()):
            if found.start() >= reached:
                yield found.start(), found.end(), wording.shown(found)
                reached = found.end()

    def edits(self, html: str) -> list[Edit]:
        """Gives the edits that put the words in place of each use."""
        return [Edit(start, end, escape(words)) for start, end, words in self.find(html)]


def _compiled(pattern: str, words: str) -> Wording:
    parts = _PLACEHOLDER.split(" ".join(pattern.split()))
    literals, names = parts[::2], parts[1::2]
    if problem := _problem(literals, names, words):
        raise ValueError(f'in [wordings], "{pattern[:60]}" {problem}')
    regex = _literal(literals[0])
    for name, following in zip(names, literals[1:], strict=True):
        # A value ends where the text after it first fits. It never goes back, so no pattern can be slow.
        regex += rf"(?>(?P<_{name}>[^<>\[\]\n]{{1,{LONGEST_VALUE}}}?){_literal(following)})"
    return Wording(pattern, words, re.compile(regex + _LABEL))


def _problem(literals: list[str], names: list[str], words: str) -> str | None:
    if max(len(words), sum(map(len, literals + names))) > LONGEST_WORDING:
        return f"or its wording is longer than {LONGEST_WORDING} characters"
    if not all(literals):
        return "needs fixed text before, between and after its {placeholders}"
    if len(set(names)) < len(names):
        return "uses one {placeholder} twice"
    unknown = [name for name in _PLACEHOLDER.findall(words) if name not in names]
    return f"has no {{{unknown[0]}}}, which its wording uses" if unknown else None


def _literal(text: str) -> str:
    """Gives a regular expression for a text as HTML may hold it."""
    return "".join(_SIGNS.get(character) or re.escape(character) for character in text)
