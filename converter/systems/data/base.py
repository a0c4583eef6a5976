"""What the checks of data can be told about one game system. They work without it, but then find less."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from converter.facts import Data
from converter.model import Pointer


class Save(NamedTuple):
    """A saving throw that an item asks for."""

    pointer: Pointer
    abilities: tuple[str, ...]
    """The keys of what the target may roll."""
    dc: int | None = None
    """The number to beat, if it is fixed."""


@dataclass(frozen=True)
class Conventions:
    """How one system uses its data. A field is named by its dotted path, with `*` for each id or position."""

    not_links: re.Pattern[str] | None = None
    """The fields whose UUIDs and ids are never followed, since they record the past or are left over."""
    references: tuple[str, ...] = ()
    """Starts of `@` references that are right, however seldom a package uses them."""
    defined_paths: Callable[[Data], Iterable[str]] = lambda _: ()
    """The paths that an item adds to its owner. A path that ends in `.` says that this item defines all below it."""
    rewrite_formula: Callable[[str], str] = lambda formula: formula
    """What the system makes of a formula before Foundry parses it."""
    save_names: Mapping[str, str] = field(default_factory=dict)
    """The English name of each kind of saving throw, by its key."""
    saves: Callable[[Data], Iterable[Save]] = lambda _: ()
    """The saving throws in an item's record."""


def entries(value: object) -> Iterator[tuple[str | int, Data]]:
    """Yields the objects in a list or an object, each with its position or key."""
    if isinstance(value, dict):
        yield from ((key, member) for key, member in value.items() if isinstance(member, dict))
    elif isinstance(value, list):
        yield from ((number, member) for number, member in enumerate(value) if isinstance(member, dict))


def texts(value: object) -> tuple[str, ...]:
    """Gives the texts of a field that holds one text or a list of them."""
    members = value if isinstance(value, list) else [value]
    return tuple(member for member in members if isinstance(member, str) and member)


def whole_number(value: object) -> int | None:
    """Gives the value of a field that holds a whole number, as a number or as text."""
    return int(str(value)) if re.fullmatch(r"[0-9]{1,9}", str(value)) else None
