"""A binding: which document and which paths of a running system stand for one rule and its variables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

DocumentClass = Literal["Actor", "Item"]
Choice = Literal["highest", "lowest"]


@dataclass(frozen=True)
class Setup:
    """The document that is prepared. Whatever is not given here has its default."""

    kind: DocumentClass
    subtype: str
    fixed: Mapping[str, Any] = field(default_factory=dict)
    """Values of its fields, by path."""
    items: Sequence[Mapping[str, Any]] = ()
    """The records of the items that an actor has."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Settings of the game, by `namespace.key`."""


@dataclass(frozen=True)
class Input:
    """Where the value of a variable is read, in the prepared document."""

    path: str
    choice: Choice | None = None
    """With this, `*` in the path stands for several keys, and the highest or lowest of their values is read."""
    moved_by: str | None = None
    """For a derived value: the stored field to change. Without it, one is looked for."""

    def __str__(self) -> str:
        return f"the {self.choice} {self.path}" if self.choice else self.path

    def to_json(self) -> str | dict[str, str]:
        if not self.choice and not self.moved_by:
            return self.path
        table: dict[str, str] = {self.choice or "path": self.path}
        return {**table, "moved_by": self.moved_by} if self.moved_by else table


@dataclass(frozen=True)
class Binding:
    setup: Setup
    value: str
    """The path of the value that the rule defines."""
    inputs: Mapping[str, Input | int]
    """By variable. A number holds the variable at that value."""
    ranges: Mapping[str, range] = field(default_factory=dict)

    def __str__(self) -> str:
        """Names the paths, as in `system.guard of the actor type sailor, with wits = system.traits.wit`."""
        conditions = [f"{name} = {source}" for name, source in (*self.inputs.items(), *self.setup.fixed.items())]
        conditions += [f"the setting {name} = {value}" for name, value in self.setup.settings.items()]
        conditions += [f"an item of the type {item['type']}" for item in self.setup.items]
        subject = f"{self.value} of the {self.setup.kind.lower()} type {self.setup.subtype}"
        return f"{subject}, with {', '.join(conditions)}" if conditions else subject

    def to_json(self) -> dict[str, Any]:
        """Gives the binding as it is written in a .toml reference."""
        setup = self.setup
        table = {
            setup.kind.lower(): setup.subtype,
            "value": self.value,
            "inputs": {name: each.to_json() if isinstance(each, Input) else each for name, each in self.inputs.items()},
            "ranges": {name: [values[0], values[-1]] for name, values in self.ranges.items()},
            "fixed": dict(setup.fixed),
            "items": list(setup.items),
            "settings": dict(setup.settings),
        }
        return {key: value for key, value in table.items() if value}


@dataclass(frozen=True)
class Bindings:
    """A .toml reference."""

    name: str
    by_rule: Mapping[str, Binding]
    """By the rule's id."""
