"""Keeps text as text, and writes emphasis with asterisks only where they would be read as emphasis."""

import re
import unicodedata

from converter.write.markdown.marks import BREAK, CLOSE, EMPHASIS, LINK_END, LINK_START, OPEN

_NAMES = {mark: name for marks in (OPEN, CLOSE) for name, mark in marks.items()}
_OPENERS = frozenset(OPEN.values())
_DELIMITERS = {"strong": "**", "em": "*"}
# The usual case, in which every delimiter holds: emphasis that has no other inside it and stands apart.
_UNMARKED, _OPENER, _CLOSER = f"[^{''.join(_NAMES)}]", f"[{OPEN['strong']}{OPEN['em']}]", f"[{''.join(CLOSE.values())}]"
_ALL_BETWEEN_SPACES = re.compile(
    rf"(?:{_UNMARKED}++|(?<![^ {BREAK}])(?:{_OPENER}{_UNMARKED}++{_CLOSER}|{_OPENER}{{2}}{_UNMARKED}++{_CLOSER}{{2}})"
    rf"(?=[.,:;]?(?:[ {BREAK}]|$)))*+"
)
_SPECIAL = re.compile(r"[\\*`\[\]]|(?<![^\W_])_|_(?![^\W_])")
_ENTITY_START = re.compile(r"&(?=#?\w+(?:;|$))|&$")
# At the start of a line these would make a heading, quote, list, rule, table or admonition.
_BLOCK_START = re.compile(r"^(?:[#>]|[-+](?=[-\s|:]|$)|\d{1,9}(?=[.)](?:\s|$))|[=:|]|!(?=!!)|\?(?=\?\?))", re.MULTILINE)


def escape_text(text: str) -> str:
    # Python-Markdown has no backslash escape for < or &, so those are entities.
    return _ENTITY_START.sub("&amp;", _SPECIAL.sub(r"\\\g<0>", text)).replace("<", "&lt;")


def escape_line_starts(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        start = found[0]
        return f"{start}\\" if start.isdigit() else f"&#{ord(start)};" if start in "=:?" else f"\\{start}"

    return _BLOCK_START.sub(escaped, text) if "\n" in text or not text[:1].isalpha() else text


def with_tags(text: str) -> str:
    """Turns the marks of emphasis into tags, for a place where Markdown is not read."""
    return EMPHASIS.sub(lambda run: "".join(map(_tag, run[0])), text)


def _tag(mark: str) -> str:
    return f"<{'' if mark in _OPENERS else '/'}{_NAMES[mark]}>"


def with_emphasis(text: str, strikethrough: str) -> str:
    """Turns the marks of emphasis into delimiters, or into tags where CommonMark would not take a delimiter."""
    text = text.replace(f"!{LINK_START}", f"\\!{LINK_START}")
    if text.isascii():  # no mark of emphasis is ASCII
        return text
    if _ALL_BETWEEN_SPACES.fullmatch(text):
        for name, delimiter in _DELIMITERS.items():
            text = text.replace(OPEN[name], delimiter).replace(CLOSE[name], delimiter)
        return text
    runs = list(EMPHASIS.finditer(text))
    delimiters = _DELIMITERS | {"del": strikethrough}
    as_tags: set[int] = set()
    opened: list[int] = []
    partners: dict[int, int] = {}
    for run in runs:
        before, after = text[max(run.start() - 1, 0) : run.start()], text[run.end() : run.end() + 1]
        # Tildes and asterisks side by side change each other's flanks.
        mixed = len(run[0]) > 1 and (OPEN["del"] in run[0] or CLOSE["del"] in run[0])
        opens = not _OPENERS.isdisjoint(run[0])
        closes = not _OPENERS.issuperset(run[0])
        # Inside other emphasis, a delimiter that could also close would be taken to.
        unsafe_opener = closes or not _flanks(after, before) or (bool(opened) and not before.isspace())
        for offset, mark in enumerate(run[0], run.start()):
            if mark in _OPENERS:
                opened.append(offset)
                unsafe = unsafe_opener
            else:
                partners[offset] = opened.pop()
                unsafe = not _flanks(before, "<" if opens else after)
            if unsafe or mixed or not delimiters[_NAMES[mark]]:
                as_tags.add(partners.get(offset, offset))

    def written(run: re.Match[str]) -> str:
        return "".join(
            _tag(mark) if partners.get(offset, offset) in as_tags else delimiters[_NAMES[mark]]
            for offset, mark in enumerate(run[0], run.start())
        )

    _spread_to_neighbours(runs, partners, as_tags)
    return EMPHASIS.sub(written, text)


def _spread_to_neighbours(runs: list[re.Match[str]], partners: dict[int, int], as_tags: set[int]) -> None:
    """A delimiter beside a tag stands beside punctuation, which was not reckoned with, so it becomes a tag too."""
    groups = [
        {partners.get(offset, offset) for offset in range(*run.span()) if (offset in partners) == closing}
        for run in runs
        for closing in (False, True)
        if len(run[0]) > 1
    ]
    for group in (*groups, *reversed(groups), *groups):
        if not as_tags.isdisjoint(group):
            as_tags |= group


def _flanks(inner: str, outer: str) -> bool:
    """Whether a delimiter holds between those characters. GitHub and CommonMark differ on symbols: both must agree."""
    if inner not in (LINK_START, LINK_END) and unicodedata.category(inner)[0] not in "PS":
        return True
    return (
        outer in ("", BREAK, LINK_START, LINK_END, "\x02", "<")
        or outer.isspace()
        or unicodedata.category(outer)[0] == "P"
    )
