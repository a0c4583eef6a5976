"""The parts of a parsed roll formula."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

Value = int | Fraction


@dataclass(frozen=True, slots=True)
class Reference:
    """`@path`, and its place in the formula. The path has no `@`."""

    path: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Text:
    """A part whose meaning is not known: a reference without its value, or a word given to a system's function."""

    text: str


class Modifier(NamedTuple):
    """`kh2` has the name `kh` and the argument `2`, and `r<3` has `r` and `<3`."""

    name: str
    argument: str


@dataclass(frozen=True, slots=True)
class DiceTerm:
    count: Term
    faces: Term | str
    """A letter stands for a special die, such as `f` for a Fate die."""
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Pool:
    members: tuple[Term, ...]
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Operation:
    """An operator (`+ - * / %`) or a function, with its operands. `-x` is stored as `0 - x`."""

    name: str
    operands: tuple[Term, ...]


Term = Value | Text | DiceTerm | Pool | Operation


class Extension(NamedTuple):
    """A function, die or modifier that Foundry itself does not have. A system or a module may add it."""

    kind: str
    """`function`, `die` or `modifier`."""
    name: str
    start: int


@dataclass(frozen=True, slots=True)
class Roll:
    term: Term
    dice: tuple[DiceTerm, ...]
    references: tuple[Reference, ...]
    flavors: tuple[str, ...]
    """The texts in square brackets, such as `fire`."""
    extensions: tuple[Extension, ...]
