"""What a running system answers with."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from converter.model import Pointer

Data = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Unknown:
    """Stands for a result that the system could not give, or that cannot be trusted. Never show or judge one."""

    reason: str
    """A clause, such as "it needs Foundry's canvas.grid"."""


class Complaint(NamedTuple):
    """A value that the schema refuses, or that Foundry changes in silence when it loads the document."""

    pointer: Pointer
    """The way to the value in the migrated data, which may differ from the way in the file."""
    value: Any
    message: str
    """What follows the value's name, such as "must be a number"."""
    choices: tuple[str, ...] = ()
    """The values that are allowed, if the value is not one of them."""


class Loaded(NamedTuple):
    """A document as Foundry holds it after the system's migrations, with defaults filled in and unknown keys gone."""

    data: Data
    """Without the documents inside it. An invalid value has given way to its field's default."""
    complaints: tuple[Complaint, ...]


class Blank(NamedTuple):
    """A new actor or item of one type, to which nobody has given any data."""

    data: Data
    """As it would be saved."""
    values: Data
    """As it is after preparation."""
