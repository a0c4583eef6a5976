"""Keeps text as text, and writes emphasis with asterisks only where they would be read as emphasis."""

import re
import unicodedata
from collections.abc import Iterator

from converter.write.markdown.marks import BREAK, CLOSE, EMPHASIS, LINK_END, LINK_START, OPEN

_NAMES = {mark: name for marks in (OPEN, CLOSE) for name, mark in marks.items()}
_OPENERS = frozenset(OPEN.values())
_STRIKE_MARKS = frozenset((OPEN["del"], CLOSE["del"]))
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
        if start.isdigit():
            return f"{start}\\"
        return f"&#{ord(start)};" if start in "=:?" else f"\\{start}"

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
    delimiters = _DELIMITERS | {"del": strikethrough}
    runs = list(EMPHASIS.finditer(text))
    openers = _openers(runs)
    as_tags = {openers[offset] for offset in _unsafe_marks(text, runs)}
    as_tags |= {opener for opener in openers.values() if not delimiters[_NAMES[text[opener]]]}
    _spread_to_neighbours(runs, openers, as_tags)

    def written(run: re.Match[str]) -> str:
        marks = enumerate(run[0], run.start())
        return "".join(_tag(mark) if openers[at] in as_tags else delimiters[_NAMES[mark]] for at, mark in marks)

    return EMPHASIS.sub(written, text)


def _openers(runs: list[re.Match[str]]) -> dict[int, int]:
    """Gives, for the offset of each mark, the offset of the mark that opens its emphasis."""
    openers, still_open = {}, []
    for run in runs:
        for offset, mark in enumerate(run[0], run.start()):
            if mark in _OPENERS:
                still_open.append(offset)
            openers[offset] = offset if mark in _OPENERS else still_open.pop()
    return openers


def _unsafe_marks(text: str, runs: list[re.Match[str]]) -> Iterator[int]:
    """Yields the offset of each mark that would not be read as emphasis if it were a delimiter."""
    depth = 0
    for run in runs:
        before, after = text[max(run.start() - 1, 0) : run.start()], text[run.end() : run.end() + 1]
        opening = sum(mark in _OPENERS for mark in run[0])
        closing = len(run[0]) - opening
        # Tildes and asterisks side by side change each other's flanks.
        is_mixed = len(run[0]) > 1 and not _STRIKE_MARKS.isdisjoint(run[0])
        # Inside other emphasis, a delimiter that could also close would be read as closing.
        could_close = depth > 0 and not _is_space(before)
        can_open = not closing and not could_close and _flanks(after, before)
        can_close = closing > 0 and _flanks(before, "<" if opening else after)
        for offset, mark in enumerate(run[0], run.start()):
            is_safe = can_open if mark in _OPENERS else can_close
            if is_mixed or not is_safe:
                yield offset
        depth += opening - closing


def _spread_to_neighbours(runs: list[re.Match[str]], openers: dict[int, int], as_tags: set[int]) -> None:
    """Makes a tag of each delimiter next to a tag, since the tag's bracket changes how that delimiter is read."""
    groups = []
    for run in runs:
        offsets = range(*run.span())
        groups.append({offset for offset in offsets if openers[offset] == offset})
        groups.append({openers[offset] for offset in offsets if openers[offset] != offset})
    # A new tag affects the group at its other end too, which may come before or after it.
    for in_order in (groups, reversed(groups), groups):
        for group in in_order:
            if not as_tags.isdisjoint(group):
                as_tags |= group


def _flanks(inner: str, outer: str) -> bool:
    """Whether a delimiter holds between those characters. GitHub and CommonMark differ on symbols: both must agree."""
    if inner not in (LINK_START, LINK_END) and unicodedata.category(inner)[0] not in "PS":
        return True
    return (
        outer in ("", BREAK, LINK_START, LINK_END, "\x02", "<")
        or _is_space(outer)
        or unicodedata.category(outer)[0] == "P"
    )


def _is_space(character: str) -> bool:
    """Whether CommonMark takes it for white space. Python takes three more characters for that."""
    return character.isspace() and character not in "\x85\u2028\u2029"
