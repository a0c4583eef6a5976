"""The rules that some passages state, and their verdicts."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from converter.model import Fault, Passage
from converter.references import Game, Reference, Validation, validation_of
from converter.references.binding import Bindings
from converter.rules.extract import rules_in
from converter.rules.records import Rule


class Extracted(NamedTuple):
    rules: list[Rule]
    """Without their lines, as finding a line means reading its file again."""
    faults: list[Fault]
    """Of the formulas that gave no rule."""


@dataclass
class StatedRules:
    """Works out each result when it is first wanted, since many runs need neither."""

    passages: list[Passage]
    reference: Reference | Bindings | None
    game: Game | None

    @cached_property
    def extracted(self) -> Extracted:
        return Extracted(*rules_in(passage for passage in self.passages if passage.role == "body"))

    @cached_property
    def validation(self) -> Validation | None:
        return validation_of(self.extracted.rules, self.reference, self.game)
