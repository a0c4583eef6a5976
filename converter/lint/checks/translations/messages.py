"""Wording that several of the translation checks share."""

from collections.abc import Sequence

from converter.model import Document, Passage

_LISTED = 5
_QUOTED_LENGTH = 120


def called(document: Document) -> str:
    return f'"{document.name or document.id}"'


def listed(names: Sequence[str], most: int = _LISTED) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def start_of(passage: Passage) -> str:
    words = " ".join(passage.parsed.text.split())
    return words if len(words) <= _QUOTED_LENGTH else f"{words[:_QUOTED_LENGTH]}…"


def coverage(name: str, done: int, total: int) -> str:
    return f"{name} is {100 * done // total}% translated: {done} of {total} strings"
