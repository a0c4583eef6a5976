"""Executable references for a game's derived values, and the validator that compares a text with one."""

from converter.references.game import Game
from converter.references.judging import require_validation, validation_of
from converter.references.loading import BUILT_IN, is_reference, load_reference
from converter.references.reference import Reference
from converter.references.results import Counterexample, Result, Validation
from converter.references.validator import choose_reference, validate

__all__ = [
    "BUILT_IN",
    "Counterexample",
    "Game",
    "Reference",
    "Result",
    "Validation",
    "choose_reference",
    "is_reference",
    "load_reference",
    "require_validation",
    "validate",
    "validation_of",
]
