"""Repairs one text, and asks a browser's parser what the damage does to a reader. A pure function of the text."""

from typing import Literal, NamedTuple

from converter.markup import browser
from converter.offsets import OffsetMap, apply_edits
from converter.repair.balance import Repair
from converter.repair.secrets import first_leak, hide_from
from converter.repair.tags import apply_repairs, find_repairs
from converter.repair.templates import is_template

# Judging each repair alone takes one parse for each. Past this many characters in all, they are judged together.
_MOST_CHARACTERS_JUDGED = 500_000
# Foundry puts a text inside an element, which ends any open block. Words after it show whether a style runs on.
_IN_A_PAGE = "<main>{} <wbr></table></main><p>sequel</p>"


Grade = Literal["safe", "guess", "harmful"]
"""Safe repairs keep the words that a browser shows and hides. Harmful ones would uncover a secret or a comment."""


class Damage(NamedTuple):
    repair: Repair
    is_visible: bool
    """Whether a browser shows the text otherwise than it would with this repair."""


class Repaired(NamedTuple):
    html: str
    origins: tuple[OffsetMap, ...]
    """The way back to the damaged text, latest change first."""
    damage: list[Damage]
    """What to report. A template has none, since it is no HTML until it is filled in."""
    grade: Grade
    unclear_secret: tuple[int, int] | None
    """The place in the damaged text from which the rest had to be made a secret."""


def repair(html: str) -> Repaired | None:
    """Gives the repair of a text, or None if it is sound. Raises TooDeepError."""
    repairs = find_repairs(html)
    mended, offsets = apply_repairs(html, repairs) if repairs else (html, None)
    leak = first_leak(html, mended, offsets)
    if not repairs and leak is None:
        return None
    damage = [] if is_template(html) else _judged(html, mended, repairs)
    origins = (offsets,) if offsets else ()
    if leak is None:
        return Repaired(mended, origins, damage, _grade(html, mended), None)
    hidden, hiding = apply_edits(mended, hide_from(mended, leak))
    place = offsets.span(leak, leak + 1) if offsets else (leak, leak + 1)
    return Repaired(hidden, (hiding, *origins), damage, "harmful", place)


def _grade(html: str, mended: str) -> Grade:
    before, after = browser.content(html), browser.content(mended)
    if after == before:
        return "safe"
    return "guess" if after.hides_all_of(before) else "harmful"


def _judged(html: str, mended: str, repairs: list[Repair]) -> list[Damage]:
    meant = _appearance(mended)
    if _appearance(html) == meant:
        return [Damage(each, False) for each in repairs]
    judged = []
    if len(repairs) > 1 and len(repairs) * len(html) <= _MOST_CHARACTERS_JUDGED:
        for number, each in enumerate(repairs):
            without, _ = apply_repairs(html, repairs[:number] + repairs[number + 1 :])
            judged.append(Damage(each, _appearance(without) != meant))
    # Where any one of several repairs would do, none shows alone.
    return judged if any(each.is_visible for each in judged) else [Damage(each, True) for each in repairs]


def _appearance(html: str) -> list[tuple[str, frozenset[str]]]:
    return browser.appearance(_IN_A_PAGE.format(html))
