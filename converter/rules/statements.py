"""What is read from one text alone. It is plain data, so that a worker can return it and the cache can keep it."""

from typing import NamedTuple

from converter.arithmetic.expression import Expression
from converter.rules.records import Bound, RuleKind


class Statement(NamedTuple):
    """A rule as one text states it, before it has an id and a source. Offsets are into the HTML."""

    kind: RuleKind
    name: str
    tree: Expression | None
    expression: str | None
    """The canonical text of `tree`."""
    variables: tuple[str, ...]
    text: str
    start: int
    end: int
    aliases: tuple[str, ...] = ()
    unit: str | None = None
    condition: str | None = None
    bound: Bound | None = None
    headings: tuple[str, ...] = ()
    """Those that it stands under, outermost first."""
    label: str = ""
    """The words that open its paragraph as a title."""
    is_effect: bool = False
    """True for one feature's effect, such as the hit points that it restores; false for a value of the whole game."""


class Unreadable(NamedTuple):
    """Arithmetic that gave no rule. Offsets are into the HTML."""

    message: str
    text: str
    start: int
    end: int


class Extraction(NamedTuple):
    statements: tuple[Statement, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    """Formulas that the text marks as such, and that do not parse."""
    unread: tuple[Unreadable, ...] = ()
    """Sentences of prose whose arithmetic could not be read whole."""
